package planner

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/assist"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/match"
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
	s = s.WithJobText(jobText)
	var marks []resreq.Mark
	jobs := s.jobs(&marks)
	last := jobs.Marked()
	marks = slices.DeleteFunc(marks, func(mark resreq.Mark) bool { return mark.At.Input != source.Job })
	text := s.texts.Of[source.Job]
	texts := &s.texts
	a := result.Assistance{Tokens: assist.Tokens(marks, s.site.Cluster, texts), Completions: []result.Completion{}}
	isJob := !last.IsOnlyReply && last.Summary == nil
	if isJob && !last.Report.Failed() && (last.Listing == nil || last.Listing.HasRequest) {
		a.Controls = assist.ControlsOf(s.controlled(last))
	}
	if line > 0 {
		cursor := source.Offset(text, line, column)
		offers, word := s.complete(cursor, last.Form == submit.Bare)
		a.Completions = append(a.Completions, offers...)
		a.Completing = texts.Locate(word)
	}
	return a
}

// complete offers nothing outside options and requests. bare is set for a text that holds no submission.
func (s *Snapshot) complete(cursor int, bare bool) (offers []result.Completion, word source.Range) {
	text := s.texts.Of[source.Job]
	options, inOptions := submit.OptionsBefore(text[:cursor])
	at := assist.Cursor{Before: options, After: text[cursor:]}
	if !inOptions && !bare {
		return nil, source.Range{Input: source.Job, Start: cursor, End: cursor}
	}
	if !inOptions {
		at.Before = text[strings.LastIndexAny(text[:cursor], "\r\n")+1 : cursor]
		at.Bare = true
	}
	offers, before, after := assist.Complete(at, s.site.Cluster, s.site.Policy)
	return offers, source.Range{Input: source.Job, Start: cursor - before, End: cursor + after}
}

// controlled finds what a job would inherit, by admitting it without a request of its own.
func (s *Snapshot) controlled(submission *submit.Submission) assist.Subject {
	subject := assist.Subject{Job: &submission.Job}
	if s.unreadable || submission.Report.Failed() {
		return subject
	}
	bare := submission.Job
	bare.Request = resreq.Simple(resreq.Sections{})
	bare.User = cmp.Or(bare.User, s.user)
	admitted := s.site.Admit(&bare, &s.settings, match.Lists{})
	if choices := admitted.Job.Choices; len(choices) == 1 && !choices[0].IsCompound() {
		subject.Span = choices[0].Terms[0].Span
		subject.Tasks = choices[0].Low
	}
	return subject
}

// Adjust rewrites a job text to the task count and span of the controls. A text
// that has no controls comes back unchanged.
func Adjust(jobText string, controls result.Controls) string {
	return Load(Input{}).Adjust(jobText, controls)
}

// Adjust is as the function Adjust, for the job that the snapshot would plan.
func (s *Snapshot) Adjust(jobText string, controls result.Controls) string {
	s = s.WithJobText(jobText)
	last := s.jobs(nil).Chosen()
	if changes := assist.Changes(s.controlled(last), controls); changes != nil && !last.Report.Failed() {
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
	s = s.WithJobText(jobText)
	q := s.onHosts()
	if q == nil {
		return e
	}
	if q.Routes != nil {
		e = q.Explore(tasks)
	}
	spans := q.CompareSpans()
	if q.Running == nil {
		s.timeSpans(context.Background(), q, spans)
	}
	e.Spans = q.Spans(spans)
	return e
}

// onHosts is the inquiry into the chosen job, or nil unless it has a request and there are hosts to try it on.
func (s *Snapshot) onHosts() *explain.Inquiry {
	if s.site.Cluster == nil {
		return nil
	}
	submission := s.jobs(nil).Chosen()
	s, running := s.withoutRunning(submission)
	q := s.inquiry(context.Background(), submission)
	q.Running = running
	if q.Job == nil || !q.Job.HasRequest() || q.Report.Unreadable {
		return nil
	}
	return q
}

// FindHost tells how one host stands toward a job: its state, its room, and why it was or was not used.
// A name that no host has finds those that have it inside theirs.
func (s *Snapshot) FindHost(jobText, name string) result.HostSearch {
	return s.FindHostAt(jobText, name, 0)
}

// FindHostAt is FindHost for one of the job's allowed counts, as Explore shows it. With 0 it is the answer's own.
func (s *Snapshot) FindHostAt(jobText, name string, tasks int) result.HostSearch {
	s = s.WithJobText(jobText)
	return explain.FindHost(s.site.Cluster, s.onHosts(), strings.TrimSpace(name), tasks)
}

// IsRequest reports whether a job text is a bare request, such as span[ptile=4], and not a whole submission.
func IsRequest(jobText string) bool {
	return Load(Input{}).WithJobText(jobText).jobs(nil).Chosen().Form == submit.Bare
}
