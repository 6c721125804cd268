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

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/job"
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

// plan is the pipeline: read, admit, judge, fixes, the time of the job and of those, and then words.
func (s *Snapshot) plan(ctx context.Context, jobText string) result.Result {
	s = s.WithJobText(jobText)
	submission := s.jobs(nil).Chosen()
	submission.CheckReplacements()
	report := &submission.Report
	r := result.Result{Version: formatVersion, Changes: slices.Clone(s.site.Changes)}
	r.Request = result.Request{Min: max(1, submission.Min), Max: max(1, submission.Max), Settings: s.settings.Map()}

	s, running := s.withoutRunning(submission)
	q := s.inquiry(ctx, submission)
	q.Running, q.IsBrief = running, s.isBrief
	q.Ended = s.ended(submission)
	q.Describe(&r)
	switch {
	case q.Ended != nil && !s.unreadable && !report.Failed() && !submission.Listing.HasRequest:
		r.Diagnostics = s.withOwn(report.Diagnostics(q.Texts))
		q.OnlyEnded(&r)
		return r
	case running != nil && !s.unreadable && !submission.Listing.HasRequest && submission.Listing.Fault == "":
		r.Diagnostics = s.withOwn(nil)
		q.OnlyRunning(&r)
		return r
	case s.unreadable || report.Unreadable || ctx.Err() != nil:
		r.Diagnostics = s.withOwn(report.Diagnostics(q.Texts))
		explain.Unreadable(&r)
		return r
	case submission.Summary != nil:
		q.OnlySummary(submission.Summary, &r)
		r.Diagnostics = s.withOwn(report.Diagnostics(q.Texts))
		return r
	case report.Refused:
		q.CannotStart = true
		q.Fixes = q.Accepted(report.Errors())
		if q.Job != nil {
			q.Depends = q.Retrial(&diagnose.Judgement{}).Dependences(ctx, result.Rejected)
		}
	case running != nil:
		judge(ctx, q)
	case q.NeedsMore():
		judge(ctx, q)
		s.raise(ctx, q)
	default:
		judge(ctx, q)
		findFixes(ctx, q)
		s.time(ctx, q)
	}

	q.Answer(&r)
	r.Summary += explain.WithChanges(r.Changes)
	r.Diagnostics = s.withOwn(report.Diagnostics(q.Texts))
	return r
}

// Briefly is the snapshot whose answers have only what the short answer needs: no plans, trace, groups of hosts,
// dependences or list of what to free.
func (s *Snapshot) Briefly() *Snapshot {
	other := *s
	other.isBrief = true
	return &other
}

// withoutRunning takes a job that runs off its hosts, so that it is not planned against itself.
func (s *Snapshot) withoutRunning(submission *submit.Submission) (*Snapshot, *job.RunningJob) {
	if submission.Listing == nil || submission.Waiting() {
		return s, nil
	}
	at := slices.IndexFunc(s.site.Workload, func(running job.RunningJob) bool { return running.ID == submission.ID })
	if at < 0 {
		return s, nil
	}
	other := *s
	other.decided = &decided{site: s.site.Without(at), diagnostics: s.diagnostics, unreadable: s.unreadable}
	return &other, &s.site.Workload[at]
}

// judge finds the verdict, the causes and the outlook, and the settings that would change them.
func judge(ctx context.Context, q *explain.Inquiry) {
	mode := engine.AllPlans
	if q.IsBrief {
		mode = 0
	}
	q.Judged = diagnose.Judge(q.World, q.Admission, mode)
	q.CannotStart = q.Judged.Outlook.Kind == result.Never
	if q.Job.HasRequest() {
		retrial := q.Retrial(q.Judged)
		q.Unless = retrial.Overturning()
		if !q.IsBrief {
			q.Depends = retrial.Dependences(ctx, q.Judged.Verdict(q.Job))
		}
	}
}

// findFixes finds what must be freed, and the edits that make a job fit now.
func findFixes(ctx context.Context, q *explain.Inquiry) {
	j := q.Judged
	if j.Causes == nil || j.Decision == nil || j.IsUnconfirmed() || ctx.Err() != nil {
		return
	}
	if j.WaitsForJobs(q.Job) && !q.IsBrief {
		if toFree, found := q.Site.ToFree(q.Job, q.World, j.Outlook.Idle); found {
			q.ToFree = toFree
		}
	}
	q.Fixes = q.Against(j.Causes)
}

// inquiry admits a submission, with the means to plan variants of it.
func (s *Snapshot) inquiry(ctx context.Context, submission *submit.Submission) *explain.Inquiry {
	q := &explain.Inquiry{Texts: &s.texts, Report: &submission.Report}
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
	v.onIdleHosts = true
	q.TryIdle = v.changed
	return q
}

// admit takes a submission through the policy, and reports what came of that. It passes over one with an error.
// One that names no user is the input's user's.
func (s *Snapshot) admit(submission *submit.Submission, lists match.Lists) engine.Admission {
	submission.User = cmp.Or(submission.User, s.user)
	if submission.Refusal != "" && (submission.IsOnlyReply || submission.Report.Failed()) {
		explain.Refused(&submission.Job, &submission.Report)
	}
	if submission.Report.Failed() || submission.Summary != nil {
		return engine.Admission{}
	}
	admission := s.site.Admit(&submission.Job, &s.settings, lists)
	explain.Admission(admission.Job, &submission.Report)
	if bare := s.pasted.Hosts.BareMemory(); bare != nil {
		explain.BareMemory(admission.Job, bare.At, bare.WithUnit, &submission.Report)
	}
	// The cluster took a job that it lists, so a fault that we find in one is ours.
	if submission.Listing != nil && !submission.HasEnded() && submission.Report.Refused {
		submission.Report.Unreadable = true
	}
	return admission
}
