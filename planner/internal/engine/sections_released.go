package engine

import (
	"math"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// The codes of what sections=released does to a request.
const (
	SectionDropped job.Code = "section-dropped"
	SuffixDropped  job.Code = "suffix-dropped"
	SelectDropped  job.Code = "select-dropped"
	SectionRefused job.Code = "section-refused"
)

// keepReleased rewrites the request to what counts under sections=released, and
// records each change.
func (p preparer) keepReleased() {
	p.Request = p.Request.Map(p.released)
	for i := range p.Request.Alternatives {
		p.Request.Alternatives[i].Outer = p.released(p.Request.Alternatives[i].Outer)
	}
}

func (p preparer) released(s resreq.Sections) resreq.Sections {
	for _, section := range (resreq.Sections{Order: s.Order, Units: s.Units}).Each() {
		p.Refuse(job.Finding{Code: SectionRefused, At: section.At, Name: section.Text})
	}
	dropped := resreq.Sections{Span: s.Span, Same: s.Same, Affinity: s.Affinity}
	kept := resreq.Sections{Select: s.Select, Usage: s.Usage}
	from := p.dropSelect(&kept)
	if s.Usage != nil && s.Usage.At.Start > from && s.Usage.At.Input == s.Select.At.Input {
		dropped.Usage, kept.Usage = s.Usage, nil
	}
	for _, section := range dropped.Each() {
		p.Find(job.Finding{Code: SectionDropped, At: section.At, Name: section.Text})
	}
	if kept.Usage != nil {
		kept.Usage = p.perTask(kept.Usage)
	}
	return kept
}

// dropSelect drops a select that names what the table lacks, and gives the
// offset from which sections go with it.
func (p preparer) dropSelect(s *resreq.Sections) int {
	if s.Select == nil || p.cluster == nil {
		return math.MaxInt
	}
	for _, mention := range match.Mentions(s.Select.Clauses, p.cluster) {
		if !match.Has(p.cluster, mention.Name) {
			at := s.Select.At
			p.Find(job.Finding{Code: SelectDropped, At: mention.Expr.At, Name: mention.Name})
			s.Select = nil
			return at.Start
		}
	}
	return math.MaxInt
}

func (p preparer) perTask(usage *resreq.Usage) *resreq.Usage {
	rewritten := &resreq.Usage{Origin: usage.Origin}
	for _, branch := range usage.Branches {
		branch = slices.Clone(branch)
		for i, item := range branch {
			pooled := p.cluster != nil && p.cluster.HasPool(item.Name)
			if item.Per != "" && item.Per != "task" {
				p.Find(job.Finding{Code: SuffixDropped, At: item.At, Name: item.Per})
			}
			if !item.Timing() && item.Phases != nil && (item.Per != "" || pooled || p.Settings.ReservePerHost) {
				branch[i].Per = "task"
			}
		}
		rewritten.Branches = append(rewritten.Branches, branch)
	}
	return rewritten
}
