package job

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Code names a cause or a finding. It is declared beside the rule that gives it,
// and package explain must have an entry for it: a test there looks for every
// constant of this type.
type Code string

// Finding is a fact that the policy or the engine met while admitting a job. It
// carries no wording.
type Finding struct {
	Code   Code
	Effect Effect
	At     source.Range
	// Name is what the finding is about, and Owner the queue, project or user behind it.
	Name, Owner string
	// Value and Limit are counts, RunLimit and Longest are times, and Asked, Least and Most are amounts.
	Value, Limit       int
	RunLimit, Longest  clock.Seconds
	Asked, Least, Most amount.Amount
	// Known lists the names that would have been right.
	Known []string
}

// Effect is what a finding does to the job.
type Effect uint8

// The effects.
const (
	// Remark leaves the job valid.
	Remark Effect = iota
	// Refusal is the scheduler turning the job away.
	Refusal
	// Overruled would be a refusal, but the cluster lists the job.
	Overruled
	// PastOurLimit is a job too large for the planner to work out.
	PastOurLimit
)

// Gap is something that bears on the answer, and could not be checked.
type Gap struct {
	Kind GapKind
	// Name is how a result's list of what is unchecked calls it.
	Name string
	// Called is how a sentence speaks of it, where Name would mean nothing to a reader.
	Called string
}

// GapKind is why something could not be checked.
type GapKind uint8

// The kinds of gap.
const (
	// NotInTable is a resource that some host has no value for.
	NotInTable GapKind = iota
	// NotEvaluated is an option or a section that is only read.
	NotEvaluated
	// NotRead is text that looks like a part of the job, and was not understood.
	NotRead
	// UnknownHosts is a name in a list of hosts that is neither a host nor a group.
	UnknownHosts
	// ProjectAccess is a project's membership, for a job with no user.
	ProjectAccess
	// PercentShare is a share in percent of a total that is not known.
	PercentShare
	// QueueAccess is a queue's list of users, where the user or a group in it is not known.
	QueueAccess
	// QueueNotKnown is a job that names no queue, where the paste does not show the default.
	QueueNotKnown
	// NotDescribed is a queue or an application that is missing from a paste of others.
	NotDescribed
	// CommandFailed is what a command would have shown, had it not failed or been cut short.
	CommandFailed
	// NotUnderstood is lines that hold LSF's words, and that no format took.
	NotUnderstood
	// RuleNotApplied is a field of the site's rules that bears on a start, and is only read.
	RuleNotApplied
	// UserNotKnown is limits on some users, for a job with no user.
	UserNotKnown
	// GroupsNotKnown is limits on groups whose members are not known.
	GroupsNotKnown
	// LimitNotApplied is a limit that holds only at times, or whose scope or amount is not known.
	LimitNotApplied
	// LimitUse is a limit that the job passes on what is known to be held, which may not be all.
	LimitUse
	// Dependent is a -w that the pasted jobs do not settle.
	Dependent
	// AwaitedNotListed is a job that -w names, and that is neither pending nor running.
	AwaitedNotListed
	// OwnReservation is the window and the size of the advance reservation that the job names.
	OwnReservation
	// OthersReservation is an advance reservation on a host that the job would get.
	OthersReservation
	// GPUSharing is a busy GPU that the job would share, if its holder allows.
	GPUSharing
)

// Gaps is a list of gaps without repeats, in the order met.
type Gaps []Gap

// With is the list with gaps of one kind added. It leaves g as it is.
func (g Gaps) With(kind GapKind, names ...string) Gaps {
	more := make(Gaps, len(names))
	for i, name := range names {
		more[i] = Gap{Kind: kind, Name: name}
	}
	return g.Join(more)
}

// Join is the gaps of both lists. It leaves g as it is.
func (g Gaps) Join(more Gaps) Gaps {
	if len(more) == 0 {
		return g
	}
	seen := make(map[Gap]bool, len(g)+len(more))
	return slices.DeleteFunc(slices.Concat(g, more), func(gap Gap) bool {
		repeated := seen[gap]
		seen[gap] = true
		return repeated
	})
}

// Has reports whether some gap is of a kind.
func (g Gaps) Has(kind GapKind) bool {
	return slices.ContainsFunc(g, func(gap Gap) bool { return gap.Kind == kind })
}
