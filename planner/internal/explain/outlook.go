package explain

import (
	"fmt"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

// recovered is the job's routes on a cluster that has recovered to some degree.
type recovered struct {
	*engine.World
	routes  []*engine.Job
	leftOut []int
}

func (q *Inquiry) recover(recovery cluster.Recovery) recovered {
	var r recovered
	var resources []string
	for _, route := range q.Routes {
		unheld := *route
		unheld.Limits = slices.Clone(route.Limits)
		for i := range unheld.Limits {
			unheld.Limits[i].Held = 0
		}
		r.routes, resources = append(r.routes, &unheld), append(resources, route.Resources(q.World.Cluster)...)
		for _, key := range route.Valid()[0].Terms[0].Query.Order {
			resources = append(resources, cluster.Canonical(key.Name))
		}
	}
	idle, leftOut := q.World.Cluster.Recovered(recovery, phrase.Unique(resources))
	r.World, r.leftOut = engine.NewWorld(idle), leftOut
	return r
}

// outlook plans again on idle hosts, giving back more each time. It says never
// only when an exhaustive search fails with every doubt settled in the job's favour.
func (q *Inquiry) outlook(r *result.Result) {
	c := q.World.Cluster
	r.Outlook = result.Unknown
	if c.Partial {
		r.OutlookText = "Whether waiting helps is unknown, as the table shows only some of the hosts."
		return
	}
	if idle := q.recover(cluster.JobsEnd); idle.Fits(engine.Route(idle.routes), 0) {
		r.Outlook, r.OutlookText = result.Waits, "Waiting can help: the job fits once enough running jobs end."
		if q.waitsOnLoad() {
			r.OutlookText = "Waiting may help: the job fits if load falls and running jobs end."
		}
		q.freeUp(r, idle.World)
		return
	}
	if slices.Max(c.States) >= cluster.Closed {
		back := q.recover(cluster.HostsReturn)
		if won := back.Decide(engine.Route(back.routes), 0).Winner; won != nil {
			r.Outlook, r.OutlookText = result.ClosedHosts, q.closedHostsText(won)
			return
		}
	}
	r.Outlook, r.OutlookText = q.neverOrUnknown(q.recover(cluster.NoBounds))
}

func (q *Inquiry) waitsOnLoad() bool {
	clauses := q.Job.Valid()[0].Terms[0].Query.Clauses
	return slices.ContainsFunc(match.Mentions(clauses, q.World.Cluster), func(m match.Mention) bool { return cluster.IsLoad(m.Name) })
}

func (q *Inquiry) closedHostsText(won *engine.Attempt) string {
	var closed []string
	for _, part := range won.Parts() {
		if q.World.Cluster.States[part.Host] >= cluster.Closed {
			closed = append(closed, q.World.Cluster.Names[part.Host])
		}
	}
	text := "Waiting for jobs to end is not enough: the job fits only if closed or unavailable hosts come back"
	if closed != nil {
		text += ", such as " + phrase.Some(closed, 3)
	}
	return text + "."
}

func (q *Inquiry) neverOrUnknown(best recovered) (result.Outlook, string) {
	const unknown = "Whether waiting helps is unknown: "
	var first *engine.Attempt
	for _, route := range best.routes {
		decision := best.Decide(route, engine.Complete|engine.CountOnly)
		switch {
		case route.NamesUnknownHosts():
			return result.Unknown, unknown + "the job may use hosts that the table does not show."
		case decision.Winner != nil:
			return result.Unknown, unknown + q.doubt(route)
		case slices.ContainsFunc(decision.Attempts, func(a *engine.Attempt) bool { return a.Unproven }):
			return result.Unknown, unknown + "no placement was found on idle hosts, but the search was not exhaustive."
		case first == nil:
			first = decision.Attempts[0]
		}
	}
	cause := diagnose(best.World, best.routes[0], first, q.Policy)
	text := "Waiting will not help. Even with every host idle, " + cause.text + "."
	if slices.Contains(limitOrder, cause.code) {
		text = "Waiting will not help: the job needs more than this limit allows even when nothing is held."
	}
	if n := len(best.leftOut); n > 0 {
		var unseen []string
		for _, host := range best.leftOut[:min(n, 5)] {
			unseen = append(unseen, best.Cluster.Names[host])
		}
		text += fmt.Sprintf(" This leaves out %s of unknown size (%s%s).", phrase.Count(n, "unavailable host"), phrase.List(unseen, "and"), phrase.If(n > 5, ", among others", ""))
	}
	return result.Never, text
}

// doubt says why a job fits only when every unknown is taken in its favour.
func (q *Inquiry) doubt(j *engine.Job) string {
	c := q.World.Cluster
	var unsized []string
	for _, name := range j.Resources(c) {
		total := c.Resources[name].Total
		if !cluster.IsLoad(name) && !cluster.IsStatic(name) && (total == nil || slices.ContainsFunc(total, func(a amount.Amount) bool { return !a.Known() })) {
			unsized = append(unsized, noun(name))
		}
	}
	for _, need := range j.Valid()[0].Terms[0].Needs {
		if need.Pooled {
			unsized = append(unsized, need.Resource)
		}
	}
	if idle := q.recover(cluster.HostsReturn); unsized == nil || idle.Fits(j, engine.Complete) {
		return "a placement exists on idle hosts, but the scheduler's way of choosing hosts misses it there too."
	}
	return fmt.Sprintf("the table does not give the installed %s of every host.", phrase.List(unsized, "and"))
}

// freeUp lists what must be released: first by the jobs that hold a limit that
// binds, and then on the hosts.
func (q *Inquiry) freeUp(r *result.Result, idle *engine.World) {
	relieved := *q.Job
	releases, lines, possible := q.relieveLimits(&relieved)
	now := q.World
	if lines != nil {
		after := q.World.Cluster.Released(releases)
		after.Pools = idle.Cluster.Pools
		now = engine.NewWorld(after)
	}
	more, ok := now.Release(&relieved, idle)
	if !ok || !possible {
		return
	}
	c, index := q.World.Cluster, map[int]int{}
	releases = append(releases, more...)
	sort.SliceStable(releases, func(i, j int) bool { return releases[i].Host < releases[j].Host })
	totals := map[string]amount.Amount{}
	for _, release := range releases {
		if _, seen := index[release.Host]; !seen {
			index[release.Host], r.FreeUp = len(r.FreeUp), append(r.FreeUp, result.Release{Host: c.Names[release.Host]})
		}
		entry := &r.FreeUp[index[release.Host]]
		if totals[release.Resource] += release.Amount; release.Resource == "slots" {
			entry.Slots += release.Amount.Whole()
			continue
		}
		if entry.Resources == nil {
			entry.Resources = map[string]float64{}
		}
		entry.Resources[release.Resource] += release.Amount.Float()
	}
	if r.FreeUp != nil && (lines == nil || more != nil) {
		var amounts []string
		for _, name := range phrase.Unique(append([]string{"slots"}, cluster.SortedKeys(totals)...)) {
			if totals[name] > 0 {
				amounts = append(amounts, quantity(c, name, totals[name]))
			}
		}
		where := phrase.Agree(len(r.FreeUp), r.FreeUp[0].Host, phrase.Count(len(r.FreeUp), "host"))
		lines = append(lines, fmt.Sprintf("running jobs free %s on %s", phrase.List(amounts, "and"), where))
	}
	if lines != nil {
		r.FreeUpText = "It fits once " + phrase.List(lines, "and") + "."
	}
}

// relieveLimits takes what each binding limit is short of from the running jobs
// that count against it, and lowers the job's limits to match.
func (q *Inquiry) relieveLimits(j *engine.Job) (releases []cluster.Release, lines []string, possible bool) {
	j.Limits = slices.Clone(j.Limits)
	taken := map[cluster.Release]amount.Amount{}
	for range len(j.Limits) + 1 {
		bars := engine.Barred(j, q.World.Cluster)
		if bars == nil {
			break
		}
		bar := leading(bars)
		short := bar.Asked - (bar.Amount - bar.Held)
		if bar.Code == policy.SharedResource {
			return releases, append(lines, "other jobs return "+quantity(nil, bar.Resource, short)+" to the shared pool"), true
		}
		index, _ := q.Limits.Index(bar.Limit)
		var holders []string
		for i, left := 0, short; i < len(q.Workload) && left > 0; i++ {
			running := &q.Workload[i]
			counting := q.Limits.Counting(policy.HolderOf(running))
			key := cluster.Release{Host: i, Resource: bar.Resource}
			give := min(left, running.Total(bar.Resource)-taken[key])
			if !slices.Contains(counting, index) || give <= 0 {
				continue
			}
			releases = append(releases, returned(running, bar.Resource, taken[key], give)...)
			left, taken[key], holders = left-give, taken[key]+give, append(holders, running.Name)
			for k, limit := range j.Limits {
				if at, _ := q.Limits.Index(limit); limit.Resource == bar.Resource && slices.Contains(counting, at) {
					j.Limits[k].Held -= give
				}
			}
		}
		if holders == nil {
			return nil, nil, false
		}
		whose := map[string]string{policy.QueueShare: "of queue " + bar.Owner, policy.MemberQuota: "of " + j.User, policy.ProjectShare: "of project " + bar.Owner}[bar.Code]
		if whose == "" {
			whose = "outside the projects' shares"
		}
		lines = append(lines, fmt.Sprintf("jobs %s give back %s (%s %s would do)", whose, quantity(nil, bar.Resource, short), phrase.Agree(len(holders), "job", "jobs"), phrase.Some(holders, 4)))
	}
	return releases, lines, true
}

// returned is the hosts' side of a job giving back part of a resource, after an earlier part.
func returned(running *cluster.RunningJob, resource string, skip, give amount.Amount) (releases []cluster.Release) {
	for _, release := range running.Returns {
		if release.Resource != resource {
			continue
		}
		skipped := min(skip, release.Amount)
		release.Amount = min(release.Amount-skipped, give)
		if skip, give = skip-skipped, give-release.Amount; release.Amount > 0 {
			releases = append(releases, release)
		}
	}
	return releases
}
