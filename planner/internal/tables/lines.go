package tables

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// line is one line of the text, without its end.
type line struct {
	text  string
	start int
}

// cell is one value of a line, without its quotes or padding.
type cell struct {
	text  string
	start int
}

func (c cell) end() int { return c.start + len(c.text) }

// maxLine bounds a line, as each of its values costs many times its length.
const maxLine = 4 << 20

// lines walks a text line by line.
type lines struct {
	input  source.Input
	text   string
	offset int
	report *source.Report
}

func (l *lines) done() bool { return l.offset >= len(l.text) || l.report.Flooded() }

func (l *lines) next() line {
	start := l.offset
	var end int
	if end, l.offset = source.LineEnd(l.text, start); end-start > maxLine && !opensJSON(l.text[start:]) {
		l.report.Invalid(l.at(cell{start: start}), "limit", "This line is longer than the limit of 4 MiB.")
		end, l.offset = start, len(l.text)
	}
	return line{l.text[start:end], start}
}

// back makes a line the next one again.
func (l *lines) back(to line) { l.offset = to.start }

func (l *lines) at(c cell) source.Range {
	return source.Range{Input: l.input, Start: c.start, End: c.end()}
}

func (l *lines) whole(of line) source.Range { return l.at(trim(of.text, of.start)) }

// blankEscapes overwrites a terminal's colour codes and the no-break spaces that
// web pages pad with. Each byte becomes a blank, so that positions stay true.
func blankEscapes(text string) string {
	if !strings.Contains(text, "\x1b[") && !strings.Contains(text, "\u00A0") && !strings.Contains(text, "\uFEFF") {
		return text
	}
	out := []byte(text)
	for i := 0; i < len(text); i++ {
		length := 0
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, "\x1b["):
			length = min(len(rest), 3+len(rest[2:])-len(strings.TrimLeft(rest[2:], "0123456789;?")))
		case strings.HasPrefix(rest, "\uFEFF"):
			length = len("\uFEFF")
		case strings.HasPrefix(rest, "\u00A0") && !groupsThousands(text, i):
			length = len("\u00A0")
		}
		for j := range length {
			out[i+j] = ' '
		}
		i += max(0, length-1)
	}
	return string(out)
}

// groupsThousands reports whether the no-break space at i stands as in 16 384.
func groupsThousands(text string, i int) bool {
	after := text[i+len("\u00A0"):]
	return i > 0 && isDigit(text[i-1]) && len(after)-len(strings.TrimLeft(after, "0123456789")) == 3
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func trim(text string, start int) cell {
	if text != "" && text[0] > ' ' && text[len(text)-1] > ' ' {
		return cell{text, start}
	}
	trimmed := strings.TrimLeft(text, " \t")
	return cell{strings.TrimRight(trimmed, " \t"), start + len(text) - len(trimmed)}
}

// words splits a line at blanks into cells, which it reuses.
func words(l line, cells []cell) []cell {
	cells = cells[:0]
	for i, text := 0, l.text; i < len(text); i++ {
		if text[i] > ' ' {
			start := i
			for i < len(text) && text[i] > ' ' {
				i++
			}
			cells = append(cells, cell{text[start:i], l.start + start})
		}
	}
	return cells
}

// wideWords splits a line at tabs and at runs of two blanks or more.
func wideWords(l line) []cell {
	var cells []cell
	for _, word := range words(l, nil) {
		if n := len(cells); n > 0 && l.text[cells[n-1].end()-l.start:word.start-l.start] == " " {
			cells[n-1] = l.joined(cells[n-1], word)
		} else {
			cells = append(cells, word)
		}
	}
	return cells
}

// joined is the cell from the start of first to the end of last.
func (l line) joined(first, last cell) cell {
	return cell{l.text[first.start-l.start : last.end()-l.start], first.start}
}

// delimited splits a line as CSV does. open reports a quote that the line does
// not close. A comma inside [] belongs to a range of hosts.
func delimited(l line, delimiter byte, cells []cell) (split []cell, open bool) {
	cells = cells[:0]
	for i, text := 0, l.text; i <= len(text); i++ {
		for i < len(text) && text[i] == ' ' {
			i++
		}
		start, quoted := i, i < len(text) && text[i] == '"'
		if quoted {
			for i++; i < len(text) && (text[i] != '"' || strings.HasPrefix(text[i:], `""`)); i++ {
				if text[i] == '"' {
					i++
				}
			}
			open = i >= len(text)
		}
		for ; i < len(text) && text[i] != delimiter; i++ {
			if text[i] == '[' {
				i += rangeLength(text[i:])
			}
		}
		value := trim(text[start:min(i, len(text))], l.start+start)
		if quoted {
			value = trim(strings.ReplaceAll(strings.TrimSuffix(value.text[1:], `"`), `""`, `"`), value.start+1)
		}
		cells = append(cells, value)
	}
	return cells, open
}

// rangeLength is the offset of the ] in [01-04,08], or 0.
func rangeLength(text string) int {
	if rest := strings.TrimLeft(text[1:], "0123456789-,"); strings.HasPrefix(rest, "]") {
		return len(text) - len(rest)
	}
	return 0
}

// isRule reports a line that only draws a table's borders, or is a row of empty cells.
func isRule(text string) bool {
	return text == "" || (text[0] < 'a' || text[0] > 'z') && strings.Trim(text, " \t-=+|:,;\"_─━┼├┤┬┴┌┐└┘") == ""
}

// isEllipsis reports a row that stands for rows left out.
func isEllipsis(text string) bool {
	text = strings.Trim(text, " \t|,;[]()<>\"")
	return strings.HasPrefix(text, "...") || strings.HasPrefix(text, "…") || text == "⋮" || text == "snip" || strings.HasPrefix(text, "--More--")
}

// prompted gives the command after a shell's prompt, if the line has one.
func prompted(text string) (command string, ok bool) {
	text = strings.TrimSpace(text) + " "
	for _, sign := range []string{"$ ", "# ", "% ", "> "} {
		before, after, found := strings.Cut(text, sign)
		last := before[strings.LastIndexByte(strings.TrimSpace(before), ' ')+1:]
		if found && (before == "" || strings.ContainsAny(last, "@~]") || (sign == "$ " && last == before) || isCommand(after)) {
			return strings.TrimSpace(after), sign != "# " || before != "" || isCommand(after)
		}
	}
	return strings.TrimSpace(text), isCommand(text)
}

func isCommand(text string) bool {
	program, _, _ := strings.Cut(strings.Replace(text, "|", " ", 1), " ")
	switch program {
	case "bhosts", "lsload", "lshosts", "bmgroup", "bqueues", "bjobs", "lsid":
		return true
	}
	return false
}
