package scan

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file overwrites what a terminal, a web page or a mail adds to a text. Each byte becomes a blank, so that
// positions stay true.

// blankQuoting overwrites the > before each line of a quoted passage. One such line alone is a prompt.
func blankQuoting(text string) string {
	if !strings.Contains(text, ">") && !strings.Contains(text, escapedQuoteMark) {
		return text
	}
	var out []byte
	belowQuoted := false
	for start := 0; start < len(text); {
		_, next := source.LineEnd(text, start)
		length := quotingLength(text[start:])
		if length > 0 && (belowQuoted || quotingLength(text[next:]) > 0) {
			if out == nil {
				out = []byte(text)
			}
			copy(out[start:], strings.Repeat(" ", length))
		}
		belowQuoted = length > 0
		start = next
	}
	if out == nil {
		return text
	}
	return string(out)
}

// escapedQuoteMark is how the archive of a mailing list has it.
const escapedQuoteMark = "&gt;"

// quotingLength is the number of bytes up to the last mark of quoting that a text starts with. Some mailers indent
// the first mark, and some put a blank between those of nested quotes.
func quotingLength(text string) (length int) {
	for mostBlanks := 4; ; mostBlanks = 1 {
		at := length
		for at < len(text) && at-length < mostBlanks && text[at] == ' ' {
			at++
		}
		switch {
		case strings.HasPrefix(text[at:], ">"):
			length = at + 1
		case strings.HasPrefix(text[at:], escapedQuoteMark):
			length = at + len(escapedQuoteMark)
		default:
			return length
		}
	}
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
