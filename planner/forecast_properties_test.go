package planner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// submission is one job of a drawn forecast.
type submission struct {
	request
	hours int
	queue string
	// selectsMem is select[mem>=n], or select[mem<=-n]. From the hour spreadsAt, if set, an alternative lifts the span.
	selectsMem, spreadsAt int
	order                 string
	clauses               []string
}

const forecastPolicy = `queues:
  - {name: plain}
  - {name: books, reserve: true}
  - {name: capped, share: {slots: 4}}
  - {name: both, reserve: true, share: {slots: 4}}`

func (j submission) reserves() bool { return j.queue == "books" || j.queue == "both" }
func (j submission) isCapped() bool { return j.queue == "capped" || j.queue == "both" }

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
	j := submission{request: plainRequest(between(t, "tasks", 1, 7)), hours: between(t, "hours", 1, 5)}
	j.high += pick(t, "range", 0, 0, 0, 3)
	j.queue = pick(t, "queue", "plain", "plain", "books", "books", "books", "capped", "both")
	switch between(t, "request", 0, 9) {
	case 1:
		j.maxHosts = 1
	case 2:
		j.ptile = 2
		j.high = j.low
	case 3, 4:
		j.mem = 3
		j.per = "task"
	case 5:
		j.order = "order[slots]"
	case 6, 7:
		j.selectsMem = pick(t, "select", 3, 6, 6, -5)
	case 8:
		j.maxHosts = 1
		j.spreadsAt = between(t, "delay", 1, 3)
	case 9:
		j.exclusive = true
	}
	return j
}

func jobText(jobs []submission) string {
	var lines []string
	for _, j := range jobs {
		clauses := slices.Clone(j.clauses)
		if j.selectsMem > 0 {
			clauses = append(clauses, fmt.Sprint("mem>=", j.selectsMem))
		} else if j.selectsMem < 0 {
			clauses = append(clauses, fmt.Sprint("mem<=", -j.selectsMem))
		}
		rest := j.order
		if clauses != nil {
			rest += " select[" + strings.Join(clauses, " && ") + "]"
		}
		text := j.resreq() + " " + rest
		if j.spreadsAt > 0 {
			text = fmt.Sprintf("{%s} || {span[hosts=-1] %s}@%d", text, rest, 60*j.spreadsAt)
		}
		line := fmt.Sprintf("bsub -n %d,%d -W %d:00 -q %s -R '%s'", j.low, j.high, j.hours, j.queue, text)
		if j.exclusive {
			line += " -x"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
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
			// A later job's memory can turn select[mem<=5] true.
			if jobs[i].selectsMem < 0 {
				return
			}
			require.Equal(t, alone[i].Start, followed[i].Start, "later jobs do not move job %d", i+1)
		}
	})
}

// A cycle skips jobs that cannot have become feasible. A select that may turn true as slots are taken turns that off.
func TestSkippingJobsChangesNoStart(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, _, jobs := drawForecast(t)
		snapshot := planner.Load(in)
		quick := snapshot.Forecast(in.Job).Jobs
		for i := range jobs {
			jobs[i].clauses = []string{"slots<100"}
		}
		for i, thorough := range snapshot.Forecast(jobText(jobs)).Jobs {
			require.Equal(t, thorough.Start, quick[i].Start, "job %d", i+1)
			alone := snapshot.Plan(jobText(jobs[i : i+1]))
			if jobs[i].selectsMem >= 0 && (alone.Verdict == result.Fits || alone.Outlook == result.Waits) {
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
