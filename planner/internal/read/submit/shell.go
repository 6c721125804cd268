package submit

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// word is one word of a command, with its quotes removed.
type word struct {
	source.Text
	// at is the word as written, quotes included.
	at      source.Range
	written string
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
	for {
		l.skipBlanks()
		switch {
		case l.atCommandEnd():
			return words, l.at
		case l.atRedirection():
			reads := l.rest()[0] == '<'
			isFile := reads && !strings.HasPrefix(l.rest(), "<<")
			s.Redirected = s.Redirected || reads
			if target := l.skipRedirection(); isFile && target != "/dev/null" {
				s.scriptFile = target
			}
		default:
			words = append(words, l.word())
		}
	}
}

type lexer struct {
	text source.Text
	// at is the offset of the next byte.
	at      int
	inShell bool
}

func (l *lexer) rest() string { return l.text.Value[l.at:] }

func (l *lexer) atCommandEnd() bool {
	rest := l.rest()
	return rest == "" || startsWithOneOf(rest, "\n\r#") || (l.inShell && startsWithOneOf(rest, ";|&)"))
}

func (l *lexer) atRedirection() bool {
	rest := l.rest()
	if l.inShell && (strings.HasPrefix(rest, "2>") || strings.HasPrefix(rest, "1>")) {
		l.at++
		return true
	}
	return l.inShell && startsWithOneOf(rest, "<>") && placeholderLength(rest) == 0
}

func (l *lexer) atWordEnd() bool {
	rest := l.rest()
	if rest == "" || isBlank(rest[0]) || isLineEnd(rest[0]) {
		return true
	}
	return l.inShell && isOneOf(rest[0], ";|&<>)") && placeholderLength(rest) == 0
}

// skipRedirection moves past an operator such as >& and its file.
func (l *lexer) skipRedirection() (file string) {
	l.at += leading(l.rest(), "<>&-")
	l.skipBlanks()
	return l.word().Value
}

func (l *lexer) skipBlanks() {
	for {
		l.at += leading(l.rest(), blanks)
		if !l.atContinuation() {
			return
		}
		l.skipContinuation()
	}
}

// atContinuation finds a \ that ends its line. It forgives blanks after it, which pastes often add.
func (l *lexer) atContinuation() bool {
	after, escaped := strings.CutPrefix(l.rest(), `\`)
	if !escaped {
		return false
	}
	after = strings.TrimLeft(after, blanks)
	return after == "" || isLineEnd(after[0])
}

// skipContinuation moves to the next line, and past the shell's prompt for a continued line.
func (l *lexer) skipContinuation() {
	const prompt = "> "
	_, l.at = source.LineEnd(l.text.Value, l.at)
	if strings.HasPrefix(l.rest(), prompt) {
		l.at += len(prompt)
	}
}

// copyTo moves past that many bytes, and adds them to value.
func (l *lexer) copyTo(value *source.Builder, length int) {
	value.Add(l.text.Slice(l.at, l.at+length))
	l.at += length
}

func (l *lexer) word() word {
	var w word
	var value source.Builder
	start := l.at
	for !l.atWordEnd() {
		rest := l.rest()
		switch {
		case l.atContinuation():
			l.skipContinuation()
		case rest[0] == '\\':
			l.at++
			l.copyTo(&value, 1)
		case rest[0] == '\'' || rest[0] == '"':
			l.quoted(&w, &value, start)
		case rest[0] == '[':
			length := bracketLength(rest)
			w.loose = w.loose || l.wouldSplit(rest[:length])
			l.copyTo(&value, length)
		default:
			l.copyTo(&value, plainLength(rest))
		}
	}
	w.at = l.text.Range(start, l.at)
	w.written = l.text.Value[start:l.at]
	w.Text = value.Text()
	if w.Value == "" {
		w.Text = source.Replacing(w.at, "")
	}
	return w
}

// wouldSplit reports whether the cluster would break an unquoted text apart.
func (l *lexer) wouldSplit(text string) bool {
	return strings.ContainsAny(text, blanks) || (l.inShell && strings.ContainsAny(text, "<>|&;("))
}

// plainLength covers one byte or placeholder, and the letters and digits after it.
func plainLength(text string) int {
	length := max(1, placeholderLength(text))
	for length < len(text) && (isLetter(text[length]) || isDigit(text[length])) {
		length++
	}
	return length
}

// bracketLength is the length of a plain […] at the start of text, or 1.
func bracketLength(text string) int {
	end := 1 + strings.IndexAny(text[1:], "[]'\"\\\n\r")
	if text[end] == ']' {
		return end + 1
	}
	return 1
}

// quoted adds the inside of the quotes that start here to value.
func (l *lexer) quoted(w *word, value *source.Builder, wordStart int) {
	text := l.text.Value
	open := l.at
	end, closed := closingQuote(text, open)
	next := end + 1
	if !closed {
		end, w.fault = l.guessQuoteEnd(open, wordStart)
		next = end
	}
	l.at = open + 1
	for l.at < end {
		escapes := text[open] == '"' && text[l.at] == '\\' && l.at+1 < end
		if escapes && l.atContinuation() {
			l.skipContinuation()
			continue
		}
		if escapes && isOneOf(text[l.at+1], "\"\\$`") {
			l.at++
		}
		untilBackslash, _, _ := strings.Cut(text[l.at+1:end], `\`)
		l.copyTo(value, 1+len(untilBackslash))
	}
	l.at = max(l.at, next)
}

// closingQuote finds the partner of the quote at open. Only double quotes know escapes.
func closingQuote(text string, open int) (end int, closed bool) {
	quote := text[open]
	for end = open + 1; end < len(text); end++ {
		if text[end] == quote {
			return end, true
		}
		if quote == '"' && text[end] == '\\' {
			end++
		}
	}
	return 0, false
}

// guessQuoteEnd decides where a quote was meant to end: after the line's last
// bracket, else after one word. A quote that ends a word lacks its opening.
func (l *lexer) guessQuoteEnd(open, wordStart int) (end int, mend *source.Edit) {
	text := l.text.Value
	lineEnd, _ := source.LineEnd(text, open)
	rest := text[open+1 : lineEnd]
	if open > wordStart && (rest == "" || isBlank(rest[0])) {
		return open + 1, &source.Edit{At: l.text.Range(open, open+1)}
	}
	length := strings.LastIndexAny(rest, "]}") + 1
	if length == 0 {
		firstWord, _, _ := strings.Cut(rest, " ")
		length = len(firstWord)
	}
	end = open + 1 + length
	return end, &source.Edit{At: l.text.Range(end, end), Text: text[open : open+1]}
}
