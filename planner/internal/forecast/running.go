package forecast

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
)

// This file keeps the list of the jobs that run.

// addWorkload sorts first, so that no list is inserted into.
func (sim *simulation) addWorkload(runs []*run) {
	slices.SortStableFunc(runs, func(a, b *run) int { return cmp.Compare(a.end, b.end) })
	for _, r := range runs {
		sim.noteBegun(r)
	}
	slices.Reverse(runs)
	sim.running = runs
}

func (sim *simulation) addRunning(r *run) {
	at, _ := slices.BinarySearchFunc(sim.running, r.end-1, func(other *run, end clock.Seconds) int {
		return cmp.Compare(end, other.end)
	})
	sim.running = slices.Insert(sim.running, at, r)
	sim.noteBegun(r)
}

func (sim *simulation) noteBegun(r *run) {
	sim.entriesHeld += len(r.taken)
	sim.order.began(r)
	sim.reserver.began(r)
}

// takeEnded removes the running job that ends first.
func (sim *simulation) takeEnded() *run {
	ended := sim.running[len(sim.running)-1]
	sim.running = sim.running[:len(sim.running)-1]
	sim.entriesHeld -= len(ended.taken)
	sim.order.ended(ended)
	sim.reserver.ended(ended)
	return ended
}
