package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// The codes of what preparing a job finds.
const (
	MixedPtile     job.Code = "ptile-mixed"
	GPUTwice       job.Code = "gpu-twice"
	WholeHosts     job.Code = "whole-hosts"
	EmptyTerm      job.Code = "empty-term"
	TooManyChoices job.Code = "too-many-choices"
	TooMuchWork    job.Code = "too-much-work"
)

// prepare validates an effective request and lists its allowed counts. They
// depend on the table's names at most, never on free capacity.
func (s *Site) prepare(e *policy.Effective, set *settings.Settings, lists match.Lists) *Prepared {
	c := s.Cluster
	j := &Prepared{Effective: *e, Settings: set, site: s}
	j.Listed = lists.Resolve(e.Hosts, c)
	j.QueueHosts = lists.ResolveOfQueue(e.InQueue.Hosts, c)
	p := preparer{j, c}
	p.checkHostLists(lists)
	p.checkLineage()
	if j.Nodes > 0 {
		p.takeWholeHosts()
	}
	if set.ReleasedOnly {
		p.keepReleased()
	}
	// A job in a reservation may run on any type.
	if set.LocalType != "" && j.AdvanceReservation == "" {
		j.Request = j.Request.Map(p.withLocalType)
	}
	for _, alternative := range j.Request.Alternatives {
		for _, spelled := range spellOut(alternative) {
			if len(j.Choices) == resreq.MaxTerms {
				p.Find(job.Finding{
					Code: TooManyChoices, Effect: job.PastOurLimit, At: e.Where("-R"), Limit: resreq.MaxTerms,
				})
				return j
			}
			j.Choices = append(j.Choices, p.choice(spelled))
		}
	}
	if terms, most := j.hostTerms(), s.Bounds.HostTerms(); c != nil && terms*c.Len() > most {
		p.Find(job.Finding{Code: TooMuchWork, Effect: job.PastOurLimit, At: e.Where("-R"), Value: terms, Limit: most})
	}
	return j
}

// hostTerms counts the parts of the request that are each worked out for every host.
func (j *Prepared) hostTerms() (terms int) {
	for _, choice := range j.Choices {
		for _, t := range choice.Terms {
			terms += 4 + len(t.Needs) + len(t.Query.Order) + len(choice.Same)
			if t.Same != nil {
				terms += len(t.Same.Names)
			}
			for _, clause := range t.Query.Clauses {
				clause.Walk(func(*resreq.Expr) { terms++ })
			}
		}
	}
	return terms
}

type preparer struct {
	*Prepared
	cluster *cluster.Cluster
}

func (p preparer) notEvaluated(name string) { p.Gaps = p.Gaps.With(job.NotEvaluated, name) }

func (p preparer) checkHostLists(lists match.Lists) {
	if p.AdvanceReservation != "" {
		p.findReservation(lists)
	}
	for _, list := range p.hostLists() {
		p.Gaps = p.Gaps.With(job.UnknownHosts, list.Unknown...)
	}
	if p.Listed != nil && p.site.Policy.Lists.Hosts && p.Listing == nil && !p.InQueue.FindsHostsElsewhere() {
		p.refuseUnknownHosts()
	}
	if slices.ContainsFunc(p.Hosts, func(word string) bool { return strings.Contains(word, "!") }) {
		p.notEvaluated("first host")
	}
	bothKnown := p.Listed != nil && p.QueueHosts != nil && !p.NamesUnknownHosts() && !p.InQueue.FindsHostsElsewhere()
	if bothKnown && p.InQueue.Pasted && !p.Listed.Shares(p.QueueHosts) {
		p.Refuse(job.Finding{Code: HostsOutsideQueue, At: p.Where("-m"), Owner: p.Queue, Known: p.InQueue.Hosts})
	}
}

// refuseUnknownHosts is for a site whose hosts and groups are all known.
func (p preparer) refuseUnknownHosts() {
	for _, name := range p.Listed.Unknown {
		// Those may be another cluster's, or a range of which some exist.
		if !strings.ContainsAny(name, "@[*") && !p.cluster.Borrows() && name != p.site.Policy.ClusterName {
			p.Refuse(job.Finding{Code: NoSuchHost, At: p.Where("-m"), Name: name, Known: p.cluster.Names})
		}
	}
}

func (p preparer) findReservation(lists match.Lists) {
	// Plain brsvs cuts an id short.
	const cutAt = 11
	var hosts []string
	for i := 0; p.cluster != nil && i < len(p.cluster.Reservations); i++ {
		id := p.cluster.Reservations[i].ID
		if id == p.AdvanceReservation || (len(id) == cutAt && strings.HasPrefix(p.AdvanceReservation, id)) {
			hosts = append(hosts, p.cluster.Reservations[i].Hosts...)
			p.ownReservation = &p.cluster.Reservations[i]
		}
	}
	p.ReservationHosts = lists.Resolve(hosts, p.cluster)
	gap := job.OwnReservation
	if hosts == nil {
		gap = job.NotEvaluated
	}
	p.Gaps = p.Gaps.With(gap, "-U")
}

// takeWholeHosts plans -nnodes N as N tasks that each have an idle host to themselves.
func (p preparer) takeWholeHosts() {
	p.Min, p.Max = p.Nodes, p.Nodes
	p.Exclusive = true
	p.TaskLimits = nil
	p.At = maps.Clone(p.At)
	if p.At != nil {
		p.At["-n"] = p.At["-nnodes"]
		p.At["-x"] = p.At["-nnodes"]
	}
	span := &resreq.Span{Origin: resreq.Origin{Level: resreq.FromSetting}, Ptile: 1}
	p.Request = p.Request.Map(func(s resreq.Sections) resreq.Sections {
		s.Span = span
		return s
	})
	p.Find(job.Finding{Code: WholeHosts, At: p.Where("-nnodes")})
}

// withLocalType adds type==local to a select that names no string or Boolean.
func (p preparer) withLocalType(s resreq.Sections) resreq.Sections {
	var selected resreq.Select
	if s.Select != nil {
		selected = *s.Select
	}
	namesKind := func(m match.Mention) bool { return m.Boolean || m.Value != "" }
	if slices.ContainsFunc(match.Mentions(selected.Clauses, p.cluster), namesKind) {
		return s
	}
	local := &resreq.Expr{Kind: resreq.KindChain, Ops: []string{"=="}, Operands: []*resreq.Expr{
		{Kind: resreq.KindName, Text: "type"}, {Kind: resreq.KindName, Text: "local"},
	}}
	selected.Clauses = append(slices.Clone(selected.Clauses), local)
	selected.Level |= resreq.FromSetting
	s.Select = &selected
	return s
}

// spellOut makes an alternative of each branch of rusage[a || b].
func spellOut(alternative resreq.Alternative) []resreq.Alternative {
	usage := alternative.Terms[0].Usage
	if alternative.Compound || usage == nil {
		return []resreq.Alternative{alternative}
	}
	var all []resreq.Alternative
	for _, branch := range usage.Branches {
		term := alternative.Terms[0]
		term.Usage = &resreq.Usage{Origin: usage.Origin, Branches: [][]resreq.Item{branch}}
		alternative.Terms = []resreq.Term{term}
		all = append(all, alternative)
	}
	return all
}

func (p preparer) choice(alternative resreq.Alternative) *Choice {
	c := &Choice{Alternative: alternative, Same: p.outerSame(alternative.Outer)}
	fixed := 0
	for _, written := range alternative.Terms {
		fixed += written.Count
		c.Terms = append(c.Terms, p.term(written))
	}
	last := c.Terms[len(c.Terms)-1]
	// An open last term has no count of its own, and takes the rest of -n.
	open := last.Low == 0
	p.clip(c, fixed, open)
	switch {
	case c.Fault != NoFault:
		return c
	case fixed > c.High || (!open && fixed < c.Low):
		c.Fault = SumDisagrees
		return c
	case open && fixed == c.High:
		p.Find(job.Finding{Code: EmptyTerm, At: last.At})
		c.Terms = c.Terms[:len(c.Terms)-1]
	case open:
		last.Low, last.High = max(1, c.Low-fixed), c.High-fixed
	}
	p.allow(c)
	return c
}

// clip settles the task counts: -n, else a compound's sum, else the default,
// and then within every task limit.
func (p preparer) clip(c *Choice, fixed int, open bool) {
	c.Low, c.High = p.Min, p.Max
	if p.Min == 0 {
		c.Low = max(1, fixed)
		if open && p.TaskLimits != nil {
			// The application's default leads, as far as the queue's limits let it.
			last := p.TaskLimits[len(p.TaskLimits)-1]
			c.Low = max(c.Low, min(max(p.TaskLimits[0].Default, last.Min), last.Max))
		}
		c.High = c.Low
	}
	for _, limit := range p.TaskLimits {
		if c.High < limit.Min || c.Low > limit.Max {
			c.Fault = OutsideTaskLimit
			c.Outside = limit
			return
		}
		c.Low, c.High = max(c.Low, limit.Min), min(c.High, limit.Max)
	}
}

// allow lists the counts. Only the last term can have several.
func (p preparer) allow(c *Choice) {
	tasks, hosts := 0, 0
	for i, term := range c.Terms {
		limit := p.InQueue.HostLimit
		if limit > 0 && hosts+len(c.Terms)-i > limit {
			c.Fault = TooManyHosts
			return
		}
		// Each later term needs a host of its own.
		later := len(c.Terms) - 1 - i
		term.Layout = term.Layout.Limited(max(0, limit-hosts-later))
		term.Counts = place.Allowed(term.Low, term.High, term.Layout, p.Settings.PtileAnyCount)
		if term.Counts == nil {
			c.Fault = SpanAllowsNone
			return
		}
		if i == len(c.Terms)-1 {
			c.Counts = term.Counts.Plus(tasks)
		}
		tasks += term.Low
		hosts += term.Layout.FewestHosts(term.Low)
	}
}

// outerSame reads cu[maxcus=1] outside a compound as "the same unit". Anything
// more is not evaluated.
func (p preparer) outerSame(outer resreq.Sections) (names []string) {
	if outer.Same != nil {
		names = slices.Clone(outer.Same.Names)
	}
	if outer.Units != nil && outer.Units.Max == 1 && outer.Units.UsableSlots == 0 {
		names = append(names, match.UnitName(outer.Units))
	} else if outer.Units != nil {
		p.notEvaluated("cu")
	}
	return names
}
