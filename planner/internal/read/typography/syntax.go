package typography

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// RepairSyntax is Repair for commands and scripts. It leaves what is data as it is: all inside straight quotes, an
// apostrophe, a dash within a word, and a typographic quote that has no partner on its line.
func RepairSyntax(text source.Text) (source.Text, []source.Edit) {
	s := &syntax{}
	return repairWhere(text, s.standsForSyntax)
}

// syntax follows the quotes and brackets of a line.
type syntax struct {
	// open is the quote that is open, or 0. damaged is set when that was a typographic one.
	open    byte
	damaged bool
	escaped bool
	// brackets counts those that are open. previous is the last character, after any repair.
	brackets int
	previous byte
}

// standsForSyntax takes the next character, and tells whether to repair it if it is damaged. rest is the text after it.
func (s *syntax) standsForSyntax(plain string, damaged bool, rest string) bool {
	if plain == "" {
		return s.open == 0 || s.damaged
	}
	c, previous, escaped := plain[0], s.previous, s.escaped
	s.previous = c
	s.escaped = c == '\\' && !escaped && s.open != '\''
	switch {
	case c == '\n' || c == '\r':
		*s = syntax{}
	case escaped || (s.open != 0 && !s.damaged && damaged):
		return false
	case c == '\'' || c == '"':
		return s.quote(c, damaged, previous, rest)
	case c == '[':
		s.brackets++
	case c == ']':
		s.brackets = max(0, s.brackets-1)
	case c == '-':
		return previous <= ' ' || previous == '-' || previous == 'B' || s.open != 0 || s.brackets > 0
	}
	return true
}

func (s *syntax) quote(c byte, damaged bool, previous byte, rest string) (isSyntax bool) {
	isApostrophe := damaged && c == '\'' && isLetter(previous) && rest != "" && isLetter(rest[0])
	switch {
	case isApostrophe && !s.followsFlag(previous, rest):
		return false
	case s.open == c:
		s.open = 0
	case s.open == 0 && (!damaged || hasPartner(c, rest)):
		s.open, s.damaged = c, damaged
	case s.open == 0:
		return false
	}
	return true
}

// followsFlag tells the quote of -R‘span[…]’ from an apostrophe.
func (s *syntax) followsFlag(previous byte, rest string) bool {
	word, _, _ := strings.Cut(rest[:min(len(rest), 16)], "[")
	return s.open == 0 && previous == 'R' && len(word) < min(len(rest), 16)
}

func isLetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }

func hasPartner(quote byte, rest string) bool {
	const farthest = 4096
	for i := 0; i < min(len(rest), farthest) && rest[i] != '\n'; {
		plain, size, _ := characterAt(rest[i:])
		if plain == string(quote) {
			return true
		}
		i += size
	}
	return false
}
