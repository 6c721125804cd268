package assist

import (
	"cmp"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// Subject is a job as it is written, and what its queue gives where it says nothing.
type Subject struct {
	*job.Job
	// Span is the queue's or the application's, or nil. Tasks is the count without -n.
	Span  *resreq.Span
	Tasks int
}

// span is the one in force, given the job's own.
func (s Subject) span(own *resreq.Span) *resreq.Span {
	if own != nil && own.Reshaped(&resreq.Span{MaxHosts: -1}).Body() == own.Body() {
		return own.Reshaped(nil)
	}
	return cmp.Or(own, s.Span)
}

// ControlsOf reads a job's count and span. It gives nil for a compound or alternative request.
func ControlsOf(j Subject) *result.Controls {
	sections, simple := j.Request.AsSimple()
	if !simple || j.FromQsub || j.Nodes > 0 {
		return nil
	}
	controls := &result.Controls{Min: cmp.Or(j.Min, j.Tasks, 1), Max: cmp.Or(j.Max, j.Tasks, 1), Span: "other"}
	span := j.span(sections.Span)
	if span != nil {
		controls.Size = max(span.Ptile, span.Block)
	}
	// A kind describes the span only if it writes exactly the same one.
	for _, kind := range []string{"none", "one-host", "ptile", "block", "stripe"} {
		if span.Reshaped(spanOf(kind, controls.Size)).Body() == span.Body() {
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
func Changes(j Subject, wanted result.Controls) (changes []job.Change) {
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
	if wanted.Span != "other" && span.Body() != j.span(sections.Span).Body() {
		// Only hosts=-1 lifts the queue's span.
		lifts := wanted.Span == "none" && j.Span != nil
		sections.Span = span
		if lifts {
			sections.Span = span.Reshaped(&resreq.Span{MaxHosts: -1})
		}
		changes = append(changes, job.Change{Option: "-R", Value: sections.String()})
	}
	return changes
}
