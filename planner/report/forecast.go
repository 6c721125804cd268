package report

import (
	"cmp"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Bounds on what a terminal shows of a large forecast. The JSON has it all.
const (
	mostJobs       = 40
	mostReasons    = 10
	mostHosts      = 24
	mostBarsOnHost = 8
)

// Forecast is a forecast for a terminal, with a timeline of hosts against time.
func Forecast(f result.Forecast, in planner.Input, style Style) string {
	p := &page{Style: style}
	color := bold
	if len(f.Jobs) == 0 {
		color = red
	}
	p.colored(color, "%s", f.Summary)
	if len(f.Jobs) > 0 {
		p.line("Dialect %s. %s", dialectText(f.Settings), f.Holes)
		p.changes("What is changed", f.Changes)
		p.jobs(f.Jobs)
		p.waits(f.Jobs)
		p.timeline(f)
		p.heading("This estimate assumes")
		p.block("  - ", strings.Join(f.Assumptions, "\n"))
	}
	p.diagnostics(f.Diagnostics, in)
	return p.out.String()
}

func (p *page) jobs(jobs []result.ForecastJob) {
	rows := [][]string{{"job", "start", "queue", "placement", ""}}
	for _, j := range jobs[:min(len(jobs), mostJobs)] {
		remark, _ := wayOfStarting(j)
		placement := placementText(j.Placement, 4)
		if j.Placement == nil && j.Hosts > 0 {
			placement = phrase.Count(j.Hosts, "host")
		}
		rows = append(rows, []string{j.Name, explain.StartWord(j), cmp.Or(j.Queue, "-"), placement, remark})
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
