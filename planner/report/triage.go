package report

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Triage is a triage for a terminal: the totals, and under each its causes.
func Triage(t result.Triage, in planner.Input, style Style) string {
	p := &page{Style: style}
	p.colored(bold, "%s", t.Summary)
	if t.Effect != nil && len(t.Jobs) > 0 {
		p.line("%s", t.Effect.Text)
	}
	if t.TimeText != "" {
		p.line("%s", t.TimeText)
	}
	p.changes("What is changed", t.Changes)
	for _, closure := range t.Maintenance {
		p.closure(closure)
	}
	p.moves(t.Moves)
	timed := timedByGroup(t.Jobs)
	for _, total := range t.Totals {
		p.standing(t, total, timed)
	}
	if len(t.Jobs) > 0 {
		p.blank()
		p.line("Each job is judged alone, under the %s rules: two that have room may not fit together.",
			t.Settings["dialect"])
		if len(timed) > 0 {
			p.line("The times count the whole backlog. They are estimates, in which no new job goes first.")
		}
		p.line("For one job's whole answer, run plan with --job-id on the same files.")
	}
	p.diagnostics(t.Diagnostics, in)
	return p.out.String()
}

var standingColors = map[result.Standing]string{result.NeverStarts: red, result.NeedsPerson: yellow}

func (p *page) standing(t result.Triage, total result.Total, timed map[int][]result.TriageJob) {
	const mostGroups = 25
	before := ""
	if total.Before != nil {
		before = " (before: " + phrase.Number(*total.Before) + ")"
	}
	p.blank()
	p.colored(cmp.Or(standingColors[total.Standing], bold), "%s %s%s", phrase.Number(total.Jobs), total.Text, before)
	if total.Standing == result.Unreadable {
		p.unreadable(t.Jobs, mostGroups)
		return
	}
	var groups []int
	for i, g := range t.Groups {
		if g.Standing == total.Standing {
			groups = append(groups, i)
		}
	}
	for _, i := range groups[:min(len(groups), mostGroups)] {
		g := t.Groups[i]
		p.line("  - %s", g.Text)
		p.line("      %s: %s", GroupSize(g), jobList(g.Jobs, 8))
		if g.Code == "slots" {
			p.byQueue(t.Jobs, i)
		}
		if g.Outlook == result.ClosedHosts {
			theyFit := phrase.Agree(len(g.Jobs), "It fits", "They fit")
			p.line("      %s only if closed or unavailable hosts come back.", theyFit)
		}
		if timed[i] != nil {
			p.line("      %s", startsText(timed[i], len(g.Jobs)))
		}
	}
	if len(groups) > mostGroups {
		p.line("  and %s; --csv lists every job", phrase.Count(len(groups)-mostGroups, "more cause"))
	}
}

// byQueue counts a group's jobs in each of its queues, if it has several.
func (p *page) byQueue(jobs []result.TriageJob, group int) {
	counts := map[string]int{}
	for i := range jobs {
		if jobs[i].Group == group && jobs[i].Queue != "" {
			counts[jobs[i].Queue]++
		}
	}
	if len(counts) < 2 {
		return
	}
	queues := cluster.SortedKeys(counts)
	slices.SortStableFunc(queues, func(a, b string) int { return counts[b] - counts[a] })
	for i, queue := range queues {
		queues[i] = phrase.Clip(queue) + " (" + phrase.Number(counts[queue]) + ")"
	}
	p.line("      In the queues %s.", phrase.Some(queues, 6))
}

// jobList names some jobs, with many elements of one array as one entry: "7, 9 (40 elements) and 12".
func jobList(ids []string, most int) string {
	const mostElements = 3
	elements := map[string]int{}
	for _, id := range ids {
		elements[job.ArrayID(id)]++
	}
	var entries []string
	unnamed := 0
	for _, id := range ids {
		if array := job.ArrayID(id); elements[array] > mostElements {
			id = array + " (" + phrase.Count(elements[array], "element") + ")"
		}
		switch {
		case slices.Contains(entries, id):
		case len(entries) < most:
			entries = append(entries, id)
		default:
			unnamed++
		}
	}
	if unnamed > 0 {
		entries = append(entries, phrase.Number(unnamed)+" more")
	}
	return phrase.List(entries, "and")
}

// GroupSize is "3 jobs of ana and bo, 24 slots".
func GroupSize(g result.TriageGroup) string {
	text := phrase.Count(len(g.Jobs), "job")
	if len(g.Users) > 0 {
		users := phrase.List(g.Users, "and")
		if len(g.Users) > 3 {
			users = phrase.Count(len(g.Users), "user")
		}
		text += " of " + users
	}
	if g.Slots > 0 {
		text += ", " + phrase.Count(g.Slots, "slot")
	}
	return text
}

func (p *page) unreadable(jobs []result.TriageJob, most int) {
	for _, j := range jobs {
		if j.Standing == result.Unreadable && most > 0 {
			p.line("  %s:%d: job %s: %s.", j.Input, j.Line, phrase.Clip(j.ID), j.Reason.Text)
			most--
		}
	}
}

// TriageCSV has a row for each job. A cell that a spreadsheet would take for a formula starts with an apostrophe.
// A triage with times has four more columns.
func TriageCSV(t result.Triage) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	write := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = phrase.CellText(printable(cell))
		}
		_ = w.Write(cells) // a builder takes any write
	}
	hasTimes := t.TimeText != ""
	header := []string{"id", "user", "queue", "name", "min", "max", "standing",
		"verdict", "outlook", "code", "reason", "also", "agreement",
		"unchecked", "before"}
	if hasTimes {
		header = append(header, "start", "likely_start", "when", "before_start")
	}
	write(header...)
	for _, j := range t.Jobs {
		reason := cmp.Or(j.Reason, &result.Reason{})
		var also []string
		for _, other := range j.Also {
			also = append(also, other.Code)
		}
		count := func(n int) string {
			if n == 0 {
				return ""
			}
			return strconv.Itoa(n)
		}
		row := []string{j.ID, j.User, j.Queue, j.Name, count(j.Min), count(j.Max),
			string(j.Standing), string(j.Verdict), string(j.Outlook),
			reason.Code, reason.Text, strings.Join(also, " "), string(j.Agreement), strings.Join(j.Unchecked, "; "),
			string(cmp.Or(j.Before, &result.Judged{}).Standing)}
		if hasTimes {
			row = append(row, secondsCell(j.Start), secondsCell(j.LikelyStart), j.When, secondsCell(j.BeforeStart))
		}
		write(row...)
	}
	w.Flush()
	return out.String()
}

func secondsCell(seconds *int64) string {
	if seconds == nil {
		return ""
	}
	return strconv.FormatInt(*seconds, 10)
}
