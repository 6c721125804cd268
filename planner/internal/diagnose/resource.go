package diagnose

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// resource is the cause of a job that would fit but for what it reserves.
func (s Subject) resource() Cause {
	if len(s.Choice.Terms) == 1 {
		t := s.Choice.Terms[0]
		return s.shortOf(s.bindingNeed(t), t)
	}
	var first *engine.Need
	for i, term := range s.Choice.Terms {
		if term.Needs == nil {
			continue
		}
		if alone := s.termAlone(term); !alone.fits() {
			return s.inPart(i, alone.resource())
		}
		first = cmp.Or(first, &term.Needs[0])
	}
	return s.shortOf(first, nil)
}

func (s Subject) shortOf(need *engine.Need, t *engine.Term) Cause {
	found := s.cause(Resource, t, need.Item.At)
	found.Resource = need.Resource
	found.Need = need
	return found
}

// bindingNeed is the first need that keeps the job out by itself, else the one
// that limits the most hosts.
func (s Subject) bindingNeed(t *engine.Term) *engine.Need {
	const mostTried = 4
	if len(t.Needs) == 1 {
		return &t.Needs[0]
	}
	for i := range min(len(t.Needs), mostTried) {
		only := s.edited(func(t *engine.Term) { t.Needs = t.Needs[i : i+1] })
		if !only.fits() {
			return &t.Needs[i]
		}
	}
	candidates := s.Candidates(t)
	bound := make([]int, len(t.Needs))
	for host := range candidates.Fits {
		if need := candidates.BindingNeed(host); need >= 0 {
			bound[need]++
		}
	}
	return &t.Needs[slices.Index(bound, slices.Max(bound))]
}

// LargestFree is the most of a resource on a candidate with slots for a part, and on any candidate.
func (s Subject) LargestFree(t *engine.Term, resource string) (withSlots, anywhere amount.Amount) {
	candidates := s.Candidates(t)
	column := s.Cluster().Resources[resource]
	slots := s.Cluster().Slots()
	slotsOfPart := amount.Of(t.Part() * t.Cores)
	for _, host := range candidates.Hosts {
		free, _ := column.Available(int(host))
		anywhere = max(anywhere, free)
		if freeSlots, _ := slots.Available(int(host)); freeSlots >= slotsOfPart {
			withSlots = max(withSlots, free)
		}
	}
	return withSlots, anywhere
}

// BestScope is the group of hosts that comes nearest to holding a simple
// subject, and the most tasks that it holds under the layout.
func (s Subject) BestScope() (scope engine.Scope, tasks int) {
	scope = s.decide().Lead().Scope
	capacities := s.Candidates(s.Choice.Terms[0]).Capacities(scope.Hosts, scope.Layout)
	tasks, _ = capacities.Largest(place.Allowed(1, s.Tasks, scope.Layout, true), []string{place.MinHosts})
	return scope, tasks
}
