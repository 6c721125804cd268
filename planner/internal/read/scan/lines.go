// Package scan cuts a pasted text into lines and words, each of which keeps its place in the text.
package scan

import (
	"strings"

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
	// RulesEnd, unless it is 0, is the offset at which the rules that are being read pass their limit.
	RulesEnd int
}

// New starts at the first line of a text, in which colour codes and the like have become blanks.
func New(input source.Input, text string, report *source.Report) *Lines {
	return &Lines{Input: input, Text: blankEscapes(text), Raw: text, Report: report}
}

// Done reports that the text is at its end, or has so many errors that to read on is useless.
func (l *Lines) Done() bool { return l.Offset >= len(l.Text) || l.Report.Flooded() }

// Next takes a line. One that is too long is an error and ends the text, unless it is JSON, which is often one line.
func (l *Lines) Next() Line {
	start := l.Offset
	end, next := source.LineEnd(l.Text, start)
	switch {
	case end-start > l.Bounds.Line() && !OpensJSON(l.Text[start:]):
		return l.refuse("This line is longer than the limit of %s.", l.Bounds.Line())
	case l.RulesEnd > 0 && start > l.RulesEnd:
		return l.refuse("The groups, queues, users and limits are larger than the limit of %s.", l.Bounds.RuleText())
	}
	l.Offset = next
	return Line{l.Text[start:end], start}
}

// refuse ends the text at a limit in bytes.
func (l *Lines) refuse(format string, most int) Line {
	start := l.Offset
	l.Report.Invalid(l.At(Cell{Start: start}), "limit", format, source.SizeText(most))
	l.SkipRest()
	return Line{Start: start}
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

const (
	escape        = "\x1b["
	noBreakSpace  = "\u00A0"
	byteOrderMark = "\uFEFF"
)

// blankEscapes overwrites a terminal's colour codes, and the no-break spaces that web pages pad with.
// Each byte becomes a blank, so that positions stay true.
func blankEscapes(text string) string {
	if !strings.Contains(text, escape) && !strings.Contains(text, noBreakSpace) && !strings.Contains(text, byteOrderMark) {
		return text
	}
	out := []byte(text)
	for i := 0; i < len(text); {
		length := escapeLength(text, i)
		for j := range length {
			out[i+j] = ' '
		}
		i += max(1, length)
	}
	return string(out)
}

// escapeLength is the number of bytes to blank at i, or 0.
func escapeLength(text string, i int) int {
	rest := text[i:]
	switch {
	case strings.HasPrefix(rest, escape):
		// As in ESC[1;32m: numbers, and one letter that ends the code.
		fromLetter := strings.TrimLeft(rest[len(escape):], "0123456789;?")
		return min(len(rest), len(rest)-len(fromLetter)+1)
	case strings.HasPrefix(rest, byteOrderMark):
		return len(byteOrderMark)
	case strings.HasPrefix(rest, noBreakSpace) && !groupsThousands(text, i):
		return len(noBreakSpace)
	}
	return 0
}

// groupsThousands reports whether the no-break space at i stands as in 16 384.
func groupsThousands(text string, i int) bool {
	after := text[i+len(noBreakSpace):]
	digits := len(after) - len(strings.TrimLeft(after, "0123456789"))
	return i > 0 && IsDigit(text[i-1]) && digits == 3
}
