package engine

import (
	"cmp"
	"iter"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// This file serves balance and usablecuslots where a unit's capacity does not tell what it can take:
// under bounds on hosts, with the smaller last part of a ptile, or with an amount that the first host pays.

// withinHostLimit gives sets of as many hosts as the job may use: for some numbers of units,
// the best units with an equal number of hosts each, and then the largest hosts of any unit.
func (u *unitSearch) withinHostLimit() iter.Seq[[]int32] {
	const mostTried = 16
	limit := u.scope.Layout.MaxHosts
	return func(yield func([]int32) bool) {
		if limit == 0 || limit >= len(u.scope.Hosts) {
			return
		}
		ranked := make([][]int32, len(u.units))
		for i, each := range u.units {
			ranked[i] = u.bestFirst(each.hosts)
		}
		most := min(u.most, limit)
		for units := 1; units <= most; units++ {
			if (units < mostTried || units == most) && !yield(u.dealtTo(ranked, units, limit)) {
				return
			}
		}
		yield(u.bestFirst(u.scope.Hosts)[:limit])
	}
}

// bestFirst puts the largest hosts first, unless the only heuristic is the walk in order.
func (u *unitSearch) bestFirst(hosts []int32) []int32 {
	if slices.Equal(u.heuristics(u.term), []string{place.InOrder}) {
		return hosts
	}
	sorted := place.BySize(u.candidates.fitsOf(hosts))
	for i, position := range sorted {
		sorted[i] = hosts[position]
	}
	return sorted
}

// dealtTo deals a number of hosts out to that many of the units, whose hosts are ranked.
func (u *unitSearch) dealtTo(ranked [][]int32, units, hosts int) (dealt []int32) {
	room := make([]int32, len(ranked))
	for i, inUnit := range ranked {
		for _, host := range inUnit[:min(len(inUnit), ceilDiv(hosts, units))] {
			room[i] = min(room[i]+int32(u.usableFit(host)), amount.MaxTasks)
		}
	}
	best := place.BySize(room)
	for i, index := range best[:min(len(best), units)] {
		taken := min(len(ranked[index]), ceilDiv(hosts-len(dealt), units-i))
		dealt = append(dealt, ranked[index][:taken]...)
	}
	return dealt
}

// tally is all that bears on which shares can be added to some others. What no rule reads stays 0.
type tally struct {
	tasks, units           int
	fewestHosts, mostHosts int
	// smallest and largest are shares, in grains.
	smallest, largest int
	// hasShortPart is set by the last part of a ptile, and isClosed when that is the first host's, and so the only one.
	hasLead, hasShortPart, isClosed bool
}

// split is shares, as the last and the split before it.
type split struct {
	tally
	last   share
	before *split
}

// largestSplit adds each unit in turn to every split of those before it, and keeps one split for each tally.
// It gives the shares of the largest count up to bound, or nil.
func (u *unitSearch) largestSplit(bound int) (shares []share, exhaustive bool) {
	const mostSteps = 20_000
	splits := []*split{{}}
	seen := map[tally]bool{}
	best := splits[0]
	steps := 0
	for index := 0; index < len(u.units) && steps <= mostSteps && best.tasks < bound; index++ {
		earlier := splits
		for next, alone := range u.possibleShares(index, bound) {
			if steps += len(earlier); steps > mostSteps {
				break
			}
			for _, before := range earlier {
				sum, allowed := u.added(before.tally, alone)
				if !allowed || sum.tasks > bound || seen[sum] {
					continue
				}
				seen[sum] = true
				splits = append(splits, &split{sum, next, before})
				if sum.tasks > best.tasks && u.isWhole(sum) {
					best = splits[len(splits)-1]
				}
			}
		}
	}
	for ; best.before != nil; best = best.before {
		shares = append(shares, best.last)
	}
	slices.Reverse(shares)
	return shares, steps <= mostSteps
}

// possibleShares gives every share that a unit can take, the largest first, with its own tally.
func (u *unitSearch) possibleShares(unit, bound int) iter.Seq2[share, tally] {
	ptile := u.scope.Layout.Ptile
	step := max(1, u.scope.Layout.Block)
	roles := []bool{false}
	if u.candidates.Leads != nil {
		roles = []bool{true, false}
	}
	return func(yield func(share, tally) bool) {
		for _, leads := range roles {
			capacities := u.capacitiesOf(unit, leads)
			allowed := place.Allowed(1, bound, u.forShare(leads).scope.Layout, true)
			largest, _ := capacities.Largest(allowed,
				u.heuristics(u.term))
			for tasks := largest; tasks >= u.leastTasks(); tasks -= step {
				alone := tally{tasks: tasks, units: 1, hasLead: leads, isClosed: leads && tasks < ptile}
				alone.hasShortPart = ptile > 0 && tasks%ptile != 0
				alone.smallest = ceilDiv(tasks, u.grain())
				alone.largest = alone.smallest
				alone.fewestHosts, alone.mostHosts = capacities.HostRange(tasks, u.heuristics(u.term))
				if !yield(share{unit, tasks, leads}, alone) {
					return
				}
			}
		}
	}
}

// added joins the tallies of a split and of one more share, and reports whether the rules allow both.
func (u *unitSearch) added(a, b tally) (sum tally, allowed bool) {
	wanted, layout := u.term.Query.Units, u.scope.Layout
	sum = tally{
		tasks: a.tasks + b.tasks, mostHosts: min(a.mostHosts+b.mostHosts, layout.MinHosts),
		hasLead: a.hasLead || b.hasLead, hasShortPart: a.hasShortPart || b.hasShortPart, isClosed: b.isClosed,
	}
	if wanted.Max > 0 {
		sum.units = a.units + b.units
	}
	if layout.MaxHosts > 0 {
		sum.fewestHosts = a.fewestHosts + b.fewestHosts
	}
	if wanted.Balance {
		sum.smallest = min(cmp.Or(a.smallest, b.smallest), b.smallest)
		sum.largest = max(a.largest, b.largest)
	}
	clashes := (a.hasLead && b.hasLead) || (a.hasShortPart && b.hasShortPart) ||
		a.isClosed || (b.isClosed && a.tasks > 0)
	return sum, !clashes && sum.units <= wanted.Max &&
		sum.fewestHosts <= layout.MaxHosts && sum.largest-sum.smallest <= 1
}

// isWhole reports whether a split is a placement by itself.
func (u *unitSearch) isWhole(t tally) bool {
	isLed := t.hasLead || u.candidates.Leads == nil
	return isLed && t.mostHosts >= u.scope.Layout.MinHosts && u.scope.Counts.UpTo(t.tasks).Max() == t.tasks
}
