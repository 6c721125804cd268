package resreq

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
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
			report.Reject(text.Whole(), "conflict", "A compound or alternative request must be the only -R of the job.")
		}
		return p.alternatives()
	}
	p := parser{report: report}
	p.checkTogether(sections, nil)
	return Simple(sections)
}

// opensTerm reports whether t starts {…} or n*{…}.
func (p *parser) opensTerm(t token) bool {
	if t.kind == tokenNumber {
		if t = p.peek(t); t.text == "*" {
			t = p.peek(t)
		}
	}
	return t.text == "{"
}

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
		if p.lost || !p.accept("||") || p.tooMany(len(request.Alternatives), "alternatives") {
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

func (p *parser) delay() int {
	if minutes, err := strconv.Atoi(p.tok.text); err == nil && minutes == 0 {
		p.take("number")
		return 0
	}
	return p.count("the delay after @")
}

func (p *parser) tooMany(count int, what string) bool {
	if count >= MaxTerms {
		p.lost = true
		p.report.Invalid(p.at(p.tok), "limit", "The request has more than the limit of %d %s.", MaxTerms, what)
	}
	return p.lost
}

// deeper enters one level of nesting; the caller leaves it.
func (p *parser) deeper() bool {
	if p.depth++; p.depth > MaxNesting && !p.lost {
		p.lost = true
		p.report.Invalid(p.at(p.tok), "limit", "The request is nested deeper than the limit of %d levels.", MaxNesting)
	}
	return !p.lost
}

// sum reads n*{…} + m*{…}, perhaps in braces of its own, and what follows it.
func (p *parser) sum() Alternative {
	var alternative Alternative
	if p.tok.text == "{" && p.opensTerm(p.peek(p.tok)) {
		if !p.deeper() {
			return Alternative{Terms: []Term{{}}}
		}
		p.take("operator")
		alternative = p.sum()
		p.depth--
		p.closeBrace()
	} else {
		for more := true; more; more = !p.lost && p.accept("+") && !p.tooMany(len(alternative.Terms), "terms") {
			alternative.Terms = append(alternative.Terms, p.term())
		}
		alternative.Compound = len(alternative.Terms) > 1 || alternative.Terms[0].Count > 0
	}
	for !p.atEnd() && p.opensSection(p.tok) {
		name := p.tok
		if !alternative.Compound {
			p.readSection(&alternative.Terms[0].Sections, new(bool))
			continue
		}
		p.readSection(&alternative.Outer, new(bool))
		if !strings.EqualFold(name.text, "same") && !strings.EqualFold(name.text, "cu") {
			p.report.Reject(p.since(name.start), "conflict", "Only same[…] and cu[…] may stand outside the braces of a compound request.")
			alternative.Outer = Sections{Same: alternative.Outer.Same, Units: alternative.Outer.Units}
		}
	}
	return alternative
}

func (p *parser) term() Term {
	var term Term
	start := p.tok.start
	if p.tok.kind == tokenNumber {
		term.Count = max(1, p.count("a term's count"))
		if !p.accept("*") {
			p.report.Reject(p.since(start).After(), "syntax", "Put * between a term's count and its braces.").Replace("*")
		}
	}
	if !p.accept("{") {
		p.expected("a term such as 4*{span[ptile=2]}")
		return term
	}
	end := p.tok
	for end.kind != tokenEnd && end.text != "}" && end.text != "{" {
		end = p.peek(end)
	}
	p.within("", p.done, end.start).sections(&term.Sections)
	p.seek(end.start)
	p.closeBrace()
	term.At = p.since(start)
	return term
}

func (p *parser) closeBrace() {
	if !p.lost && !p.accept("}") {
		if remark := p.expected("a closing }"); p.tok.kind == tokenEnd {
			remark.Replace("}")
		}
	}
}

// opensSection reports whether t starts name[…], or one of its usual misspellings.
func (p *parser) opensSection(t token) bool {
	if t.kind != tokenName {
		return false
	}
	next := p.peek(t)
	if next.text == "=" || next.text == ":" {
		return p.peek(next).text == "["
	}
	return next.text == "[" || (next.text == "(" && slices.Contains(SectionNames, strings.ToLower(t.text)))
}

// sections reads a simple request to the end of p's text.
func (p *parser) sections(into *Sections) {
	hasSelect := false
	for first := true; !p.atEnd(); first = false {
		if p.opensSection(p.tok) {
			p.readSection(into, &hasSelect)
			continue
		}
		start, last := p.tok, p.tok
		lastEnd := start.start
		for p.seek(start.end); p.tok.kind != tokenEnd && !p.opensSection(p.tok); p.seek(p.tok.end) {
			lastEnd, last = last.end, p.tok
		}
		joined := p.tok.kind != tokenEnd && (last.text == "&&" || last.text == ",")
		if joined {
			p.report.Warn(p.at(last), "joined-sections", "Sections are separated by a blank. The %s is read as one, but the scheduler may refuse it.", last.text).Replace(" ")
		} else {
			lastEnd = last.end
		}
		if lastEnd > start.start {
			p.bare(into, start, lastEnd, first, &hasSelect)
		}
	}
}

// bare reads text outside any section. Only a leading expression may stand there.
func (p *parser) bare(into *Sections, start token, end int, first bool, hasSelect *bool) {
	text, at := p.text.Value[start.start:end], p.text.Range(start.start, end)
	switch {
	case text == "-" && first:
	case slices.Contains(spanOptions, strings.ToLower(start.text)) && p.peek(start).text == "=":
		p.report.Reject(at, "syntax", "%s belongs inside span[…].", phrase.Quote(text)).Replace("span[" + text + "]")
	case first:
		*hasSelect = true
		p.add(into, Sections{Select: p.within("select", start.start, end).selectBody(Origin{at, p.level})})
	case strings.Trim(text, "]) ") == "":
		p.report.Reject(at, "syntax", "This %s closes nothing.", phrase.Clip(text)).Replace("")
	case start.text == "||":
		p.report.Reject(at, "syntax", "Alternatives go in braces: {…} || {…}.")
	case start.text == "-" && len(p.peek(start).text) == 1:
		p.report.Reject(at, "syntax", "%s looks like an option of bsub, not part of a request. Write the whole line: bsub -n 4 -R '…'.", phrase.Quote(text))
	default:
		remark := p.report.Reject(at, "syntax", "%s stands outside any section. A condition without select[…] must come first.", phrase.Quote(text))
		if start.kind == tokenName && !*hasSelect {
			remark.Replace("select[" + text + "]")
		}
	}
}

func (p *parser) readSection(into *Sections, hasSelect *bool) {
	outer := p.section
	p.section = strings.ToLower(p.tok.text)
	name, nameToken := p.keyword("section", "a section", SectionNames)
	p.section, p.lost = outer, false
	if p.tok.text == "=" || p.tok.text == ":" {
		p.report.Reject(p.at(p.tok), "syntax", "No %s goes between %s and its bracket.", p.tok.text, phrase.Clip(nameToken.text)).Replace("")
		p.seek(p.tok.end)
	}
	start, end := p.brackets(nameToken.text)
	origin := Origin{p.since(nameToken.start), p.level}
	body := p.within(name, start, end)
	var read Sections
	switch name {
	case "select":
		if *hasSelect {
			p.report.Reject(origin.At, "repeated", "One -R may hold one select section. Join the two with &&, or give each its own -R.")
		}
		*hasSelect, read.Select = true, body.selectBody(origin)
	case "order":
		read.Order = body.orderBody(origin)
	case "rusage":
		read.Usage = body.usageBody(origin)
	case "span":
		read.Span = body.spanBody(origin)
	case "same":
		read.Same = body.sameBody(origin)
	case "cu":
		read.Units = body.unitsBody(origin)
	case "affinity":
		read.Affinity = body.affinityBody(origin)
	}
	if name != "" && strings.TrimSpace(body.text.Value) == "" {
		p.report.Warn(origin.At, "empty-section", "%s[] is empty, and has no effect.", name).Replace("")
		return
	}
	p.add(into, read)
}

// brackets moves past […] and gives the stretch inside. Where the ] is missing,
// the stretch ends before the next section.
func (p *parser) brackets(name string) (start, end int) {
	open := p.tok
	closer, depth := "]", 0
	if open.text == "(" {
		closer = ")"
	}
	for p.seek(open.end); p.tok.kind != tokenEnd && !p.opensSection(p.tok); p.seek(p.tok.end) {
		if p.tok.text == closer && depth == 0 {
			end = p.tok.start
			p.seek(p.tok.end)
			if closer == ")" {
				p.report.Reject(p.since(open.start), "syntax", "The options of %s go in square brackets.", name).Replace("[" + p.text.Value[open.end:end] + "]")
			}
			return open.end, end
		}
		if closer == ")" && p.tok.text == "(" {
			depth++
		} else if p.tok.text == ")" && depth > 0 {
			depth--
		}
	}
	p.report.Reject(p.since(open.start).After(), "unclosed", "%s%s is not closed: a ] is missing.", phrase.Clip(name), open.text).Replace("]")
	return open.end, p.done
}
