package forecast

import (
	"math"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// This file protects a booking's select. A job that asks for mem>=2G takes no memory,
// yet needs that much left at its start.

// protect gives a booking its floors. at is the state at its start, before it takes anything.
func (bk *booker) protect(b *run, j *engine.Prepared, won *engine.Attempt, at *state) {
	var tests []func(*state) bool
	for i, outcome := range won.ByTerm() {
		term, parts := won.Choice.Terms[i], outcome.Parts()
		onAll := func(s *state) bool {
			selects := j.Selects(bk.hostsOf(s), term)
			return !slices.ContainsFunc(parts, func(part place.Part) bool { return !selects(part.Host) })
		}
		before := len(b.floors)
		for _, name := range term.SelectsOn(bk.table) {
			for pool := range bk.table.Pools {
				if bk.table.Pools[pool].Name == name {
					b.floors = append(b.floors, at.lowerWhile(bk.firstPool+pool, func() bool { return onAll(at) }))
				}
			}
			if !bk.changes(name) {
				continue
			}
			selects := j.Selects(bk.hostsOf(at), term)
			for _, part := range parts {
				stillSelected := func() bool { return selects(part.Host) }
				b.floors = append(b.floors, at.lowerWhile(bk.accountOf(name, part.Host), stillSelected))
			}
		}
		if len(b.floors) > before {
			tests = append(tests, onAll)
		}
	}
	// Each entry has the balance that was there, and the state has the floor.
	for i, e := range slices.Backward(b.floors) {
		b.floors[i].amount, at.balance[e.account] = at.balance[e.account], e.amount
	}
	bk.work += 200 * len(b.floors)
	b.floors = slices.DeleteFunc(b.floors, func(e entry) bool { return !(e.amount > 0) })
	if len(b.floors) == 0 {
		b.floors = nil
	}
	if tests != nil {
		b.selects = func(s *state) bool {
			return !slices.ContainsFunc(tests, func(test func(*state) bool) bool { return !test(s) })
		}
	}
}

// lowerWhile bisects an account down to the least balance at which a test holds, and gives the balance that it had.
// It leaves the account there, so that in mem>2G || swp>2G one of the two keeps a floor.
func (s *state) lowerWhile(account int, holds func() bool) entry {
	had := entry{account, s.balance[account]}
	fails, passes := amount.Amount(-1), had.amount
	// The bound on steps is for amounts too large to have every tick.
	for step := 0; passes-fails > 1 && step < 64; step++ {
		s.balance[account] = amount.Amount(math.Ceil(float64(fails+passes) / 2))
		if holds() {
			passes = s.balance[account]
		} else {
			fails = s.balance[account]
		}
	}
	s.balance[account] = passes
	return had
}
