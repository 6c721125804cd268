package fix

import (
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// This file says which edits are worth trying against each cause.

var (
	onHosts   = []Proposer{FewerTasks, OtherSpans, SmallerAmount, Drops, OtherQueues}
	underCaps = []Proposer{FewerTasks, SmallerAmount, Drops, OtherQueues}
	inProject = []Proposer{FewerTasks, SmallerAmount, OtherProjects, Drops}
)

// proposersFor gives nil for a cause that no edit clears.
func proposersFor(why diagnose.Cause) []Proposer {
	switch {
	case why.Code == diagnose.Heuristic:
		return append([]Proposer{LargestFirst}, onHosts...)
	case why.Kept != nil:
		return append([]Proposer{ShorterRun}, onHosts...)
	case why.OnHosts():
		return onHosts
	case why.IsLimit() && why.Allowance.OfProject():
		return inProject
	case why.IsLimit():
		return underCaps
	case why.Code == engine.QueueInactive || why.Code == engine.QueueWindow:
		return []Proposer{OtherQueues}
	}
	return nil
}

// lifts has the one edit that takes a hold off a submission.
var lifts = map[job.Code]Edit{
	engine.Held:      setting(WithoutHold, "-H", ""),
	engine.StartTime: setting(WithoutStartTime, "-b", ""),
}

// Against finds edits that make a job which pends fit now. It lifts every hold that an edit can, and tries the edits
// of the first other cause.
func (j *Submitted) Against(causes []diagnose.Cause) []Fix {
	if j.Job.NamesUnknownHosts() {
		// The job may fit as it is, on hosts that are not known.
		return nil
	}
	var lifted []Edit
	var against diagnose.Cause
	var proposers []Proposer
	for _, cause := range causes {
		lift, lifts := lifts[cause.Code]
		switch {
		case lifts && j.Job.Listing == nil:
			lifted = append(lifted, lift)
		case proposersFor(cause) == nil:
			return nil
		case proposers == nil:
			against, proposers = cause, append([]Proposer{LikeEarlierRuns}, proposersFor(cause)...)
		}
	}
	return j.Fitting(lifted, against, proposers)
}

// remedies has the edit that answers each refusal.
var remedies = map[job.Code]func(j *engine.Prepared, refusal job.Finding) Edit{
	policy.UnknownApplication: dropping(NoApplication, "-app"),
	policy.AboveRunLimit:      longestRunLimit,
	policy.NoQueueHolds:       longestRunLimit,
	policy.RunLimitRequired:   someRunLimit,
	policy.ArrayTooLarge:      plainArray,
	policy.ArraySyntax:        plainArray,
	policy.ExclusiveRefused:   dropping(NotExclusive, "-x"),
	policy.AboveMemoryLimit:   largestMemoryLimit,
	policy.OutsideReservable:  reservable,
	policy.NotAJobSize:        listedSize,
	engine.AboveOwnLimit:      withinOwnLimit,
	engine.NotInOpenLava:      plainNumbers,
	engine.HostsOutsideQueue:  dropping(AnyHost, "-m"),
}

func dropping(kind Kind, option string) func(*engine.Prepared, job.Finding) Edit {
	return func(*engine.Prepared, job.Finding) Edit { return setting(kind, option, "") }
}
