package resreq

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// add puts a section that was just read beside those read before.
func (p *parser) add(into *Sections, read Sections) {
	second := func(name string, at source.Range) {
		p.report.Reject(at, "repeated", "A job may have one %s section, and this is the second.", name).Replace("")
	}
	switch {
	case read.Select != nil && into.Select != nil:
		into.Select.Clauses = append(into.Select.Clauses, read.Select.Clauses...)
	case read.Order != nil && into.Order != nil:
		into.Order.Keys, into.Order.PerJob = append(into.Order.Keys, read.Order.Keys...), into.Order.PerJob || read.Order.PerJob
	case read.Same != nil && into.Same != nil:
		into.Same.Names = append(into.Same.Names, read.Same.Names...)
	case read.Usage != nil && into.Usage != nil:
		p.addUsage(into.Usage, read.Usage)
	case read.Span != nil && into.Span != nil:
		second("span", read.Span.At)
	case read.Units != nil && into.Units != nil:
		second("cu", read.Units.At)
	case read.Affinity != nil && into.Affinity != nil:
		second("affinity", read.Affinity.At)
	default:
		*into = into.Over(read)
	}
}

// addUsage joins every branch of one rusage with every branch of another.
func (p *parser) addUsage(into, more *Usage) {
	if len(into.Branches)*len(more.Branches) > MaxTerms {
		p.report.Invalid(more.At, "limit", "The request has more than the limit of %d alternatives.", MaxTerms)
		return
	}
	var branches [][]Item
	for _, first := range into.Branches {
		for _, second := range more.Branches {
			if len(first)+len(second) > MaxItems {
				p.tooManyItems(more.At)
				return
			}
			joined := slices.Clone(first)
			for i, item := range second {
				if !item.Timing() && Find(first, item.Name) >= 0 {
					p.report.Reject(item.At, "repeated", "%s is reserved twice. Keep one amount.", phrase.Quote(item.Name))
				}
				item.NewGroup = item.NewGroup || (i == 0 && len(first) > 0 && (hasTiming(first) || hasTiming(second)))
				joined = append(joined, item)
			}
			branches = append(branches, joined)
		}
	}
	into.Branches = branches
}

func hasTiming(items []Item) bool { return slices.ContainsFunc(items, Item.Timing) }

// Find is the index of the item for a resource, under any of its names, or -1.
func Find(items []Item, name string) int {
	name = cluster.Canonical(name)
	return slices.IndexFunc(items, func(item Item) bool { return cluster.Canonical(item.Name) == name })
}

// Over is s, with each section that it lacks taken from under.
func (s Sections) Over(under Sections) Sections {
	return Sections{
		or(s.Select, under.Select), or(s.Order, under.Order), or(s.Usage, under.Usage), or(s.Span, under.Span),
		or(s.Same, under.Same), or(s.Units, under.Units), or(s.Affinity, under.Affinity),
	}
}

func or[T any](first, second *T) *T {
	if first != nil {
		return first
	}
	return second
}

func (p *parser) checkAlternative(alternative Alternative, amongOthers bool) {
	all := []*Units{alternative.Outer.Units}
	for i, term := range alternative.Terms {
		p.checkTogether(term.Sections, alternative.Outer.Same)
		all = append(all, term.Units)
		if !alternative.Compound || p.lost {
			continue
		}
		if term.Count == 0 && i < len(alternative.Terms)-1 {
			p.report.Reject(term.At, "conflict", "Only the last term of a compound request may leave out its count.")
		}
		if term.Usage != nil && len(term.Usage.Branches) > 1 {
			p.report.Reject(term.Usage.At, "conflict", "A term of a compound request cannot have || in its rusage.")
		}
	}
	for _, units := range all {
		if units != nil && (units.Balance || units.Exclusive) && (alternative.Compound || amongOthers) {
			p.report.Reject(units.At, "conflict", "A compound or alternative request cannot use balance or excl in cu[…].")
		}
	}
}

// checkTogether applies the rules that hold between the sections of one term.
func (p *parser) checkTogether(s Sections, outer *Same) {
	same := or(s.Same, outer)
	if same != nil {
		same.Names = phrase.Unique(same.Names)
	}
	if !s.Span.PtileVaries() {
		return
	}
	byType := same != nil && slices.Contains(same.Names, "type")
	byModel := same != nil && slices.Contains(same.Names, "model")
	switch {
	case s.Span.PtileBy != nil && !byType && !byModel:
		p.report.Reject(s.Span.At.After(), "conflict", "A ptile for each host type needs same[type], and one for each model needs same[model].").Replace(" same[type]")
	case s.Span.WholeHost && byType && byModel:
		p.report.Reject(s.Span.ShapeAt, "conflict", "ptile='!' goes with same[type] or same[model], not with both.")
	case !byType && !byModel:
		p.report.Warn(s.Span.ShapeAt, "ptile-without-same", "LSF documents ptile='!' only together with same[type] or same[model].")
	}
}
