// Package engine decides one job on one snapshot. It lays compound requests,
// alternatives, groups of hosts and limits over match and place, and gives
// facts: every sentence about them belongs to package explain.
package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Job is an effective request, resolved against the settings and the table's names.
type Job struct {
	policy.Effective
	Settings *settings.Settings
	// Choices are the alternatives, with those of rusage spelled out.
	Choices            []*Choice
	Listed, QueueHosts *match.HostList
	// Limits are those that the job counts against, with today's use.
	Limits []policy.Limit
}

// Choice is one way to satisfy the job.
type Choice struct {
	Alternative resreq.Alternative
	Terms       []*Term
	// Low and High are the task counts, once task limits have clipped them.
	Low, High int
	// Counts is empty when the scheduler would refuse the choice; Fault then says why.
	Counts place.Counts
	Fault  Fault
	// Outside is the task limit behind an OutsideTaskLimit.
	Outside policy.OwnedTaskLimit
	// Same names what all hosts of a compound agree on.
	Same []string
}

// Fault is why a choice has no allowed count.
type Fault uint8

// The faults.
const (
	NoFault Fault = iota
	OutsideTaskLimit
	SumDisagrees
	TooManyHosts
	SpanAllowsNone
)

// Term is the tasks that one set of sections applies to.
type Term struct {
	resreq.Sections
	At        source.Range
	Low, High int
	Counts    place.Counts
	Layout    place.Layout
	Query     match.Query
	// Cores is the slots that one task takes.
	Cores      int
	Needs      []Need
	Heuristics []string
	// key is equal for terms that see the same candidates and fits.
	key string
}

// Per is how an amount is charged.
type Per uint8

// The ways to charge.
const (
	PerTask Per = iota
	PerHost
	PerJob
)

// Need is one resource that the job reserves.
type Need struct {
	Resource string
	Amount   amount.Amount
	Per      Per
	// Model is the GPU model wanted, in place of an amount.
	Model string
	// Pooled needs draw on a pool that hosts share. Tested ones are not used up.
	Pooled, Tested bool
	Item           resreq.Item
	// FromGPU is set when it was written in -gpu.
	FromGPU bool
}

// Charge is what that many tasks on that many hosts take.
func (n *Need) Charge(tasks, hosts int) amount.Amount {
	switch {
	case n.Tested:
		return 0
	case n.Per == PerTask:
		return n.Amount * amount.Amount(tasks)
	case n.Per == PerHost:
		return n.Amount * amount.Amount(hosts)
	}
	return n.Amount
}

// Need is the term's need of a resource, slots included, or nil.
func (t *Term) Need(resource string) *Need {
	if resource == "slots" {
		return &Need{Resource: "slots", Amount: amount.Of(t.Cores)}
	}
	if i := slices.IndexFunc(t.Needs, func(n Need) bool { return n.Resource == resource }); i >= 0 {
		return &t.Needs[i]
	}
	return nil
}

// Part is the least room that makes a host of use for the term's smallest count.
func (t *Term) Part() int { return t.Layout.Part(t.Counts.Min()) }

// Valid lists the choices that the scheduler would accept.
func (j *Job) Valid() []*Choice {
	return slices.DeleteFunc(slices.Clone(j.Choices), func(c *Choice) bool { return c.Fault != NoFault })
}

// NamesUnknownHosts reports whether the job may use hosts that the table does not show.
func (j *Job) NamesUnknownHosts() bool {
	return (j.Listed != nil && j.Listed.Unknown != nil) || (j.QueueHosts != nil && j.QueueHosts.Unknown != nil)
}

// Edited is a copy of the choice with every term changed by edit, for a what-if.
// The counts stay as they are.
func (c *Choice) Edited(edit func(*Term)) *Choice {
	edited := *c
	edited.Terms = nil
	for _, term := range c.Terms {
		copied := *term
		edit(&copied)
		copied.setKey()
		edited.Terms = append(edited.Terms, &copied)
	}
	return &edited
}

// Only is a copy of the job with one choice.
func (j *Job) Only(choice *Choice) *Job {
	only := *j
	only.Choices = []*Choice{choice}
	return &only
}

// Exactly is a copy of a simple choice that asks for one of its counts.
func (c *Choice) Exactly(tasks int) *Choice {
	fixed := c.Edited(func(*Term) {})
	last := fixed.Terms[len(fixed.Terms)-1]
	own := tasks - (c.Counts.Min() - last.Counts.Min())
	last.Low, last.High, last.Counts = own, own, place.Between(own, own)
	fixed.Low, fixed.High, fixed.Counts = tasks, tasks, place.Between(tasks, tasks)
	return fixed
}
