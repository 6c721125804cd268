package policy

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// takeCombined gives a listed job the request that the cluster made of it. If the user's own has been
// replaced since, what the site added to the old one is laid under the new.
func (e *Effective) takeCombined() {
	listing := e.Listing
	combined, simple := listing.Combined.AsSimple()
	requested, wasSimple := listing.Requested.AsSimple()
	unchanged := e.Request.String() == listing.Requested.String()
	switch {
	case unchanged && simple && wasSimple:
		e.Request = listing.Combined.Map(func(s resreq.Sections) resreq.Sections { return markAdded(s, requested) })
	case unchanged:
		e.Request = *listing.Combined
	case simple:
		added := addedBySite(markAdded(combined, requested), requested)
		e.Request = e.Request.Map(func(own resreq.Sections) resreq.Sections { return combine(own, added) })
	}
}

// markAdded gives the level of the site to each section that the user did not write.
func markAdded(s, requested resreq.Sections) resreq.Sections {
	s.Select = ofSite(s.Select, requested.Select, func(own *resreq.Select) *resreq.Origin { return &own.Origin })
	s.Order = ofSite(s.Order, requested.Order, func(own *resreq.Order) *resreq.Origin { return &own.Origin })
	s.Usage = ofSite(s.Usage, requested.Usage, func(own *resreq.Usage) *resreq.Origin { return &own.Origin })
	s.Span = ofSite(s.Span, requested.Span, func(own *resreq.Span) *resreq.Origin { return &own.Origin })
	s.Same = ofSite(s.Same, requested.Same, func(own *resreq.Same) *resreq.Origin { return &own.Origin })
	s.Units = ofSite(s.Units, requested.Units, func(own *resreq.Units) *resreq.Origin { return &own.Origin })
	s.Affinity = ofSite(s.Affinity, requested.Affinity, func(own *resreq.Affinity) *resreq.Origin {
		return &own.Origin
	})
	return s
}

func ofSite[Section any](section, requested *Section, origin func(*Section) *resreq.Origin) *Section {
	if section == nil || requested != nil {
		return section
	}
	marked := *section
	origin(&marked).Level = resreq.FromSite
	return &marked
}

func unlessRequested[Section any](section, requested *Section) *Section {
	if requested != nil {
		return nil
	}
	return section
}

// addedBySite is what a combined request has beyond the user's own.
func addedBySite(combined, requested resreq.Sections) resreq.Sections {
	added := resreq.Sections{
		Select:   combined.Select,
		Usage:    combined.Usage,
		Order:    unlessRequested(combined.Order, requested.Order),
		Span:     unlessRequested(combined.Span, requested.Span),
		Same:     unlessRequested(combined.Same, requested.Same),
		Units:    unlessRequested(combined.Units, requested.Units),
		Affinity: unlessRequested(combined.Affinity, requested.Affinity),
	}
	if combined.Select != nil && requested.Select != nil {
		added.Select = addedClauses(combined.Select, requested.Select)
	}
	if combined.Usage != nil && requested.Usage != nil {
		added.Usage = addedItems(combined.Usage, requested.Usage)
	}
	return added
}

// addedClauses compares clauses by the names and operators in them, as the cluster prints numbers its own way.
func addedClauses(combined, requested *resreq.Select) *resreq.Select {
	outline := func(clause *resreq.Expr) (text string) {
		clause.Walk(func(e *resreq.Expr) {
			if e.Kind != resreq.KindNumber {
				text += strings.ToLower(e.Text) + strings.Join(e.Ops, " ") + " "
			}
		})
		return text
	}
	own := map[string]int{}
	for _, clause := range requested.Clauses {
		own[outline(clause)]++
	}
	added := &resreq.Select{Origin: resreq.Origin{At: combined.At, Level: resreq.FromSite}}
	for _, clause := range combined.Clauses {
		own[outline(clause)]--
		if own[outline(clause)] < 0 {
			added.Clauses = append(added.Clauses, clause)
		}
	}
	if added.Clauses == nil {
		return nil
	}
	return added
}

func addedItems(combined, requested *resreq.Usage) *resreq.Usage {
	own := slices.Concat(requested.Branches...)
	items := slices.DeleteFunc(slices.Clone(combined.Branches[0]), func(item resreq.Item) bool {
		return resreq.Find(own, item.Name) >= 0
	})
	if len(items) == 0 {
		return nil
	}
	return &resreq.Usage{
		Origin: resreq.Origin{At: combined.At, Level: resreq.FromSite}, Branches: [][]resreq.Item{items},
	}
}
