package forecast

import (
	"math"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/result"
)

// forever is the end of a job with no run limit.
const forever = math.MaxInt64 / 4

// simJob is one job of the simulation.
type simJob struct {
	index      int
	name       string
	submission *Submission
	class      *class
	// runLimit is the job's own, or 0 to take its queue's.
	runLimit int64

	started, backfilled, booked bool
	// run is set once it has started.
	run
	booking *run
	reason  *result.Reason
	// windows are the run limits under which it would have delayed no booking in the first cycle.
	windows []int64
}

// run is a placement over a stretch of time.
type run struct {
	owner      *simJob
	start, end int64
	hold       hold
	tasks      int
	parts      []place.Part
	queue      string
}

func (t *simJob) runsFor(route *engine.Job) int64 {
	switch {
	case t.runLimit > 0:
		return t.runLimit
	case route.InQueue.RunLimit > 0:
		return route.InQueue.RunLimit
	}
	return forever
}

// class is the waiting jobs that differ only in name and run limit. Where one
// does not fit, none does, so a cycle costs a decision for each class and not
// for each job.
type class struct {
	routes  []*engine.Job
	waiting []*simJob
	project *usage
	// request is equal for classes that share a host order within a cycle.
	request  string
	priority int
	reserves bool
	// atOnce is an array's %limit, or 0.
	atOnce, running int
	leastSlots      amount.Amount
	// steady is set when more room can only help, so that a job that did not fit
	// can fit only on a host that has been freed since.
	steady bool
	// heldByCluster is the cluster's own reason, where that is one whose end the forecast cannot see.
	heldByCluster *result.Reason
	// stuck is set when a steady class last failed for lack of room on the hosts.
	stuck bool
	parts []engine.SmallestPart

	// cursor is the next of its jobs to get a turn in this cycle.
	cursor int
}

// classKey is equal for submissions of one class. An array with a %limit is a class of its own.
func classKey(s *Submission, serial int) string {
	first := s.Routes[0]
	key := first.Key()
	for _, route := range s.Routes[1:] {
		key += " " + route.Queue
	}
	if first.Array != nil && first.Array.Limit > 0 {
		key += "\x00" + strconv.Itoa(serial)
	}
	return key
}

func (sim *simulation) newClass(s *Submission) *class {
	first := s.Routes[0]
	c := &class{
		routes: s.Routes, request: first.Request.String(), priority: first.InQueue.Priority, reserves: first.Reserve,
		project: sim.usageOf(first.Project), leastSlots: amount.Unbounded(),
		steady: len(s.Routes) == 1 && first.NeedsOnlyRoom(sim.table, sim.changes),
	}
	c.heldByCluster = sim.clustersWord(s)
	if first.Array != nil {
		c.atOnce = first.Array.Limit
	}
	for _, route := range s.Routes {
		for _, choice := range route.Valid() {
			c.leastSlots = min(c.leastSlots, amount.Of(choice.Counts.Min()))
			c.parts = append(c.parts, choice.Terms[0].SmallestPart())
		}
	}
	return c
}

func (sim *simulation) clustersWord(s *Submission) *result.Reason {
	first := s.Routes[0]
	if !first.Waiting() {
		return nil
	}
	judged := diagnose.Judge(sim.WorldFor(first), engine.Admission{Job: first, Routes: s.Routes}, engine.CountOnly)
	sim.work += 10 * sim.table.Len()
	for _, cause := range judged.Causes {
		if cause.Reported != nil {
			return new(explain.Reason(cause, sim.Site, sim.Texts))
		}
	}
	return nil
}

// couldUse reports whether any of the freed holds left a host with room for a part.
func (c *class) couldUse(s *state, freed []hold) bool {
	hosts := s.cluster.Len()
	for _, part := range c.parts {
		for _, h := range freed {
			for _, e := range h {
				// The first accounts are the hosts' slots.
				if e.account < hosts && s.balance[e.account] >= part.Slots && part.FitsOn(s.cluster, e.account) {
					return true
				}
			}
		}
	}
	return false
}

// turns orders classes by whose next job comes first.
type turns []*class

func (t turns) Len() int      { return len(t) }
func (t turns) Swap(i, j int) { t[i], t[j] = t[j], t[i] }
func (t *turns) Push(c any)   { *t = append(*t, c.(*class)) }

func (t *turns) Pop() any {
	*t = (*t)[:len(*t)-1]
	return nil
}

func (t turns) Less(i, j int) bool {
	switch a, b := t[i], t[j]; {
	case a.priority != b.priority:
		return a.priority > b.priority
	case a.project.slotHours != b.project.slotHours:
		return a.project.slotHours < b.project.slotHours
	default:
		return a.waiting[a.cursor].index < b.waiting[b.cursor].index
	}
}
