package submit

import (
	"cmp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// begin reads -b. A value that cannot be read still holds the job, until a time that is not known.
func (s *Submission) begin(value source.Text) {
	s.StartTime = value.Value
	if stamp, ok := lsftime.Begin(value.Value); ok {
		s.BeginAt = &stamp
	}
}

func (s *Submission) priority(value source.Text) {
	s.Priority = positive(value.Value)
	if s.Priority == 0 && !strings.Contains(value.Value, "$") {
		s.Report.Warn(value.Whole(), remarks.BadNumber,
			"%s is not a priority, so -sp is passed over. Write a whole number above 0.", phrase.Quote(value.Value))
	}
}

// addHistory gives a listed job its times, and what its record has in place of options.
func (s *Submission) addHistory(c clock.Clock) {
	h := cmp.Or(s.Record.History, &job.History{})
	estimate, _ := lsftime.Duration(h.EstimatedRunTime)
	s.Estimate = cmp.Or(s.Estimate, estimate)
	s.RunLimitHost = cmp.Or(s.RunLimitHost, s.Record.FromHost)
	if s.Priority == 0 || (h.Priority != "" && !s.isModified("-sp")) {
		s.Priority = positive(h.Priority)
	}
	s.Listing.Times = lsftime.TimesOf(s.Record, c)
	times := &s.Listing.Times
	switch {
	case s.isModified("-b"):
		times.BeginAt = nextBegin(s.BeginAt, c, 0)
	case times.BeginAt == clock.Never:
		// The -b of its script counts from when it was submitted.
		times.BeginAt = nextBegin(s.BeginAt, c, min(0, times.Submitted))
	}
}

// nextBegin is the moment that a -b means when it is given at another. stamp may be nil.
func nextBegin(stamp *clock.Stamp, c clock.Clock, given clock.Seconds) clock.Seconds {
	if stamp == nil || !c.Known() {
		return clock.Never
	}
	c.Now = c.At(given)
	return given + c.Next(*stamp)
}

// isModified reports whether a bmod line has set or removed an option.
func (s *Submission) isModified(name string) bool {
	for _, m := range s.modifications {
		for _, o := range m.options {
			if o.name == name {
				return true
			}
		}
	}
	return false
}
