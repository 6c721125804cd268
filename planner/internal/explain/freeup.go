package explain

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// freeUp lists what must be released for a job that waits, by host and in a sentence.
func (q *Inquiry) freeUp() (byHost []result.Release, text string) {
	found := q.ToFree
	releases := slices.Concat(found.ForLimits, found.ForRoom)
	byHost = releasesByHost(q.Site.Cluster, releases)
	var clauses []string
	for _, relief := range found.Reliefs {
		clauses = append(clauses, q.reliefText(relief))
	}
	if len(found.ForRoom) > 0 {
		where := phrase.Agree(len(byHost), byHost[0].Host, phrase.Count(len(byHost), "host"))
		clauses = append(clauses, "running jobs free "+releasedAmounts(q.World.Cluster, releases)+" on "+where)
	}
	if clauses == nil {
		return byHost, ""
	}
	return byHost, "It fits once " + phrase.List(clauses, "and") + "."
}

func (q *Inquiry) reliefText(relief engine.Relief) string {
	l := limitFacts{relief.Allowance, q.Job}
	text := l.words().relief(l, relief.Short)
	if relief.Jobs == nil {
		return text
	}
	return fmt.Sprintf("%s (%s %s would do)",
		text, phrase.Agree(len(relief.Jobs), "job", "jobs"), phrase.Some(relief.Jobs, 4))
}

func releasesByHost(c *cluster.Cluster, releases []cluster.Release) (list []result.Release) {
	slices.SortStableFunc(releases, func(a, b cluster.Release) int { return a.Host - b.Host })
	for i, release := range releases {
		if i == 0 || release.Host != releases[i-1].Host {
			list = append(list, result.Release{Host: c.Names[release.Host]})
		}
		entry := &list[len(list)-1]
		if release.Resource == "slots" {
			entry.Slots += release.Amount.Whole()
			continue
		}
		if entry.Resources == nil {
			entry.Resources = map[string]float64{}
		}
		entry.Resources[release.Resource] += release.Amount.Float()
	}
	return list
}

// releasedAmounts is "4 slots and 2 GB of memory".
func releasedAmounts(c *cluster.Cluster, releases []cluster.Release) string {
	totals := map[string]amount.Amount{}
	for _, release := range releases {
		totals[release.Resource] += release.Amount
	}
	slotsFirst := append([]string{"slots"}, slices.Sorted(maps.Keys(totals))...)
	var amounts []string
	for _, name := range phrase.Unique(slotsFirst) {
		if totals[name] > 0 {
			amounts = append(amounts, cluster.Quantity(c, name, totals[name]))
		}
	}
	return phrase.List(amounts, "and")
}
