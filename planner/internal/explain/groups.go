package explain

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// groups accounts for every host once.
func (q *Inquiry) groups(choice *engine.Choice, reason job.Code) (groups []result.Group) {
	survey := diagnose.NewSurvey(q.World.Whole(), q.Job, choice)
	for _, found := range survey.Groups() {
		entry := hostCauses[found.Code]
		words := entry.describe(hostInSurvey{found.HostFinding, survey})
		if found.Code == diagnose.HostUsable && reason == diagnose.Slots {
			words.lsf = fewSlotsWording
		}
		count := len(found.Hosts)
		group := result.Group{
			Code: entry.group, Text: phrase.Count(count, "host") + " " + words.link + words.text,
			Hosts: names(survey.Cluster, found.Hosts), Shortfalls: shortfalls(survey.Cluster, found),
		}
		group.Bears = reason != "" && bears(entry.group, reason)
		if words.lsf != "" {
			group.LSF = fmt.Sprintf("%s: %d %s;", words.lsf, count, phrase.Agree(count, "host", "hosts"))
		}
		groups = append(groups, group)
	}
	return groups
}

// bears reports whether a cause is about a group of hosts. One that names no groups is about those with some room.
func bears(group string, reason job.Code) bool {
	if bearing := causeOf(reason).bearing; bearing != nil {
		return slices.Contains(bearing, group)
	}
	return group == "span" || group == "usable"
}

// clauses counts what each clause of select admits by itself.
func (q *Inquiry) clauses(choice *engine.Choice) (clauses []result.Clause) {
	c := q.World.Cluster
	for _, t := range choice.Terms {
		for _, clause := range diagnose.FirstClauses(t) {
			clauses = append(clauses, result.Clause{
				Text: phrase.Clip(clause.String()), Admits: diagnose.Admitted(c, q.Job, clause), Of: c.Len(),
				Position: q.Texts.Locate(clause.At),
			})
		}
	}
	return clauses
}

// shortfalls sorts a group by what its hosts have, the nearest first. Past a few
// amounts, the rest go together.
func shortfalls(c *cluster.Cluster, group diagnose.AlikeHosts) (list []result.Shortfall) {
	const most = 8
	resource, needed := group.Lack()
	if resource == "" {
		return nil
	}
	column := c.Resources[resource]
	// top is the largest free amounts, descending.
	var top []amount.Amount
	rankOf := func(free amount.Amount) (rank int) {
		if len(top) == most && free < top[most-1] {
			return most
		}
		for rank < len(top) && top[rank] > free {
			rank++
		}
		return rank
	}
	for _, host := range group.Hosts {
		free, _ := column.Available(int(host))
		if rank := rankOf(free); rank < most && (rank == len(top) || top[rank] != free) {
			top = slices.Insert(top[:min(len(top), most-1)], rank, free)
		}
	}
	for _, free := range top {
		text := cluster.Measure(c, resource, free) + " free, " + cluster.Measure(c, resource, needed-free) + " short"
		list = append(list, result.Shortfall{Text: text})
	}
	list = append(list, result.Shortfall{Text: "less than " + cluster.Measure(c, resource, top[len(top)-1]) + " free"})
	ranks := make([]uint8, len(group.Hosts))
	sizes := make([]int, len(list))
	for i, host := range group.Hosts {
		free, _ := column.Available(int(host))
		ranks[i] = uint8(rankOf(free))
		sizes[ranks[i]]++
	}
	for rank := range list {
		list[rank].Hosts = slices.Grow(list[rank].Hosts, sizes[rank])
	}
	for i, host := range group.Hosts {
		list[ranks[i]].Hosts = append(list[ranks[i]].Hosts, c.Names[host])
	}
	return slices.DeleteFunc(list, func(s result.Shortfall) bool { return s.Hosts == nil })
}

// likeliestWording is LSF's line for the largest group that bears on a reason.
// With no candidates, it is the largest under the last filter that any host reached.
func likeliestWording(reason job.Code, groups []result.Group) string {
	var best result.Group
	for _, group := range groups {
		if group.LSF == "" || !slices.Contains(causeOf(reason).bearing, group.Code) {
			continue
		}
		laterFilter := reason == diagnose.NoCandidates && group.Code != best.Code
		if laterFilter || len(group.Hosts) > len(best.Hosts) {
			best = group
		}
	}
	return best.LSF
}
