package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// This file words the causes that are about too little room: slots, and what the job reserves.

func slotsText(why causeAtSite) string {
	c := why.Cluster()
	supply := why.Supply
	where := ""
	if supply.Candidates < c.Len() {
		count := phrase.Agree(supply.Candidates, "one", phrase.Number(supply.Candidates))
		where = fmt.Sprintf(" on the %s %s%s it may use",
			count, openness(c), phrase.Agree(supply.Candidates, "host", "hosts"))
	}
	atLeast := phrase.If(why.Job.Max > why.Tasks, "at least ", "")
	needs := why.job + " needs " + atLeast + phrase.Count(supply.Needed, "slot")
	verb := phrase.Agree(supply.Tasks, "is", "are")
	switch {
	case why.Term.Cores > 1 && len(why.Choice.Terms) == 1:
		return fmt.Sprintf("each task takes %s, so the%s slots%s hold %s, and %s needs %s%s",
			phrase.Count(why.Term.Cores, "slot"), free(c), where,
			phrase.Count(supply.Tasks, "task"), why.job, atLeast, phrase.Number(supply.Needed))
	case c.Idle:
		return fmt.Sprintf("%s, but there %s only %s%s", needs, verb, phrase.Number(supply.Tasks), where)
	case supply.Tasks == 0:
		return needs + ", but none is free" + where
	}
	return fmt.Sprintf("%s, but only %s %s free%s", needs, phrase.Number(supply.Tasks), verb, where)
}

func resourceText(why causeAtSite) string {
	c, t, need := why.Cluster(), why.Term, why.Need
	switch {
	case t == nil:
		return "each part of the request fits alone, but no way was found to give each its own hosts with enough " +
			cluster.Noun(need.Resource)
	case need.Model != "":
		return fmt.Sprintf("the hosts with a GPU of the model %s have room for %s", need.Model, roomLeft(why))
	case need.Pooled:
		return fmt.Sprintf("the hosts that can draw enough %s from its shared pool have room for %s",
			need.Resource, roomLeft(why))
	}
	withSlots, anywhere := why.LargestFree(t, need.Resource)
	needed := need.Charge(t.Part(), 1)
	amounts := measures(c, need.Resource, needed, anywhere, withSlots)
	of := phrase.If(c.Size(need.Resource), " of "+cluster.Noun(need.Resource), "")
	asked := askedText(why, amounts[0]+of)
	switch {
	case anywhere == 0:
		return fmt.Sprintf("%s, but no host has any%s", asked, free(c))
	case anywhere < needed && c.Idle && (need.Per != engine.PerTask || t.Part() == 1):
		return fmt.Sprintf("%s, but the largest host has %s", asked, amounts[1])
	case anywhere < needed && c.Idle:
		return fmt.Sprintf("%s; the largest has %s%s", askedText(why, amounts[0]), amounts[1], of)
	case anywhere < needed:
		return fmt.Sprintf("%s, but no host has more than %s free", asked, amounts[1])
	case withSlots < needed:
		return fmt.Sprintf("%s, but no host with %s has more than %s%s",
			asked, freeSlots(c, t.Part()*t.Cores), amounts[2], free(c))
	}
	return fmt.Sprintf("%s; with that, the hosts have room for %s", asked, roomLeft(why))
}

// askedText is what one part of the job reserves: "the job needs 4 × 2 GB = 8 GB of memory on each host".
func askedText(why causeAtSite, total string) string {
	c, need, part := why.Cluster(), why.Need, why.Term.Part()
	where := "on each host"
	switch {
	case need.Per == engine.PerJob:
		where = "on its first host"
	case part >= why.Tasks:
		where = "on one host"
	case need.Per == engine.PerTask && part == 1:
		where = "for each task"
	}
	if need.Per == engine.PerTask && part > 1 {
		total = fmt.Sprintf("%s × %s = %s", phrase.Number(part), cluster.Measure(c, need.Resource, need.Amount), total)
	}
	return why.job + " needs " + total + " " + where
}

// roomLeft is "only 3 of the 6 tasks", under the term's needs and layout.
func roomLeft(why causeAtSite) string {
	scope, most := why.BestScope()
	switch fewest := why.Term.Layout.MinHosts; {
	case len(scope.Hosts) < fewest:
		return fmt.Sprintf("it on only %s of the %s it must use",
			phrase.Number(len(scope.Hosts)), phrase.Count(fewest, "host"))
	case most >= why.Tasks:
		return "no split that cu[…] allows"
	case most == 0:
		return phrase.Agree(why.Tasks, "no task", "none of the "+phrase.Count(why.Tasks, "task"))
	}
	return "only " + ofTheTasks(most, why.Tasks)
}

func heuristicText(why causeAtSite) string {
	t := why.Term
	parts := why.Missed.Parts()
	exists := phrase.Count(why.Tasks, "task") + " would fit as " + phrase.Shape(place.Shape(parts))
	if why.isOwner {
		return fmt.Sprintf("its %s would fit on %s, but the scheduler's way of choosing hosts does not find that room",
			phrase.Count(why.Tasks, "task"), phrase.Count(len(parts), "host"))
	}
	switch {
	case why.WalksPastHostLimit():
		return exists + ", but the scheduler fills hosts in list order, which takes more than the limit of " +
			phrase.Count(t.Layout.MaxHosts, "host")
	case slices.Equal(t.Heuristics, []string{place.Even}):
		return exists + ", but the scheduler only tries equal shares on each host, and none of those fits"
	}
	return fmt.Sprintf("%s, but the scheduler's way of choosing hosts (%s) does not find that",
		exists, strings.Join(t.Heuristics, ", "))
}
