package resreq

import (
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var spanOptions = []string{"hosts", "ptile", "block", "stripe", "gtile"}

func (p *parser) spanBody(origin Origin) *Span {
	span := &Span{Origin: origin}
	seen := map[string]bool{}
	p.options(func(string) {
		separator := max(0, p.done-1)
		start := p.tok.start
		name := p.keyword("option", "an option of span", spanOptions)
		if name == "" {
			return
		}
		p.spanOption(span, name)
		switch name {
		case "hosts":
			span.HostsAt = p.since(start)
		case "ptile", "block", "stripe":
			span.ShapeAt = p.since(start)
		}
		// The range takes in the separator, so that deleting it leaves a valid section.
		p.checkSpanOption(seen, name, p.since(separator))
	})
	return span
}

func (p *parser) checkSpanOption(seen map[string]bool, name string, at source.Range) {
	for _, other := range spanOptions {
		if !seen[other] {
			continue
		}
		if name == other {
			p.report.Reject(at, remarks.Repeated, "The option %s stands twice in span[…]. Keep one.", name).Replace("")
			return
		}
		if excludes(name, other) || excludes(other, name) {
			p.report.Reject(at, remarks.Conflict,
				"The options %s and %s cannot be used together in span[…].", other, name).Replace("")
			return
		}
	}
	seen[name] = true
}

// excludes holds the rule that block stands alone, and that ptile rules out stripe.
func excludes(option, other string) bool {
	return option == "block" || (option == "ptile" && other == "stripe")
}

func (p *parser) spanOption(span *Span, name string) {
	if name == "stripe" {
		span.Stripe = true
		if (p.tok.is("=") || p.tok.kind == tokenNumber) && p.equals(name) {
			span.StripeCap = p.count("stripe")
		}
		return
	}
	if !p.equals(name) {
		return
	}
	switch name {
	case "hosts":
		span.MinHosts, span.MaxHosts = p.hostCounts()
	case "ptile":
		p.ptile(span)
	case "block":
		span.Block = p.count("block")
	case "gtile":
		span.Gtile = p.gtile()
	}
}

func (p *parser) gtile() string {
	if p.acceptBang() {
		return "'!'"
	}
	return strconv.Itoa(p.count("gtile"))
}

// hostCounts reads -1, n or m,n. Only the last has a minimum.
func (p *parser) hostCounts() (fewest, most int) {
	start := p.tok.start
	if p.tok.text == "-" && p.peek(p.tok).text == "1" {
		p.take("number")
		p.take("number")
		return 0, -1
	}
	first := p.count("hosts")
	// In hosts=2,stripe the comma starts another option.
	next := p.peek(p.tok)
	isRange := p.tok.text == "," && (next.kind == tokenNumber || next.text == "-")
	if !isRange {
		return 0, first
	}
	p.take("operator")
	second := p.count("hosts")
	if first > second && second > 0 {
		remark := p.report.Reject(p.since(start), remarks.BadCount,
			"hosts=%d,%d has its minimum above its maximum.", first, second)
		remark.Replace(strconv.Itoa(second) + "," + strconv.Itoa(first))
	}
	return first, second
}

// ptile reads a number, or a list such as '!',HP:8,SGI:4.
func (p *parser) ptile(span *Span) {
	if !p.opensPtileEntry(p.tok) {
		span.Ptile = p.count("ptile")
		return
	}
	seen := map[string]bool{}
	p.ptileEntry(span, seen)
	for !p.atEnd() && p.tok.text == "," && p.opensPtileEntry(p.peek(p.tok)) {
		p.take("operator")
		p.ptileEntry(span, seen)
	}
}

func (p *parser) ptileEntry(span *Span, seen map[string]bool) {
	start := p.tok.start
	if p.acceptBang() {
		span.WholeHost = true
		p.once(seen, "!", p.since(start))
		return
	}
	name := p.word("a host type")
	p.once(seen, name, p.since(start))
	p.accept(":")
	ptile := p.count("ptile")
	span.PtileBy = append(span.PtileBy, TypedPtile{Name: name, Ptile: ptile})
}

// opensPtileEntry reports whether t is a ! or starts TYPE:n.
func (p *parser) opensPtileEntry(t token) bool {
	if t.isBang() {
		return true
	}
	word := scanWord(p.text.Value, t.start)
	colon := p.peek(word)
	return word.text != "" && colon.text == ":" && p.peek(colon).kind == tokenNumber
}
