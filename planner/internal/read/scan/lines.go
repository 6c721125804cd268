// Package scan cuts a pasted text into lines and words, each of which keeps its place in the text.
package scan

import (
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Lines walks a text line by line.
type Lines struct {
	Input source.Input
	// Raw is the text as it was pasted, and Text is that with colour codes and the like blanked.
	Text, Raw string
	Report    *source.Report
	// Offset is where the next line starts.
	Offset int
	Bounds source.Bounds
}

// New starts at the first line of a text, in which colour codes and a mail's marks of quoting have become blanks.
func New(input source.Input, text string, report *source.Report) *Lines {
	text = blankQuoting(text)
	return &Lines{Input: input, Text: blankEscapes(text), Raw: text, Report: report}
}

// Within is the lines of one stretch alone, with a report of their own. Places stay those of the whole text.
func (l *Lines) Within(at source.Range, report *source.Report) *Lines {
	return &Lines{
		Input: l.Input, Text: l.Text[:at.End], Raw: l.Raw[:at.End],
		Report: report, Offset: at.Start, Bounds: l.Bounds,
	}
}

// Done reports that the text is at its end, or has so many errors that to read on is useless.
func (l *Lines) Done() bool { return l.Offset >= len(l.Text) || l.Report.Flooded() }

// Next takes a line. One that is too long is an error and ends the text, unless it is JSON, which is often one line.
func (l *Lines) Next() Line {
	start := l.Offset
	end, next := source.LineEnd(l.Text, start)
	if most := l.Bounds.Line(); end-start > most && !OpensJSON(l.Text[start:]) {
		l.Report.Invalid(l.At(Cell{Start: start}), remarks.Limit,
			"This line is longer than the limit of %s.", source.SizeText(most))
		l.SkipRest()
		return Line{Start: start}
	}
	l.Offset = next
	return Line{l.Text[start:end], start}
}

// Back makes a line the next one again.
func (l *Lines) Back(to Line) { l.Offset = to.Start }

// SkipRest goes to the end of the text.
func (l *Lines) SkipRest() { l.Offset = len(l.Text) }

// Ahead is a copy, to look at the coming lines without taking them.
func (l *Lines) Ahead() *Lines {
	ahead := *l
	return &ahead
}

// Peek gives the next line without taking it. At the end of the text it is empty.
func (l *Lines) Peek() Line {
	end, _ := source.LineEnd(l.Text, l.Offset)
	return Line{l.Text[l.Offset:end], l.Offset}
}

// PeekPastRules gives the first of the coming lines that is no rule. It looks at no more than limit lines.
func (l *Lines) PeekPastRules(limit int) Line {
	ahead := l.Ahead()
	var line Line
	for tries := 0; tries < limit && !ahead.Done() && IsRule(line.Text); tries++ {
		line = ahead.Next()
	}
	return line
}

// At is the place of a cell.
func (l *Lines) At(c Cell) source.Range {
	return source.Range{Input: l.Input, Start: c.Start, End: c.End()}
}

// TextOf is a cell that remembers its place.
func (l *Lines) TextOf(c Cell) source.Text { return source.Verbatim(l.Input, c.Start, c.Text) }

// Whole is the place of a line, less the blanks around it.
func (l *Lines) Whole(line Line) source.Range { return l.At(Trim(line.Text, line.Start)) }
