package report

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

const timelineWidth = 60

// bar is one job's stay on the hosts. end is nil for a job that never ends.
type bar struct {
	name, mark string
	start      int64
	end        *int64
	parts      []result.Part
}

func barsOf(f result.Forecast) (bars []bar) {
	for _, running := range f.Running {
		bars = append(bars, bar{name: running.Name, mark: "#", end: running.End, parts: running.Placement})
	}
	for _, j := range f.Jobs {
		if j.Start != nil {
			_, mark := wayOfStarting(j)
			bars = append(bars, bar{name: j.Name, mark: mark, start: *j.Start, end: j.End, parts: j.Placement})
		}
	}
	return bars
}

// horizonOf is the time at the right edge. It leaves room after the last start, for a job that never ends.
func horizonOf(bars []bar) (horizon int64) {
	for _, b := range bars {
		horizon = max(horizon, b.start+b.start/4)
		if b.end != nil {
			horizon = max(horizon, *b.end)
		}
	}
	return horizon
}

// drawn is "|   ====   |", or "|   =======>" for a job that never ends.
func (b bar) drawn(horizon int64) string {
	column := func(seconds int64) int { return int(seconds * timelineWidth / horizon) }
	from := column(b.start)
	to := timelineWidth
	edge := ">"
	if b.end != nil {
		to = max(from+1, column(*b.end))
		edge = "|"
	}
	return "|" + blanks(from) + strings.Repeat(b.mark, to-from) + blanks(timelineWidth-to) + edge
}

func (p *page) timeline(f result.Forecast) {
	bars := barsOf(f)
	horizon := horizonOf(bars)
	if horizon == 0 {
		return
	}
	end := clock.Seconds(horizon).String()
	gap := max(1, timelineWidth-1-len(end))
	rows := [][]string{{"", "now" + blanks(gap) + end}}
	hosts, rowsOf := rowsByHost(bars, horizon)
	for _, host := range hosts[:min(len(hosts), mostHosts)] {
		rows = append(rows, rowsOf[host]...)
	}
	p.heading("Timeline (# running now, = forecast, B booked, + backfilled)")
	p.table("  ", rows)
	if len(hosts) > mostHosts {
		p.line("  and %s", phrase.Count(len(hosts)-mostHosts, "more host"))
	}
}

// rowsByHost gives a row for each bar on a host, and the hosts in order of first use.
func rowsByHost(bars []bar, horizon int64) (hosts []string, rowsOf map[string][][]string) {
	rowsOf = map[string][][]string{}
	for _, b := range bars {
		drawn := b.drawn(horizon)
		for _, part := range b.parts {
			rows := rowsOf[part.Host]
			label := b.name + " (" + phrase.Number(part.Tasks) + ")"
			switch {
			case len(rows) == 0:
				hosts = append(hosts, part.Host)
				rows = append(rows, []string{part.Host, drawn, label})
			case len(rows) < mostBarsOnHost:
				rows = append(rows, []string{"", drawn, label})
			case len(rows) == mostBarsOnHost:
				rows = append(rows, []string{"", "and more"})
			}
			rowsOf[part.Host] = rows
		}
	}
	return hosts, rowsOf
}
