package forecast

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/result"
)

// simJob is one job of the simulation.
type simJob struct {
	index      int
	name       string
	submission *Submission
	class      *class

	started, backfilled, booked bool
	// run is set once it has started.
	*run
	booking *run
	reason  *result.Reason
	// windows are the run limits under which it would have delayed no booking in the first cycle.
	windows []clock.Seconds
}

// run is a placement over a stretch of time.
type run struct {
	// owner is nil for a job of the workload. id is the cluster's, or "".
	owner      *simJob
	id         string
	start, end clock.Seconds
	taken      entries
	tasks      int
	// parts is nil once the answer lists no more of them.
	parts []place.Part
	hosts int
	queue string

	// The rest is for a booking. floors is what must be left at its start for selects to entries,
	// which is nil where it always does.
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
	return t.submission.Routes[route].RunsFor()
}

// class is the waiting jobs that differ only in name and run limit. Where one
// does not fit, none does, so a cycle costs a decision for each class and not
// for each job.
type class struct {
	routes  []route
	waiting []*simJob
	sees    []stretch
	// request is equal for classes that share a host order within a cycle.
	request  string
	priority int
	// pastUse is that of its project, in this cycle.
	pastUse float64
	books   bool
	// atOnce is an array's %limit, or 0.
	atOnce, running int
	leastSlots      amount.Amount
	// held is set while no room would let it start.
	held bool
	// heldByCluster is the cluster's own reason, where that is one whose end the forecast cannot see.
	heldByCluster *diagnose.Cause

	// cursor is the next of its jobs to get a turn in this cycle.
	cursor int
}

func (c *class) next() *simJob { return c.waiting[c.cursor] }

// route is a class in one queue.
type route struct {
	*engine.Prepared
	shape *shape
	// least is what each choice takes of its limits at the least.
	least []entries
}

// classKey is equal for submissions of one class. An array with a %limit is a class of its own.
func classKey(s *Submission, serial int) string {
	first := s.Routes[0]
	words := []string{first.Key()}
	for _, route := range s.Routes[1:] {
		words = append(words, route.Queue)
	}
	key := strings.Join(words, " ")
	if first.Array != nil && first.Array.Limit > 0 {
		key += "\x00" + strconv.Itoa(serial)
	}
	return key
}

func (sim *simulation) newClass(s *Submission) *class {
	first := s.Routes[0]
	c := &class{
		request: first.Request.String(), priority: first.InQueue.Priority, books: first.Books,
		leastSlots: amount.Unbounded(), sees: sim.seenBy(s.Routes),
	}
	if first.Array != nil {
		c.atOnce = first.Array.Limit
	}
	for _, j := range s.Routes {
		each := route{Prepared: j, shape: sim.shapeOf(j)}
		for _, choice := range j.Valid() {
			c.leastSlots = min(c.leastSlots, amount.Of(choice.Counts.Min()))
			each.least = append(each.least, sim.leastOf(j, choice))
		}
		c.routes = append(c.routes, each)
	}
	c.heldByCluster = sim.unconfirmedReason(s)
	c.checkHolds()
	sim.await(c)
	return c
}

func (c *class) checkHolds() {
	c.held = c.heldByCluster != nil || !slices.ContainsFunc(c.routes, func(r route) bool { return r.Holds() == nil })
}

func (a *accounts) leastOf(j *engine.Prepared, choice *engine.Choice) (least entries) {
	add := func(account int, resource string) {
		if asked := choice.Asked(resource); asked > 0 {
			least = append(least, entry{account, asked})
		}
	}
	for _, limit := range j.Allowances {
		add(a.ofCounter[limit.Counter], limit.Resource)
	}
	for _, need := range choice.Terms[0].Needs {
		if pool := a.table.OnlyPool(need.Resource); pool >= 0 {
			add(a.firstPool+pool, need.Resource)
		}
	}
	return least
}

func (sim *simulation) unconfirmedReason(s *Submission) *diagnose.Cause {
	first := s.Routes[0]
	if !first.Waiting() {
		return nil
	}
	judged := diagnose.Judge(sim.WorldFor(first), engine.Admission{Job: first, Routes: s.Routes}, engine.CountOnly)
	sim.work += 10 * sim.table.Len()
	for _, cause := range judged.Causes {
		if cause.Reported != nil {
			return &cause
		}
	}
	return nil
}
