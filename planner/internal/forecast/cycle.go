package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// simulation is one run of the forecast. A backlog has only one at a time, as they share its roster.
type simulation struct {
	*backlog
	holds
	room
	jobs     []simJob
	classes  []*class
	shapes   map[*shapeKind]*shape
	order    order
	reserver reserver

	now clock.Seconds
	// lastChange is when a job last started or ended, or came to its own time.
	lastChange clock.Seconds
	state      *state
	running    byEnd
	// history has every start and end, where a probe needs that.
	history      []happening
	keepsHistory bool
	usesEvidence bool

	// fixedOrders are host orders that no job changes; cycleOrders last for one cycle.
	fixedOrders map[string][]int32
	cycleOrders map[string]map[string][]int32
	scratch     engine.Scratch

	// explains is set during the first cycle of a run that reports reasons.
	explains bool
	explainer
	work, mostWork  int
	cycles, started int
	// entriesHeld counts those of the jobs that are remembered, and listed the parts that the answer has.
	entriesHeld, listed int
	bookingsRanOut      bool
	gaps                job.Gaps
	afterFirstCycle     *Holes
	missingOn           map[*engine.Reach]*NoStart
}

// reserver is a way to keep room for a job that does not fit.
type reserver interface {
	// beginCycle lets go of what the last cycle kept.
	beginCycle()
	// turn starts a job, or keeps room for it. It reports whether a later job of its class may yet do better.
	turn(t *simJob) bool
	// reserved lists the slots that jobs keep at this point of a cycle, and that the state shows in use.
	reserved() []engine.Kept
	// began and ended hear of a job's run.
	began(r *run)
	ended(r *run)
}

// lengths is how long a simulation lets each job run.
type lengths uint8

const (
	byLimits lengths = iota
	byEvidence
)

func (b *backlog) newSimulation(jobs []waitingJob, by lengths) *simulation {
	sim := &simulation{
		backlog: b, mostWork: b.budget(), state: b.newState(),
		shapes: map[*shapeKind]*shape{}, fixedOrders: map[string][]int32{}, missingOn: map[*engine.Reach]*NoStart{},
	}
	sim.holds = holds{dependants: map[string][]*class{}, hasNews: map[*class]bool{}, elementsRunning: map[string]int{}}
	sim.roster.Reset()
	sim.openHosts()
	sim.order = newProjectOrder(b.Policy)
	if b.IsLSF && !b.Policy.Fairshare && b.Policy.PastUse == nil {
		sim.order = newLSFOrder(b)
	}
	sim.addJobs(jobs, by)
	if b.usesBooking {
		sim.reserver = newBooker(sim)
	} else {
		sim.reserver = newGatherer(sim)
	}
	sim.addWorkload(by)
	sim.letGoOfListedReservations()
	slices.Sort(sim.alarms)
	return sim
}

func (sim *simulation) addJobs(jobs []waitingJob, by lengths) {
	classOf := map[*kind]*class{}
	sim.jobs = make([]simJob, len(jobs))
	for i := range jobs {
		t := &sim.jobs[i]
		t.waitingJob = &jobs[i]
		if t.kind == nil {
			continue
		}
		if classOf[t.kind] == nil {
			classOf[t.kind] = sim.newClass(t.kind)
			sim.classes = append(sim.classes, classOf[t.kind])
		}
		t.class = classOf[t.kind]
		t.class.waiting = append(t.class.waiting, t)
		if by == byEvidence {
			t.lasts = sim.evidence.lengthOf(t.submission.Routes[0])
		}
	}
}

// simulate holds cycles until done says so, or nothing is left to happen.
func (sim *simulation) simulate(done func() bool) {
	ticks := ticks{longest: sim.longestTick}
	for {
		sim.cycle()
		if sim.explains {
			sim.explains = false
			sim.afterFirstCycle = sim.holes()
		}
		if len(sim.classes) == 0 || done() || sim.exhausted() {
			return
		}
		// A start may lift a hold, which takes another cycle at the same moment.
		if sim.checkDependants() {
			continue
		}
		alarm := sim.nextAlarm()
		next := min(alarm, sim.nextEnd())
		if next >= clock.Never {
			return
		}
		sim.advance(ticks.atOrAfter(next))
		if sim.now >= alarm {
			sim.checkClock()
		}
	}
}

func (sim *simulation) exhausted() bool {
	if sim.entriesHeld > sim.Bounds.Accounts() {
		sim.mostWork = -1
	}
	return sim.work > sim.mostWork
}

// checkContext ends a simulation that nobody waits for any longer.
func (sim *simulation) checkContext() {
	if sim.Context.Err() != nil {
		sim.mostWork = -1
	}
}

func (sim *simulation) advance(to clock.Seconds) {
	sim.order.passed(to - sim.now)
	sim.now = to
	for len(sim.running) > 0 && sim.nextEnd() <= to {
		sim.endNext()
	}
	sim.checkDependants()
}

// cycle gives every waiting job its turn.
func (sim *simulation) cycle() {
	sim.reserver.beginCycle()
	sim.cycles++
	sim.sortOpenHosts()
	sim.cycleOrders = nil
	startedBefore := sim.started
	ready := make([]*class, 0, len(sim.classes))
	for _, c := range sim.classes {
		if sim.explains || sim.wantsTurn(c) {
			c.cursor = 0
			ready = append(ready, c)
		}
	}
	sim.work += 4 * len(sim.classes)
	sim.order.takeTurns(ready, sim.turn)
	if sim.started > startedBefore {
		sim.classes = slices.DeleteFunc(sim.classes, func(c *class) bool { return len(c.waiting) == 0 })
	}
	if sim.Progress != nil {
		sim.Progress(sim.started, len(sim.jobs))
	}
	sim.checkContext()
}

// wantsTurn is false for a class that can neither start nor keep any room in this cycle, in which room only shrinks.
func (sim *simulation) wantsTurn(c *class) bool {
	return c.instead != nil || (!c.held && (c.keepsRoom() || sim.mayFit(c)))
}

// turn tries the class's next job, and reports whether a later one may yet do better.
func (sim *simulation) turn(c *class) bool {
	switch {
	case sim.exhausted():
	case c.instead != nil:
		c.instead()
	case c.held:
		sim.explainRest(c)
	case sim.isAtArrayLimit(c, 0):
		sim.explainRestAs(c, Wait{AtOnce: c.atOnce, At: c.routes[0].Where("-J")})
	default:
		sim.work += 20
		return sim.reserver.turn(c.next())
	}
	return false
}

func (sim *simulation) start(t *simJob, r *run) {
	c := t.class
	t.run, t.started = r, true
	t.followsEvidence = sim.usesEvidence
	if sim.explains {
		t.reason = nil
	}
	// The jobs before the cursor are few, so moving them is cheaper than moving those after it.
	copy(c.waiting[1:], c.waiting[:c.cursor])
	c.waiting = c.waiting[1:]
	sim.started++
	if t.probe != nil {
		t.probe.started(sim, t)
		return
	}
	if sim.listed += r.hosts; sim.listed > sim.Bounds.Parts() {
		r.parts = nil
	}
	sim.usesEvidence = sim.usesEvidence || t.lasts > 0
	sim.lastChange = sim.now
	sim.keepOrders(c, r)
	sim.post(sim.state, r.taken, -1)
	sim.version++
	sim.addRunning(r)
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
