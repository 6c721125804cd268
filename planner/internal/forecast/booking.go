package forecast

import (
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// mostBookings bounds the bookings held at once, as real schedulers do: each one
// is a search through the future.
const mostBookings = 32

// event is a hold being taken or given back.
type event struct {
	at   int64
	sign amount.Amount
	hold hold
}

// events lists what is already settled for after from and before until. At one
// instant, ends come before starts.
func (sim *simulation) events(from, until int64) []event {
	var booked, all []event
	for _, b := range sim.bookings {
		for _, e := range []event{{b.start, -1, b.hold}, {b.end, +1, b.hold}} {
			if from < e.at && e.at < until {
				booked = append(booked, e)
			}
		}
	}
	sort.SliceStable(booked, func(i, j int) bool {
		return booked[i].at < booked[j].at || (booked[i].at == booked[j].at && booked[i].sign > booked[j].sign)
	})
	first := sort.Search(len(sim.running), func(i int) bool { return sim.running[i].end <= from })
	for i := first - 1; i >= 0 && sim.running[i].end < until; i-- {
		for ; len(booked) > 0 && booked[0].at < sim.running[i].end; booked = booked[1:] {
			all = append(all, booked[0])
		}
		all = append(all, event{sim.running[i].end, +1, sim.running[i].hold})
	}
	sim.work += len(all)
	return append(all, booked...)
}

// during is what stays free from one time to another, given the state at the
// first: for each account, its lowest balance.
func (sim *simulation) during(at *state, from, until int64) *state {
	last := from
	for _, b := range sim.bookings {
		if b.start < until {
			last = max(last, b.start)
		}
	}
	if last == from {
		return at
	}
	sim.window.copyFrom(at)
	sim.work += len(at.balance) / 8
	change := map[int]amount.Amount{}
	for _, e := range sim.events(from, last+1) {
		for _, each := range e.hold {
			change[each.account] += e.sign * each.amount
			if lower := sim.window.balance[each.account] - (at.balance[each.account] + change[each.account]); lower > 0 {
				sim.post(sim.window, hold{{each.account, lower}}, -1)
			}
		}
	}
	return sim.window
}

// keepsBooking carries a job's booking over from the last cycle, and starts the
// job when its time has come. A booking is made again once a job ahead of it has
// done something that it did not count on.
func (sim *simulation) keepsBooking(t *simJob) bool {
	b := t.booking
	if b == nil {
		return false
	}
	turnsMayChange := sim.Policy.Fairshare && len(sim.projects) > 1
	if b.start < sim.now || turnsMayChange || (sim.disturbed && !sim.stillHolds(b)) {
		t.booking = nil
		t.class.stuck = false
		sim.disturbed = true
		return false
	}
	if b.start == sim.now {
		sim.start(t, b)
	} else {
		sim.bookings = append(sim.bookings, b)
		t.class.cursor++
		t.class.stuck = false
	}
	return true
}

func (sim *simulation) stillHolds(b *run) bool {
	sim.ahead.copyFrom(sim.state)
	for _, e := range sim.events(sim.now, b.start+1) {
		sim.post(sim.ahead, e.hold, e.sign)
	}
	return sim.during(sim.ahead, b.start, b.end).covers(b.hold)
}

// book finds the earliest start that delays no booking before it. It reports
// whether the class's next job should get a turn.
func (sim *simulation) book(t *simJob) bool {
	c := t.class
	if len(sim.bookings) >= mostBookings {
		sim.bookingsRanOut = true
		return false
	}
	if c.atOnce > 0 && c.running+c.cursor >= c.atOnce {
		return false
	}
	sim.ahead.copyFrom(sim.state)
	events := sim.events(sim.now, forever)
	var freed []hold
	stuck := false
	for i, e := range events {
		sim.post(sim.ahead, e.hold, e.sign)
		if e.sign > 0 {
			freed = append(freed, e.hold)
		}
		moreAtOnce := i+1 < len(events) && events[i+1].at == e.at
		if moreAtOnce || freed == nil || sim.ahead.freeSlots < c.leastSlots || sim.exhausted() {
			continue
		}
		if !stuck || c.couldUse(sim.ahead, freed) {
			var l *run
			l, stuck = sim.runAt(t, e.at)
			if l != nil {
				t.booking = l
				t.booked = true
				sim.bookings = append(sim.bookings, l)
				sim.disturbed = true
				c.cursor++
				return true
			}
		}
		freed = nil
	}
	// It never fits for its whole run, though a shorter job of its class might.
	return sim.skipLonger(c, t.runsFor(c.routes[0])-1)
}

// runAt places a job at a future time, in the state ahead. stuck reports that
// only a freed host can change the answer.
func (sim *simulation) runAt(t *simJob, at int64) (l *run, stuck bool) {
	c := t.class
	length := t.runsFor(sim.routeIn(sim.ahead, c))
	view := sim.during(sim.ahead, at, at+length)
	if view.freeSlots < c.leastSlots {
		return nil, false
	}
	route, decision := sim.decision(view, t, at)
	if decision.Winner != nil && t.runsFor(route) <= length {
		return sim.runOf(t, route, decision.Winner, view, at), false
	}
	return nil, c.steady && route.Allowances == nil
}

// heldBack handles a job that fits now but would delay a booking.
func (sim *simulation) heldBack(t *simJob, route *engine.Job) bool {
	c := t.class
	length := t.runsFor(route)
	var inTheWay []*run
	for _, b := range sim.bookings {
		if b.start < sim.now+length {
			inTheWay = append(inTheWay, b)
		}
	}
	sort.SliceStable(inTheWay, func(i, j int) bool { return inTheWay[i].start < inTheWay[j].start })
	// Any job of the class that lasts past the same bookings is held back too.
	longest := inTheWay[len(inTheWay)-1].start - sim.now
	for i := c.cursor; sim.explains && i < len(c.waiting) && c.waiting[i].runsFor(route) > longest; i++ {
		other := c.waiting[i]
		runs := other.runsFor(route)
		at := sim.Texts.Locate(other.submission.Routes[0].Where("-W"))
		reason := explain.Reserved(inTheWay[0].owner.name, inTheWay[0].start, phrase.If(runs == forever, 0, runs), at)
		other.reason = &reason
		other.windows = nil
		for _, b := range inTheWay {
			other.windows = append(other.windows, b.start)
		}
		if c.reserves {
			break
		}
	}
	if c.reserves && len(sim.bookings) < mostBookings {
		return sim.book(t)
	}
	if sim.explains && c.reserves {
		for _, other := range c.waiting[c.cursor:] {
			other.reason = t.reason
		}
	}
	return sim.skipLonger(c, longest)
}

// skipLonger moves a class's cursor past its next job, and past all that follow
// with a run limit above longest.
func (sim *simulation) skipLonger(c *class, longest int64) bool {
	rest := c.waiting[c.cursor+1:]
	skipped := slices.IndexFunc(rest, func(t *simJob) bool { return t.runsFor(c.routes[0]) <= longest })
	sim.work += phrase.If(skipped < 0, len(rest), skipped) / 8
	c.cursor += 1 + skipped
	return skipped >= 0
}
