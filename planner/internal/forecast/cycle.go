package forecast

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// simulation is one run of the forecast.
type simulation struct {
	*Input
	*accounts
	jobs    []*simJob
	classes []*class
	// shapeByKey finds what shapes lists.
	shapes     []*shape
	shapeByKey map[string]*shape
	order      order
	reserver   reserver

	// dependants lists the classes that wait for each id, and statuses is kept only where there are any.
	dependants map[string][]*class
	statuses   map[string]job.Status

	now   clock.Seconds
	state *state
	// running is sorted by end, the latest first.
	running []*run
	// fixedOrders are host orders that no job changes; cycleOrders last for one cycle.
	fixedOrders map[string][]int32
	cycleOrders map[string]map[string][]int32
	// again is set when a start has lifted a entries, which takes another cycle at the same time.
	again bool

	// explains is set during the first cycle of a run that reports reasons.
	explains        bool
	work, budget    int
	cycles, started int
	// entriesHeld counts those of the running jobs, and listed the parts that the answer has.
	entriesHeld, listed int
	bookingsRanOut      bool
	gaps                job.Gaps
	afterFirstCycle     *Holes
}

// reserver is a way to keep room for a job that does not fit.
type reserver interface {
	// beginCycle lets go of what the last cycle kept.
	beginCycle()
	// wantsTurn is false for a class that can neither start nor keep any room now.
	wantsTurn(c *class) bool
	// turn starts a job, or keeps room for it. It reports whether a later job of its class may yet do better.
	turn(t *simJob) bool
	// began and ended hear of a job's run.
	began(r *run)
	ended(r *run)
}

// simulate holds cycles until done says so, or nothing is left to happen.
func (sim *simulation) simulate(done func() bool) {
	var delays []clock.Seconds
	for _, c := range sim.classes {
		delays = append(delays, c.delays()...)
	}
	slices.Sort(delays)
	for {
		sim.cycle()
		if sim.explains {
			sim.explains = false
			sim.afterFirstCycle = sim.holes()
		}
		next := clock.Never
		if sim.again {
			next = sim.now
		}
		if n := len(sim.running); n > 0 {
			next = min(next, sim.running[n-1].end)
		}
		for len(delays) > 0 && delays[0] <= sim.now {
			delays = delays[1:]
		}
		if len(delays) > 0 {
			next = min(next, delays[0])
		}
		if next >= clock.Never || len(sim.classes) == 0 || done() || sim.exhausted() {
			return
		}
		sim.advance(next)
	}
}

func (sim *simulation) exhausted() bool {
	if sim.entriesHeld > sim.Bounds.Accounts() || sim.Context.Err() != nil {
		sim.budget = -1
	}
	return sim.work > sim.budget
}

// delays lists when alternatives that @ holds back become usable.
func (c *class) delays() (times []clock.Seconds) {
	for _, choice := range c.routes[0].Choices {
		if delay := choice.UsableFrom(); delay > 0 {
			times = append(times, delay)
		}
	}
	return times
}

func (sim *simulation) advance(to clock.Seconds) {
	sim.order.passed(to - sim.now)
	sim.now = to
	for len(sim.running) > 0 && sim.running[len(sim.running)-1].end <= to {
		ended := sim.takeEnded()
		sim.post(sim.state, ended.taken, +1)
		for _, s := range sim.shapes {
			s.noteFreed(s.onHosts, sim.state, ended.taken)
			s.noteFreed(s.behindBookings, sim.state, ended.taken)
		}
		sim.work += len(sim.shapes) * len(ended.taken) / 2
		sim.setStatus(ended.id, job.Done)
		if t := ended.owner; t != nil {
			t.class.running--
			ended.taken = nil
		}
	}
}

// cycle gives every waiting job its turn.
func (sim *simulation) cycle() {
	sim.cycles++
	sim.reserver.beginCycle()
	sim.cycleOrders = nil
	sim.again = false
	startedBefore := sim.started
	var ready []*class
	for _, c := range sim.classes {
		if sim.explains || (!c.held && sim.reserver.wantsTurn(c)) {
			c.cursor = 0
			ready = append(ready, c)
		}
	}
	sim.work += len(sim.classes)
	sim.order.takeTurns(ready, sim.turn)
	if sim.started > startedBefore {
		sim.classes = slices.DeleteFunc(sim.classes, func(c *class) bool { return len(c.waiting) == 0 })
	}
	if sim.Progress != nil {
		sim.Progress(sim.started, len(sim.jobs))
	}
}

// turn tries the class's next job, and reports whether a later one may yet do better.
func (sim *simulation) turn(c *class) bool {
	switch {
	case sim.exhausted():
	case c.heldByCluster != nil:
		sim.explainRest(c, func() Wait { return Wait{Cause: c.heldByCluster} })
	case c.atOnce > 0 && c.running >= c.atOnce:
		sim.explainRest(c, func() Wait { return Wait{AtOnce: c.atOnce, At: c.routes[0].Where("-J")} })
	default:
		sim.work += 10
		return sim.reserver.turn(c.next())
	}
	return false
}

// placeOnHosts places a job on the hosts as they are, bookings aside.
func (sim *simulation) placeOnHosts(t *simJob, index int) *run {
	c := t.class
	j, decision := sim.decide(c, index, sim.state, sim.state, sim.now)
	if decision.Winner != nil {
		return sim.runOf(t, index, j, decision.Winner, sim.state, sim.now)
	}
	if s := c.routes[index].shape; s.smallest == nil {
		s.failedAt = sim.cycles + sim.started
	} else {
		s.onHosts = cmp.Or(s.failureOf(decision, nil), s.onHosts)
	}
	sim.explainRest(c, func() Wait {
		sim.work += 4 * sim.table.Len()
		return Wait{Cause: new(diagnose.Find(engine.NewWorld(sim.state.cluster), j, decision.Attempts[0]))}
	})
	return nil
}

// explainRest gives one reason to the class's jobs from the cursor on.
func (sim *simulation) explainRest(c *class, wait func() Wait) {
	if sim.explains && c.waiting[c.cursor].reason == nil {
		shared := sim.Word(wait())
		for _, t := range c.waiting[c.cursor:] {
			t.reason = &shared
		}
	}
}

// decide asks the one planner. view is what stays free while the job runs, and atStart the state that it finds.
func (sim *simulation) decide(
	c *class, index int, atStart, view *state, at clock.Seconds,
) (*engine.Prepared, *engine.Decision) {
	j := sim.within(view, c.routes[index].Prepared).After(at)
	world := engine.World{Cluster: sim.hostsOf(view), AtStart: sim.hostsOf(atStart)}
	world.Orders = sim.ordersFor(c, j, at)
	decision := world.Decide(j, engine.Measure)
	sim.work += (sim.table.Len() + 200) * len(decision.Attempts)
	if sim.explains {
		sim.gaps = sim.gaps.Join(sim.Caveats(j, decision))
	}
	return j, decision
}

// ordersFor lets jobs with the same request and lists of hosts reuse the host order that the first
// of them saw in this cycle, unless order[!…] asks for a new one.
func (sim *simulation) ordersFor(c *class, route *engine.Prepared, at clock.Seconds) map[string][]int32 {
	const mostFixedOrders = 64
	moves := route.OrderMoves(sim.changes)
	switch {
	case !moves && len(sim.fixedOrders) < mostFixedOrders:
		return sim.fixedOrders
	case !moves || route.SortsAgain() || at > sim.now:
		sim.work += 10 * sim.table.Len()
		return nil
	case sim.cycleOrders == nil || len(sim.cycleOrders)*sim.table.Len() > sim.Bounds.Accounts():
		sim.cycleOrders = map[string]map[string][]int32{}
	}
	request := c.request + "\x00" + route.Choices[0].Terms[0].Query.ListsKey()
	if sim.cycleOrders[request] == nil {
		sim.cycleOrders[request] = map[string][]int32{}
		sim.work += 10 * sim.table.Len()
	}
	return sim.cycleOrders[request]
}

func (sim *simulation) runOf(
	t *simJob, index int, j *engine.Prepared, won *engine.Attempt, s *state, start clock.Seconds,
) *run {
	parts := won.Parts()
	sim.work += 20 * len(parts)
	return &run{
		owner: t, id: t.submission.ID, start: start, end: min(start+t.runsFor(index), clock.Never),
		taken: sim.entriesOf(s, j, won), tasks: won.Tasks, parts: parts, hosts: len(parts), queue: j.Queue,
	}
}

func (sim *simulation) start(t *simJob, r *run) {
	c := t.class
	t.run = r
	t.started = true
	if sim.explains {
		t.reason = nil
	}
	if sim.listed += r.hosts; sim.listed > sim.Bounds.Parts() {
		r.parts = nil
	}
	// The jobs before the cursor are few, so moving them is cheaper than moving those after it.
	copy(c.waiting[1:], c.waiting[:c.cursor])
	c.waiting = c.waiting[1:]
	c.running++
	sim.started++
	sim.post(sim.state, r.taken, -1)
	sim.addRunning(r)
	sim.again = sim.setStatus(r.id, job.Running) || sim.again
}

func (sim *simulation) holes() *Holes {
	var free, largest, idle int
	c := sim.state.cluster
	for host, state := range c.States {
		if slots := sim.state.balance[host].Whole(); state <= cluster.Full {
			free += slots
			largest = max(largest, slots)
			if runs, _ := c.RunsJob(host); !runs {
				idle++
			}
		}
	}
	if slices.Contains(sim.guessed, "slots") {
		return nil
	}
	return &Holes{Free: free, Largest: largest, Idle: idle}
}
