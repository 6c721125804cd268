package engine

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// This file tells a caller that decides many jobs when it need not ask again.

// Key is equal for jobs that get the same decision on any hosts. Name and run limit are no part of it.
func (j *Job) Key() string {
	gpu := make([]string, len(j.GPU))
	for i, item := range j.GPU {
		gpu[i] = item.String()
	}
	key := fmt.Sprintf("%q %d %d %d %q %t %q %q %t", j.Request.String(), j.Min, j.Max, j.Nodes, j.Hosts, j.Exclusive, gpu, j.Holder(),
		j.Reserve)
	key += fmt.Sprintf(" %t %q %q %t %v %q", j.Held, j.StartTime, j.Reservation, j.Dependency != nil, j.Awaited, j.Settings.LocalType)
	if listing := j.Listing; listing != nil {
		key += fmt.Sprint(listing.Status, listing.HasRequest, listing.Reserved)
		for _, reason := range listing.Reasons {
			key += "\n" + reason.Text
		}
	}
	return key
}

// NeedsOnlyRoom reports whether more room can only help the job, so that once it
// has failed on the hosts, it can fit only by a host that has been freed since.
// changes tells the resources whose free amounts move.
func (j *Job) NeedsOnlyRoom(c *cluster.Cluster, changes func(resource string) bool) bool {
	notOnSlots := func(a policy.Allowance) bool { return a.Resource != "slots" }
	// What a job on one host gives back under such a limit can be used on another.
	sharedByHosts := func(a policy.Allowance) bool { return !a.Hosts.Each }
	if slices.ContainsFunc(j.Allowances, notOnSlots) || slices.ContainsFunc(j.HostAllowances, sharedByHosts) {
		return false
	}
	for _, choice := range j.Valid() {
		if choice.Alternative.Delay > 0 || len(choice.Terms) > 1 || !choice.Terms[0].needsOnlyRoom(c, changes) {
			return false
		}
	}
	return true
}

func (t *Term) needsOnlyRoom(c *cluster.Cluster, changes func(resource string) bool) bool {
	// Under a host limit, a walk in list order can fail because an early host has gained a slot.
	walksUnderLimit := t.Layout.MaxHosts > 1 && !slices.Contains(t.Heuristics, place.MinHosts)
	// select[mem<4G] turns false as memory comes back.
	selectMoves := slices.ContainsFunc(match.Mentions(t.Query.Clauses, c), func(m match.Mention) bool {
		return changes(m.Name) || c.HasPool(m.Name)
	})
	usesPool := slices.ContainsFunc(t.Needs, func(n Need) bool { return n.Pooled })
	return t.Units == nil && !t.Span.PtileVaries() && !walksUnderLimit && !selectMoves && !usesPool
}

// SmallestPart is the least that makes a host of use to a term.
type SmallestPart struct {
	term  *Term
	tasks int
	Slots amount.Amount
}

// SmallestPart counts the last part of a ptile too: for 10 tasks at ptile=4 it is 2.
func (t *Term) SmallestPart() SmallestPart {
	tasks := t.Part()
	if p := t.Layout.Ptile; p > 0 && t.Counts.Min()%p != 0 && !t.Layout.FullLast {
		tasks = t.Counts.Min() % p
	}
	return SmallestPart{t, tasks, amount.Of(tasks * t.Cores)}
}

// FitsOn reports whether a host has the room for it.
func (p SmallestPart) FitsOn(c *cluster.Cluster, host int) bool {
	return p.term.Holds(c, host, p.tasks, false)
}

// OrderMoves reports whether the job ranks hosts by a resource whose free amount changes.
func (j *Job) OrderMoves(changes func(resource string) bool) bool {
	return j.anyTerm(func(t *Term) bool {
		return slices.ContainsFunc(t.Query.Order, func(key resreq.OrderKey) bool { return changes(cluster.Canonical(key.Name)) })
	})
}

// SortsAgain reports whether order[!…] gets the job a host order of its own within a cycle.
func (j *Job) SortsAgain() bool {
	return j.Settings.PerJobSort && j.anyTerm(func(t *Term) bool { return t.Order != nil && t.Order.PerJob })
}

func (j *Job) anyTerm(test func(*Term) bool) bool {
	return slices.ContainsFunc(j.Choices, func(c *Choice) bool { return slices.ContainsFunc(c.Terms, test) })
}

// UsableFrom is the seconds after submission for which @ holds the choice back.
func (c *Choice) UsableFrom() int64 { return int64(c.Alternative.Delay) * 60 }

// After is the job once it has waited that many seconds: without the alternatives that are still held back.
func (j *Job) After(seconds int64) *Job {
	delayed := func(c *Choice) bool { return c.UsableFrom() > seconds }
	if !slices.ContainsFunc(j.Choices, delayed) {
		return j
	}
	usable := *j
	usable.Choices = slices.DeleteFunc(j.Valid(), delayed)
	if len(usable.Choices) == 0 {
		return j
	}
	return &usable
}
