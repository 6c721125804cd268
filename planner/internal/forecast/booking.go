package forecast

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// mostBookings bounds the bookings held at once, as real schedulers do: each one
// is a search through the future.
const mostBookings = 32

// booker is XCE's way to reserve: a job books its earliest start, and no later job may delay that.
type booker struct {
	*simulation
	// ahead and window are scratch states, for looking into the future.
	// They and timelines are nil unless some job books.
	ahead, window *state
	timelines     []*timeline
	// bookings are those of the jobs that have had their turn in this cycle.
	bookings       []*run
	bookedAccounts []int
	// ending lists the jobs that run, in the order that they end.
	ending []*run
	// watched lists the shapes that have failed behind bookings.
	watched []*shape
}

func newBooker(of *simulation) *booker {
	bk := &booker{simulation: of}
	if slices.ContainsFunc(of.classes, func(c *class) bool { return c.books }) {
		bk.ahead, bk.window = of.newState(), of.newState()
		bk.timelines = make([]*timeline, len(of.opening))
	}
	return bk
}

func (bk *booker) reserved() []engine.Kept { return nil }

func (bk *booker) turn(t *simJob) bool {
	c := t.class
	bk.checkBooking(t)
	if bk.isEarliest(t) {
		return bk.keepBooking(t)
	}
	placed, longest := bk.placeNow(t)
	switch {
	case placed != nil:
		placed.backfilled = len(bk.bookings) > 0
		bk.start(t, placed)
		return true
	case bk.mayBook(c):
		return bk.book(t)
	case longest > 0:
		return bk.skipLonger(c, bk.routeIn(bk.state, c), longest)
	}
	return false
}

// placeNow places a job so that it delays no booking. Failing that, longest is the most that
// a job of its class may run for to do better, or 0 where none can.
func (bk *booker) placeNow(t *simJob) (placed *run, longest clock.Seconds) {
	c := t.class
	if !bk.mayFit(c) {
		bk.explainRest(c)
		return nil, 0
	}
	index, until := bk.routeFor(t, bk.state, bk.now)
	r := &c.routes[index]
	if !bk.explains && bk.failsBehindBookings(r.shape, until) {
		return nil, r.shape.behindBookings.lastStart - bk.now
	}
	inTheWay := bk.inTheWay(bk.now, until)
	for _, b := range inTheWay {
		longest = max(longest, b.start-bk.now)
	}
	if inTheWay == nil {
		if placed = bk.placeOnHosts(t, index); placed == nil {
			bk.explainRest(c)
		}
		return placed, 0
	}
	if bk.limitsLast(r, bk.state, bk.now, until) {
		view := bk.during(bk.state, c, bk.now, until)
		d := bk.decide(r, bk.state, view, bk.now)
		if d.Winner != nil {
			return bk.runOf(t, index, d, view, bk.now), 0
		}
		bk.noteFailureBehind(inTheWay, r.shape, d.Decision)
	}
	if bk.explains && bk.placeOnHosts(t, index) == nil {
		bk.explainRest(c)
		return nil, 0
	}
	if bk.explains {
		bk.explainHeldBack(t, index)
	}
	return nil, longest
}

// checkBooking drops a job's booking unless all that it counts on is still there. A job ahead may have taken some.
func (bk *booker) checkBooking(t *simJob) {
	b := t.booking
	if b == nil || b.start == clock.Never {
		return
	}
	lacks := func(h entries, until clock.Seconds) bool {
		return slices.ContainsFunc(h, func(e entry) bool {
			return bk.lowest(bk.state, e.account, bk.now, b.start, until) < e.amount
		})
	}
	switch {
	case b.start < bk.now || lacks(b.taken, b.end) || lacks(b.floors, b.start):
		t.booking = nil
	case b.start == bk.now && b.selects != nil && !b.selects(bk.state):
		t.booking = nil
	case b.start > bk.now && len(bk.bookings) >= mostBookings:
		t.booking = nil
	}
}

// isEarliest reports whether a job has a booking that cannot have been bettered:
// only one that was in its way can give way.
func (bk *booker) isEarliest(t *simJob) bool {
	return t.booking != nil && (t.booking.start == bk.now || bk.allInPlace(t.booking.around))
}

// keepBooking starts the job if its time has come. It reports whether the class's next job should get a turn.
func (bk *booker) keepBooking(t *simJob) bool {
	switch b := t.booking; b.start {
	case clock.Never:
		// It never fits for its whole run, though a shorter job of its class might.
		return bk.skipLonger(t.class, 0, t.runsFor(0)-1)
	case bk.now:
		bk.start(t, b)
	default:
		t.booked = true
		bk.count(b)
		t.class.cursor++
	}
	return true
}

// mayBook is false for a job that waits like any other.
func (bk *booker) mayBook(c *class) bool {
	if !c.books || c.held {
		return false
	}
	if len(bk.bookings) >= mostBookings {
		bk.bookingsRanOut = true
		return false
	}
	return !bk.isAtArrayLimit(c, c.cursor)
}

// book finds the earliest start that delays no booking before it, unless the job has one as early.
// A job that never fits gets a booking for ever from now. The result is that of keepBooking.
func (bk *booker) book(t *simJob) bool {
	if t.booking == nil {
		t.booking = &run{start: clock.Never, end: clock.Never}
	}
	if earlier := bk.earliest(t, t.booking.start); earlier != nil {
		t.booking = earlier
	}
	longest := clock.Seconds(0)
	for i := range t.class.routes {
		longest = max(longest, t.runsFor(i))
	}
	t.booking.around = bk.inTheWay(bk.now, t.booking.start+longest)
	return bk.keepBooking(t)
}

// earliest places a job at the first time before another at which it fits, or gives nil.
func (bk *booker) earliest(t *simJob, before clock.Seconds) *run {
	c := t.class
	failures := make([]*failure, len(c.routes))
	for at, freed := range bk.instants(c) {
		if at >= before || bk.exhausted() {
			break
		}
		for i := range c.routes {
			for _, h := range freed {
				failures[i].noteFreed(bk.ahead, h)
			}
		}
		if bk.ahead.freeSlots < c.leastSlots {
			continue
		}
		index, until := bk.routeFor(t, bk.ahead, at)
		r := &c.routes[index]
		if !bk.limitsLast(r, bk.ahead, at, until) || bk.standsUntil(failures[index], bk.ahead, at, until) {
			continue
		}
		view := bk.during(bk.ahead, c, at, until)
		d := bk.decide(r, bk.ahead, view, at)
		if d.Winner != nil {
			b := bk.runOf(t, index, d, view, at)
			bk.protect(b, d.job, d.Winner, bk.ahead)
			return b
		}
		failures[index] = bk.failureIn(bk.ahead, r.shape, d.Decision)
	}
	return nil
}

// limitsLast is false when, at some time of a run, every choice asks for more than some limit has left.
func (bk *booker) limitsLast(r *route, s *state, from, until clock.Seconds) bool {
	lacking := func(e entry) bool { return bk.lowest(s, e.account, from, from, until) < e.amount }
	isCovered := func(least entries) bool { return !slices.ContainsFunc(least, lacking) }
	return r.withinLimits(s) && slices.ContainsFunc(r.least, isCovered)
}

// routeFor is the queue that a job goes to at some time, and its end there. A share that a booking needs is not left.
func (bk *booker) routeFor(t *simJob, s *state, at clock.Seconds) (index int, end clock.Seconds) {
	c := t.class
	index = bk.routeIn(s, c)
	end = min(at+t.runsFor(index), clock.Never)
	if len(c.routes) > 1 && bk.inTheWay(at, end) != nil {
		index = bk.routeIn(bk.during(s, c, at, end), c)
	}
	return index, min(at+t.runsFor(index), clock.Never)
}

// explainHeldBack gives its reason to a job that fits now but would delay a booking,
// and to those of its class that are as long.
func (bk *booker) explainHeldBack(t *simJob, index int) {
	c := t.class
	inTheWay := bk.inTheWay(bk.now, bk.now+t.runsFor(index))
	slices.SortStableFunc(inTheWay, func(a, b *run) int { return cmp.Compare(a.start, b.start) })
	var windows []clock.Seconds
	for _, b := range inTheWay {
		windows = append(windows, b.start)
	}
	for _, other := range c.waiting[c.cursor:] {
		runs := other.runsFor(index)
		if runs <= windows[len(windows)-1] {
			break
		}
		wait := Wait{Behind: inTheWay[0].owner.name, Until: inTheWay[0].start, RunsFor: runs}
		wait.At = other.submission.Routes[0].Where("-W")
		other.reason = new(bk.Word(wait))
		other.windows = windows
		if c.books && len(bk.bookings) < mostBookings {
			break
		}
	}
}

// skipLonger moves a class's cursor past its next job, and past all that follow
// which run for more than longest in a route.
func (bk *booker) skipLonger(c *class, route int, longest clock.Seconds) bool {
	rest := c.waiting[c.cursor+1:]
	skipped := slices.IndexFunc(rest, func(t *simJob) bool { return t.runsFor(route) <= longest })
	if skipped < 0 {
		skipped = len(rest)
	}
	for i := 0; bk.explains && i < skipped; i++ {
		rest[i].reason = cmp.Or(rest[i].reason, c.waiting[c.cursor].reason)
	}
	bk.work += skipped / 2
	c.cursor += 1 + skipped
	return true
}
