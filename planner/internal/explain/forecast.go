package explain

import (
	"fmt"
	"slices"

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
	case j.Verdict == result.Rejected || j.Verdict == result.Invalid:
		return string(j.Verdict)
	case j.Never:
		return "never"
	case j.Start == nil:
		return "no time"
	case *j.Start == 0:
		return "now"
	}
	return clock.Seconds(*j.Start).String()
}

// Forecaster words a forecast.
type Forecaster struct {
	Site  *engine.Site
	IsLSF bool
	// MissingJobs is a clause on the jobs that it does not count, or "".
	MissingJobs string
	Report      *source.Report
}

// Fill fills in the answer. advice is by the index of a job, and found is nil where there was too much to count.
func (w Forecaster) Fill(f *result.Forecast, found *forecast.Forecast, advice map[int][]fix.Sooner) {
	site, report := w.Site, w.Report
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
			Name: o.Name, Verdict: o.Verdict, Reason: o.Reason,
			Timing: Timing(o.Timing, site.Clock), End: o.End.OrNil(),
			Tasks: o.Tasks, Hosts: o.Hosts, Placement: Placement(site.Cluster, o.Parts), Queue: o.Queue,
			Booked: o.Booked, Backfilled: o.Backfilled, Never: cannotStart(o),
		}
		f.Jobs[i].Text = w.jobText(o, f.Jobs[i].When)
		for _, sooner := range advice[i] {
			worded := result.Advice{Start: int64(sooner.Start), Job: sooner.Text, Delays: sooner.Delays}
			worded.Text = adviceText(o, sooner) + delaysText(sooner.Delays)
			f.Jobs[i].Advice = append(f.Jobs[i].Advice, worded)
		}
	}
	f.Now = site.Clock.String()
	if found.Stopped {
		f.Reached = found.Reached.OrNil()
	}
	f.Running = runningJobs(site)
	f.Holes = holesText(found.Holes)
	f.Assumptions = assumptions(found.Assumed, site.Clock)
	f.Unchecked = GapNames(found.Gaps)
	f.Summary = phrase.Join(" ",
		forecastSummary(found), LeftOutSentence(w.MissingJobs, found.LeftOut), w.commonestLack(found))
}

func cannotStart(o *forecast.Outcome) bool {
	return o.NoStart != nil && o.NoStart.Why == forecast.CannotStart
}

// commonestLack says what is missing for the most jobs that have no time, if a command supplies that.
func (w Forecaster) commonestLack(f *forecast.Forecast) string {
	counts := map[forecast.Lack]int{}
	var commonest *forecast.NoStart
	for i := range f.Jobs {
		why := f.Jobs[i].NoStart
		if why == nil || !slices.Contains(suppliedByACommand, why.Why) {
			continue
		}
		if counts[why.Why]++; commonest == nil || counts[why.Why] > counts[commonest.Why] {
			commonest = why
		}
	}
	if commonest == nil {
		return ""
	}
	return fmt.Sprintf("For %s, %s.",
		phrase.Count(counts[commonest.Why], "job"), noStartClause(commonest, w.Site, w.IsLSF))
}

var suppliedByACommand = []forecast.Lack{
	forecast.ClockMissing, forecast.RunningJobsMissing, forecast.RunTimesMissing, forecast.RunLimitMissing,
}

func delaysText(delayed []string) string {
	if delayed == nil {
		return ""
	}
	return " That delays " + jobsCalled(delayed) + "."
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
func (w Forecaster) jobText(o *forecast.Outcome, between string) (text string) {
	switch {
	case o.Verdict == result.Rejected:
		return "Rejected. " + o.Reason.Text
	case o.Verdict == result.Invalid:
		return "Cannot be read. " + o.Reason.Text
	case cannotStart(o):
		text = "Does not start"
	case o.Start == clock.Never && between != "":
		text = "Likely to start " + between + ", going by finished jobs"
	case o.Start == clock.Never:
		text = "No start time: " + noStartClause(o.NoStart, w.Site, w.IsLSF)
	default:
		if !w.Site.Clock.Known() && o.Likely == clock.Never {
			between = when(o.Start)
		}
		hosts := phrase.Count(o.Hosts, "host")
		text = fmt.Sprintf("Would start %s, with %s on %s", between, phrase.Count(o.Tasks, "task"), hosts)
		if o.Backfilled {
			text += ", by backfill"
		} else if o.Booked {
			text += phrase.If(o.Submission.Routes[0].Books, ", as booked", ", on slots that it reserves")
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
	reason.Code = string(engine.Reserved)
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

// UnreadableForecast is the headline of a forecast whose input cannot be read.
func UnreadableForecast(f *result.Forecast) string { return unreadableText(f.Diagnostics) }

// forecastSummary is the headline of a forecast.
func forecastSummary(f *forecast.Forecast) string {
	if len(f.Jobs) == 0 {
		return "No job is pending."
	}
	var now, later, never, untimed, notReached, rejected, unreadable int
	var last clock.Seconds
	for i := range f.Jobs {
		switch j := &f.Jobs[i]; {
		case j.Verdict == result.Rejected:
			rejected++
		case j.Verdict == result.Invalid:
			unreadable++
		case cannotStart(j):
			never++
		case j.Start == clock.Never && j.NoStart.Why == forecast.NotReached:
			notReached++
		case j.Start == clock.Never:
			untimed++
		case j.Start == 0:
			now++
		default:
			later++
			last = max(last, j.Start)
		}
	}
	if last%clock.Minute != 0 {
		last = last.Rounded()
	}
	var parts []string
	add := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, phrase.Number(n)+" "+phrase.Agree(n, one, many))
		}
	}
	add(now, "would start now", "would start now")
	add(later, "would start "+when(last), "would start within "+last.String())
	beyond := " not reached when the forecast stopped, " + f.Reached.Roughly() + " from now"
	add(notReached, "was"+beyond, "were"+beyond)
	add(untimed, "has no start time", "have no start time")
	add(never, "does not start", "do not start")
	add(unreadable, "cannot be read", "cannot be read")
	add(rejected, "is rejected", "are rejected")
	return fmt.Sprintf("Estimate: of %s, %s.",
		phrase.Count(len(f.Jobs), "job"), phrase.List(parts, "and")) + notChecked(f.Gaps)
}

// assumptions lists what a forecast takes for granted.
func assumptions(a forecast.Assumed, c clock.Clock) []string {
	list := []string{
		"Every job runs for its whole run limit, and one without a limit never ends.",
		"No other job is submitted, no closed host opens, and load stays as it is.",
		"A cycle takes no time.",
	}
	add := func(applies bool, text string) {
		if applies {
			list = append(list, text)
		}
	}
	add(a.Books, "A booking holds particular hosts.")
	add(a.Gathers, "A job that reserves takes what is free, and lets go of it at the start of each cycle.")
	add(a.Fairshare, "Under fairshare, jobs keep the processors as busy as those of the queue have so far.")
	add(a.NotSimulated != nil, notSimulatedNote(a.NotSimulated))
	add(c.Source == clock.LatestStamp, ClockNote(c))
	add(a.Estimates, "A job with an estimate (-We) ends by then.")
	add(a.MemoryInStep,
		"Where the workload does not give a job's memory, a host's memory in use comes back in step with its slots.")
	add(a.NeverReturned != nil, "The workload does not say which jobs hold "+phrase.List(nouns(a.NeverReturned), "or")+
		", so what is in use now is never given back.")
	add(a.JobsSucceed, "A job that another depends on ends without an error.")
	add(a.NoClock, "Without the time of day, a start time (-b) never comes and a closed window never opens.")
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
			"The forecast reached its limit of work, and stopped %s from now. Jobs without a start may start later.",
			f.Reached.Roughly())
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
