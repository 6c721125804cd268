package explain

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// resource words a job that would fit but for what it reserves.
func (d diagnosis) resource() cause {
	if len(d.choice.Terms) > 1 {
		return d.resourceOfCompound()
	}
	t := d.choice.Terms[0]
	need := d.bindingNeed(t)
	return cause{code: "resource", resource: need.Resource, need: need, at: need.Item.At, text: d.shortOf(t, need)}
}

func (d diagnosis) resourceOfCompound() cause {
	var first *engine.Need
	for i, term := range d.choice.Terms {
		if term.Needs == nil {
			continue
		}
		if alone := d.termAlone(term); !d.fits(alone.choice) {
			return d.ofTerm(i, alone.resource())
		}
		if first == nil {
			first = &term.Needs[0]
		}
	}
	return cause{code: "resource", resource: first.Resource, need: first, at: first.Item.At,
		text: fmt.Sprintf("each part of the request fits alone, but too few hosts have the %s for all parts to get their own", noun(first.Resource))}
}

// bindingNeed is the first need that keeps the job out by itself, else the one
// that limits the most hosts.
func (d diagnosis) bindingNeed(t *engine.Term) *engine.Need {
	const mostTried = 4
	for i := 0; len(t.Needs) > 1 && i < min(len(t.Needs), mostTried); i++ {
		if !d.fits(d.choice.Edited(func(t *engine.Term) { t.Needs = t.Needs[i : i+1] })) {
			return &t.Needs[i]
		}
	}
	hosts := make([]int, len(t.Needs)+1)
	for _, binding := range d.Field(d.job, t).Binding {
		hosts[binding]++
	}
	return &t.Needs[slices.Index(hosts[1:], slices.Max(hosts[1:]))]
}

// largestRoom is the most of a resource on a candidate with slots for a part,
// and on any candidate.
func (d diagnosis) largestRoom(t *engine.Term, resource string) (withSlots, anywhere amount.Amount) {
	c, slots := d.Cluster, amount.Of(t.Part()*t.Cores)
	r, slotColumn := c.Resources[resource], c.Slots()
	for host, standing := range d.Field(d.job, t).Standings {
		if standing == match.Candidate {
			room, _ := r.Available(host)
			if has, _ := slotColumn.Available(host); has >= slots {
				withSlots = max(withSlots, room)
			}
			anywhere = max(anywhere, room)
		}
	}
	return withSlots, anywhere
}

func (d diagnosis) shortOf(t *engine.Term, need *engine.Need) string {
	c, part := d.Cluster, t.Part()
	switch {
	case need.Model != "":
		return fmt.Sprintf("the hosts with a GPU of the model %s have room for %s", need.Model, d.roomLeft(t))
	case need.Pooled:
		return fmt.Sprintf("the hosts that can draw enough %s from its shared pool have room for %s", need.Resource, d.roomLeft(t))
	}
	where := "on each host"
	switch {
	case need.Per == engine.PerJob:
		where = "on the job's first host"
	case part >= d.tasks:
		where = "on one host"
	case need.Per == engine.PerTask && part == 1:
		where = "for each task"
	}
	asked := "the job needs " + product(c, need, part) + " " + where
	if c.Size(need.Resource) {
		asked = "the job's " + noun(need.Resource) + " comes to " + product(c, need, part) + " " + where
	}
	switch withSlots, anywhere := d.largestRoom(t, need.Resource); {
	case anywhere == 0:
		return fmt.Sprintf("%s; no host has any%s", asked, free(c))
	case anywhere < need.Charge(part, 1):
		return fmt.Sprintf("%s; the largest has %s%s", asked, measure(c, need.Resource, anywhere), free(c))
	case withSlots < need.Charge(part, 1):
		return fmt.Sprintf("%s; of the hosts with %s, the largest has %s%s", asked, freeSlots(c, part*t.Cores), measure(c, need.Resource, withSlots), free(c))
	}
	return fmt.Sprintf("%s; with that, the hosts have room for %s", asked, d.roomLeft(t))
}

// roomLeft is "only 3 of the 6 tasks", under the term's needs and layout.
func (d diagnosis) roomLeft(t *engine.Term) string {
	scope := d.Decide(d.job, engine.Complete).Lead().Scope
	switch most := d.mostIn(t, scope); {
	case len(scope.Hosts) < t.Layout.MinHosts:
		return fmt.Sprintf("it on only %s of the %s it must use", phrase.Number(len(scope.Hosts)), phrase.Count(t.Layout.MinHosts, "host"))
	case most >= d.tasks:
		return "no split that cu[…] allows"
	case most == 0:
		return phrase.Agree(d.tasks, "no task", "none of the "+phrase.Count(d.tasks, "task"))
	}
	return "only " + d.ofTheTasks(t, scope)
}
