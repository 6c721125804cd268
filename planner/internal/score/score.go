// Package score compares a forecast with what a later list of jobs shows.
package score

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/result"
)

// Why a job is not compared, in the order listed.
const (
	Gone         = "gone"
	Removed      = "removed"
	Changed      = "changed"
	NoTime       = "no-time"
	NoStartShown = "no-start-shown"
)

// tolerance is the error that is no miss, as a real cycle takes time.
const tolerance = 30

var bands = []int64{tolerance, 5 * clock.Minute, 30 * clock.Minute, 2 * clock.Hour, 12 * clock.Hour}

// Comparison is the jobs of two captures.
type Comparison struct {
	Earlier, Later []*job.Record
	LaterClock     clock.Clock
	Apart          clock.Seconds
	// Names keeps the names and the ids.
	Names bool
}

// tally is a score in the making. compared has the jobs that started or are overdue.
type tally struct {
	Comparison
	result.Score
	compared []result.ScoredJob
	skipped  map[string]int
}

// Of scores a forecast from the earlier capture. The score has no words yet.
func (c Comparison) Of(f *forecast.Forecast) result.Score {
	t := tally{Comparison: c, skipped: map[string]int{}}
	t.Score.Apart = int64(c.Apart)
	t.NeverStarted, t.NotCompared = []result.ScoredJob{}, []result.NotCompared{}
	later := byID(c.Later)
	for i := range f.Jobs {
		if o := &f.Jobs[i]; o.Submission.Record != nil {
			t.Pending++
			t.add(o, later[o.Submission.Record.ID])
		}
	}
	for _, code := range []string{Gone, Removed, Changed, NoTime, NoStartShown} {
		if t.skipped[code] > 0 {
			t.NotCompared = append(t.NotCompared, result.NotCompared{Code: code, Jobs: t.skipped[code]})
		}
	}
	t.Accuracy, t.Queues, t.Worst = accuracyOf(t.compared), byQueue(t.compared), worstOf(t.compared)
	t.Newcomers = c.newcomers()
	if !c.Names {
		dropNames(&t.Score)
	}
	return t.Score
}

func byID(records []*job.Record) map[string]*job.Record {
	found := make(map[string]*job.Record, len(records))
	for _, record := range records {
		found[record.ID] = record
	}
	return found
}

// add takes one job. now is its later record, or nil.
func (t *tally) add(o *forecast.Outcome, now *job.Record) {
	was := o.Submission.Record
	if why := t.whyNotCompared(was, now); why != "" {
		t.skipped[why]++
		return
	}
	said := o.Likely
	if said == clock.Never {
		said = o.Start
	}
	started := t.startOf(now)
	j := result.ScoredJob{ID: was.ID, User: was.User, Queue: was.Option("-q")}
	j.Forecast, j.Started = said.OrNil(), started.OrNil()
	switch {
	case o.Verdict == result.Rejected || (o.NoStart != nil && o.NoStart.Why == forecast.CannotStart):
		t.Never++
		if !now.Status.Waits() {
			t.NeverStarted = append(t.NeverStarted, j)
		}
	case said == clock.Never:
		t.skipped[NoTime]++
	case now.Status.Waits() && said+tolerance >= t.Comparison.Apart:
		t.NotDue++
	case now.Status.Waits():
		j.Error = int64(t.Comparison.Apart - said)
		t.compared = append(t.compared, j)
	case started == clock.Never:
		t.skipped[NoStartShown]++
	default:
		j.Error = int64(started - said)
		t.compared = append(t.compared, j)
	}
}

func (c Comparison) whyNotCompared(was, now *job.Record) string {
	switch {
	case now == nil:
		return Gone
	case c.wasRemoved(now):
		return Removed
	case isChanged(was, now):
		return Changed
	}
	return ""
}

// wasRemoved reports a job that was killed while it pended.
func (c Comparison) wasRemoved(now *job.Record) bool {
	return now.Status == job.Exited && now.Hosts == "" && c.startOf(now) == clock.Never
}

// startOf counts from the earlier capture. A stamp to the minute may fall just before that.
func (c Comparison) startOf(now *job.Record) clock.Seconds {
	started := lsftime.TimesOf(now, c.LaterClock).Started
	if started == clock.Never {
		return started
	}
	return max(0, started+c.Apart)
}

// isChanged reports a job that someone has modified, moved, held or released. It goes by what both lists show.
func isChanged(was, now *job.Record) bool {
	differs := func(option string) bool {
		before, after := was.Option(option), now.Option(option)
		return before != "" && after != "" && before != after
	}
	// LSF may show the limit of a running job scaled to another host.
	limit, host, _ := lsftime.Limit(was.Option("-W"))
	laterLimit, laterHost, _ := lsftime.Limit(now.Option("-W"))
	return differs("-q") || differs("-n") || (differs("-W") && host == laterHost && limit != laterLimit) ||
		(was.Status == job.HeldInQueue) != (now.Status == job.HeldInQueue)
}

func (c Comparison) newcomers() (count int) {
	earlier := byID(c.Earlier)
	for _, record := range c.Later {
		if start := c.startOf(record); earlier[record.ID] == nil && start > 0 && start < clock.Never {
			count++
		}
	}
	return count
}

func distance(j result.ScoredJob) int64 { return max(j.Error, -j.Error) }

func accuracyOf(jobs []result.ScoredJob) (a result.Accuracy) {
	var distances []int64
	for _, j := range jobs {
		switch {
		case j.Started == nil:
			a.Overdue++
			continue
		case j.Error < -tolerance:
			a.Sooner++
		case j.Error > tolerance:
			a.Later++
		}
		distances = append(distances, distance(j))
	}
	slices.Sort(distances)
	for _, within := range bands {
		count, _ := slices.BinarySearch(distances, within+1)
		a.Bands = append(a.Bands, result.Band{Within: within, Jobs: count})
	}
	if a.Started = len(distances); a.Started > 0 {
		a.MedianError = new((distances[(a.Started-1)/2] + distances[a.Started/2]) / 2)
	}
	return a
}

func byQueue(jobs []result.ScoredJob) []result.QueueScore {
	inQueue := map[string][]result.ScoredJob{}
	for _, j := range jobs {
		inQueue[j.Queue] = append(inQueue[j.Queue], j)
	}
	queues := []result.QueueScore{}
	for _, name := range cluster.SortedKeys(inQueue) {
		queues = append(queues, result.QueueScore{Queue: name, Accuracy: accuracyOf(inQueue[name])})
	}
	slices.SortStableFunc(queues, func(a, b result.QueueScore) int {
		return len(inQueue[b.Queue]) - len(inQueue[a.Queue])
	})
	return queues
}

func worstOf(jobs []result.ScoredJob) []result.ScoredJob {
	const most = 10
	misses := []result.ScoredJob{}
	for _, j := range jobs {
		if distance(j) > tolerance {
			misses = append(misses, j)
		}
	}
	slices.SortStableFunc(misses, func(a, b result.ScoredJob) int { return cmp.Compare(distance(b), distance(a)) })
	return misses[:min(len(misses), most)]
}

// dropNames numbers the queues, so that a job can still be matched with its queue's row.
func dropNames(s *result.Score) {
	labels := map[string]string{}
	label := func(queue string) string {
		if labels[queue] == "" {
			labels[queue] = "queue " + strconv.Itoa(len(labels)+1)
		}
		return labels[queue]
	}
	for i := range s.Queues {
		s.Queues[i].Queue = label(s.Queues[i].Queue)
	}
	for _, jobs := range [][]result.ScoredJob{s.Worst, s.NeverStarted} {
		for i := range jobs {
			jobs[i].ID, jobs[i].User, jobs[i].Queue = "", "", label(jobs[i].Queue)
		}
	}
}
