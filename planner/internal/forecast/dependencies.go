package forecast

import (
	"maps"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// This file lifts dependencies on listed jobs as those start and end. The engine tells whether one is met.

// await makes a class hear of the jobs that it depends on.
func (sim *simulation) await(c *class) {
	for _, id := range phrase.Unique(c.routes[0].Dependency.IDs()) {
		if sim.dependants == nil {
			sim.dependants = map[string][]*class{}
			sim.statuses = maps.Clone(sim.Statuses)
		}
		sim.dependants[job.ArrayID(id)] = append(sim.dependants[job.ArrayID(id)], c)
	}
}

// setStatus reports whether that lifted a hold.
func (sim *simulation) setStatus(id string, status job.Status) (lifted bool) {
	if _, listed := sim.statuses[id]; !listed {
		return false
	}
	sim.statuses[id] = status
	for _, c := range sim.dependants[job.ArrayID(id)] {
		wasHeld := c.held
		for i, each := range c.routes {
			c.routes[i].Prepared = each.Awaiting(sim.statuses)
		}
		c.checkHolds()
		lifted = lifted || (wasHeld && !c.held)
		// A dependency on a whole array looks through all the statuses.
		if id == job.ArrayID(id) {
			sim.work += 10
		} else {
			sim.work += len(sim.statuses)
		}
	}
	return lifted
}
