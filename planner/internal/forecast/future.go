package forecast

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/amount"
)

// This file looks ahead, at the ends of the running jobs and at the bookings of the jobs that have had their turn.

// change is an amount that comes to an account, or leaves it.
type change struct {
	at     int64
	amount amount.Amount
	// isFloor is set on an amount that must be there at that instant, and is not taken.
	isFloor bool
}

// timeline is the coming changes to one account, each list in order of time.
type timeline struct{ ends, booked []change }

// event is a booking's start or end.
type event struct {
	at     int64
	starts bool
	run    *run
}

func (sim *simulation) timelineOf(account int) *timeline {
	if sim.timelines[account] == nil {
		sim.timelines[account] = &timeline{}
	}
	return sim.timelines[account]
}

// withChange keeps the order of turns at one instant, with ends before starts.
func withChange(changes []change, c change) []change {
	isEnd := func(c change) bool { return c.amount > 0 }
	at := sort.Search(len(changes), func(i int) bool {
		return changes[i].at > c.at || (changes[i].at == c.at && isEnd(c) && !isEnd(changes[i]))
	})
	return slices.Insert(changes, at, c)
}

// addWorkload sorts first, so that no list is inserted into.
func (sim *simulation) addWorkload(runs []*run) {
	byEnd := map[int64][]*run{}
	for _, r := range runs {
		byEnd[r.end] = append(byEnd[r.end], r)
	}
	runs = runs[:0]
	for _, end := range slices.Sorted(maps.Keys(byEnd)) {
		runs = append(runs, byEnd[end]...)
	}
	for _, r := range runs {
		sim.addEnds(r)
	}
	slices.Reverse(runs)
	sim.running = runs
}

func (sim *simulation) addRunning(r *run) {
	at := sort.Search(len(sim.running), func(i int) bool { return sim.running[i].end < r.end })
	sim.running = slices.Insert(sim.running, at, r)
	sim.addEnds(r)
}

func (sim *simulation) addEnds(r *run) {
	sim.entries += len(r.hold)
	for i := 0; sim.timelines != nil && r.end < forever && i < len(r.hold); i++ {
		line := sim.timelineOf(r.hold[i].account)
		line.ends = withChange(line.ends, change{at: r.end, amount: r.hold[i].amount})
	}
}

// takeEnded removes the running job that ends first.
func (sim *simulation) takeEnded() *run {
	ended := sim.running[len(sim.running)-1]
	sim.running = sim.running[:len(sim.running)-1]
	sim.entries -= len(ended.hold)
	for i := 0; sim.timelines != nil && i < len(ended.hold); i++ {
		line := sim.timelines[ended.hold[i].account]
		line.ends = line.ends[1:]
	}
	return ended
}

// count makes a booking bind the jobs whose turn comes later in this cycle.
func (sim *simulation) count(b *run) {
	b.countedIn = sim.cycles
	sim.bookings = append(sim.bookings, b)
	add := func(account int, c change) {
		line := sim.timelineOf(account)
		if len(line.booked) == 0 {
			sim.bookedAccounts = append(sim.bookedAccounts, account)
		}
		line.booked = withChange(line.booked, c)
	}
	for _, e := range b.floors {
		add(e.account, change{at: b.start, amount: -e.amount, isFloor: true})
	}
	for _, e := range b.hold {
		add(e.account, change{at: b.start, amount: -e.amount})
		add(e.account, change{at: b.end, amount: e.amount})
	}
	sim.work += 10 * len(b.hold)
}

func (sim *simulation) clearBookings() {
	for _, account := range sim.bookedAccounts {
		line := sim.timelines[account]
		line.booked = line.booked[:0]
	}
	sim.bookedAccounts = sim.bookedAccounts[:0]
	sim.bookings = sim.bookings[:0]
}

// allInPlace reports whether some bookings still take what they did: each has had its turn in this cycle, or has begun.
func (sim *simulation) allInPlace(bookings []*run) bool {
	for _, b := range bookings {
		// A floor is gone once its job has begun.
		if b.countedIn != sim.cycles && (!b.hasBegun || b.floors != nil) {
			return false
		}
	}
	return true
}

// inTheWay lists the bookings that start after one time and before another.
func (sim *simulation) inTheWay(after, before int64) (bookings []*run) {
	for _, b := range sim.bookings {
		if after < b.start && b.start < before {
			bookings = append(bookings, b)
		}
	}
	return bookings
}

// lowest is the least balance of an account from one time until another, given the state at a time no later.
func (sim *simulation) lowest(s *state, account int, at, from, until int64) amount.Amount {
	balance := s.balance[account]
	if sim.timelines == nil || sim.timelines[account] == nil {
		return balance
	}
	ends := sim.timelines[account].ends
	endUpTo := func(time int64) {
		for ; len(ends) > 0 && ends[0].at <= time; ends = ends[1:] {
			if ends[0].at > at {
				balance += ends[0].amount
			}
		}
	}
	booked := sim.timelines[account].booked
	for ; len(booked) > 0 && booked[0].at <= from; booked = booked[1:] {
		if booked[0].at > at && !booked[0].isFloor {
			balance += booked[0].amount
		}
	}
	endUpTo(from)
	lowest := balance
	// Only a booking lowers a balance.
	for ; len(booked) > 0 && booked[0].at < until; booked = booked[1:] {
		endUpTo(booked[0].at)
		lowest = min(lowest, balance+booked[0].amount)
		if !booked[0].isFloor {
			balance += booked[0].amount
		}
	}
	sim.work += (len(sim.timelines[account].ends) - len(ends)) / 4
	return lowest
}

// during is what stays free for a class from one time to another, given the state at the first.
func (sim *simulation) during(s *state, c *class, from, until int64) *state {
	sim.work += sim.window.copyFrom(s, c)/8 + 2*len(sim.bookedAccounts)
	for _, account := range sim.bookedAccounts {
		if lower := s.balance[account] - sim.lowest(s, account, from, from, until); lower > 0 {
			sim.post(sim.window, hold{{account, lower}}, -1)
		}
	}
	return sim.window
}

// instants takes the state ahead through each time at which something ends, or a delay is over.
// It gives what was freed since the time before.
func (sim *simulation) instants(c *class) iter.Seq2[int64, []hold] {
	var events []event
	for _, b := range sim.bookings {
		events = append(events, event{b.start, true, b}, event{b.end, false, b})
	}
	for _, delay := range c.delays() {
		if delay > sim.now {
			events = append(events, event{delay, false, &run{}})
		}
	}
	slices.SortFunc(events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	return func(yield func(int64, []hold) bool) {
		sim.work += sim.ahead.copyFrom(sim.state, c) / 8
		running := sim.running
		var freed []hold
		for {
			at := int64(forever)
			if len(events) > 0 {
				at = events[0].at
			}
			if len(running) > 0 {
				at = min(at, running[len(running)-1].end)
			}
			if at >= forever {
				return
			}
			freed = freed[:0]
			for ; len(running) > 0 && running[len(running)-1].end == at; running = running[:len(running)-1] {
				freed = append(freed, running[len(running)-1].hold)
			}
			due := sort.Search(len(events), func(i int) bool { return events[i].at > at })
			for _, e := range events[:due] {
				if !e.starts {
					freed = append(freed, e.run.hold)
				}
			}
			for _, h := range freed {
				sim.post(sim.ahead, h, +1)
				sim.work += len(h)
			}
			for _, e := range events[:due] {
				if e.starts {
					sim.post(sim.ahead, e.run.hold, -1)
				}
				if e.starts && e.run.floors != nil {
					freed = append(freed, e.run.hold)
				}
			}
			events = events[due:]
			if len(freed) > 0 && !yield(at, freed) {
				return
			}
		}
	}
}
