package planner

import (
	"context"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// WithoutTimes is the snapshot whose answers give no start time. On a large site they come several times sooner.
func (s *Snapshot) WithoutTimes() *Snapshot {
	other := *s
	other.omitsTimes = true
	return &other
}

// WithProgress is the snapshot that tells, after each cycle of a forecast, how many jobs have started in it.
func (s *Snapshot) WithProgress(progress func(started, jobs int)) *Snapshot {
	other := *s
	other.progress = progress
	return &other
}

// time finds when the job and its fixes would start, and the changes that start it sooner.
func (s *Snapshot) time(ctx context.Context, q *explain.Inquiry) {
	if q.World == nil || ctx.Err() != nil {
		return
	}
	if held := forecast.Held(q.Job, q.Judged.Unconfirmed()); held != nil {
		q.Time = forecast.Untimed(held)
		return
	}
	cannotStart := q.Judged.Outlook.Kind == result.Never
	var later []fix.Fix
	if cannotStart && !q.Judged.IsUnconfirmed() {
		later = fix.Without(q.Ever(), q.Fixes)
		q.LaterFixes = later
		q.Fixes = fix.WithoutDrastic(q.Fixes, later)
	}
	if s.omitsTimes {
		return
	}
	q.MissingJobs = s.unlistedSlots()
	if q.Time = s.withoutForecast(q.Job, s.jobs(nil).IsAlone(q.Written), q.Judged.Outlook.Kind); q.Time != nil {
		return
	}
	if !cannotStart {
		later = fix.Without(q.SameSize(), q.Fixes)
	}
	question := forecast.Question{OnlySooner: !cannotStart}
	for _, variant := range slices.Concat(q.Fixes, later) {
		question.Variants = append(question.Variants, variant.Routes)
	}
	routes := q.Routes
	if cannotStart {
		// It would keep the forecast going to its very end.
		routes = nil
	}
	q.Time = s.ask(ctx, q.Written, routes, question)
	for i, timing := range q.Time.Variants {
		if i < len(q.Fixes) {
			q.Fixes[i].Timing = &timing
		} else {
			later[i-len(q.Fixes)].Timing = &timing
		}
	}
	if !cannotStart && q.Time.Variants != nil {
		q.LaterFixes = fix.Soonest(fix.Unrivalled(later, q.Fixes), q.Time.Start)
	}
}

// withoutForecast answers for a job that is alone, where nothing is known to happen. It gives nil for any other.
// The outlook is empty for a job that fits.
func (s *Snapshot) withoutForecast(j *engine.Prepared, isAlone bool, outlook result.Outlook) *forecast.Answer {
	if !isAlone || len(j.Choices) > 1 || j.FollowsClock() || s.site.HasReservations() {
		return nil
	}
	switch {
	case len(s.site.Finished) > 0:
		// They may give a likely start.
		return nil
	case outlook == "":
		return &forecast.Answer{Timing: forecast.Timing{Likely: clock.Never}}
	case len(s.site.Workload) > 0:
		return nil
	case outlook == result.Waits:
		return forecast.Untimed(&forecast.NoStart{Why: forecast.RunningJobsMissing})
	}
	return forecast.Untimed(nil)
}

// ask puts a question on one job to a forecast of the whole backlog.
func (s *Snapshot) ask(
	ctx context.Context, written *job.Job, routes []*engine.Prepared, question forecast.Question,
) *forecast.Answer {
	if routes == nil && question.Variants == nil {
		return forecast.Untimed(nil)
	}
	b := s.admitBacklog(ctx, &source.Report{})
	if !b.isWhole() {
		return forecast.Untimed(&forecast.NoStart{Why: forecast.TooLarge})
	}
	question.Subject = b.place(written, routes)
	in := b.input()
	in.Progress = s.progress
	return forecast.Time(in, question)
}

// timeSpans finds when a job would start under each span that can ever fit.
func (s *Snapshot) timeSpans(ctx context.Context, q *explain.Inquiry, trials []fix.SpanTrial) {
	if s.omitsTimes || q.Routes == nil {
		return
	}
	judged := diagnose.Judge(q.World, q.Admission, engine.CountOnly)
	if forecast.Held(q.Job, judged.Unconfirmed()) != nil {
		return
	}
	var question forecast.Question
	for i, trial := range trials {
		if trial.Verdict == result.Pends {
			a := engine.Admission{Job: engine.Route(trial.Routes), Routes: trial.Routes}
			trials[i].CannotStart = diagnose.Look(q.World, a).Kind == result.Never
		}
		if trials[i].CannotStart || trial.Verdict == result.Rejected {
			trial.Routes = nil
		}
		question.Variants = append(question.Variants, trial.Routes)
	}
	if s.jobs(nil).IsAlone(q.Written) && len(s.site.Workload) == 0 &&
		!q.Job.FollowsClock() && !s.site.HasReservations() {
		return
	}
	for i, timing := range s.ask(ctx, q.Written, nil, question).Variants {
		trials[i].Timing = &timing
	}
}

// unlistedSlots is a clause on the slots that the queues count and no listed job accounts for, or "".
func (s *Snapshot) unlistedSlots() string {
	pending, running := read.Unaccounted(s.pasted, s.listed)
	if pending.Unlisted+running.Unlisted == 0 {
		return ""
	}
	return explain.UnlistedSlots(pending.Unlisted, running.Unlisted, s.policy.HidesJobs)
}
