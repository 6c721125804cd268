// Package report writes answers as plain text: for a terminal, as a trace, or as
// a reply to a ticket. Pasted text in them is stripped of control characters.
// The layout is for people, and may change; programs should read the JSON.
package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Style says how text is shown. The zero value is plain.
type Style struct{ Color bool }

// Colours, as a terminal's codes.
const (
	bold   = "1"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
)

// page collects the lines of a text.
type page struct {
	Style
	// tellsReading lists the remarks on how the input was read, which are otherwise only counted.
	tellsReading bool
	out          strings.Builder
}

// line writes one line. Every text goes through here, so none can drive the terminal.
func (p *page) line(format string, args ...any) { p.colored("", format, args...) }

func (p *page) colored(color, format string, args ...any) {
	text := printable(fmt.Sprintf(format, args...))
	text = strings.TrimRight(text, " ")
	if p.Color && color != "" {
		text = "\x1b[" + color + "m" + text + "\x1b[0m"
	}
	p.out.WriteString(text + "\n")
}

func (p *page) blank() { p.line("") }

func (p *page) heading(text string) {
	p.blank()
	p.colored(bold, "%s", text)
}

// block writes a text of several lines, indented.
func (p *page) block(indent, text string) {
	text = strings.TrimRight(text, "\r\n")
	for _, line := range strings.Split(text, "\n") {
		p.line("%s%s", indent, strings.TrimSuffix(line, "\r"))
	}
}

// table writes rows in aligned columns.
func (p *page) table(indent string, rows [][]string) {
	const gap = 2
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, gap, ' ', 0)
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	for _, row := range rows {
		// A short row must not end a column.
		for _, cell := range append(row, make([]string, width-len(row))...) {
			_, _ = fmt.Fprint(columns, printable(cell), "\t") // a builder takes any write
		}
		_, _ = fmt.Fprintln(columns)
	}
	_ = columns.Flush()
	for line := range strings.Lines(aligned.String()) {
		p.line("%s%s", indent, strings.TrimSuffix(line, "\n"))
	}
}

func blanks(n int) string { return strings.Repeat(" ", max(0, n)) }

// printable keeps one character for each, so that carets still line up.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case phrase.IsUnprintable(r):
			return '?'
		}
		return r
	}, text)
}

// placementText is "4*a 2*b", as bjobs writes it.
func placementText(parts []result.Part, most int) string {
	var items []string
	for _, part := range parts[:min(len(parts), most)] {
		items = append(items, fmt.Sprintf("%d*%s", part.Tasks, part.Host))
	}
	if len(parts) > most {
		items = append(items, "and "+phrase.Count(len(parts)-most, "more host"))
	}
	return strings.Join(items, " ")
}
