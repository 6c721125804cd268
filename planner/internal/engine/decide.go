package engine

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// World is one state of the hosts. It is not safe for concurrent use.
type World struct {
	Cluster *cluster.Cluster
	// Orders remembers host orders. A forecast shares it between states.
	Orders map[string][]int32
	fields map[string]*Field
}

// NewWorld is a world that remembers its work, for a cluster that does not change.
func NewWorld(c *cluster.Cluster) *World {
	return &World{Cluster: c, Orders: map[string][]int32{}, fields: map[string]*Field{}}
}

// Mode is how a decision is made.
type Mode uint8

// The modes, which combine.
const (
	// AllPlans works out every heuristic's plan, not only the one that wins.
	AllPlans Mode = 1 << iota
	// CountOnly builds no plan where the count can be had without one.
	CountOnly
	// Complete uses the heuristic that misses nothing, whatever the settings say.
	Complete
)

// Decision is the attempt of each choice, up to the one that fits.
type Decision struct {
	Attempts []*Attempt
	// Winner is nil when the job pends.
	Winner *Attempt
}

// Tasks is the count that the job gets, or 0.
func (d *Decision) Tasks() int {
	if d.Winner == nil {
		return 0
	}
	return d.Winner.Tasks
}

// Lead is the attempt that the answer is about: the winner, else the first.
func (d *Decision) Lead() *Attempt {
	if d.Winner != nil {
		return d.Winner
	}
	return d.Attempts[0]
}

// Attempt is what came of one choice.
type Attempt struct {
	Choice *Choice
	Outcome
	// Bars are the limits that keep even the smallest count out.
	Bars []Bar
	// Terms is the outcome of each term of a compound that fits.
	Terms []Outcome
	Gaps  match.Gaps
	// Unproven is set when a failure does not show that no placement exists.
	Unproven bool
}

// Outcome is a count with its plans. Hosts in plans are those of the cluster.
type Outcome struct {
	// Tasks is 0 when nothing fits; the plans are then for the smallest count.
	Tasks  int
	Plans  []place.Plan
	Probes []place.Probe
	// Scope is the hosts that the plans were made within.
	Scope Scope
}

// Chosen is the index of the first plan that claims, or -1.
func (o *Outcome) Chosen() int {
	for i, plan := range o.Plans {
		if plan.Parts != nil {
			return i
		}
	}
	return -1
}

// Parts is the placement, or nil.
func (o *Outcome) Parts() []place.Part {
	if i := o.Chosen(); i >= 0 {
		return o.Plans[i].Parts
	}
	return nil
}

// Decide tries the job's choices left to right. The first whose smallest count
// fits wins, with the largest count that has a plan. The job needs a valid choice.
func (w *World) Decide(j *Job, mode Mode) *Decision {
	decision := &Decision{}
	for _, choice := range j.Valid() {
		s := &search{World: w, job: j, mode: mode, Attempt: &Attempt{Choice: choice}}
		s.run()
		if decision.Attempts = append(decision.Attempts, s.Attempt); s.Tasks > 0 {
			decision.Winner = s.Attempt
			break
		}
	}
	return decision
}

// Fits reports whether the job fits at all.
func (w *World) Fits(j *Job, mode Mode) bool { return w.Decide(j, mode|CountOnly).Winner != nil }

// search is the work on one choice.
type search struct {
	*World
	*Attempt
	job    *Job
	mode   Mode
	ledger ledger
}

func (s *search) run() {
	s.ledger = newLedger(s.job, s.Choice, s.Cluster)
	s.Bars = s.ledger.bars()
	fields := make([]*Field, len(s.Choice.Terms))
	for i, term := range s.Choice.Terms {
		fields[i] = s.Field(s.job, term)
		s.Gaps.Add(fields[i].Gaps.Names()...)
		s.Unproven = s.Unproven || fields[i].Approximate
	}
	switch {
	case s.Bars != nil:
		s.Unproven = false
	case len(fields) > 1 || s.Choice.Same != nil:
		s.compound(fields)
	default:
		s.Outcome = s.term(s.Choice.Terms[0], fields[0], fields[0].Usable, s.ledger.budget(0, nil))
	}
}

// Charge is an amount that a placement takes from a host or from a pool.
type Charge struct {
	// Host is -1 for a pool, and Pool is -1 for a host.
	Host, Pool int
	Resource   string
	Amount     amount.Amount
}

// Charges lists all that the attempt's placement takes.
func (a *Attempt) Charges(c *cluster.Cluster) (charges []Charge) {
	for i, term := range a.Choice.Terms {
		parts := a.Parts()
		if a.Terms != nil {
			parts = a.Terms[i].Parts()
		}
		charges = append(charges, term.Charges(c, parts)...)
	}
	return charges
}

// Charges lists what the parts of one term take.
func (t *Term) Charges(c *cluster.Cluster, parts []place.Part) (charges []Charge) {
	for _, part := range parts {
		charges = append(charges, Charge{part.Host, -1, "slots", amount.Of(part.Tasks * t.Cores)})
	}
	for _, need := range t.Needs {
		var poolOf []int32
		if need.Pooled {
			poolOf = c.PoolOf(need.Resource)
		}
		paid := map[int]bool{}
		for _, part := range parts {
			charge := Charge{part.Host, -1, need.Resource, need.Charge(part.Tasks, 1)}
			if need.Pooled {
				charge.Host, charge.Pool = -1, int(poolOf[part.Host])
			}
			if !need.Tested && (need.Per != PerJob || !paid[charge.Pool]) {
				charges, paid[charge.Pool] = append(charges, charge), true
			}
		}
	}
	return charges
}
