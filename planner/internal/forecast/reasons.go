package forecast

import (
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// This file gives its reason to each job that does not start in the first cycle.

// explainer shares the work on the hosts between the jobs that find them in one state.
type explainer struct {
	worldsByView  map[view]*engine.World
	worldsVersion int
}

type view struct {
	withheld   *withheld
	sharesGPUs bool
}

// explanation is why a shape failed on the hosts, in some version of the state.
type explanation struct {
	reason  *result.Reason
	version int
	view    view
}

// explainRest gives one reason to the class's jobs from the cursor on.
func (sim *simulation) explainRest(c *class) {
	if sim.explains && c.next().reason == nil {
		c.giveRest(sim.reasonOf(c))
	}
}

func (sim *simulation) explainRestAs(c *class, wait Wait) {
	if sim.explains {
		c.giveRest(new(sim.Word(wait)))
	}
}

func (c *class) giveRest(reason *result.Reason) {
	for _, t := range c.waiting[c.cursor:] {
		t.reason = reason
	}
}

func (sim *simulation) reasonOf(c *class) *result.Reason {
	if c.heldByCluster != nil {
		return sim.worded(*c.heldByCluster)
	}
	r := &c.routes[sim.routeIn(sim.state, c)]
	j := sim.within(sim.state, r.Prepared).After(sim.now)
	hosts := sim.hostsOf(sim.state)
	seen := view{sim.withheldFrom(j), j.SharesGPUs(hosts)}
	failed := &engine.Attempt{Choice: j.Valid()[0]}
	failed.Obstacles = j.Obstacles(hosts, failed.Choice)
	if failed.Obstacles != nil {
		return sim.worded(diagnose.Find(sim.worldAs(seen, j), j, failed))
	}
	// The reason of a typed job points into its own text.
	isShared := r.shape.isSteady && j.Listing != nil
	if known := r.shape.explained; isShared && known.version == sim.version && known.view == seen {
		return known.reason
	}
	sim.checkContext()
	world := sim.worldAs(seen, j)
	sim.gaps = sim.gaps.Join(sim.Caveats(j, world.Decide(j, engine.CountOnly)))
	sim.work += 20 * sim.table.Len()
	reason := sim.worded(diagnose.Find(world, j, failed))
	if isShared {
		r.shape.explained = explanation{reason, sim.version, seen}
	}
	return reason
}

func (sim *simulation) worded(cause diagnose.Cause) *result.Reason {
	if cause.Job.Listing != nil {
		// Its place is in the record of one job, and the reason serves many.
		cause.At = source.Range{}
	}
	return new(sim.Word(Wait{Cause: &cause}))
}

func (sim *simulation) worldAs(seen view, j *engine.Prepared) *engine.World {
	if sim.worldsVersion != sim.version {
		sim.worldsByView, sim.worldsVersion = map[view]*engine.World{}, sim.version
	}
	if sim.worldsByView[seen] == nil {
		var against []engine.Kept
		if seen.withheld != nil {
			against = seen.withheld.kept
		}
		world := engine.WorldWith(j.Sees(sim.hostsOf(sim.state)), against, sim.reserver.reserved())
		world.RememberMore(sim.Bounds)
		sim.worldsByView[seen] = world
	}
	return sim.worldsByView[seen]
}
