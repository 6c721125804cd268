package engine

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// budget is the most tasks and hosts that the limits leave a term.
type budget struct{ tasks, hosts int }

// choiceLimits is a choice with every limit on it: shares, quotas and shared pools alike.
type choiceLimits struct {
	choice     *Choice
	allowances []policy.Allowance
	hostLimit  int
}

func limitsOn(j *Prepared, choice *Choice, c *cluster.Cluster) choiceLimits {
	l := choiceLimits{choice: choice, allowances: slices.Clip(j.Allowances), hostLimit: j.InQueue.HostLimit}
	seen := map[string]bool{}
	for _, term := range choice.Terms {
		for _, need := range term.Needs {
			if need.Pooled && !seen[need.Resource] {
				l.allowances = append(l.allowances, poolAllowance(c, choice, need.Resource))
				seen[need.Resource] = true
			}
		}
	}
	return l
}

// poolAllowance is the pools of a resource as one limit. A term that is charged once
// draws on one of them, so such terms count only as many of the fullest as they are.
func poolAllowance(c *cluster.Cluster, choice *Choice, resource string) policy.Allowance {
	pools := slices.DeleteFunc(slices.Clone(c.Pools), func(pool cluster.Pool) bool { return pool.Name != resource })
	slices.SortStableFunc(pools, func(a, b cluster.Pool) int { return cmp.Compare(b.Free, a.Free) })
	reached := 0
	for _, term := range choice.Terms {
		if need := term.Need(resource); need != nil {
			if need.Per == PerJob {
				reached++
			} else {
				reached += len(pools)
			}
		}
	}
	var free, reserved amount.Amount
	for _, pool := range pools[:min(len(pools), reached)] {
		free += pool.Free
		reserved += pool.Reserved
	}
	limit := &policy.Limit{Kind: policy.Pool,
		LimitRule: policy.LimitRule{Name: resource, Resource: resource, Amount: free + reserved}}
	return policy.Allowance{Counter: policy.Counter{Limit: limit}, Held: reserved}
}

// taken is the tasks and hosts of a term: as placed, or else at the least.
func (l choiceLimits) taken(term int, placed []Outcome) (tasks, hosts int) {
	if placed != nil && placed[term].Tasks > 0 {
		return placed[term].Tasks, len(placed[term].Parts())
	}
	t := l.choice.Terms[term]
	return t.Counts.Min(), t.Layout.FewestHosts(t.Counts.Min())
}

// noTerm stands for no term of a choice.
const noTerm = -1

// asked adds up what the terms, but for one, take of a resource.
func (l choiceLimits) asked(resource string, except int, placed []Outcome) (sum amount.Amount, first *Need) {
	for i, term := range l.choice.Terms {
		need := term.Need(resource)
		// However many terms it has, it is one job.
		countedAlready := resource == policy.Jobs && (i > 0 || except != noTerm)
		if need != nil && i != except && !countedAlready {
			sum += need.Charge(l.taken(i, placed))
			first = cmp.Or(first, need)
		}
	}
	return sum, first
}

// exceeded lists the limits that a placement goes past. With none, it is the smallest count that does.
func (l choiceLimits) exceeded(placed []Outcome) (obstacles []Obstacle) {
	for _, allowance := range l.allowances {
		asked, need := l.asked(allowance.Resource, noTerm, placed)
		if asked == 0 || !(asked > allowance.Left()) {
			continue
		}
		o := Obstacle{
			Code: allowance.Code, At: need.Item.At, Resource: allowance.Resource,
			Asked: asked, Need: need, Allowance: allowance,
		}
		// A pool may be larger than it shows, as a licence can be in use outside the scheduler.
		if o.AboveLimit() && !need.Pooled {
			o.ClearedBy = Nothing
		}
		obstacles = append(obstacles, o)
	}
	return obstacles
}

// budget is what is left for one term, once the others have had theirs. With 10 GPUs
// left, a need of 4 for each task allows 2 tasks, and one of 4 on each host 2 hosts.
func (l choiceLimits) budget(term int, placed []Outcome) budget {
	b := budget{amount.MaxTasks, amount.MaxTasks}
	if l.hostLimit > 0 {
		b.hosts = l.hostLimit
		for i := range l.choice.Terms {
			if _, hosts := l.taken(i, placed); i != term {
				b.hosts -= hosts
			}
		}
	}
	for _, allowance := range l.allowances {
		need := l.choice.Terms[term].Need(allowance.Resource)
		if need == nil || need.Tested {
			continue
		}
		others, _ := l.asked(allowance.Resource, term, placed)
		times := (allowance.Left() - others).Times(need.Amount)
		switch {
		case need.Per == PerTask || times == 0:
			b.tasks = min(b.tasks, times)
		case need.Per == PerHost:
			b.hosts = min(b.hosts, times)
		}
	}
	if b.hosts <= 0 {
		b.tasks = 0
	}
	return b
}

// Exceeded lists the limits that an attempt's placement goes past. The attempt
// was made for a job without them.
func (w *World) Exceeded(j *Prepared, a *Attempt) []Obstacle {
	return limitsOn(j, a.Choice, w.Cluster).exceeded(a.ByTerm())
}

// Asked is the least that a choice counts against a limit on a resource.
func (c *Choice) Asked(resource string) amount.Amount {
	asked, _ := choiceLimits{choice: c}.asked(resource, noTerm, nil)
	return asked
}

// CompareLimits puts first a limit that the job can never meet, then goes by kind, then by the deepest project.
func CompareLimits(a, b Obstacle) int {
	switch {
	case a.AboveLimit() && !b.AboveLimit():
		return -1
	case b.AboveLimit() && !a.AboveLimit():
		return 1
	}
	return cmp.Or(a.Allowance.Rank-b.Allowance.Rank, len(b.Allowance.Owner)-len(a.Allowance.Owner))
}

// Unlimited is a copy of the job without the limits on the whole of it.
func (j *Prepared) Unlimited() *Prepared {
	unlimited := *j
	unlimited.Allowances = nil
	return &unlimited
}

// WithoutHostLimits is a copy of the job without the limits that name hosts.
func (j *Prepared) WithoutHostLimits() *Prepared {
	unlimited := *j
	unlimited.HostAllowances = nil
	return &unlimited
}

// WithUse is a copy of the job with other amounts held against its limits.
func (j *Prepared) WithUse(change func(policy.Allowance) policy.Allowance) *Prepared {
	changed := *j
	for _, list := range []*[]policy.Allowance{&changed.Allowances, &changed.HostAllowances} {
		*list = slices.Clone(*list)
		for i, allowance := range *list {
			(*list)[i] = change(allowance)
		}
	}
	return &changed
}

// Route picks the first of a job's queues that is active and has share left for it, or else the first.
func Route(routes []*Prepared) *Prepared {
	if len(routes) == 1 {
		return routes[0]
	}
	return routes[max(0, slices.IndexFunc(routes, (*Prepared).IsOpen))]
}

// IsOpen reports whether the job's queue is active, and has share left for it.
func (j *Prepared) IsOpen() bool {
	if j.InQueue.Activity != policy.Active {
		return false
	}
	var ofQueue []policy.Allowance
	for _, allowance := range j.Allowances {
		if allowance.Code == policy.QueueShare {
			ofQueue = append(ofQueue, allowance)
		}
	}
	return slices.ContainsFunc(j.Valid(), func(choice *Choice) bool {
		return choiceLimits{choice: choice, allowances: ofQueue}.exceeded(nil) == nil
	})
}

// MayLeave reports whether the job can ever be routed to another of its queues than this one.
func MayLeave(route *Prepared, routes []*Prepared) bool {
	inactive := slices.ContainsFunc(routes, func(other *Prepared) bool {
		return other.InQueue.Activity != policy.Active
	})
	return route.hasQueueShare() || inactive
}

func (j *Prepared) hasQueueShare() bool {
	return slices.ContainsFunc(j.Allowances, func(a policy.Allowance) bool { return a.Code == policy.QueueShare })
}

// isAlwaysTaken reports whether Route stops at this one, whatever is held.
func (j *Prepared) isAlwaysTaken() bool {
	return j.InQueue.Activity == policy.Active && !j.hasQueueShare()
}
