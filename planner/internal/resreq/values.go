package resreq

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// keyword takes one of the known words. A near miss is reported, with its
// replacement, and then read as the word it resembles. Anything else gives "".
func (p *parser) keyword(kind, what string, known []string) string {
	if p.tok.kind != tokenName {
		p.expected(what + " (" + phrase.List(known, "or") + ")")
		return ""
	}
	// In ptile4, the digits are the value.
	letters := strings.TrimRight(p.tok.text, "0123456789")
	if kind == "option" && slices.Contains(known, strings.ToLower(letters)) && p.peek(p.tok).text != "=" {
		p.tok = p.tok.cut(len(letters))
	}
	t := p.take(kind)
	word := phrase.Nearest(t.text, known)
	switch {
	case word == "":
		p.lost = true
		p.report.Reject(p.at(t), remarks.UnknownName,
			"%s is not %s. Use %s.", phrase.Quote(t.text), what, phrase.List(known, "or"))
	case !strings.EqualFold(word, t.text):
		p.report.Reject(p.at(t), remarks.UnknownName, "%s is not %s.", phrase.Quote(t.text), what).Suggest(word)
	}
	return word
}

func (p *parser) resourceName() string {
	if p.tok.kind != tokenName {
		p.expected("the name of a resource")
		return ""
	}
	return strings.ToLower(p.take("resource").text)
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
	at := p.since(start)
	n, err := strconv.Atoi(digits)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		p.report.Reject(at, remarks.BadCount,
			"The value of %s must be a whole number, not %s.", name, phrase.Quote(digits))
	case negative || n == 0:
		p.report.Reject(at, remarks.BadCount, "The value of %s must be 1 or more.", name).Replace("1")
	case n > amount.MaxTasks:
		p.report.Invalid(at, remarks.Limit,
			"The value of %s is above the limit of %s.", name, phrase.Number(amount.MaxTasks))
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
	digits := text[:end]
	value, err := strconv.ParseFloat(digits, 64)
	// ParseFloat also takes 0x1p4, 1_000 and signs, which a request does not.
	plain := !strings.ContainsAny(digits, "xX_+-")
	ok := err == nil && plain && !math.IsInf(value, 0) && value < 1e30
	return Number{Value: value, Suffix: text[end:]}, ok
}

// IsSize reports whether the number is bare or has a size suffix, as 4 and 4GB do and 4x does not.
func (n Number) IsSize() bool { return n.Suffix == "" || isUnit(n.Suffix) }

// HasUnit reports a size suffix, as in 4GB.
func (n Number) HasUnit() bool { return n.Suffix != "" && n.IsSize() }

func isUnit(text string) bool {
	_, known := amount.Unit(text)
	return known
}

// size takes a number that may have a size suffix.
func (p *parser) size() Number {
	if p.tok.kind != tokenNumber {
		p.expected("a number of 0 or more")
		return Number{}
	}
	t := p.take("number")
	number, ok := ParseNumber(t.text)
	if !ok || !number.IsSize() {
		p.report.Reject(p.at(t), remarks.BadNumber,
			"%s is not a number. A size is written as in 512MB or 4GB.", phrase.Quote(t.text))
		return Number{}
	}
	if number.Suffix == "" && p.tok.kind == tokenName && isUnit(p.tok.text) {
		number.Suffix = p.take("number").text
		p.report.Reject(p.since(t.start), remarks.BadNumber,
			"Write the unit straight after the number.").Replace(t.text + number.Suffix)
	}
	// GiB is written GB.
	number.Suffix = strings.Replace(strings.ToUpper(number.Suffix), "I", "", 1)
	return number
}

// word takes a value that may be quoted.
func (p *parser) word(what string) string {
	if p.tok.kind == tokenString {
		t := p.take("string")
		value, closed := t.unquoted()
		if !closed {
			quote := t.text[:1]
			p.report.Reject(p.at(t).After(), remarks.Unclosed,
				"The quote that opens %s is not closed.", phrase.Clip(t.text)).Replace(quote)
		}
		return value
	}
	word := scanWord(p.text.Value, p.done)
	if word.text == "" {
		p.expected(what)
		return ""
	}
	p.tok = word
	return p.take("string").text
}

// isBang reports whether t is ! in any quoting, the shell's backslash included.
func (t token) isBang() bool {
	return t.text == "!" || t.text == "'!'" || t.text == `"!"` || t.text == `'\!'`
}

func (p *parser) acceptBang() bool {
	if !p.tok.isBang() {
		return false
	}
	p.take("string")
	return true
}
