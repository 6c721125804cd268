package explain

import (
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// This file words the causes that are about the job's shape: the slots add up, but not as it asks.

func singleHostText(why causeAtSite) string {
	t := why.Term
	candidates := why.Candidates(t)
	total := candidates.All(place.Layout{}).Total() * t.Cores
	largest := candidates.All(place.Layout{MaxHosts: 1}).Total() * t.Cores
	needs := why.job + " needs " + phrase.Count(t.Layout.Part(why.Tasks)*t.Cores, "slot") + " on a single host"
	if why.Cluster().Idle {
		return needs + ", but the largest has " + phrase.Number(largest)
	}
	return fmt.Sprintf("%s; %s are free, but at most %s on one host",
		needs, phrase.Count(total, "slot"), phrase.Number(largest))
}

func ptileText(why causeAtSite) string {
	c, t := why.Cluster(), why.Term
	tasks := phrase.Count(why.Tasks, "task")
	if why.Job.Nodes > 0 {
		return wholeHostsText(why)
	}
	if why.ByKind {
		option := (&resreq.Span{Ptile: t.Span.Ptile, WholeHost: t.Span.WholeHost, PtileBy: t.Span.PtileBy}).Body()
		return fmt.Sprintf("%s needs hosts of one kind that each have their full ptile of slots%s, "+
			"and no kind has enough of them for %s",
			option, free(c), tasks)
	}
	p := t.Layout.Ptile
	full, rest := why.Tasks/p, why.Tasks%p
	if rest > 0 && t.Layout.FullLast {
		full++
		rest = 0
	}
	forPtile := freeSlots(c, p*t.Cores)
	forRest := freeSlots(c, rest*t.Cores)
	needs := fmt.Sprintf("%s needs %s with %s", why.job, phrase.Count(full, "host"), forPtile)
	if full > 1 {
		needs += " each"
	}
	needs += fmt.Sprintf(" (ptile=%d)", p)
	switch have := why.OnAnyHosts(t).HostsWithRoom(p); {
	case full == 0:
		return fmt.Sprintf("%s needs %s on one host (ptile=%d), but no host has that many", why.job, forRest, p)
	case have == 0:
		among := phrase.If(len(why.Candidates(t).Hosts) < c.Len(), " that it may use", "")
		return fmt.Sprintf("%s asks for ptile=%d but no host%s has %s", why.job, p, among, forPtile)
	case have < full:
		return fmt.Sprintf("%s, but only %s that it may use %s",
			needs, phrase.Number(have), phrase.Agree(have, "has them", "have them"))
	}
	return fmt.Sprintf("%s and one more with %s for the rest of its %s, but there is no such other host",
		needs, phrase.Number(rest*t.Cores), tasks)
}

// wholeHostsText is for -nnodes, which is planned under a ptile that the user never wrote.
func wholeHostsText(why causeAtSite) string {
	needs := why.job + " needs " + phrase.Count(why.Job.Nodes, "whole host")
	have := why.OnAnyHosts(why.Term).HostsWithRoom(1)
	if why.Cluster().Idle {
		return needs + ", but only " + phrase.Number(have) + " could take it"
	}
	return needs + ", but only " + phrase.Number(have) + " can take it now"
}

func blockText(why causeAtSite) string {
	size := why.Term.Layout.Block
	blocks := why.OnAnyHosts(why.Term).Total() / size
	if blocks == 0 {
		return fmt.Sprintf("%s asks for block=%d but no host has %s",
			why.job, size, freeSlots(why.Cluster(), size*why.Term.Cores))
	}
	return fmt.Sprintf("%s needs %s of %d tasks, but the%s slots make only %s",
		why.job, phrase.Count(why.Tasks/size, "block"), size, free(why.Cluster()), phrase.Count(blocks, "whole block"))
}

func stripeText(why causeAtSite) string {
	most := why.Term.Layout.StripeCap
	hosts := len(why.Candidates(why.Term).Usable)
	room := why.OnAnyHosts(why.Term).Total()
	return fmt.Sprintf("stripe=%d allows at most %s on a host, so the %s with room %s only %s",
		most, phrase.Count(most, "task"), phrase.Count(hosts, "host"),
		phrase.Agree(hosts, "holds", "hold"), ofTheTasks(room, why.Tasks))
}

func hostLimitText(why causeAtSite) string {
	t := why.Term
	hosts := t.Layout.MaxHosts
	who := "queue " + why.Job.Queue + " allows a job"
	if t.OwnsHostLimit() {
		who = why.job + " may use"
	}
	best := phrase.Agree(hosts, "the one with the most room holds",
		"the "+phrase.Number(hosts)+" with the most room hold")
	room := why.Candidates(t).All(t.Layout).Total()
	return fmt.Sprintf("%s at most %s, and %s only %s",
		who, phrase.Count(hosts, "host"), best, ofTheTasks(room, why.Tasks))
}

func hostMinimumText(why causeAtSite) string {
	usable := len(why.Candidates(why.Term).Usable)
	room := phrase.If(why.Cluster().Idle, "a slot for it", "room for a task")
	return fmt.Sprintf("%s must use at least %s, but %s %s",
		why.job, phrase.Count(why.Term.Layout.MinHosts, "host"), hostsHave(usable), room)
}

func sameText(why causeAtSite) string {
	if why.Term == nil {
		return fmt.Sprintf("all parts must run on hosts with the same %s, "+
			"and no such set of hosts has room for them all",
			phrase.List(why.Choice.Same, "and"))
	}
	best, most := why.BestScope()
	return fmt.Sprintf("all its hosts must have the same %s, and the best such set (%s) has room for %s",
		phrase.List(why.Term.Same.Names, "and"), best.Label, ofTheTasks(most, why.Tasks))
}

func unitsText(why causeAtSite) string {
	wanted := why.Term.Units
	kind := match.UnitName(wanted)
	if kind == "cu" {
		kind = "compute unit"
	}
	tasks := phrase.Count(why.Tasks, "task")
	switch {
	case wanted.Balance:
		return fmt.Sprintf("the %s must be shared evenly by the %ss used, and no even split fits", tasks, kind)
	case wanted.UsableSlots > 0:
		return fmt.Sprintf("every %s used must give the job at least %s, and no such split of %s fits",
			kind, phrase.Count(wanted.UsableSlots, "slot"), tasks)
	}
	best, most := why.BestScope()
	if wanted.Max == 0 || wanted.Exclusive {
		return fmt.Sprintf("only hosts in %s %s count, and those have room for %s",
			phrase.If(wanted.Exclusive, "an idle", "a"), kind, ofTheTasks(most, why.Tasks))
	}
	return fmt.Sprintf("%s must stay within %s, and the best choice (%s) has room for %s",
		why.job, phrase.Count(wanted.Max, kind), best.Label, ofTheTasks(most, why.Tasks))
}

func compoundText(why causeAtSite) string {
	if why.Inner != nil {
		return atSite(*why.Inner, why.site).in(why.voice).text()
	}
	return fmt.Sprintf("each of the %d parts of its request fits alone, "+
		"but we found no way to give each its own hosts",
		len(why.Choice.Terms))
}
