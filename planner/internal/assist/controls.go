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
	controls := &result.Controls{Min: max(1, j.Min), Max: max(1, j.Max), Span: "other"}
	if sections.Span != nil {
		controls.Size = max(sections.Span.Ptile, sections.Span.Block)
	}
	// A kind describes the span only if it writes exactly the same one.
	for _, kind := range []string{"none", "one-host", "ptile", "block", "stripe"} {
		if sections.Span.Reshaped(spanOf(kind, controls.Size)).Body() == sections.Span.Body() {
			controls.Span = kind
			break
		}
	}
	return controls
}

func spanOf(kind string, size int) *resreq.Span {
	switch kind {
	case "one-host":
		return &resreq.Span{MaxHosts: 1}
	case "ptile":
		return &resreq.Span{Ptile: validCount(size)}
	case "block":
		return &resreq.Span{Block: validCount(size)}
	case "stripe":
		return &resreq.Span{Stripe: true}
	}
	return nil
}

func validCount(n int) int { return min(max(1, n), amount.MaxTasks) }

// Changes is what takes a job to the controls. Options that stay the same are left as written.
func Changes(j *job.Job, wanted result.Controls) (changes []job.Change) {
	now := ControlsOf(j)
	if now == nil {
		return nil
	}
	low := validCount(wanted.Min)
	high := max(low, validCount(wanted.Max))
	if low != now.Min || high != now.Max {
		changes = append(changes, job.Change{Option: "-n", Value: job.Counts(low, high)})
	}
	sections, _ := j.Request.AsSimple()
	span := sections.Span.Reshaped(spanOf(wanted.Span, wanted.Size))
	if wanted.Span != "other" && span.Body() != sections.Span.Body() {
		sections.Span = span
		changes = append(changes, job.Change{Option: "-R", Value: sections.String()})
	}
	return changes
}
