// Package explain turns facts into sentences: the reason, the outlook, fixes and
// remarks. The table in causes.go has an entry for every reason code, that in
// host_causes.go for all that can be said of a host, and that in findings.go for
// all that admission finds.
package explain

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Inquiry is one job with all that explaining it may need.
type Inquiry struct {
	fix.Submitted
	Texts  *source.Texts
	Report *source.Report
	Lists  match.Lists
	// WaitsForJobs is set by Answer when the end of running jobs may be all that the job waits for.
	WaitsForJobs bool
}

// Describe fills in the request as it was understood, and remarks on it.
func (q *Inquiry) Describe(request *result.Request) {
	if q.Job != nil {
		describe(q.Job, q.Site.Cluster, request)
	}
	if q.Routes != nil {
		remarks(q.Job, q.Site.Cluster, q.Report)
	}
}

// Answer fills in the verdict and all that explains it, for a job that could be read.
func (q *Inquiry) Answer(r *result.Result) {
	switch {
	case q.Report.Refused:
		q.Rejected(r)
	case q.World == nil:
		q.WithoutHosts(r)
	default:
		q.Decided(r, q.World.Decide(q.Job, engine.AllPlans))
	}
	q.WaitsForJobs = r.Verdict == result.Pends && r.Outlook != result.Never
}

// Unreadable fills in the answer for an input that cannot be read.
func Unreadable(r *result.Result) {
	r.Verdict = result.Invalid
	r.Summary = unreadableText(r.Diagnostics)
}

func unreadableText(diagnostics []result.Diagnostic) string {
	return "Cannot read the input" + firstError(diagnostics, true)
}

// Rejected fills in the answer for a job that the scheduler would refuse.
func (q *Inquiry) Rejected(r *result.Result) {
	r.Verdict = result.Rejected
	r.Summary = "Rejected" + firstError(q.Report.Diagnostics(q.Texts), false)
	r.Fixes = q.acceptedFixes()
	if q.Job != nil {
		r.Depends = q.depends(r)
	}
}

func firstError(diagnostics []result.Diagnostic, located bool) string {
	errors := slices.DeleteFunc(slices.Clone(diagnostics), func(d result.Diagnostic) bool { return d.Severity != result.Error })
	if len(errors) == 0 {
		return "."
	}
	text := ". " + errors[0].Message
	if located && errors[0].Line > 0 {
		text = fmt.Sprintf(" (%s, line %d)%s", errors[0].Input, errors[0].Line, text)
	}
	if more := len(errors) - 1; more > 0 {
		text += fmt.Sprintf(" There %s %s.", phrase.Agree(more, "is", "are"), phrase.Count(more, "more error"))
	}
	return text
}

// WithoutHosts fills in the answer for a valid job when no hosts were given.
func (q *Inquiry) WithoutHosts(r *result.Result) {
	r.Verdict = result.Accepted
	r.Allowed = q.Job.Valid()[0].Counts
	r.Summary = "Accepted: the job may get " + countsText(r.Allowed) + ". Add hosts to see whether it fits."
	q.finish(r, q.Job.Gaps)
}

// Decided fills in the answer for a job that the engine has decided.
func (q *Inquiry) Decided(r *result.Result, decision *engine.Decision) {
	lead := decision.Lead()
	r.Allowed = lead.Choice.Counts
	r.Plans = plans(q.World.Cluster, lead)
	r.Alternatives = q.losers(decision)
	if decision.Winner != nil {
		q.fits(r, lead)
	} else {
		q.pends(r, lead)
	}
	r.Trace = trace(q.World, q.Job, decision)
	q.finish(r, decision.Gaps().Join(q.Job.Gaps))
}

func (q *Inquiry) losers(decision *engine.Decision) (lost []result.Alternative) {
	for _, attempt := range decision.Attempts {
		if attempt != decision.Winner && len(q.Job.Valid()) > 1 {
			reason := Reason(diagnose.Find(q.World, q.Job, attempt), q.Site, q.Texts)
			lost = append(lost, result.Alternative{Resreq: attempt.Choice.Alternative.String(), Reason: reason})
		}
	}
	return lost
}

func (q *Inquiry) fits(r *result.Result, won *engine.Attempt) {
	r.Verdict = result.Fits
	r.Tasks = won.Tasks
	r.Placement = Placement(q.World.Cluster, won.Parts())
	r.Summary = "Fits now: " + q.roomText(won) + "."
	unseen := []string{"the jobs ahead of this one", "dependencies"}
	if q.Site.Policy.Queue(q.Job.InQueue.Name) == nil {
		unseen = append(unseen, "the rules of a queue that was not described")
	}
	q.Report.Note(source.Range{}, "snapshot", "Fitting is not starting. A snapshot does not show %s.", phrase.List(unseen, "or"))
	q.noteLimited(won)
}

// roomText is "8 tasks on 2 hosts".
func (q *Inquiry) roomText(won *engine.Attempt) string {
	hosts := phrase.Count(len(won.Parts()), "host")
	text := phrase.Count(won.Tasks, "task") + " on " + hosts
	if most := won.Choice.Counts.Max(); won.Tasks < most {
		text = fmt.Sprintf("%s of up to %s, on %s", phrase.Number(won.Tasks), phrase.Count(most, "task"), hosts)
	}
	if position := slices.Index(q.Job.Choices, won.Choice); position > 0 {
		text += fmt.Sprintf(", by alternative %d", position+1)
	}
	return text
}

func (q *Inquiry) pends(r *result.Result, first *engine.Attempt) {
	why := diagnose.Find(q.World, q.Job, first)
	reason := Reason(why, q.Site, q.Texts)
	r.Verdict = result.Pends
	r.Reason = &reason
	r.Summary = "Pends: " + reason.Text + "."
	if others := len(r.Alternatives) - 1; others > 0 {
		r.Summary += " " + phrase.Agree(others, "The other alternative does not fit either.", "No other alternative fits either.")
	}
	r.Groups = q.groups(first.Choice, why.Code)
	r.Clauses = q.clauses(first.Choice)
	if reason.LSF == "" {
		reason.LSF = likeliestWording(why.Code, r.Groups)
	}
	if why.Missed != nil {
		r.Plans = append(r.Plans, missedPlan(q.World.Cluster, why.Missed))
	}
	if first.Unproven {
		q.Report.Note(q.Job.Where("-R"), "not-exhaustive",
			"The search for this request was not exhaustive, so a placement may exist that it did not find.")
	}
	outlook := diagnose.Look(q.World, q.Admission)
	r.Outlook = outlook.Kind
	r.OutlookText = q.outlookText(outlook)
	if outlook.Kind == result.Waits {
		r.FreeUp, r.FreeUpText = q.freeUp(outlook.Idle)
	}
	r.Fixes = fixTexts(q.Fitting(why, causeOf(why.Code).fixes))
}

// finish adds what every valid job's answer has.
func (q *Inquiry) finish(r *result.Result, gaps job.Gaps) {
	r.Unchecked = GapNames(gaps)
	r.Summary += notChecked(gaps)
	noteGaps(gaps, q.Report)
	r.Depends = q.depends(r)
	r.Projects = q.projects()
}
