package explain

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// Spans plans a simple job under no span, one host, and values of ptile, block
// and stripe that suit its count and the hosts.
func (q *Inquiry) Spans() (options []result.SpanOption) {
	own, simple := q.Written.Request.AsSimple()
	if !simple {
		return nil
	}
	t := q.Job.Choices[0].Terms[0]
	inherited := t.Span != nil && t.Span.Level != resreq.FromJob
	for _, span := range q.spansToCompare(t) {
		varied := own
		varied.Span = own.Span.Reshaped(phrase.If(span.Body() == "" && inherited, &resreq.Span{MaxHosts: -1}, &span))
		trial := q.Try(job.Change{Option: "-R", Value: varied.String()})
		if trial.Verdict == "" {
			continue
		}
		option := result.SpanOption{
			Span: span.Body(), Current: t.Span.Reshaped(&span).Body() == t.Span.Body(),
			Verdict: trial.Verdict, Tasks: trial.Tasks, Hosts: len(trial.Shape), Job: trial.Text,
		}
		if trial.Shape != nil {
			option.Shape = phrase.Shape(trial.Shape)
		}
		options = append(options, option)
	}
	return options
}

func (q *Inquiry) spansToCompare(t *engine.Term) []resreq.Span {
	spans := []resreq.Span{{}, {MaxHosts: 1}}
	sizes := q.sensibleSizes(t)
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
func (q *Inquiry) sensibleSizes(t *engine.Term) (sizes []int) {
	const most, largestTried = 3, 1024
	tasks := max(1, q.Job.Max)
	onOneHost := q.World.Candidates(q.Job, t).All(place.Layout{MaxHosts: 1}).Total()
	largest := min(tasks-1, largestTried, onOneHost)
	for size := largest; size > 1 && len(sizes) < most; size-- {
		// A range need not be divided, so powers of two serve it too.
		powerOfTwo := size&(size-1) == 0
		if tasks%size == 0 || (powerOfTwo && q.Job.Min < tasks) {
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
