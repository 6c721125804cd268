package policy

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// Kind is a sort of limit.
type Kind struct {
	// Code is the reason code of a job that such a limit holds.
	Code job.Code
	// Rank orders the kinds: of several limits that bind, the lowest leads.
	Rank int
	// prefix starts the limit's name.
	prefix string
}

// The reason codes of limits.
const (
	ProjectShare   job.Code = "project-share"
	ProjectPool    job.Code = "project-pool"
	MemberQuota    job.Code = "member-quota"
	QueueShare     job.Code = "queue-share"
	SharedResource job.Code = "shared-resource"
)

var (
	projectShare = Kind{ProjectShare, 1, "proj"}
	projectPool  = Kind{ProjectPool, 2, "projpool"}
	memberQuota  = Kind{MemberQuota, 3, "projm"}
	queueShare   = Kind{QueueShare, 4, "queue"}
	// Pool is the kind of a licence, or any other amount that hosts share.
	Pool = Kind{SharedResource, 5, "pool"}
)

// Limit is a rule: the most of a resource that some jobs may hold. What they
// hold is kept apart from it, in a Use.
type Limit struct {
	Kind
	// Owner is a project's path, which is empty for the root, or a queue's name.
	Owner    string
	Resource string
	// Amount is unknown for a percentage of an unknown total.
	Amount amount.Amount
	// PerUser gives each user the whole amount.
	PerUser bool
}

// Name identifies the limit, as in proj:lab/md:slots.
func (l *Limit) Name() string { return l.prefix + ":" + l.Owner + ":" + l.Resource }

// Holder is whom a job's resources are counted to.
type Holder struct{ User, Project, Queue string }

// HolderOf is whom a running job is counted to.
func HolderOf(running *cluster.RunningJob) Holder {
	return Holder{User: running.User, Project: running.Project, Queue: running.Queue}
}

// Counter is one tally under a limit. A quota of 48 slots for each member is one
// Limit, with a Counter for every user.
type Counter struct {
	*Limit
	// User is empty where all users share the tally.
	User string
}

// CounterOf is the tally that a holder's jobs go to under this limit.
func (l *Limit) CounterOf(h Holder) Counter {
	if l.PerUser {
		return Counter{l, h.User}
	}
	return Counter{Limit: l}
}

// Use is what running jobs hold against each counter.
type Use map[Counter]amount.Amount

// Allowance is a limit as it stands for one job.
type Allowance struct {
	Counter
	Held amount.Amount
}

// Left is what the job may still take. It is negative where use is past the limit.
func (a Allowance) Left() amount.Amount { return a.Amount - a.Held }

// Limits is all of a policy's limits, compiled against one cluster, for everyone.
type Limits struct {
	All    []*Limit
	policy *Policy
	byKey  map[limitKey]*Limit
}

type limitKey struct {
	code            job.Code
	owner, resource string
}

func (l *Limits) add(limit Limit) {
	l.All = append(l.All, &limit)
	l.byKey[limitKey{limit.Code, limit.Owner, limit.Resource}] = &limit
}

// Counting lists the counters that a holder's jobs count against.
func (l *Limits) Counting(h Holder) (counters []Counter) {
	count := func(code job.Code, owner, resource string) {
		if limit := l.byKey[limitKey{code, owner, resource}]; limit != nil {
			counters = append(counters, limit.CounterOf(h))
		}
	}
	own := l.policy.nearest(h.Project)
	for _, resource := range Shareable {
		for project := own; project != nil; project = project.Parent {
			count(ProjectShare, project.Path, resource)
			count(MemberQuota, project.Path, resource)
		}
		count(ProjectPool, pathOf(sharer(own, resource)), resource)
		count(QueueShare, h.Queue, resource)
	}
	return counters
}

// CountingRunning lists the counters that a running job counts against. One
// with no user is counted to nobody's quota.
func (l *Limits) CountingRunning(running *cluster.RunningJob) (counters []Counter) {
	for _, counter := range l.Counting(HolderOf(running)) {
		if !counter.PerUser || running.User != "" {
			counters = append(counters, counter)
		}
	}
	return counters
}

// Tally counts running jobs against the limits.
func (l *Limits) Tally(workload []cluster.RunningJob) Use {
	use := Use{}
	for i := range workload {
		running := &workload[i]
		for _, counter := range l.CountingRunning(running) {
			use[counter] += running.Total(counter.Resource)
		}
	}
	return use
}

// On lists the limits on a holder's job with their use, and those that cannot be checked.
func (l *Limits) On(h Holder, use Use) (allowances []Allowance, gaps job.Gaps) {
	for _, counter := range l.Counting(h) {
		if counter.Amount.Known() {
			allowances = append(allowances, Allowance{counter, use[counter]})
		} else {
			gaps = gaps.With(job.PercentShare, "share")
		}
	}
	return allowances, gaps
}
