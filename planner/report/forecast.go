package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Bounds on what a terminal shows of a large forecast. The JSON has it all.
const (
	mostJobs       = 40
	mostQueues     = 20
	mostReasons    = 10
	mostHosts      = 24
	mostBarsOnHost = 8
)

// Forecast is a forecast for a terminal, with a timeline of hosts against time.
func Forecast(f result.Forecast, in planner.Input, style Style) string {
	p := &page{Style: style}
	color := bold
	if slices.ContainsFunc(f.Diagnostics, func(d result.Diagnostic) bool { return d.Severity == result.Error }) {
		color = red
	}
	p.colored(color, "%s", f.Summary)
	if len(f.Jobs) > 0 {
		p.line("Dialect %s. %s", dialectText(f.Settings), f.Holes)
		p.changes("What is changed", f.Changes)
		if len(f.Jobs) > mostJobs {
			p.queues(f.Jobs)
		}
		p.jobs(f.Jobs, f.Now != "")
		p.waits(f.Jobs)
		p.timeline(f)
		p.heading("This estimate assumes")
		p.block("  - ", strings.Join(f.Assumptions, "\n"))
	}
	p.diagnostics(f.Diagnostics, in)
	return p.out.String()
}

// queues sums up a backlog that is too long to list.
func (p *page) queues(jobs []result.ForecastJob) {
	counts := map[string]int{}
	starts := map[string][]result.Timing{}
	for _, j := range jobs {
		counts[j.Queue]++
		if j.When != "" {
			starts[j.Queue] = append(starts[j.Queue], j.Timing)
		}
	}
	queues := cluster.SortedKeys(counts)
	slices.SortStableFunc(queues, func(a, b string) int { return counts[b] - counts[a] })
	rows := [][]string{{"queue", "jobs", "with a time", "the first starts", "the last starts"}}
	for _, queue := range queues[:min(len(queues), mostQueues)] {
		timed := starts[queue]
		first, last := "-", "-"
		if timed != nil {
			first, last = slices.MinFunc(timed, byStart).When, slices.MaxFunc(timed, byStart).When
		}
		name := cmp.Or(queue, "-")
		rows = append(rows, []string{name, phrase.Number(counts[queue]), phrase.Number(len(timed)), first, last})
	}
	p.blank()
	p.table("  ", rows)
	if len(queues) > mostQueues {
		p.line("  and %s", phrase.Count(len(queues)-mostQueues, "more queue"))
	}
}

// startCell is a time of day or a range where there is one, and else the exact wait.
func startCell(j result.ForecastJob, hasClock bool) string {
	if j.When != "" && (hasClock || j.LikelyStart != nil) {
		return j.When
	}
	return explain.StartWord(j)
}

func (p *page) jobs(jobs []result.ForecastJob, hasClock bool) {
	rows := [][]string{{"job", "start", "queue", "placement", ""}}
	for _, j := range jobs[:min(len(jobs), mostJobs)] {
		remark, _ := wayOfStarting(j)
		placement := placementText(j.Placement, 4)
		if j.Placement == nil && j.Hosts > 0 {
			placement = phrase.Count(j.Hosts, "host")
		}
		rows = append(rows, []string{j.Name, startCell(j, hasClock), cmp.Or(j.Queue, "-"), placement, remark})
	}
	p.blank()
	p.table("  ", rows)
	if len(jobs) > mostJobs {
		p.line("  and %s; --json lists them all", phrase.Count(len(jobs)-mostJobs, "more job"))
	}
}

// wayOfStarting gives a job's remark in the table, and its mark in the timeline.
func wayOfStarting(j result.ForecastJob) (remark, mark string) {
	switch {
	case j.Backfilled:
		return "backfilled", "+"
	case j.Booked:
		return "booked", "B"
	}
	return "", "="
}

// waits tells each reason once: jobs that are alike share one Reason. A job with advice is always told.
func (p *page) waits(jobs []result.ForecastJob) {
	told := map[*result.Reason]bool{}
	shown := 0
	for _, j := range jobs {
		isNews := !told[j.Reason] && shown < mostReasons
		if j.Reason == nil || (!isNews && j.Advice == nil) {
			continue
		}
		if shown == 0 {
			p.heading("Why they wait")
		}
		told[j.Reason] = true
		shown++
		p.line("  %s: %s", j.Name, j.Text)
		for _, advice := range j.Advice {
			p.line("      %s", advice.Text)
		}
	}
}
