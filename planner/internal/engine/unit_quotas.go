package engine

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/place"
)

// byQuota serves balance and usablecuslots, under which a smaller count need not fit. Where the units'
// capacities do not tell all, it also deals out the host limit, and then tries every split if there are few.
func (u *unitSearch) byQuota() offer {
	best := u.byCapacity()
	if u.additive() {
		return best
	}
	withoutUnits := u.candidates.Capacities(u.scope.Hosts, u.scope.Layout)
	bound, _ := withoutUnits.Largest(u.scope.Counts, []string{place.MinHosts})
	for hosts := range u.withinHostLimit() {
		if best.Tasks == bound {
			break
		}
		if next := u.on(hosts).byCapacity(); next.Tasks > best.Tasks {
			best = next
		}
	}
	if best.Tasks == bound {
		return best
	}
	shares, exhaustive := u.largestSplit(bound)
	next, placed := u.offerOf(shares)
	u.Unproven = u.Unproven || !exhaustive || (shares != nil && !placed)
	if next.Tasks > best.Tasks {
		return next
	}
	return best
}

// leastTasks is the least that a unit must take.
func (u *unitSearch) leastTasks() int {
	return max(1, ceilDiv(u.term.Query.Units.UsableSlots, u.term.Cores))
}

// byCapacity needs no bisection: for each number of units, the counts that they hold are one interval.
func (u unitSearch) byCapacity() offer {
	const mostTried = 16
	leastGrains := ceilDiv(u.leastTasks(), u.grain())
	u.units = slices.DeleteFunc(slices.Clone(u.units), func(each unit) bool {
		return each.capacity < leastGrains*u.grain()
	})
	preferred, largest := u.orders()
	options, capacity := u.quotaOptions(largest, leastGrains)
	for _, option := range options[:min(len(options), mostTried)] {
		for _, order := range [][]int{preferred, largest} {
			set := u.withLeadingUnit(order, option.units)
			if found, ok := u.offerOf(u.shares(set, option.tasks, leastGrains)); ok {
				return found
			}
		}
	}
	return offer{Outcome: Outcome{Scope: u.scope}, capacity: capacity, build: justPlan(place.Plan{Heuristic: ByUnit})}
}

// withLeadingUnit is the first units of an order. The last gives way if none has a host that can be the job's first.
func (u *unitSearch) withLeadingUnit(order []int, size int) []int {
	set := slices.Clone(order[:size])
	leads := u.candidates.Leads
	first := slices.IndexFunc(order, func(i int) bool {
		return leads == nil || slices.ContainsFunc(u.units[i].hosts, func(host int32) bool { return leads[host] })
	})
	if first >= size {
		set[size-1] = order[first]
	}
	return set
}

func justPlan(plan place.Plan) func() []place.Plan {
	return func() []place.Plan { return []place.Plan{plan} }
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// quotaOption is a task count, and the number of units that it is split over.
type quotaOption struct{ tasks, units int }

// quotaOptions gives the largest count for each number of units, the most tasks first.
// Under balance, units of 8, 5 and 5 hold 16: 5 each, and one more on the larger.
func (u *unitSearch) quotaOptions(largest []int, leastGrains int) (options []quotaOption, capacity int) {
	wanted := u.term.Query.Units
	larger := 0
	for k := 1; k <= min(u.most, len(largest)); k++ {
		smallest := u.units[largest[k-1]].capacity
		capacity += smallest
		if k > 1 && smallest < u.units[largest[k-2]].capacity {
			larger = k - 1
		}
		top := capacity
		if wanted.Balance {
			top = k*smallest + larger*u.grain()
		}
		tasks := u.scope.Counts.UpTo(top).Max()
		if tasks >= k*max(1, wanted.UsableSlots/u.term.Cores) && ceilDiv(tasks, u.grain()) >= k*leastGrains {
			options = append(options, quotaOption{tasks, k})
		}
	}
	slices.SortStableFunc(options, func(a, b quotaOption) int { return b.tasks - a.tasks })
	return options, capacity
}

// share is the tasks that one unit takes. The share that leads has the job's first host.
type share struct {
	unit, tasks int
	leads       bool
}

// shares splits tasks over a set: evenly under balance, else filling each unit
// in turn and keeping the least for those after it. It is nil if they do not hold them.
func (u *unitSearch) shares(set []int, tasks, leastGrains int) (shares []share) {
	led := false
	for i, index := range set {
		grains := ceilDiv(tasks, u.grain())
		after := len(set) - 1 - i
		quota := min(u.units[index].capacity/u.grain(), grains-after*leastGrains)
		if u.term.Query.Units.Balance {
			quota = ceilDiv(grains, after+1)
		}
		next := share{unit: index, tasks: min(tasks, quota*u.grain()), leads: !led}
		if next.tasks < u.leastTasks() {
			return nil
		}
		if next.leads && u.candidates.Leads != nil {
			fewest, _ := u.hostRange(next)
			next.leads = fewest > 0 && (next.tasks >= u.scope.Layout.Ptile || len(set) == 1)
		}
		led = led || next.leads
		shares = append(shares, next)
		tasks -= next.tasks
	}
	if tasks > 0 || !led {
		return nil
	}
	return shares
}

// forShare is the search within one share. What the whole job pays once is asked only of the share that leads.
func (u unitSearch) forShare(leads bool) *unitSearch {
	u.scope.Layout.MinHosts = 0
	if leads || u.candidates.Leads == nil {
		return &u
	}
	u.term = new(*u.term)
	u.term.Needs = slices.DeleteFunc(slices.Clone(u.term.Needs), func(n Need) bool { return n.Per == PerJob })
	u.candidates = &Candidates{Fits: u.candidates.Fits}
	return &u
}

func (u *unitSearch) capacitiesOf(unit int, leads bool) *place.Capacities {
	inner := u.forShare(leads)
	return inner.candidates.Capacities(u.units[unit].hosts, inner.scope.Layout)
}

func (u *unitSearch) hostRange(s share) (fewest, most int) {
	return u.capacitiesOf(s.unit, s.leads).HostRange(s.tasks, u.heuristics(u.term))
}

// layouts shares out the job's bounds on hosts: each share gets its fewest, and more while the job needs more.
func (u *unitSearch) layouts(shares []share) []place.Layout {
	whole := u.scope.Layout
	layouts := slices.Repeat([]place.Layout{whole}, len(shares))
	if len(shares) == 1 || (whole.MinHosts <= 1 && whole.MaxHosts == 0) {
		return layouts
	}
	lacking := whole.MinHosts
	if whole.Stripe {
		lacking = cmp.Or(whole.MaxHosts, len(u.scope.Hosts))
	}
	most := make([]int, len(shares))
	for i, s := range shares {
		layouts[i].MinHosts = 0
		layouts[i].MaxHosts, most[i] = u.hostRange(s)
		lacking -= layouts[i].MaxHosts
	}
	for i := range layouts {
		if more := min(lacking, most[i]-layouts[i].MaxHosts); more > 0 {
			layouts[i].MaxHosts += more
			layouts[i].MinHosts = layouts[i].MaxHosts
			lacking -= more
		}
	}
	return layouts
}

// offerOf places each share within its unit.
func (u *unitSearch) offerOf(shares []share) (found offer, ok bool) {
	var set []int
	var outcomes []Outcome
	tasks := 0
	for i, layout := range u.layouts(shares) {
		s := shares[i]
		inner := u.forShare(s.leads)
		inner.scope.Layout = layout
		o := inner.over([]int{s.unit}, place.Between(s.tasks, s.tasks))
		if o.Tasks == 0 {
			return offer{}, false
		}
		position := i
		if s.leads {
			position = 0
		}
		outcomes = slices.Insert(outcomes, position, Outcome{Plans: o.build()})
		set = append(set, s.unit)
		tasks += s.tasks
	}
	plan := joined(ByUnit, outcomes)
	whole := u.scope.Layout
	if hosts := len(plan.Parts); hosts < max(1, whole.MinHosts) || (whole.MaxHosts > 0 && hosts > whole.MaxHosts) {
		return offer{}, false
	}
	return offer{
		Outcome: Outcome{Tasks: tasks, Scope: u.scopeOf(set, place.Between(tasks, tasks))}, build: justPlan(plan),
	}, true
}
