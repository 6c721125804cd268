package resreq

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// SectionNames lists the sections in canonical order.
var SectionNames = []string{"select", "order", "rusage", "span", "same", "cu", "affinity"}

// Parse reads the strings of one or more -R options as one request, and reports
// every error it can. After an error the tree is whole but may say less than
// the text. marks may be nil.
func Parse(texts []source.Text, level Level, report *source.Report, marks *[]Mark) Request {
	var sections Sections
	for _, text := range texts {
		p := &parser{text: text, report: report, marks: marks, level: level}
		p.seek(0)
		if !p.opensTerm(p.tok) {
			p.sections(&sections)
			continue
		}
		if len(texts) > 1 {
			report.Reject(text.Whole(), remarks.Conflict,
				"A compound or alternative request must be the only -R of the job.")
		}
		return p.alternatives()
	}
	checker := parser{report: report}
	checker.checkTogether(sections, nil)
	return Simple(sections)
}

// opensTerm reports whether t starts {…} or n*{…}.
func (p *parser) opensTerm(t token) bool {
	if t.kind == tokenNumber {
		t = p.peek(t)
		if t.text == "*" {
			t = p.peek(t)
		}
	}
	return t.text == "{"
}

// alternatives reads {…} || {…}@4.
func (p *parser) alternatives() Request {
	var request Request
	for {
		start := p.tok.start
		alternative := p.sum()
		if p.accept("@") {
			alternative.Delay = p.delay()
		}
		alternative.At = p.since(start)
		request.Alternatives = append(request.Alternatives, alternative)
		if !p.another("||", len(request.Alternatives), "alternatives") {
			break
		}
	}
	if !p.atEnd() {
		p.expected("+, || or the end")
	}
	for _, alternative := range request.Alternatives {
		p.checkAlternative(alternative, len(request.Alternatives) > 1)
	}
	return request
}

// delay takes the minutes after @, which unlike a count may be 0.
func (p *parser) delay() int {
	minutes, err := strconv.Atoi(p.tok.text)
	if err == nil && minutes == 0 {
		p.take("number")
		return 0
	}
	return p.count("the delay after @")
}

// another takes the symbol that joins one more item to the count read so far.
func (p *parser) another(symbol string, count int, what string) bool {
	if p.lost || !p.accept(symbol) {
		return false
	}
	return !p.tooMany(count, what)
}

func (p *parser) tooMany(count int, what string) bool {
	if count >= MaxTerms {
		p.lost = true
		p.report.Invalid(p.at(p.tok), remarks.Limit, "The request has more than the limit of %d %s.", MaxTerms, what)
	}
	return p.lost
}

// sum reads n*{…} + m*{…}, perhaps in braces of its own, and what follows it.
func (p *parser) sum() Alternative {
	var alternative Alternative
	inOwnBraces := p.tok.text == "{" && p.opensTerm(p.peek(p.tok))
	if inOwnBraces {
		if !p.deeper() {
			return Alternative{Terms: []Term{{}}}
		}
		p.take("operator")
		alternative = p.sum()
		p.depth--
		p.closing("}")
	} else {
		alternative.Terms = p.terms()
		alternative.Compound = len(alternative.Terms) > 1 || alternative.Terms[0].Count > 0
	}
	for !p.atEnd() && p.opensSection(p.tok) {
		p.outerSection(&alternative)
	}
	return alternative
}

// outerSection reads a section that follows the braces, as in {2*{a} + 2*{b}} same[type].
func (p *parser) outerSection(alternative *Alternative) {
	var hasSelect bool
	if !alternative.Compound {
		p.readSection(&alternative.Terms[0].Sections, &hasSelect)
		return
	}
	name := p.tok
	p.readSection(&alternative.Outer, &hasSelect)
	if !strings.EqualFold(name.text, "same") && !strings.EqualFold(name.text, "cu") {
		p.report.Reject(p.since(name.start), remarks.Conflict,
			"Only same[…] and cu[…] may stand outside the braces of a compound request.")
		alternative.Outer = Sections{Same: alternative.Outer.Same, Units: alternative.Outer.Units}
	}
}

func (p *parser) terms() []Term {
	terms := []Term{p.term()}
	for p.another("+", len(terms), "terms") {
		terms = append(terms, p.term())
	}
	return terms
}

// term reads {…} or n*{…}.
func (p *parser) term() Term {
	var term Term
	start := p.tok.start
	if p.tok.kind == tokenNumber {
		term.Count = max(1, p.count("a term's count"))
		if !p.accept("*") {
			p.report.Reject(p.since(start).After(), remarks.Syntax,
				"Put * between a term's count and its braces.").Replace("*")
		}
	}
	if !p.accept("{") {
		p.expected("a term such as 4*{span[ptile=2]}")
		return term
	}
	end := p.tok
	for end.kind != tokenEnd && !end.is("{", "}") {
		end = p.peek(end)
	}
	body := p.within("", p.done, end.start)
	body.sections(&term.Sections)
	p.seek(end.start)
	p.closing("}")
	term.At = p.since(start)
	return term
}
