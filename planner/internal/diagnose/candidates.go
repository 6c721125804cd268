package diagnose

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// MostClauses bounds the clauses of select that are each tried on every host.
const MostClauses = 32

// Exclusion is the last filter that any host got as far as.
type Exclusion struct {
	Filter job.Code
	// Reached counts the hosts that it ruled out.
	Reached int
	// Clause is the condition of select that rules out all of those by itself, if one does.
	Clause *resreq.Expr
	// Resource is the one number that the clause wants more of, and Largest the most that any of them has.
	Resource string
	Largest  amount.Amount
}

func (s Subject) noCandidates(t *engine.Term) Cause {
	candidates := s.Candidates(t)
	order := engine.FilterCodes()
	last := candidates.RuledOut(0)
	reached := 0
	for host := range s.Cluster().Names {
		obstacle := candidates.RuledOut(host)
		if obstacle.Code == last.Code {
			reached++
		} else if slices.Index(order, obstacle.Code) > slices.Index(order, last.Code) {
			last = obstacle
			reached = 1
		}
	}
	found := s.cause(NoCandidates, t, last.At)
	found.Exclusion = Exclusion{Filter: last.Code, Reached: reached}
	switch last.Code {
	case engine.HostNotSelected:
		found.blameClause()
	case engine.HostLoaded:
		return s.load()
	case engine.HostKeptFor:
		found.Exclusion.Resource = last.Resource
	}
	return found
}

func (c *Cause) blameClause() {
	c.At = c.Term.Select.At
	for _, clause := range FirstClauses(c.Term) {
		largest, failsAll := c.tryClause(clause)
		if !failsAll {
			continue
		}
		c.Exclusion.Clause = clause
		// A clause that stands nowhere is the type==local that a setting added.
		c.At = clause.At.Or(c.Job.Whole)
		if largest.Known() && clause.Is(">") && clause.Ops[0][0] == '>' {
			c.Exclusion.Resource = match.Mentions([]*resreq.Expr{clause}, c.Cluster())[0].Name
			c.Exclusion.Largest = largest
		}
		return
	}
}

// tryClause tests one clause on the hosts that select ruled out. largest is their
// best value of the one number that it names, or unknown.
func (c *Cause) tryClause(clause *resreq.Expr) (largest amount.Amount, failsAll bool) {
	admits := match.Admits(clause, c.Cluster(), c.Job.Settings, &match.Gaps{})
	mentions := match.Mentions([]*resreq.Expr{clause}, c.Cluster())
	candidates := c.Candidates(c.Term)
	for host := range c.Cluster().Names {
		if candidates.RuledOut(host).Code != engine.HostNotSelected {
			continue
		}
		if admits(host) {
			return 0, false
		}
		largest = max(largest, valueOf(c.Cluster(), mentions, host))
	}
	return largest, true
}

func valueOf(c *cluster.Cluster, mentions []match.Mention, host int) amount.Amount {
	if len(mentions) != 1 {
		return amount.Unknown()
	}
	if name, installed := strings.CutPrefix(mentions[0].Name, "max"); installed {
		return c.Resources[name].TotalAt(host)
	}
	return c.Resources[mentions[0].Name].FreeAt(host)
}

// FirstClauses is the clauses of a term's select that an answer tells apart.
func FirstClauses(t *engine.Term) []*resreq.Expr {
	return t.Query.Clauses[:min(len(t.Query.Clauses), MostClauses)]
}

// Admitted counts the hosts that one clause admits by itself.
func Admitted(c *cluster.Cluster, j *engine.Prepared, clause *resreq.Expr) (hosts int) {
	admits := match.Admits(clause, c, j.Settings, &match.Gaps{})
	for host := range c.Names {
		if admits(host) {
			hosts++
		}
	}
	return hosts
}

// SetAside is the commonest thing that rules out hosts which have the slots for a part of the job, and their number.
// It counts only what comes and goes, and the number is 0 without any.
func (c Cause) SetAside() (commonest *engine.Obstacle, hosts int) {
	if c.Term == nil || c.Cluster().Idle {
		return nil, 0
	}
	candidates, slots := c.Candidates(c.Term), c.Cluster().Slots()
	if len(candidates.Hosts) == c.Cluster().Len() {
		return nil, 0
	}
	part := amount.Of(c.Term.Part() * c.Term.Cores)
	counts := map[*engine.Obstacle]int{}
	for host := range c.Cluster().Names {
		obstacle := candidates.RuledOut(host)
		if obstacle == nil || !(slots.FreeAt(host) >= part) || !c.comesAndGoes(obstacle) {
			continue
		}
		if counts[obstacle]++; counts[obstacle] > hosts {
			commonest, hosts = obstacle, counts[obstacle]
		}
	}
	return commonest, hosts
}

func (c Cause) comesAndGoes(o *engine.Obstacle) bool {
	return o.Code == engine.HostNotIdle || o.Code == engine.HostLoaded ||
		(o.Clause != nil && c.ResourceOf(o.Clause) != "")
}

// ResourceOf is the number in a clause such as mem>4G, which jobs use up. It is "" for any other clause.
func (c Cause) ResourceOf(clause *resreq.Expr) string {
	if !clause.Is(">") || clause.Ops[0][0] != '>' || clause.Operands[0].Kind != resreq.KindName {
		return ""
	}
	name := cluster.Canonical(clause.Operands[0].Text)
	if c.Cluster().Resources[name] == nil || cluster.IsStatic(name) || cluster.IsLoad(name) {
		return ""
	}
	return name
}
