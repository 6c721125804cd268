// Package triage judges many jobs, each alone, and puts together those that one cause holds.
package triage

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Judge judges jobs against one site, and shares the work on its hosts between them.
type Judge struct {
	site   *engine.Site
	worlds engine.Worlds
}

// NewJudge starts one.
func NewJudge(site *engine.Site) Judge { return Judge{site, site.Worlds()} }

// Finding is all that jobs of one kind have in common.
type Finding struct {
	// Row lacks what is one job's own, such as its id.
	Row result.TriageJob
	// cause is equal for the jobs of one group.
	cause string
	slots int
	// hasRoom is what our own arithmetic finds, whatever the cluster says.
	hasRoom bool
}

// Of judges an admitted job. faults holds the errors of reading and admitting it.
func (j Judge) Of(written *job.Job, a engine.Admission, lists match.Lists, faults *source.Report) *Finding {
	f := &Finding{Row: result.TriageJob{User: written.User, Queue: written.Queue}}
	row := &f.Row
	if a.Job != nil && a.Job.HasRequest() {
		row.Min, row.Max = max(1, written.Min), max(1, written.Max)
	}
	if faults.Failed() {
		first := faults.Errors()[0]
		row.Verdict = phrase.If(faults.Unreadable, result.Invalid, result.Rejected)
		row.Standing = phrase.If(faults.Unreadable, result.Unreadable, result.NeverStarts)
		row.Reason = &result.Reason{Code: first.Code, Text: strings.TrimSuffix(first.Message, ".")}
		f.cause = phrase.If(faults.Unreadable, "the record or the submission cannot be read", row.Reason.Text)
		return f
	}
	world := j.worlds.For(a.Job)
	judged := diagnose.Judge(world, a, 0)
	row.Queue = a.Job.Queue
	row.Verdict = judged.Verdict(a.Job)
	row.Standing = phrase.If(row.Verdict == result.Fits, result.HasRoom, result.Undecided)
	row.Unchecked = explain.GapNames(a.Job.Gaps)
	f.cause = explain.Unheld(row.Verdict)
	if a.Job.HasRequest() {
		f.slots = a.Job.Valid()[0].Asked("slots").Whole()
	}
	if judged.Decision != nil {
		f.hasRoom = judged.Decision.Winner != nil
		row.Unchecked = explain.GapNames(j.site.Caveats(a.Job, judged.Decision))
	}
	if row.Verdict == result.Fits && slices.Contains(row.Unchecked, result.GPUSharing) {
		row.Standing = result.Undecided
		f.cause = explain.OnlyBySharing
	}
	if row.Verdict == result.Pends {
		retrial := diagnose.Retrial{Site: j.site, World: world, Lists: lists, Written: written, Job: a.Job, Judged: judged}
		row.Unless = explain.Unless(retrial)
		j.addCauses(f, judged)
	}
	return f
}

var standings = map[result.Outlook]result.Standing{
	result.Never:       result.NeverStarts,
	result.NeedsAction: result.NeedsPerson,
	result.ClosedHosts: result.NeedsPerson,
	result.Waits:       result.Waiting,
	result.Unknown:     result.Undecided,
}

func (j Judge) addCauses(f *Finding, judged *diagnose.Judgement) {
	row := &f.Row
	row.Outlook = judged.Outlook.Kind
	row.Standing = standings[row.Outlook]
	row.Agreement = judged.Agreement
	f.cause = explain.SharedCause(judged.Causes[0], j.site) + explain.UnlessClause(row.Unless)
	for i, cause := range judged.Causes {
		// The place of a cause is in one job's record, and this finding serves many.
		cause.At = source.Range{}
		reason := explain.Reason(cause, j.site, &source.Texts{})
		if i == 0 {
			explain.Qualify(&reason, row.Unless)
			row.Reason = &reason
		} else {
			row.Also = append(row.Also, reason)
		}
	}
}
