package engine

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Obstacle is something in a job's way: of the whole job when a gate gives it,
// and of a host when a filter does. The outlook, the forecast and the search for
// what to free all read it, so that none of them restates a rule.
type Obstacle struct {
	Code job.Code
	// At is the text that causes it, if any does.
	At        source.Range
	ClearedBy Clearing
	// Until is the moment at which time clears it, or 0 where that is not known.
	Until clock.Seconds

	// Resource is what runs short, Asked is the least that the job takes of it, and
	// Need is the first of the job's needs that draws on it. Under a load threshold, Asked is that threshold.
	Resource string
	Asked    amount.Amount
	Need     *Need
	// Allowance is what a limit allows and what is held. Its Limit is nil for any other obstacle.
	Allowance policy.Allowance
	// Clause is the condition that a host fails.
	Clause *resreq.Expr
}

// Clearing is what takes an obstacle away.
type Clearing uint8

// The clearings.
const (
	// JobsEnding is enough running jobs coming to their end.
	JobsEnding Clearing = iota
	// HostEmptying is the end of every job on the host.
	HostEmptying
	// Time is a window opening, or a start time coming.
	Time
	// NotKnown is for an obstacle whose cause the paste hides.
	NotKnown
	// Person is somebody acting: the user, or an administrator.
	Person
	// Nothing clears it but a change to the job or the site.
	Nothing
)

// IsLimit reports whether the obstacle is a limit or a shared pool.
func (o *Obstacle) IsLimit() bool { return o.Allowance.Limit != nil }

// AboveLimit reports whether the job asks for more than a limit allows with nothing held.
func (o *Obstacle) AboveLimit() bool { return o.IsLimit() && o.Asked > o.Allowance.Amount }
