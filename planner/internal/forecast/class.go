package forecast

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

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

	started, backfilled, booked bool
	// run is set once it has started.
	*run
	booking *run
	reason  *result.Reason
	// windows are the run limits under which it would have delayed no booking in the first cycle.
	windows []int64
}

// run is a placement over a stretch of time.
type run struct {
	// owner is nil for a job of the workload. id is the cluster's, or "".
	owner      *simJob
	id         string
	start, end int64
	hold       hold
	tasks      int
	// parts is nil once the answer lists no more of them.
	parts []place.Part
	hosts int
	queue string

	// The rest is for a booking. floors is what must be left at its start for selects to hold, which is nil where it always does.
	floors  hold
	selects func(*state) bool
	// around lists the bookings that were in its way when it was made.
	around []*run
	// countedIn is the last cycle in which its job had its turn.
	countedIn int
	hasBegun  bool
}

// runsFor is the job's length in one of its routes.
func (t *simJob) runsFor(route int) int64 {
	return cmp.Or(t.submission.Routes[route].RunsFor(), forever)
}

// class is the waiting jobs that differ only in name and run limit. Where one
// does not fit, none does, so a cycle costs a decision for each class and not
// for each job.
type class struct {
	routes  []route
	waiting []*simJob
	project *usage
	sees    []stretch
	// request is equal for classes that share a host order within a cycle.
	request  string
	priority int
	reserves bool
	// atOnce is an array's %limit, or 0.
	atOnce, running int
	leastSlots      amount.Amount
	// held is set while no room would let it start.
	held bool
	// heldByCluster is the cluster's own reason, where that is one whose end the forecast cannot see.
	heldByCluster *result.Reason

	// cursor is the next of its jobs to get a turn in this cycle.
	cursor int
}

// route is a class in one queue.
type route struct {
	*engine.Job
	shape *shape
	// least is what each choice takes of its limits at the least.
	least []hold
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
		request: first.Request.String(), priority: first.InQueue.Priority, reserves: first.Reserve,
		project: sim.usageOf(first.Project), leastSlots: amount.Unbounded(), sees: sim.seenBy(s.Routes),
	}
	if first.Array != nil {
		c.atOnce = first.Array.Limit
	}
	for _, j := range s.Routes {
		each := route{Job: j, shape: sim.shapeOf(j)}
		for _, choice := range j.Valid() {
			c.leastSlots = min(c.leastSlots, amount.Of(choice.Counts.Min()))
			each.least = append(each.least, sim.leastOf(j, choice))
		}
		c.routes = append(c.routes, each)
	}
	c.heldByCluster = sim.clustersWord(s)
	c.checkHolds()
	sim.await(c)
	return c
}

func (c *class) checkHolds() {
	c.held = c.heldByCluster != nil || !slices.ContainsFunc(c.routes, func(r route) bool { return r.Holds() == nil })
}

func (a *accounts) leastOf(j *engine.Job, choice *engine.Choice) (least hold) {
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
