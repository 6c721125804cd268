package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// This file has the slots that are idle, and kept for someone else.

// The codes of what keeps them.
const (
	Reservation job.Code = "reservation"
	Reserved    job.Code = "reserved"
)

// Kept is slots that an advance reservation or a pending job keeps.
type Kept struct {
	Code job.Code
	// Name is the id of the reservation, or of the job.
	Name string
	// During is the reservation's period. Of a job it has the predicted start, which is Never where nothing is lent.
	During clock.Period
	Slots  []cluster.Release
	// Gap is the time between the turns of a reservation that recurs, and else Never.
	Gap clock.Seconds
	// priority is that of the job's queue.
	priority int
}

// Lends reports whether a job may borrow reserved slots at some moment: its limit must end by the predicted start.
func (k *Kept) Lends(j *Prepared, at clock.Seconds) bool {
	return j.InQueue.Backfill && k.During.From < clock.Never && at.Plus(j.RunsAtMost()) <= k.During.From
}

// SlotsEnding is the slots that a running job gives back on one host.
type SlotsEnding struct {
	At    clock.Seconds
	Slots int
}

// PredictedStart is the scheduler's guess for a job that lacks some slots, given the jobs on the hosts where it found
// a free one: when enough of those have ended, or else the last. It is Never with no job there.
func PredictedStart(lacks int, endings []SlotsEnding) clock.Seconds {
	slices.SortFunc(endings, func(a, b SlotsEnding) int { return cmp.Compare(a.At, b.At) })
	start := clock.Never
	for _, ending := range endings {
		start = ending.At
		if lacks -= ending.Slots; lacks <= 0 {
			break
		}
	}
	return start
}

// reservation is an advance reservation with its hosts looked up.
type reservation struct {
	*cluster.AdvanceReservation
	// slots are those of a whole turn, and unused those that its own jobs leave now.
	slots, unused []cluster.Release
}

// Index looks up the hosts of all that keeps slots. It is for the caller that makes the site, before any use.
func (s *Site) Index() {
	if s.Cluster == nil {
		return
	}
	for i := range s.Cluster.Reservations {
		s.reservations = append(s.reservations, s.lookUpReservation(&s.Cluster.Reservations[i]))
	}
	for _, record := range s.Roster.Jobs {
		if record.ReservedSlots != nil && record.Status.Waits() {
			s.Holders = append(s.Holders, s.holder(record))
		}
	}
}

func (s *Site) lookUpReservation(of *cluster.AdvanceReservation) reservation {
	found := reservation{AdvanceReservation: of}
	for i, slots := range of.Slots {
		total, unused := amount.Of(slots.Total), amount.Of(slots.Total-slots.InUse)
		if slots.Whole {
			total, unused = amount.Of(amount.MaxTasks), amount.Of(amount.MaxTasks)
		}
		hosts, _ := s.Cluster.Members(strings.TrimSuffix(of.Hosts[i], "/"), new(cluster.MaxHosts))
		for _, host := range hosts {
			found.slots = append(found.slots, cluster.Release{Host: host, Resource: "slots", Amount: total})
			found.unused = append(found.unused, cluster.Release{Host: host, Resource: "slots", Amount: unused})
		}
	}
	return found
}

func (s *Site) holder(record *job.Record) Kept {
	kept := Kept{Code: Reserved, Name: record.ID, Gap: clock.Never}
	if queue := s.Policy.Queue(record.Option("-q")); queue != nil {
		kept.priority = queue.Priority
	}
	least, _, _ := strings.Cut(record.Option("-n"), ",")
	lacks, _ := strconv.Atoi(least)
	given := map[int]amount.Amount{}
	for _, reserved := range record.ReservedSlots {
		lacks -= reserved.Slots
		host, found := s.Cluster.Find(reserved.Host)
		if !found {
			continue
		}
		// The table may be older or newer than the record, and show fewer slots in use.
		inUse := (s.Cluster.Slots().TotalAt(host) - s.Cluster.Slots().FreeAt(host)).Or(amount.Unbounded())
		slots := max(0, min(amount.Of(reserved.Slots), inUse-given[host]))
		given[host] += slots
		kept.Slots = append(kept.Slots, cluster.Release{Host: host, Resource: "slots", Amount: slots})
	}
	var endings []SlotsEnding
	for i := range s.Workload {
		for _, on := range s.Workload[i].Allocations {
			if _, reservesThere := given[on.Host]; reservesThere {
				endings = append(endings, SlotsEnding{s.Workload[i].End, on.Slots})
			}
		}
	}
	kept.During = clock.Period{From: PredictedStart(lacks, endings), To: clock.Never}
	return kept
}

// HasReservations reports whether a run limit can bear on where a job fits.
func (s *Site) HasReservations() bool { return s.reservations != nil }

// ReservationsAgainst lists the advance reservations that a job would run into, if it started at some moment.
// A job without a limit meets only those in force by then.
func (s *Site) ReservationsAgainst(j *Prepared, at clock.Seconds) (against []Kept) {
	end := at.Plus(j.RunsAtMost())
	if end == clock.Never {
		end = at + 1
	}
	for _, r := range s.reservations {
		turn, comes := r.Turn(s.Clock, at)
		if !comes || turn.From >= end || r.AdvanceReservation == j.ownReservation {
			continue
		}
		kept := Kept{Code: Reservation, Name: r.ID, During: turn, Slots: r.slots, Gap: clock.Never}
		if turn.From <= 0 {
			kept.Slots = r.unused
		}
		if r.Recurs != nil {
			kept.Gap = r.Recurs.Every - (turn.To - turn.From)
		}
		against = append(against, kept)
	}
	return against
}

// uncheckedReservations names the hosts of those that may be in a job's way, for all that is known.
func (s *Site) uncheckedReservations(j *Prepared) (hosts []string) {
	for _, r := range s.reservations {
		_, comes := r.Turn(s.Clock, 0)
		if !r.IsTimed(s.Clock) || r.Slots == nil || (comes && j.RunsAtMost() == clock.Never) {
			hosts = append(hosts, r.Hosts...)
		}
	}
	return hosts
}

// findOwnReservation holds a job with -U until its reservation begins.
func findOwnReservation(s *Site, j *Prepared) *Obstacle {
	if j.ownReservation == nil {
		return nil
	}
	turn, comes := j.ownReservation.Turn(s.Clock, j.elapsed)
	if !comes || turn.From <= j.elapsed {
		return nil
	}
	return &Obstacle{Code: Reservation, At: j.Where("-U"), ClearedBy: Time, Until: turn.From}
}
