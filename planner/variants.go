package planner

import (
	"cmp"
	"context"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/result"
)

// variants plans other forms of one submission. Each is written out as a whole
// job text and read again, so that what is proven is the text that the user gets.
type variants struct {
	*Snapshot
	context context.Context
	of      *submit.Submission
	// world is the hosts as the job finds them, and nil without hosts.
	world *engine.World
	job   *engine.Prepared
	lists match.Lists
	// onIdleHosts judges each as if every job had ended.
	onIdleHosts bool
}

func (v variants) changed(changes ...job.Change) fix.Trial {
	revision, ok := v.of.Rewrite(changes)
	if !ok || v.context.Err() != nil {
		return fix.Trial{}
	}
	return v.try(revision)
}

func (v variants) mended() (trial fix.Trial) {
	if revision, ok := v.of.FullyMended(); ok {
		trial = v.try(revision)
	}
	return trial
}

// try takes a whole job text through the pipeline as far as its verdict, and explains nothing.
func (v variants) try(revision submit.Revision) fix.Trial {
	submission := submit.Read(revision.Pasted, nil).Chosen()
	admission := v.admit(submission, v.lists)
	trial := fix.Trial{
		Text: revision.Text, Command: revision.Command, Change: revision.Change, Verdict: result.Accepted,
	}
	trial.Routes = admission.Routes
	if errors := submission.Report.Errors(); errors != nil {
		trial.Error = errors[0].Message
	}
	trial.Options = cmp.Or(revision.Command, submission.OptionsChangedFrom(v.of))
	switch {
	case submission.Report.Unreadable || (admission.Job != nil && !admission.Job.HasRequest()):
		trial.Verdict = result.Invalid
	case submission.Report.Refused || (admission.Job != nil && admission.Job.WouldBeRefusedAsWritten()):
		trial.Verdict = result.Rejected
	case v.world != nil:
		trial.Verdict = result.Pends
		world, variant := v.worldFor(admission.Job), admission.Job
		if v.onIdleHosts {
			world, variant = diagnose.Idle(world, variant)
		}
		if won := world.Decide(variant, 0).Winner; won != nil {
			trial.Verdict = result.Fits
			trial.OnBusyGPUs = !v.onIdleHosts && v.site.OnBusyGPUs(admission.Job, won)
			trial.Tasks = won.Tasks
			trial.Shape = place.Shape(won.Parts())
		}
	}
	return trial
}

// worldFor shares the job's world, and the fits that it has worked out, with a variant that finds the same hosts.
func (v variants) worldFor(variant *engine.Prepared) *engine.World {
	if v.site.SameWorld(v.job, variant) {
		return v.world
	}
	return v.site.WorldFor(variant)
}
