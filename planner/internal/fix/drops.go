package fix

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// Drops proposes to give up one thing at a time.
func Drops(s *Search, _ diagnose.Cause) []Edit {
	return slices.Concat(s.dropsOfClauses(), s.dropsOfShape(), s.dropsOfOptions(), s.dropsOfNeeds())
}

func (s *Search) dropsOfClauses() (edits []Edit) {
	const most = 6
	own := s.of.Written.Request.Clauses()
	for _, clause := range own[:min(len(own), most)] {
		edits = append(edits, withoutClause(clause.String()))
	}
	for _, clause := range s.job.Request.Clauses() {
		name, value, _ := match.TextComparison(clause, nil)
		if name == "type" && value == "local" && !s.of.Written.Request.Selects(clause) {
			return append(edits, anyType())
		}
	}
	return edits
}

func withoutClause(text string) Edit {
	return Edit{Kind: DropClause, Value: text}.onSections(func(s *resreq.Sections) {
		keepClauses(s, func(e *resreq.Expr) bool { return e.String() != text })
	})
}

// anyType lifts the type==local that the scheduler adds.
func anyType() Edit {
	clause := &resreq.Expr{Kind: resreq.KindChain, Ops: []string{"=="}, Operands: []*resreq.Expr{
		{Kind: resreq.KindName, Text: "type"}, {Kind: resreq.KindName, Text: "any"},
	}}
	return onSections(AnyType, func(s *resreq.Sections) {
		clauses := []*resreq.Expr{clause}
		if s.Select != nil {
			clauses = append(clauses, s.Select.Clauses...)
		}
		s.Select = &resreq.Select{Clauses: clauses}
	})
}

func (s *Search) dropsOfShape() (edits []Edit) {
	terms := s.choice().Terms
	if i := slices.IndexFunc(terms, func(t *engine.Term) bool { return t.Span != nil }); i >= 0 && s.job.Nodes == 0 {
		edits = append(edits, withoutSpan(terms[i]))
	}
	if slices.ContainsFunc(terms, func(t *engine.Term) bool { return t.Same != nil }) {
		edits = append(edits, onSections(DropSame, func(s *resreq.Sections) { s.Same = nil }))
	}
	if slices.ContainsFunc(terms, func(t *engine.Term) bool { return t.Units != nil }) {
		edits = append(edits, onSections(DropUnits, func(s *resreq.Sections) { s.Units = nil }))
	}
	return edits
}

func (s *Search) dropsOfOptions() (edits []Edit) {
	if s.of.Written.Exclusive {
		edits = append(edits, setting(NotExclusive, "-x", ""))
	}
	if s.job.Hosts != nil {
		edits = append(edits, setting(AnyHost, "-m", ""))
	}
	return edits
}

// dropsOfNeeds is a last resort: a job without its reservation may fail where it lands.
func (s *Search) dropsOfNeeds() (edits []Edit) {
	if slices.ContainsFunc(s.choice().Terms, func(t *engine.Term) bool { return t.Cores > 1 }) {
		edits = append(edits, onSections(DropAffinity, func(s *resreq.Sections) { s.Affinity = nil }))
	}
	if s.of.Written.GPU != nil || slices.ContainsFunc(s.of.Written.Request.Items(), isGPUItem) {
		edits = append(edits, s.withoutGPUs())
	}
	return edits
}

func isGPUName(name string) bool {
	return strings.Contains(name, "gpu") || slices.Contains([]string{"gmem", "gmodel", "glink", "nvlink", "mig"}, name)
}

func isGPUItem(item resreq.Item) bool { return isGPUName(cluster.Canonical(item.Name)) }

// withoutGPUs drops them everywhere: a job that still selected GPU hosts would only keep others from them.
func (s *Search) withoutGPUs() Edit {
	edit := onSections(NoGPUs, func(sections *resreq.Sections) {
		keepItems(sections, func(item resreq.Item) bool { return !isGPUItem(item) })
		keepClauses(sections, func(clause *resreq.Expr) bool {
			return !slices.ContainsFunc(match.Mentions([]*resreq.Expr{clause}, nil),
				func(m match.Mention) bool { return isGPUName(m.Name) })
		})
	})
	if s.of.Written.GPU != nil {
		edit.changes = []job.Change{{Option: "-gpu"}}
	}
	return edit
}

func keepClauses(s *resreq.Sections, keep func(*resreq.Expr) bool) {
	if s.Select != nil {
		dropped := func(e *resreq.Expr) bool { return !keep(e) }
		s.Select = &resreq.Select{Clauses: slices.DeleteFunc(slices.Clone(s.Select.Clauses), dropped)}
	}
}

// keepItems filters every branch of rusage. With no amount left in one, nothing need be reserved at all.
func keepItems(s *resreq.Sections, keep func(resreq.Item) bool) {
	if s.Usage == nil {
		return
	}
	kept := &resreq.Usage{}
	for _, branch := range s.Usage.Branches {
		branch = slices.DeleteFunc(slices.Clone(branch), func(item resreq.Item) bool {
			return !item.Qualifies() && !keep(item)
		})
		if !slices.ContainsFunc(branch, func(item resreq.Item) bool { return !item.Qualifies() }) {
			s.Usage = nil
			return
		}
		kept.Branches = append(kept.Branches, branch)
	}
	s.Usage = kept
}

// mayBePool reports whether an entry of rusage is, or may be, a licence. No fix touches one:
// a job without its licence fails, or takes another's.
func (s *Search) mayBePool(item resreq.Item) bool {
	name := cluster.Canonical(item.Name)
	c := s.of.Site.Cluster
	if c != nil && c.HasPool(name) {
		return true
	}
	return !item.Qualifies() && !cluster.IsNumber(name) && !isGPUName(name) && (c == nil || c.Resources[name] == nil)
}

func (s *Search) reservesPool() bool {
	return slices.ContainsFunc(s.of.Written.Request.Items(), s.mayBePool)
}

func withoutRequest() Edit {
	return setting(DropRequest, "-R", "")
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
		shape = append(shape, onSections(CancelAnySpan, cancelSpan))
	}
	giveUp(shape...)
	giveUp(s.dropsOfAmounts()...)
	giveUp(slices.Concat(s.dropsOfOptions(), s.dropsOfNeeds())...)
	if s.of.Written.Request.Clauses() != nil {
		giveUp(onSections(DropSelect, func(s *resreq.Sections) { s.Select = nil }))
	}
	return sets
}

// dropsOfAmounts gives up what rusage reserves on the hosts. Licences stay, and GPUs have an edit of their own.
func (s *Search) dropsOfAmounts() []Edit {
	stays := func(item resreq.Item) bool { return s.mayBePool(item) || isGPUItem(item) }
	var names []string
	for _, item := range s.of.Written.Request.Items() {
		if !item.Qualifies() && !stays(item) {
			names = append(names, item.Name)
		}
	}
	if names == nil {
		return nil
	}
	edit := Edit{Kind: DropAmounts, Names: phrase.Unique(names)}
	return []Edit{edit.onSections(func(sections *resreq.Sections) { keepItems(sections, stays) })}
}

// retreatsFromTerms tries each term of a compound or alternative request as a plain request that any count may use.
func (s *Search) retreatsFromTerms() (sets [][]Edit) {
	for _, alternative := range s.of.Written.Request.Alternatives {
		for _, term := range alternative.Terms {
			plain := resreq.Sections{Select: term.Select, Usage: term.Usage, Affinity: term.Affinity}.String()
			keepsPools := len(alternative.Terms) == 1 || !s.reservesPool()
			if len(sets) < keptTrials/2 && keepsPools {
				sets = append(sets, []Edit{setting(AskOnlyFor, "-R", plain)})
			}
		}
	}
	if s.reservesPool() {
		return sets
	}
	return append(sets, append([]Edit{withoutRequest()}, s.dropsOfOptions()...))
}
