// Package forecast simulates scheduling cycles: queue priority, fairshare,
// reservation and backfill. It is event-driven and deterministic, and every
// placement in it comes from the engine.
package forecast

import (
	"context"
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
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
	// Word puts a wait into words. It is called during the first cycle, while the facts still describe the hosts.
	Word func(Wait) result.Reason
	// Progress, if set, hears after each cycle how many jobs have started.
	Progress func(started, jobs int)
}

// Submission is one job of the backlog, or a whole array that was typed.
type Submission struct {
	// ID is the cluster's, or for a typed job its place, as in #2.
	ID, Name string
	// Routes is nil for a rejected submission, which has a Refusal. Jobs that are alike may share theirs.
	Routes  []*engine.Prepared
	Refusal *result.Reason
}

// Wait is why a job does not start in the first cycle. One of Cause, AtOnce and Behind is set.
type Wait struct {
	Cause *diagnose.Cause
	// AtOnce is the %limit of its array.
	AtOnce int
	// Behind is the job whose booking it would delay, by running for RunsFor. That one starts at Until.
	Behind         string
	Until, RunsFor clock.Seconds
	At             source.Range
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
		shapeByKey: map[string]*shape{}, fixedOrders: map[string][]int32{},
	}
	sim.order = newProjectOrder(in.Policy)
	sim.reserver = newBooker(sim)
	var workload []*run
	for i, running := range in.Workload {
		if running.End < clock.Never {
			workload = append(workload, &run{id: running.Label, end: running.End, taken: a.ofRunning[i]})
		}
	}
	sim.addWorkload(workload)
	sim.addSubmissions()
	return sim
}

func (sim *simulation) addSubmissions() {
	byKey := map[string]*class{}
	byRoute := map[*engine.Prepared]*class{}
	for serial, s := range sim.Submissions {
		if s.Routes != nil && byRoute[s.Routes[0]] == nil {
			key := classKey(s, serial)
			if byKey[key] == nil {
				byKey[key] = sim.newClass(s)
				sim.classes = append(sim.classes, byKey[key])
			}
			byRoute[s.Routes[0]] = byKey[key]
		}
		for _, name := range s.names() {
			t := &simJob{index: len(sim.jobs), name: name, submission: s}
			sim.jobs = append(sim.jobs, t)
			if s.Routes != nil {
				t.class = byRoute[s.Routes[0]]
				t.class.waiting = append(t.class.waiting, t)
			}
		}
	}
}

// Run simulates the submissions. It gives nil where there is too much to count.
func Run(in *Input) *Forecast {
	a := newAccounts(in)
	if a == nil {
		return nil
	}
	sim := newSimulation(in, a, fullBudget)
	sim.explains = true
	sim.simulate(func() bool { return false })
	return sim.forecast()
}

// EarliestStart is when a lone job would start, if the workload's times say so.
func EarliestStart(in *Input) (start clock.Seconds, known bool) {
	if !slices.ContainsFunc(in.Workload, func(j job.RunningJob) bool { return j.End < clock.Never }) {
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
