package triage

import (
	"slices"

	"github.com/spanplan/spanplan/planner/result"
)

// Narrow is a triage of some of another's jobs, in the order given. Its groups and totals count those alone, and the
// totals are not worded. What tells of the whole backlog is left out, as is the summary.
func Narrow(whole result.Triage, jobs []result.TriageJob) result.Triage {
	t := whole
	t.Summary, t.TimeText, t.Effect, t.Moves, t.Maintenance = "", "", nil, nil, nil
	t.Jobs = slices.Clone(jobs)
	t.Groups = narrowGroups(whole.Groups, t.Jobs)
	t.Totals = []result.Total{}
	for _, standing := range Standings {
		total, before := result.Total{Standing: standing}, 0
		for i := range jobs {
			j := &jobs[i]
			if j.Standing == standing {
				total.Jobs++
			}
			if j.Unless != nil && standing == result.NeverStarts {
				total.Guessed++
			}
			if j.Before != nil && j.Before.Standing == standing {
				before++
			}
		}
		if t.Changes != nil {
			total.Before = &before
		}
		if total.Jobs+before > 0 {
			t.Totals = append(t.Totals, total)
		}
	}
	return t
}

// narrowGroups keeps the groups that have some of the jobs, and gives each job its new index in them.
func narrowGroups(all []result.TriageGroup, jobs []result.TriageJob) []result.TriageGroup {
	members := make([][]*result.TriageJob, len(all))
	for i := range jobs {
		members[jobs[i].Group] = append(members[jobs[i].Group], &jobs[i])
	}
	groups := []result.TriageGroup{}
	for i, g := range all {
		if members[i] == nil {
			continue
		}
		g.Jobs, g.Users, g.Slots = nil, []string{}, 0
		for _, j := range members[i] {
			j.Group = len(groups)
			g.Jobs = append(g.Jobs, j.ID)
			g.Slots += j.Slots
			if j.User != "" {
				g.Users = append(g.Users, j.User)
			}
		}
		slices.Sort(g.Users)
		g.Users = slices.Compact(g.Users)
		groups = append(groups, g)
	}
	return groups
}
