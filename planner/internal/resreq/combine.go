package resreq

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// add puts a section that was just read beside those read before.
func (p *parser) add(into *Sections, read Sections) {
	rejectSecond := func(name string, at source.Range) {
		p.report.Reject(at, remarks.Repeated,
			"A job may have one %s section, and this is the second.", name).Replace("")
	}
	switch {
	case read.Select != nil && into.Select != nil:
		into.Select.Clauses = append(into.Select.Clauses, read.Select.Clauses...)
	case read.Order != nil && into.Order != nil:
		into.Order.Keys = append(into.Order.Keys, read.Order.Keys...)
		into.Order.PerJob = into.Order.PerJob || read.Order.PerJob
	case read.Same != nil && into.Same != nil:
		into.Same.Names = append(into.Same.Names, read.Same.Names...)
	case read.Usage != nil && into.Usage != nil:
		p.addUsage(into.Usage, read.Usage)
	case read.Span != nil && into.Span != nil:
		rejectSecond("span", read.Span.At)
	case read.Units != nil && into.Units != nil:
		rejectSecond("cu", read.Units.At)
	case read.Affinity != nil && into.Affinity != nil:
		rejectSecond("affinity", read.Affinity.At)
	default:
		*into = into.Over(read)
	}
}

// addUsage joins every branch of one rusage with every branch of another:
// rusage[a=1 || b=1] rusage[c=1] is rusage[a=1:c=1 || b=1:c=1].
func (p *parser) addUsage(into, more *Usage) {
	if len(into.Branches)*len(more.Branches) > MaxTerms {
		p.report.Invalid(more.At, remarks.Limit, "The request has more than the limit of %d alternatives.", MaxTerms)
		return
	}
	var branches [][]Item
	for _, first := range into.Branches {
		for _, second := range more.Branches {
			if len(first)+len(second) > MaxItems {
				p.tooManyItems(more.At)
				return
			}
			branches = append(branches, p.joinItems(first, second))
		}
	}
	into.Branches = branches
}

func (p *parser) joinItems(first, second []Item) []Item {
	// A duration or a decay applies to its own group, so a comma must keep the two apart.
	keepApart := len(first) > 0 && (hasTiming(first) || hasTiming(second))
	joined := slices.Clone(first)
	for i, item := range second {
		if item.repeats(first) {
			p.reservedTwice(item)
		}
		if i == 0 && keepApart {
			item.NewGroup = true
		}
		joined = append(joined, item)
	}
	return joined
}

func hasTiming(items []Item) bool { return slices.ContainsFunc(items, Item.Qualifies) }

// Find is the index of the item for a resource, under any of its names, or -1.
func Find(items []Item, name string) int {
	name = cluster.Canonical(name)
	return slices.IndexFunc(items, func(item Item) bool { return cluster.Canonical(item.Name) == name })
}

// Over is s, with each section that it lacks taken from under.
func (s Sections) Over(under Sections) Sections {
	return Sections{
		Select:   cmp.Or(s.Select, under.Select),
		Order:    cmp.Or(s.Order, under.Order),
		Usage:    cmp.Or(s.Usage, under.Usage),
		Span:     cmp.Or(s.Span, under.Span),
		Same:     cmp.Or(s.Same, under.Same),
		Units:    cmp.Or(s.Units, under.Units),
		Affinity: cmp.Or(s.Affinity, under.Affinity),
	}
}

// checkAlternative applies the rules that hold between the terms of one alternative.
func (p *parser) checkAlternative(alternative Alternative, amongOthers bool) {
	allUnits := []*Units{alternative.Outer.Units}
	for i, term := range alternative.Terms {
		p.checkTogether(term.Sections, alternative.Outer.Same)
		allUnits = append(allUnits, term.Units)
		if !alternative.Compound || p.lost {
			continue
		}
		if term.Count == 0 && i < len(alternative.Terms)-1 {
			p.report.Reject(term.At, remarks.Conflict,
				"Only the last term of a compound request may leave out its count.")
		}
		if term.Usage != nil && len(term.Usage.Branches) > 1 {
			p.report.Reject(term.Usage.At, remarks.Conflict,
				"A term of a compound request cannot have || in its rusage.")
		}
	}
	if !alternative.Compound && !amongOthers {
		return
	}
	for _, units := range allUnits {
		if units != nil && (units.Balance || units.Exclusive) {
			p.report.Reject(units.At, remarks.Conflict,
				"A compound or alternative request cannot use balance or excl in cu[…].")
		}
	}
}

// checkTogether applies the rules that hold between the sections of one term.
func (p *parser) checkTogether(s Sections, outer *Same) {
	same := cmp.Or(s.Same, outer)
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
		remark := p.report.Reject(s.Span.At.After(), remarks.Conflict,
			"A ptile for each host type needs same[type], and one for each model needs same[model].")
		remark.Replace(" same[type]")
	case s.Span.WholeHost && byType && byModel:
		p.report.Reject(s.Span.ShapeAt, remarks.Conflict,
			"ptile='!' goes with same[type] or same[model], not with both.")
	case !byType && !byModel:
		p.report.Warn(s.Span.ShapeAt, remarks.PtileWithoutSame,
			"LSF documents ptile='!' only together with same[type] or same[model].")
	}
}
