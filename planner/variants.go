package planner

import (
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

// variants plans other forms of one submission. Each is written out as a whole
// job text and read again, so that what is proven is the text that the user gets.
type variants struct {
	*Snapshot
	text string
	of   *submit.Submission
	// world is nil without hosts.
	world *engine.World
	lists match.Lists
}

func (v variants) changed(changes ...job.Change) fix.Trial {
	text, ok := v.of.Rewrite(changes)
	if !ok {
		return fix.Trial{}
	}
	trial, _ := v.try(text, &v.settings)
	return trial
}

func (v variants) mended() (trial fix.Trial) {
	// Mending one error can bring the next to light.
	const mostRounds = 3
	current := v.of
	for round := 0; round < mostRounds && current.Report.Refused; round++ {
		text, ok := current.Mended()
		if !ok {
			break
		}
		trial, current = v.try(text, &v.settings)
	}
	return trial
}

// try takes a whole job text through the pipeline as far as its verdict, and explains nothing.
func (v variants) try(text string, set *settings.Settings) (fix.Trial, *submit.Submission) {
	_, submissions := submit.Read(text, nil)
	submission := submissions[len(submissions)-1]
	submission.User = v.of.User
	admission := v.admit(submission, set, v.lists)
	trial := fix.Trial{Text: text, Verdict: result.Accepted}
	switch {
	case submission.Report.Unreadable:
		trial.Verdict = result.Invalid
	case submission.Report.Refused:
		trial.Verdict = result.Rejected
	case v.world != nil:
		trial.Verdict = result.Pends
		if won := v.world.Decide(admission.Job, 0).Winner; won != nil {
			trial.Verdict = result.Fits
			trial.Tasks = won.Tasks
			trial.Shape = place.Shape(won.Parts())
		}
	}
	return trial, submission
}
