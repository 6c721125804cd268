package engine

import (
	"cmp"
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
	term       *Term
	candidates *Candidates
	scope      Scope
	column     *cluster.Attribute
	// units are in order of preference.
	units []unit
	most  int
}

func (s *search) withinUnits(t *Term, cs *Candidates, scope Scope, column *cluster.Attribute) offer {
	u := unitSearch{search: s, term: t, candidates: cs, scope: scope, column: column}.on(scope.Hosts)
	switch wanted := t.Query.Units; {
	case len(u.units) == 0 || scope.Counts == nil:
		return s.within(t, cs, scope, t.Counts.Min())
	case wanted.Balance || wanted.UsableSlots > 0:
		return u.byQuota()
	}
	return u.bySets()
}

// on is the search on some of the scope's hosts.
func (u unitSearch) on(hosts []int32) *unitSearch {
	u.scope.Hosts = hosts
	u.units = nil
	u.gather(u.column)
	u.most = min(len(u.units), cmp.Or(u.term.Query.Units.Max, len(u.units)))
	return &u
}

func (u *unitSearch) gather(column *cluster.Attribute) {
	index := map[int32]int{}
	for _, host := range u.scope.Hosts {
		code := column.Codes[host]
		if _, seen := index[code]; !seen {
			index[code] = len(u.units)
			u.units = append(u.units, unit{name: column.Values[code], code: code})
		}
		next := &u.units[index[code]]
		next.hosts = append(next.hosts, host)
		next.capacity += u.usableFit(host)
	}
	preference := u.term.Query.Units.Prefer
	slices.SortFunc(u.units, func(a, b unit) int {
		switch {
		case a.capacity == b.capacity || preference == "" || preference == "config":
			return cmp.Compare(a.code, b.code)
		case preference == "minavail":
			return cmp.Compare(a.capacity, b.capacity)
		}
		return cmp.Compare(b.capacity, a.capacity)
	})
}

// usableFit is a host's fit in whole parts of the layout.
func (u *unitSearch) usableFit(host int32) int {
	fit := int(u.candidates.Fits[host])
	if most := max(u.scope.Layout.Ptile, u.scope.Layout.StripeCap); most > 0 {
		fit = min(fit, most)
	}
	return fit / u.grain() * u.grain()
}

// grain is the tasks that move together: a ptile, a block, or one.
func (u *unitSearch) grain() int { return max(1, u.scope.Layout.Ptile, u.scope.Layout.Block) }

// additive reports whether the units' capacities alone decide what fits.
func (u *unitSearch) additive() bool {
	l := u.scope.Layout
	whole := !slices.ContainsFunc(u.scope.Counts, func(run place.Run) bool {
		return run.From%u.grain() != 0 || (run.To > run.From && run.Step%u.grain() != 0)
	})
	return whole && l.MinHosts <= 1 &&
		(l.MaxHosts == 0 || l.MaxHosts >= len(u.scope.Hosts)) && u.candidates.Leads == nil
}

// over searches the range on a set of units.
func (u *unitSearch) over(set []int, counts place.Counts) offer {
	return u.within(u.term, u.candidates, u.scopeOf(set, counts), counts.Min())
}

func (u *unitSearch) scopeOf(set []int, counts place.Counts) Scope {
	scope := Scope{Layout: u.scope.Layout, Counts: counts}
	var names []string
	for _, i := range set {
		scope.Hosts = append(scope.Hosts, u.units[i].hosts...)
		names = append(names, u.units[i].name)
	}
	named := match.UnitName(u.term.Query.Units) + " " + phrase.Some(names, 4)
	scope.Label = strings.TrimPrefix(u.scope.Label+", "+named, ", ")
	return scope
}

// orders lists the units by preference, and by capacity.
func (u *unitSearch) orders() (preferred, largest []int) {
	for i := range u.units {
		preferred = append(preferred, i)
	}
	largest = slices.Clone(preferred)
	slices.SortStableFunc(largest, func(i, j int) int { return cmp.Compare(u.units[j].capacity, u.units[i].capacity) })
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
		next := u.over(set, u.scope.Counts)
		if bestSet == nil || next.beats(best) {
			best = next
			bestSet = slices.Clone(set)
		}
	}
	preferred, largest := u.orders()
	const hostVisits = 200_000
	if u.most == 1 {
		place.Subsets(preferred, 1, len(preferred), try)
	} else if !place.Subsets(preferred, u.most, max(1, min(1000, hostVisits/len(u.scope.Hosts))), try) {
		try(preferred[:u.most])
		slices.Sort(largest[:u.most])
		try(largest[:u.most])
		u.Unproven = u.Unproven || !u.additive()
	}
	if best.Tasks == 0 {
		return best
	}
	exactly := place.Between(best.Tasks, best.Tasks)
	last := sort.Search(len(bestSet)-1, func(i int) bool { return u.over(bestSet[:i+1], exactly).Tasks > 0 })
	bestSet = bestSet[:last+1]
	// bestfit prefers the fullest single unit that holds the job.
	for i := len(u.units) - 1; u.term.Query.Units.Prefer == "bestfit" && len(bestSet) == 1 && i > bestSet[0]; i-- {
		if u.over([]int{i}, exactly).Tasks > 0 {
			bestSet = []int{i}
		}
	}
	narrowed := u.over(bestSet, exactly)
	narrowed.Probes = best.Probes
	return narrowed
}
