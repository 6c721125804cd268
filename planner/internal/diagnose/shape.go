package diagnose

import (
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// shape finds the constraint that binds when the slots add up. The subject has one term, and no needs.
func (s Subject) shape() Cause {
	t := s.Choice.Terms[0]
	// Without its Span a term keeps its Layout, and loses only a ptile that varies by host.
	fixedPtile := func(t *engine.Term) { t.Span = nil }
	noUnits := func(t *engine.Term) { t.Query.Units = nil }
	noSame := func(t *engine.Term) { t.Same = nil }
	grouped := t.Same != nil || t.Units != nil
	switch {
	case t.Span.PtileVaries() && s.edited(fixedPtile).fits():
		found := s.cause(Ptile, t, t.Span.ShapeAt)
		found.ByKind = true
		return found
	case !grouped || !s.edited(fixedPtile).edited(noUnits).edited(noSame).fits():
		return s.span(t)
	case t.Units != nil && s.edited(noUnits).fits():
		return s.cause(Units, t, t.Units.At)
	}
	return s.edited(fixedPtile).edited(noUnits).cause(Same, t, t.Same.At)
}

// span finds the part of a layout that fails on all the candidates.
func (s Subject) span(t *engine.Term) Cause {
	candidates := s.Candidates(t)
	l := t.Layout
	switch {
	case l.MaxHosts == 1 && t.OwnsHostLimit():
		return s.cause(SingleHost, t, t.Span.HostsAt)
	case l.Ptile > 0:
		return s.cause(Ptile, t, t.Span.ShapeAt)
	case l.Block > 0 && s.OnAnyHosts(t).Total() < s.Tasks:
		return s.cause(Block, t, t.Span.ShapeAt)
	case l.StripeCap > 0 && s.OnAnyHosts(t).Total() < s.Tasks:
		return s.cause(Stripe, t, t.Span.ShapeAt)
	case candidates.All(l).Total() < s.Tasks:
		return s.cause(HostLimit, t, s.hostLimitAt(t))
	case t.Span != nil:
		return s.cause(HostMinimum, t, t.Span.HostsAt)
	}
	return s.cause(HostMinimum, t, source.Range{})
}

// OnAnyHosts is the candidates' capacities under a term's layout, however many hosts that takes.
func (s Subject) OnAnyHosts(t *engine.Term) *place.Capacities {
	layout := t.Layout
	layout.MinHosts = 0
	layout.MaxHosts = 0
	return s.Candidates(t).All(layout)
}
