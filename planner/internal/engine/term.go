package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// Scope is hosts that one job may use together, with the layout and counts there.
type Scope struct {
	match.HostSet
	Layout place.Layout
	Counts place.Counts
}

// offer is the largest count within one scope, with its plans yet to be built.
type offer struct {
	Outcome
	capacity int
	build    func() []place.Plan
}

// beats prefers more tasks. Where nothing fits it prefers more room, which makes the better explanation.
func (o offer) beats(other offer) bool {
	return o.Tasks > other.Tasks || (other.Tasks == 0 && o.capacity > other.capacity)
}

// term places one term on some of its usable hosts. The group that gives the
// most tasks wins, then the earlier one.
func (s *search) term(t *Term, cs *Candidates, hosts []int32, b budget) Outcome {
	var best offer
	for i, scope := range s.scopes(t, hosts) {
		smallest := scope.Counts.Min()
		scope.Layout = scope.Layout.Limited(b.hosts)
		scope.Counts = scope.Counts.UpTo(b.tasks)
		var next offer
		if units := match.UnitColumn(s.Cluster, t.Query.Units); units != nil {
			next = s.withinUnits(t, cs, scope, units)
		} else {
			next = s.within(t, cs, scope, smallest)
		}
		if i == 0 || next.beats(best) {
			best = next
		}
	}
	if best.build != nil && s.mode&CountOnly == 0 {
		best.Plans = best.build()
		if best.Chosen() < 0 {
			best.Tasks = 0
		}
	}
	return best.Outcome
}

// scopes splits hosts by same[], and then by the ptile that holds on them.
func (s *search) scopes(t *Term, hosts []int32) (scopes []Scope) {
	groups := []match.HostSet{{Hosts: hosts}}
	if t.Same != nil && len(hosts) > 0 {
		var certain bool
		groups, certain = match.Partition(s.Cluster, hosts, t.Same.Names, &s.Gaps)
		s.Unproven = s.Unproven || !certain
	}
	for _, group := range groups {
		if t.Span.PtileVaries() {
			scopes = append(scopes, s.byPtile(t, group)...)
		} else {
			scopes = append(scopes, Scope{group, t.Layout, t.Counts})
		}
	}
	return scopes
}

func (s *search) byPtile(t *Term, group match.HostSet) (scopes []Scope) {
	index := map[int]int{}
	for _, host := range group.Hosts {
		ptile, listed := PtileOn(s.Cluster, t, int(host))
		if !listed {
			// What LSF does on a type that the list leaves out is not documented.
			s.Unproven = true
			continue
		}
		if _, seen := index[ptile]; !seen {
			scope := Scope{HostSet: match.HostSet{Label: group.Label}, Layout: t.Layout}
			scope.Layout.Ptile = ptile
			scope.Counts = place.Allowed(t.Low, t.High, scope.Layout, s.job.Settings.PtileAnyCount)
			index[ptile] = len(scopes)
			scopes = append(scopes, scope)
			if ptile == 0 && t.Span.WholeHost {
				s.Gaps.Add("maxslots")
			}
		}
		scopes[index[ptile]].Hosts = append(scopes[index[ptile]].Hosts, host)
	}
	return scopes
}

// PtileOn is the ptile that holds on a host, or 0 where the table does not say.
// listed is false for a type that a list without '!' leaves out.
func PtileOn(c *cluster.Cluster, t *Term, host int) (ptile int, listed bool) {
	if !t.Span.PtileVaries() {
		return t.Layout.Ptile, true
	}
	described := false
	for _, column := range []string{"type", "model"} {
		value, known := c.Attributes[column].At(host)
		described = described || (known && (t.Same == nil || slices.Contains(t.Same.Names, column)))
		for _, by := range t.Span.PtileBy {
			if known && by.Name == value {
				return by.Ptile, true
			}
		}
	}
	if size := c.Slots().TotalAt(host); t.Span.WholeHost && size.Known() {
		return size.Whole() / t.Cores, true
	}
	return 0, t.Span.WholeHost || !described
}

func (s *search) heuristics(t *Term) []string {
	if s.mode&Complete != 0 {
		return []string{place.MinHosts}
	}
	return t.Heuristics
}

// within searches the range on the hosts of one scope. Plans are for the count
// found, or else for smallest.
func (s *search) within(t *Term, cs *Candidates, scope Scope, smallest int) offer {
	capacities := cs.Capacities(scope.Hosts, scope.Layout)
	o := offer{Outcome: Outcome{Scope: scope}, capacity: capacities.Total()}
	o.Tasks, o.Probes = capacities.Largest(scope.Counts, s.heuristics(t))
	if scope.Counts == nil || (o.Tasks == 0 && s.mode&AllPlans == 0) {
		return o
	}
	tasks := max(o.Tasks, smallest)
	o.build = func() (plans []place.Plan) {
		holds := func(i, part int, first bool) bool { return t.HasRoomOn(s.Cluster, int(scope.Hosts[i]), part, first) }
		for _, heuristic := range capacities.Heuristics(s.heuristics(t)) {
			plan := capacities.Plan(heuristic, tasks, holds)
			for i := range plan.Parts {
				plan.Parts[i].Host = int(scope.Hosts[plan.Parts[i].Host])
			}
			plans = append(plans, plan)
			if plan.Parts != nil && s.mode&AllPlans == 0 {
				break
			}
		}
		return plans
	}
	return o
}

// joined is one plan of the placements of several outcomes.
func joined(name string, outcomes []Outcome) place.Plan {
	plan := place.Plan{Heuristic: name}
	for i := range outcomes {
		plan.Parts = append(plan.Parts, outcomes[i].Parts()...)
	}
	plan.Shape = place.Shape(plan.Parts)
	return plan
}
