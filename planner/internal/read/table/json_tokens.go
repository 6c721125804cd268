package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// tokens walks JSON. It is our own because every value must keep its place in the text, and because the records before
// a fault are still of use. It forgives a comma too many or too few. After an error, it reads nothing more.
type tokens struct {
	text   string
	offset int
	err    error
}

// plainValue is the kind of a token that is no bracket: a string, a number, true, false or null.
const plainValue = 'v'

var errEndsTooSoon = errors.New("it ends too soon")

// peek gives the first byte of the next token, or 0 at the end of the text.
func (t *tokens) peek() byte {
	for ; t.offset < len(t.text); t.offset++ {
		if c := t.text[t.offset]; c > ' ' && c != ',' && c != ':' {
			return c
		}
	}
	return 0
}

// next gives a bracket, or plainValue with its text. After an error it gives 0.
func (t *tokens) next() (kind byte, value scan.Cell) {
	first := t.peek()
	start := t.offset
	switch {
	case t.err != nil:
		return 0, value
	case first == 0:
		t.err = errEndsTooSoon
		return 0, value
	case first == '"':
		return plainValue, t.quoted()
	case first == '{' || first == '}' || first == '[' || first == ']':
		t.offset++
		return first, scan.Cell{Start: start}
	}
	length := strings.IndexAny(t.text[start:], " \t\r\n,:]}")
	if length < 0 {
		length = len(t.text) - start
	}
	word := t.text[start : start+length]
	if !json.Valid([]byte(word)) {
		t.err = fmt.Errorf("%.20q is no value; a text needs double quotes", word)
		return 0, value
	}
	t.offset += length
	return plainValue, scan.Cell{Text: strings.TrimPrefix(word, "null"), Start: start}
}

func (t *tokens) quoted() scan.Cell {
	start := t.offset
	escapes := false
	for i := start + 1; i < len(t.text); i++ {
		switch t.text[i] {
		case '\\':
			escapes = true
			i++
		case '"':
			t.offset = i + 1
			text := t.text[start+1 : i]
			if escapes {
				text = unescaped(t.text[start:t.offset])
			}
			return scan.Cell{Text: strings.TrimSpace(text), Start: start + 1}
		}
	}
	t.err = errEndsTooSoon
	return scan.Cell{}
}

// unescaped leaves a string with an escape that JSON lacks as it stands.
func unescaped(quoted string) string {
	text := quoted[1 : len(quoted)-1]
	_ = json.Unmarshal([]byte(quoted), &text)
	return text
}

// more reports whether the open list or object goes on. If not, it takes the closing bracket.
func (t *tokens) more() bool {
	if first := t.peek(); t.err == nil && first != '}' && first != ']' && first != 0 {
		return true
	}
	t.next()
	return false
}
