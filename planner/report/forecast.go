package report

import (
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Bounds on what a terminal shows of a large forecast. The JSON has it all.
const (
	mostJobs      = 40
	mostHosts     = 24
	timelineWidth = 60
)

// Forecast is a forecast for a terminal, with a timeline of hosts against time.
func Forecast(f result.Forecast, in planner.Input, style Style) string {
	p := &page{Style: style}
	p.colored(phrase.If(len(f.Jobs) == 0, red, bold), "%s", f.Summary)
	if len(f.Jobs) > 0 {
		p.line("%s", strings.TrimSpace("Dialect "+f.Settings["dialect"]+". "+f.Holes))
		p.jobs(f.Jobs)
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
		start := phrase.If(j.Verdict == result.Rejected, "rejected", "no start")
		if j.Start != nil {
			start = phrase.If(*j.Start == 0, "now", phrase.Duration(*j.Start))
		}
		rows = append(rows, []string{j.Name, start, phrase.If(j.Queue == "", "-", j.Queue), placementText(j.Placement, 4), phrase.If(j.Backfilled, "backfilled", phrase.If(j.Booked, "booked", ""))})
	}
	p.line("")
	p.table("  ", rows)
	if len(jobs) > mostJobs {
		p.line("  and %s; --json lists them all", phrase.Count(len(jobs)-mostJobs, "more job"))
	}
	told, shown := map[*result.Reason]bool{}, 0
	for _, j := range jobs {
		if j.Reason == nil || (j.Advice == nil && (told[j.Reason] || shown >= mostJobs/4)) {
			continue
		}
		if told[j.Reason], shown = true, shown+1; shown == 1 {
			p.heading("Why they wait")
		}
		p.line("  %s: %s", j.Name, j.Text)
		for _, advice := range j.Advice {
			p.line("      %s", advice.Text)
		}
	}
}

// bar is one job's stay on the hosts.
type bar struct {
	name  string
	mark  rune
	start int64
	end   *int64
	parts []result.Part
}

func bars(f result.Forecast) (all []bar, horizon int64) {
	for _, running := range f.Running {
		all = append(all, bar{running.Name, '#', 0, running.End, running.Placement})
	}
	for _, j := range f.Jobs {
		if j.Start != nil {
			all = append(all, bar{j.Name, phrase.If(j.Backfilled, '+', phrase.If(j.Booked, 'B', '=')), *j.Start, j.End, j.Placement})
		}
	}
	for _, b := range all {
		if horizon = max(horizon, b.start+b.start/4); b.end != nil {
			horizon = max(horizon, *b.end)
		}
	}
	return all, horizon
}

func (p *page) timeline(f result.Forecast) {
	const mostOnHost = 8
	all, horizon := bars(f)
	if horizon == 0 {
		return
	}
	var hosts []string
	lines := map[string][][]string{}
	for _, b := range all {
		from, to := int(b.start*timelineWidth/horizon), timelineWidth
		if b.end != nil {
			to = max(from+1, int(*b.end*timelineWidth/horizon))
		}
		drawn := "|" + strings.Repeat(" ", from) + strings.Repeat(string(b.mark), to-from) + strings.Repeat(" ", max(0, timelineWidth-to)) + phrase.If(b.end == nil, ">", "|")
		for _, part := range b.parts {
			if lines[part.Host] == nil {
				hosts = append(hosts, part.Host)
			}
			if n := len(lines[part.Host]); n <= mostOnHost {
				lines[part.Host] = append(lines[part.Host], phrase.If(n < mostOnHost, []string{phrase.If(n == 0, part.Host, ""), drawn, b.name + " (" + phrase.Number(part.Tasks) + ")"}, []string{"", "and more"}))
			}
		}
	}
	end := phrase.Duration(horizon)
	rows := [][]string{{"", "now" + strings.Repeat(" ", max(1, timelineWidth-1-len(end))) + end}}
	for _, host := range hosts[:min(len(hosts), mostHosts)] {
		rows = append(rows, lines[host]...)
	}
	p.heading("Timeline (# running now, = forecast, B booked, + backfilled)")
	p.table("  ", rows)
	if len(hosts) > mostHosts {
		p.line("  and %s", phrase.Count(len(hosts)-mostHosts, "more host"))
	}
}
