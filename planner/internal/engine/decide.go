package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// World is one state of the hosts. It is not safe for concurrent use.
type World struct {
	Cluster *cluster.Cluster
	// AtStart is set where Cluster is what stays free while a job runs. It is the hosts as the job finds
	// them at its start, which is when select and thresholds are tested and hosts are ranked.
	AtStart *cluster.Cluster
	// Among, if set, lists the only hosts that need a look, as a forecast knows which have a free slot.
	// It serves decisions, and not their explanation.
	Among []int32
	// AmongIsRanked is set when those are in the order of the job's one term.
	AmongIsRanked bool
	// Scratch, if set, spares a world that remembers no candidates most of its allocations.
	Scratch *Scratch
	// Orders remembers host orders. A forecast shares it between states.
	Orders     map[string][]int32
	candidates map[candidatesKey]*Candidates
	screens    map[screenKey]screened
	recovered  map[string]Recovered
	// mostCandidates is the number that a world for many jobs remembers, and 0 in any other.
	mostCandidates int

	// withheld is what advance reservations keep from the job, and whole the world without those.
	withheld []Kept
	whole    *World
	// reserved is what other pending jobs keep, and unreserved the world without that.
	reserved   []Kept
	unreserved *World
}

// NewWorld is a world that remembers its work, for a cluster that does not change.
func NewWorld(c *cluster.Cluster) *World {
	return &World{
		Cluster: c, Orders: map[string][]int32{},
		candidates: map[candidatesKey]*Candidates{}, screens: map[screenKey]screened{},
	}
}

func (w *World) atStart() *cluster.Cluster { return cmp.Or(w.AtStart, w.Cluster) }

// Recovered is a world after a recovery, with the unavailable hosts that stay out of it.
type Recovered struct {
	*World
	LeftOut []int
}

// Recovered is remembered, as an explanation asks for the same idle hosts several times.
func (w *World) Recovered(recovery cluster.Recovery, resources []string) Recovered {
	recovery = w.Cluster.Needed(recovery, resources)
	key := strconv.Itoa(int(recovery)) + " " + strings.Join(resources, " ")
	if known, found := w.recovered[key]; found {
		return known
	}
	idle, leftOut := w.Cluster.Recovered(recovery, resources)
	if len(w.recovered) >= mostRemembered || w.recovered == nil {
		w.recovered = map[string]Recovered{}
	}
	w.recovered[key] = Recovered{NewWorld(idle), leftOut}
	w.recovered[key].mostCandidates = w.mostCandidates
	return w.recovered[key]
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
	// Measure works out what a failed attempt lacks.
	Measure
	// anyCount is content with any count that fits, on any hosts.
	anyCount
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

// Gaps lists what the table could not answer in any attempt.
func (d *Decision) Gaps() (gaps job.Gaps) {
	for _, attempt := range d.Attempts {
		gaps = gaps.With(job.NotInTable, attempt.Gaps.Names()...)
	}
	return gaps
}

// Unproven reports whether a search that was not exhaustive may have missed a placement, or a larger count.
func (d *Decision) Unproven() bool {
	return slices.ContainsFunc(d.Attempts, func(a *Attempt) bool {
		return a.Unproven && a.Tasks < a.Choice.Counts.Max()
	})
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
	// Obstacles are what the gates found. With any, no placement is tried.
	Obstacles []Obstacle
	// Terms is the outcome of each term of a compound that fits.
	Terms []Outcome
	Gaps  match.Gaps
	// Unproven is set when a failure does not show that no placement exists.
	Unproven bool
	// Lacks is the least room, in tasks, that hosts must gain before a simple choice that failed on them can fit.
	Lacks int
}

// ByTerm is the outcome of each term. It is short of them for a compound that does not fit.
func (a *Attempt) ByTerm() []Outcome {
	if a.Terms != nil {
		return a.Terms
	}
	return []Outcome{a.Outcome}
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
func (w *World) Decide(j *Prepared, mode Mode) *Decision {
	decision := &Decision{}
	for _, choice := range j.Valid() {
		s := w.newSearch(j, choice, mode)
		s.run()
		decision.Attempts = append(decision.Attempts, s.Attempt)
		if s.Tasks > 0 {
			decision.Winner = s.Attempt
			break
		}
	}
	return decision
}

// Fits reports whether the job fits at all.
func (w *World) Fits(j *Prepared, mode Mode) bool {
	return w.Decide(j, mode|CountOnly|anyCount).Winner != nil
}

// search is the work on one choice.
type search struct {
	*World
	*Attempt
	job    *Prepared
	mode   Mode
	limits choiceLimits
}

func (w *World) newSearch(j *Prepared, choice *Choice, mode Mode) *search {
	return &search{
		World: w, Attempt: &Attempt{Choice: choice}, job: j, mode: mode, limits: limitsOn(j, choice, w.Cluster),
	}
}

func (s *search) run() {
	s.Obstacles = s.job.Obstacles(s.Cluster, s.Choice)
	candidates := make([]*Candidates, len(s.Choice.Terms))
	for i, term := range s.Choice.Terms {
		candidates[i] = s.Candidates(s.job, term)
		s.Gaps.Add(candidates[i].Gaps.Names()...)
		s.Unproven = s.Unproven || candidates[i].Approximate
	}
	switch shared := s.job.sharedHostLimits(); {
	case s.Obstacles != nil:
		s.Unproven = false
	case shared != nil:
		s.placeUnderShared(candidates, shared)
	default:
		s.place(candidates)
	}
}

func (s *search) place(candidates []*Candidates) {
	if s.Choice.IsCompound() {
		s.compound(candidates)
		return
	}
	if s.mode&anyCount != 0 && s.placeOnFirstHosts(candidates[0]) {
		return
	}
	s.Outcome = s.term(s.Choice.Terms[0], candidates[0], candidates[0].Usable, s.limits.budget(0, nil))
	if s.Tasks == 0 && s.mode&Measure != 0 {
		s.Lacks = s.Choice.Terms[0].Smallest().lacks(candidates[0])
	}
}

// placeOnFirstHosts tries a simple choice on as many hosts as it has tasks. What fits on those fits on all, and on idle
// hosts it mostly does, which spares sorting the rest. It leaves out cu[], whose search may miss a plan on more hosts.
func (s *search) placeOnFirstHosts(cs *Candidates) (fits bool) {
	t, tasks := s.Choice.Terms[0], s.Choice.Counts.Min()
	if tasks >= len(cs.Usable) || t.Query.Units != nil {
		return false
	}
	s.Outcome = s.term(t, cs, cs.Usable[:tasks], s.limits.budget(0, nil))
	return s.Tasks > 0
}
