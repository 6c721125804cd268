package submit

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// word is one word of a command, with its quotes removed.
type word struct {
	source.Text
	// at is the word as written, quotes included.
	at source.Range
	// fault is a missing quote, to be reported if the word turns out to be ours.
	fault *source.Edit
	// loose is set when it holds what a shell would have split it at.
	loose bool
}

// split reads words up to the end of one command. It follows a shell, but where
// a shell would break an unquoted select[mem>4] apart, it keeps the word whole.
// A #BSUB line has no shell behind it, and so no redirections.
func (s *Submission) split(text source.Text, offset int, inShell bool) (words []word, end int) {
	l := lexer{text: text, at: offset, inShell: inShell}
	for l.skipBlanks(); l.at < len(text.Value); l.skipBlanks() {
		switch c := text.Value[l.at]; {
		case c == '\n' || c == '\r' || c == '#' || (inShell && strings.IndexByte(";|&)", c) >= 0):
			return words, l.at
		case inShell && (c == '<' || c == '>') && placeholderLength(text.Value[l.at:]) == 0:
			s.Redirected = s.Redirected || c == '<'
			l.at += len(text.Value[l.at:]) - len(strings.TrimLeft(text.Value[l.at:], "<>&-"))
			l.skipBlanks()
			l.word()
		default:
			words = append(words, l.word())
		}
	}
	return words, l.at
}

type lexer struct {
	text    source.Text
	at      int
	inShell bool
}

func (l *lexer) skipBlanks() {
	for l.at < len(l.text.Value) {
		if isBlank(l.text.Value[l.at]) {
			l.at++
		} else if !l.skipContinuation() {
			return
		}
	}
}

// skipContinuation forgives blanks after the backslash, which pastes often add.
func (l *lexer) skipContinuation() bool {
	rest, escaped := strings.CutPrefix(l.text.Value[l.at:], `\`)
	if !escaped {
		return false
	}
	rest = strings.TrimLeft(rest, " \t")
	if rest != "" && rest[0] != '\n' && rest[0] != '\r' {
		return false
	}
	_, l.at = source.LineEnd(l.text.Value, len(l.text.Value)-len(rest))
	if strings.HasPrefix(l.text.Value[l.at:], "> ") {
		l.at += len("> ") // the shell's prompt for a continued line
	}
	return true
}

func (l *lexer) word() word {
	var w word
	var value source.Builder
	text, start := l.text.Value, l.at
	take := func(n int) {
		value.Add(l.text.Slice(l.at, l.at+n))
		l.at += n
	}
	for l.at < len(text) && !l.breaksWord(text[l.at]) || placeholderLength(text[l.at:]) > 0 {
		switch c := text[l.at]; {
		case l.skipContinuation():
		case c == '\\':
			l.at++
			take(1)
		case c == '\'' || c == '"':
			l.quoted(&w, &value, start)
		case c == '[':
			n := bracketLength(text[l.at:])
			w.loose = w.loose || strings.ContainsAny(text[l.at:l.at+n], " \t") || (l.inShell && strings.ContainsAny(text[l.at:l.at+n], "<>|&;("))
			take(n)
		default:
			n := max(1, placeholderLength(text[l.at:]))
			for l.at+n < len(text) && (isLetter(text[l.at+n]) || isDigit(text[l.at+n])) {
				n++
			}
			take(n)
		}
	}
	w.at = l.text.Range(start, l.at)
	if w.Text = value.Text(); w.Value == "" {
		w.Text = source.Replacing(w.at, "")
	}
	return w
}

func (l *lexer) breaksWord(c byte) bool {
	return isBlank(c) || c == '\n' || c == '\r' || (l.inShell && strings.IndexByte(";|&<>)", c) >= 0)
}

// bracketLength is the length of a plain […] at the start of text, or 1.
func bracketLength(text string) int {
	if end := strings.IndexAny(text[1:], "[]'\"\\\n\r"); end >= 0 && text[1+end] == ']' {
		return end + 2
	}
	return 1
}

// placeholderLength is the length of a $(…), ${…}, {{…}} or <name> at the start of text, or 0.
func placeholderLength(text string) int {
	if text == "" || strings.IndexByte("${<", text[0]) < 0 {
		return 0
	}
	text = text[:min(len(text), 200)]
	for _, pair := range [][2]string{{"$((", "))"}, {"$(", ")"}, {"${", "}"}, {"{{", "}}"}, {"<", ">"}} {
		if end := strings.Index(text, pair[1]); strings.HasPrefix(text, pair[0]) && end > 0 {
			inside := text[len(pair[0]):end]
			if strings.ContainsAny(inside, "\r\n") || (pair[0] == "<" && !isIdentifier(inside)) {
				return 0
			}
			return end + len(pair[1])
		}
	}
	return 0
}

func isIdentifier(text string) bool {
	for i := range len(text) {
		if !isLetter(text[i]) && text[i] != '_' && (i == 0 || (!isDigit(text[i]) && text[i] != '-')) {
			return false
		}
	}
	return text != ""
}

func (l *lexer) quoted(w *word, value *source.Builder, wordStart int) {
	text, open := l.text.Value, l.at
	quote := text[open]
	end := open + 1
	for ; end < len(text) && text[end] != quote; end++ {
		if quote == '"' && text[end] == '\\' {
			end++
		}
	}
	next := end + 1
	if end >= len(text) {
		end = l.unclosed(w, open, wordStart)
		next = end
	}
	for l.at = open + 1; l.at < end; {
		escapes := quote == '"' && text[l.at] == '\\' && l.at+1 < end
		if escapes && l.skipContinuation() {
			continue
		}
		if escapes && strings.IndexByte("\"\\$`", text[l.at+1]) >= 0 {
			l.at++
		}
		n := strings.IndexByte(text[l.at+1:end], '\\') + 1
		if n == 0 {
			n = end - l.at
		}
		value.Add(l.text.Slice(l.at, l.at+n))
		l.at += n
	}
	l.at = max(l.at, next)
}

// unclosed decides where a quote was meant to end: after the line's last
// bracket, else after one word. A quote that ends a word lacks its opening.
func (l *lexer) unclosed(w *word, open, wordStart int) (end int) {
	text := l.text.Value
	lineEnd, _ := source.LineEnd(text, open)
	rest := text[open+1 : lineEnd]
	if open > wordStart && (rest == "" || isBlank(rest[0])) {
		w.fault = &source.Edit{At: l.text.Range(open, open+1)}
		return open + 1
	}
	length := strings.LastIndexAny(rest, "]}") + 1
	if length == 0 {
		length = strings.IndexByte(rest+" ", ' ')
	}
	end = open + 1 + length
	w.fault = &source.Edit{At: l.text.Range(end, end), Text: text[open : open+1]}
	return end
}

// Quote makes text one word for a shell.
func Quote(text string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%"
	switch {
	case text != "" && strings.Trim(text, safe) == "":
		return text
	case strings.Contains(text, "'") && !strings.ContainsAny(text, "\"$`\\!"):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
