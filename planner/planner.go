// Package planner answers whether a parallel job fits on an LSF-style cluster:
// the task counts it allows, the plans and the placement, or why it pends and
// what would make it fit.
//
// [Plan] does it all in one call. To ask about several jobs on the same hosts,
// [Load] them once. Everything is pure and deterministic, and no input is an
// error: what cannot be read gives the verdict "invalid", with diagnostics.
package planner

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// formatVersion is the version of the JSON of every answer.
const formatVersion = 1

// Plan answers for the job of an input. It is short for Load(in).Plan(in.Job).
func Plan(in Input) result.Result { return Load(in).Plan(in.Job) }

// Plan answers for one job. Of several submissions in the text, it takes the last.
func (s *Snapshot) Plan(jobText string) result.Result {
	// Read.
	text, submissions := submit.Read(jobText, nil)
	submission := submissions[len(submissions)-1]
	report := &submission.Report
	r := result.Result{Version: formatVersion, Reported: submission.Reported}
	r.Request = result.Request{Min: max(1, submission.Min), Max: max(1, submission.Max), Settings: s.settings.Map()}
	s.noteReading(submissions, report)

	// Merge with the policy, validate, and list the allowed counts.
	q := s.inquiry(text, submission)
	if q.Job != nil {
		explain.Describe(q.Job, s.cluster, &r.Request)
	}
	if !report.Failed() && !s.unreadable {
		explain.Remarks(q.Job, s.cluster, report)
	}

	// Candidates, fit, plans and claim are the engine's; explain words what it found.
	switch {
	case s.unreadable || report.Unreadable:
		r.Diagnostics = s.withOwn(report.Diagnostics(q.Texts))
		explain.Unreadable(&r)
		return r
	case report.Refused:
		q.Rejected(&r)
	case s.cluster == nil:
		q.Accepted(&r)
	default:
		q.Decided(&r, q.World.Decide(q.Job, engine.AllPlans))
	}
	if r.Verdict == result.Pends && r.Outlook != result.Never {
		if start, known := forecast.EarliestStart(s.forecastInput(q.Texts, &forecast.Submission{Routes: q.Routes})); known {
			r.Start, r.StartText = &start, explain.EarliestStart(start)
		}
	}
	r.Diagnostics = s.withOwn(report.Diagnostics(q.Texts))
	return r
}

func (s *Snapshot) noteReading(submissions []*submit.Submission, report *source.Report) {
	last := submissions[len(submissions)-1]
	if len(submissions) > 1 {
		report.Note(last.Whole, "several-jobs", "The text holds %s, and this is the answer for the last. A forecast takes them all.", phrase.Count(len(submissions), "submission"))
	}
	if s.paste.FromLSF || last.Form == submit.Listing {
		s.settings.OfferLSF(report)
	}
}

// inquiry prepares a submission, and gives explain the means to plan variants of it.
func (s *Snapshot) inquiry(text string, submission *submit.Submission) *explain.Inquiry {
	q := &explain.Inquiry{Written: &submission.Job, Policy: s.policy, Limits: s.limits, Workload: s.workload, Texts: s.textsWith(text), Report: &submission.Report}
	if s.cluster != nil {
		q.World = engine.NewWorld(s.cluster)
	}
	p := pipeline{s, match.Lists{}}
	if !submission.Report.Failed() && !s.unreadable {
		q.Job, q.Routes = p.prepare(&submission.Job, &s.settings, q.Report)
	}
	q.Try = func(changes ...job.Change) explain.Trial {
		variant, ok := submission.Rewrite(changes)
		if !ok {
			return explain.Trial{}
		}
		trial, _ := p.try(variant, &s.settings, q.World)
		return trial
	}
	q.Under = func(other settings.Settings) explain.Trial {
		trial, _ := p.try(text, &other, q.World)
		return trial
	}
	q.Mend = func() (trial explain.Trial) {
		// Mending one error can bring the next to light.
		for round, current := 0, submission; round < 3 && current.Report.Refused; round++ {
			mended, ok := current.Mended()
			if !ok {
				break
			}
			trial, current = p.try(mended, &s.settings, q.World)
		}
		return trial
	}
	return q
}

// pipeline is a snapshot with what one answer remembers along the way.
type pipeline struct {
	*Snapshot
	lists match.Lists
}

// prepare gives the job in the queue that it goes to now, and in every queue that
// would accept it. When none would, it reports why and gives no routes.
func (s pipeline) prepare(written *job.Job, set *settings.Settings, report *source.Report) (taken *engine.Job, routes []*engine.Job) {
	for _, effective := range s.policy.Admit(written, s.user, set) {
		route := engine.Prepare(effective, s.cluster, set, s.lists)
		limits, unchecked := s.limits.On(effective.Holder())
		route.Limits, route.Unchecked = limits, slices.Concat(route.Unchecked, unchecked)
		var refusals source.Report
		if explain.Refusals(route, &refusals); !refusals.Failed() {
			routes = append(routes, route)
		} else if taken == nil {
			taken = route
		}
	}
	if routes != nil {
		taken = engine.Route(routes)
	}
	explain.Refusals(taken, report)
	return taken, routes
}

// try takes a whole job text through the pipeline as far as its verdict, and explains nothing.
func (s pipeline) try(text string, set *settings.Settings, world *engine.World) (explain.Trial, *submit.Submission) {
	_, submissions := submit.Read(text, nil)
	submission := submissions[len(submissions)-1]
	trial := explain.Trial{Text: text, Verdict: result.Accepted}
	var taken *engine.Job
	if !submission.Report.Failed() {
		taken, _ = s.prepare(&submission.Job, set, &submission.Report)
	}
	switch {
	case submission.Report.Unreadable:
		trial.Verdict = result.Invalid
	case submission.Report.Refused:
		trial.Verdict = result.Rejected
	case world != nil:
		trial.Verdict = result.Pends
		if won := world.Decide(taken, 0).Winner; won != nil {
			trial.Verdict, trial.Tasks, trial.Shape = result.Fits, won.Tasks, place.Shape(won.Parts())
		}
	}
	return trial, submission
}
