package engine

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// Gathers reports whether the job takes what is free while it does not fit, as it does in a queue of LSF's with
// SLOT_RESERVE or RESOURCE_RESERVE. Listed reserved slots show that, even if the queue is not known.
func (j *Prepared) Gathers() bool {
	hasReserved := j.Listing != nil && j.Listing.ReservedSlots != nil
	if j.Books || (!j.InQueue.Reserve && !hasReserved) {
		return false
	}
	return j.InQueue.ReservesMemory || j.Valid()[0].Counts.Min() > 1
}

// Gather is what such a job takes now: the free slots that it would run on, within its span. lacks counts the rest.
func (w *World) Gather(j *Prepared) (charges []cluster.Charge, lacks int) {
	choice := j.Valid()[0]
	taken := map[int32]bool{}
	for _, t := range choice.Terms {
		candidates := w.Candidates(j, t)
		hosts := candidates.Usable
		if !choice.IsCompound() && (t.Same != nil || t.Units != nil) {
			hosts = w.Decide(j.Only(choice), CountOnly).Lead().Scope.Hosts
		}
		hosts = slices.DeleteFunc(slices.Clone(hosts), func(host int32) bool {
			isTooSmall := w.Cluster.Slots().TotalAt(int(host)) < amount.Of(t.Part()*t.Cores)
			return taken[host] || isTooSmall
		})
		parts, left := gatherOn(hosts, candidates, t)
		for _, part := range parts {
			taken[int32(part.Host)] = true
		}
		charges = append(charges, t.Charges(w.Cluster, parts)...)
		lacks += left * t.Cores
	}
	return slices.DeleteFunc(charges, func(charge cluster.Charge) bool {
		return charge.Resource != "slots" && (charge.Resource != "mem" || !j.InQueue.ReservesMemory)
	}), lacks
}

// gatherOn fills hosts in order. Where the span allows only so many, it takes those with the most room.
func gatherOn(hosts []int32, candidates *Candidates, t *Term) (parts []place.Part, left int) {
	left = t.Counts.Min()
	mostOnOne := cmp.Or(t.Layout.Ptile, t.Layout.StripeCap, left)
	roomOn := func(host int32) int { return min(int(candidates.Fits[host]), mostOnOne) }
	mostHosts := t.Layout.MaxHosts
	if t.Layout.Ptile > 0 {
		mostHosts = t.Layout.FewestHosts(left)
	}
	if mostHosts > 0 {
		slices.SortStableFunc(hosts, func(a, b int32) int { return roomOn(b) - roomOn(a) })
		hosts = hosts[:min(len(hosts), mostHosts)]
	}
	for _, host := range hosts {
		if tasks := min(left, roomOn(host)); tasks > 0 {
			parts = append(parts, place.Part{Host: int(host), Tasks: tasks})
			left -= tasks
		}
	}
	return parts, left
}
