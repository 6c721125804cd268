package explain

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/result"
)

// picture picks the drawing that best explains an answer. It is "" where none does.
func (q *Inquiry) picture(r *result.Result) result.Picture {
	if q.isRunning() || (r.Verdict != result.Fits && r.Verdict != result.Pends) {
		return ""
	}
	hasTimeline := len(r.Timeline) > 0
	if r.Verdict == result.Fits {
		if hasTimeline && q.Job.Waiting() && q.isOvertaken() {
			return result.OfTimeline
		}
		return result.OfHosts
	}
	cause := q.Judged.Causes[0]
	// Nothing is amiss with the request of a job that waits in a queue for busy slots.
	awaitsItsTurn := q.Job.Waiting() && cause.Code == diagnose.Slots
	switch {
	case cause.IsLimit() && slices.ContainsFunc(r.Limits, func(l result.Limit) bool { return l.Binds }):
		return result.OfLimits
	case hasTimeline && (awaitsItsTurn || cause.Code == engine.Reserved || !cause.OnHosts()):
		return result.OfTimeline
	case cause.OnHosts() || r.Agreement == result.Differs:
		return result.OfHosts
	}
	return ""
}
