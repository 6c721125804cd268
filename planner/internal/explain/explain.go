// Package explain turns facts into sentences: the reason, the outlook, fixes and
// remarks. The table in causes.go has an entry for every reason code, that in
// host_causes.go for all that can be said of a host, and that in findings.go for
// all that admission finds.
package explain

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Inquiry is one job with all that was found out about it. Package planner fills it in.
type Inquiry struct {
	fix.Submitted
	Texts  *source.Texts
	Report *source.Report

	// IsBrief leaves out all that the short answer does not need.
	IsBrief bool
	// Running is set for a job that runs. The site is then without it.
	Running *job.RunningJob
	// Ended is set for a job that has finished.
	Ended *Ended
	// Judged is nil for a job that is rejected.
	Judged  *diagnose.Judgement
	Depends []result.Dependence
	Unless  *result.Dependence
	// ToFree is what must be given back for it to fit.
	ToFree            engine.ToFree
	Fixes, LaterFixes []fix.Fix
	// Time is nil where none was looked for. MissingJobs is a clause on the jobs that it does not count, or "".
	Time        *forecast.Answer
	MissingJobs string

	// bearing is the gaps that could change the answer.
	bearing job.Gaps
}

// Describe fills in the request as it was understood, and remarks on it.
func (q *Inquiry) Describe(r *result.Result) {
	request := &r.Request
	request.User = q.Written.User
	request.JobID = q.Written.ID
	if q.Written.Listing != nil {
		request.Status = string(q.Written.Listing.Status)
		request.Waiting = q.Written.Waiting()
		request.Running = q.isRunning()
		for _, line := range q.Written.Listing.Reasons {
			r.Reported = append(r.Reported, line.Text)
		}
	}
	if q.Job == nil {
		return
	}
	request.Queue = q.Job.Queue
	request.Settings = q.Job.Settings.Map()
	if !q.Job.HasRequest() {
		return
	}
	describe(q.Job, q.Site.Cluster, request)
	if q.Routes != nil {
		remarkOnJob(q.Job, q.Site.Cluster, q.Report)
	}
}

// Unreadable fills in the answer for an input that cannot be read.
func Unreadable(r *result.Result) {
	r.Verdict = result.Invalid
	r.Summary = unreadableText(r.Diagnostics)
}

// WithChanges closes a headline that is about a changed cluster.
func WithChanges(changes []string) string {
	if changes == nil {
		return ""
	}
	return " This is a what-if, with " + phrase.Count(len(changes), "change") + " to the cluster."
}

func unreadableText(diagnostics []result.Diagnostic) string {
	return "Cannot read the input" + firstError(diagnostics, true)
}

func firstError(diagnostics []result.Diagnostic, located bool) string {
	errors := slices.DeleteFunc(slices.Clone(diagnostics), func(d result.Diagnostic) bool {
		return d.Severity != result.Error
	})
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

// Answer fills in the verdict and all that explains it, for a job that could be read.
func (q *Inquiry) Answer(r *result.Result) {
	q.fillVerdict(r)
	r.Brief = q.brief(r)
	r.Reply = q.reply(r)
	if q.Ended != nil {
		q.answerEnded(r)
	}
}

func (q *Inquiry) fillVerdict(r *result.Result) {
	r.Fixes = q.fixTexts(q.Fixes)
	r.Depends = wordedAll(q.Depends)
	j := q.Judged
	if j == nil {
		q.rejected(r)
		return
	}
	r.Verdict = j.Verdict(q.Job)
	gaps := q.Site.Caveats(q.Job, j.Decision)
	q.bearing = bearingOn(r.Verdict, gaps)
	if q.Job.Listing != nil || slices.ContainsFunc(j.Causes, func(c diagnose.Cause) bool { return c.IsLimit() }) {
		q.Report.Remarks = slices.DeleteFunc(q.Report.Remarks, func(r *source.Remark) bool { return r.IsStyle })
	}
	if q.Job.HasRequest() {
		r.Allowed = q.Job.Valid()[0].Counts
		r.Limits = q.limits(j)
		r.Projects = q.projects()
	}
	if j.Decision != nil {
		q.decided(r, j)
	}
	switch r.Verdict {
	case result.Fits:
		q.fits(r, j.Decision.Winner)
		if j.Decision.Unproven() {
			q.Report.Note(q.Job.Where("-R"), remarks.NotExhaustive,
				"The search for this request was not exhaustive, "+
					"so more tasks or an earlier alternative may fit than it found.")
		}
	case result.Pends:
		q.pends(r, j)
	default:
		q.accepted(r, j)
	}
	r.LaterFixes = q.fixTexts(q.LaterFixes)
	q.timed(r)
	if r.Verdict == result.Fits && q.isOvertaken() {
		r.Summary = withoutStop(r.Summary) + ", but it " + q.laterClause(r.When) + "."
	}
	r.ClusterReasons = clusterReasons(j.Reported)
	r.Unchecked = GapNames(gaps)
	r.UncheckedText = GapPhrases(gaps)
	r.Summary += q.listedNote(r) + notChecked(q.bearing)
	if q.isRunning() {
		r.Summary = "Running: " + q.runningText() + "."
	}
	noteGaps(q.bearing, q.Report)
}

func (q *Inquiry) isRunning() bool { return q.Running != nil }

// runningText is "job 1 runs on n01, since 09:30, after a wait of 30 min".
func (q *Inquiry) runningText() string {
	running, c := q.Running, q.Site.Clock
	text := "job " + phrase.Clip(running.ID) + " is running"
	if running.Status == job.UserSuspended || running.Status == job.HostSuspended {
		text = "job " + phrase.Clip(running.ID) + " has started, and is suspended"
	}
	if hosts := running.HostNames(q.Site.Cluster); hosts != nil {
		text += " on " + phrase.Some(hosts, 3)
	}
	times := q.Written.Listing.Times
	if running.Started < clock.Never && c.Known() {
		text += ", since " + c.Exactly(running.Started)
	}
	if running.Started < clock.Never && times.Submitted < clock.Never {
		waited := running.Started - times.Submitted
		text += phrase.If(waited > 0, "; it waited "+waited.Roughly(), "; it started at once")
	}
	return text
}

func (q *Inquiry) accepted(r *result.Result, j *diagnose.Judgement) {
	r.Summary = "Accepted: the job may get " + countsText(r.Allowed) + "."
	if j.Causes == nil {
		r.Summary += " Add hosts to see whether it fits."
		return
	}
	r.OutlookText = "Whatever the hosts, it would pend: " + q.cause(j.Causes[0]).text() + "."
	r.Summary += " " + r.OutlookText
}

// decided adds what the engine tried.
func (q *Inquiry) decided(r *result.Result, j *diagnose.Judgement) {
	lead := j.Decision.Lead()
	r.Allowed = lead.Choice.Counts
	if q.IsBrief {
		return
	}
	r.Trace = trace(q.World, q.Job, j.Decision)
	// The plans of a job that the cluster holds would read as a promise.
	if j.Decision.Winner == nil || j.Causes == nil {
		r.Plans = plans(q.World.Cluster, lead)
	}
	for _, attempt := range j.Decision.Attempts {
		if attempt != j.Decision.Winner && len(q.Job.Valid()) > 1 {
			reason := Reason(diagnose.Find(q.World, q.Job, attempt), q.Site, q.Texts)
			failed := result.Alternative{Resreq: attempt.Choice.Alternative.String(), Reason: reason}
			r.Alternatives = append(r.Alternatives, failed)
		}
	}
}

func (q *Inquiry) fits(r *result.Result, won *engine.Attempt) {
	r.Tasks = won.Tasks
	r.Placement = Placement(q.World.Cluster, won.Parts())
	r.Summary = "Fits now: " + q.roomText(won) + "."
	if q.Site.OnBusyGPUs(q.Job, won) {
		r.Summary = "Fits now, if a busy GPU can be shared: " + q.roomText(won) + "."
	}
	var unseen []string
	if !q.Site.ListsJobs || q.Time == nil {
		unseen = append(unseen, "the jobs ahead of this one")
	}
	switch queue := q.Site.Policy.Queue(q.Job.InQueue.Name); {
	case queue == nil:
		unseen = append(unseen, "the rules of a queue that was not described")
	case queue.RowOnly:
		unseen = append(unseen, "the rules of its queue that only bqueues -l prints")
	}
	if q.Site.Policy.UserLimits == nil && q.Site.Policy.LimitRules == nil {
		unseen = append(unseen, "limits that were not given")
	}
	if unseen != nil {
		q.Report.Note(source.Range{}, remarks.Snapshot,
			"Fitting is not starting. A snapshot does not show %s.", phrase.List(unseen, "or"))
	}
	q.noteLimited(won)
	q.warnOfFewCPUs(won)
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
