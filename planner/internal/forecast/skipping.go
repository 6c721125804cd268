package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// This file spares decisions whose answer is known. It changes no start.

// shape is what classes ask of the hosts. Where one of them fails there, all do, whoever their jobs belong to.
type shape struct {
	// smallest has a term for each choice. It is nil unless more room can only help.
	smallest []engine.Smallest
	// onHosts is the last failure on the hosts as they were, and behindBookings the last on what bookings left of them.
	onHosts, behindBookings *failure
	// failedAt is the last outcome of a shape without smallest: the count of cycles and starts when it failed.
	failedAt int
}

// failure is a failed decision, which stands until freed hosts make up what it lacked.
type failure struct {
	lacks int
	freed []int
	// around is the bookings that were in the way, and lastStart the latest of their starts.
	around    []*run
	lastStart clock.Seconds
	// standsIn is the last cycle in which it was found to stand. Within a cycle, room only shrinks.
	standsIn int
}

func (sim *simulation) shapeOf(j *engine.Prepared) *shape {
	steady := j.MoreRoomOnlyHelps(sim.table, sim.changes)
	// Any other job's limits may be what makes it fail on the hosts.
	key := j.Key()
	if steady {
		key = j.KeyOnHosts()
	}
	if sim.shapeByKey[key] == nil {
		s := &shape{}
		for _, choice := range j.Valid() {
			if steady {
				s.smallest = append(s.smallest, choice.Terms[0].Smallest())
			}
		}
		sim.shapeByKey[key] = s
		sim.shapes = append(sim.shapes, s)
	}
	return sim.shapeByKey[key]
}

// failureOf is nil where a decision tells nothing of later ones.
func (s *shape) failureOf(d *engine.Decision, around []*run) *failure {
	isObstructed := func(a *engine.Attempt) bool { return a.Obstacles != nil }
	if s.smallest == nil || slices.ContainsFunc(d.Attempts, isObstructed) {
		return nil
	}
	f := &failure{lacks: amount.MaxTasks, around: around, lastStart: -1}
	for _, attempt := range d.Attempts {
		f.lacks = min(f.lacks, attempt.Lacks)
	}
	for _, b := range around {
		f.lastStart = max(f.lastStart, b.start)
	}
	return f
}

func (s *shape) roomOn(in *state, host int, slots amount.Amount) (room int) {
	for _, term := range s.smallest {
		room = max(room, term.RoomOn(in.cluster, host, slots))
	}
	return room
}

// noteFreed tells a failure of the hosts that a hold has given back. f may be nil.
func (s *shape) noteFreed(f *failure, in *state, h entries) {
	if f == nil {
		return
	}
	for _, e := range h {
		// The first accounts are the hosts' slots.
		if e.account < in.cluster.Len() && s.roomOn(in, e.account, in.balance[e.account]) > 0 {
			f.freed = append(f.freed, e.account)
		}
	}
}

// stands reports whether a failure holds in a state, for a job that can use so many slots of each host. f may be nil.
func (sim *simulation) stands(s *shape, f *failure, in *state, slotsOn func(host int) amount.Amount) bool {
	if f == nil {
		return false
	}
	slices.Sort(f.freed)
	// A host without room comes onto the list again when it is freed again.
	f.freed = slices.DeleteFunc(slices.Compact(f.freed), func(host int) bool {
		return s.roomOn(in, host, in.balance[host]) == 0
	})
	sim.work += 10 * len(f.freed)
	gained := 0
	for _, host := range f.freed {
		if gained += s.roomOn(in, host, slotsOn(host)); gained >= f.lacks {
			return false
		}
	}
	return true
}

// failsOnHosts reports whether a shape is known not to fit now, bookings aside.
func (sim *simulation) failsOnHosts(s *shape) bool {
	f := s.onHosts
	switch {
	case f == nil:
		return s.failedAt == sim.cycles+sim.started
	case f.standsIn == sim.cycles:
	case sim.stands(s, f, sim.state, sim.state.slotsOn):
		f.standsIn = sim.cycles
	default:
		s.onHosts = nil
		return false
	}
	return true
}

// withinLimits is false when every choice asks for more than some limit has left.
func (r *route) withinLimits(s *state) bool { return slices.ContainsFunc(r.least, s.covers) }

// mayFit is false when a class cannot start now, which needs no decision to see.
func (sim *simulation) mayFit(c *class) bool {
	if sim.state.freeSlots < c.leastSlots {
		return false
	}
	for i := range c.routes {
		if r := &c.routes[i]; r.withinLimits(sim.state) && !sim.failsOnHosts(r.shape) {
			return true
		}
	}
	return false
}
