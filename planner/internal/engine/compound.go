package engine

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// Compound names the plan that joins the plans of a compound request's terms.
const Compound = "compound"

// compound gives each term hosts of its own: in the order written, and failing
// that the most constrained term first. That is no exhaustive search.
func (s *search) compound(candidates []*Candidates) {
	// Each term's hosts are needed to place the next.
	s.mode &^= CountOnly | AllPlans
	for _, hosts := range s.compoundScopes(candidates) {
		written := make([]int, len(candidates))
		for i := range written {
			written[i] = i
		}
		placed := s.placeTerms(written, candidates, hosts.byTerm)
		if placed == nil {
			if s.impossible(candidates, hosts.byTerm) {
				continue
			}
			placed = s.placeTerms(s.constrainedFirst(written, candidates, hosts.byTerm), candidates, hosts.byTerm)
			s.Unproven = s.Unproven || placed == nil
		}
		tasks := 0
		for _, outcome := range placed {
			tasks += outcome.Tasks
		}
		if tasks > s.Tasks {
			s.Terms = placed
			s.Outcome = Outcome{Tasks: tasks, Plans: []place.Plan{joined(Compound, placed)}}
			s.Scope.Label = hosts.label
		}
	}
	if grows := s.Choice.Terms[len(candidates)-1].Counts.Len() > 1; grows && s.Tasks > 0 && len(candidates) > 1 {
		// With other hosts for the terms before it, the last might grow further.
		s.Unproven = s.Unproven || s.Tasks < s.Choice.Counts.Max()
	}
	if s.Tasks == 0 {
		s.Plans = []place.Plan{{Heuristic: Compound}}
	}
}

// compoundScope is each term's usable hosts within one group of the outer same[].
type compoundScope struct {
	label  string
	byTerm [][]int32
}

func (s *search) compoundScopes(candidates []*Candidates) []compoundScope {
	var scopes []compoundScope
	index := map[string]int{}
	for term, cs := range candidates {
		groups, certain := match.Partition(s.Cluster, cs.Usable, s.Choice.Same, &s.Gaps)
		s.Unproven = s.Unproven || !certain
		for _, group := range groups {
			if _, seen := index[group.Label]; !seen {
				index[group.Label] = len(scopes)
				scopes = append(scopes, compoundScope{group.Label, make([][]int32, len(candidates))})
			}
			scopes[index[group.Label]].byTerm[term] = group.Hosts
		}
	}
	return scopes
}

// placeTerms gives every term its smallest count, and then lets the last one
// grow. It gives nil if a term does not fit.
func (s *search) placeTerms(order []int, candidates []*Candidates, hosts [][]int32) []Outcome {
	placed := make([]Outcome, len(order))
	owner := map[int32]int{}
	placeTerm := func(i, most int) Outcome {
		b := s.limits.budget(i, placed)
		b.tasks = min(b.tasks, most)
		left := hosts[i]
		if len(owner) > 0 {
			drained := s.drainedFor(i, placed)
			left = slices.DeleteFunc(slices.Clone(left), func(host int32) bool {
				by, taken := owner[host]
				return (taken && by != i) || drained(host)
			})
		}
		return s.term(s.Choice.Terms[i], candidates[i], left, b)
	}
	last := len(order) - 1
	for position, i := range order {
		most := s.Choice.Terms[i].Counts.Min()
		if position == last {
			most = amount.MaxTasks
		}
		placed[i] = placeTerm(i, most)
		if placed[i].Tasks == 0 {
			return nil
		}
		for _, part := range placed[i].Parts() {
			owner[int32(part.Host)] = i
		}
	}
	if order[last] != last {
		if grown := placeTerm(last, amount.MaxTasks); grown.Tasks > placed[last].Tasks {
			placed[last] = grown
		}
	}
	if s.overdrawsPool(placed) {
		return nil
	}
	return placed
}

// drawn is what the placed terms, but for one, take from each pool.
func (s *search) drawn(placed []Outcome, except int) []amount.Amount {
	drawn := make([]amount.Amount, len(s.Cluster.Pools))
	for i := 0; len(drawn) > 0 && i < len(placed); i++ {
		for _, charge := range s.Choice.Terms[i].Charges(s.Cluster, placed[i].Parts()) {
			if charge.Pool >= 0 && i != except {
				drawn[charge.Pool] += charge.Amount
			}
		}
	}
	return drawn
}

// drainedFor tells the hosts of a pool in which the other terms have left too little for this one.
func (s *search) drainedFor(term int, placed []Outcome) func(host int32) bool {
	drawn := s.drawn(placed, term)
	drained := map[int32]bool{}
	for _, need := range s.Choice.Terms[term].Needs {
		if !need.Pooled {
			continue
		}
		for host, pool := range s.Cluster.PoolOf(need.Resource) {
			if pool >= 0 && s.Cluster.Pools[pool].Free-drawn[pool] < need.Amount {
				drained[int32(host)] = true
			}
		}
	}
	return func(host int32) bool { return drained[host] }
}

// overdrawsPool catches terms that each fit a pool but do not together.
func (s *search) overdrawsPool(placed []Outcome) bool {
	for pool, drawn := range s.drawn(placed, noTerm) {
		if drawn > max(0, s.Cluster.Pools[pool].Free) {
			return true
		}
	}
	return false
}

// impossible looks for a proof that no order of the terms would do: one fails
// even alone, or together they need more hosts or room than there is.
func (s *search) impossible(candidates []*Candidates, hosts [][]int32) bool {
	room := map[int32]int{}
	fewest := 0
	for i, term := range s.Choice.Terms {
		if s.term(term, candidates[i], hosts[i], s.limits.budget(i, nil)).Tasks == 0 {
			return true
		}
		fewest += term.Layout.FewestHosts(term.Counts.Min())
		for _, host := range hosts[i] {
			room[host] = max(room[host], int(candidates[i].Fits[host]))
		}
	}
	total := 0
	for _, fit := range room {
		total += fit
	}
	return fewest > len(room) || total < s.Choice.Counts.Min()
}

// constrainedFirst orders terms by how few hosts they have to spare.
func (s *search) constrainedFirst(order []int, candidates []*Candidates, hosts [][]int32) []int {
	spare := make([]int, len(order))
	for i, term := range s.Choice.Terms {
		holding := candidates[i].Capacities(hosts[i], term.Layout).HostsWithRoom(term.Part())
		spare[i] = holding - term.Layout.FewestHosts(term.Counts.Min())
		if leads := candidates[i].Leads; leads != nil {
			canLead := slices.DeleteFunc(slices.Clone(hosts[i]), func(host int32) bool { return !leads[host] })
			spare[i] = min(spare[i], len(canLead)-1)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(spare[i], spare[j]), cmp.Compare(s.Choice.Terms[j].Low, s.Choice.Terms[i].Low))
	})
	return order
}
