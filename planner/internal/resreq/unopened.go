package resreq

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file reads a section whose [ is missing or mistyped. The grammar alone would take it for a condition.

func isSectionName(word string) bool {
	return slices.ContainsFunc(SectionNames, func(name string) bool { return strings.EqualFold(name, word) })
}

// lacksBracket reports whether t, which stands outside any section, is a section's name without its [.
// It is false for whatever could be a condition on a resource of that name.
func (p *parser) lacksBracket(t token) bool {
	if !isSectionName(t.text) {
		return false
	}
	next := p.peek(t)
	switch {
	case next.kind == tokenName:
		isJoiner := strings.EqualFold(next.text, "and") || strings.EqualFold(next.text, "or")
		return !isJoiner && !isSectionName(next.text) && !p.opensSection(next)
	case next.is("-", "=", ":", "<"):
		return p.upToStrayCloser(t.end) != ""
	}
	return next.is("{", "!")
}

// upToStrayCloser is the text from offset through a ] that closes nothing, or "" if there is none nearby.
func (p *parser) upToStrayCloser(offset int) string {
	const nearby = 256
	ahead := p.text.Value[offset:min(len(p.text.Value), offset+nearby)]
	if at := strings.IndexAny(ahead, "[]"); at >= 0 && ahead[at] == ']' {
		return ahead[:at+1]
	}
	return ""
}

// splitName cuts the current token after span in spanhosts=1], if a [ there makes a good section.
func (p *parser) splitName() bool {
	for _, name := range SectionNames {
		if len(p.tok.text) <= len(name) || !strings.EqualFold(p.tok.text[:len(name)], name) {
			continue
		}
		var faults source.Report
		mended := name + "[" + p.upToStrayCloser(p.tok.start+len(name))
		Parse([]source.Text{source.Verbatim(source.Job, 0, mended)}, p.level, &faults, nil)
		if !faults.Failed() {
			p.tok = p.tok.cut(len(name))
			return true
		}
	}
	return false
}

// unopened moves past the options of a section that lacks its [, and gives their stretch.
func (p *parser) unopened(name token) (start, end int) {
	hasWrongOpener := p.tok.is("{", "<", "=", ":")
	if hasWrongOpener {
		p.skip()
	}
	start, end = p.tok.start, p.tok.start
	for p.beforeSection() && !p.tok.is("]", "}") && !p.lacksBracket(p.tok) {
		end = p.tok.end
		p.skip()
	}
	if p.tok.is("]") && !hasWrongOpener {
		p.report.Reject(p.text.Range(name.start, start), remarks.Syntax,
			"A [ is missing after %s.", name.text).Replace(name.text + "[")
		p.skip()
		return start, end
	}
	if p.tok.is("]", "}") {
		p.skip()
	}
	p.report.Reject(p.since(name.start), remarks.Syntax,
		"The options of %s go in square brackets.", name.text).Replace(name.text + "[" + p.text.Value[start:end] + "]")
	return start, end
}
