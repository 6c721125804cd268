package lsftime

import (
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// Moment puts a stamp on a clock. It is Never without either.
func Moment(stamp string, c clock.Clock) clock.Seconds {
	if p, ok := Stamp(stamp); ok {
		return c.Nearest(p.Stamp)
	}
	return clock.Never
}

// TimesOf puts a listed job's history on a clock. Durations come first, as they need neither a date nor a zone.
func TimesOf(listed *job.Record, c clock.Clock) job.Times {
	times := job.NoTimes
	h := listed.History
	if h == nil {
		return times
	}
	times.Submitted = Moment(h.Submitted, c)
	times.BeginAt = Moment(h.BeginAt, c)
	times.Predicted = Moment(h.PredictedStart, c)
	pendedUntil := -c.Age
	if !listed.Status.Waits() {
		times.Started = Started(listed, c)
		pendedUntil = times.Started
	}
	pended, ok := Duration(h.PendTime)
	// A job that was held or requeued is older than its pending time tells.
	if ok && pendedUntil != clock.Never && pendedUntil-pended < times.Submitted+clock.Minute {
		times.Submitted = pendedUntil - pended
	}
	return times
}

// Started is the start of a job that no longer waits. For one that has yet to end, it leaves out the time that the job
// was suspended, where that is known, as a run limit does.
func Started(listed *job.Record, c clock.Clock) clock.Seconds {
	if listed.History == nil {
		return clock.Never
	}
	if ran, ok := Duration(listed.History.RunTime); ok && !listed.HasEnded() {
		return -ran - c.Age
	}
	return Moment(listed.History.Started, c)
}
