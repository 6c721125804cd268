package explain

import (
	"fmt"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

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
