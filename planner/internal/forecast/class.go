package forecast

import (
	"cmp"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/result"
)

// simJob is one job of a simulation.
type simJob struct {
	*waitingJob
	class *class
	// probe is set on a job whose start is only asked about. It takes nothing when it starts.
	probe *probe

	started, booked bool
	// run is set once it has started.
	*run
	booking *run
	reason  *result.Reason
	// windows are the run limits under which it would have delayed nobody in the first cycle.
	windows []clock.Seconds
	// lasts is how long it is likely to run. It is 0 where its limit tells.
	lasts clock.Seconds
	// followsEvidence is set if it started after some job whose length came from finished ones.
	followsEvidence bool
}

// run is a placement over a stretch of time.
type run struct {
	// One of owner and running is set. id is the cluster's, or that of a typed job.
	owner   *simJob
	running *job.RunningJob
	id      string

	start, end clock.Seconds
	// expectedEnd is the end that the scheduler counts on, which in a likely forecast is later.
	expectedEnd clock.Seconds
	taken       entries
	tasks       int
	// parts is nil once the answer lists no more of them.
	parts      []place.Part
	hosts      int
	queue      string
	backfilled bool
	account    *shareAccount
	// orders are the host orders that its decision saw.
	orders map[string][]int32

	// The rest is for a booking. floors is what must be left at its start for selects to hold, which is nil where it
	// always does.
	floors  entries
	selects func(*state) bool
	// around lists the bookings that were in its way when it was made.
	around []*run
	// countedIn is the last cycle in which its job had its turn.
	countedIn int
	hasBegun  bool
}

// runsFor is the job's length in one of its routes.
func (t *simJob) runsFor(route int) clock.Seconds {
	return cmp.Or(t.lasts, t.submission.Routes[route].RunsFor())
}

func (t *simJob) likelyStart() clock.Seconds {
	if !t.started || !t.followsEvidence {
		return clock.Never
	}
	return t.start
}

// class is the waiting jobs of one kind. Where one does not fit, none does, so a cycle costs a decision for each class
// and not for each job.
type class struct {
	*kind
	routes  []route
	waiting []*simJob
	// cursor is the next of its jobs to get a turn in this cycle.
	cursor int
	// held is set while no room would let it start.
	held bool
	// instead, if set, is called in place of its turn.
	instead func()

	// pastUse is that of its project, in this cycle. line and account are its place in LSF's order.
	pastUse float64
	line    *line
	account *shareAccount
}

func (c *class) next() *simJob { return c.waiting[c.cursor] }

// route is a class in one queue, as it stands at this moment.
type route struct {
	*engine.Prepared
	shape *shape
	least []entries
}

func (sim *simulation) newClass(k *kind) *class {
	c := &class{kind: k}
	for _, each := range k.routes {
		if sim.shapes[each.shapeKind] == nil {
			gauges := each.Gauges(sim.state.cluster)
			sim.shapes[each.shapeKind] = &shape{shapeKind: each.shapeKind, of: each.Prepared, gauges: gauges}
		}
		c.routes = append(c.routes, route{each.Prepared, sim.shapes[each.shapeKind], each.least})
	}
	sim.weighReasons(c)
	sim.watchHolds(c)
	sim.order.add(c)
	return c
}

// weighReasons finds whether the cluster holds a kind for a reason whose end a forecast cannot see.
func (sim *simulation) weighReasons(c *class) {
	if c.isWeighed || !c.routes[0].Waiting() {
		return
	}
	c.isWeighed = true
	a := c.admission()
	lacksRoom := !sim.mayFitOnHosts(c.routes[0].shape, nil)
	c.heldByCluster = diagnose.Unconfirmed(sim.worlds.For(a.Job), a, lacksRoom)
}
