package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/place"
)

// byQuota serves balance and usablecuslots, under which a smaller count need not
// fit. For each number of units the counts that fit are one interval, so no
// bisection is needed.
func (u *unitSearch) byQuota() offer {
	const mostTried = 16
	leastTasks := max(1, ceilDiv(u.term.Query.Units.UsableSlots, u.term.Cores))
	leastGrains := ceilDiv(leastTasks, u.grain())
	u.Unproven = u.Unproven || !u.additive()
	u.units = slices.DeleteFunc(u.units, func(each unit) bool { return each.capacity < leastGrains*u.grain() })
	preferred, largest := u.orders()
	options, capacity := u.quotaOptions(largest, leastGrains)
	for _, option := range options[:min(len(options), mostTried)] {
		for _, set := range [][]int{preferred[:option.units], largest[:option.units]} {
			plan, ok := u.placeQuotas(set, u.quotas(set, option.tasks, leastGrains))
			if ok {
				scope := u.over(set, place.Between(option.tasks, option.tasks)).Scope
				return offer{Outcome: Outcome{Tasks: option.tasks, Scope: scope}, build: justPlan(plan)}
			}
		}
	}
	return offer{Outcome: Outcome{Scope: u.scope}, capacity: capacity, build: justPlan(place.Plan{Heuristic: ByUnit})}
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

// quotas splits tasks over a set: evenly under balance, else filling each unit
// in turn and keeping the least for those after it.
func (u *unitSearch) quotas(set []int, tasks, leastGrains int) []int {
	quotas := make([]int, len(set))
	for i, index := range set {
		grains := ceilDiv(tasks, u.grain())
		after := len(set) - 1 - i
		share := min(u.units[index].capacity/u.grain(), grains-after*leastGrains)
		if u.term.Query.Units.Balance {
			share = ceilDiv(grains, after+1)
		}
		quotas[i] = min(tasks, share*u.grain())
		tasks -= quotas[i]
	}
	if tasks > 0 {
		return nil
	}
	return quotas
}

func (u *unitSearch) placeQuotas(set, quotas []int) (place.Plan, bool) {
	inner := *u
	if len(set) > 1 {
		inner.scope.Layout.MinHosts = 0
	}
	outcomes := make([]Outcome, len(quotas))
	for i, quota := range quotas {
		o := inner.over(set[i:i+1], place.Between(quota, quota))
		if o.Tasks == 0 || quota*u.term.Cores < u.term.Query.Units.UsableSlots {
			return place.Plan{}, false
		}
		outcomes[i].Plans = o.build()
	}
	plan := joined(ByUnit, outcomes)
	hosts := len(plan.Parts)
	whole := u.scope.Layout
	return plan, hosts >= max(1, whole.MinHosts) && (whole.MaxHosts == 0 || hosts <= whole.MaxHosts)
}
