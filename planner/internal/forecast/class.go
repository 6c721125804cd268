package forecast

import (
	"fmt"
	"math"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

// forever is the end of a job with no run limit.
const forever = math.MaxInt64 / 4

// task is one job of the simulation.
type task struct {
	index      int
	name       string
	submission *Submission
	class      *class
	// runLimit is the job's own, or 0 to take its queue's.
	runLimit int64

	started, backfilled, booked bool
	lease
	booking *lease
	reason  *result.Reason
	// windows are the run limits under which it would have delayed no booking in the first cycle.
	windows []int64
}

// lease is a placement over a stretch of time.
type lease struct {
	owner      *task
	start, end int64
	hold       hold
	tasks      int
	parts      []place.Part
	queue      string
}

func (t *task) runsFor(route *engine.Job) int64 {
	switch {
	case t.runLimit > 0:
		return t.runLimit
	case route.InQueue.RunLimit > 0:
		return route.InQueue.RunLimit
	}
	return forever
}

// class is the waiting jobs that differ only in name and run limit. Where one
// does not fit, none does, so a cycle costs a decision for each class and not
// for each job.
type class struct {
	routes  []*engine.Job
	waiting []*task
	project *usage
	// request is equal for classes that share a host order within a cycle.
	request  string
	priority int
	reserves bool
	// atOnce is an array's %limit, or 0.
	atOnce, running int
	leastSlots      amount.Amount
	// steady is set when more room can only help, so that a job that did not fit
	// can fit only on a host that has been freed since.
	steady bool
	// stuck is set when a steady class last failed for lack of room on the hosts.
	stuck bool
	parts []smallestPart

	// cursor is the next of its jobs to get a turn in this cycle.
	cursor int
}

func classKey(s *Submission, serial int) string {
	j := s.Routes[0]
	key := fmt.Sprint(j.Written.Request.String(), j.Min, j.Max, j.Hosts, j.Exclusive, j.GPU != nil, j.Application, "\x00", j.Project, j.Reserve)
	for _, item := range j.GPU {
		key += item.String()
	}
	for _, route := range s.Routes {
		key += "\x00" + route.Queue
	}
	if j.Array != nil && j.Array.Limit > 0 {
		key += fmt.Sprint("\x00", serial)
	}
	return key
}

func (sim *simulation) newClass(s *Submission) *class {
	first := s.Routes[0]
	c := &class{routes: s.Routes, request: first.Request.String(), priority: first.InQueue.Priority, reserves: first.Reserve, project: sim.usageOf(first.Project), steady: len(s.Routes) == 1}
	if first.Array != nil {
		c.atOnce = first.Array.Limit
	}
	c.leastSlots = amount.Unbounded()
	for _, route := range s.Routes {
		for _, choice := range route.Valid() {
			c.leastSlots, c.parts = min(c.leastSlots, amount.Of(choice.Counts.Min())), append(c.parts, smallestPartOf(choice.Terms[0]))
			c.steady = c.steady && choice.Alternative.Delay == 0 && len(choice.Terms) == 1 && sim.isSteady(route, choice.Terms[0])
		}
	}
	return c
}

func (sim *simulation) isSteady(j *engine.Job, t *engine.Term) bool {
	changes := func(m match.Mention) bool { return slices.Contains(sim.resources, m.Name) || sim.table.HasPool(m.Name) }
	walksUnderLimit := t.Layout.MaxHosts > 1 && !slices.Contains(t.Heuristics, place.MinHosts)
	return t.Units == nil && !walksUnderLimit && !t.Span.PtileVaries() && !slices.ContainsFunc(match.Mentions(t.Query.Clauses, sim.table), changes) &&
		!slices.ContainsFunc(t.Needs, func(n engine.Need) bool { return n.Pooled }) &&
		!slices.ContainsFunc(j.Limits, func(l policy.Limit) bool { return l.Resource != "slots" })
}

// smallestPart is the least that makes a host of use to a term.
type smallestPart struct {
	term  *engine.Term
	tasks int
	slots amount.Amount
}

func smallestPartOf(t *engine.Term) smallestPart {
	tasks := t.Part()
	if p := t.Layout.Ptile; p > 0 && t.Counts.Min()%p != 0 && !t.Layout.FullLast {
		tasks = t.Counts.Min() % p
	}
	return smallestPart{t, tasks, amount.Of(tasks * t.Cores)}
}

// couldUse reports whether any of the freed holds left a host with room for a part.
func (c *class) couldUse(s *state, freed []hold) bool {
	hosts := s.cluster.Len()
	for _, part := range c.parts {
		for _, h := range freed {
			for _, e := range h {
				if e.account < hosts && s.balance[e.account] >= part.slots && part.term.Holds(s.cluster, e.account, part.tasks, false) {
					return true
				}
			}
		}
	}
	return false
}

// usage is a project's past use in slot-hours, and the slots that add to it now.
type usage struct{ slotHours, slots float64 }

func (sim *simulation) usageOf(project string) *usage {
	if sim.projects[project] == nil {
		sim.projects[project] = &usage{}
	}
	return sim.projects[project]
}

// fade is what is left of past use after that many seconds.
func (sim *simulation) fade(seconds int64) float64 {
	if sim.Policy.HalfLife == 0 {
		return 1
	}
	return math.Exp2(-float64(seconds) / float64(sim.Policy.HalfLife))
}

// accrue moves every project's use on by that many seconds.
func (sim *simulation) accrue(seconds int64) {
	if !sim.Policy.Fairshare {
		return
	}
	left, hours := sim.fade(seconds), float64(seconds)/3600
	if sim.Policy.HalfLife > 0 {
		hours = (1 - left) * float64(sim.Policy.HalfLife) / math.Ln2 / 3600
	}
	for _, u := range sim.projects {
		// The conversions keep a processor from fusing the operations, which would change the last bit.
		u.slotHours = float64(u.slotHours*left) + float64(u.slots*hours)
	}
}

// turns orders classes by whose next job comes first.
type turns []*class

func (t turns) Len() int      { return len(t) }
func (t turns) Swap(i, j int) { t[i], t[j] = t[j], t[i] }
func (t *turns) Push(c any)   { *t = append(*t, c.(*class)) }

func (t *turns) Pop() any {
	*t = (*t)[:len(*t)-1]
	return nil
}

func (t turns) Less(i, j int) bool {
	switch a, b := t[i], t[j]; {
	case a.priority != b.priority:
		return a.priority > b.priority
	case a.project.slotHours != b.project.slotHours:
		return a.project.slotHours < b.project.slotHours
	default:
		return a.waiting[a.cursor].index < b.waiting[b.cursor].index
	}
}
