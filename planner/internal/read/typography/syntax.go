package typography

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// RepairSyntax is Repair for commands and scripts. It leaves what is data as it is: all inside straight quotes, an
// apostrophe, a dash within a word, and a typographic quote that has no partner on its line.
func RepairSyntax(text source.Text) (source.Text, []source.Edit) {
	s := &syntax{line: text.Value}
	return repairWhere(text, s.standsForSyntax)
}

// syntax follows the quotes and brackets of a line, and of those that a backslash or a quoted word joins to it.
type syntax struct {
	// line is the text from the start of that line.
	line string
	// open is the quote that is open, or 0. damaged is set when that was a typographic one.
	open    byte
	damaged bool
	// afterOpen is the text after that quote, and spansLines is set once it is known to close on a later line.
	afterOpen  string
	spansLines bool
	escaped    bool
	// inComment is set after a # that starts a word, and inCommand once the line is known to hold a submission.
	inComment, inCommand bool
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
	case c == '\r' && strings.HasPrefix(rest, "\n"):
		s.escaped = escaped
	case c == '\n' || c == '\r':
		s.endLine(escaped, rest)
	case escaped || (s.open != 0 && !s.damaged && damaged):
		return false
	case c == '\'' || c == '"':
		return s.quote(c, damaged, previous, rest)
	case c == '#' && s.open == 0 && previous <= ' ':
		s.inComment = true
	case c == '[':
		s.brackets++
	case c == ']':
		s.brackets = max(0, s.brackets-1)
	case c == '-':
		return previous <= ' ' || previous == '-' || previous == 'B' || s.open != 0 || s.brackets > 0
	}
	return true
}

func (s *syntax) endLine(continued bool, rest string) {
	s.spansLines = s.open != 0 && (s.spansLines || s.quoteGoesOn(rest))
	switch {
	case s.spansLines:
	case continued && !s.inComment:
		*s = syntax{line: s.line, inCommand: s.inCommand}
	default:
		*s = syntax{line: rest}
	}
}

// submission finds a program that takes a job's options, where a command stands, or a line that starts with an option.
var submission = regexp.MustCompile(`(^|[/$#%>|;&(])\s*(bsub|qsub|bmod|xcecli)\s|^\s*-\w`)

// quoteGoesOn reports whether the quote that is open at the end of a line is closed in the rest of the text.
// Outside a submission it may be an apostrophe or a stray mark, so there the two must stand around whole words.
func (s *syntax) quoteGoesOn(rest string) bool {
	if s.damaged || s.inComment {
		return false
	}
	after, closed := afterClosing(s.open, rest)
	if !closed {
		return false
	}
	before := s.line[:len(s.line)-len(s.afterOpen)-1]
	// A command's name stands near its start.
	const farthest = 256
	s.inCommand = s.inCommand || submission.MatchString(before[:min(len(before), farthest)])
	startsWord := before == "" || strings.ContainsAny(before[len(before)-1:], " \t\n=")
	endsWord := after == "" || strings.ContainsAny(after[:1], " \t\r\n;|&)")
	return s.inCommand || (startsWord && endsWord)
}

// afterClosing gives the text after the next straight quote of a kind. Only double quotes know escapes.
func afterClosing(quote byte, text string) (after string, closed bool) {
	for i := 0; i < len(text); i++ {
		if text[i] == quote {
			return text[i+1:], true
		}
		if quote == '"' && text[i] == '\\' {
			i++
		}
	}
	return "", false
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
		s.afterOpen, s.spansLines = rest, false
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
