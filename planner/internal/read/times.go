package read

import (
	"cmp"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
)

// Clock is the time at a site. now is the input's, or "".
func Clock(site *Contents, now string) clock.Clock {
	return lsftime.Evidence{Stated: now, Captured: site.Captured, Date: site.Date, Jobs: site.Jobs}.Clock()
}

// TimesOf puts a listed job's history on the site's clock.
func TimesOf(listed *job.Record, c clock.Clock) job.Times { return lsftime.TimesOf(listed, c) }

// Finished is the jobs that have ended after a known time. hosts may be nil.
func Finished(jobs *job.Records, hosts *cluster.Cluster, p *policy.Policy, c clock.Clock) (ended []job.FinishedJob) {
	t := timer{hosts, p, c}
	for _, listed := range jobs.All {
		if !listed.HasEnded() || listed.History == nil {
			continue
		}
		if ran, known := t.ran(listed); known {
			ended = append(ended, job.FinishedJob{Record: listed, Ran: ran, RunLimit: t.runLimit(listed)})
		}
	}
	return ended
}

// timer works out how long jobs run. Its hosts may be nil.
type timer struct {
	hosts  *cluster.Cluster
	policy *policy.Policy
	clock  clock.Clock
}

func (t timer) ran(listed *job.Record) (seconds clock.Seconds, known bool) {
	h := listed.History
	if ran, ok := lsftime.Duration(h.RunTime); ok {
		// A job that was killed while it waited has a run time of 0 too.
		return ran, ran > 0 || listed.Status == job.Done || h.Started != ""
	}
	started := lsftime.Moment(h.Started, t.clock)
	finished := lsftime.Moment(h.Finished, t.clock)
	return finished - started, started <= finished && finished != clock.Never
}

// setTimes gives a running job its start, its limit and its end.
func (t timer) setTimes(running *job.RunningJob) {
	listed := running.Record
	running.Started = lsftime.Started(listed, t.clock)
	running.RunLimit = t.runLimit(listed)
	atLimit, atEstimate := t.ends(running)
	if running.RunLimit == 0 && atLimit != clock.Never && running.Started != clock.Never {
		running.RunLimit = max(0, atLimit-running.Started)
	}
	switch {
	case listed.Status == job.UserSuspended:
		// Its limit stands still until a person resumes it. One that LSF suspended is taken to resume at once.
		running.End = clock.Never
	case atEstimate > 0 && atEstimate < atLimit:
		running.End = atEstimate
	default:
		running.End = max(1, atLimit)
	}
}

// ends is when a job reaches its limit and its estimate. Each source replaces the weaker ones above it.
func (t timer) ends(running *job.RunningJob) (atLimit, atEstimate clock.Seconds) {
	atLimit, atEstimate = clock.Never, clock.Never
	listed := running.Record
	h := cmp.Or(listed.History, &job.History{})
	take := func(printed string, moment clock.Seconds) {
		if _, isEstimate := lsftime.CutLetter(printed); isEstimate {
			atEstimate = moment
		} else {
			atLimit = moment
		}
	}
	if running.Started != clock.Never {
		if running.RunLimit > 0 {
			atLimit = running.Started + running.RunLimit
		}
		if estimate, _ := lsftime.Duration(h.EstimatedRunTime); estimate > 0 {
			atEstimate = running.Started + t.wallTime(listed, estimate)
		}
	}
	// A finish time is only to the minute, and is off by as much as the clock is.
	hasOwnLimit := atLimit != clock.Never && listed.Option("-W") != ""
	_, endsAtEstimate := lsftime.CutLetter(h.Finished)
	isNeeded := (endsAtEstimate && atEstimate == clock.Never) || (!endsAtEstimate && !hasOwnLimit)
	if finish := lsftime.Moment(h.Finished, t.clock); isNeeded && finish != clock.Never {
		take(h.Finished, finish)
	}
	if listed.TimeLeft != nil {
		// bjobs prints 0:0 throughout the last minute.
		take(h.TimeLeft, max(1, *listed.TimeLeft)-t.clock.Age)
	}
	return atLimit, atEstimate
}

// runLimit is in wall time, and 0 without one.
func (t timer) runLimit(listed *job.Record) clock.Seconds {
	limit, _, isOwn := lsftime.Limit(listed.Option("-W"))
	if !isOwn && listed.HasRequest {
		limit = t.defaultRunLimit(listed)
	}
	return t.wallTime(listed, limit)
}

// defaultRunLimit is that of a job without -W. The application's outranks the queue's, up to the queue's maximum.
func (t timer) defaultRunLimit(listed *job.Record) (limit clock.Seconds) {
	for _, application := range t.policy.Applications {
		if application.Name == listed.Option("-app") {
			limit = cmp.Or(application.DefaultRunLimit, application.RunLimit)
		}
	}
	queue := t.policy.Queue(listed.Option("-q"))
	if queue == nil {
		return limit
	}
	limit = cmp.Or(limit, queue.DefaultRunLimit, queue.RunLimit)
	return min(limit, cmp.Or(queue.RunLimit, limit))
}

// wallTime scales a length from the host on which the job's limit counts to the first host that it runs on.
func (t timer) wallTime(listed *job.Record, length clock.Seconds) clock.Seconds {
	if length == 0 || t.hosts == nil || t.policy.AbsoluteRunLimits {
		return length
	}
	_, named, _ := lsftime.Limit(listed.Option("-W"))
	reference, hasReference := t.hosts.Find(cmp.Or(named, listed.FromHost))
	for item := range hostItems(listed.Hosts) {
		_, name, _ := lsfout.SlotsOnHost(item)
		if first, found := t.hosts.Find(name); found && hasReference {
			return t.hosts.WallTime(length, reference, first)
		}
		break
	}
	return length
}
