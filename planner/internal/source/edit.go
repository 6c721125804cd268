package source

import (
	"cmp"
	"slices"
	"strings"
)

// Edit puts Text in place of a range.
type Edit struct {
	At   Range
	Text string
}

// Apply makes the edits in text. Of two that overlap, it makes the first;
// an insertion goes before an edit that starts at the same place.
func Apply(text string, edits []Edit) string {
	slices.SortStableFunc(edits, Edit.compare)
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		if edit.At.Start >= done {
			out.WriteString(text[done:edit.At.Start])
			out.WriteString(edit.Text)
			done = edit.At.End
		}
	}
	return out.String() + text[done:]
}

func (e Edit) compare(other Edit) int {
	switch {
	case e.At.Start != other.At.Start:
		return cmp.Compare(e.At.Start, other.At.Start)
	case e.inserts() == other.inserts():
		return 0
	case e.inserts():
		return -1
	}
	return 1
}

func (e Edit) inserts() bool { return e.At.End == e.At.Start }

// ApplyWithin is one stretch of a text, with the edits that start in it made.
func ApplyWithin(text string, within Range, edits []Edit) string {
	var own []Edit
	for _, edit := range edits {
		endsLine := within.End > within.Start && (text[within.End-1] == '\n' || text[within.End-1] == '\r')
		if edit.At.Start >= within.Start && (edit.At.Start < within.End || (edit.At.Start == within.End && !endsLine)) {
			edit.At.Start -= within.Start
			edit.At.End = min(edit.At.End, within.End) - within.Start
			own = append(own, edit)
		}
	}
	return Apply(text[within.Start:within.End], own)
}

// Shift is how far Apply moves what stands at an offset that no edit covers.
// It takes the edits in the order that Apply leaves them.
func Shift(edits []Edit, offset int) (shift int) {
	done := 0
	for _, edit := range edits {
		if edit.At.Start >= done && edit.At.End <= offset {
			shift += len(edit.Text) - (edit.At.End - edit.At.Start)
			done = edit.At.End
		}
	}
	return shift
}
