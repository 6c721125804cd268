package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// This file spares a booker the decisions whose answer is known. It changes no start.

// failure is a failed decision, which stands until freed hosts make up what it lacked.
type failure struct {
	// gauges read the state that the failure is followed in.
	gauges []engine.Gauge
	lacks  int
	freed  []int
	// around is the bookings that were in the way, and lastStart the latest of their starts.
	around    []*run
	lastStart clock.Seconds
	// standsIn is the last cycle in which it was found to stand. Within a cycle, room only shrinks.
	standsIn int
}

// failureIn is nil where a decision tells nothing of later ones.
func (bk *booker) failureIn(in *state, s *shape, d *engine.Decision) *failure {
	lacks, isOnHosts := lackOf(d)
	if !s.isSteady || !isOnHosts || bk.HasReservations() {
		return nil
	}
	return &failure{gauges: s.of.Gauges(in.cluster), lacks: lacks, lastStart: -1}
}

func (bk *booker) noteFailureBehind(bookings []*run, s *shape, d *engine.Decision) {
	f := bk.failureIn(bk.state, s, d)
	if f == nil {
		return
	}
	f.around = bookings
	for _, b := range bookings {
		f.lastStart = max(f.lastStart, b.start)
	}
	if s.behindBookings == nil {
		bk.watched = append(bk.watched, s)
	}
	s.behindBookings = f
}

func (f *failure) roomOn(host int, slots amount.Amount) (room int) {
	for i := range f.gauges {
		room = max(room, f.gauges[i].RoomOn(host, slots))
	}
	return room
}

// noteFreed tells a failure of the hosts that a job has given back. f may be nil.
func (f *failure) noteFreed(in *state, h entries) {
	if f == nil {
		return
	}
	for _, e := range h {
		// The first accounts are the hosts' slots.
		if e.account < in.cluster.Len() && f.roomOn(e.account, in.balance[e.account]) > 0 {
			f.freed = append(f.freed, e.account)
		}
	}
}

// standsUntil reports whether a failure holds for a job that runs from one time until another, and so needs what
// bookings leave. f may be nil.
func (bk *booker) standsUntil(f *failure, in *state, at, until clock.Seconds) bool {
	if f == nil {
		return false
	}
	slices.Sort(f.freed)
	// A host without room comes onto the list again when it is freed again.
	lacksRoom := func(host int) bool { return f.roomOn(host, in.balance[host]) == 0 }
	f.freed = slices.DeleteFunc(slices.Compact(f.freed), lacksRoom)
	bk.work += 10 * len(f.freed)
	gained := 0
	for _, host := range f.freed {
		if gained += f.roomOn(host, bk.lowest(in, host, at, at, until)); gained >= f.lacks {
			return false
		}
	}
	return true
}

// failsBehindBookings reports whether a job that runs until some time is known to delay a booking, or not to fit.
func (bk *booker) failsBehindBookings(s *shape, until clock.Seconds) bool {
	f := s.behindBookings
	switch {
	case f == nil || until <= f.lastStart || !bk.allInPlace(f.around):
		return false
	case f.standsIn == bk.cycles:
	case bk.standsUntil(f, bk.state, bk.now, f.lastStart+1):
		f.standsIn = bk.cycles
	default:
		return false
	}
	return true
}
