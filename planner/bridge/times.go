package bridge

import (
	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// A backlog within both of these is forecast between two keystrokes, so its times come with the verdict.
const (
	mostPromptJobs     = 200
	mostPromptJobHosts = 200_000
)

// isSlowToTime reports whether the page should ask for start times apart, in a worker that it can end.
func (s *session) isSlowToTime(jobText string) bool {
	snapshot := s.about(jobText)
	_, jobs := snapshot.FindJobs(jobText, "", 0)
	return jobs > mostPromptJobs || (jobs > 1 && jobs*snapshot.HostCount() > mostPromptJobHosts)
}

// promptly is the snapshot with a job text, which gives start times only where they cost little.
func (s *session) promptly(jobText string) *planner.Snapshot {
	if s.isSlowToTime(jobText) {
		return s.about(jobText).WithoutTimes()
	}
	return s.about(jobText)
}

// lacksTimes reports whether a prompt answer would gain by a forecast.
func (s *session) lacksTimes(jobText string, r result.Result) bool {
	canStart := r.Verdict == result.Fits || r.Verdict == result.Pends
	return canStart && !r.Request.Running && s.isSlowToTime(jobText)
}

// timed is a plan with its start times. It brings its reply, which would otherwise take a second forecast.
type timed struct {
	Result   result.Result `json:"result"`
	WaitAxis *waitAxis     `json:"wait_axis,omitempty"`
	Ticket   ticketReply   `json:"ticket"`
}

func (s *session) times(a jobArguments) (timed, error) {
	r := s.about(a.Job).WithProgress(s.progress).Plan(a.Job)
	return timed{Result: r, WaitAxis: axisOf(r), Ticket: replyOf(r)}, nil
}

func (s *session) spanTimes(a jobArguments) ([]result.SpanOption, error) {
	return orEmpty(s.about(a.Job).WithProgress(s.progress).Explore(a.Job, 0).Spans), nil
}

// waitAxis runs from now to somewhat past a job's start, so that a long run does not squeeze the wait before it.
type waitAxis struct {
	// Horizon is the time at the right edge, in seconds from now.
	Horizon int64  `json:"horizon"`
	Ticks   []tick `json:"ticks"`
}

func axisOf(r result.Result) *waitAxis {
	if len(r.Timeline) == 0 {
		return nil
	}
	latest := int64(minute)
	if r.LikelyStart != nil {
		latest = max(latest, *r.LikelyStart)
	}
	for _, b := range r.Timeline {
		latest = max(latest, b.Start)
	}
	horizon := latest + latest/3
	return &waitAxis{Horizon: horizon, Ticks: ticksUpTo(horizon)}
}
