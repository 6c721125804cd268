package explain

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// BareMemory refuses a table that gives memory in small bare numbers, if the job asks in gigabytes. Read as MB, the
// table would have the job never start. withUnit replaces the headings at that place, unless it is "".
func BareMemory(j *engine.Prepared, at source.Range, withUnit string, report *source.Report) {
	if !asksInGigabytes(j) {
		return
	}
	remark := report.Invalid(at, remarks.NoUnit,
		"The hosts' memory has no unit, so it would be MB, and under 1 GB on every host. The job asks in GB. "+
			"Give the unit in the header, as in mem(GB), or in the cells, as in 64G.")
	if withUnit != "" {
		remark.Replace(withUnit)
	}
}

func asksInGigabytes(j *engine.Prepared) (found bool) {
	inGigabytes := func(n resreq.Number) bool {
		n.Value = 1
		return n.In(j.Settings.Unit) >= 1024*amount.MB
	}
	isMemory := func(m match.Mention) bool { return strings.TrimPrefix(cluster.Canonical(m.Name), "max") == "mem" }
	for _, choice := range j.Valid() {
		for _, t := range choice.Terms {
			if need := t.Need("mem"); need != nil && inGigabytes(need.Item.Phases[0]) {
				return true
			}
			for _, clause := range t.Query.Clauses {
				if slices.ContainsFunc(match.Mentions([]*resreq.Expr{clause}, nil), isMemory) {
					clause.Walk(func(e *resreq.Expr) {
						found = found || (e.Kind == resreq.KindNumber && inGigabytes(e.Number))
					})
				}
			}
		}
	}
	return found
}
