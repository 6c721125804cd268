package cluster

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
)

// AdvanceReservation is slots that are set aside for a time.
type AdvanceReservation struct {
	// ID may be cut to 11 characters, as plain brsvs does.
	ID string
	// Hosts names hosts as they were printed, and Slots has an entry for each of those.
	Hosts []string
	Slots []ReservedSlots
	// Recurs is the window of one that comes every day or week. Any other lasts From one stamp To another, and has no
	// To if it has no end. All three are nil where the window could not be read.
	Recurs   *clock.Window
	From, To *clock.Stamp
}

// ReservedSlots is what a reservation has on one host: InUse of its Total, or the Whole host.
type ReservedSlots struct {
	InUse, Total int
	Whole        bool
}

// Turn is the period of the reservation that holds a moment, or else the first after it. ok is false if none is
// to come, or none is known.
func (r *AdvanceReservation) Turn(c clock.Clock, moment clock.Seconds) (turn clock.Period, ok bool) {
	switch {
	case !r.IsTimed(c):
		return turn, false
	case r.Recurs != nil:
		return c.Turn(*r.Recurs, moment), true
	}
	turn = clock.Period{From: c.Nearest(*r.From), To: clock.Never}
	if r.To != nil {
		turn.To = c.Nearest(*r.To)
	}
	// Each end of a long one may be nearest to now in another year. Only one that has not ended is listed.
	switch {
	case turn.From <= turn.To || r.From.Year > 0:
	case turn.To > 0:
		turn.From = c.Nearest(inYear(*r.From, c.At(turn.From).Year()-1))
	default:
		turn.To = c.Nearest(inYear(*r.To, c.At(turn.To).Year()+1))
	}
	return turn, turn.To > moment
}

func inYear(stamp clock.Stamp, year int) clock.Stamp {
	stamp.Year = year
	return stamp
}

// IsTimed reports whether it is known when the reservation is in force.
func (r *AdvanceReservation) IsTimed(c clock.Clock) bool {
	return c.Known() && (r.Recurs != nil || r.From != nil)
}

// WallTime is how long a run limit that counts on one host lasts on another, by their CPU factors.
// Either host may be -1.
func (c *Cluster) WallTime(limit clock.Seconds, reference, runsOn int) clock.Seconds {
	if reference < 0 || runsOn < 0 || limit >= clock.Never {
		return limit
	}
	factors := c.Resources["cpuf"]
	ofReference, ofOwn := factors.FreeAt(reference), factors.FreeAt(runsOn)
	if !(ofReference > 0 && ofOwn > 0) {
		return limit
	}
	return clock.Seconds(float64(limit) * float64(ofReference/ofOwn))
}

// WithoutSlots is the cluster with some free slots taken away, as far as it has them.
func (c *Cluster) WithoutSlots(taken []Release) *Cluster {
	slots := Resource{Free: make([]amount.Amount, c.Len()), Total: c.Slots().Total}
	for host := range slots.Free {
		slots.Free[host] = c.Slots().FreeAt(host)
	}
	for _, each := range taken {
		free, _ := slots.Available(each.Host)
		slots.Free[each.Host] = max(0, min(free, amount.Of(amount.MaxTasks))-each.Amount)
	}
	less := c.Copy()
	less.Resources["slots"] = &slots
	return less
}
