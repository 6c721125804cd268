package resreq

import (
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/source"
)

var spanOptions = []string{"hosts", "ptile", "block", "stripe", "gtile"}

func (p *parser) spanBody(origin Origin) *Span {
	span := &Span{Origin: origin}
	seen := map[string]bool{}
	p.options(func(string) {
		before := p.done
		name, nameToken := p.keyword("option", "an option of span", spanOptions)
		if name == "" {
			return
		}
		p.spanOption(span, name)
		at := p.since(nameToken.start)
		switch name {
		case "hosts":
			span.HostsAt = at
		case "ptile", "block", "stripe":
			span.ShapeAt = at
		}
		// The range takes in the separator, so that deleting it leaves a valid section.
		p.checkSpanOption(seen, name, p.since(max(0, before-1)))
	})
	return span
}

func (p *parser) checkSpanOption(seen map[string]bool, name string, at source.Range) {
	for _, other := range spanOptions {
		exclusive := name == "block" || other == "block" || name+other == "ptilestripe" || name+other == "stripeptile"
		switch {
		case !seen[other]:
		case name == other:
			p.report.Reject(at, "repeated", "The option %s stands twice in span[…]. Keep one.", name).Replace("")
			return
		case exclusive:
			p.report.Reject(at, "conflict", "The options %s and %s cannot be used together in span[…].", other, name).Replace("")
			return
		}
	}
	seen[name] = true
}

func (p *parser) spanOption(span *Span, name string) {
	if name == "stripe" {
		if span.Stripe = true; p.accept("=") {
			span.StripeCap = p.count("stripe")
		}
		return
	}
	if !p.equals(name) {
		return
	}
	switch name {
	case "hosts":
		p.hostCounts(span)
	case "ptile":
		p.ptile(span)
	case "block":
		span.Block = p.count("block")
	case "gtile":
		if span.Gtile = "'!'"; !p.bang() {
			span.Gtile = strconv.Itoa(p.count("gtile"))
		}
	}
}

func (p *parser) hostCounts(span *Span) {
	start := p.tok.start
	if p.tok.text == "-" && p.peek(p.tok).text == "1" {
		p.take("number")
		p.take("number")
		span.MinHosts, span.MaxHosts = 0, -1
		return
	}
	span.MinHosts, span.MaxHosts = 0, p.count("hosts")
	if next := p.peek(p.tok); p.tok.text != "," || (next.kind != tokenNumber && next.text != "-") {
		return
	}
	p.take("operator")
	span.MinHosts, span.MaxHosts = span.MaxHosts, p.count("hosts")
	if span.MinHosts > span.MaxHosts && span.MaxHosts > 0 {
		p.report.Reject(p.since(start), "bad-count", "hosts=%d,%d has its minimum above its maximum.", span.MinHosts, span.MaxHosts).
			Replace(strconv.Itoa(span.MaxHosts) + "," + strconv.Itoa(span.MinHosts))
	}
}

// bang takes ! in any quoting, the shell's backslash included.
func (p *parser) bang() bool {
	switch p.tok.text {
	case "!", "'!'", `"!"`, `'\!'`:
		p.take("string")
		return true
	}
	return false
}

func (p *parser) ptile(span *Span) {
	if !p.opensTypedPtile(p.tok) && !p.bangAhead(p.tok) {
		span.Ptile = p.count("ptile")
		return
	}
	seen := map[string]bool{}
	for {
		start := p.tok.start
		if p.bang() {
			span.WholeHost = true
			p.once(seen, "!", p.since(start))
		} else {
			name := p.word("a host type")
			p.once(seen, name, p.since(start))
			p.accept(":")
			span.PtileBy = append(span.PtileBy, TypedPtile{name, p.count("ptile")})
		}
		if next := p.peek(p.tok); p.atEnd() || p.tok.text != "," || (!p.opensTypedPtile(next) && !p.bangAhead(next)) {
			return
		}
		p.take("operator")
	}
}

func (p *parser) bangAhead(t token) bool {
	ahead := parser{text: p.text, tok: t}
	return ahead.bang()
}

// opensTypedPtile reports whether t starts TYPE:n.
func (p *parser) opensTypedPtile(t token) bool {
	word := scanWord(p.text.Value, t.start)
	colon := p.peek(word)
	return word.text != "" && colon.text == ":" && p.peek(colon).kind == tokenNumber
}
