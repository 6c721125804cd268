package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Candidates is what every host can do for one term. It does not depend on the
// task count or the span, so what-ifs about those share it.
type Candidates struct {
	// Usable lists the candidates that can take a task, in candidate order.
	Usable []int32
	// Fits is the most tasks that each host can take.
	Fits []int32
	// Leads marks the hosts that hold what is charged once per job. Nil means all.
	Leads []bool
	Gaps  match.Gaps
	// Approximate is set when a pool's amount had to be dealt out to its hosts.
	Approximate bool

	screened
	// boundBy numbers what sets each host's fit: a need from 1 up, one of limits from -1 down, or slots as 0.
	boundBy []int32
	limits  []policy.Allowance
	// withSlots counts the candidates that have the slots for a task.
	withSlots  int
	capacities map[[2]int]*place.Capacities
}

// RuledOut is what keeps the job off a host, or nil for a candidate. A full host is a candidate.
func (cs *Candidates) RuledOut(host int) *Obstacle {
	if number := cs.ruledOutBy[host]; number > 0 {
		return &cs.obstacles[number-1]
	}
	return nil
}

// Alike reports whether two hosts can do the same for the term, and for the same cause.
func (cs *Candidates) Alike(a, b int) bool {
	return cs.ruledOutBy[a] == cs.ruledOutBy[b] && cs.Fits[a] == cs.Fits[b] &&
		(cs.boundBy == nil || cs.boundBy[a] == cs.boundBy[b]) && (cs.Leads == nil || cs.Leads[a] == cs.Leads[b])
}

// Any reports whether some host is a candidate.
func (cs *Candidates) Any() bool { return len(cs.Hosts) > 0 }

// BindingNeed is the index of the term's need that sets a host's fit, or -1.
func (cs *Candidates) BindingNeed(host int) int {
	if cs.boundBy == nil {
		return -1
	}
	return max(0, int(cs.boundBy[host])) - 1
}

// mostRemembered is enough for an explanation, and each is as large as the table.
const mostRemembered = 8

// screenKey is equal for terms that have the same candidates, and candidatesKey if their fits and order are too.
type (
	screenKey struct {
		filters, localType string
		unit               amount.Amount
	}
	candidatesKey struct {
		screenKey
		fits, limits string
	}
)

// Candidates screens, fits and ranks the hosts for a term.
func (w *World) Candidates(j *Prepared, t *Term) *Candidates {
	key := candidatesKey{fits: t.fitKey, limits: j.hostLimitsKey()}
	key.screenKey = screenKey{filters: t.filterKey, localType: j.Settings.LocalType}
	if t.Query.Clauses != nil {
		key.unit = j.Settings.Unit
	}
	if known := w.candidates[key]; known != nil {
		return known
	}
	c := w.Cluster
	cs := &Candidates{Fits: w.Scratch.take(c.Len()), limits: j.HostAllowances}
	var known bool
	if cs.screened, known = w.screens[key.screenKey]; !known {
		cs.screened = w.screen(j, t)
	}
	cs.Gaps.Add(cs.gaps.Names()...)
	if w.Among == nil && (t.Needs != nil || cs.limits != nil) {
		cs.boundBy = make([]int32, c.Len())
	}
	cs.fitSlots(c, t)
	for i := range t.Needs {
		if !t.Needs[i].Pooled {
			cs.fitNeed(c, t, i)
		}
	}
	for i := range cs.limits {
		cs.fitLimit(t, i)
	}
	cs.rank(w.Order(t))
	for i := range t.Needs {
		if t.Needs[i].Pooled {
			cs.fitPools(c, t, i)
		}
	}
	w.remember(key, cs)
	return cs
}

// remember keeps the first few of one job, whose obstacles point into its own text and not a variant's.
// For many jobs it makes room by forgetting all, as those that ask the same come one after another.
func (w *World) remember(key candidatesKey, cs *Candidates) {
	if w.mostCandidates > 0 && len(w.candidates) >= w.mostCandidates {
		clear(w.candidates)
		clear(w.screens)
	}
	if w.candidates == nil || len(w.candidates) >= max(mostRemembered, w.mostCandidates) {
		return
	}
	w.screens[key.screenKey] = cs.screened
	w.candidates[key] = cs
}

// RememberMore is for a world that serves many jobs.
func (w *World) RememberMore(bounds source.Bounds) {
	// A host of one Candidates takes about as much memory as 8 host terms, and a world has idle ones beside it.
	const enough, termsPerHost = 64, 8 * (1 + mostRemembered)
	withinBounds := bounds.HostTerms() / termsPerHost / max(1, w.Cluster.Len())
	w.mostCandidates = max(mostRemembered, min(enough, withinBounds))
}

// mostRanks bounds the size of the orders that a world remembers.
const mostRanks = 500_000

// Order is the hosts in the order that a term tries them. Nil is the table's own.
func (w *World) Order(t *Term) []int32 {
	if w.AmongIsRanked {
		return w.Among
	}
	key := t.Query.OrderKey()
	if order, known := w.Orders[key]; known {
		return order
	}
	order := match.Rank(w.atStart(), &t.Query)
	if w.Orders != nil && len(w.Orders)*len(order) <= mostRanks {
		w.Orders[key] = order
	}
	return order
}

// rank lists the hosts with room in an order. Nil is the table's own.
func (cs *Candidates) rank(order []int32) {
	cs.Usable = make([]int32, 0, cs.withSlots)
	if order == nil {
		for host, fit := range cs.Fits {
			if fit > 0 {
				cs.Usable = append(cs.Usable, int32(host))
			}
		}
	}
	for _, host := range order {
		if cs.Fits[host] > 0 {
			cs.Usable = append(cs.Usable, host)
		}
	}
}

func (cs *Candidates) fitSlots(c *cluster.Cluster, t *Term) {
	slots := c.Slots()
	each := amount.Of(t.Cores)
	guessed := false
	for _, host := range cs.Hosts {
		free, known := slots.Available(int(host))
		guessed = guessed || !known
		if free >= each {
			cs.Fits[host] = int32(free.Times(each))
			cs.withSlots++
		}
	}
	if guessed {
		cs.Gaps.Add("slots")
	}
}

// lower takes the number of what sets the new fit, as in boundBy.
func (cs *Candidates) lower(host, fit, by int) {
	cs.Fits[host] = int32(fit)
	if cs.boundBy != nil {
		cs.boundBy[host] = int32(by)
	}
}

func (cs *Candidates) fitNeed(c *cluster.Cluster, t *Term, index int) {
	need := &t.Needs[index]
	if need.Per == PerJob && cs.Leads == nil {
		cs.Leads = slices.Repeat([]bool{true}, c.Len())
	}
	fitOn := need.fit(c)
	guessed := c.Resources[need.Resource] == nil && c.Attributes[need.Resource] == nil
	for _, candidate := range cs.Hosts {
		host, before := int(candidate), cs.Fits[candidate]
		if before == 0 {
			continue
		}
		most, known := fitOn(host)
		guessed = guessed || !known
		if need.Per == PerJob {
			cs.Leads[host] = cs.Leads[host] && most > 0
		} else if int32(most) < before {
			cs.lower(host, most, index+1)
		}
	}
	if guessed {
		cs.Gaps.Add(need.Resource)
	}
}

// fitPools shuts out hosts that reach no pool. One pool bounds the job as a
// limit does. Of several, each is dealt out to its hosts, the largest first.
func (cs *Candidates) fitPools(c *cluster.Cluster, t *Term, index int) {
	need := &t.Needs[index]
	poolOf := c.PoolOf(need.Resource)
	// left is how many more times each pool can be charged.
	left := make([]int, len(c.Pools))
	pools := 0
	for i, pool := range c.Pools {
		if pool.Name == need.Resource {
			left[i] = pool.Free.Times(need.Amount)
			pools++
		}
	}
	fits := cs.fitsOf(cs.Usable)
	for _, i := range place.BySize(fits) {
		host := cs.Usable[i]
		pool := poolOf[host]
		most := int(fits[i])
		switch {
		case pool < 0 || (pools > 1 && left[pool] == 0):
			most = 0
		case pools > 1 && need.Per == PerTask:
			most = min(most, left[pool])
			left[pool] -= most
		case pools > 1 && need.Per == PerHost:
			left[pool]--
		}
		if most < int(fits[i]) {
			cs.lower(int(host), most, index+1)
			dealtOut := pool >= 0 && need.Per != PerJob && len(c.Pools[pool].Hosts) != 1
			cs.Approximate = cs.Approximate || dealtOut
		}
	}
	cs.Usable = slices.DeleteFunc(cs.Usable, func(host int32) bool { return cs.Fits[host] == 0 })
}

func (cs *Candidates) fitsOf(hosts []int32) []int32 {
	fits := make([]int32, len(hosts))
	for i, host := range hosts {
		fits[i] = cs.Fits[host]
	}
	return fits
}

// All is the capacities of all the usable hosts under a layout.
func (cs *Candidates) All(layout place.Layout) *place.Capacities {
	return cs.Capacities(cs.Usable, layout)
}

// Capacities sorts the fits of some usable hosts. Those of all of them are remembered.
func (cs *Candidates) Capacities(hosts []int32, layout place.Layout) *place.Capacities {
	isAll := len(hosts) == len(cs.Usable) && (len(hosts) == 0 || &hosts[0] == &cs.Usable[0])
	key := [2]int{layout.Block, layout.StripeCap}
	if known := cs.capacities[key]; isAll && known != nil {
		return known.Under(layout)
	}
	var leads []bool
	if cs.Leads != nil {
		for _, host := range hosts {
			leads = append(leads, cs.Leads[host])
		}
	}
	capacities := place.NewCapacities(cs.fitsOf(hosts), leads, layout)
	if isAll {
		if cs.capacities == nil {
			cs.capacities = map[[2]int]*place.Capacities{}
		}
		cs.capacities[key] = capacities
	}
	return capacities
}
