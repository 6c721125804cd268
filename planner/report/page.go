// Package report writes answers as plain text: for a terminal, as a trace, or as
// a reply to a ticket. Pasted text in them is stripped of control characters.
// The layout is for people, and may change; programs should read the JSON.
package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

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
	out strings.Builder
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
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			padding := widths[i] - utf8.RuneCountInString(cell)
			line.WriteString(cell + blanks(padding+gap))
		}
		p.line("%s%s", indent, line.String())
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
