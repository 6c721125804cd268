package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// This file lifts holds as time passes, and as jobs start and end. The engine tells whether one still holds.

// holds is what a simulation keeps for that.
type holds struct {
	// dependants lists the classes that wait for each job or array, by its id. toCheck are those with news.
	dependants map[string][]*class
	toCheck    []*class
	hasNews    map[*class]bool
	// onClock lists the classes that time alone can hold or release, and alarms the moments of their own, in order.
	onClock []*class
	alarms  []clock.Seconds
	// elementsRunning counts those of each array that has a %limit.
	elementsRunning map[string]int
}

func (sim *simulation) watchHolds(c *class) {
	first := c.routes[0]
	var awaited []string
	for _, other := range first.AwaitedJobs() {
		awaited = append(awaited, job.ArrayID(sim.roster.Jobs[other].ID))
	}
	for _, id := range phrase.Unique(slices.Compact(awaited)) {
		sim.dependants[id] = append(sim.dependants[id], c)
	}
	if slices.ContainsFunc(c.routes, func(r route) bool { return r.FollowsClock() }) {
		sim.onClock = append(sim.onClock, c)
	}
	sim.alarms = append(sim.alarms, c.delays()...)
	if begins := first.BeginsAt(); begins > 0 {
		sim.alarms = append(sim.alarms, begins)
	}
	if c.atOnce > 0 {
		sim.elementsRunning[c.array] = 0
	}
	sim.checkHolds(c)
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

// checkHolds reports whether a hold has lifted.
func (sim *simulation) checkHolds(c *class) (lifted bool) {
	wasHeld := c.held
	c.held = true
	for i := range c.routes {
		c.routes[i].Prepared = c.routes[i].Then(sim.now)
		c.held = c.held && (c.heldByCluster != nil || c.routes[i].Holds() != nil)
	}
	sim.work += 400
	return wasHeld && !c.held
}

func (sim *simulation) isAtArrayLimit(c *class, more int) bool {
	return c.atOnce > 0 && sim.elementsRunning[c.array]+more >= c.atOnce
}

// noteStatus tells those who wait for a job that it has started or ended.
func (sim *simulation) noteStatus(r *run, status job.Status) {
	array := job.ArrayID(r.id)
	if _, isLimited := sim.elementsRunning[array]; isLimited && status == job.Done {
		sim.elementsRunning[array]--
	} else if isLimited {
		sim.elementsRunning[array]++
	}
	// The roster knows already how the jobs of the workload stand.
	if sim.dependants[array] == nil || (r.running != nil && status != job.Done) {
		return
	}
	for _, index := range sim.roster.WithID(r.id) {
		record := sim.roster.Jobs[index]
		// Elements that are printed without their index share an id.
		isListedRun := r.running != nil && record == r.running.Record
		if isListedRun || (r.owner != nil && r.owner.submission.standsFor(record)) {
			sim.roster.Statuses[index] = status
		}
	}
	for _, c := range sim.dependants[array] {
		if !sim.hasNews[c] && len(c.waiting) > 0 {
			sim.hasNews[c] = true
			sim.toCheck = append(sim.toCheck, c)
		}
	}
}

func (s *Submission) standsFor(record *job.Record) bool { return s.Record == nil || s.Record == record }

// checkDependants reports whether the jobs that have started or ended since the last check have lifted a hold.
func (sim *simulation) checkDependants() (lifted bool) {
	for _, c := range sim.toCheck {
		lifted = sim.checkHolds(c) || lifted
	}
	sim.toCheck = sim.toCheck[:0]
	clear(sim.hasNews)
	return lifted
}

func (sim *simulation) checkClock() {
	sim.onClock = slices.DeleteFunc(sim.onClock, func(c *class) bool { return len(c.waiting) == 0 })
	for _, c := range sim.onClock {
		sim.checkHolds(c)
	}
}

// nextAlarm is the next moment at which time alone changes anything. Windows come round for ever, so they are followed
// only while jobs run, and for a week after.
func (sim *simulation) nextAlarm() clock.Seconds {
	for len(sim.alarms) > 0 && sim.alarms[0] <= sim.now {
		sim.alarms = sim.alarms[1:]
		sim.lastChange = sim.now
	}
	next := min(sim.nextEnd(), sim.NextEdge(sim.now, false))
	if len(sim.alarms) > 0 {
		next = min(next, sim.alarms[0])
	}
	mayChange := next < clock.Never || sim.now <= sim.lastChange+clock.Week
	alarm := sim.NextEdge(sim.now, mayChange)
	if len(sim.alarms) > 0 {
		alarm = min(alarm, sim.alarms[0])
	}
	return alarm
}
