package bridge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Bounds on what the page draws of a large forecast.
const (
	mostLanes      = 32
	mostBarsInLane = 60
)

const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// timeline is a forecast as hosts against time. Times are in seconds from now.
type timeline struct {
	Lanes []lane `json:"lanes"`
	// Horizon is the time at the right edge.
	Horizon int64  `json:"horizon"`
	Ticks   []tick `json:"ticks"`
	// LeftOut says what is not drawn, if anything.
	LeftOut string `json:"left_out,omitempty"`
}

type tick struct {
	At    int64  `json:"at"`
	Label string `json:"label"`
}

// lane is one host's jobs.
type lane struct {
	Host string    `json:"host"`
	Bars []laneBar `json:"bars"`
}

type barKind string

const (
	runningBar    barKind = "running"
	forecastBar   barKind = "forecast"
	bookedBar     barKind = "booked"
	backfilledBar barKind = "backfilled"
)

// laneBar is one job on one host. End is absent for a job that never ends.
type laneBar struct {
	Name  string  `json:"name"`
	Kind  barKind `json:"kind"`
	Start int64   `json:"start"`
	End   *int64  `json:"end,omitempty"`
	Tasks int     `json:"tasks"`
	// Offset counts the slots that are drawn above it.
	Offset int    `json:"offset"`
	Text   string `json:"text"`
	// During is as in "5m to 20m", for a bar too small to hold its name.
	During string `json:"during"`
}

// placedJob is a job that runs or would start: what its bars share, and their hosts.
type placedJob struct {
	bar       laneBar
	placement []result.Part
}

func layOut(f result.Forecast) timeline {
	t := timeline{Lanes: []lane{}}
	complete := true
	for _, job := range placedJobs(f) {
		for _, part := range job.placement {
			l := t.laneOf(part.Host)
			if l == nil || len(l.Bars) >= mostBarsInLane {
				complete = false
				continue
			}
			l.add(job.bar, part.Tasks)
			t.Horizon = max(t.Horizon, job.bar.rightEdge())
		}
	}
	if !complete {
		t.LeftOut = fmt.Sprintf("Only %d hosts, and the first %d jobs on each, are drawn.", mostLanes, mostBarsInLane)
	}
	t.Horizon = cmp.Or(t.Horizon, hour)
	t.Ticks = ticksUpTo(t.Horizon)
	return t
}

// placedJobs lists the jobs by their start.
func placedJobs(f result.Forecast) (jobs []placedJob) {
	for _, job := range f.Running {
		jobs = append(jobs, placedJob{laneBar{Name: job.Name, Kind: runningBar, End: job.End}, job.Placement})
	}
	for _, job := range f.Jobs {
		if job.Start != nil {
			shown := laneBar{Name: job.Name, Kind: kindOf(job), Start: *job.Start, End: job.End}
			jobs = append(jobs, placedJob{shown, job.Placement})
		}
	}
	slices.SortStableFunc(jobs, func(a, b placedJob) int { return cmp.Compare(a.bar.Start, b.bar.Start) })
	return jobs
}

func kindOf(job result.ForecastJob) barKind {
	switch {
	case job.Backfilled:
		return backfilledBar
	case job.Booked:
		return bookedBar
	}
	return forecastBar
}

// laneOf finds or adds a host's lane. It gives nil when there is no room for another.
func (t *timeline) laneOf(host string) *lane {
	for i := range t.Lanes {
		if t.Lanes[i].Host == host {
			return &t.Lanes[i]
		}
	}
	if len(t.Lanes) == mostLanes {
		return nil
	}
	t.Lanes = append(t.Lanes, lane{Host: host})
	return &t.Lanes[len(t.Lanes)-1]
}

// add stacks a bar in the first gap among those that still run at its start.
// With slots 0-1 and 4-5 taken, 2 tasks go at offset 2, and 3 tasks at offset 6.
func (l *lane) add(b laneBar, tasks int) {
	ended := func(other laneBar) bool { return other.End != nil && *other.End <= b.Start }
	running := slices.DeleteFunc(slices.Clone(l.Bars), ended)
	slices.SortStableFunc(running, func(x, y laneBar) int { return cmp.Compare(x.Offset, y.Offset) })
	for _, other := range running {
		if other.Offset >= b.Offset+tasks {
			break
		}
		b.Offset = other.Offset + other.Tasks
	}
	b.Tasks = tasks
	b.During = b.during()
	b.Text = fmt.Sprintf("%s: %s, %s, from %s", b.Name, phrase.Count(b.Tasks, "task"), b.Kind, b.During)
	l.Bars = append(l.Bars, b)
}

func (b laneBar) during() string {
	until := "on"
	if b.End != nil {
		until = "to " + wordTime(*b.End)
	}
	return wordTime(b.Start) + " " + until
}

// rightEdge leaves a job that never ends some room to be seen.
func (b laneBar) rightEdge() int64 {
	if b.End == nil {
		return b.Start + b.Start/4
	}
	return *b.End
}

var tickSteps = []int64{
	minute, 2 * minute, 5 * minute, 15 * minute, 30 * minute, hour, 2 * hour, 4 * hour, 12 * hour,
	day, 2 * day, 4 * day, 10 * day, 30 * day,
}

// ticksUpTo gives at most five round times.
func ticksUpTo(horizon int64) []tick {
	step := horizon / 4 / day * day
	if i := slices.IndexFunc(tickSteps, func(each int64) bool { return horizon <= 5*each }); i >= 0 {
		step = tickSteps[i]
	}
	ticks := []tick{}
	// A label too near the right edge would be cut off.
	for at := int64(0); at < horizon-step*3/10; at += step {
		ticks = append(ticks, tick{At: at, Label: wordTime(at)})
	}
	return ticks
}
