package phrase

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"unicode"
	"unicode/utf8"
)

// IsUnprintable reports a character that drives a terminal, or changes the order or the lines of the text around it.
func IsUnprintable(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// EscapingJSON passes JSON on, with the unprintable characters that encoding/json leaves written as \u escapes.
// Those can stand only inside a string, so the value is the same.
func EscapingJSON(out io.Writer) io.Writer { return &jsonEscaper{out: out} }

type jsonEscaper struct {
	out io.Writer
	// cut is the start of a character that the last write ended in.
	cut []byte
}

func (e *jsonEscaper) Write(p []byte) (int, error) {
	const del = 0x7f // below it, encoding/json has done the work
	text := p
	if len(e.cut) > 0 {
		text = append(e.cut, p...)
	}
	var escaped []byte
	start, end := 0, 0
	for end < len(text) {
		if text[end] < del {
			end++
			continue
		}
		if !utf8.FullRune(text[end:]) {
			break
		}
		r, size := utf8.DecodeRune(text[end:])
		if IsUnprintable(r) {
			escaped = append(escaped, text[start:end]...)
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
			start = end + size
		}
		end += size
	}
	e.cut = bytes.Clone(text[end:])
	whole := text[start:end] // most answers have nothing to escape, and are not copied
	if escaped != nil {
		whole = append(escaped, whole...)
	}
	if _, err := e.out.Write(whole); err != nil {
		return 0, err
	}
	return len(p), nil
}

// formulaStart also looks after each semicolon. A spreadsheet that splits at those starts a cell there, whatever quotes
// stand around ours, and drops the quotes that then lead it.
var formulaStart = regexp.MustCompile(`(^|;)([\pZ"]*[-=+@])`)

// CellText changes a cell of a CSV file that a spreadsheet would take for a formula.
func CellText(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }
