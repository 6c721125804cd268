// Package explain turns the engine's facts into sentences: the reason, the
// outlook, fixes and remarks. It learns why by asking the engine again, and has
// no placement rule of its own.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Inquiry is one job with all that explaining it may need.
type Inquiry struct {
	// Written is the submission, as far as it could be read.
	Written *job.Job
	// Job is the route taken, out of Routes. Both are nil if the text could not be read.
	Job    *engine.Job
	Routes []*engine.Job
	// World is nil without hosts.
	World    *engine.World
	Policy   *policy.Policy
	Limits   *policy.Limits
	Workload []cluster.RunningJob
	Texts    *source.Texts
	Report   *source.Report

	// Try plans the job's text with some options changed, and Mend with the
	// replacements of its errors made. Under plans it with other settings.
	Try   func(changes ...job.Change) Trial
	Mend  func() Trial
	Under func(settings.Settings) Trial
}

// Trial is the bare outcome of a variant. Its Verdict is empty when the variant
// cannot be written.
type Trial struct {
	Text    string
	Verdict result.Verdict
	Tasks   int
	Shape   []int
}

// Unreadable fills in the answer for an input that cannot be read.
func Unreadable(r *result.Result) {
	r.Verdict, r.Summary = result.Invalid, "Cannot read the input"+firstError(r.Diagnostics, true)
}

// Rejected fills in the answer for a job that the scheduler would refuse.
func (q *Inquiry) Rejected(r *result.Result) {
	r.Verdict, r.Summary = result.Rejected, "Rejected"+firstError(q.Report.Diagnostics(q.Texts), false)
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

// Accepted fills in the answer for a valid job when no hosts were given.
func (q *Inquiry) Accepted(r *result.Result) {
	counts := q.Job.Valid()[0].Counts
	r.Verdict, r.Allowed = result.Accepted, counts
	q.settle(r, nil)
	r.Summary = "Accepted: the job may get " + countsText(counts) + ". Add hosts to see whether it fits." + notChecked(r.Unchecked)
}

// Decided fills in the answer for a job that the engine has decided.
func (q *Inquiry) Decided(r *result.Result, decision *engine.Decision) {
	lead := decision.Lead()
	c := q.World.Cluster
	r.Allowed, r.Plans = lead.Choice.Counts, Plans(c, lead)
	var gaps []string
	for _, attempt := range decision.Attempts {
		gaps = append(gaps, attempt.Gaps.Names()...)
		if attempt != decision.Winner && len(q.Job.Valid()) > 1 {
			r.Alternatives = append(r.Alternatives, result.Alternative{Resreq: attempt.Choice.Alternative.String(), Reason: Reason(q.World, q.Job, attempt, q.Policy, q.Texts)})
		}
	}
	if decision.Winner != nil {
		r.Verdict, r.Tasks, r.Placement = result.Fits, lead.Tasks, Placement(c, lead.Parts())
		r.Summary = q.fitsSummary(lead)
		q.noteFit(lead)
	} else {
		q.pends(r, lead)
	}
	r.Trace = Trace(q.World, q.Job, decision)
	q.settle(r, gaps)
	r.Summary += notChecked(r.Unchecked)
}

func (q *Inquiry) pends(r *result.Result, first *engine.Attempt) {
	cause := diagnose(q.World, q.Job, first, q.Policy)
	r.Verdict, r.Summary = result.Pends, "Pends: "+cause.text+"."
	if others := len(r.Alternatives) - 1; others > 0 {
		r.Summary += " " + phrase.Agree(others, "The other alternative does not fit either.", "No other alternative fits either.")
	}
	r.Groups, r.Clauses = q.groups(first.Choice, cause.code)
	reason := cause.reason(q.Texts)
	if r.Reason = &reason; reason.LSF == "" {
		reason.LSF = likeliestWording(cause.code, r.Groups)
	}
	if cause.missed != nil {
		missed := Plans(q.World.Cluster, cause.missed)[cause.missed.Chosen()]
		missed.Chosen, missed.Missed, missed.Text = false, true, "This plan fits, but the settings do not try it."
		r.Plans = append(r.Plans, missed)
	}
	if first.Unproven {
		q.Report.Note(q.Job.Where("-R"), "not-exhaustive", "The search for this request was not exhaustive, so a placement may exist that it did not find.")
	}
	q.outlook(r)
	r.Fixes = q.fittingFixes(cause)
}

// settle adds what every valid job's answer has.
func (q *Inquiry) settle(r *result.Result, gaps []string) {
	r.Unchecked = phrase.Unique(slices.Concat(gaps, q.Job.Unchecked))
	q.noteUnchecked(r.Unchecked)
	r.Depends, r.Projects = q.depends(r), q.projects()
}

func notChecked(names []string) string {
	if len(names) == 0 {
		return ""
	}
	names = slices.Clone(names)
	for i, name := range names {
		names[i] = cmp.Or(map[string]string{"access": "access to the project", "share": "a share given in percent"}[name], phrase.Clip(name))
	}
	return " Not checked: " + phrase.Some(names, 6) + "."
}

func (q *Inquiry) fitsSummary(won *engine.Attempt) string {
	hosts := phrase.Count(len(won.Parts()), "host")
	text := "Fits now: " + phrase.Count(won.Tasks, "task") + " on " + hosts
	if most := won.Choice.Counts.Max(); won.Tasks < most {
		text = fmt.Sprintf("Fits now: %s of up to %s, on %s", phrase.Number(won.Tasks), phrase.Count(most, "task"), hosts)
	}
	if position := slices.Index(q.Job.Choices, won.Choice); position > 0 {
		text += fmt.Sprintf(", by alternative %d", position+1)
	}
	return text + "."
}

func (q *Inquiry) noteFit(won *engine.Attempt) {
	unseen := []string{"the jobs ahead of this one", "dependencies"}
	if q.Job.InQueue.Name == "" || q.Policy.Queue(q.Job.InQueue.Name) == nil {
		unseen = append(unseen, "the rules of a queue that was not described")
	}
	q.Report.Note(source.Range{}, "snapshot", "Fitting is not starting. A snapshot does not show %s.", phrase.List(unseen, "or"))
	if won.Tasks == won.Choice.Counts.Max() || len(q.Job.Limits) == 0 {
		return
	}
	unlimited := q.Job.Only(won.Choice)
	unlimited.Limits = nil
	if free := q.World.Decide(unlimited, 0).Winner; free != nil && free.Tasks > won.Tasks {
		if bars := engine.Exceeded(q.Job, free, q.World.Cluster); bars != nil {
			q.Report.Note(q.Job.Where("-n"), "limited", "The hosts have room for %s, but %s.", phrase.Count(free.Tasks, "task"), limitStanding(tightest(bars), q.Job))
		}
	}
}

// sentence ends a clause as a sentence.
func sentence(clause string) string { return phrase.Capital(strings.TrimSuffix(clause, ".")) + "." }
