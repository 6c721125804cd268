package explain

import (
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Fate is what a forecast found for one job, beyond its result.
type Fate struct {
	// OvertakenBy is a later, narrower job that started first.
	OvertakenBy string
	// Unfinished is set when the forecast stopped before it got to the job.
	Unfinished bool
}

// when is "now" or "in 3 h".
func when(seconds int64) string {
	return phrase.If(seconds == 0, "now", "in "+phrase.Duration(seconds))
}

// JobText sums up one job of a forecast.
func JobText(j *result.ForecastJob, fate Fate) (text string) {
	switch {
	case j.Verdict == result.Rejected:
		return "Rejected. " + j.Reason.Text
	case j.Start == nil && fate.Unfinished:
		return "Not reached: the forecast stopped at its limit of work."
	case j.Start == nil:
		text = "Does not start in this forecast"
	default:
		hosts := phrase.Count(j.Hosts, "host")
		text = fmt.Sprintf("Would start %s, with %s on %s", when(*j.Start), phrase.Count(j.Tasks, "task"), hosts)
		text += phrase.If(j.Backfilled, ", by backfill", phrase.If(j.Booked, ", as booked", ""))
	}
	text += "."
	if j.Reason != nil {
		text += " At first it pends: " + j.Reason.Text + "."
	}
	if fate.OvertakenBy != "" {
		text += fmt.Sprintf(" Narrower jobs such as %s get ahead of it, and can starve it, as it does not reserve.", fate.OvertakenBy)
	}
	return text
}

// Reserved is the reason of a job that fits now, but would delay a booking.
func Reserved(booker string, start, runLimit int64, at result.Position) result.Reason {
	lasts := phrase.If(runLimit == 0, "with no run limit", "running for up to "+phrase.Duration(runLimit))
	text := fmt.Sprintf("there is room now, but it is booked for %s, which starts %s; %s, this job would delay that",
		booker, when(start), lasts)
	return result.Reason{Code: string(Booked), Position: at, Text: text}
}

// ArrayLimited is the reason of an element that waits for its array's %limit.
func ArrayLimited(limit int, at result.Position) result.Reason {
	return result.Reason{Code: string(engine.ArrayLimit), Position: at,
		Text: "its array lets " + phrase.Count(limit, "element") + " run at once"}
}

// ShorterRun is the advice to ask for less time.
func ShorterRun(qsub bool, runLimit, start int64, before *int64, backfills bool) string {
	option := phrase.If(qsub, "-l h_rt="+job.Minutes(runLimit)+":00", "-W "+job.Minutes(runLimit))
	return fmt.Sprintf("With %s it would %s %s%s.", option, phrase.If(backfills, "backfill", "start"), when(start), sooner(start, before))
}

// Reserving is the advice to book a start.
func Reserving(qsub bool, start int64, before *int64) string {
	how := phrase.If(qsub, "-R y", "in a queue with reserve: true")
	if before == nil {
		return fmt.Sprintf("Reserving (%s) starts it %s.", how, when(start))
	}
	return fmt.Sprintf("Reserving (%s) starts it %s sooner, %s.", how, phrase.Duration(*before-start), when(start))
}

func sooner(start int64, before *int64) string {
	if before == nil {
		return ""
	}
	return ", " + phrase.Duration(*before-start) + " sooner"
}

// Holes describes what the first cycle leaves for a wide job.
func Holes(free, largest, idle int) string {
	if free == 0 {
		return "After the first cycle no slot is free."
	}
	idleHosts := phrase.If(idle == 0, "no host is", phrase.Count(idle, "host")+phrase.Agree(idle, " is", " are"))
	return fmt.Sprintf("After the first cycle %s %s free, at most %s on one host, and %s idle.",
		phrase.Count(free, "slot"), phrase.Agree(free, "is", "are"), phrase.Number(largest), idleHosts)
}

// EarliestStart words the start of a single job that waits.
func EarliestStart(start int64) string {
	return fmt.Sprintf("Estimate: it could start %s, if running jobs use all their time and no other job gets ahead of it.", when(start))
}

// UnreadableForecast is the headline of a forecast whose input cannot be read.
func UnreadableForecast(f *result.Forecast) string { return unreadableText(f.Diagnostics) }

// ForecastSummary is the headline of a forecast. stopped tells that it reached its limit of work.
func ForecastSummary(f *result.Forecast, gaps job.Gaps, stopped bool) string {
	var now, later, never, rejected int
	var last int64
	for _, j := range f.Jobs {
		switch {
		case j.Verdict == result.Rejected:
			rejected++
		case j.Start == nil:
			never++
		case *j.Start == 0:
			now++
		default:
			later++
			last = max(last, *j.Start)
		}
	}
	var parts []string
	add := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, phrase.Number(n)+" "+phrase.Agree(n, one, many))
		}
	}
	add(now, "would start now", "would start now")
	add(later, "would start "+when(last), "would start within "+phrase.Duration(last))
	if stopped {
		add(never, "was not reached before the forecast's limit of work", "were not reached before the forecast's limit of work")
	} else {
		add(never, "does not start", "do not start")
	}
	add(rejected, "is rejected", "are rejected")
	return fmt.Sprintf("Estimate: of %s, %s.", phrase.Count(len(f.Jobs), "job"), phrase.List(parts, "and")) + notChecked(gaps)
}

// Assumed is what one forecast takes for granted, beyond what all do.
type Assumed struct {
	// UnaccountedSlots are in use, and no job of the workload gives them back.
	UnaccountedSlots                              int
	Estimates, MemoryInStep, JobsSucceed, NoClock bool
	// NeverReturned names what jobs ask for, and no job of the workload says it holds.
	NeverReturned []string
}

// Assumptions lists what a forecast takes for granted.
func Assumptions(a Assumed) []string {
	list := []string{
		"Every job runs for its whole run limit, and one without a limit never ends.",
		"No other job is submitted, no closed host opens, and load stays as it is.",
		"A booking holds particular hosts, and a cycle takes no time.",
	}
	add := func(applies bool, text string) {
		if applies {
			list = append(list, text)
		}
	}
	add(a.Estimates, "A job with an estimate (-We) ends by then.")
	add(a.MemoryInStep, "Where the workload does not give a job's memory, a host's memory in use comes back in step with its slots.")
	add(a.NeverReturned != nil, "The workload does not say which jobs hold "+phrase.List(a.NeverReturned, "or")+
		", so what is in use now is never given back.")
	add(a.JobsSucceed, "A job that another depends on ends without an error.")
	add(a.NoClock, "The forecast has no clock, so a start time (-b) never comes and a queue's window never opens.")
	if unaccounted := a.UnaccountedSlots; unaccounted > 0 {
		list = append(list, fmt.Sprintf("%s in use now %s never given back, as no job of the workload with a time left holds %s.",
			phrase.Count(unaccounted, "slot"), phrase.Agree(unaccounted, "is", "are"), phrase.Agree(unaccounted, "it", "them")))
	}
	return list
}

// ForecastBounds reports where a forecast had to cut its work short.
func ForecastBounds(report *source.Report, stopped bool, bookingsCap int) {
	if stopped {
		report.Warn(source.Range{}, "stopped-early",
			"The forecast reached its limit of work and stopped early. Jobs without a start may still start later.")
	}
	if bookingsCap > 0 {
		report.Note(source.Range{}, "limit",
			"At most %d jobs hold a booking at once. Further reserving jobs wait for their turn to book.", bookingsCap)
	}
}

// PlacementsCut reports that the answer lists the hosts of only some jobs.
func PlacementsCut(report *source.Report, most int) {
	report.Warn(source.Range{}, "placements-cut",
		"The placements have more than %s parts, so those of the jobs that start last are left out. Their starts are not affected.",
		phrase.Number(most))
}

// TooManyAccounts refuses a forecast that would take too much memory.
func TooManyAccounts(report *source.Report, most int) {
	report.Invalid(source.Range{Input: source.Job}, "limit",
		"The forecast has too much to count: hosts × the resources and limits on each is above the limit of %s.", phrase.Number(most))
}
