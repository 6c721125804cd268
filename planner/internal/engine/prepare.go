package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// The codes of the engine's findings.
const (
	SectionDropped = "section-dropped"
	SuffixDropped  = "suffix-dropped"
	SelectDropped  = "select-dropped"
	SectionRefused = "section-refused"
	MixedPtile     = "ptile-mixed"
	GPUTwice       = "gpu-twice"
	EmptyTerm      = "empty-term"
	TooManyChoices = "too-many-choices"
	TooMuchWork    = "too-much-work"
)

// Prepare validates an effective request and lists its allowed counts. They
// depend on the table's names at most, never on free capacity. c may be nil.
func Prepare(e *policy.Effective, c *cluster.Cluster, s *settings.Settings) *Job {
	j := &Job{Effective: *e, Settings: s, Listed: match.Resolve(e.Hosts, c), QueueHosts: match.Resolve(e.InQueue.Hosts, c)}
	j.Findings, j.Unchecked = slices.Clone(e.Findings), slices.Clone(e.Unchecked)
	p := preparer{j, c}
	for _, list := range []*match.HostList{j.Listed, j.QueueHosts} {
		if list != nil {
			j.Unchecked = append(j.Unchecked, list.Unknown...)
		}
	}
	if slices.ContainsFunc(e.Hosts, func(word string) bool { return strings.Contains(word, "!") }) {
		j.Unchecked = append(j.Unchecked, "first host")
	}
	if s.ReleasedOnly {
		p.keepReleased()
	}
	if s.LocalType != "" {
		j.Request = j.Request.Map(p.withLocalType)
	}
	for _, alternative := range j.Request.Alternatives {
		for _, spelled := range spellOut(alternative) {
			if len(j.Choices) == resreq.MaxTerms {
				p.find(job.Finding{Code: TooManyChoices, At: e.Where("-R"), Limit: resreq.MaxTerms})
				return j
			}
			j.Choices = append(j.Choices, p.choice(spelled))
		}
	}
	if terms := j.hostTerms(); c != nil && terms*c.Len() > maxHostTerms {
		p.find(job.Finding{Code: TooMuchWork, At: e.Where("-R"), Value: int64(terms), Limit: maxHostTerms})
	}
	j.Unchecked = phrase.Unique(j.Unchecked)
	return j
}

// maxHostTerms bounds hosts × terms, the one product in the cost of a decision.
const maxHostTerms = 50_000_000

// hostTerms counts the parts of the request that are each worked out for every host.
func (j *Job) hostTerms() (terms int) {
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
	*Job
	cluster *cluster.Cluster
}

func (p preparer) find(finding job.Finding) { p.Findings = append(p.Findings, finding) }

// withLocalType adds type==local to a select that names no string or Boolean.
func (p preparer) withLocalType(s resreq.Sections) resreq.Sections {
	var selected resreq.Select
	if s.Select != nil {
		selected = *s.Select
	}
	if slices.ContainsFunc(match.Mentions(selected.Clauses, p.cluster), func(m match.Mention) bool { return m.Boolean || m.Value != "" }) {
		return s
	}
	local := &resreq.Expr{Kind: resreq.KindChain, Ops: []string{"=="}, Operands: []*resreq.Expr{
		{Kind: resreq.KindName, Text: "type"}, {Kind: resreq.KindName, Text: "local"},
	}}
	selected.Clauses, selected.Level = append(slices.Clone(selected.Clauses), local), selected.Level|resreq.FromSetting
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
	open := last.Low == 0
	p.clip(c, fixed, open)
	switch {
	case c.Fault != NoFault:
		return c
	case fixed > c.High || (!open && fixed < c.Low):
		c.Fault = SumDisagrees
		return c
	case open && fixed == c.High:
		p.find(job.Finding{Code: EmptyTerm, At: last.At})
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
			c.Fault, c.Outside = OutsideTaskLimit, limit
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
		term.Layout = term.Layout.Limited(max(0, limit-hosts-(len(c.Terms)-1-i)))
		if term.Counts = place.Allowed(term.Low, term.High, term.Layout, p.Settings.PtileAnyCount); term.Counts == nil {
			c.Fault = SpanAllowsNone
			return
		}
		if i == len(c.Terms)-1 {
			c.Counts = term.Counts.Plus(tasks)
		}
		tasks, hosts = tasks+term.Low, hosts+term.Layout.FewestHosts(term.Low)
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
		p.Unchecked = append(p.Unchecked, "cu")
	}
	return names
}

func (p preparer) term(written resreq.Term) *Term {
	t := &Term{Sections: written.Sections, At: written.At, Low: written.Count, High: written.Count, Cores: 1, Heuristics: p.Settings.Plans}
	t.Query = match.Query{Listed: p.Listed, QueueHosts: p.QueueHosts, Units: t.Units, Exclusive: p.Exclusive}
	if t.Select != nil {
		t.Query.Clauses = t.Select.Clauses
	}
	if t.Affinity != nil {
		if t.Cores = max(1, t.Affinity.Cores); t.Affinity.More {
			p.Unchecked = append(p.Unchecked, "affinity")
		}
	}
	if span := t.Span; span != nil {
		t.Layout = place.Layout{
			MinHosts: span.MinHosts, MaxHosts: max(0, span.MaxHosts), Ptile: span.Ptile, FullLast: p.Settings.PtileLastFull,
			Block: span.Block, Stripe: span.Stripe, StripeCap: span.StripeCap,
		}
		if span.Gtile != "" {
			p.Unchecked = append(p.Unchecked, "gtile")
		}
		p.checkTypedPtile(t)
	}
	p.order(t)
	p.needs(t)
	t.setKey()
	return t
}

func (p preparer) order(t *Term) {
	ranked := (p.Listed != nil && p.Listed.Ranked) || (p.QueueHosts != nil && p.QueueHosts.Ranked)
	if t.Order != nil || ranked {
		t.Heuristics = phrase.Unique(append([]string{place.InOrder}, t.Heuristics...))
	}
	var keys []resreq.OrderKey
	if t.Order != nil {
		keys = t.Order.Keys
	} else if p.Settings.DefaultOrder != "" {
		for _, key := range strings.Split(p.Settings.DefaultOrder, ":") {
			name, reversed := strings.CutPrefix(key, "-")
			keys = append(keys, resreq.OrderKey{Name: name, Reversed: reversed})
		}
	}
	for _, key := range keys {
		if p.cluster == nil || match.Sortable(p.cluster, key) {
			t.Query.Order = append(t.Query.Order, key)
		} else if t.Order != nil {
			p.Unchecked = append(p.Unchecked, cluster.Canonical(key.Name))
		}
	}
}

// checkTypedPtile finds a list that names both types and models of the table.
func (p preparer) checkTypedPtile(t *Term) {
	if p.cluster == nil {
		return
	}
	only := func(is, isNot string) bool {
		has := func(column, value string) bool {
			return p.cluster.Attributes[column] != nil && slices.Contains(p.cluster.Attributes[column].Values, value)
		}
		return slices.ContainsFunc(t.Span.PtileBy, func(by resreq.TypedPtile) bool { return has(is, by.Name) && !has(isNot, by.Name) })
	}
	if only("type", "model") && only("model", "type") {
		p.find(job.Finding{Code: MixedPtile, At: t.Span.ShapeAt})
	}
}

func (t *Term) setKey() {
	parts := []string{t.OrderKey(), strconv.Itoa(t.Cores), strconv.FormatBool(t.Query.Exclusive), resreq.Sections{Units: t.Query.Units}.String()}
	for _, clause := range t.Query.Clauses {
		parts = append(parts, clause.String())
	}
	for _, need := range t.Needs {
		parts = append(parts, need.Resource, need.Model, strconv.Itoa(int(need.Per)), strconv.FormatFloat(float64(need.Amount), 'g', -1, 64))
	}
	t.key = strings.Join(parts, "\x00")
}

// OrderKey is equal for terms that rank the hosts alike.
func (t *Term) OrderKey() string {
	key := resreq.Sections{Order: &resreq.Order{Keys: t.Query.Order}}.String()
	for _, list := range []*match.HostList{t.Query.Listed, t.Query.QueueHosts} {
		if key += "\x00"; list != nil {
			key += list.Key
		}
	}
	return key
}

func (p preparer) needs(t *Term) {
	var items []resreq.Item
	if t.Usage != nil {
		items = t.Usage.Branches[0]
	}
	for i, item := range slices.Concat(p.GPU, items) {
		need := Need{Resource: cluster.Canonical(item.Name), Item: item, FromGPU: i < len(p.GPU)}
		switch {
		case item.Timing():
		case !need.FromGPU && resreq.Find(p.GPU, item.Name) >= 0:
			p.find(job.Finding{Code: GPUTwice, At: item.At, Name: item.Name})
		case need.Resource == "gmodel":
			need.Model, need.Per, need.Tested = item.Word, PerHost, true
			t.Needs = append(t.Needs, need)
		case item.Phases == nil:
			p.Unchecked = append(p.Unchecked, "GPU "+item.Name)
		case cluster.IsLoad(need.Resource):
			p.Unchecked = append(p.Unchecked, need.Resource)
		case item.Phases[0].Value > 0:
			t.Needs = append(t.Needs, p.charged(need))
		}
	}
}

func (p preparer) charged(need Need) Need {
	unit := amount.One
	if cluster.IsMemory(need.Resource) {
		unit = p.Settings.Unit
	}
	need.Amount = need.Item.Phases[0].In(unit)
	need.Pooled = p.cluster != nil && p.cluster.HasPool(need.Resource)
	need.Tested = need.Resource == "gmem"
	switch per := need.Item.Per; {
	case need.Tested || per == "host":
		need.Per = PerHost
	case per == "job" || (per == "" && need.Pooled):
		need.Per = PerJob
	case per == "" && p.Settings.ReservePerHost:
		need.Per = PerHost
	}
	return need
}
