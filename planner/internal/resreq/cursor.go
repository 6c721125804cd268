package resreq

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Mark classifies a stretch of the text for an editor.
type Mark struct {
	At source.Range
	// Kind is "section", "option", "resource", "number", "string" or "operator".
	Kind string
	// Section is the section it stands in, and Word its text.
	Section, Word string
}

// parser reads one stretch of a request. The body of each section gets a parser
// of its own, so an error there never hides one in the next section.
type parser struct {
	text   source.Text
	report *source.Report
	marks  *[]Mark
	level  Level

	section string
	tok     token
	// done is the end of the last token taken.
	done  int
	depth int
	// lost is set after an error from which the rest cannot be understood.
	lost bool
}

func (p *parser) within(section string, start, end int) *parser {
	inner := &parser{text: p.text.Slice(start, end), report: p.report, marks: p.marks, level: p.level, section: section}
	inner.seek(0)
	return inner
}

func (p *parser) seek(offset int) { p.done, p.tok = offset, scan(p.text.Value, offset) }

func (p *parser) peek(after token) token { return scan(p.text.Value, after.end) }

func (p *parser) atEnd() bool { return p.lost || p.tok.kind == tokenEnd || p.report.Flooded() }

func (p *parser) at(t token) source.Range { return p.text.Range(t.start, t.end) }

func (p *parser) since(start int) source.Range { return p.text.Range(start, max(start, p.done)) }

// take moves past the current token, marking it as kind.
func (p *parser) take(kind string) token {
	t := p.tok
	if p.marks != nil && t.end > t.start {
		*p.marks = append(*p.marks, Mark{p.at(t), kind, p.section, t.text})
	}
	p.seek(t.end)
	return t
}

func (p *parser) accept(symbols ...string) bool {
	for _, symbol := range symbols {
		if p.tok.kind == tokenSymbol && p.tok.text == symbol {
			p.take("operator")
			return true
		}
	}
	return false
}

// expected reports that the current token is not what the grammar needs.
func (p *parser) expected(what string) *source.Remark {
	if p.lost {
		return &source.Remark{}
	}
	p.lost = true
	where := "the request"
	if p.section != "" {
		where = p.section + "[…]"
	}
	if p.tok.kind == tokenEnd {
		return p.report.Reject(p.at(p.tok), "syntax", "Expected %s, but %s ends here.", what, where)
	}
	return p.report.Reject(p.at(p.tok), "syntax", "Expected %s in %s, but found %s.", what, where, phrase.Quote(p.tok.text))
}

// equals takes the = after an option's name.
func (p *parser) equals(name string) bool {
	if p.accept("=") {
		return true
	}
	remark := p.expected("= and a value after " + phrase.Clip(name))
	if strings.Contains(" == > >= : ", " "+p.tok.text+" ") && p.tok.kind == tokenSymbol {
		remark.Replace("=")
	}
	return false
}

// options reads a list separated by colons or commas. After an error in one
// option it goes on at the next.
func (p *parser) options(option func(separator string), others ...string) {
	separators := append([]string{":", ","}, others...)
	for separator := ""; !p.atEnd(); {
		option(separator)
		if separator = p.tok.text; p.tok.kind == tokenEnd {
			return
		}
		gap := p.done
		if !p.lost && p.accept(separators...) {
			if p.tok.kind == tokenEnd {
				p.report.Reject(p.since(gap), "syntax", "Nothing follows the %s in %s[…].", phrase.Quote(separator), p.section).Replace("")
			}
			continue
		}
		if !p.lost && (p.tok.kind == tokenName || p.accept("&&", ";")) {
			p.report.Reject(p.text.Range(gap, p.tok.start), "syntax", "Put a colon between the options of %s[…].", p.section).Replace(":")
			continue
		}
		p.expected("a colon or the closing ]")
		for p.tok.kind != tokenEnd && !p.accept(separators...) {
			p.seek(p.tok.end)
		}
		p.lost = false
	}
}

// keyword takes one of the known words. A near miss is reported, with its
// replacement, and then read as the word it resembles.
func (p *parser) keyword(kind, what string, known []string) (string, token) {
	if p.tok.kind != tokenName {
		p.expected(what + " (" + phrase.List(known, "or") + ")")
		return "", p.tok
	}
	t := p.take(kind)
	word := phrase.Nearest(t.text, known)
	switch {
	case word == "":
		p.lost = true
		p.report.Reject(p.at(t), "unknown-name", "%s is not %s. Use %s.", phrase.Quote(t.text), what, phrase.List(known, "or"))
	case !strings.EqualFold(word, t.text):
		p.report.Reject(p.at(t), "unknown-name", "%s is not %s.", phrase.Quote(t.text), what).Suggest(word)
	}
	return word, t
}

// count takes a whole number of 1 or more. It gives 0 after an error.
func (p *parser) count(name string) int {
	start := p.tok.start
	negative := p.accept("-")
	if p.tok.kind != tokenNumber {
		p.expected("a whole number for " + name)
		return 0
	}
	digits := p.take("number").text
	n, err := strconv.Atoi(digits)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		p.report.Reject(p.since(start), "bad-count", "The value of %s must be a whole number, not %s.", name, phrase.Quote(digits))
	case negative || n == 0:
		p.report.Reject(p.since(start), "bad-count", "The value of %s must be 1 or more.", name).Replace("1")
	case n > amount.MaxTasks:
		p.report.Invalid(p.since(start), "limit", "The value of %s is above the limit of %s.", name, phrase.Number(amount.MaxTasks))
	default:
		return n
	}
	return 0
}

// ParseNumber reads a number and splits off the letters after it.
func ParseNumber(text string) (Number, bool) {
	end := len(text)
	for end > 0 && isLetter(text[end-1]) {
		end--
	}
	value, err := strconv.ParseFloat(text[:end], 64)
	ok := err == nil && !math.IsInf(value, 0) && value < 1e30 && !strings.ContainsAny(text[:end], "xX_+-")
	return Number{value, text[end:]}, ok
}

// size takes a number that may have a size suffix.
func (p *parser) size() Number {
	if p.tok.kind != tokenNumber {
		p.expected("a number of 0 or more")
		return Number{}
	}
	t := p.take("number")
	number, ok := ParseNumber(t.text)
	if _, sized := amount.Unit(number.Suffix); !ok || (number.Suffix != "" && !sized) {
		p.report.Reject(p.at(t), "bad-number", "%s is not a number. A size is written as in 512MB or 4GB.", phrase.Quote(t.text))
		return Number{}
	}
	if _, sized := amount.Unit(p.tok.text); sized && p.tok.kind == tokenName && number.Suffix == "" {
		number.Suffix = p.take("number").text
		p.report.Reject(p.since(t.start), "bad-number", "Write the unit straight after the number.").Replace(t.text + number.Suffix)
	}
	number.Suffix = strings.Replace(strings.ToUpper(number.Suffix), "I", "", 1)
	return number
}

// word takes a value that may be quoted.
func (p *parser) word(what string) string {
	if p.tok.kind == tokenString {
		t := p.take("string")
		value, closed := t.unquoted()
		if !closed {
			p.report.Reject(p.at(t).After(), "unclosed", "The quote that opens %s is not closed.", phrase.Clip(t.text)).Replace(t.text[:1])
		}
		return value
	}
	if word := scanWord(p.text.Value, p.done); word.text != "" {
		p.tok = word
		return p.take("string").text
	}
	p.expected(what)
	return ""
}

// once reports an option that the section has had already.
func (p *parser) once(seen map[string]bool, name string, at source.Range) {
	if seen[name] {
		p.report.Reject(at, "repeated", "%s stands twice in %s[…]. Keep one.", phrase.Quote(name), p.section)
	}
	seen[name] = true
}
