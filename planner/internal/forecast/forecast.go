// Package forecast simulates scheduling cycles: queue priority, fairshare,
// reservation and backfill. It is event-driven and deterministic, and every
// placement in it comes from the engine.
package forecast

import (
	"context"
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Budgets of work, in visits to a host. They bound the time without a clock, so
// that a forecast cut short is still the same on every machine.
const (
	fullBudget   = 600_000_000
	singleBudget = 20_000_000
)

// Input is what a forecast runs on.
type Input struct {
	// Context can stop the forecast, whose answer is then of no use.
	Context context.Context
	*engine.Site
	Submissions []*Submission
	Texts       *source.Texts
	// Progress, if set, hears after each cycle how many jobs have started.
	Progress func(started, jobs int)
}

// Submission is one line of the job text.
type Submission struct {
	Name string
	// Routes is nil for a rejected submission, which has a Refusal.
	Routes  []*engine.Job
	Refusal *result.Reason
	// Vary gives the submission with one option changed, and the job text that
	// has the change. Either may be missing.
	Vary func(job.Change) (routes []*engine.Job, text string)
}

// Size is the number of jobs that a submission stands for.
func (s *Submission) Size() int {
	if s.Routes == nil || s.Routes[0].Array == nil {
		return 1
	}
	return s.Routes[0].Array.Size()
}

func (s *Submission) names() (names []string) {
	if s.Routes == nil || s.Routes[0].Array == nil {
		return []string{s.Name}
	}
	for _, index := range s.Routes[0].Array.Indices() {
		names = append(names, s.Name+"["+strconv.Itoa(index)+"]")
	}
	return names
}

func newSimulation(in *Input, a *accounts, budget int) *simulation {
	sim := &simulation{
		Input: in, accounts: a, budget: budget, state: a.newState(),
		projectByName: map[string]*usage{}, shapeByKey: map[string]*shape{}, fixedOrders: map[string][]int32{},
	}
	if slices.ContainsFunc(in.Submissions, func(s *Submission) bool { return s.Routes != nil && s.Routes[0].Reserve }) {
		sim.ahead, sim.window = a.newState(), a.newState()
		sim.timelines = make([]*timeline, len(a.opening))
	}
	var workload []*run
	for i, running := range in.Workload {
		if running.TimeLeft >= 0 {
			workload = append(workload, &run{id: running.Name, end: running.TimeLeft, hold: a.ofRunning[i]})
		}
	}
	sim.addWorkload(workload)
	classes := map[string]*class{}
	for serial, s := range in.Submissions {
		var c *class
		if s.Routes != nil {
			key := classKey(s, serial)
			if classes[key] == nil {
				classes[key] = sim.newClass(s)
				sim.classes = append(sim.classes, classes[key])
			}
			c = classes[key]
		}
		for _, name := range s.names() {
			t := &simJob{index: len(sim.jobs), name: name, submission: s, class: c}
			sim.jobs = append(sim.jobs, t)
			if c != nil {
				c.waiting = append(c.waiting, t)
			}
		}
	}
	for _, past := range in.Policy.PastUse {
		if u := sim.projectByName[past.Project]; u != nil {
			u.slotHours += float64(past.SlotHours * sim.fade(past.Age))
		}
	}
	return sim
}

// Run simulates the submissions, and fills in f.
func Run(in *Input, f *result.Forecast, report *source.Report) {
	a := newAccounts(in)
	if a == nil {
		explain.TooManyAccounts(report, in.Bounds.Accounts())
		return
	}
	sim := newSimulation(in, a, fullBudget)
	sim.explains = true
	sim.simulate(func() bool { return false })
	stopped := sim.exhausted() && len(sim.classes) > 0
	explain.ForecastBounds(report, stopped, phrase.If(sim.bookingsRanOut, mostBookings, 0))
	if sim.listed > in.Bounds.Parts() {
		explain.PlacementsCut(report, in.Bounds.Parts())
	}

	overtakers := sim.overtakers()
	for i, t := range sim.jobs {
		j := t.result(in.Cluster)
		j.Text = explain.JobText(&j, explain.Fate{OvertakenBy: overtakers[i], Unfinished: stopped})
		f.Jobs = append(f.Jobs, j)
	}
	if !stopped {
		sim.advise(f.Jobs)
	}
	f.Running = runningJobs(in)
	f.Holes = sim.afterFirstCycle
	f.Assumptions = explain.Assumptions(sim.assumed())
	gaps := sim.gaps.With(job.NotInTable, sim.guessed...)
	for _, s := range in.Submissions {
		if s.Routes != nil {
			gaps = gaps.Join(s.Routes[0].Gaps)
		}
	}
	f.Unchecked = explain.GapNames(gaps)
	f.Summary = explain.ForecastSummary(f, gaps, stopped)
}

// EarliestStart is when a lone job would start, if the workload's times say so.
func EarliestStart(in *Input) (start int64, known bool) {
	if !slices.ContainsFunc(in.Workload, func(j cluster.RunningJob) bool { return j.TimeLeft >= 0 }) {
		return 0, false
	}
	a := newAccounts(in)
	if a == nil {
		return 0, false
	}
	sim := newSimulation(in, a, singleBudget)
	first := sim.jobs[0]
	sim.simulate(func() bool { return first.started })
	if !first.started {
		return 0, false
	}
	return first.start, true
}
