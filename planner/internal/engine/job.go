// Package engine decides one job on one snapshot. Gates check the whole job,
// filters check each host, and packages match and place do the arithmetic. Every
// scheduling rule is here or below. It gives facts, and words none of them.
package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Prepared is an effective request, resolved against the settings and the table's names.
type Prepared struct {
	policy.Effective
	Settings *settings.Settings
	// Choices are the alternatives, with those of rusage spelled out.
	Choices                              []*Choice
	Listed, QueueHosts, ReservationHosts *match.HostList
	// Allowances are the limits on the whole job, with today's use, and HostAllowances those that name hosts.
	Allowances, HostAllowances []policy.Allowance
	Awaited                    Awaited
	// ArrayLimit is the %limit of a listed array, where the cluster says that it is reached.
	ArrayLimit int

	site           *Site
	dependency     *dependency
	ownReservation *cluster.AdvanceReservation
	holdsLifted    bool
	// elapsed is the time that has passed in a forecast, if it is in one.
	elapsed    clock.Seconds
	inForecast bool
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
	// Thresholds are the queue's. IgnoresLoad lifts those and the hosts' own, for a what-if.
	Thresholds  []policy.Threshold
	IgnoresLoad bool
	// filterKey is equal for terms that have the same candidates, and fitKey for those that fit and rank them alike.
	filterKey, fitKey string
}

// Part is the least room that makes a host of use for the term's smallest count.
func (t *Term) Part() int { return t.Layout.Part(t.Counts.Min()) }

// Valid lists the choices that the scheduler would accept.
func (j *Prepared) Valid() []*Choice {
	return slices.DeleteFunc(slices.Clone(j.Choices), func(c *Choice) bool { return c.Fault != NoFault })
}

func (j *Prepared) accepted() bool {
	refused := slices.ContainsFunc(j.Findings, func(f job.Finding) bool {
		return f.Effect == job.Refusal || f.Effect == job.PastOurLimit
	})
	return !refused && len(j.Valid()) > 0
}

// Resources lists the numbers of the table that a job reserves or selects on, slots first.
func (j *Prepared) Resources(c *cluster.Cluster) []string {
	names := []string{"slots"}
	for _, choice := range j.Valid() {
		for _, term := range choice.Terms {
			for _, need := range term.Needs {
				names = append(names, need.Resource)
			}
			names = append(names, term.SelectsOn(c)...)
		}
	}
	return slices.DeleteFunc(phrase.Unique(names), func(name string) bool { return c.Resources[name] == nil })
}

// SelectsOn lists the numbers of the table and the pools that the term's select or a threshold reads,
// free or installed.
func (t *Term) SelectsOn(c *cluster.Cluster) (names []string) {
	names = t.ThresholdResources(c)
	for _, mention := range match.Mentions(t.Query.Clauses, c) {
		names = append(names, mention.Name, strings.TrimPrefix(mention.Name, "max"))
	}
	return slices.DeleteFunc(phrase.Unique(names), func(name string) bool {
		return c.Resources[name] == nil && !c.HasPool(name)
	})
}

// RunsFor is how long a scheduler expects the job to run: its estimate, within its run limit.
func (j *Prepared) RunsFor() clock.Seconds {
	return min(cmp.Or(j.Estimate, clock.Never), cmp.Or(j.RunLimit, clock.Never))
}

// RunsAtMost is the job's run limit, or without one its estimate.
func (j *Prepared) RunsAtMost() clock.Seconds { return cmp.Or(j.RunLimit, j.Estimate, clock.Never) }

// NamesUnknownHosts reports whether the job may use hosts that the table does not show.
func (j *Prepared) NamesUnknownHosts() bool {
	return slices.ContainsFunc(j.hostLists(), func(list *match.HostList) bool { return list.Unknown != nil })
}

func (j *Prepared) hostLists() []*match.HostList {
	lists := []*match.HostList{j.Listed, j.QueueHosts, j.ReservationHosts}
	return slices.DeleteFunc(lists, func(list *match.HostList) bool { return list == nil })
}

// HasRequest is false for a listed job of which the paste shows too little to place it.
func (j *Prepared) HasRequest() bool { return j.Listing == nil || j.Listing.HasRequest }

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
func (j *Prepared) Only(choice *Choice) *Prepared {
	only := *j
	only.Choices = []*Choice{choice}
	return &only
}

// Allows reports whether a count is one of the choice's.
func (c *Choice) Allows(tasks int) bool { return tasks > 0 && c.Counts.UpTo(tasks).Max() == tasks }

// Exactly is a copy of the job that asks for one count, by every choice that allows it.
func (j *Prepared) Exactly(tasks int) *Prepared {
	fixed := *j
	fixed.Choices = nil
	for _, choice := range j.Choices {
		if choice.Allows(tasks) {
			fixed.Choices = append(fixed.Choices, choice.Exactly(tasks))
		}
	}
	return &fixed
}

// Exactly is a copy of a simple choice that asks for one of its counts.
func (c *Choice) Exactly(tasks int) *Choice {
	fixed := c.Edited(func(*Term) {})
	last := fixed.Terms[len(fixed.Terms)-1]
	own := tasks - (c.Counts.Min() - last.Counts.Min())
	last.Low, last.High = own, own
	last.Counts = place.Between(own, own)
	fixed.Low, fixed.High = tasks, tasks
	fixed.Counts = place.Between(tasks, tasks)
	return fixed
}

// IsCompound reports whether the choice has several terms, or a same[] around its one.
func (c *Choice) IsCompound() bool { return len(c.Terms) > 1 || c.Same != nil }

// OwnsHostLimit reports whether the term's limit on hosts is that of its span, and not the queue's.
func (t *Term) OwnsHostLimit() bool { return t.Span != nil && t.Span.MaxHosts == t.Layout.MaxHosts }

// FixedTasks adds up the counts that a compound request writes before its terms.
func (c *Choice) FixedTasks() (tasks int) {
	for _, term := range c.Alternative.Terms {
		tasks += term.Count
	}
	return tasks
}
