package explain

import (
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// when is "now" or "in 3 h".
func when(at clock.Seconds) string {
	if at == 0 {
		return "now"
	}
	return "in " + at.String()
}

// StartWord is a job's start for a cell of a table.
func StartWord(j result.ForecastJob) string {
	switch {
	case j.Start == nil && j.Verdict == result.Rejected:
		return "rejected"
	case j.Start == nil:
		return "no start"
	case *j.Start == 0:
		return "now"
	}
	return clock.Seconds(*j.Start).String()
}

// Forecast fills in the answer. advice is by the index of a job, and found is nil where there was too much to count.
func Forecast(
	f *result.Forecast, found *forecast.Forecast, advice map[int][]fix.Sooner, site *engine.Site, report *source.Report,
) {
	if found == nil {
		report.Invalid(source.Range{Input: source.Job}, remarks.Limit,
			"The forecast has too much to count: hosts × the resources and limits on each is above the limit of %s.",
			phrase.Number(site.Bounds.Accounts()))
		return
	}
	noteBounds(found, site.Bounds, report)
	f.Jobs = make([]result.ForecastJob, len(found.Jobs))
	for i := range found.Jobs {
		o := &found.Jobs[i]
		f.Jobs[i] = result.ForecastJob{
			Name: o.Name, Verdict: o.Verdict, Reason: o.Reason, Start: o.Start.OrNil(), End: o.End.OrNil(),
			Tasks: o.Tasks, Hosts: o.Hosts, Placement: Placement(site.Cluster, o.Parts), Queue: o.Queue,
			Booked: o.Booked, Backfilled: o.Backfilled, Text: jobText(o, found.Stopped),
		}
		for _, sooner := range advice[i] {
			worded := result.Advice{Start: int64(sooner.Start), Job: sooner.Text, Text: adviceText(o, sooner)}
			f.Jobs[i].Advice = append(f.Jobs[i].Advice, worded)
		}
	}
	f.Running = runningJobs(site)
	f.Holes = holesText(found.Holes)
	f.Assumptions = assumptions(found.Assumed)
	f.Unchecked = GapNames(found.Gaps)
	f.Summary = forecastSummary(found)
}

func runningJobs(site *engine.Site) (list []result.RunningJob) {
	for _, running := range site.Workload {
		shown := result.RunningJob{Name: running.Label, End: running.End.OrNil(), Placement: []result.Part{}}
		for _, on := range running.Allocations {
			if on.Host >= 0 {
				hostPart := result.Part{Host: site.Cluster.Names[on.Host], Tasks: on.Slots}
				shown.Placement = append(shown.Placement, hostPart)
			}
		}
		list = append(list, shown)
	}
	return list
}

// jobText sums up one job of a forecast.
func jobText(o *forecast.Outcome, stopped bool) (text string) {
	switch {
	case o.Verdict == result.Rejected:
		return "Rejected. " + o.Reason.Text
	case o.Start == clock.Never && stopped:
		return "Not reached: the forecast stopped at its limit of work."
	case o.Start == clock.Never:
		text = "Does not start in this forecast"
	default:
		hosts := phrase.Count(o.Hosts, "host")
		text = fmt.Sprintf("Would start %s, with %s on %s", when(o.Start), phrase.Count(o.Tasks, "task"), hosts)
		if o.Backfilled {
			text += ", by backfill"
		} else if o.Booked {
			text += ", as booked"
		}
	}
	text += "."
	if o.Reason != nil {
		text += " At first it pends: " + o.Reason.Text + "."
	}
	if o.OvertakenBy != "" {
		text += " Narrower jobs such as " + o.OvertakenBy +
			" get ahead of it, and can starve it, as it does not reserve."
	}
	return text
}

// Wait words why a job does not start in a forecast's first cycle.
func Wait(wait forecast.Wait, site *engine.Site, texts *source.Texts) result.Reason {
	if wait.Cause != nil {
		return Reason(*wait.Cause, site, texts)
	}
	reason := result.Reason{Code: string(engine.ArrayLimit), Position: texts.Locate(wait.At)}
	if wait.AtOnce > 0 {
		reason.Text = "its array lets " + phrase.Count(wait.AtOnce, "element") + " run at once"
		return reason
	}
	lasts := "with no run limit"
	if wait.RunsFor < clock.Never {
		lasts = "running for up to " + wait.RunsFor.String()
	}
	reason.Code = string(Booked)
	reason.Text = fmt.Sprintf("there is room now, but it is booked for %s, which starts %s; "+
		"%s, this job would delay that",
		wait.Behind, when(wait.Until), lasts)
	return reason
}

func adviceText(o *forecast.Outcome, sooner fix.Sooner) string {
	qsub := o.Submission.Routes[0].FromQsub
	gain := ""
	if o.Start < clock.Never {
		gain = (o.Start - sooner.Start).String() + " sooner"
	}
	if sooner.RunLimit == 0 {
		how := "in a queue with reserve: true"
		if qsub {
			how = "-R y"
		}
		return fmt.Sprintf("Reserving (%s) starts it %s.", how, phrase.Join(", ", gain, when(sooner.Start)))
	}
	option := "-W " + job.Minutes(sooner.RunLimit)
	if qsub {
		option = "-l h_rt=" + job.Minutes(sooner.RunLimit) + ":00"
	}
	verb := phrase.If(sooner.Backfilled, "backfill", "start")
	return fmt.Sprintf("With %s it would %s %s.", option, verb, phrase.Join(", ", when(sooner.Start), gain))
}

// holesText describes what the first cycle leaves for a wide job.
func holesText(holes *forecast.Holes) string {
	switch {
	case holes == nil:
		return ""
	case holes.Free == 0:
		return "After the first cycle no slot is free."
	}
	idle := "no host is"
	if holes.Idle > 0 {
		idle = phrase.Count(holes.Idle, "host") + phrase.Agree(holes.Idle, " is", " are")
	}
	return fmt.Sprintf("After the first cycle %s %s free, at most %s on one host, and %s idle.",
		phrase.Count(holes.Free, "slot"), phrase.Agree(holes.Free, "is", "are"), phrase.Number(holes.Largest), idle)
}

// earliestStart words the start of a single job that waits.
func earliestStart(start clock.Seconds) string {
	return fmt.Sprintf("Estimate: it could start %s, "+
		"if running jobs use all their time and no other job gets ahead of it.", when(start))
}

// UnreadableForecast is the headline of a forecast whose input cannot be read.
func UnreadableForecast(f *result.Forecast) string { return unreadableText(f.Diagnostics) }

// forecastSummary is the headline of a forecast.
func forecastSummary(f *forecast.Forecast) string {
	if len(f.Jobs) == 0 {
		return "No job is pending."
	}
	var now, later, never, rejected int
	var last clock.Seconds
	for _, j := range f.Jobs {
		switch {
		case j.Verdict == result.Rejected:
			rejected++
		case j.Start == clock.Never:
			never++
		case j.Start == 0:
			now++
		default:
			later++
			last = max(last, j.Start)
		}
	}
	var parts []string
	add := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, phrase.Number(n)+" "+phrase.Agree(n, one, many))
		}
	}
	add(now, "would start now", "would start now")
	add(later, "would start "+when(last), "would start within "+last.String())
	if f.Stopped {
		add(never, "was not reached before the forecast's limit of work",
			"were not reached before the forecast's limit of work")
	} else {
		add(never, "does not start", "do not start")
	}
	add(rejected, "is rejected", "are rejected")
	return fmt.Sprintf("Estimate: of %s, %s.",
		phrase.Count(len(f.Jobs), "job"), phrase.List(parts, "and")) + notChecked(f.Gaps)
}

// assumptions lists what a forecast takes for granted.
func assumptions(a forecast.Assumed) []string {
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
	add(a.MemoryInStep,
		"Where the workload does not give a job's memory, a host's memory in use comes back in step with its slots.")
	add(a.NeverReturned != nil, "The workload does not say which jobs hold "+phrase.List(nouns(a.NeverReturned), "or")+
		", so what is in use now is never given back.")
	add(a.JobsSucceed, "A job that another depends on ends without an error.")
	add(a.NoClock, "The forecast has no clock, so a start time (-b) never comes and a queue's window never opens.")
	if unaccounted := a.UnaccountedSlots; unaccounted > 0 {
		are, them := phrase.Agree(unaccounted, "is", "are"), phrase.Agree(unaccounted, "it", "them")
		const format = "%s in use now %s never given back, as no job of the workload with a time left holds %s."
		list = append(list, fmt.Sprintf(format, phrase.Count(unaccounted, "slot"), are, them))
	}
	return list
}

// noteBounds reports where a forecast had to cut its work short.
func noteBounds(f *forecast.Forecast, bounds source.Bounds, report *source.Report) {
	if f.Stopped {
		report.Warn(source.Range{}, remarks.StoppedEarly,
			"The forecast reached its limit of work and stopped early. Jobs without a start may still start later.")
	}
	if f.MostBookings > 0 {
		report.Note(source.Range{}, remarks.Limit,
			"At most %d jobs hold a booking at once. "+
				"Further reserving jobs wait for their turn to book.", f.MostBookings)
	}
	if f.PlacementsCut {
		report.Warn(source.Range{}, remarks.PlacementsCut,
			"The placements have more than %s parts, so those of the jobs that start last are left out. "+
				"Their starts are not affected.", phrase.Number(bounds.Parts()))
	}
}
