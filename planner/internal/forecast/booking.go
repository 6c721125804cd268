package forecast

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// mostBookings bounds the bookings held at once, as real schedulers do: each one
// is a search through the future.
const mostBookings = 32

// checkBooking drops a job's booking unless all that it counts on is still there. A job ahead may have taken some.
func (sim *simulation) checkBooking(t *simJob) {
	b := t.booking
	if b == nil || b.start == forever {
		return
	}
	lacks := func(h hold, until int64) bool {
		return slices.ContainsFunc(h, func(e entry) bool { return sim.lowest(sim.state, e.account, sim.now, b.start, until) < e.amount })
	}
	switch {
	case b.start < sim.now || lacks(b.hold, b.end) || lacks(b.floors, b.start):
		t.booking = nil
	case b.start == sim.now && b.selects != nil && !b.selects(sim.state):
		t.booking = nil
	case b.start > sim.now && len(sim.bookings) >= mostBookings:
		t.booking = nil
	}
}

// isEarliest reports whether a job has a booking that cannot have been bettered: only one that was in its way can give way.
func (sim *simulation) isEarliest(t *simJob) bool {
	return t.booking != nil && (t.booking.start == sim.now || sim.allInPlace(t.booking.around))
}

// keepBooking starts the job if its time has come. It reports whether the class's next job should get a turn.
func (sim *simulation) keepBooking(t *simJob) bool {
	switch b := t.booking; b.start {
	case forever:
		// It never fits for its whole run, though a shorter job of its class might.
		return sim.skipLonger(t.class, 0, t.runsFor(0)-1)
	case sim.now:
		sim.start(t, b)
	default:
		t.booked = true
		sim.count(b)
		t.class.cursor++
	}
	return true
}

// mayBook is false for a job that waits like any other.
func (sim *simulation) mayBook(c *class) bool {
	if !c.reserves || c.held {
		return false
	}
	if len(sim.bookings) >= mostBookings {
		sim.bookingsRanOut = true
		return false
	}
	return c.atOnce == 0 || c.running+c.cursor < c.atOnce
}

// book finds the earliest start that delays no booking before it, unless the job has one as early.
// A job that never fits gets a booking for ever from now. The result is that of keepBooking.
func (sim *simulation) book(t *simJob) bool {
	if t.booking == nil {
		t.booking = &run{start: forever, end: forever}
	}
	if earlier := sim.earliest(t, t.booking.start); earlier != nil {
		t.booking = earlier
	}
	longest := int64(0)
	for i := range t.class.routes {
		longest = max(longest, t.runsFor(i))
	}
	t.booking.around = sim.inTheWay(sim.now, t.booking.start+longest)
	return sim.keepBooking(t)
}

// earliest places a job at the first time before another at which it fits, or gives nil.
func (sim *simulation) earliest(t *simJob, before int64) *run {
	c := t.class
	failures := make([]*failure, len(c.routes))
	for at, freed := range sim.instants(c) {
		if at >= before || sim.exhausted() {
			break
		}
		for i, each := range c.routes {
			for _, h := range freed {
				each.shape.noteFreed(failures[i], sim.ahead, h)
			}
		}
		if sim.ahead.freeSlots < c.leastSlots {
			continue
		}
		index, until := sim.routeFor(t, sim.ahead, at)
		r := &c.routes[index]
		if !sim.limitsLast(r, sim.ahead, at, until) || sim.stands(r.shape, failures[index], sim.ahead, at, until) {
			continue
		}
		view := sim.during(sim.ahead, c, at, until)
		j, decision := sim.decide(c, index, sim.ahead, view, at)
		if won := decision.Winner; won != nil {
			b := sim.runOf(t, index, j, won, view, at)
			sim.protect(b, j, won, sim.ahead)
			return b
		}
		failures[index] = r.shape.failureOf(decision, nil)
	}
	return nil
}

// limitsLast is false when, at some time of a run, every choice asks for more than some limit has left.
func (sim *simulation) limitsLast(r *route, s *state, from, until int64) bool {
	lacking := func(e entry) bool { return sim.lowest(s, e.account, from, from, until) < e.amount }
	return r.withinLimits(s) && slices.ContainsFunc(r.least, func(least hold) bool { return !slices.ContainsFunc(least, lacking) })
}

// routeFor is the queue that a job goes to at some time, and its end there. A share that a booking needs is not left.
func (sim *simulation) routeFor(t *simJob, s *state, at int64) (index int, end int64) {
	c := t.class
	index = sim.routeIn(s, c)
	end = min(at+t.runsFor(index), forever)
	if len(c.routes) > 1 && sim.inTheWay(at, end) != nil {
		index = sim.routeIn(sim.during(s, c, at, end), c)
	}
	return index, min(at+t.runsFor(index), forever)
}

// explainHeldBack gives its reason to a job that fits now but would delay a booking, and to those of its class that are as long.
func (sim *simulation) explainHeldBack(t *simJob, index int) {
	c := t.class
	inTheWay := sim.inTheWay(sim.now, sim.now+t.runsFor(index))
	slices.SortStableFunc(inTheWay, func(a, b *run) int { return cmp.Compare(a.start, b.start) })
	var windows []int64
	for _, b := range inTheWay {
		windows = append(windows, b.start)
	}
	for _, other := range c.waiting[c.cursor:] {
		runs := other.runsFor(index)
		if runs <= windows[len(windows)-1] {
			break
		}
		at := sim.Texts.Locate(other.submission.Routes[0].Where("-W"))
		other.reason = new(explain.Reserved(inTheWay[0].owner.name, inTheWay[0].start, phrase.If(runs == forever, 0, runs), at))
		other.windows = windows
		if c.reserves && len(sim.bookings) < mostBookings {
			break
		}
	}
}

// skipLonger moves a class's cursor past its next job, and past all that follow
// which run for more than longest in a route.
func (sim *simulation) skipLonger(c *class, route int, longest int64) bool {
	rest := c.waiting[c.cursor+1:]
	skipped := slices.IndexFunc(rest, func(t *simJob) bool { return t.runsFor(route) <= longest })
	if skipped < 0 {
		skipped = len(rest)
	}
	for i := 0; sim.explains && i < skipped; i++ {
		rest[i].reason = cmp.Or(rest[i].reason, c.waiting[c.cursor].reason)
	}
	sim.work += skipped / 2
	c.cursor += 1 + skipped
	return true
}
