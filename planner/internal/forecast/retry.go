package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// retryBudget bounds the work on all retries of one forecast.
const retryBudget = 10_000_000

// MayRetry reports whether the budget for retries has room for another.
func (f *Forecast) MayRetry() bool { return !f.Stopped && retryBudget-f.spent > f.sim.work }

// Spend counts the caller's own work on a retry, in visits to a host, against that budget.
func (f *Forecast) Spend(work int) { f.spent += work }

// Retry simulates everything again, with the submission of one job changed. It gives nil unless that job then
// starts before a given time.
func (f *Forecast) Retry(index int, routes []*engine.Prepared, before clock.Seconds) *Outcome {
	if routes == nil {
		return nil
	}
	changed := *f.Jobs[index].Submission
	changed.Routes = routes
	in := *f.sim.Input
	in.Submissions = slices.Clone(in.Submissions)
	in.Submissions[slices.Index(in.Submissions, f.Jobs[index].Submission)] = &changed
	in.Progress = nil

	sim := newSimulation(&in, f.sim.accounts, retryBudget-f.spent)
	varied := sim.jobs[index]
	sim.simulate(func() bool { return varied.started || sim.now >= before })
	f.spent += sim.work + 50*len(sim.jobs) + len(sim.opening)
	// A queue to try costs about as much as 200 hosts, and each is set up again.
	for _, s := range in.Submissions {
		f.spent += 200 * max(0, len(s.Routes)-1)
	}
	if !varied.started || varied.start >= before {
		return nil
	}
	return new(varied.outcome())
}
