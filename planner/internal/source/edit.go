package source

import (
	"sort"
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
	sort.SliceStable(edits, func(i, j int) bool { return edits[i].precedes(edits[j]) })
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

func (e Edit) precedes(other Edit) bool {
	if e.At.Start != other.At.Start {
		return e.At.Start < other.At.Start
	}
	return e.inserts() && !other.inserts()
}

func (e Edit) inserts() bool { return e.At.End == e.At.Start }
