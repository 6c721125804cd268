package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/available"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words what a user can get.

// CannotNarrow reports an input that gives no sizes.
func CannotNarrow(written *job.Job, hasHosts bool, report *source.Report) {
	if !hasHosts {
		report.Invalid(source.Range{Input: source.Hosts}, remarks.NoTable,
			"To say what is available, we need the hosts.")
	}
	if written.FromQsub {
		report.Invalid(written.Whole, remarks.CannotNarrow,
			"Only bsub's options can narrow what is available, not qsub's.")
	}
	for _, alternative := range written.Request.Alternatives {
		if len(alternative.Terms) > 1 || alternative.Terms[0].Count > 0 {
			report.Invalid(written.At["-R"], remarks.CannotNarrow,
				"A compound request fixes its own task counts, so there is no size to vary. "+
					"Ask about one of its terms.")
			return
		}
	}
}

// TooManyQueues reports a question that is past a limit.
func TooManyQueues(queues, hosts int, bounds source.Bounds, report *source.Report) {
	most := max(1, min(bounds.OfferedQueues(), bounds.OfferedHosts()/max(1, hosts)))
	if queues > most {
		report.Invalid(source.Range{}, remarks.CannotNarrow, "On %s, one answer has a limit of %s. Name some with -q.",
			phrase.Count(hosts, "host"), phrase.Count(most, "queue"))
	}
}

// Units states how a site reads an amount of memory.
func Units(s *settings.Settings) string {
	how := phrase.If(s.ReservePerHost, "once for each host", "for each task")
	return "A bare size is in " + s.Values["unit"] + " here, and memory is reserved " + how + "."
}

// Sizes words one figure for each measure.
func Sizes(figures [available.Measures]available.Figure) result.Sizes {
	size := func(measure available.Measure, text func(most int) string) *result.Size {
		f := figures[measure]
		if f.Most == 0 {
			return nil
		}
		return &result.Size{Most: f.Most, Job: f.Line, Text: text(f.Most)}
	}
	wholeHosts := func(most int) string {
		text := phrase.Count(most, "whole host")
		if slots := figures[available.WholeHosts].HostSize; slots > 0 {
			text += " of " + phrase.Count(slots, "slot")
		}
		return text
	}
	return result.Sizes{
		Tasks: size(available.Tasks, func(most int) string { return phrase.Count(most, "task") }),
		OneHost: size(available.OneHost, func(most int) string {
			return phrase.Count(most, "task") + " on one host"
		}),
		WholeHosts: size(available.WholeHosts, wholeHosts),
		Mem:        size(available.Memory, func(most int) string { return Megabytes(most) + " of memory" }),
		GPUs:       size(available.GPUs, func(most int) string { return phrase.Count(most, "GPU") + " on one host" }),
	}
}

// Megabytes is a size that is rounded down, so that it promises no more than there is.
func Megabytes(megabytes int) string {
	size := amount.Amount(megabytes) * amount.MB
	if size >= 10*amount.GB || megabytes%1024 == 0 {
		return phrase.Number(size.Times(amount.GB)) + " GB"
	}
	return phrase.Number(megabytes) + " MB"
}

// Cell words the wait of one job of a grid.
func Cell(cell available.Cell, c clock.Clock) result.Cell {
	shown := result.Cell{
		Tasks: cell.Tasks, RunLimit: int64(cell.RunLimit), Job: cell.Line,
		Timing: Timing(cell.Timing, c), Backfilled: cell.Backfilled,
	}
	var outcome string
	shown.Prospect, shown.Label, outcome = prospect(cell, shown.When)
	shown.Text = fmt.Sprintf("%s for %s: %s", phrase.Count(cell.Tasks, "task"), cell.RunLimit, outcome)
	return shown
}

func prospect(cell available.Cell, when string) (kind result.Prospect, label, outcome string) {
	byBackfill := phrase.If(cell.Backfilled, ", by backfill.", ".")
	switch {
	case cell.Refusal != "":
		return result.IsRefused, "refused", "refused. " + cell.Refusal
	case cell.Outlook == result.Never:
		return result.CannotStart, "never", "cannot start, even on idle hosts."
	case cell.Start == 0:
		return result.StartsNow, "now", "starts now" + byBackfill
	case cell.Start < clock.Never:
		return result.StartsLater, cell.Start.Roughly(), "starts " + when + byBackfill
	case cell.IsUnsettled:
		return result.StartsLater, "later", "does not start now. Plan this job by itself for its time."
	case cell.Likely < clock.Never:
		return result.StartsLater, "~" + cell.Likely.Roughly(), "likely to start " + when + ", going by finished jobs."
	case cell.Outlook == "":
		return result.StartsLater, "later", "has room now, but other jobs go first, and we cannot tell when it starts."
	case cell.Outlook == result.Waits:
		return result.StartsLater, "later", "has to wait, and we cannot tell how long."
	case cell.Outlook == result.Unknown:
		return result.MayStart, "?", "does not start now, and we cannot tell whether waiting helps."
	}
	return result.MayStart, "?", "does not start until an administrator acts."
}

// IfShort picks from a grid the largest job that starts now, unless it does so at the longest run limit too.
func IfShort(waits []result.Cell) *result.Size {
	var best result.Cell
	for _, cell := range waits {
		if cell.Prospect == result.StartsNow && cell.Tasks >= best.Tasks {
			best = cell
		}
	}
	if best.Tasks == 0 || best.RunLimit == waits[len(waits)-1].RunLimit {
		return nil
	}
	text := fmt.Sprintf("%s for %s", phrase.Count(best.Tasks, "task"), clock.Seconds(best.RunLimit))
	return &result.Size{Most: best.Tasks, Job: best.Job, Text: text}
}

// AvailableSummary is what must be said above the figures, or in their place. doubt is a clause on missing jobs, or "".
func AvailableSummary(a *result.Available, isUnreadable bool, gaps job.Gaps, doubt string) string {
	switch {
	case isUnreadable:
		return unreadableText(a.Diagnostics)
	case len(a.Queues) == 0 && len(a.LeftOut) == 0:
		return "The site suggests no queue. Name one with -q."
	case len(a.Queues) == 0:
		return "No queue takes such a job from " + cmp.Or(a.User, "you") + "."
	}
	if doubt != "" {
		doubt = "Less may start now than is shown: " + doubt + "."
	}
	return phrase.Join(" ", doubt, strings.TrimSpace(notChecked(gaps)))
}

// BacklogTooLarge is a clause for AvailableSummary.
const BacklogTooLarge = "the backlog is too large to simulate"

// RunLimitOption is the value of -W for some seconds.
func RunLimitOption(seconds int64) string { return job.Minutes(clock.Seconds(seconds)) }

// AvailableHeadline names the most tasks that start now. It is the summary where there is no queue to show.
func AvailableHeadline(a *result.Available) string {
	if len(a.Queues) == 0 {
		return a.Summary
	}
	var best *result.AvailableQueue
	most := 0
	for i := range a.Queues {
		q := &a.Queues[i]
		if now := q.Now.Tasks; now != nil && (now.Most > most || (now.Most == most && q.IsDefault)) {
			best, most = q, now.Most
		}
	}
	switch {
	case best == nil && slices.ContainsFunc(a.Queues, func(q result.AvailableQueue) bool { return q.Backfills }):
		return "Nothing starts now, unless it is short enough to backfill."
	case best == nil:
		return "No such job is known to start now."
	}
	where := phrase.If(best.Name == "", "", ", in queue "+best.Name)
	return phrase.If(most == 1, "Only ", "Up to ") + best.Now.Tasks.Text + " can start now" + where + "."
}
