package forecast

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
)

// This file looks ahead, at the ends of the running jobs and at the bookings of the jobs that have had their turn.

// change is an amount that comes to an account, or leaves it.
type change struct {
	at     clock.Seconds
	amount amount.Amount
	// isFloor is set on an amount that must be there at that instant, and is not taken.
	isFloor bool
}

// timeline is the coming changes to one account, each list in order of time.
type timeline struct{ ends, booked []change }

// event is a booking's start or end.
type event struct {
	at     clock.Seconds
	starts bool
	run    *run
}

func (bk *booker) timelineOf(account int) *timeline {
	if bk.timelines[account] == nil {
		bk.timelines[account] = &timeline{}
	}
	return bk.timelines[account]
}

// withChange keeps the order of turns at one instant, with ends before starts.
func withChange(changes []change, c change) []change {
	isEnd := func(c change) bool { return c.amount > 0 }
	at := sort.Search(len(changes), func(i int) bool {
		return changes[i].at > c.at || (changes[i].at == c.at && isEnd(c) && !isEnd(changes[i]))
	})
	return slices.Insert(changes, at, c)
}

func (bk *booker) began(r *run) {
	r.hasBegun = true
	r.around, r.selects = nil, nil
	if t := r.owner; t != nil {
		t.booking = nil
	}
	if bk.timelines != nil && r.end < clock.Never {
		at := sort.Search(len(bk.ending), func(i int) bool { return bk.ending[i].end > r.end })
		bk.ending = slices.Insert(bk.ending, at, r)
	}
	for i := 0; bk.timelines != nil && r.end < clock.Never && i < len(r.taken); i++ {
		line := bk.timelineOf(r.taken[i].account)
		line.ends = withChange(line.ends, change{at: r.end, amount: r.taken[i].amount})
	}
}

func (bk *booker) ended(r *run) {
	if bk.timelines != nil {
		// All that end at one moment go before the list is read again, so their order does not matter.
		bk.ending = bk.ending[1:]
	}
	for i := 0; bk.timelines != nil && i < len(r.taken); i++ {
		line := bk.timelines[r.taken[i].account]
		line.ends = line.ends[1:]
	}
	for _, s := range bk.watched {
		s.behindBookings.noteFreed(bk.state, r.taken)
	}
	bk.work += 2 * len(bk.watched) * len(r.taken)
}

// count makes a booking bind the jobs whose turn comes later in this cycle.
func (bk *booker) count(b *run) {
	b.countedIn = bk.cycles
	bk.bookings = append(bk.bookings, b)
	add := func(account int, c change) {
		line := bk.timelineOf(account)
		if len(line.booked) == 0 {
			bk.bookedAccounts = append(bk.bookedAccounts, account)
		}
		line.booked = withChange(line.booked, c)
	}
	for _, e := range b.floors {
		add(e.account, change{at: b.start, amount: -e.amount, isFloor: true})
	}
	for _, e := range b.taken {
		add(e.account, change{at: b.start, amount: -e.amount})
		add(e.account, change{at: b.end, amount: e.amount})
	}
	bk.work += 10 * len(b.taken)
}

func (bk *booker) beginCycle() {
	for _, account := range bk.bookedAccounts {
		line := bk.timelines[account]
		line.booked = line.booked[:0]
	}
	bk.bookedAccounts = bk.bookedAccounts[:0]
	bk.bookings = bk.bookings[:0]
}

// allInPlace reports whether some bookings still take what they did: each has had its turn in this cycle, or has begun.
func (bk *booker) allInPlace(bookings []*run) bool {
	for _, b := range bookings {
		// A floor is gone once its job has begun.
		if b.countedIn != bk.cycles && (!b.hasBegun || b.floors != nil) {
			return false
		}
	}
	return true
}

// inTheWay lists the bookings that start after one time and before another.
func (bk *booker) inTheWay(after, before clock.Seconds) (bookings []*run) {
	for _, b := range bk.bookings {
		if after < b.start && b.start < before {
			bookings = append(bookings, b)
		}
	}
	return bookings
}

// lowest is the least balance of an account from one time until another, given the state at a time no later.
func (bk *booker) lowest(s *state, account int, at, from, until clock.Seconds) amount.Amount {
	balance := s.balance[account]
	if bk.timelines == nil || bk.timelines[account] == nil {
		return balance
	}
	ends := bk.timelines[account].ends
	endUpTo := func(time clock.Seconds) {
		for ; len(ends) > 0 && ends[0].at <= time; ends = ends[1:] {
			if ends[0].at > at {
				balance += ends[0].amount
			}
		}
	}
	booked := bk.timelines[account].booked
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
	bk.work += (len(bk.timelines[account].ends) - len(ends)) / 4
	return lowest
}

// during is what stays free for a class from one time to another, given the state at the first.
func (bk *booker) during(s *state, c *class, from, until clock.Seconds) *state {
	bk.work += bk.window.copyFrom(s, c)/8 + 2*len(bk.bookedAccounts)
	for _, account := range bk.bookedAccounts {
		if lower := s.balance[account] - bk.lowest(s, account, from, from, until); lower > 0 {
			bk.post(bk.window, entries{{account, lower}}, -1)
		}
	}
	return bk.window
}

// instants takes the state ahead through each time at which something ends, or a delay is over.
// It gives what was freed since the time before.
func (bk *booker) instants(c *class) iter.Seq2[clock.Seconds, []entries] {
	var events []event
	for _, b := range bk.bookings {
		events = append(events, event{b.start, true, b}, event{b.end, false, b})
	}
	for _, delay := range append(c.delays(), bk.comingEdges()...) {
		if delay > bk.now {
			events = append(events, event{delay, false, &run{}})
		}
	}
	slices.SortFunc(events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	return func(yield func(clock.Seconds, []entries) bool) {
		bk.work += bk.ahead.copyFrom(bk.state, c) / 8
		running := bk.ending
		var freed []entries
		for {
			at := clock.Never
			if len(events) > 0 {
				at = events[0].at
			}
			if len(running) > 0 {
				at = min(at, running[0].end)
			}
			if at >= clock.Never {
				return
			}
			freed = freed[:0]
			for ; len(running) > 0 && running[0].end == at; running = running[1:] {
				freed = append(freed, running[0].taken)
			}
			due := sort.Search(len(events), func(i int) bool { return events[i].at > at })
			for _, e := range events[:due] {
				if !e.starts {
					freed = append(freed, e.run.taken)
				}
			}
			for _, h := range freed {
				bk.post(bk.ahead, h, +1)
				bk.work += len(h)
			}
			for _, e := range events[:due] {
				if e.starts {
					bk.post(bk.ahead, e.run.taken, -1)
				}
				if e.starts && e.run.floors != nil {
					freed = append(freed, e.run.taken)
				}
			}
			events = events[due:]
			if len(freed) > 0 && !yield(at, freed) {
				return
			}
		}
	}
}

// comingEdges lists the next few moments at which an advance reservation may end.
func (bk *booker) comingEdges() (edges []clock.Seconds) {
	const most = 32
	for at := bk.now; bk.HasReservations() && at < clock.Never && len(edges) < most; {
		at = bk.NextEdge(at, true)
		edges = append(edges, at)
	}
	return edges
}
