package assist

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// ControlsOf reads a job's count and span. It gives nil for a compound or alternative request.
func ControlsOf(j *job.Job) *result.Controls {
	sections, simple := j.Request.AsSimple()
	if !simple || j.FromQsub {
		return nil
	}
	controls := &result.Controls{Min: max(1, j.Min), Max: max(1, j.Max)}
	if span := sections.Span; span != nil {
		controls.Size = max(span.Ptile, span.Block)
	}
	for _, controls.Span = range []string{"none", "one-host", "ptile", "block", "stripe"} {
		if spanOf(*controls).Body() == sections.Span.Body() {
			return controls
		}
	}
	controls.Span = "other"
	return controls
}

func spanOf(controls result.Controls) *resreq.Span {
	size := min(max(1, controls.Size), amount.MaxTasks)
	return map[string]*resreq.Span{"one-host": {MaxHosts: 1}, "ptile": {Ptile: size}, "block": {Block: size}, "stripe": {Stripe: true}}[controls.Span]
}

// Changes is what takes a job to the controls. Options that stay the same are left as written.
func Changes(j *job.Job, wanted result.Controls) (changes []job.Change) {
	now := ControlsOf(j)
	if now == nil {
		return nil
	}
	low := min(max(1, wanted.Min), amount.MaxTasks)
	if high := min(max(low, wanted.Max), amount.MaxTasks); low != now.Min || high != now.Max {
		changes = append(changes, job.Change{Option: "-n", Value: job.Counts(low, high)})
	}
	if sections, _ := j.Request.AsSimple(); wanted.Span != "other" && spanOf(wanted).Body() != sections.Span.Body() {
		sections.Span = spanOf(wanted)
		changes = append(changes, job.Change{Option: "-R", Value: sections.String()})
	}
	return changes
}
