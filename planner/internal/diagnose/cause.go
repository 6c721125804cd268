// Package diagnose finds why a job does not fit, and whether waiting helps. It
// learns that by asking the engine again with one thing relaxed, so it has no
// scheduling rule of its own. It gives facts: package explain words them.
package diagnose

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// The codes of causes that lie on the hosts. Those of gates are the engine's.
const (
	NoCandidates job.Code = "no-candidates"
	Load         job.Code = "load"
	Heuristic    job.Code = "heuristic"
	Resource     job.Code = "resource"
	Slots        job.Code = "slots"
	SingleHost   job.Code = "single-host"
	Ptile        job.Code = "ptile"
	Block        job.Code = "block"
	Stripe       job.Code = "stripe"
	HostLimit    job.Code = "host-limit"
	HostMinimum  job.Code = "host-minimum"
	Same         job.Code = "same"
	Units        job.Code = "cu"
	Compound     job.Code = "compound"
)

// Subject is one choice of a job at its smallest count, on one state of the hosts.
type Subject struct {
	World  *engine.World
	Job    *engine.Prepared
	Choice *engine.Choice
	Tasks  int
	// whole is the job with all its choices and counts.
	whole *engine.Prepared
}

// Cause is why a subject does not fit.
type Cause struct {
	engine.Obstacle
	// Subject is what was left to fail once all else was relaxed: one part of a
	// compound request, say, or the job without its reservations.
	Subject
	// Term is the term that fails. It is nil when they fail only together.
	Term *engine.Term
	// Part numbers that term, from 1, in a request with several.
	Part int

	// Inner is why the term fails, under Compound.
	Inner *Cause
	// Missed is the placement that exists, under Heuristic.
	Missed *engine.Attempt
	// Exclusion is how far the hosts got, under NoCandidates.
	Exclusion Exclusion
	// Supply is what the candidates add up to, under Slots.
	Supply Supply
	// Host is the one that the numbers of a limit on each host are for.
	Host int
	// Reported is the cluster's own line, for a cause that rests on that alone.
	Reported *pendreason.Reason
	// Kept is what keeps the slots, under Reservation and Reserved.
	Kept []engine.Kept
	// ByKind is set under Ptile when it is a ptile for each kind of host that fails.
	ByKind bool
}

// Find gives the one cause that leads a failed attempt.
func Find(w *engine.World, j *engine.Prepared, failed *engine.Attempt) Cause {
	s := subjectOf(w, j, failed.Choice)
	if failed.Obstacles != nil {
		return s.gated(failed.Obstacles)[0]
	}
	found := s.find()
	found.At = found.At.Or(j.Where("-n"))
	return found
}

func subjectOf(w *engine.World, j *engine.Prepared, choice *engine.Choice) Subject {
	tasks := choice.Counts.Min()
	s := Subject{World: w, Job: j, Choice: choice, Tasks: tasks, whole: j}
	if len(j.Choices) == 1 && j.Choices[0] == choice && choice.Low == choice.High {
		// Most jobs are one choice of one count already.
		return s
	}
	return s.with(choice.Exactly(tasks))
}

// gated makes a cause of each obstacle that the gates found: the holds,
// and then the limits in the order that they lead.
func (s Subject) gated(obstacles []engine.Obstacle) (causes []Cause) {
	obstacles = slices.Clone(obstacles)
	if first := slices.IndexFunc(obstacles, func(o engine.Obstacle) bool { return o.IsLimit() }); first >= 0 {
		slices.SortStableFunc(obstacles[first:], engine.CompareLimits)
	}
	for _, obstacle := range obstacles {
		obstacle.At = obstacle.At.Or(s.Job.Where("-n"))
		causes = append(causes, Cause{Obstacle: obstacle, Subject: s})
	}
	return causes
}

// Cluster is the hosts that the subject was tried on.
func (s Subject) Cluster() *cluster.Cluster { return s.World.Cluster }

// Candidates is what the hosts can do for one of its terms.
func (s Subject) Candidates(t *engine.Term) *engine.Candidates { return s.World.Candidates(s.Job, t) }

func (s Subject) with(choice *engine.Choice) Subject {
	s.Choice = choice
	s.Job = s.Job.Only(choice)
	return s
}

func (s Subject) edited(edit func(*engine.Term)) Subject { return s.with(s.Choice.Edited(edit)) }

// decide uses the heuristic that misses nothing, so that a failure is the request's own.
func (s Subject) decide() *engine.Decision { return s.World.Decide(s.Job, engine.Complete) }

func (s Subject) fits() bool { return s.World.Fits(s.Job, engine.Complete) }

func (s Subject) cause(code job.Code, t *engine.Term, at source.Range) Cause {
	return Cause{Obstacle: engine.Obstacle{Code: code, At: at}, Subject: s, Term: t}
}

// find tries the codes in the order that they lead.
func (s Subject) find() Cause {
	if kept := s.World.KeptFrom(s.Job); len(kept) > 0 {
		found := s.cause(kept[0].Code, s.Choice.Terms[0], s.Job.At["-W"])
		found.Kept = kept
		return found
	}
	s.World = s.World.Whole()
	if obstacles := s.limitsOnceHostsAreKnown(); obstacles != nil {
		return s.gated(obstacles)[0]
	}
	s.Job = s.Job.Unlimited()
	if s.Job.HostAllowances != nil && !s.fits() {
		limited := s
		s.Job = s.Job.WithoutHostLimits()
		if won := s.decide().Winner; won != nil {
			return limited.hostLimit(won)
		}
	}
	if s.heldByLoad() {
		return s.load()
	}
	for i, term := range s.Choice.Terms {
		if !s.Candidates(term).Any() {
			return s.inPart(i, s.noCandidates(term))
		}
	}
	if missed := s.decide().Winner; missed != nil {
		return s.heuristic(missed)
	}
	bare := s.edited(func(t *engine.Term) { t.Needs = nil })
	reserves := slices.ContainsFunc(s.Choice.Terms, func(t *engine.Term) bool { return t.Needs != nil })
	if reserves && bare.fits() {
		return s.resource()
	}
	if supply := bare.supply(); supply.Tasks < supply.Needed {
		return bare.slots(supply)
	}
	if bare.Choice.IsCompound() {
		return bare.compound()
	}
	return bare.shape()
}

// limitsOnceHostsAreKnown finds a limit on something charged for each host. With 2 GPUs
// left and 1 on each host, 12 tasks pass the gate, but not once they prove to need 3 hosts.
func (s Subject) limitsOnceHostsAreKnown() []engine.Obstacle {
	if !slices.ContainsFunc(s.Choice.Terms, s.mayPassGateAndExceed) {
		return nil
	}
	unlimited := s.edited(func(t *engine.Term) {
		t.Needs = slices.DeleteFunc(slices.Clone(t.Needs), func(n engine.Need) bool { return n.Pooled })
	})
	unlimited.Job = unlimited.Job.Unlimited()
	won := unlimited.decide().Winner
	if won == nil || s.fits() {
		return nil
	}
	won.Choice = s.Choice
	exceeded := s.World.Exceeded(s.Job, won)
	for i := range exceeded {
		// On fewer hosts it would take less, so only planning on idle ones tells whether it ever passes.
		exceeded[i].ClearedBy = engine.JobsEnding
	}
	return exceeded
}

// mayPassGateAndExceed reports whether what a term takes under some limit depends on the hosts that it gets.
func (s Subject) mayPassGateAndExceed(t *engine.Term) bool {
	return slices.ContainsFunc(t.Needs, func(need engine.Need) bool {
		limits := func(a policy.Allowance) bool { return a.Resource == need.Resource }
		return need.Pooled || (need.Per == engine.PerHost && slices.ContainsFunc(s.Job.Allowances, limits))
	})
}

// inPart says which term of a compound a cause belongs to.
func (s Subject) inPart(index int, c Cause) Cause {
	if len(s.Choice.Terms) > 1 {
		c.Part = index + 1
		c.At = c.At.Or(s.Choice.Terms[index].At)
	}
	return c
}

// termAlone is one term of a compound, as a job of its own.
func (s Subject) termAlone(t *engine.Term) Subject {
	alone := s.with(&engine.Choice{Terms: []*engine.Term{t}, Counts: t.Counts, Low: t.Low, High: t.High})
	alone.Job.Max = 0
	alone.Tasks = t.Low
	return alone
}

func (s Subject) heuristic(missed *engine.Attempt) Cause {
	t := s.Choice.Terms[0]
	found := s.cause(Heuristic, t, source.Range{})
	found.Missed = missed
	if s.WalksPastHostLimit() {
		found.At = s.hostLimitAt(t)
	}
	return found
}

// WalksPastHostLimit reports whether a missed plan is owed to filling hosts in list order under a host limit.
func (s Subject) WalksPastHostLimit() bool {
	t := s.Choice.Terms[0]
	return len(s.Choice.Terms) == 1 && t.Layout.MaxHosts > 0 && slices.Contains(t.Heuristics, place.InOrder)
}

func (s Subject) hostLimitAt(t *engine.Term) source.Range {
	if t.OwnsHostLimit() {
		return t.Span.HostsAt
	}
	return s.Job.At["-q"]
}

// Supply is the candidates' free slots against what the job needs, both in tasks.
type Supply struct{ Tasks, Needed, Candidates int }

func (s Subject) supply() (supply Supply) {
	byTerm := make([]*engine.Candidates, len(s.Choice.Terms))
	for i, term := range s.Choice.Terms {
		byTerm[i] = s.Candidates(term)
		supply.Needed += term.Low
	}
	if len(byTerm) == 1 {
		supply.Candidates = len(byTerm[0].Hosts)
		for _, host := range byTerm[0].Usable {
			supply.Tasks += int(byTerm[0].Fits[host])
		}
		return supply
	}
	for host := range s.Cluster().Names {
		most := 0
		isCandidate := false
		for _, candidates := range byTerm {
			most = max(most, int(candidates.Fits[host]))
			isCandidate = isCandidate || candidates.RuledOut(host) == nil
		}
		supply.Tasks += most
		if isCandidate {
			supply.Candidates++
		}
	}
	return supply
}

func (s Subject) slots(supply Supply) Cause {
	found := s.cause(Slots, s.Choice.Terms[0], source.Range{})
	found.Resource = "slots"
	found.Supply = supply
	if found.Term.Cores > 1 && len(s.Choice.Terms) == 1 {
		found.At = found.Term.Affinity.At
	}
	return found
}

func (s Subject) compound() Cause {
	for i, term := range s.Choice.Terms {
		if alone := s.termAlone(term); !alone.fits() {
			inner := s.inPart(i, alone.find())
			found := s.cause(Compound, term, inner.At)
			found.Inner = &inner
			return found
		}
	}
	ungrouped := *s.Choice
	ungrouped.Same = nil
	if s.Choice.Same != nil && s.with(&ungrouped).fits() {
		return s.cause(Same, nil, s.Choice.Alternative.Outer.Each()[0].At)
	}
	return s.cause(Compound, nil, s.Choice.Alternative.At)
}
