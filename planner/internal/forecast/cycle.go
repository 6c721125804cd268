package forecast

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// simulation is one run of the forecast.
type simulation struct {
	*Input
	*accounts
	jobs    []*simJob
	classes []*class
	// The maps find what the slices list.
	shapes        []*shape
	shapeByKey    map[string]*shape
	projects      []*usage
	projectByName map[string]*usage
	// dependants lists the classes that wait for each id, and statuses is kept only where there are any.
	dependants map[string][]*class
	statuses   map[string]job.Status

	now   int64
	state *state
	// ahead and window are scratch states, for looking into the future. They and timelines are nil unless some job reserves.
	ahead, window *state
	timelines     []*timeline
	// running is sorted by end, the latest first.
	running []*run
	// bookings are those of the jobs that have had their turn in this cycle.
	bookings       []*run
	bookedAccounts []int
	queue          turns
	// fixedOrders are host orders that no job changes; cycleOrders last for one cycle.
	fixedOrders map[string][]int32
	cycleOrders map[string]map[string][]int32
	// again is set when a start has lifted a hold, which takes another cycle at the same time.
	again bool

	// explains is set during the first cycle of a run that reports reasons.
	explains        bool
	work, budget    int
	cycles, started int
	// entries counts those of the running jobs' holds, and listed the parts that the answer has.
	entries, listed int
	bookingsRanOut  bool
	gaps            job.Gaps
	afterFirstCycle string
}

// simulate holds cycles until done says so, or nothing is left to happen.
func (sim *simulation) simulate(done func() bool) {
	var delays []int64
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
		next := phrase.If(sim.again, sim.now, forever)
		if n := len(sim.running); n > 0 {
			next = min(next, sim.running[n-1].end)
		}
		for len(delays) > 0 && delays[0] <= sim.now {
			delays = delays[1:]
		}
		if len(delays) > 0 {
			next = min(next, delays[0])
		}
		if next >= forever || len(sim.classes) == 0 || done() || sim.exhausted() {
			return
		}
		sim.advance(next)
	}
}

func (sim *simulation) exhausted() bool {
	if sim.entries > sim.Bounds.Accounts() || sim.Context.Err() != nil {
		sim.budget = -1
	}
	return sim.work > sim.budget
}

// delays lists when alternatives that @ holds back become usable.
func (c *class) delays() (times []int64) {
	for _, choice := range c.routes[0].Choices {
		if delay := choice.UsableFrom(); delay > 0 {
			times = append(times, delay)
		}
	}
	return times
}

func (sim *simulation) advance(to int64) {
	sim.accrue(to - sim.now)
	sim.now = to
	for len(sim.running) > 0 && sim.running[len(sim.running)-1].end <= to {
		ended := sim.takeEnded()
		sim.post(sim.state, ended.hold, +1)
		for _, s := range sim.shapes {
			s.noteFreed(s.onHosts, sim.state, ended.hold)
			s.noteFreed(s.behindBookings, sim.state, ended.hold)
		}
		sim.work += len(sim.shapes) * len(ended.hold) / 2
		sim.setStatus(ended.id, job.Done)
		if t := ended.owner; t != nil {
			t.class.running--
			t.class.project.slots -= float64(t.tasks)
			ended.hold = nil
		}
	}
}

// cycle gives every waiting job its turn: by queue priority, then by fairshare,
// then in submission order.
func (sim *simulation) cycle() {
	sim.cycles++
	sim.clearBookings()
	sim.cycleOrders = nil
	sim.again = false
	startedBefore := sim.started
	for _, c := range sim.classes {
		if sim.explains || (!c.held && (c.reserves || sim.mayFit(c))) {
			c.cursor = 0
			sim.queue = append(sim.queue, c)
		}
	}
	sim.work += len(sim.classes)
	heap.Init(&sim.queue)
	for len(sim.queue) > 0 && !sim.exhausted() {
		if c := sim.queue[0]; sim.turn(c) && c.cursor < len(c.waiting) {
			heap.Fix(&sim.queue, 0)
		} else {
			heap.Pop(&sim.queue)
		}
		sim.work += 10
	}
	if sim.started > startedBefore {
		sim.classes = slices.DeleteFunc(sim.classes, func(c *class) bool { return len(c.waiting) == 0 })
	}
	if sim.Progress != nil {
		sim.Progress(sim.started, len(sim.jobs))
	}
}

// turn tries the class's next job, and reports whether a later one may yet do better.
func (sim *simulation) turn(c *class) bool {
	t := c.waiting[c.cursor]
	if c.heldByCluster != nil {
		sim.explainRest(c, func() result.Reason { return *c.heldByCluster })
		return false
	}
	if c.atOnce > 0 && c.running >= c.atOnce {
		sim.explainRest(c, func() result.Reason { return explain.ArrayLimited(c.atOnce, sim.Texts.Locate(c.routes[0].Where("-J"))) })
		return false
	}
	sim.checkBooking(t)
	if sim.isEarliest(t) {
		return sim.keepBooking(t)
	}
	placed, longest := sim.placeNow(t)
	switch {
	case placed != nil:
		sim.start(t, placed)
		return true
	case sim.mayBook(c):
		return sim.book(t)
	case longest > 0:
		return sim.skipLonger(c, sim.routeIn(sim.state, c), longest)
	}
	return false
}

// placeNow places a job so that it delays no booking. Failing that, longest is the most that
// a job of its class may run for to do better, or 0 where none can.
func (sim *simulation) placeNow(t *simJob) (placed *run, longest int64) {
	c := t.class
	if !sim.explains && !sim.mayFit(c) {
		return nil, 0
	}
	index, until := sim.routeFor(t, sim.state, sim.now)
	r := &c.routes[index]
	if !sim.explains && sim.failsBehindBookings(r.shape, until) {
		return nil, r.shape.behindBookings.lastStart - sim.now
	}
	inTheWay := sim.inTheWay(sim.now, until)
	for _, b := range inTheWay {
		longest = max(longest, b.start-sim.now)
	}
	if inTheWay == nil {
		return sim.placeOnHosts(t, index), 0
	}
	if sim.limitsLast(r, sim.state, sim.now, until) {
		view := sim.during(sim.state, c, sim.now, until)
		j, decision := sim.decide(c, index, sim.state, view, sim.now)
		if decision.Winner != nil {
			return sim.runOf(t, index, j, decision.Winner, view, sim.now), 0
		}
		r.shape.behindBookings = r.shape.failureOf(decision, inTheWay)
	}
	if sim.explains && sim.placeOnHosts(t, index) == nil {
		return nil, 0
	}
	if sim.explains {
		sim.explainHeldBack(t, index)
	}
	return nil, longest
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
	sim.explainRest(c, func() result.Reason {
		sim.work += 4 * sim.table.Len()
		why := diagnose.Find(engine.NewWorld(sim.state.cluster), j, decision.Attempts[0])
		return explain.Reason(why, sim.Site, sim.Texts)
	})
	return nil
}

// explainRest gives one reason to the class's jobs from the cursor on.
func (sim *simulation) explainRest(c *class, reason func() result.Reason) {
	if sim.explains && c.waiting[c.cursor].reason == nil {
		shared := reason()
		for _, t := range c.waiting[c.cursor:] {
			t.reason = &shared
		}
	}
}

// decide asks the one planner. view is what stays free while the job runs, and atStart the state that it finds.
func (sim *simulation) decide(c *class, index int, atStart, view *state, at int64) (*engine.Job, *engine.Decision) {
	j := sim.within(view, c.routes[index].Job).After(at)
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
func (sim *simulation) ordersFor(c *class, route *engine.Job, at int64) map[string][]int32 {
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

func (sim *simulation) runOf(t *simJob, index int, j *engine.Job, won *engine.Attempt, s *state, start int64) *run {
	parts := won.Parts()
	sim.work += 20 * len(parts)
	return &run{
		owner: t, id: t.submission.Routes[0].ID, start: start, end: min(start+t.runsFor(index), forever),
		hold: sim.holdOf(s, j, won), tasks: won.Tasks, parts: parts, hosts: len(parts), queue: j.Queue,
	}
}

func (sim *simulation) start(t *simJob, r *run) {
	c := t.class
	t.run = r
	t.started = true
	t.backfilled = len(sim.bookings) > 0 && t.booking != r
	t.booking = nil
	if sim.explains {
		t.reason = nil
	}
	r.hasBegun = true
	r.around, r.selects = nil, nil
	if sim.listed += r.hosts; sim.listed > sim.Bounds.Parts() {
		r.parts = nil
	}
	// The jobs before the cursor are few, so moving them is cheaper than moving those after it.
	copy(c.waiting[1:], c.waiting[:c.cursor])
	c.waiting = c.waiting[1:]
	c.running++
	c.project.slots += float64(r.tasks)
	sim.started++
	sim.post(sim.state, r.hold, -1)
	sim.addRunning(r)
	sim.again = sim.setStatus(r.id, job.Running) || sim.again
}

func (sim *simulation) holes() string {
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
		return ""
	}
	return explain.Holes(free, largest, idle)
}
