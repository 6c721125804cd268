package triage

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// Draining is how some hosts empty of the jobs that run on them now.
type Draining struct {
	During clock.Period
	// Hit has the jobs that are still there when the period begins, the last to end first.
	Hit []Occupant
	// LastEnd is the last end that is known. Endless counts the jobs without one.
	LastEnd clock.Seconds
	Endless int
	// UnlistedSlots are in use there, and held by no job that is listed.
	UnlistedSlots int
}

// Occupant is a running job, with the slots that it has on the hosts in question.
type Occupant struct {
	*job.RunningJob
	Slots int
	Hosts []string
}

// Drain looks at the hosts that are closed for a period.
func Drain(site *engine.Site, hosts []int, during clock.Period) Draining {
	d := Draining{During: during}
	unlisted := slotsOfJobs(site, hosts)
	for i := range site.Workload {
		occupant := Occupant{RunningJob: &site.Workload[i]}
		for _, on := range occupant.Allocations {
			if _, isClosed := unlisted[on.Host]; isClosed {
				unlisted[on.Host] -= on.Slots
				occupant.Slots += on.Slots
				occupant.Hosts = append(occupant.Hosts, site.Cluster.Names[on.Host])
			}
		}
		d.add(occupant)
	}
	for _, slots := range unlisted {
		d.UnlistedSlots += max(0, slots)
	}
	slices.SortStableFunc(d.Hit, func(a, b Occupant) int { return cmp.Compare(b.End, a.End) })
	return d
}

// slotsOfJobs is what the table shows in use on each of some hosts, less what pending jobs have reserved there.
func slotsOfJobs(site *engine.Site, hosts []int) map[int]int {
	slots := site.Cluster.Slots()
	inUse := map[int]int{}
	for _, host := range hosts {
		inUse[host] = 0
		if free, total := slots.FreeAt(host), slots.TotalAt(host); free.Known() && total.Known() {
			inUse[host] = (total - free).Whole()
		}
	}
	for _, holder := range site.Holders {
		for _, reserved := range holder.Slots {
			if _, isAsked := inUse[reserved.Host]; isAsked {
				inUse[reserved.Host] -= reserved.Amount.Whole()
			}
		}
	}
	return inUse
}

func (d *Draining) add(o Occupant) {
	if o.Hosts == nil {
		return
	}
	if o.End == clock.Never {
		d.Endless++
	} else {
		d.LastEnd = max(d.LastEnd, o.End)
	}
	if o.End > d.During.From {
		d.Hit = append(d.Hit, o)
	}
}

// EmptyAt is Never where that is not known.
func (d *Draining) EmptyAt() clock.Seconds {
	if d.Endless > 0 || d.UnlistedSlots > 0 {
		return clock.Never
	}
	return d.LastEnd
}
