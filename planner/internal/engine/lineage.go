package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file has what OpenLava and volclava refuse, of all that IBM LSF takes.

// NotInOpenLava is the code of such a finding.
const NotInOpenLava job.Code = "not-in-openlava"

func (p preparer) checkLineage() {
	product := p.site.Policy.OpenProduct
	if product == "" {
		return
	}
	refuse := func(what string, at source.Range) {
		p.Refuse(job.Finding{Code: NotInOpenLava, At: at, Name: what, Owner: product})
	}
	const unit = "unit on a size: write a plain number"
	if number, _ := resreq.ParseNumber(p.Written.MemoryLimit); number.Suffix != "" {
		refuse(unit, p.Where("-M"))
	}
	request := p.Written.Request
	for _, item := range request.Items() {
		if slices.ContainsFunc(item.Phases, resreq.Number.HasUnit) {
			refuse(unit, item.At)
		}
	}
	for _, clause := range request.Clauses() {
		clause.Walk(func(e *resreq.Expr) {
			if e.Kind == resreq.KindNumber && e.Number.HasUnit() {
				refuse(unit, e.At)
			}
		})
	}
	for _, alternative := range request.Alternatives {
		for _, term := range alternative.Terms {
			switch span := term.Span; {
			case span == nil:
			case span.Block > 0:
				refuse("span[block=…]", span.ShapeAt)
			case span.Stripe:
				refuse("span[stripe]", span.ShapeAt)
			case span.MaxHosts < 0 || span.MaxHosts > 1:
				refuse("value of hosts= other than 1", span.HostsAt)
			}
		}
	}
}

// WouldBeRefusedAsWritten reports a listed job whose request, as a bmod has left it, this scheduler would not take.
func (j *Prepared) WouldBeRefusedAsWritten() bool {
	return slices.ContainsFunc(j.Findings, func(f job.Finding) bool { return f.Code == NotInOpenLava })
}
