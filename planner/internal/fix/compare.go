package fix

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// SpanTrial is a job under another span.
type SpanTrial struct {
	Span resreq.Span
	// Current marks the span that the job has.
	Current bool
	// CannotStart is set where it would not fit even on idle hosts.
	CannotStart bool
	Trial
}

// CompareSpans plans a simple job under no span, one host, and values of ptile, block and stripe that suit its count
// and the hosts.
func (j *Submitted) CompareSpans() (trials []SpanTrial) {
	own, simple := j.Written.Request.AsSimple()
	if !simple {
		return nil
	}
	t := j.Job.Choices[0].Terms[0]
	inherited := t.Span != nil && t.Span.Level != resreq.FromJob
	for _, span := range j.spansToCompare(t) {
		varied := own
		varied.Span = own.Span.Reshaped(&span)
		if span.Body() == "" && inherited {
			varied.Span = own.Span.Reshaped(&resreq.Span{MaxHosts: -1})
		}
		if trial := j.Try(job.Change{Option: "-R", Value: varied.String()}); trial.Verdict != "" {
			isCurrent := t.Span.Reshaped(&span).Body() == t.Span.Body()
			trials = append(trials, SpanTrial{Span: span, Current: isCurrent, Trial: trial})
		}
	}
	return trials
}

func (j *Submitted) spansToCompare(t *engine.Term) []resreq.Span {
	spans := []resreq.Span{{}, {MaxHosts: 1}}
	sizes := j.sensibleSizes(t)
	for _, size := range sizes {
		spans = append(spans, resreq.Span{Ptile: size})
	}
	for _, size := range sizes[max(0, len(sizes)-2):] {
		spans = append(spans, resreq.Span{Block: size})
	}
	spans = append(spans, resreq.Span{Stripe: true})
	if sizes != nil {
		spans = append(spans, resreq.Span{Stripe: true, StripeCap: sizes[len(sizes)-1]})
	}
	if !slices.ContainsFunc(spans, func(s resreq.Span) bool { return t.Span.Reshaped(&s).Body() == t.Span.Body() }) {
		spans = append(spans, *t.Span)
	}
	return spans
}

// sensibleSizes is a few sizes of a part, largest first: those that divide the
// count, no larger than the most room on a host, and the one in use.
func (j *Submitted) sensibleSizes(t *engine.Term) (sizes []int) {
	const most, largestTried = 3, 1024
	tasks := max(1, j.Job.Max)
	onOneHost := j.World.Candidates(j.Job, t).All(place.Layout{MaxHosts: 1}).Total()
	largest := min(tasks-1, largestTried, onOneHost)
	for size := largest; size > 1 && len(sizes) < most; size-- {
		// A range need not be divided, so powers of two serve it too.
		powerOfTwo := size&(size-1) == 0
		if tasks%size == 0 || (powerOfTwo && j.Job.Min < tasks) {
			sizes = append(sizes, size)
		}
	}
	if inUse := max(t.Layout.Ptile, t.Layout.Block); inUse > 0 && !slices.Contains(sizes, inUse) {
		sizes = append(sizes, inUse)
	} else if sizes == nil && largest > 1 {
		sizes = []int{largest}
	}
	slices.Sort(sizes)
	slices.Reverse(sizes)
	return sizes
}
