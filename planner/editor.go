package planner

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/assist"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Assist gives an editor the tokens and hover texts of a job text, and the
// completions at a cursor. Line and column count from 1, in code points; a line
// of 0 asks for no completions.
func Assist(jobText string, line, column int) result.Assistance {
	return Load(Input{}).Assist(jobText, line, column)
}

// Assist is as the function Assist, and also completes the snapshot's own
// resources, hosts, queues and projects.
func (s *Snapshot) Assist(jobText string, line, column int) result.Assistance {
	s = s.withJobText(jobText)
	var marks []resreq.Mark
	jobs := s.jobs(&marks)
	last := jobs.Marked()
	marks = slices.DeleteFunc(marks, func(mark resreq.Mark) bool { return mark.At.Input != source.Job })
	text := s.texts.Of[source.Job]
	texts := s.locator()
	a := result.Assistance{Tokens: assist.Tokens(marks, s.site.Cluster, texts), Completions: []result.Completion{}}
	if !last.Report.Failed() && (last.Listing == nil || last.Listing.HasRequest) {
		a.Controls = assist.ControlsOf(&last.Job)
	}
	if line > 0 {
		cursor := source.Offset(text, line, column)
		offers, start := assist.Complete(text[:cursor], s.site.Cluster, s.site.Policy)
		a.Completions = append(a.Completions, offers...)
		a.Completing = texts.Locate(source.Range{Input: source.Job, Start: start, End: cursor})
	}
	return a
}

// Adjust rewrites a job text to the task count and span of the controls. A text
// that has no controls comes back unchanged.
func Adjust(jobText string, controls result.Controls) string {
	return Load(Input{}).Adjust(jobText, controls)
}

// Adjust is as the function Adjust, for the job that the snapshot would plan.
func (s *Snapshot) Adjust(jobText string, controls result.Controls) string {
	last := s.withJobText(jobText).jobs(nil).Chosen()
	if changes := assist.Changes(&last.Job, controls); changes != nil && !last.Report.Failed() {
		if revision, ok := last.Rewrite(changes); ok {
			return revision.Text
		}
	}
	return jobText
}

// Explore looks around a job: what limits each host, which counts fit now, and
// how other spans would fare. tasks picks the allowed count whose plans to show;
// with 0 they are the answer's own.
func (s *Snapshot) Explore(jobText string, tasks int) (e result.Exploration) {
	s = s.withJobText(jobText)
	var q *explain.Inquiry
	if s.site.Cluster != nil {
		q = s.inquiry(s.jobs(nil).Chosen())
	}
	if q == nil || q.Job == nil || !q.Job.HasRequest() || q.Report.Unreadable {
		return e
	}
	if q.Routes != nil {
		e = q.Explore(tasks)
	}
	e.Spans = q.Spans()
	return e
}

// IsRequest reports whether a job text is a bare request, such as span[ptile=4], and not a whole submission.
func IsRequest(jobText string) bool {
	return Load(Input{}).withJobText(jobText).jobs(nil).Chosen().Form == submit.Bare
}
