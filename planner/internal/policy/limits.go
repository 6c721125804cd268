package policy

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// Kind is a sort of limit.
type Kind struct {
	// Code is the reason code of a job that such a limit holds.
	Code job.Code
	// Rank orders the kinds: of several limits that bind, the lowest leads.
	Rank int
}

// The reason codes of limits.
const (
	ProjectShare   job.Code = "project-share"
	ProjectPool    job.Code = "project-pool"
	MemberQuota    job.Code = "member-quota"
	QueueShare     job.Code = "queue-share"
	UserLimited    job.Code = "user-limit"
	SiteLimited    job.Code = "site-limit"
	SharedResource job.Code = "shared-resource"
	PerHostLimited job.Code = "per-host-limit"
)

var (
	projectShare = Kind{ProjectShare, 1}
	projectPool  = Kind{ProjectPool, 2}
	memberQuota  = Kind{MemberQuota, 3}
	queueShare   = Kind{QueueShare, 4}
	onUsers      = Kind{UserLimited, 5}
	onSite       = Kind{SiteLimited, 6}
	// Pool is the kind of a licence, or any other amount that hosts share.
	Pool    = Kind{SharedResource, 7}
	onHosts = Kind{PerHostLimited, 8}
)

// Jobs is the resource of which every job takes one.
const Jobs = "jobs"

// Limit is a rule, compiled: the most of a resource that some jobs may hold.
// Shares, the columns of bqueues and busers, and Limit sections all become one.
// What the jobs hold is kept apart from it, in a Use.
type Limit struct {
	Kind
	// LimitRule has the amount, which is unknown for a percentage of an unknown total.
	LimitRule
	// Owner is a project's path, which is empty for the root, or the queue or user whose column this is.
	Owner string
	// Column is LSF's name for that column, as in JL/U. It is "" for a share or a Limit section.
	Column string
	// Refuses is set when bsub turns away a job that is larger than the whole amount.
	Refuses bool

	// members has whom it binds in each of the Dimensions. users and queues are two of those.
	members       []*members
	users, queues *members
	// amountOn is nil for a limit on the whole job.
	amountOn func(host int) amount.Amount
	// useIsPrinted is set when blimits gave the use of every host that the limit covers.
	useIsPrinted bool
	// position is its index in Limits.All.
	position int
}

// OnHosts reports whether the limit counts only what is held on some hosts, or on each.
func (l *Limit) OnHosts() bool { return l.amountOn != nil }

// OfProject reports whether the limit is a project's share, pool or quota.
func (l *Limit) OfProject() bool { return l.Rank < queueShare.Rank }

// Set gives the limit another amount, on the same hosts. It is for the caller that compiled it, before any use.
func (l *Limit) Set(most amount.Amount) {
	l.Amount = most
	l.Percent = false
	if covered := l.amountOn; covered != nil && !l.PerProcessor {
		l.amountOn = func(host int) amount.Amount {
			if covered(host) == amount.Unbounded() {
				return amount.Unbounded()
			}
			return most
		}
	}
}

// AmountOn is the amount that holds on a host: unbounded on one that the limit does not
// cover, and unknown where it follows from something that the table lacks.
func (l *Limit) AmountOn(host int) amount.Amount {
	if !l.OnHosts() {
		return l.Amount
	}
	return l.amountOn(host)
}

// Covers reports whether what is held on a host counts against the limit. Host -1 is one that the table lacks.
func (l *Limit) Covers(host int) bool {
	return !l.OnHosts() || (host >= 0 && l.amountOn(host) != amount.Unbounded())
}

func (l *Limit) binds(h Holder) Answer {
	least := Yes
	for i, listed := range l.members {
		name := *Dimensions[i].Name(&h)
		answer := listed.has(name)
		if name == "" && answer == Maybe && Dimensions[i].Optional {
			// Having no application is not the same as having an unknown one.
			answer = No
		}
		least = min(least, answer)
	}
	return least
}

// Counter is one tally under a limit. A quota of 48 slots for each member is one
// Limit, with a Counter for every user.
type Counter struct {
	*Limit
	// Holder has only the names that the limit counts one by one.
	Holder
}

// CounterOf is the tally that a holder's jobs go to under this limit.
func (l *Limit) CounterOf(h Holder) Counter {
	for _, dimension := range Dimensions {
		if !dimension.Consumers(&l.LimitRule).Each {
			*dimension.Name(&h) = ""
		}
	}
	return Counter{l, h}
}

// Limits is all of a policy's limits, compiled against one cluster, for everyone.
type Limits struct {
	All    []*Limit
	policy *Policy
	// A site has a limit or two for each project, user and queue, so they are looked up by those.
	ofProjects                  map[limitKey]*Limit
	byUser, byQueue, byJobGroup map[string][]*Limit
	general                     []*Limit
	// ofAnyQueue lists those of byUser and general.
	ofAnyQueue []*Limit
	// unsure lists those that may bind a job without being known to.
	unsure  []*Limit
	printed []printedUse
}

type limitKey struct {
	code            job.Code
	owner, resource string
}

func (l *Limits) keep(limit *Limit) {
	limit.position = len(l.All)
	l.All = append(l.All, limit)
}

// Counting lists the counters that a holder's jobs are known to count against.
func (l *Limits) Counting(h Holder) []Counter {
	counters := l.countingInProjects(h)
	for _, limit := range inOrder(l.byUser[h.User], l.byQueue[h.Queue], l.ofJobGroup(h.JobGroup), l.general) {
		if !limit.Unchecked && limit.binds(h) == Yes {
			counters = append(counters, limit.CounterOf(h))
		}
	}
	return counters
}

func inOrder(lists ...[]*Limit) []*Limit {
	limits := slices.Concat(lists...)
	slices.SortFunc(limits, func(a, b *Limit) int { return a.position - b.position })
	return limits
}

// CountingRunning lists the counters that a running job counts against. One
// with no user is counted to no user's own tally.
func (l *Limits) CountingRunning(running *job.RunningJob) []Counter {
	return slices.DeleteFunc(l.Counting(HolderOf(running)), func(c Counter) bool {
		return c.Users.Each && running.User == ""
	})
}

// Allowance is a limit as it stands for one job.
type Allowance struct {
	Counter
	// Held is what the counter's jobs hold. Under a limit on each host, heldOn has that.
	Held   amount.Amount
	heldOn func(host int) amount.Amount
	// Printed is set when the cluster itself gave Held, and AtLeast when more may be held than the paste shows.
	Printed, AtLeast bool
}

// Left is what the job may still take. It is negative where use is past the limit.
func (a Allowance) Left() amount.Amount { return a.Amount - a.Held }

// HeldOn is what counts against the limit as a host sees it.
func (a Allowance) HeldOn(host int) amount.Amount {
	if a.heldOn != nil {
		return a.heldOn(host)
	}
	return a.Held
}

// LeftOn is what the job may still take on a host, under a limit on hosts.
func (a Allowance) LeftOn(host int) amount.Amount { return a.AmountOn(host) - a.HeldOn(host) }

// WithHeld is the allowance with another amount held.
func (a Allowance) WithHeld(held amount.Amount) Allowance {
	a.Held = held
	a.heldOn = nil
	return a
}

// WithHeldOn is as Holding, for a limit on each host.
func (a Allowance) WithHeldOn(held func(host int) amount.Amount) Allowance {
	a.heldOn = held
	return a
}

// On lists the limits on a holder's job with their use, and those that cannot be checked.
// takes tells the resources that the job asks for: a limit on any other is left out.
func (l *Limits) On(h Holder, use *Use, takes func(resource string) bool) (allowances []Allowance, gaps job.Gaps) {
	for _, counter := range l.Counting(h) {
		switch {
		case !takes(counter.Resource):
		case counter.OnHosts() || counter.Amount.Known():
			allowances = append(allowances, use.Of(counter))
		default:
			gaps = gaps.With(job.PercentShare, "share")
		}
	}
	doubtful := l.unsure
	switch {
	case h.Queue == "":
		doubtful = l.All
	case h.User == "":
		doubtful = inOrder(l.ofAnyQueue, l.byQueue[h.Queue])
	}
	for _, limit := range doubtful {
		if limit.OfProject() || !takes(limit.Resource) {
			continue
		}
		switch answer := limit.binds(h); {
		case answer == No:
		case limit.Unchecked:
			gaps = gaps.With(job.LimitNotApplied, "limit "+limit.Name)
		case limit.queues.has(h.Queue) == Maybe:
			gaps = gaps.With(job.QueueNotKnown, "queue")
		case answer == Maybe && h.User == "":
			gaps = gaps.With(job.UserNotKnown, "user limits")
		case answer == Maybe:
			gaps = gaps.With(job.GroupsNotKnown, "user groups")
		}
	}
	return allowances, gaps
}
