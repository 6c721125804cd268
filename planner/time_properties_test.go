package planner_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// stay is a job's time on the hosts, by books that share nothing with the planner's.
type stay struct {
	loggedJob
	from, to   int
	slots      map[string]int
	backfilled bool
}

func (s stay) runsAt(moment int) bool { return s.from <= moment && moment < s.to }

// staysOf has the running jobs, and then those that a forecast starts.
func staysOf(t require.TestingT, site *loggedSite, f result.Forecast) (stays []stay) {
	for _, j := range site.running {
		stays = append(stays, stay{loggedJob: j, from: j.start, to: j.start + j.limit, slots: map[string]int{loggedHost(j.host): j.tasks}})
	}
	require.Len(t, f.Jobs, len(site.pending), f.Summary)
	for i, j := range f.Jobs {
		require.Equal(t, site.pending[i].id, j.Name)
		if j.Start == nil {
			continue
		}
		s := stay{site.pending[i], int(*j.Start), int(*j.Start) + site.pending[i].limit, map[string]int{}, j.Backfilled}
		require.EqualValues(t, s.to, *j.End, "the end of job %s", s.id)
		for _, part := range j.Placement {
			s.slots[part.Host] += part.Tasks
		}
		stays = append(stays, s)
	}
	return stays
}

func replayOnBooks(t require.TestingT, site *loggedSite, stays []stay) {
	for _, s := range stays[len(site.running):] {
		checkShape(t, s)
		checkRoom(t, site, stays, s.from)
		checkHolds(t, stays, s)
		for host := range site.closedHosts {
			overlaps := s.from < site.closedTo && s.to > site.closedFrom
			require.False(t, overlaps && s.slots[loggedHost(host)] > 0, "job %s runs into the maintenance", s.id)
		}
		require.True(t, !s.backfilled || s.queue == "short", "job %s backfills from queue %s", s.id, s.queue)
	}
}

func checkShape(t require.TestingT, s stay) {
	tasks := 0
	for _, slots := range s.slots {
		tasks += slots
		require.True(t, s.ptile <= 0 || slots <= s.ptile, "the ptile of job %s", s.id)
	}
	require.Equal(t, s.tasks, tasks, "the tasks of job %s", s.id)
	require.True(t, s.ptile >= 0 || len(s.slots) == 1, "the one host of job %s", s.id)
}

func checkRoom(t require.TestingT, site *loggedSite, stays []stay, moment int) {
	slots, memory, ofQueue, inNormal := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
	for i := range stays {
		s := &stays[i]
		if !s.runsAt(moment) {
			continue
		}
		for host, taken := range s.slots {
			slots[host] += taken
			memory[host] += taken * s.megabytes
		}
		ofQueue[s.queue] += s.tasks
		if s.queue == "normal" {
			inNormal[s.user] += s.tasks
		}
	}
	for i, size := range site.sizes {
		require.LessOrEqual(t, slots[loggedHost(i)], size, "the slots of %s at %d", loggedHost(i), moment)
		require.LessOrEqual(t, memory[loggedHost(i)], size*megabytesPerSlot, "the memory of %s at %d", loggedHost(i), moment)
	}
	require.LessOrEqual(t, ofQueue["urgent"], site.urgentMax, "MAX at %d", moment)
	for user, held := range inNormal {
		require.LessOrEqual(t, held, site.normalPerUser, "the JL/U of %s at %d", user, moment)
	}
}

func checkHolds(t require.TestingT, stays []stay, s stay) {
	require.GreaterOrEqual(t, s.from, s.begin, "the -b of job %s", s.id)
	if ofDay := s.from % 86400; s.queue == "dusk" {
		require.True(t, duskOpens <= ofDay && ofDay < duskCloses, "job %s starts outside its window, at %d", s.id, s.from)
	}
	if s.test == "" {
		return
	}
	i := slices.IndexFunc(stays, func(other stay) bool { return other.id == s.awaited })
	require.GreaterOrEqual(t, i, 0, "job %s starts, though job %s does not", s.id, s.awaited)
	met := stays[i].to
	if s.test == "started" {
		met = stays[i].from
	}
	require.GreaterOrEqual(t, s.from, met, "the dependency of job %s", s.id)
}

func drawSmallSite(t *rapid.T) *loggedSite {
	return drawLoggedSite(t, drawInt(t, 1, 4), drawInt(t, 1, 10))
}

func TestLSFsCycleBreaksNoRule(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		site := drawSmallSite(t)
		f := planner.Load(site.input()).Forecast("")
		replayOnBooks(t, site, staysOf(t, site, f))
		if slices.ContainsFunc(f.Jobs, func(j result.ForecastJob) bool { return j.Booked && j.Start == nil }) {
			return // that job keeps its slots for good
		}
		for i, j := range f.Jobs {
			if own := site.pending[i]; own.tasks <= 2 && own.test == "" {
				require.NotNil(t, j.Start, "job %s fits on any idle host: %s", j.Name, j.Text)
			}
		}
	})
}

func TestCoarseCyclesBreakNoRule(t *testing.T) {
	site := rapid.Custom(func(t *rapid.T) *loggedSite { return drawLoggedSite(t, 24, 1100) }).Example(1)
	snapshot := planner.Load(site.input())
	f := snapshot.Forecast("")
	stays := staysOf(t, site, f)
	require.Greater(t, len(stays), 900, f.Summary)
	// Every end and every hold is on a whole minute.
	require.True(t, slices.ContainsFunc(stays, func(s stay) bool { return s.from%60 != 0 }), "the cycles are exact")
	replayOnBooks(t, site, stays)
	for _, j := range []result.ForecastJob{f.Jobs[40], f.Jobs[700]} {
		requireSameTime(t, j.Timing, snapshot.ForJob(j.Name).Plan("").Timing, "job "+j.Name)
	}
}

// predictedStart is LSF's, for a job without a span that has taken every free slot.
func predictedStart(site *loggedSite, running []stay, tasks int) (moment int) {
	free := map[string]int{}
	for i, size := range site.sizes {
		free[loggedHost(i)] = size
	}
	for _, s := range running {
		for host, slots := range s.slots {
			free[host] -= slots
		}
	}
	for _, slots := range free {
		tasks -= slots
	}
	slices.SortFunc(running, func(a, b stay) int { return a.to - b.to })
	for _, s := range running {
		if tasks <= 0 {
			break
		}
		for host, slots := range s.slots {
			if free[host] > 0 {
				tasks, moment = tasks-slots, s.to
			}
		}
	}
	return moment
}

func TestNoBackfillRunsPastThePredictedStart(t *testing.T) {
	backfills := 0
	checkProperty(t, func(t *rapid.T) {
		site := drawBusySite(t, drawInt(t, 2, 4))
		holder := site.drawJob(t, "wide")
		holder.tasks = -drawInt(t, 0, 4)
		for _, size := range site.sizes {
			holder.tasks += size
		}
		site.pending = append(site.pending, holder)
		for range drawInt(t, 3, 8) {
			j := site.drawJob(t, oneOf(t, "short", "short", "normal"))
			j.tasks = drawInt(t, 1, 4)
			site.pending = append(site.pending, j)
		}
		stays := staysOf(t, site, planner.Load(site.input()).Forecast(""))
		replayOnBooks(t, site, stays)
		held := stays[len(site.running)]
		require.Equal(t, holder.id, held.id)
		for _, s := range stays[len(site.running):] {
			if s.from >= held.from {
				continue
			}
			backfills++
			require.True(t, s.backfilled, "job %s takes reserved slots", s.id)
			earlier := slices.DeleteFunc(slices.Clone(stays), func(other stay) bool { return other.from >= s.from || other.to <= s.from })
			require.LessOrEqual(t, s.to, predictedStart(site, earlier, holder.tasks), "the end of job %s", s.id)
		}
	})
	assert.Positive(t, backfills)
}

func secondsOrNone(seconds *int64) int64 {
	if seconds == nil {
		return -1
	}
	return *seconds
}

func requireSameTime(t require.TestingT, want, got result.Timing, what string) {
	require.Equal(t, secondsOrNone(want.Start), secondsOrNone(got.Start), "start: %s", what)
	require.Equal(t, secondsOrNone(want.LikelyStart), secondsOrNone(got.LikelyStart), "likely_start: %s", what)
}

func TestEveryAnswerGivesAJobTheSameTime(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		snapshot := planner.Load(drawSmallSite(t).input())
		jobs := snapshot.Forecast("").Jobs
		for _, j := range []result.ForecastJob{oneOf(t, jobs...), jobs[len(jobs)-1]} {
			requireSameTime(t, j.Timing, snapshot.ForJob(j.Name).Plan("").Timing, "the plan of job "+j.Name)
		}
	})
}

func TestAChangeStartsWhenItsTextDoes(t *testing.T) {
	changes := 0
	checkProperty(t, func(t *rapid.T) {
		site := drawSmallSite(t)
		j := site.drawJob(t, oneOf(t, "short", "normal", "wide", "urgent"))
		j.ptile = oneOf(t, -1, 0, 2, 4)
		in := site.input()
		in.User = j.user
		snapshot := planner.Load(in)
		r := snapshot.Plan(j.bsub())
		for _, fix := range slices.Concat(r.Fixes, r.LaterFixes) {
			if fix.Start != nil {
				changes++
				require.Equal(t, *fix.Start, secondsOrNone(snapshot.Plan(fix.Job).Start), "%s, for %s", fix.Job, j.bsub())
			}
		}
		if spans := snapshot.Explore(j.bsub(), 0).Spans; len(spans) > 0 {
			if span := oneOf(t, spans...); span.When != "" {
				require.Equal(t, secondsOrNone(snapshot.Plan(span.Job).Start), secondsOrNone(span.Start), "%s, for %s", span.Job, j.bsub())
			}
		}
	})
	assert.Positive(t, changes)
}
