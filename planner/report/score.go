package report

import (
	"cmp"
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Score is a score for a terminal.
func Score(s result.Score, style Style) string {
	p := &page{Style: style}
	p.colored(bold, "%s", s.Summary)
	p.line("The captures are %s apart, and %s pended in the earlier.", roughly(s.Apart), phrase.Count(s.Pending, "job"))
	p.accuracy(s)
	p.scoredJobs("Started, though the forecast said never", s.NeverStarted)
	p.scoredJobs("The worst misses (times count from the earlier capture)", s.Worst)
	p.otherJobs(s)
	if s.Newcomers > 0 {
		p.blank()
		p.line("%s came after the earlier capture and started, which no forecast could know.",
			phrase.Count(s.Newcomers, "job"))
	}
	return p.out.String()
}

func roughly(seconds int64) string { return clock.Seconds(seconds).Roughly() }

func (p *page) accuracy(s result.Score) {
	if len(s.Queues) == 0 {
		return
	}
	header := []string{"", "started"}
	for _, band := range s.Bands {
		header = append(header, "±"+roughly(band.Within))
	}
	rows := [][]string{append(header, "median error", "sooner", "later", "overdue"), accuracyRow("all", s.Accuracy)}
	for _, queue := range s.Queues {
		rows = append(rows, accuracyRow(cmp.Or(queue.Queue, "-"), queue.Accuracy))
	}
	p.heading("How near to its forecast each job started")
	p.table("  ", rows)
	p.line("  Sooner and later count the starts that were over 30 s off. An overdue job still pends, past its time.")
}

func accuracyRow(name string, a result.Accuracy) []string {
	row := []string{name, phrase.Number(a.Started)}
	for _, band := range a.Bands {
		share := "-"
		if a.Started > 0 {
			share = fmt.Sprintf("%d%%", 100*band.Jobs/a.Started)
		}
		row = append(row, share)
	}
	median := lengthOr(a.MedianError, "-")
	return append(row, median, phrase.Number(a.Sooner), phrase.Number(a.Later), phrase.Number(a.Overdue))
}

func lengthOr(seconds *int64, otherwise string) string {
	if seconds == nil {
		return otherwise
	}
	return clock.Seconds(*seconds).String()
}

func (p *page) scoredJobs(heading string, jobs []result.ScoredJob) {
	const most = 10
	if len(jobs) == 0 {
		return
	}
	rows := [][]string{{"job", "forecast", "started", ""}}
	for _, j := range jobs[:min(len(jobs), most)] {
		name := phrase.Join(" in ", jobOf(j.ID, j.User), j.Queue)
		started := lengthOr(j.Started, phrase.If(j.Forecast == nil, "not shown", "not yet"))
		rows = append(rows, []string{phrase.If(j.ID == "", "in "+name, name), lengthOr(j.Forecast, "never"), started,
			missText(j)})
	}
	p.heading(heading)
	p.table("  ", rows)
	if len(jobs) > most {
		p.line("  and %s; --json lists them all", phrase.Count(len(jobs)-most, "more job"))
	}
}

func missText(j result.ScoredJob) string {
	switch {
	case j.Forecast == nil:
		return ""
	case j.Started == nil:
		return "at least " + roughly(j.Error) + " later"
	case j.Error < 0:
		return roughly(-j.Error) + " sooner"
	}
	return roughly(j.Error) + " later"
}

func (p *page) otherJobs(s result.Score) {
	var rows [][]string
	if s.NotDue > 0 {
		rows = append(rows, []string{phrase.Number(s.NotDue), "still pending, as forecast"})
	}
	if right := s.Never - len(s.NeverStarted); right > 0 {
		rows = append(rows, []string{phrase.Number(right), "said never to start, and still pending"})
	}
	for _, skipped := range s.NotCompared {
		rows = append(rows, []string{phrase.Number(skipped.Jobs), "not compared: " + skipped.Text})
	}
	if rows != nil {
		p.heading("The other jobs")
		p.table("  ", rows)
	}
}
