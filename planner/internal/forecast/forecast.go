// Package forecast simulates scheduling cycles: queue priority, fairshare,
// reservation and backfill. It is event-driven and deterministic, and every
// placement in it comes from the engine.
package forecast

import (
	"context"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Input is what a forecast runs on.
type Input struct {
	// Context can stop the forecast, whose answer is then of no use.
	Context context.Context
	*engine.Site
	// IsLSF picks LSF's order and its way to reserve.
	IsLSF       bool
	Submissions []*Submission
	// Word, if set, puts a wait into words. It is called during the first cycle, while the facts still describe the
	// hosts.
	Word func(Wait) result.Reason
	// Progress, if set, hears after each cycle how many jobs have started.
	Progress func(started, jobs int)
}

// Submission is one job of the backlog, or a whole array that was typed.
type Submission struct {
	// ID is the cluster's, or for a typed job its place, as in #2.
	ID, Name string
	// Record is nil for a typed job. Submitted is Never where it is not known.
	Record    *job.Record
	Submitted clock.Seconds
	// Routes is nil for one that is rejected or Unreadable, which has a Refusal. Jobs that are alike may share theirs.
	Routes     []*engine.Prepared
	Refusal    *result.Reason
	Unreadable bool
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

// indices has the [3] that each of those jobs adds to the submission's id, which is "" outside a typed array.
func (s *Submission) indices() (indices []string) {
	if s.Routes == nil || s.Routes[0].Array == nil {
		return []string{""}
	}
	for _, index := range s.Routes[0].Array.Indices() {
		indices = append(indices, "["+strconv.Itoa(index)+"]")
	}
	return indices
}

// Run simulates the whole backlog. It gives nil where there is too much to count.
func Run(in *Input) *Forecast {
	b := newBacklog(in, nil)
	if b == nil {
		return nil
	}
	sim := b.newSimulation(b.jobs, byLimits)
	sim.explains = in.Word != nil
	sim.simulate(func() bool { return false })
	f := sim.forecast()
	if b.evidence.any() {
		likely := b.newSimulation(b.jobs, byEvidence)
		likely.simulate(func() bool { return false })
		for i := range likely.jobs {
			f.Jobs[i].Likely = likely.jobs[i].likelyStart()
		}
	}
	return f
}
