package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

func (p preparer) term(written resreq.Term) *Term {
	t := &Term{Sections: written.Sections, At: written.At, Low: written.Count, High: written.Count, Cores: 1}
	t.Heuristics = p.Settings.Plans
	t.Thresholds = p.InQueue.Thresholds
	t.Query = match.Query{
		Listed: p.Listed, QueueHosts: p.QueueHosts,
		ReservationHosts: p.ReservationHosts, Units: t.Units, Exclusive: p.Exclusive,
	}
	if t.Select != nil {
		t.Query.Clauses = t.Select.Clauses
	}
	if t.Affinity != nil {
		t.Cores = max(1, t.Affinity.Cores)
		if t.Affinity.More {
			p.notEvaluated("affinity")
		}
	}
	if span := t.Span; span != nil {
		t.Layout = place.Layout{
			MinHosts: span.MinHosts, MaxHosts: max(0, span.MaxHosts),
			Ptile: span.Ptile, FullLast: p.Settings.PtileLastFull,
			Block: span.Block, Stripe: span.Stripe, StripeCap: span.StripeCap,
		}
		if span.Gtile != "" {
			p.notEvaluated("gtile")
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
		} else if t.Order != nil && t.Order.Level&resreq.FromJob != 0 && p.Listing == nil {
			p.Gaps = p.Gaps.With(job.NotInTable, cluster.Canonical(key.Name))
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
		return slices.ContainsFunc(t.Span.PtileBy, func(by resreq.TypedPtile) bool {
			return has(is, by.Name) && !has(isNot, by.Name)
		})
	}
	if only("type", "model") && only("model", "type") {
		p.Refuse(job.Finding{Code: MixedPtile, At: t.Span.ShapeAt})
	}
}

func (t *Term) setKey() {
	filters := []string{t.Query.ListsKey(), strconv.FormatBool(t.Query.Exclusive), strconv.FormatBool(t.IgnoresLoad)}
	if t.Query.Units != nil {
		filters = append(filters, resreq.Sections{Units: t.Query.Units}.String())
	}
	if t.Thresholds != nil {
		filters = append(filters, fmt.Sprint(t.Thresholds))
	}
	for _, clause := range t.Query.Clauses {
		filters = append(filters, clause.String())
	}
	t.filterKey = strings.Join(filters, "\x00")

	fits := []string{t.Query.OrderKey(), strconv.Itoa(t.Cores)}
	for _, need := range t.Needs {
		exactly := strconv.FormatFloat(float64(need.Amount), 'g', -1, 64)
		fits = append(fits, need.Resource, need.Model, strconv.Itoa(int(need.Per)), exactly)
	}
	t.fitKey = strings.Join(fits, "\x00")
}

func (p preparer) needs(t *Term) {
	var items []resreq.Item
	if t.Usage != nil {
		items = t.Usage.Branches[0]
	}
	gpu := p.gpuItems(items)
	for i, item := range slices.Concat(gpu, items) {
		need := Need{Resource: cluster.Canonical(item.Name), Item: item, FromGPU: i < len(gpu)}
		switch {
		case item.Name == "threshold" && i > len(gpu):
			t.Query.Clauses = append(slices.Clip(t.Query.Clauses), thresholdClause(items[:i-len(gpu)], item))
		case item.Qualifies() || setsSharing(item):
		case need.FromGPU && resreq.Find(items, item.Name) >= 0:
			// The entry in rusage counts.
		case need.Resource == "gmodel":
			need.Model = item.Word
			need.Per = PerHost
			need.Tested = true
			t.Needs = append(t.Needs, need)
		case item.Phases == nil:
			p.notEvaluated("GPU " + item.Name)
		case cluster.IsLoad(need.Resource):
			p.notEvaluated(need.Resource)
		case item.Phases[0].Value > 0:
			t.Needs = append(t.Needs, p.charged(need))
		}
	}
}

// thresholdClause makes r>=5 of rusage[r=1:threshold=5]. before holds the entries before the threshold.
func thresholdClause(before []resreq.Item, threshold resreq.Item) *resreq.Expr {
	resource := before[0].Name
	for _, item := range before {
		if !item.Qualifies() {
			resource = item.Name
		}
	}
	return &resreq.Expr{
		Kind: resreq.KindChain, At: threshold.At, Ops: []string{withinThreshold(resource)},
		Operands: []*resreq.Expr{
			{Kind: resreq.KindName, Text: resource}, {Kind: resreq.KindNumber, Number: threshold.Phases[0]},
		},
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
	case per == "" && (p.Settings.ReservePerHost || (need.FromGPU && p.Settings.GPUsPerHost)):
		need.Per = PerHost
	}
	return need
}

// withinThreshold is the comparison that holds while a resource has not passed its threshold.
func withinThreshold(resource string) string {
	if cluster.RisesWithLoad(resource) {
		return "<="
	}
	return ">="
}
