package policy

import "github.com/spanplan/spanplan/planner/internal/clock"

// ShareTree is the accounts of a fairshare queue. Queues that share their accounts point to one tree.
type ShareTree struct {
	// Accounts are those at the top.
	Accounts []*ShareAccount
	Factors  ShareFactors
	// QueuesFirst is set where queues that share the tree keep their own priorities: under DISPATCH_ORDER=QUEUE, or in
	// a host partition.
	QueuesFirst bool
}

// ShareAccount is a user or a group in a share tree.
type ShareAccount struct {
	// Name is a user, a group, "default" for each user who is not named, or "others" for all of those together.
	Name   string
	Shares float64
	// EachMember gives each member of a group an account with these shares, as in grp@.
	EachMember bool
	// Within divides a group's share. Without it, the members of a group go by arrival.
	Within []*ShareAccount

	// Printed is set where the cluster gave the use that follows. Started leaves out reserved slots.
	Printed          bool
	Started          int
	CPUTime, RunTime float64 // in seconds
}

// ShareFactors are the weights of LSF's formula for a user's priority.
type ShareFactors struct {
	CPUTime, RunTime, RunJob, CommittedRunTime float64
	// History is HIST_HOURS, in which past use falls to a tenth. With 0 it never does.
	History clock.Seconds
	// KeepsRunTime is ENABLE_HIST_RUN_TIME.
	KeepsRunTime bool
}

// DefaultShareFactors are those of a site that sets none.
var DefaultShareFactors = ShareFactors{CPUTime: 0.7, RunTime: 0.7, RunJob: 3, History: 5 * clock.Hour}
