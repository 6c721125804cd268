package planner

import (
	"cmp"
	"context"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/result"
)

// ended is what is known of a job's end, or nil for one that has not ended.
func (s *Snapshot) ended(submission *submit.Submission) *explain.Ended {
	if !submission.HasEnded() {
		return nil
	}
	e := &explain.Ended{Ending: submission.Listing.Ending(), Command: submission.Again(nil)}
	e.MemoryLimit = cmp.Or(e.MemoryLimit, submission.MemoryLimitIn(s.settings.Unit))
	e.RunLimit = submission.RunLimit
	at := slices.IndexFunc(s.site.Finished, func(run job.FinishedJob) bool { return run.ID == submission.ID })
	if at >= 0 {
		e.Ran = s.site.Finished[at].Ran
		e.RunLimit = cmp.Or(s.site.Finished[at].RunLimit, e.RunLimit)
	}
	return e
}

// raise plans and times a job with more of what it lacked. That takes the place of all other fixes, as those would
// leave it to be killed again.
func (s *Snapshot) raise(ctx context.Context, q *explain.Inquiry) {
	e := q.Ended
	e.Raised, e.IsBounded = q.Raised(e.Ending)
	if q.World == nil || s.omitsTimes || ctx.Err() != nil {
		return
	}
	q.MissingJobs = s.unlistedSlots()
	var question forecast.Question
	for _, variant := range e.Raised {
		question.Variants = append(question.Variants, variant.Routes)
	}
	routes := q.Routes
	if q.Judged.Outlook.Kind == result.Never {
		routes = nil
	}
	q.Time = s.ask(ctx, q.Written, routes, question)
	for i, timing := range q.Time.Variants {
		e.Raised[i].Timing = &timing
	}
}
