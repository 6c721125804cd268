package engine

import (
	"slices"
	"sort"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// ByUnit names the plan that gives each compute unit a quota of tasks.
const ByUnit = "cu"

// unit is the usable hosts of one rack or switch.
type unit struct {
	name     string
	code     int32
	hosts    []int32
	capacity int
}

// unitSearch chooses compute units first, and then runs the heuristics within them.
type unitSearch struct {
	*search
	term  *Term
	field *Field
	scope Scope
	// units are in order of preference.
	units []unit
	most  int
}

func (s *search) withinUnits(t *Term, f *Field, scope Scope, column *cluster.Attribute) offer {
	u := unitSearch{search: s, term: t, field: f, scope: scope}
	u.gather(column)
	wanted := t.Query.Units
	if u.most = len(u.units); wanted.Max > 0 {
		u.most = min(u.most, wanted.Max)
	}
	switch {
	case len(u.units) == 0 || scope.Counts == nil:
		return s.within(t, f, scope, t.Counts.Min())
	case wanted.Balance || wanted.UsableSlots > 0:
		return u.byQuota()
	}
	return u.bySets()
}

func (u *unitSearch) gather(column *cluster.Attribute) {
	index := map[int32]int{}
	for _, host := range u.scope.Hosts {
		code := column.Codes[host]
		if _, seen := index[code]; !seen {
			index[code], u.units = len(u.units), append(u.units, unit{name: column.Values[code], code: code})
		}
		next := &u.units[index[code]]
		next.hosts, next.capacity = append(next.hosts, host), next.capacity+u.usableFit(host)
	}
	preference := u.term.Query.Units.Prefer
	sort.Slice(u.units, func(i, j int) bool {
		a, b := u.units[i], u.units[j]
		if a.capacity == b.capacity || preference == "" || preference == "config" {
			return a.code < b.code
		}
		return (a.capacity < b.capacity) == (preference == "minavail")
	})
}

// usableFit is a host's fit in whole parts of the layout.
func (u *unitSearch) usableFit(host int32) int {
	fit, l := int(u.field.Fits[host]), u.scope.Layout
	if most := max(l.Ptile, l.StripeCap); most > 0 {
		fit = min(fit, most)
	}
	return fit / u.grain() * u.grain()
}

func (u *unitSearch) grain() int { return max(1, u.scope.Layout.Ptile, u.scope.Layout.Block) }

// additive reports whether the units' capacities alone decide what fits.
func (u *unitSearch) additive() bool {
	l := u.scope.Layout
	whole := !slices.ContainsFunc(u.scope.Counts, func(run place.Run) bool {
		return run.From%u.grain() != 0 || (run.To > run.From && run.Step%u.grain() != 0)
	})
	return whole && l.MinHosts <= 1 && (l.MaxHosts == 0 || l.MaxHosts >= len(u.scope.Hosts)) && u.field.Leads == nil
}

// over searches the range on a set of units.
func (u *unitSearch) over(set []int, counts place.Counts) offer {
	scope := Scope{Layout: u.scope.Layout, Counts: counts}
	var names []string
	for _, i := range set {
		scope.Hosts, names = append(scope.Hosts, u.units[i].hosts...), append(names, u.units[i].name)
	}
	scope.Label = strings.TrimPrefix(u.scope.Label+", "+match.UnitName(u.term.Query.Units)+" "+phrase.Some(names, 4), ", ")
	return u.within(u.term, u.field, scope, counts.Min())
}

// preferred lists the units, and largest lists them by capacity.
func (u *unitSearch) orders() (preferred, largest []int) {
	for i := range u.units {
		preferred = append(preferred, i)
	}
	largest = slices.Clone(preferred)
	sort.SliceStable(largest, func(i, j int) bool { return u.units[largest[i]].capacity > u.units[largest[j]].capacity })
	return preferred, largest
}

// bySets finds the largest count over sets of as many units as are allowed, and
// then keeps only as many of the winning set as that count needs.
func (u *unitSearch) bySets() offer {
	var best offer
	var bestSet []int
	try := func(set []int) {
		if best.Tasks == u.scope.Counts.Max() {
			return
		}
		if next := u.over(set, u.scope.Counts); bestSet == nil || next.Tasks > best.Tasks || (best.Tasks == 0 && next.capacity > best.capacity) {
			best, bestSet = next, slices.Clone(set)
		}
	}
	preferred, largest := u.orders()
	const hostVisits = 200_000
	if u.most == 1 {
		place.Subsets(preferred, 1, len(preferred), try)
	} else if !place.Subsets(preferred, u.most, max(1, min(1000, hostVisits/len(u.scope.Hosts))), try) {
		try(preferred[:u.most])
		sort.Ints(largest[:u.most])
		try(largest[:u.most])
		u.Unproven = u.Unproven || !u.additive()
	}
	if best.Tasks == 0 {
		return best
	}
	exactly := place.Between(best.Tasks, best.Tasks)
	bestSet = bestSet[:1+sort.Search(len(bestSet)-1, func(i int) bool { return u.over(bestSet[:i+1], exactly).Tasks > 0 })]
	for i := len(u.units) - 1; u.term.Query.Units.Prefer == "bestfit" && len(bestSet) == 1 && i > bestSet[0]; i-- {
		if u.over([]int{i}, exactly).Tasks > 0 {
			bestSet = []int{i}
		}
	}
	narrowed := u.over(bestSet, exactly)
	narrowed.Probes = best.Probes
	return narrowed
}

// byQuota serves balance and usablecuslots, under which a smaller count need not
// fit. For each number of units the counts that fit are one interval, so no
// bisection is needed.
func (u *unitSearch) byQuota() offer {
	grain, balance := u.grain(), u.term.Query.Units.Balance
	least := (max(1, (u.term.Query.Units.UsableSlots+u.term.Cores-1)/u.term.Cores) + grain - 1) / grain
	u.Unproven = u.Unproven || !u.additive()
	u.units = slices.DeleteFunc(u.units, func(each unit) bool { return each.capacity < least*grain })
	preferred, largest := u.orders()
	type option struct{ tasks, units int }
	var options []option
	total, larger := 0, 0
	for k := 1; k <= min(u.most, len(largest)); k++ {
		smallest := u.units[largest[k-1]].capacity
		if total += smallest; k > 1 && smallest < u.units[largest[k-2]].capacity {
			larger = k - 1
		}
		top := total
		if balance {
			top = k*smallest + larger*grain
		}
		if tasks := u.scope.Counts.UpTo(top).Max(); tasks > 0 && tasks >= k*max(1, u.term.Query.Units.UsableSlots/u.term.Cores) && (tasks+grain-1)/grain >= k*least {
			options = append(options, option{tasks, k})
		}
	}
	sort.SliceStable(options, func(i, j int) bool { return options[i].tasks > options[j].tasks })
	for _, o := range options[:min(len(options), 16)] {
		for _, set := range [][]int{preferred[:o.units], largest[:o.units]} {
			if plan, ok := u.placeQuotas(set, u.quotas(set, o.tasks, least)); ok {
				scope := u.over(set, place.Between(o.tasks, o.tasks)).Scope
				return offer{Outcome: Outcome{Tasks: o.tasks, Scope: scope}, build: func() []place.Plan { return []place.Plan{plan} }}
			}
		}
	}
	return offer{Outcome: Outcome{Scope: u.scope}, capacity: total, build: func() []place.Plan { return []place.Plan{{Heuristic: ByUnit}} }}
}

// quotas splits tasks over a set: evenly under balance, else filling each unit
// in turn and keeping the least for those after it.
func (u *unitSearch) quotas(set []int, tasks, least int) []int {
	grain := u.grain()
	quotas := make([]int, len(set))
	for i, index := range set {
		grains, after := (tasks+grain-1)/grain, len(set)-1-i
		share := min(u.units[index].capacity/grain, grains-after*least)
		if u.term.Query.Units.Balance {
			share = (grains + after) / (after + 1)
		}
		quotas[i] = min(tasks, share*grain)
		tasks -= quotas[i]
	}
	if tasks > 0 {
		return nil
	}
	return quotas
}

func (u *unitSearch) placeQuotas(set, quotas []int) (place.Plan, bool) {
	inner, whole := *u, u.scope.Layout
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
	return plan, hosts >= max(1, whole.MinHosts) && (whole.MaxHosts == 0 || hosts <= whole.MaxHosts)
}
