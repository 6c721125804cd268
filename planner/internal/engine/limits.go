package engine

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// Bar is a limit with what the job asks of it at the least.
type Bar struct {
	policy.Limit
	Asked amount.Amount
	// Need is the first need that draws on it.
	Need *Need
}

// budget is the most tasks and hosts that the limits leave a term.
type budget struct{ tasks, hosts int }

// ledger holds a choice against every limit: shares, quotas and shared pools alike.
type ledger struct {
	choice    *Choice
	limits    []policy.Limit
	hostLimit int
}

func newLedger(j *Job, choice *Choice, c *cluster.Cluster) ledger {
	l := ledger{choice: choice, limits: j.Limits[:len(j.Limits):len(j.Limits)], hostLimit: j.InQueue.HostLimit}
	seen := map[string]bool{}
	for _, term := range choice.Terms {
		for _, need := range term.Needs {
			if need.Pooled && !seen[need.Resource] {
				l.limits, seen[need.Resource] = append(l.limits, poolLimit(c, need)), true
			}
		}
	}
	return l
}

// poolLimit is all the pools of a resource as one limit. A need charged once
// must be met by one of them.
func poolLimit(c *cluster.Cluster, need Need) policy.Limit {
	limit := policy.Limit{Code: policy.SharedResource, Resource: need.Resource}
	for _, pool := range c.Pools {
		switch {
		case pool.Name != need.Resource:
		case need.Per != PerJob:
			limit.Amount, limit.Held = limit.Amount+pool.Free+pool.Reserved, limit.Held+pool.Reserved
		case pool.Free >= limit.Amount-limit.Held:
			limit.Amount, limit.Held = pool.Free+pool.Reserved, pool.Reserved
		}
	}
	return limit
}

// taken is the tasks and hosts of a term: as placed, or else at the least.
func (l ledger) taken(term int, placed []Outcome) (tasks, hosts int) {
	if placed != nil && placed[term].Tasks > 0 {
		return placed[term].Tasks, len(placed[term].Parts())
	}
	t := l.choice.Terms[term]
	return t.Counts.Min(), t.Layout.FewestHosts(t.Counts.Min())
}

// asked adds up what the terms, but for one, take of a resource.
func (l ledger) asked(resource string, but int, placed []Outcome) (sum amount.Amount, first *Need) {
	for i, term := range l.choice.Terms {
		if need := term.Need(resource); need != nil && i != but {
			if sum += need.Charge(l.taken(i, placed)); first == nil {
				first = need
			}
		}
	}
	return sum, first
}

func (l ledger) bars() (bars []Bar) {
	for _, limit := range l.limits {
		if asked, need := l.asked(limit.Resource, -1, nil); asked > 0 && asked > limit.Amount-limit.Held {
			bars = append(bars, Bar{limit, asked, need})
		}
	}
	return bars
}

func (l ledger) budget(term int, placed []Outcome) budget {
	b := budget{amount.MaxTasks, amount.MaxTasks}
	if l.hostLimit > 0 {
		b.hosts = l.hostLimit
		for i := range l.choice.Terms {
			if _, hosts := l.taken(i, placed); i != term {
				b.hosts -= hosts
			}
		}
	}
	for _, limit := range l.limits {
		need := l.choice.Terms[term].Need(limit.Resource)
		if need == nil || need.Tested {
			continue
		}
		others, _ := l.asked(limit.Resource, term, placed)
		switch times := (limit.Amount - limit.Held - others).Holds(need.Amount); {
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
func Exceeded(j *Job, a *Attempt, c *cluster.Cluster) (bars []Bar) {
	l, placed := newLedger(j, a.Choice, c), a.Terms
	if placed == nil {
		placed = []Outcome{a.Outcome}
	}
	for _, limit := range l.limits {
		if asked, need := l.asked(limit.Resource, -1, placed); asked > 0 && asked > limit.Amount-limit.Held {
			bars = append(bars, Bar{limit, asked, need})
		}
	}
	return bars
}

// Barred lists the limits that keep out the smallest count of a job's first choice.
func Barred(j *Job, c *cluster.Cluster) []Bar { return newLedger(j, j.Valid()[0], c).bars() }

// Route picks the first of a job's queues that has share left for it, or else the first.
func Route(routes []*Job) *Job {
	for _, route := range routes {
		for _, choice := range route.Valid() {
			l := ledger{choice: choice}
			for _, limit := range route.Limits {
				if limit.Code == policy.QueueShare {
					l.limits = append(l.limits, limit)
				}
			}
			if l.bars() == nil {
				return route
			}
		}
	}
	return routes[0]
}
