package forecast

import (
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/result"
)

// adviceBudget bounds the work on advice, each piece of which is a simulation of its own,
// and so its size, as each piece has the whole job text.
const adviceBudget = 10_000_000

// advise tries a shorter run limit and reserving for the jobs that wait, from
// the last submission back, for as long as the budget lasts.
func (sim *simulation) advise(jobs []result.ForecastJob) {
	a := adviser{simulation: sim, left: adviceBudget}
	for i := len(sim.jobs) - 1; i >= 0 && a.left > sim.work; i-- {
		t := sim.jobs[i]
		// Of an array, the first element that waits speaks for all.
		spokenFor := i > 0 && sim.jobs[i-1].submission == t.submission && jobs[i-1].Verdict == result.Pends
		if jobs[i].Verdict != result.Pends || spokenFor {
			continue
		}
		for _, advice := range []*result.Advice{a.shorterRun(t, jobs[i].Start), a.reserving(t, jobs[i].Start)} {
			if advice != nil {
				jobs[i].Advice = append(jobs[i].Advice, *advice)
			}
		}
	}
}

type adviser struct {
	*simulation
	left int
}

// with simulates everything again with one submission changed. It gives the job
// if it then starts before its start so far.
func (a *adviser) with(t *simJob, routes []*engine.Job, before *int64) *simJob {
	if routes == nil {
		return nil
	}
	in := *a.Input
	in.Submissions = slices.Clone(in.Submissions)
	in.Progress = nil
	in.Submissions[slices.Index(in.Submissions, t.submission)] = &Submission{Name: t.submission.Name, Routes: routes}
	sim := newSimulation(&in, a.accounts, a.left)
	varied := sim.jobs[t.index]
	sim.simulate(func() bool { return varied.started || (before != nil && sim.now >= *before) })
	setUp := 50*len(sim.jobs) + len(a.opening)
	// A queue to try costs about as much as 200 hosts, and each is set up again.
	for _, s := range in.Submissions {
		setUp += 200 * max(0, len(s.Routes)-1)
	}
	a.left -= sim.work + setUp
	if !varied.started || (before != nil && varied.start >= *before) {
		return nil
	}
	return varied
}

// shorterRun tries the run limits that end just in time for a booking, and those of shorter queues.
func (a *adviser) shorterRun(t *simJob, before *int64) (best *result.Advice) {
	const mostTried = 4
	own := t.submission.Routes[0]
	limits := slices.Clone(t.windows)
	for _, other := range a.jobs {
		if other.booked && other.started && len(limits) < 2*mostTried {
			limits = append(limits, other.start)
		}
	}
	for _, queue := range a.Policy.Queues {
		if own.Routed {
			limits = append(limits, queue.RunLimit)
		}
	}
	limits = slices.DeleteFunc(limits, func(limit int64) bool { return limit < 60 || limit >= t.runsFor(0) })
	sort.Slice(limits, func(i, j int) bool { return limits[i] > limits[j] })
	limits = slices.Compact(limits)
	soonest := before
	for _, limit := range limits[max(0, len(limits)-mostTried):] {
		routes, text := t.submission.Vary(job.Change{Option: "-W", Value: job.Minutes(limit)})
		if varied := a.with(t, routes, soonest); varied != nil {
			soonest = &varied.start
			a.left -= len(text)
			best = &result.Advice{Start: varied.start, Job: text}
			best.Text = explain.ShorterRun(own.FromQsub, limit, varied.start, before, varied.backfilled)
		}
	}
	return best
}

func (a *adviser) reserving(t *simJob, before *int64) *result.Advice {
	if t.class.reserves {
		return nil
	}
	routes, text := t.submission.Vary(job.Change{Option: job.Reserving, Value: "y"})
	varied := a.with(t, routes, before)
	if varied == nil {
		return nil
	}
	a.left -= len(text)
	return &result.Advice{Start: varied.start, Job: text, Text: explain.Reserving(routes[0].FromQsub, varied.start, before)}
}
