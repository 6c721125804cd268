package fix

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Drops proposes to give up one thing at a time.
func Drops(s *Search, _ diagnose.Cause) []Edit {
	return slices.Concat(s.dropsOfClauses(), s.dropsOfShape(), s.dropsOfOptions(), s.dropsOfNeeds())
}

func (s *Search) dropsOfClauses() (edits []Edit) {
	const most = 6
	for _, t := range s.choice().Terms {
		for _, clause := range t.Query.Clauses {
			if clause.At.Input == source.Job && len(edits) < most {
				edits = append(edits, withoutClause(clause.String()))
			} else if clause.At.Input == source.Nowhere {
				edits = append(edits, anyType())
			}
		}
	}
	return edits
}

func withoutClause(text string) Edit {
	const givesUp = "the job may then run on hosts that do not meet it"
	return onSections("drop "+phrase.Clip(text)+" from select", givesUp, func(s *resreq.Sections) {
		if s.Select != nil {
			kept := slices.DeleteFunc(slices.Clone(s.Select.Clauses), func(e *resreq.Expr) bool { return e.String() == text })
			s.Select = &resreq.Select{Clauses: kept}
		}
	})
}

// anyType lifts the type==local that the scheduler adds.
func anyType() Edit {
	clause := &resreq.Expr{Kind: resreq.KindChain, Ops: []string{"=="}, Operands: []*resreq.Expr{
		{Kind: resreq.KindName, Text: "type"}, {Kind: resreq.KindName, Text: "any"},
	}}
	return onSections("add select[type==any]", "the program must then run on every type of host", func(s *resreq.Sections) {
		clauses := []*resreq.Expr{clause}
		if s.Select != nil {
			clauses = append(clauses, s.Select.Clauses...)
		}
		s.Select = &resreq.Select{Clauses: clauses}
	})
}

func (s *Search) dropsOfShape() (edits []Edit) {
	terms := s.choice().Terms
	if i := slices.IndexFunc(terms, func(t *engine.Term) bool { return t.Span != nil }); i >= 0 {
		edits = append(edits, withoutSpan(terms[i]))
	}
	if slices.ContainsFunc(terms, func(t *engine.Term) bool { return t.Same != nil }) {
		edits = append(edits, onSections("drop same[…]", "the hosts may then differ", func(s *resreq.Sections) { s.Same = nil }))
	}
	if slices.ContainsFunc(terms, func(t *engine.Term) bool { return t.Units != nil }) {
		const givesUp = "the hosts may then be far apart in the network"
		edits = append(edits, onSections("drop cu[…]", givesUp, func(s *resreq.Sections) { s.Units = nil }))
	}
	return edits
}

func (s *Search) dropsOfOptions() (edits []Edit) {
	if s.job.Exclusive {
		edits = append(edits, setting("-x", "", "drop -x", "the job then shares its hosts with others"))
	}
	if s.job.Hosts != nil {
		edits = append(edits, setting("-m", "", "drop -m", "the job may then run on any host"))
	}
	return edits
}

// dropsOfNeeds is a last resort: a job without its reservation may fail where it lands.
func (s *Search) dropsOfNeeds() (edits []Edit) {
	if slices.ContainsFunc(s.choice().Terms, func(t *engine.Term) bool { return t.Cores > 1 }) {
		const givesUp = "each task then gets one slot"
		edits = append(edits, onSections("drop affinity[…]", givesUp, func(s *resreq.Sections) { s.Affinity = nil }))
	}
	if s.job.GPU != nil {
		edits = append(edits, setting("-gpu", "", "drop -gpu", "the job then gets no GPU"))
	}
	return edits
}

func withoutRequest() Edit {
	return setting("-R", "", "drop the request", "the job then asks for nothing but its tasks")
}

// retreats lists ever larger sets of things to give up, for when no single edit will do.
func (s *Search) retreats() (sets [][]Edit) {
	if _, simple := s.of.Written.Request.AsSimple(); !simple {
		return s.retreatsFromTerms()
	}
	var soFar []Edit
	giveUp := func(edits ...Edit) {
		if edits != nil {
			soFar = append(soFar, edits...)
			sets = append(sets, slices.Clone(soFar))
		}
	}
	shape := s.dropsOfShape()
	if shape != nil && (s.job.Application != "" || s.job.InQueue.Request != nil) {
		// The job's own span may hide an inherited one.
		shape = append(shape, onSections("cancel any inherited span", "", cancelSpan))
	}
	giveUp(shape...)
	t := s.choice().Terms[0]
	if t.Usage != nil {
		const givesUp = "nothing is then reserved for the job, so it may run short"
		giveUp(onSections("drop rusage[…]", givesUp, func(s *resreq.Sections) { s.Usage = nil }))
	}
	giveUp(slices.Concat(s.dropsOfOptions(), s.dropsOfNeeds())...)
	if t.Select != nil {
		giveUp(onSections("drop select[…]", "the job may then run on any host", func(s *resreq.Sections) { s.Select = nil }))
	}
	return sets
}

// retreatsFromTerms tries each term of a compound or alternative request as a plain request that any count may use.
func (s *Search) retreatsFromTerms() (sets [][]Edit) {
	const givesUp = "all tasks are then treated alike, and may be split in any way"
	for _, alternative := range s.of.Written.Request.Alternatives {
		for _, term := range alternative.Terms {
			plain := resreq.Sections{Select: term.Select, Usage: term.Usage, Affinity: term.Affinity}.String()
			does := phrase.If(plain == "", "drop the request", "ask only for "+phrase.Clip(plain))
			if len(sets) < keptTrials/2 {
				sets = append(sets, []Edit{setting("-R", plain, does, givesUp)})
			}
		}
	}
	return append(sets, append([]Edit{withoutRequest()}, s.dropsOfOptions()...))
}
