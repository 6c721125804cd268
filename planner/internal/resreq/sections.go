package resreq

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// opensSection reports whether t starts name[…], or one of its usual
// misspellings: name=[…], name:[…] and span(…).
func (p *parser) opensSection(t token) bool {
	if t.kind != tokenName {
		return false
	}
	next := p.peek(t)
	switch next.text {
	case "=", ":":
		return p.peek(next).text == "["
	case "(":
		return isSectionName(t.text)
	}
	return next.text == "["
}

// beforeSection reports whether a token comes before the next section or the end.
func (p *parser) beforeSection() bool { return p.tok.kind != tokenEnd && !p.opensSection(p.tok) }

// sections reads a simple request to the end of p's text.
func (p *parser) sections(into *Sections) {
	hasSelect := false
	for first := true; !p.atEnd(); first = false {
		if p.opensSection(p.tok) || p.lacksBracket(p.tok) || p.splitName() {
			p.readSection(into, &hasSelect)
			continue
		}
		start := p.tok
		end := p.skipBare()
		if end > start.start {
			p.bare(into, start, end, first, &hasSelect)
		}
	}
}

// skipBare moves to the next section, and gives the end of the text before it.
// In `ssd && span[hosts=1]`, the && is not part of that text.
func (p *parser) skipBare() (end int) {
	last := p.tok
	endBeforeLast := last.start
	p.skip()
	for p.beforeSection() && !p.lacksBracket(p.tok) {
		endBeforeLast = last.end
		last = p.tok
		p.skip()
	}
	if p.tok.kind == tokenEnd || !last.is("&&", ",") {
		return last.end
	}
	remark := p.report.Warn(p.at(last), remarks.JoinedSections,
		"Sections are separated by a blank. The %s is read as one, but the scheduler may refuse it.", last.text)
	remark.Replace(" ")
	return endBeforeLast
}

// bare reads text outside any section. Only a leading expression may stand there.
func (p *parser) bare(into *Sections, start token, end int, first bool, hasSelect *bool) {
	text := p.text.Value[start.start:end]
	at := p.text.Range(start.start, end)
	second := p.peek(start)
	inside := strings.Trim(text, "[] ")
	option := scan(inside, 0)
	switch {
	case text == "-" && first:
		// The empty request.
	case slices.Contains(spanOptions, strings.ToLower(option.text)) && scan(inside, option.end).text == "=":
		p.report.Reject(at, remarks.Syntax,
			"%s belongs inside span[…].", phrase.Quote(inside)).Replace("span[" + inside + "]")
	case start.text == "[":
		p.report.Reject(at, remarks.Syntax,
			"The name of a section, such as select or rusage, is missing before %s.", phrase.Quote(text))
	case isSectionName(text):
		p.report.Reject(at, remarks.Syntax, "%[1]s needs its options, in square brackets: %[1]s[…].", text)
	case first:
		*hasSelect = true
		body := p.within("select", start.start, end)
		p.add(into, Sections{Select: body.selectBody(Origin{at, p.level})})
	case strings.Trim(text, "]) ") == "":
		p.report.Reject(at, remarks.Syntax, "This %s closes nothing.", phrase.Clip(text)).Replace("")
	case start.text == "||":
		p.report.Reject(at, remarks.Syntax, "Alternatives go in braces: {…} || {…}.")
	case start.text == "-" && len(second.text) == 1:
		p.report.Reject(at, remarks.Syntax,
			"%s looks like an option of bsub, not part of a request. Write the whole line: bsub -n 4 -R '…'.",
			phrase.Quote(text))
	default:
		remark := p.report.Reject(at, remarks.Syntax,
			"%s stands outside any section. A condition without select[…] must come first.", phrase.Quote(text))
		if start.kind == tokenName && !*hasSelect {
			remark.Replace("select[" + text + "]")
		}
	}
}

// readSection reads one name[…]. hasSelect says whether this -R has had a select, and is kept up to date.
func (p *parser) readSection(into *Sections, hasSelect *bool) {
	written := p.tok
	isOpened := p.opensSection(written)
	name := p.sectionName()
	if isOpened && p.tok.is("=", ":") {
		p.report.Reject(p.at(p.tok), remarks.Syntax,
			"No %s goes between %s and its bracket.", p.tok.text, phrase.Clip(written.text)).Replace("")
		p.skip()
	}
	var start, end int
	if isOpened {
		start, end = p.brackets(written.text)
	} else {
		start, end = p.unopened(written)
	}
	origin := Origin{p.since(written.start), p.level}
	if name == "select" {
		if *hasSelect {
			p.report.Reject(origin.At, remarks.Repeated,
				"One -R may hold one select section. Join the two with &&, or give each its own -R.")
		}
		*hasSelect = true
	}
	body := p.within(name, start, end)
	read := body.sectionBody(origin)
	if name != "" && strings.TrimSpace(body.text.Value) == "" {
		p.report.Warn(origin.At, remarks.EmptySection, "%s[] is empty, and has no effect.", name).Replace("")
		return
	}
	p.add(into, read)
}

// sectionName gives "" for an unknown name.
func (p *parser) sectionName() string {
	outer := p.section
	p.section = strings.ToLower(p.tok.text) // for the name's mark
	name := p.keyword("section", "a section", SectionNames)
	p.section = outer
	p.lost = false // its brackets still show where an unknown section ends
	return name
}

func (p *parser) sectionBody(origin Origin) (read Sections) {
	switch p.section {
	case "select":
		read.Select = p.selectBody(origin)
	case "order":
		read.Order = p.orderBody(origin)
	case "rusage":
		read.Usage = p.usageBody(origin)
	case "span":
		read.Span = p.spanBody(origin)
	case "same":
		read.Same = p.sameBody(origin)
	case "cu":
		read.Units = p.unitsBody(origin)
	case "affinity":
		read.Affinity = p.affinityBody(origin)
	}
	return read
}

func (p *parser) endsSection(next token) bool { return next.kind == tokenEnd || p.opensSection(next) }

// brackets moves past […] and gives the stretch inside. Where the ] is missing,
// the stretch ends before the next section.
func (p *parser) brackets(name string) (start, end int) {
	open := p.tok
	round := open.text == "("
	closer := "]"
	if round {
		closer = ")"
	}
	depth := 0
	for p.skip(); p.beforeSection(); p.skip() {
		switch {
		case p.tok.text == closer && (depth == 0 || !round):
			end = p.tok.start
			p.skip()
			if round {
				mended := "[" + p.text.Value[open.end:end] + "]"
				p.report.Reject(p.since(open.start), remarks.Syntax,
					"The options of %s go in square brackets.", name).Replace(mended)
			}
			return open.end, end
		case !round && depth == 0 && p.tok.is("}", ")") && p.endsSection(p.peek(p.tok)):
			end = p.tok.start
			p.report.Reject(p.at(p.tok), remarks.Unclosed,
				"%s[ is closed by ], not by %s.", phrase.Clip(name), p.tok.text).Replace("]")
			p.skip()
			return open.end, end
		case p.tok.text == "(":
			depth++
		case p.tok.text == ")":
			depth = max(0, depth-1)
		}
	}
	missing := p.since(open.start).After()
	p.report.Reject(missing, remarks.Unclosed,
		"%s%s is not closed: a ] is missing.", phrase.Clip(name), open.text).Replace("]")
	return open.end, p.done
}
