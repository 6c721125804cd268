package planner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// submission is one job of a drawn forecast.
type submission struct {
	tasks, hours int
	options      string
	queue        string
}

const forecastPolicy = `queues:
  - {name: plain}
  - {name: books, reserve: true}
  - {name: capped, share: {slots: 4}}
  - {name: both, reserve: true, share: {slots: 4}}`

// drawForecast also gives the slots of each host, and the jobs. Every host has 8 MB.
func drawForecast(t *rapid.T) (in planner.Input, sizes []int, jobs []submission) {
	sizes = rapid.SliceOfN(rapid.IntRange(1, 6), 1, 4).Draw(t, "hosts")
	in = planner.Input{Hosts: "host maxslots slots maxmem mem\n", Workload: "job hosts time_left\n", Policy: forecastPolicy}
	in.Settings = map[string]string{"dialect": pick(t, "dialect", "xce", "lsf"), "reserve": "task"}
	for i, size := range sizes {
		used := between(t, "used", 0, size)
		in.Hosts += fmt.Sprintf("h%d %d %d 8 8\n", i, size, size-used)
		if used > 0 {
			in.Workload += fmt.Sprintf("r%d %d*h%d %dh\n", i, used, i, between(t, "left", 1, 4))
		}
	}
	jobs = rapid.SliceOfN(rapid.Custom(drawSubmission), 1, 10).Draw(t, "jobs")
	in.Job = jobText(jobs)
	return in, sizes, jobs
}

func drawSubmission(t *rapid.T) submission {
	return submission{
		tasks:   between(t, "tasks", 1, 7),
		hours:   between(t, "hours", 1, 5),
		options: pick(t, "request", "", "", "span[hosts=1]", "span[ptile=2]", "rusage[mem=3]", "order[slots]"),
		queue:   pick(t, "queue", "plain", "plain", "books", "books", "capped", "both"),
	}
}

func jobText(jobs []submission) string {
	var lines []string
	for _, j := range jobs {
		lines = append(lines, fmt.Sprintf("bsub -n %d -W %d:00 -q %s -R '%s'", j.tasks, j.hours, j.queue, j.options))
	}
	return strings.Join(lines, "\n")
}

// use is what jobs hold at one time.
type use struct {
	slotsOn, memoryOn map[int]int
	slotsOfQueue      map[string]int
}

func useAt(now int64, f result.Forecast, jobs []submission) use {
	u := use{slotsOn: map[int]int{}, memoryOn: map[int]int{}, slotsOfQueue: map[string]int{}}
	for _, running := range f.Running {
		if now < *running.End {
			only := running.Placement[0]
			u.slotsOn[hostIndex(only.Host)] += only.Tasks
		}
	}
	for i, j := range f.Jobs {
		if j.Start == nil || now < *j.Start || now >= *j.End {
			continue
		}
		u.slotsOfQueue[j.Queue] += j.Tasks
		for _, part := range j.Placement {
			u.slotsOn[hostIndex(part.Host)] += part.Tasks
			if jobs[i].options == "rusage[mem=3]" {
				u.memoryOn[hostIndex(part.Host)] += 3 * part.Tasks
			}
		}
	}
	return u
}

func TestForecastNeverOverCommits(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, sizes, jobs := drawForecast(t)
		f := planner.Load(in).Forecast(in.Job)
		require.Equal(t, f, planner.Load(in).Forecast(in.Job), "a forecast is deterministic")
		for _, j := range f.Jobs {
			require.Equal(t, j.Verdict == result.Pends, j.Reason != nil, "a job that pends has a reason")
		}
		for hour := range int64(60) {
			u := useAt(hour*3600, f, jobs)
			for h, size := range sizes {
				require.True(t, u.slotsOn[h] <= size && u.memoryOn[h] <= 8, "h%d is over-committed in hour %d", h, hour)
			}
			require.LessOrEqual(t, max(u.slotsOfQueue["capped"], u.slotsOfQueue["both"]), 4, "a queue holds at most its share")
		}
	})
}

func TestBackfillNeverDelaysABooking(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, _, jobs := drawForecast(t)
		ahead := between(t, "reserving", 1, len(jobs))
		for i := range ahead {
			jobs[i].queue = "books"
		}
		snapshot := planner.Load(in)
		alone := snapshot.Forecast(jobText(jobs[:ahead])).Jobs
		followed := snapshot.Forecast(jobText(jobs)).Jobs
		for i := range ahead {
			require.Equal(t, alone[i].Start, followed[i].Start, "later jobs do not move job %d", i+1)
		}
	})
}

// A cycle skips jobs that cannot have become feasible. A select on slots turns that off.
func TestSkippingJobsChangesNoStart(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, _, jobs := drawForecast(t)
		snapshot := planner.Load(in)
		quick := snapshot.Forecast(in.Job).Jobs
		for i := range jobs {
			jobs[i].options += " select[slots>=0]"
		}
		for i, thorough := range snapshot.Forecast(jobText(jobs)).Jobs {
			require.Equal(t, thorough.Start, quick[i].Start, "job %d", i+1)
			alone := snapshot.Plan(jobText(jobs[i : i+1]))
			if alone.Verdict == result.Fits || alone.Outlook == result.Waits {
				require.NotNil(t, thorough.Start, "job %d fits on idle hosts, so it starts in the end", i+1)
			}
		}
	})
}

func TestAdviceWasSimulated(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, _, _ := drawForecast(t)
		snapshot := planner.Load(in)
		for i, j := range snapshot.Forecast(in.Job).Jobs {
			for _, advice := range j.Advice {
				require.True(t, j.Start == nil || advice.Start < *j.Start, "advice starts the job sooner")
				if advice.Job != "" {
					require.Equal(t, &advice.Start, snapshot.Forecast(advice.Job).Jobs[i].Start, advice.Text)
				}
			}
		}
	})
}
