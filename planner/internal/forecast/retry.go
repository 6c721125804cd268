package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// retryBudget bounds the work on all retries of one forecast.
const retryBudget = 40_000_000

// MayRetry reports whether the budget for retries has room for another.
func (f *Forecast) MayRetry() bool { return !f.Stopped && retryBudget-f.spent > f.sim.work }

// Spend counts the caller's own work on a retry, in visits to a host, against that budget.
func (f *Forecast) Spend(work int) { f.spent += work }

// Retry simulates everything again, with the submission of one job changed. It gives nil unless that job then
// starts before a given time. delayed names the other jobs that then start later than they did.
func (f *Forecast) Retry(index int, routes []*engine.Prepared, before clock.Seconds) (o *Outcome, delayed []string) {
	if routes == nil {
		return nil, nil
	}
	changed := *f.Jobs[index].Submission
	changed.Routes = routes
	in := *f.sim.Input
	in.Submissions = slices.Clone(in.Submissions)
	in.Submissions[slices.Index(in.Submissions, f.Jobs[index].Submission)] = &changed
	in.Progress = nil
	b := newBacklog(&in, nil)
	if b == nil || len(b.jobs) != len(f.Jobs) {
		return nil, nil
	}
	sim := b.newSimulation(b.jobs, byLimits)
	sim.mostWork = retryBudget - f.spent
	varied := &sim.jobs[index]
	sim.simulate(func() bool { return !varied.started && sim.now >= before })
	f.spent += sim.work + sim.setUpWork()
	// A queue to try costs about as much as 800 hosts, and each is set up again.
	for _, s := range in.Submissions {
		f.spent += 800 * len(s.Routes)
	}
	if !varied.started || varied.start >= before || sim.exhausted() {
		return nil, nil
	}
	for i := range sim.jobs {
		if other := &sim.jobs[i]; other.submission != &changed && other.outcome().Start > f.Jobs[i].Start {
			delayed = append(delayed, other.name)
		}
	}
	return new(varied.outcome()), delayed
}
