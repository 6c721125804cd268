package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// This file gives each job the hosts as it finds them.

// view is all that makes one job find other hosts than another does.
type view struct {
	sharesGPUs bool
	// withheld are advance reservations, and reserved the slots of other jobs. Those that it may take are in free.
	withheld, reserved, free []Kept
}

func (s *Site) viewOf(j *Prepared) (v view) {
	if j == nil {
		return v
	}
	v.sharesGPUs = j.SharesGPUs(s.Cluster)
	v.withheld = s.ReservationsAgainst(j, 0)
	for _, holder := range s.Holders {
		isOwn := holder.Name == j.ID
		// All reserved slots are let go at the start of a cycle, so a job that is tried earlier finds them free.
		goesFirst := j.InQueue.Pasted && j.InQueue.Priority > holder.priority
		if (isOwn && j.Listing != nil && j.Listing.ReservedSlots != nil) || goesFirst || holder.Lends(j, 0) {
			v.free = append(v.free, holder)
		} else if !isOwn {
			v.reserved = append(v.reserved, holder)
		}
	}
	return v
}

func (v view) key() string {
	names := []string{strconv.FormatBool(v.sharesGPUs)}
	for _, kept := range slices.Concat(v.withheld, v.free) {
		names = append(names, kept.Name, strconv.Itoa(int(kept.During.From)))
	}
	return strings.Join(names, "\x00")
}

func slotsOf(all []Kept) (slots []cluster.Release) {
	for _, kept := range all {
		slots = append(slots, kept.Slots...)
	}
	return slots
}

// WorldFor is the hosts as a job finds them, or nil without hosts. j may be nil.
func (s *Site) WorldFor(j *Prepared) *World {
	if s.Cluster == nil {
		return nil
	}
	v := s.viewOf(j)
	c := s.Cluster
	if v.sharesGPUs {
		c = withSharedGPUs(c)
	}
	if v.free != nil {
		c = c.Released(slotsOf(v.free))
	}
	return WorldWith(c, v.withheld, v.reserved)
}

// WorldWith is some hosts less what advance reservations withhold. The slots in reserved are in use on them already.
func WorldWith(c *cluster.Cluster, withheld, reserved []Kept) *World {
	w := NewWorld(c)
	w.reserved = reserved
	if withheld == nil {
		return w
	}
	less := NewWorld(c.WithoutSlots(slotsOf(withheld)))
	less.whole, less.withheld = w, withheld
	return less
}

// Whole is the world with no slot withheld for an advance reservation.
func (w *World) Whole() *World { return cmp.Or(w.whole, w) }

// Lasting is the whole world, with those hosts closed that a reservation never leaves to the job for long enough.
func (w *World) Lasting(j *Prepared) *World {
	var closed []int
	for _, kept := range w.withheld {
		limit := j.RunsAtMost()
		if kept.During.To < clock.Never && (kept.Gap >= limit || limit == clock.Never) {
			continue
		}
		for _, slots := range kept.Slots {
			if !(slots.Amount < w.Cluster.Slots().TotalAt(slots.Host)) {
				closed = append(closed, slots.Host)
			}
		}
	}
	if closed == nil {
		return w.Whole()
	}
	return NewWorld(w.Whole().Cluster.WithStatus(closed, "closed_Adm"))
}

// KeptFrom lists what alone keeps a job off the hosts: it would fit but for those. That is none for most jobs.
func (w *World) KeptFrom(j *Prepared) []Kept {
	whole := w.Whole()
	if w.withheld != nil {
		if won := whole.Decide(j, 0).Winner; won != nil {
			return onHostsOf(won, w.withheld)
		}
	}
	if whole.reserved == nil {
		return nil
	}
	if whole.unreserved == nil {
		whole.unreserved = NewWorld(whole.Cluster.Released(slotsOf(whole.reserved)))
	}
	if won := whole.unreserved.Decide(j, 0).Winner; won != nil {
		return onHostsOf(won, whole.reserved)
	}
	return nil
}

func onHostsOf(a *Attempt, all []Kept) []Kept {
	used := map[int]bool{}
	for _, part := range a.Parts() {
		used[part.Host] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(kept Kept) bool {
		return !slices.ContainsFunc(kept.Slots, func(slots cluster.Release) bool { return used[slots.Host] })
	})
}

// Worlds lets many jobs share the hosts that they find, with all that was worked out on those.
type Worlds struct {
	site   *Site
	byView map[string]*World
}

// Worlds starts with none.
func (s *Site) Worlds() Worlds { return Worlds{s, map[string]*World{}} }

// For is as WorldFor.
func (w Worlds) For(j *Prepared) *World {
	if w.site.Cluster == nil {
		return nil
	}
	key := w.site.viewOf(j).key()
	if w.byView[key] == nil {
		if len(w.byView) >= mostRemembered {
			clear(w.byView)
		}
		w.byView[key] = w.site.WorldFor(j)
		w.byView[key].RememberMore(w.site.Bounds)
	}
	return w.byView[key]
}

// SameWorld reports whether two variants of one job find the same hosts. a may be nil.
func (s *Site) SameWorld(a, b *Prepared) bool { return s.viewOf(a).key() == s.viewOf(b).key() }
