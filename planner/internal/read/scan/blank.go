package scan

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file overwrites what a terminal, a web page or a mail adds to a text. Each byte becomes a blank, so that
// positions stay true.

// blankQuoting overwrites the > before each line of a quoted passage. One such line alone is a prompt.
func blankQuoting(text string) string {
	if !strings.Contains(text, "\n>") {
		return text
	}
	var out []byte
	belowQuoted := false
	for start := 0; start < len(text); {
		end, next := source.LineEnd(text, start)
		quoted := text[start] == '>'
		if quoted && (belowQuoted || strings.HasPrefix(text[next:], ">")) {
			if out == nil {
				out = []byte(text)
			}
			for i := start; i < end && (text[i] == '>' || strings.HasPrefix(text[i:end], " >")); i++ {
				out[i] = ' '
			}
		}
		belowQuoted = quoted
		start = next
	}
	if out == nil {
		return text
	}
	return string(out)
}

const (
	escape        = "\x1b["
	noBreakSpace  = "\u00A0"
	byteOrderMark = "\uFEFF"
)

// blankEscapes overwrites a terminal's colour codes, and the no-break spaces that web pages pad with.
func blankEscapes(text string) string {
	if !strings.Contains(text, escape) && !strings.Contains(text, noBreakSpace) &&
		!strings.Contains(text, byteOrderMark) {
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
