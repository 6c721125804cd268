package planner

import (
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
	var marks []resreq.Mark
	text, submissions := submit.Read(jobText, &marks)
	texts := s.textsWith(text)
	a := result.Assistance{Tokens: assist.Tokens(marks, s.cluster, texts), Completions: []result.Completion{}}
	if last := submissions[len(submissions)-1]; !last.Report.Failed() {
		a.Controls = assist.ControlsOf(&last.Job)
	}
	if line > 0 {
		cursor := source.Offset(text, line, column)
		offers, start := assist.Complete(text[:cursor], s.cluster, s.policy)
		a.Completions = append(a.Completions, offers...)
		a.Completing = texts.Locate(source.Range{Input: source.Job, Start: start, End: cursor})
	}
	return a
}

// Adjust rewrites a job text to the task count and span of the controls. A text
// that has no controls comes back unchanged.
func Adjust(jobText string, controls result.Controls) string {
	_, submissions := submit.Read(jobText, nil)
	last := submissions[len(submissions)-1]
	if changes := assist.Changes(&last.Job, controls); changes != nil && !last.Report.Failed() {
		if text, ok := last.Rewrite(changes); ok {
			return text
		}
	}
	return jobText
}

// Explore looks around a job: what limits each host, which counts fit now, and
// how other spans would fare. tasks picks the allowed count whose plans to show;
// with 0 they are the answer's own.
func (s *Snapshot) Explore(jobText string, tasks int) (e result.Exploration) {
	text, submissions := s.readJobs(jobText)
	var q *explain.Inquiry
	if s.cluster != nil {
		q = s.inquiry(text, submissions[len(submissions)-1])
	}
	if q == nil || q.Job == nil || q.Report.Unreadable {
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
	_, submissions := submit.Read(jobText, nil)
	return submissions[0].Form == submit.Bare
}
