// Package triage judges many jobs, each alone, and puts together those that one cause holds. It gives facts.
package triage

import (
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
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
	Written *job.Job
	// Job is nil for one that could not be read.
	Job *engine.Prepared
	// Fault is the first error of a job that is rejected or cannot be read. Any other job has Judged.
	Fault    *source.Remark
	Judged   *diagnose.Judgement
	Verdict  result.Verdict
	Standing result.Standing
	Unless   *result.Dependence
	Gaps     job.Gaps
}

// Of judges an admitted job. faults holds the errors of reading and admitting it.
func (j Judge) Of(written *job.Job, a engine.Admission, lists match.Lists, faults *source.Report) Finding {
	f := Finding{Written: written, Job: a.Job}
	if faults.Failed() {
		f.Fault = faults.Errors()[0]
		f.Verdict, f.Standing = result.Rejected, result.NeverStarts
		if faults.Unreadable {
			f.Verdict, f.Standing = result.Invalid, result.Unreadable
		}
		return f
	}
	world := j.worlds.For(a.Job)
	f.Judged = diagnose.Judge(world, a, 0)
	f.Verdict = f.Judged.Verdict(a.Job)
	f.Gaps = j.site.Caveats(a.Job, f.Judged.Decision)
	switch {
	case f.Verdict == result.Pends:
		f.Standing = standings[f.Judged.Outlook.Kind]
		retrial := diagnose.Retrial{
			Site: j.site, World: world, Lists: lists, Written: written, Job: a.Job, Judged: f.Judged,
		}
		f.Unless = retrial.Overturning()
	case f.Verdict == result.Fits && !f.Gaps.Has(job.GPUSharing):
		f.Standing = result.HasRoom
	default:
		f.Standing = result.Undecided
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

// Entry is a finding as a tally keeps it. It is small, as a finding holds on to much.
type Entry struct {
	// Row lacks what is one job's own, such as its id.
	Row result.TriageJob
	// Cause is equal for the jobs of one group.
	Cause string
	// hasRoom is what our own arithmetic finds, whatever the cluster says.
	hasRoom bool
}

// Entry takes the finding in words.
func (f Finding) Entry(row result.TriageJob, cause string) *Entry {
	entry := &Entry{Row: row, Cause: cause}
	if f.Judged != nil && f.Job.HasRequest() {
		entry.Row.Slots = f.Job.Valid()[0].Asked("slots").Whole()
	}
	entry.hasRoom = f.Judged != nil && f.Judged.Decision != nil && f.Judged.Decision.Winner != nil
	return entry
}
