package explain

import (
	"fmt"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// shape finds the constraint that binds when the slots add up. bare has no needs.
func (d diagnosis) shape(bare *engine.Choice) cause {
	t := bare.Terms[0]
	relaxed := func(edit func(*engine.Term)) bool { return d.fits(bare.Edited(edit)) }
	withoutUnits := func(t *engine.Term) { t.Query.Units = nil }
	switch {
	case t.Span.PtileVaries() && relaxed(func(t *engine.Term) { t.Span = nil }):
		return cause{code: "ptile", at: t.Span.ShapeAt, text: fmt.Sprintf("%s needs hosts of one kind that each have their full ptile of slots%s, and no kind has enough of them for %s",
			ptileOption(t.Span), free(d.Cluster), phrase.Count(d.tasks, "task"))}
	case (t.Same == nil && t.Units == nil) || !relaxed(func(t *engine.Term) { t.Same, t.Query.Units, t.Span = nil, nil, nil }):
		return d.span(t)
	case t.Units != nil && relaxed(withoutUnits):
		return d.units(bare)
	}
	best := d.Decide(d.job.Only(bare.Edited(func(t *engine.Term) { withoutUnits(t); t.Span = nil })), engine.Complete).Lead().Scope
	return cause{code: "same", at: t.Same.At, text: fmt.Sprintf("all hosts must have the same %s, and the best such set (%s) has room for %s",
		phrase.List(t.Same.Names, "and"), best.Label, d.ofTheTasks(t, best))}
}

func ptileOption(span *resreq.Span) string {
	return (&resreq.Span{Ptile: span.Ptile, WholeHost: span.WholeHost, PtileBy: span.PtileBy}).Body()
}

// ofTheTasks is "6 of the 8 tasks": the most that a scope holds under the term's layout.
func (d diagnosis) ofTheTasks(t *engine.Term, scope engine.Scope) string {
	return fmt.Sprintf("%s of the %s", phrase.Number(d.mostIn(t, scope)), phrase.Count(d.tasks, "task"))
}

func (d diagnosis) mostIn(t *engine.Term, scope engine.Scope) int {
	most, _ := d.Field(d.job, t).Room(scope.Hosts, scope.Layout).Largest(place.Allowed(1, d.tasks, scope.Layout, true), []string{place.MinHosts})
	return most
}

func (d diagnosis) units(bare *engine.Choice) cause {
	t := bare.Terms[0]
	wanted, kind := t.Units, strings.Replace(match.UnitName(t.Units), "cu", "compute unit", 1)
	if wanted.Type != "" && wanted.Type != "cu" {
		kind = wanted.Type
	}
	found := cause{code: "cu", at: wanted.At}
	best := d.Decide(d.job.Only(bare), engine.Complete).Lead().Scope
	switch {
	case wanted.Balance:
		found.text = fmt.Sprintf("the %s must be shared evenly by the %ss used, and no even split fits", phrase.Count(d.tasks, "task"), kind)
	case wanted.UsableSlots > 0:
		found.text = fmt.Sprintf("every %s used must give the job at least %s, and no such split of %s fits", kind, phrase.Count(wanted.UsableSlots, "slot"), phrase.Count(d.tasks, "task"))
	case wanted.Max == 0 || wanted.Exclusive:
		found.text = fmt.Sprintf("only hosts in a%s %s count, and those have room for %s", phrase.If(wanted.Exclusive, "n idle", ""), kind, d.ofTheTasks(t, best))
	default:
		found.text = fmt.Sprintf("the job must stay within %s, and the best choice (%s) has room for %s", phrase.Count(wanted.Max, kind), best.Label, d.ofTheTasks(t, best))
	}
	return found
}

// span words the failure of a layout on all the candidates.
func (d diagnosis) span(t *engine.Term) cause {
	c, f, l := d.Cluster, d.Field(d.job, t), t.Layout
	unlimited := l
	unlimited.MinHosts, unlimited.MaxHosts = 0, 0
	room, plain := f.Room(f.Usable, unlimited), f.Room(f.Usable, place.Layout{})
	slots := func(tasks int) string { return freeSlots(c, tasks*t.Cores) }
	switch {
	case l.MaxHosts == 1 && t.Span != nil && t.Span.MaxHosts == 1:
		total, largest := plain.Total()*t.Cores, plain.Under(place.Layout{MaxHosts: 1}).Total()*t.Cores
		text := fmt.Sprintf("%s are free, but at most %s on one host", phrase.Count(total, "slot"), phrase.Number(largest))
		if c.Idle {
			text = "the largest host has " + phrase.Count(largest, "slot")
		}
		return cause{code: "single-host", at: t.Span.HostsAt, text: fmt.Sprintf("the job needs %s on a single host; %s", phrase.Count(l.Part(d.tasks)*t.Cores, "slot"), text)}
	case l.Ptile > 0:
		return d.ptile(t, room)
	case l.Block > 0 && room.Total() < d.tasks:
		text := fmt.Sprintf("block=%d but no host has %s", l.Block, slots(l.Block))
		if blocks := room.Total() / l.Block; blocks > 0 {
			text = fmt.Sprintf("the job needs %s of %d tasks, but the%s slots make only %s", phrase.Count(d.tasks/l.Block, "block"), l.Block, free(c), phrase.Count(blocks, "whole block"))
		}
		return cause{code: "block", at: t.Span.ShapeAt, text: text}
	case l.StripeCap > 0 && room.Total() < d.tasks:
		return cause{code: "stripe", at: t.Span.ShapeAt, text: fmt.Sprintf("stripe=%d allows at most %s on a host, so the %s with room %s only %s of the %s", l.StripeCap, phrase.Count(l.StripeCap, "task"),
			phrase.Count(len(f.Usable), "host"), phrase.Agree(len(f.Usable), "holds", "hold"), phrase.Number(room.Total()), phrase.Count(d.tasks, "task"))}
	case f.Room(f.Usable, l).Total() < d.tasks:
		who := "the job may use"
		if t.Span == nil || t.Span.MaxHosts != l.MaxHosts {
			who = "queue " + d.job.Queue + " allows a job"
		}
		return cause{code: "host-limit", at: d.hostLimitAt(t), text: fmt.Sprintf("%s at most %s, and the %s with the most room %s only %s of the %s", who, phrase.Count(l.MaxHosts, "host"),
			phrase.Agree(l.MaxHosts, "one", phrase.Number(l.MaxHosts)), phrase.Agree(l.MaxHosts, "holds", "hold"), phrase.Number(f.Room(f.Usable, l).Total()), phrase.Count(d.tasks, "task"))}
	}
	found := cause{code: "host-minimum", text: fmt.Sprintf("the job must use at least %s, but %s %s", phrase.Count(l.MinHosts, "host"), hostsHave(len(f.Usable)), phrase.If(c.Idle, "a slot for it", "room for a task"))}
	if t.Span != nil {
		found.at = t.Span.HostsAt
	}
	return found
}

func (d diagnosis) ptile(t *engine.Term, room *place.Capacities) cause {
	c, p := d.Cluster, t.Layout.Ptile
	full, rest := d.tasks/p, d.tasks%p
	if rest > 0 && t.Layout.FullLast {
		full, rest = full+1, 0
	}
	found := cause{code: "ptile", at: t.Span.ShapeAt}
	switch have := room.Holding(p); {
	case full == 0:
		found.text = fmt.Sprintf("ptile=%d puts all %s on one host, but no host has %s", p, phrase.Count(rest, "task"), freeSlots(c, rest*t.Cores))
	case have == 0:
		found.text = fmt.Sprintf("ptile=%d but no host has %s", p, freeSlots(c, p*t.Cores))
	case have < full:
		found.text = fmt.Sprintf("ptile=%d needs %s with %s each, but %s that", p, phrase.Count(full, "host"), freeSlots(c, p*t.Cores), hostsHave(have))
	default:
		found.text = fmt.Sprintf("ptile=%d fills %s, but no other host has %s for the rest of the %s", p, phrase.Count(full, "host"), freeSlots(c, rest*t.Cores), phrase.Count(d.tasks, "task"))
	}
	if have := room.Holding(1); have == room.Holding(p) && have > 0 {
		found.lsf = spanningWording("hosts", whose(t.Span.Origin)) + ";"
	}
	return found
}
