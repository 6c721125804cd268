package fix

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

// Sooner is a change that was simulated, and starts a job of a forecast sooner.
type Sooner struct {
	// RunLimit is the shorter one. It is 0 where the change is to book a start.
	RunLimit, Start clock.Seconds
	Backfilled      bool
	// Delays names the other jobs that then start later.
	Delays []string
	// Text is the whole job text with the change, where the user can make it there.
	Text string
}

// Adviser looks for such changes.
type Adviser struct {
	Forecast *forecast.Forecast
	Policy   *policy.Policy
	// Try plans the text of one submission with some options changed.
	Try func(s *forecast.Submission, changes ...job.Change) Trial
}

// Advise tries a shorter run limit and booking for the jobs that wait, from the last back, for as long as the
// forecast's budget lasts. Its answer is by the index of a job.
func (a Adviser) Advise() map[int][]Sooner {
	advice := map[int][]Sooner{}
	jobs := a.Forecast.Jobs
	for i := len(jobs) - 1; i >= 0 && a.Forecast.MayRetry(); i-- {
		// Of an array, the first element that waits speaks for all.
		spokenFor := i > 0 && jobs[i-1].Submission == jobs[i].Submission && jobs[i-1].Verdict == result.Pends
		if jobs[i].Verdict != result.Pends || jobs[i].IsHeld() || spokenFor {
			continue
		}
		for _, sooner := range []*Sooner{a.shorterRun(i), a.booking(i)} {
			if sooner != nil {
				advice[i] = append(advice[i], *sooner)
			}
		}
	}
	return advice
}

func (a Adviser) try(index int, change job.Change) Trial {
	trial := a.Try(a.Forecast.Jobs[index].Submission, change)
	a.Forecast.Spend(len(trial.Text))
	return trial
}

func (a Adviser) shorterRun(index int) (best *Sooner) {
	soonest := a.Forecast.Jobs[index].Start
	for _, limit := range a.runLimitsToTry(&a.Forecast.Jobs[index]) {
		trial := a.try(index, job.Change{Option: "-W", Value: job.Minutes(limit)})
		if varied, delayed := a.Forecast.Retry(index, trial.Routes, soonest); varied != nil {
			soonest = varied.Start
			best = &Sooner{RunLimit: limit, Start: varied.Start, Text: trial.Text}
			best.Backfilled, best.Delays = varied.Backfilled, delayed
		}
	}
	return best
}

// runLimitsToTry lists some that end just in time for a booking, and those of shorter queues, the longest first.
func (a Adviser) runLimitsToTry(o *forecast.Outcome) []clock.Seconds {
	const mostTried = 4
	own := o.Submission.Routes[0]
	limits := slices.Clone(o.Windows)
	for i := 0; i < len(a.Forecast.Jobs) && len(limits) < 2*mostTried; i++ {
		if other := &a.Forecast.Jobs[i]; other.Booked && other.Start < clock.Never {
			limits = append(limits, other.Start)
		}
	}
	for _, queue := range a.Policy.Queues {
		if own.Routed {
			limits = append(limits, queue.RunLimit)
		}
	}
	limits = slices.DeleteFunc(limits, func(limit clock.Seconds) bool {
		return limit < clock.Minute || limit >= own.RunsFor()
	})
	slices.Sort(limits)
	limits = slices.Compact(limits)
	limits = limits[:min(len(limits), mostTried)]
	slices.Reverse(limits)
	return limits
}

// booking is a change to the text only under qsub. Under bsub it is what a queue that books would do.
func (a Adviser) booking(index int) *Sooner {
	o := &a.Forecast.Jobs[index]
	// Under LSF only the site can make a queue reserve.
	if own := o.Submission.Routes[0]; own.Books || own.InQueue.Pasted || own.Listing != nil {
		return nil
	}
	var routes []*engine.Prepared
	for _, route := range o.Submission.Routes {
		booking := *route
		booking.Books = true
		routes = append(routes, &booking)
	}
	varied, delayed := a.Forecast.Retry(index, routes, o.Start)
	if varied == nil {
		return nil
	}
	text := a.try(index, job.Change{Option: job.Booking, Value: "y"}).Text
	return &Sooner{Start: varied.Start, Delays: delayed, Text: text}
}
