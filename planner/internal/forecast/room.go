package forecast

import (
	"fmt"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// This file spares decisions whose answer is known. It changes no start.

// room is what a simulation knows of the hosts that have a free slot.
type room struct {
	// open lists them, the most recently freed first, and freed those since the last cycle.
	open, freed []int32
	// freedIn is the cycle before which each host last got slots back.
	freedIn []int
	// version counts the changes to the state.
	version int

	// withheld has what advance reservations keep from the jobs of each length, in this cycle.
	withheld map[lengthOfJob]*withheld
	// withheldByKey lets one set of reservations be the same value in every cycle.
	withheldByKey map[string]*withheld
}

// shape is a shapeKind in one simulation.
type shape struct {
	*shapeKind
	of *engine.Prepared
	// gauges is nil where only a decision can tell.
	gauges []engine.Gauge
	// shortage is the last one on the hosts as they are, and shortages the last under each set of reservations.
	shortage
	shortages map[*withheld]*shortage
	// behindBookings is the last failure on what bookings left of the hosts.
	behindBookings *failure
	explained      explanation
}

// shortage stands until freed hosts make up what was lacking.
type shortage struct {
	// lacks is in tasks, and 0 where nothing is known to be lacking.
	lacks int
	// since is the cycle in which that was measured. It stood in the cycle seenIn, within which room only shrinks.
	since, seenIn int
	// gained is at least the room that had come back by then.
	gained int
	// failedAt is the version of the state on which a shape failed that is not steady.
	failedAt int
}

// withheld is some advance reservations, with the slots that they take on each host.
type withheld struct {
	kept  []engine.Kept
	slots []amount.Amount
}

type lengthOfJob struct {
	runsAtMost clock.Seconds
	own        string
}

func (sim *simulation) openHosts() {
	sim.version = 1
	sim.freedIn = make([]int, sim.table.Len())
	sim.open = []int32{}
	for host := range sim.freedIn {
		sim.open = append(sim.open, int32(host))
	}
	sim.dropFullHosts()
}

func (sim *simulation) dropFullHosts() {
	sim.open = slices.DeleteFunc(sim.open, func(host int32) bool {
		return sim.state.balance[host] < amount.One || !sim.usable(int(host))
	})
}

// giveBack is for the time between two cycles.
func (sim *simulation) giveBack(h entries) {
	sim.post(sim.state, h, +1)
	for _, e := range h {
		// The first accounts are the hosts' slots.
		if e.account < len(sim.freedIn) && sim.freedIn[e.account] <= sim.cycles {
			sim.freedIn[e.account] = sim.cycles + 1
			sim.freed = append(sim.freed, int32(e.account))
		}
	}
	sim.work += 2 * len(h)
}

func (sim *simulation) sortOpenHosts() {
	isFreedAgain := func(host int32) bool { return sim.freedIn[host] == sim.cycles }
	sim.open = slices.Insert(slices.DeleteFunc(sim.open, isFreedAgain), 0, sim.freed...)
	sim.dropFullHosts()
	sim.freed = sim.freed[:0]
	sim.version++
	clear(sim.withheld)
	sim.work += 2 * len(sim.open)
}

// withheldFrom is nil for a job that runs into no advance reservation if it starts now.
func (sim *simulation) withheldFrom(j *engine.Prepared) *withheld {
	if !sim.HasReservations() {
		return nil
	}
	if sim.withheld == nil {
		sim.withheld, sim.withheldByKey = map[lengthOfJob]*withheld{}, map[string]*withheld{}
	}
	length := lengthOfJob{j.RunsAtMost(), j.AdvanceReservation}
	if _, known := sim.withheld[length]; !known {
		sim.withheld[length] = sim.newWithheld(sim.ReservationsAgainst(j, sim.now))
	}
	return sim.withheld[length]
}

func (sim *simulation) newWithheld(against []engine.Kept) *withheld {
	sim.work += 500
	key := ""
	for _, kept := range against {
		key += fmt.Sprint(kept.Name, " ", kept.During.From <= 0, " ")
	}
	if against != nil && sim.withheldByKey[key] == nil {
		w := &withheld{against, make([]amount.Amount, sim.table.Len())}
		for _, kept := range against {
			for _, slots := range kept.Slots {
				w.slots[slots.Host] += slots.Amount
			}
		}
		sim.withheldByKey[key] = w
		sim.entriesHeld += len(w.slots)
	}
	return sim.withheldByKey[key]
}

func (s *shape) shortageUnder(w *withheld) *shortage {
	if w == nil {
		return &s.shortage
	}
	if s.shortages == nil {
		s.shortages = map[*withheld]*shortage{}
	}
	if s.shortages[w] == nil {
		s.shortages[w] = &shortage{}
	}
	return s.shortages[w]
}

// withinLimits is false when every choice asks for more than some limit has left.
func (r *route) withinLimits(s *state) bool {
	for _, least := range r.least {
		if s.covers(least) {
			return true
		}
	}
	return false
}

// mayFit is false when a class cannot start now, which needs no decision to see.
func (sim *simulation) mayFit(c *class) bool {
	if sim.state.freeSlots < c.leastSlots {
		return false
	}
	for i := range c.routes {
		r := &c.routes[i]
		if r.withinLimits(sim.state) && sim.mayFitOnHosts(r.shape, sim.withheldFrom(r.Prepared)) {
			return true
		}
	}
	return false
}

func (sim *simulation) mayFitOnHosts(s *shape, w *withheld) bool {
	known := s.shortageUnder(w)
	if known.failedAt == sim.version || (known.lacks > 0 && sim.stillLacks(s, w, known)) {
		return false
	}
	lacks := sim.lacking(s, w)
	// Where it fits, the old shortage is kept: once others have taken the freed hosts, it stands again.
	if lacks > 0 {
		*known = shortage{lacks: lacks, since: sim.cycles, seenIn: sim.cycles}
	}
	return lacks == 0
}

// stillLacks looks only at the hosts that were freed since a shortage was measured.
func (sim *simulation) stillLacks(s *shape, w *withheld, known *shortage) bool {
	if known.seenIn == sim.cycles {
		return true
	}
	isOlder := func(i int) bool { return sim.freedIn[sim.open[i]] <= known.since }
	freed := sim.open[:sort.Search(len(sim.open), isOlder)]
	gained := sim.gainOn(freed, s, w, known.lacks)
	if gained >= known.lacks {
		return false
	}
	known.gained, known.seenIn = gained, sim.cycles
	if gained == 0 {
		known.since = sim.cycles
	}
	return true
}

// gainOn is at least the room that some freed hosts add for a shape, or else enough.
func (sim *simulation) gainOn(freed []int32, s *shape, w *withheld, enough int) (gained int) {
	for i := range s.gauges {
		gained = max(gained, sim.roomOn(freed, s, &s.gauges[i], w, enough))
	}
	return gained
}

// knownToLack is the least that a shape lacks on the state as it is, as far as is known.
func (sim *simulation) knownToLack(s *shape, w *withheld) int {
	known := s.shortageUnder(w)
	if sim.mayFitOnHosts(s, w) || known.seenIn != sim.cycles {
		return 0
	}
	return known.lacks - known.gained
}

// lacking is the least room, in tasks, that the hosts must gain before a shape may fit.
func (sim *simulation) lacking(s *shape, w *withheld) int {
	if s.gauges == nil {
		return 0
	}
	lacks := amount.MaxTasks
	for i := range s.gauges {
		gauge := &s.gauges[i]
		lacks = min(lacks, gauge.Tasks()-sim.roomOn(sim.open, s, gauge, w, gauge.Tasks()))
	}
	return max(0, lacks)
}

// roomOn adds up the room on some hosts, until it has enough.
func (sim *simulation) roomOn(hosts []int32, s *shape, gauge *engine.Gauge, w *withheld, enough int) (room int) {
	for visited, host := range hosts {
		if room += sim.roomOnHost(host, s, gauge, w); room >= enough {
			hosts = hosts[:visited]
			break
		}
	}
	sim.work += len(hosts)
	return room
}

func (sim *simulation) roomOnHost(host int32, s *shape, gauge *engine.Gauge, w *withheld) int {
	slots := sim.state.balance[host]
	if slots < amount.One || !s.reach.Has[host] {
		return 0
	}
	if w != nil {
		slots -= w.slots[host]
	}
	return gauge.RoomOn(int(host), slots)
}

// noteFailure remembers a decision that failed on the state as it is.
func (sim *simulation) noteFailure(s *shape, w *withheld, d *engine.Decision) {
	known := s.shortageUnder(w)
	switch lacks, isOnHosts := lackOf(d); {
	case !isOnHosts:
	case s.isSteady:
		*known = shortage{lacks: lacks, since: sim.cycles, seenIn: sim.cycles}
	default:
		known.failedAt = sim.version
	}
}

// lackOf is the least that any attempt of a failed decision lacked, if they all got as far as the hosts.
func lackOf(d *engine.Decision) (lacks int, isOnHosts bool) {
	lacks = amount.MaxTasks
	for _, attempt := range d.Attempts {
		if attempt.Obstacles != nil {
			return 0, false
		}
		lacks = min(lacks, attempt.Lacks)
	}
	return lacks, true
}

// among lists the hosts that a decision on the state as it is need look at.
func (sim *simulation) among(s *shape) []int32 {
	hosts := []int32{}
	for _, host := range sim.open {
		if sim.state.balance[host] < amount.One || !s.reach.Has[host] {
			continue
		}
		if len(s.gauges) != 1 || s.gauges[0].HasNeedsOn(int(host)) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
