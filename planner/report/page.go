// Package report writes answers as plain text: for a terminal, as a trace, or as
// a reply to a ticket. Pasted text in them is stripped of control characters.
// The layout is for people, and may change; programs should read the JSON.
package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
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

type page struct {
	Style
	out strings.Builder
}

// line writes one line. Every text goes through here, so none can drive the terminal.
func (p *page) line(format string, args ...any) { p.colored("", format, args...) }

func (p *page) colored(color, format string, args ...any) {
	text := strings.TrimRight(printable(fmt.Sprintf(format, args...)), " ")
	if p.Color && color != "" {
		text = "\x1b[" + color + "m" + text + "\x1b[0m"
	}
	p.out.WriteString(text + "\n")
}

func (p *page) heading(text string) {
	p.line("")
	p.colored(bold, "%s", text)
}

// block writes a text of several lines, indented.
func (p *page) block(indent, text string) {
	for _, line := range strings.Split(strings.TrimRight(text, "\r\n"), "\n") {
		p.line("%s%s", indent, strings.TrimSuffix(line, "\r"))
	}
}

// table writes rows in aligned columns.
func (p *page) table(indent string, rows [][]string) {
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
			line.WriteString(cell + strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)+2))
		}
		p.line("%s%s", indent, line.String())
	}
}

// printable keeps one character for each, so that carets still line up.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsControl(r) || ('\u202A' <= r && r <= '\u202E') || ('\u2066' <= r && r <= '\u2069') || r == '\u2028' || r == '\u2029':
			return '?'
		}
		return r
	}, text)
}

// caret shows the line that a position is on, and marks its characters.
func (p *page) caret(indent string, at result.Position, in planner.Input) {
	const around = 60
	text := source.Decode(map[string]string{"job": in.Job, "hosts": in.Hosts, "policy": in.Policy, "workload": in.Workload}[at.Input])
	start := source.Offset(text, at.Line, 1)
	end, _ := source.LineEnd(text, start)
	if at.Line == 0 || start == end {
		return
	}
	line := []rune(text[start:end])
	from, to := min(at.Column-1, len(line)), len(line)
	if at.EndLine == at.Line {
		to = min(at.EndColumn-1, to)
	}
	to = min(to, from+2*around)
	first, last := max(0, from-around), min(len(line), to+around)
	p.line("%s%s", indent, string(line[first:last]))
	p.colored(red, "%s%s%s", indent, strings.Repeat(" ", from-first), strings.Repeat("^", max(1, to-from)))
}

func (p *page) diagnostics(list []result.Diagnostic, in planner.Input) {
	for i, d := range list {
		if i == 0 {
			p.line("")
		}
		place := ""
		if d.Line > 0 && d.Severity != result.Note {
			place = fmt.Sprintf("%s:%d:%d: ", d.Input, d.Line, d.Column)
		}
		p.colored(map[result.Severity]string{result.Error: red, result.Warning: yellow}[d.Severity], "%s%s: %s", place, d.Severity, d.Message)
		if d.Severity == result.Error {
			p.caret("    ", d.Position, in)
		}
	}
}

func placementText(parts []result.Part, most int) string {
	items := make([]string, min(len(parts), most))
	for i := range items {
		items[i] = fmt.Sprintf("%d*%s", parts[i].Tasks, parts[i].Host)
	}
	if len(parts) > most {
		items = append(items, "and "+phrase.Count(len(parts)-most, "more host"))
	}
	return strings.Join(items, " ")
}
