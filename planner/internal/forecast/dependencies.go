package forecast

import (
	"maps"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// This file lifts dependencies on listed jobs as those start and end. The engine tells whether one is met.

// arrayOf is 993 for the element 993[3].
func arrayOf(id string) string {
	array, _, _ := strings.Cut(id, "[")
	return array
}

// await makes a class hear of the jobs that it depends on.
func (sim *simulation) await(c *class) {
	for _, id := range phrase.Unique(c.routes[0].Dependency.IDs()) {
		if sim.dependants == nil {
			sim.dependants = map[string][]*class{}
			sim.statuses = maps.Clone(sim.Statuses)
		}
		sim.dependants[arrayOf(id)] = append(sim.dependants[arrayOf(id)], c)
	}
}

// setStatus reports whether that lifted a hold.
func (sim *simulation) setStatus(id string, status job.Status) (lifted bool) {
	if _, listed := sim.statuses[id]; !listed {
		return false
	}
	sim.statuses[id] = status
	for _, c := range sim.dependants[arrayOf(id)] {
		wasHeld := c.held
		for i, each := range c.routes {
			c.routes[i].Job = each.Awaiting(sim.statuses)
		}
		c.checkHolds()
		lifted = lifted || (wasHeld && !c.held)
		// A dependency on a whole array looks through all the statuses.
		sim.work += phrase.If(id == arrayOf(id), 10, len(sim.statuses))
	}
	return lifted
}
