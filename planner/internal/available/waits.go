package available

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/result"
)

// Cell is one job of a queue's grid.
type Cell struct {
	Tasks    int
	RunLimit clock.Seconds
	Variant
	// Outlook is empty for a job that fits, or is refused.
	Outlook result.Outlook
	forecast.Timing
	// IsUnsettled is set where its time was not worked out.
	IsUnsettled bool
}

// HasSizeOf reports whether a job has the cell's task count and run limit.
func (c *Cell) HasSizeOf(j *job.Job) bool {
	return max(1, j.Min) == c.Tasks && max(1, j.Max) == c.Tasks && j.RunLimit == c.RunLimit
}

// Grid lists the jobs of each run limit and each task count, without their times. It is for a queue that was measured.
func (q *Queue) Grid() (cells []Cell) {
	counts := q.taskCounts()
	for _, limit := range q.runLimits() {
		for _, tasks := range counts {
			v := q.variant(tasks, q.Written.Request, job.Change{Option: "-W", Value: job.Minutes(limit)})
			cell := Cell{Tasks: tasks, RunLimit: limit, Variant: v, Timing: forecast.NoTiming}
			if v.Refusal == "" {
				cell.Outlook = q.outlook(v)
			}
			cells = append(cells, cell)
		}
	}
	return cells
}

// taskCounts are powers of two, up to the most that can ever start. Where that is not known, they go one past what the
// hosts are known to have.
func (q *Queue) taskCounts() (counts []int) {
	const most = 1 << 20
	top := q.Ever[Tasks].Most
	if top == 0 {
		known, _ := q.installed("slots", amount.One)
		top = 2 * known
	}
	for tasks := 1; tasks == 1 || tasks <= min(top, most); tasks *= 2 {
		counts = append(counts, tasks)
	}
	return counts
}

// roundLimits are run limits that people write.
var roundLimits = []clock.Seconds{
	clock.Minute, 2 * clock.Minute, 5 * clock.Minute, 15 * clock.Minute, 30 * clock.Minute,
	clock.Hour, 2 * clock.Hour, 4 * clock.Hour, 8 * clock.Hour, clock.Day, 3 * clock.Day, clock.Week,
}

// runLimits are the longest that is worth a row, the round ones below it, and the job's own.
func (q *Queue) runLimits() []clock.Seconds {
	const mostRows = 8
	top := q.longestRunLimit()
	shorter, _ := slices.BinarySearch(roundLimits, top)
	limits := slices.Concat(roundLimits[max(0, shorter+1-mostRows):shorter], []clock.Seconds{top, q.UsualRunLimit()})
	slices.Sort(limits)
	return slices.Compact(limits)
}

// longestRunLimit is the queue's. In a queue without one, it is the first round limit that outlasts the running jobs
// twice over, beyond which the wait seldom changes.
func (q *Queue) longestRunLimit() clock.Seconds {
	if own := q.Smallest.Job.InQueue.RunLimit; own >= clock.Minute {
		return own - own%clock.Minute
	}
	var longest clock.Seconds
	for i := range q.Site.Workload {
		if end := q.Site.Workload[i].End; end < clock.Never {
			longest = max(longest, end)
		}
	}
	at, _ := slices.BinarySearch(roundLimits, max(clock.Hour, cmp.Or(2*longest, clock.Day)))
	return roundLimits[min(at, len(roundLimits)-1)]
}

// UsualRunLimit is the job's own, or else an hour if the grid goes that far.
func (q *Queue) UsualRunLimit() clock.Seconds {
	own := q.Written.RunLimit
	return cmp.Or(own-own%clock.Minute, min(clock.Hour, q.longestRunLimit()))
}
