package explain

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// drops proposes to give up one thing at a time.
func (q *Inquiry) drops(choice *engine.Choice) (edits []edit) {
	const mostClausesDropped = 6
	for _, t := range choice.Terms {
		for _, clause := range t.Query.Clauses {
			if text := clause.String(); clause.At.Input == source.Job && len(edits) < mostClausesDropped {
				edits = append(edits, onSections("drop "+phrase.Clip(text)+" from select", "the job may then run on hosts that do not meet it", func(s *resreq.Sections) {
					if s.Select != nil {
						s.Select = &resreq.Select{Clauses: slices.DeleteFunc(slices.Clone(s.Select.Clauses), func(e *resreq.Expr) bool { return e.String() == text })}
					}
				}))
			} else if clause.At.Input == source.Nowhere {
				edits = append(edits, anyType())
			}
		}
	}
	return slices.Concat(edits, q.dropsOfShape(choice), q.dropsOfOptions(), q.dropsOfNeeds(choice))
}

func anyType() edit {
	anyType := &resreq.Expr{Kind: resreq.KindChain, Ops: []string{"=="}, Operands: []*resreq.Expr{{Kind: resreq.KindName, Text: "type"}, {Kind: resreq.KindName, Text: "any"}}}
	return onSections("add select[type==any]", "the program must then run on every type of host", func(s *resreq.Sections) {
		clauses := []*resreq.Expr{anyType}
		if s.Select != nil {
			clauses = append(clauses, s.Select.Clauses...)
		}
		s.Select = &resreq.Select{Clauses: clauses}
	})
}

func (q *Inquiry) dropsOfShape(choice *engine.Choice) (edits []edit) {
	has := func(test func(*engine.Term) bool) int { return slices.IndexFunc(choice.Terms, test) }
	if i := has(func(t *engine.Term) bool { return t.Span != nil }); i >= 0 {
		edits = append(edits, withoutSpan(choice.Terms[i]))
	}
	if has(func(t *engine.Term) bool { return t.Same != nil }) >= 0 {
		edits = append(edits, onSections("drop same[…]", "the hosts may then differ", func(s *resreq.Sections) { s.Same = nil }))
	}
	if has(func(t *engine.Term) bool { return t.Units != nil }) >= 0 {
		edits = append(edits, onSections("drop cu[…]", "the hosts may then be far apart in the network", func(s *resreq.Sections) { s.Units = nil }))
	}
	return edits
}

func (q *Inquiry) dropsOfOptions() (edits []edit) {
	if q.Job.Exclusive {
		edits = append(edits, edit{does: "drop -x", givesUp: "the job then shares its hosts with others", changes: []job.Change{{Option: "-x"}}})
	}
	if q.Job.Hosts != nil {
		edits = append(edits, edit{does: "drop -m", givesUp: "the job may then run on any host", changes: []job.Change{{Option: "-m"}}})
	}
	return edits
}

// dropsOfNeeds is a last resort: a job without its reservation may fail where it lands.
func (q *Inquiry) dropsOfNeeds(choice *engine.Choice) (edits []edit) {
	if slices.ContainsFunc(choice.Terms, func(t *engine.Term) bool { return t.Cores > 1 }) {
		edits = append(edits, onSections("drop affinity[…]", "each task then gets one slot", func(s *resreq.Sections) { s.Affinity = nil }))
	}
	if q.Job.GPU != nil {
		edits = append(edits, edit{does: "drop -gpu", givesUp: "the job then gets no GPU", changes: []job.Change{{Option: "-gpu"}}})
	}
	return edits
}

// retreats lists ever larger sets of things to give up, for when no single edit will do.
func (q *Inquiry) retreats(choice *engine.Choice) (sets [][]edit) {
	var soFar []edit
	add := func(edits ...edit) {
		if soFar = append(soFar, edits...); edits != nil {
			sets = append(sets, slices.Clone(soFar))
		}
	}
	if _, simple := q.Job.Written.Request.AsSimple(); !simple {
		// Each term in turn, as a plain request that any count may use.
		for _, alternative := range q.Job.Written.Request.Alternatives {
			for _, term := range alternative.Terms {
				plain := resreq.Sections{Select: term.Select, Usage: term.Usage, Affinity: term.Affinity}
				if len(sets) < keptVariants/2 {
					sets = append(sets, []edit{{does: phrase.If(plain.String() == "", "drop the request", "ask only for "+phrase.Clip(plain.String())), givesUp: "all tasks are then treated alike, and may be split in any way", changes: []job.Change{{Option: "-R", Value: plain.String()}}}})
				}
			}
		}
		soFar = []edit{{does: "drop the request", givesUp: "the job then asks for nothing but its tasks", changes: []job.Change{{Option: "-R"}}}}
		return append(sets, slices.Concat(soFar, q.dropsOfOptions()))
	}
	if shape := q.dropsOfShape(choice); shape != nil && (q.Job.Application != "" || q.Job.InQueue.Request != nil) {
		// The job's own span may hide an inherited one.
		add(append(shape, onSections("cancel any inherited span", "", func(s *resreq.Sections) { s.Span = &resreq.Span{MaxHosts: -1} }))...)
	} else {
		add(shape...)
	}
	t := choice.Terms[0]
	if t.Usage != nil {
		add(onSections("drop rusage[…]", "nothing is then reserved for the job, so it may run short", func(s *resreq.Sections) { s.Usage = nil }))
	}
	add(slices.Concat(q.dropsOfOptions(), q.dropsOfNeeds(choice))...)
	if t.Select != nil {
		add(onSections("drop select[…]", "the job may then run on any host", func(s *resreq.Sections) { s.Select = nil }))
	}
	return sets
}
