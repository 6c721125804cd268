package forecast

import (
	"container/heap"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/result"
)

// simulation is one run of the forecast.
type simulation struct {
	*Input
	*accounts
	jobs     []*simJob
	classes  []*class
	projects map[string]*usage

	now   int64
	state *state
	// ahead and window are scratch states, for looking into the future.
	ahead, window *state
	// running is sorted by end, the latest first.
	running []*run
	// freed is what came back since the last cycle.
	freed []hold
	// bookings are those of the jobs that have had their turn in this cycle.
	bookings []*run
	// disturbed is set once this cycle departs from what earlier bookings counted on.
	disturbed bool
	// fixedOrders are host orders that no job changes; cycleOrders last for one cycle.
	fixedOrders map[string][]int32
	cycleOrders map[string]map[string][]int32

	// explains is set during the first cycle of a run that reports reasons.
	explains        bool
	work, budget    int
	started         int
	bookingsRanOut  bool
	gaps            job.Gaps
	afterFirstCycle string
}

// simulate holds cycles until done says so, or nothing is left to happen.
func (sim *simulation) simulate(done func() bool) {
	delays := sim.delays()
	for first := true; ; first = false {
		sim.cycle()
		if sim.explains {
			sim.explains = false
			sim.afterFirstCycle = sim.holes()
		}
		next := int64(forever)
		if n := len(sim.running); n > 0 {
			next = sim.running[n-1].end
		}
		if len(delays) > 0 && delays[0] <= next {
			next = delays[0]
			delays = delays[1:]
		}
		if next >= forever || len(sim.classes) == 0 || done() || (!first && sim.exhausted()) {
			return
		}
		sim.advance(next)
	}
}

func (sim *simulation) exhausted() bool { return sim.work > sim.budget }

// delays lists when alternatives that @ holds back become usable.
func (sim *simulation) delays() (times []int64) {
	for _, c := range sim.classes {
		for _, choice := range c.routes[0].Choices {
			if delay := choice.UsableFrom(); delay > 0 && !slices.Contains(times, delay) {
				times = append(times, delay)
			}
		}
	}
	slices.Sort(times)
	return times
}

func (sim *simulation) advance(to int64) {
	sim.accrue(to - sim.now)
	sim.now = to
	sim.freed = sim.freed[:0]
	for n := len(sim.running); n > 0 && sim.running[n-1].end <= to; n-- {
		ended := sim.running[n-1]
		sim.post(sim.state, ended.hold, +1)
		sim.running = sim.running[:n-1]
		sim.freed = append(sim.freed, ended.hold)
		if t := ended.owner; t != nil {
			t.class.running--
			t.class.project.slots -= float64(t.tasks)
		}
	}
}

func (sim *simulation) addRunning(l *run) {
	at := sort.Search(len(sim.running), func(i int) bool { return sim.running[i].end < l.end })
	sim.running = slices.Insert(sim.running, at, l)
}

// cycle gives every waiting job its turn: by queue priority, then by fairshare,
// then in submission order.
func (sim *simulation) cycle() {
	sim.bookings = sim.bookings[:0]
	sim.cycleOrders = nil
	sim.disturbed = false
	queue := make(turns, 0, len(sim.classes))
	for _, c := range sim.classes {
		c.cursor = 0
		if sim.explains || c.reserves || sim.mayFit(c) {
			queue = append(queue, c)
		}
	}
	sim.work += len(sim.classes)
	heap.Init(&queue)
	for len(queue) > 0 && !sim.exhausted() {
		if c := queue[0]; sim.turn(c) && c.cursor < len(c.waiting) {
			heap.Fix(&queue, 0)
		} else {
			heap.Pop(&queue)
		}
	}
	sim.classes = slices.DeleteFunc(sim.classes, func(c *class) bool { return len(c.waiting) == 0 })
	if sim.Progress != nil {
		sim.Progress(sim.started, len(sim.jobs))
	}
}

// mayFit is false when a class cannot have become feasible, which needs no decision to see.
func (sim *simulation) mayFit(c *class) bool {
	return sim.state.freeSlots >= c.leastSlots && (!c.stuck || c.couldUse(sim.state, sim.freed))
}

// turn tries the class's next job, and reports whether a later one may yet do better.
func (sim *simulation) turn(c *class) bool {
	t := c.waiting[c.cursor]
	if c.heldByCluster != nil {
		sim.explainRest(c, func() result.Reason { return *c.heldByCluster })
		return false
	}
	if c.atOnce > 0 && c.running >= c.atOnce {
		c.stuck = false
		sim.explainRest(c, func() result.Reason { return explain.ArrayLimited(c.atOnce, sim.Texts.Locate(c.routes[0].Where("-J"))) })
		return false
	}
	if sim.keepsBooking(t) {
		return true
	}
	route, won := sim.decideNow(t)
	if won != nil && len(sim.bookings) > 0 {
		view := sim.during(sim.state, sim.now, sim.now+t.runsFor(route))
		_, decision := sim.decision(view, t, sim.now)
		won = decision.Winner
		if won == nil {
			return sim.heldBack(t, route)
		}
	}
	if won != nil {
		sim.disturbed = true
		sim.start(t, sim.runOf(t, route, won, sim.state, sim.now))
		return true
	}
	// No job's end lifts a hold, so there is nothing to book.
	return c.reserves && c.routes[0].Holds() == nil && sim.book(t)
}

// decideNow places a job on the hosts as they are, bookings aside.
func (sim *simulation) decideNow(t *simJob) (*engine.Job, *engine.Attempt) {
	c := t.class
	if !sim.explains && !sim.mayFit(c) {
		return nil, nil
	}
	route, decision := sim.decision(sim.state, t, sim.now)
	c.stuck = false
	if decision.Winner != nil {
		return route, decision.Winner
	}
	gated := slices.ContainsFunc(decision.Attempts, func(a *engine.Attempt) bool { return a.Obstacles != nil })
	c.stuck = c.steady && !gated
	sim.explainRest(c, func() result.Reason {
		sim.work += 4 * sim.table.Len()
		why := diagnose.Find(engine.NewWorld(sim.state.cluster), route, decision.Attempts[0])
		return explain.Reason(why, sim.Site, sim.Texts)
	})
	return route, nil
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

// decision asks the one planner, in the queue that has share left in that state.
func (sim *simulation) decision(s *state, t *simJob, at int64) (*engine.Job, *engine.Decision) {
	route := sim.routeIn(s, t.class).After(at)
	world := engine.World{Cluster: s.cluster}
	if at == sim.now {
		world.Orders = sim.ordersFor(t.class, route)
	}
	decision := world.Decide(route, 0)
	sim.work += (sim.table.Len() + 200) * len(decision.Attempts)
	if sim.explains {
		sim.gaps = sim.gaps.Join(sim.Caveats(route, decision))
	}
	return route, decision
}

// ordersFor lets jobs with the same request reuse the host order that the first
// of them saw in this cycle, unless order[!…] asks for a new one.
func (sim *simulation) ordersFor(c *class, route *engine.Job) map[string][]int32 {
	const mostFixedOrders = 64
	moves := route.OrderMoves(sim.changes)
	switch {
	case !moves && len(sim.fixedOrders) < mostFixedOrders:
		return sim.fixedOrders
	case !moves || route.SortsAgain():
		return nil
	case sim.cycleOrders == nil:
		sim.cycleOrders = map[string]map[string][]int32{}
	}
	if sim.cycleOrders[c.request] == nil {
		sim.cycleOrders[c.request] = map[string][]int32{}
		sim.work += 10 * sim.table.Len()
	}
	return sim.cycleOrders[c.request]
}

func (sim *simulation) runOf(t *simJob, route *engine.Job, won *engine.Attempt, s *state, start int64) *run {
	return &run{
		owner: t, start: start, end: min(start+t.runsFor(route), forever),
		hold: sim.holdOf(s, route, won), tasks: won.Tasks, parts: won.Parts(), queue: route.Queue,
	}
}

func (sim *simulation) start(t *simJob, l *run) {
	c := t.class
	t.run = *l
	t.started = true
	t.backfilled = len(sim.bookings) > 0 && t.booking != l
	t.booking = nil
	if sim.explains {
		t.reason = nil
	}
	// The jobs before the cursor are few, so moving them is cheaper than moving those after it.
	copy(c.waiting[1:], c.waiting[:c.cursor])
	c.waiting = c.waiting[1:]
	c.running++
	c.stuck = false
	c.project.slots += float64(l.tasks)
	sim.started++
	sim.post(sim.state, l.hold, -1)
	sim.addRunning(&t.run)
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
