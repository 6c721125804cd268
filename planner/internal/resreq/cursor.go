package resreq

import (
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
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

// within is a parser for a stretch of p's text.
func (p *parser) within(section string, start, end int) *parser {
	inner := &parser{text: p.text.Slice(start, end), report: p.report, marks: p.marks, level: p.level, section: section}
	inner.seek(0)
	return inner
}

// seek makes the token at or after offset the current one.
func (p *parser) seek(offset int) {
	p.done = offset
	p.tok = scan(p.text.Value, offset)
}

// skip moves past the current token without marking it.
func (p *parser) skip() { p.seek(p.tok.end) }

// skipRest gives up on the rest of the text.
func (p *parser) skipRest() { p.seek(len(p.text.Value)) }

func (p *parser) peek(after token) token  { return scan(p.text.Value, after.end) }
func (p *parser) atEnd() bool             { return p.lost || p.tok.kind == tokenEnd || p.report.Flooded() }
func (p *parser) at(t token) source.Range { return p.text.Range(t.start, t.end) }

// since is the range from start to the end of the last token taken.
func (p *parser) since(start int) source.Range { return p.text.Range(start, max(start, p.done)) }

// take moves past the current token, marking it as kind.
func (p *parser) take(kind string) token {
	t := p.tok
	if p.marks != nil && t.end > t.start {
		*p.marks = append(*p.marks, Mark{At: p.at(t), Kind: kind, Section: p.section, Word: t.text})
	}
	p.skip()
	return t
}

// accept takes the current token if it is one of the symbols.
func (p *parser) accept(symbols ...string) bool {
	if !p.tok.is(symbols...) {
		return false
	}
	p.take("operator")
	return true
}

// closing takes a ) or a }. Where the text ends instead, it offers to add one.
func (p *parser) closing(symbol string) {
	if p.lost || p.accept(symbol) {
		return
	}
	remark := p.expected("a closing " + symbol)
	if p.tok.kind == tokenEnd {
		remark.Replace(symbol)
	}
}

// deeper enters one level of nesting; the caller leaves it.
func (p *parser) deeper() bool {
	p.depth++
	if p.depth > MaxNesting && !p.lost {
		p.lost = true
		p.report.Invalid(p.at(p.tok), remarks.Limit,
			"The request is nested deeper than the limit of %d levels.", MaxNesting)
	}
	return !p.lost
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
		return p.report.Reject(p.at(p.tok), remarks.Syntax, "Expected %s, but %s ends here.", what, where)
	}
	return p.report.Reject(p.at(p.tok), remarks.Syntax,
		"Expected %s in %s, but found %s.", what, where, phrase.Quote(p.tok.text))
}

// equals takes the = after an option's name, and reports whether a value can be read next.
func (p *parser) equals(name string) bool {
	sign := p.tok
	switch {
	case p.accept("="):
	case p.startsValue(sign, name):
		p.report.Reject(p.text.Range(p.done, sign.end), remarks.Syntax,
			"An = is missing between %s and its value.", phrase.Clip(name)).Replace("=" + sign.text)
	case sign.is("==", ">", ">=", ":") && p.startsValue(p.peek(sign), name):
		p.report.Reject(p.at(sign), remarks.Syntax,
			"The value of %s follows an =, not %s.", phrase.Clip(name), phrase.Quote(sign.text)).Replace("=")
		p.skip()
	default:
		p.expected("= and a value after " + phrase.Clip(name))
		return false
	}
	return true
}

// startsValue reports whether t looks like the value of an option, and not like the next option.
func (p *parser) startsValue(t token, option string) bool {
	switch t.kind {
	case tokenNumber, tokenString:
		return true
	case tokenName:
		return p.section != "span" && p.peek(t).text != "="
	}
	return t.isBang() || (t.is("-") && option == "hosts") || (t.is("(") && p.section == "rusage")
}

// options reads a list separated by colons, commas or the other separators. It
// calls option with the separator before each. After an error in one option it
// goes on at the next.
func (p *parser) options(option func(separator string), others ...string) {
	separators := append([]string{":", ","}, others...)
	separator := ""
	for !p.atEnd() {
		option(separator)
		if p.tok.kind == tokenEnd {
			return
		}
		separator = p.tok.text
		p.separator(separators)
	}
}

// separator moves from the end of one option to the start of the next.
func (p *parser) separator(separators []string) {
	gap := p.done
	found := p.tok
	switch {
	case !p.lost && found.is(separators...):
		p.take("operator")
		// LSF takes rusage[mem=9,], and prints it back.
		if p.tok.kind == tokenEnd && (p.section != "rusage" || found.text != ",") {
			p.report.Reject(p.since(gap), remarks.Syntax,
				"Nothing follows the %s in %s[…].", phrase.Quote(found.text), p.section).Replace("")
		}
	case !p.lost && (found.kind == tokenName || found.is("&&", ";")):
		p.accept("&&", ";")
		p.report.Reject(p.text.Range(gap, p.tok.start), remarks.Syntax,
			"Put a colon between the options of %s[…].", p.section).Replace(":")
	default:
		p.expected("a colon or the closing ]")
		for p.tok.kind != tokenEnd && !p.tok.is(separators...) {
			p.skip()
		}
		p.accept(separators...)
		p.lost = false
	}
}

// once reports an option that the section has had already.
func (p *parser) once(seen map[string]bool, name string, at source.Range) {
	if seen[name] {
		p.report.Reject(at, remarks.Repeated, "%s stands twice in %s[…]. Keep one.", phrase.Quote(name), p.section)
	}
	seen[name] = true
}
