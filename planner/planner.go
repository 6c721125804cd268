// Package planner answers whether a parallel job fits on an LSF-style cluster:
// the task counts it allows, the plans and the placement, or why it pends and
// what would make it fit.
//
// [Plan] does it all in one call. To ask about several jobs on the same hosts,
// [Load] them once. Everything is pure and deterministic, and no input is an
// error: what cannot be read gives the verdict "invalid", with diagnostics.
package planner

import (
	"cmp"
	"context"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/result"
)

// formatVersion is the version of the JSON of every answer.
const formatVersion = 1

// Plan answers for the job of an input. It is short for Load(in).Plan(in.Job).
func Plan(in Input) result.Result { return Load(in).Plan(in.Job) }

// Plan answers for one job: the one that the input's id names, or else the last of the text.
func (s *Snapshot) Plan(jobText string) result.Result { return s.plan(context.Background(), jobText) }

// PlanContext is Plan, and stops when the context ends. Its error is that of the context.
func (s *Snapshot) PlanContext(ctx context.Context, jobText string) (result.Result, error) {
	r := s.plan(ctx, jobText)
	if err := ctx.Err(); err != nil {
		return result.Result{}, err
	}
	return r, nil
}

func (s *Snapshot) plan(ctx context.Context, jobText string) result.Result {
	// Read.
	s = s.WithJobText(jobText)
	submission := s.jobs(nil).Chosen()
	submission.CheckReplacements()
	report := &submission.Report
	r := result.Result{Version: formatVersion, Changes: slices.Clone(s.site.Changes)}
	r.Request = result.Request{Min: max(1, submission.Min), Max: max(1, submission.Max), Settings: s.settings.Map()}

	// Merge with the policy, validate, and list the allowed counts.
	q := s.inquiry(ctx, submission)
	q.Describe(&r)

	// Gates, filters, fits, plans and the claim are the engine's; explain words what it found.
	if s.unreadable || report.Unreadable || ctx.Err() != nil {
		r.Diagnostics = s.withOwn(report.Diagnostics(q.Texts))
		explain.Unreadable(&r)
		return r
	}
	q.Answer(&r)
	r.Summary += explain.WithChanges(r.Changes)
	if q.WaitsForJobs {
		s.estimateStart(q, &r)
	}
	r.Diagnostics = s.withOwn(report.Diagnostics(q.Texts))
	return r
}

// inquiry admits a submission, and gives explain the means to plan variants of it.
func (s *Snapshot) inquiry(ctx context.Context, submission *submit.Submission) *explain.Inquiry {
	q := &explain.Inquiry{Context: ctx, Texts: &s.texts, Report: &submission.Report}
	q.Written = &submission.Job
	q.Site = &s.site
	q.Lists = match.Lists{}
	if !s.unreadable {
		q.Admission = s.admit(submission, q.Lists)
	}
	q.World = s.site.WorldFor(q.Job)
	v := variants{Snapshot: s, context: ctx, of: submission, world: q.World, job: q.Job, lists: q.Lists}
	q.Try = v.changed
	q.Mend = v.mended
	return q
}

// admit takes a submission through the policy, and reports what came of that. It passes over one with an error.
// One that names no user is the input's user's.
func (s *Snapshot) admit(submission *submit.Submission, lists match.Lists) engine.Admission {
	submission.User = cmp.Or(submission.User, s.user)
	if submission.Report.Failed() {
		return engine.Admission{}
	}
	admission := s.site.Admit(&submission.Job, &s.settings, lists)
	explain.Admission(admission.Job, &submission.Report)
	if bare := s.pasted.Hosts.BareMemory(); bare != nil {
		explain.BareMemory(admission.Job, bare.At, bare.WithUnit, &submission.Report)
	}
	// The cluster took a job that it lists, so a fault that we find in one is ours.
	if submission.Listing != nil && submission.Report.Refused {
		submission.Report.Unreadable = true
	}
	return admission
}

func (s *Snapshot) estimateStart(q *explain.Inquiry, r *result.Result) {
	alone := &forecast.Input{Context: q.Context, Site: &s.site, Texts: q.Texts}
	alone.Submissions = []*forecast.Submission{{Routes: q.Routes}}
	if start, known := forecast.EarliestStart(alone); known {
		r.Start = &start
		r.StartText = explain.EarliestStart(start)
	}
}
