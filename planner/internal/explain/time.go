package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words when a job starts.

// Timing is some times as an answer gives them.
func Timing(t forecast.Timing, c clock.Clock) result.Timing {
	shown := result.Timing{Start: t.Start.OrNil(), LikelyStart: t.Likely.OrNil()}
	if min(t.Start, t.Likely) < clock.Never {
		shown.When = c.Between(t.Likely, t.Start)
	}
	return shown
}

// timed fills in all that is known of the job's wait.
func (q *Inquiry) timed(r *result.Result) {
	c := q.Site.Clock
	r.Now = c.String()
	if q.Job.Waiting() {
		times := q.Job.Listing.Times
		if times.Submitted < clock.Never {
			r.Waited = new(int64(max(0, -times.Submitted)))
		}
		r.PredictedStart = times.Predicted.OrNil()
	}
	a := q.Time
	if a == nil {
		return
	}
	r.Timing = Timing(a.Timing, c)
	r.AheadCount = a.AheadCount
	r.Ahead, r.WaitsFor = idsOf(a.Ahead), idsOf(a.WaitsFor[:min(len(a.WaitsFor), mostIDs)])
	if r.Verdict == result.Fits && a.Start == 0 && q.MissingJobs == "" && a.LeftOut == 0 {
		return
	}
	r.StartText = phrase.Join(" ", q.startSentence(r.When), aheadSentence(a), waitedSentence(r.Waited), q.doubtOnTime())
	if a.Start == 0 {
		return
	}
	r.WaitsForText = q.waitsForText()
	r.RankText = q.rankText()
	r.TimeNotes = q.timeNotes(r.PredictedStart)
	r.Timeline = q.timeline()
}

const mostIDs = 100

func idsOf(stays []forecast.Stay) (ids []string) {
	for _, stay := range stays {
		ids = append(ids, stay.ID)
	}
	return ids
}

func (q *Inquiry) startSentence(when string) string {
	a := q.Time
	switch {
	case when == "":
		return NoStartSentence(a.NoStart, q.Site, q.Job.Settings.IsLSF())
	case a.Start == 0 && q.Judged.Causes != nil:
		return "Starts at the next scheduling cycle."
	case a.Start == clock.Never:
		return "Likely to start " + when + ", going by finished jobs."
	}
	text := "Starts " + when
	if a.Backfilled {
		text += ", by backfill"
	}
	return text + q.onceEnded() + "."
}

// onceEnded is ", when job 556 ends", or "" where no end lets the job start.
func (q *Inquiry) onceEnded() string {
	ends := q.Time.WaitsFor
	// In a large backlog a cycle may come a little after an end.
	if len(ends) == 0 || q.Time.Start-ends[0].End > q.Time.Start/50 {
		return ""
	}
	switch len(ends) {
	case 1:
		return ", when " + jobCalled(ends[0].ID) + " ends"
	case 2:
		return ", when " + jobsCalled([]string{ends[1].ID, ends[0].ID}) + " have ended"
	}
	return ", when " + jobCalled(ends[0].ID) + " and " + phrase.Number(len(ends)-1) + " more have ended"
}

// jobCalled is "job 556". A typed job that has no name is called "job 2" already.
func jobCalled(id string) string { return "job " + phrase.Clip(strings.TrimPrefix(id, "job ")) }

func jobsCalled(ids []string) string {
	var short []string
	for _, id := range ids {
		short = append(short, phrase.Clip(strings.TrimPrefix(id, "job ")))
	}
	return phrase.Agree(len(ids), "job ", "jobs ") + phrase.Some(short, 4)
}

func aheadSentence(a *forecast.Answer) string {
	if a.AheadCount == 0 || a.Start == 0 || (a.NoStart != nil && a.NoStart.Why == forecast.CannotStart) {
		return ""
	}
	return phrase.Count(a.AheadCount, "job") + phrase.Agree(a.AheadCount, " goes", " go") + " first."
}

func waitedSentence(waited *int64) string {
	if waited == nil || *waited < clock.Minute {
		return ""
	}
	return "It has waited " + clock.Seconds(*waited).Roughly() + "."
}

// doubtOnTime says how much of the backlog a time leaves out.
func (q *Inquiry) doubtOnTime() string {
	if q.Time.Start == clock.Never && q.Time.Likely == clock.Never {
		return ""
	}
	return LeftOutSentence(q.MissingJobs, q.Time.LeftOut)
}

// LeftOutSentence takes a clause on the slots that no listed job accounts for, and the count of jobs without a request.
func LeftOutSentence(missing string, withoutRequest int) string {
	if withoutRequest > 0 {
		unknown := "the request of " + phrase.Count(withoutRequest, "pending job") + " is not known"
		missing = phrase.Join(", and ", missing, unknown)
	}
	if missing == "" {
		return ""
	}
	return "That leaves jobs out: " + missing + " (bjobs -u all -l shows them)."
}

// NoStartSentence says what is missing for a time, and what supplies it. It is "" where the outlook tells all.
func NoStartSentence(why *forecast.NoStart, site *engine.Site, isLSF bool) string {
	if why == nil || why.Why == forecast.CannotStart || why.Why == forecast.NeedsPerson {
		return ""
	}
	return "No start time: " + noStartClause(why, site, isLSF) + "."
}

func noStartClause(why *forecast.NoStart, site *engine.Site, isLSF bool) string {
	switch why.Why {
	case forecast.CannotStart:
		return "it can never start"
	case forecast.NeedsPerson:
		return "it starts only once someone acts"
	case forecast.RequestMissing:
		return "the job's request is not known; bjobs -l shows it"
	case forecast.ReasonUnconfirmed:
		return "we cannot tell when the cluster's reason, " + phrase.Quote(why.Reported) + ", will clear"
	case forecast.ClockMissing:
		if site.Clock.Known() {
			return "the hours of the window or of -b are not known; bqueues -l and bjobs -l show them"
		}
		return "the time of day is not known; add the output of date"
	case forecast.AwaitsJob:
		return "we cannot tell when " + jobCalled(why.Job) + " will meet the dependency"
	case forecast.NotReached:
		return "it does not start within " + why.Reached.Roughly() + ", where the forecast stopped at its limit of work"
	case forecast.TooLarge:
		return "the backlog is too large for a forecast; spanplan forecast says by how much"
	case forecast.RunningJobsMissing:
		if isLSF {
			return "the running jobs are not all known; add the output of date and bjobs -u all -l"
		}
		return "the running jobs are not known; list them, each with its time left"
	case forecast.RunTimesMissing:
		if isLSF {
			return "it is not known when running jobs end; add the output of date and bjobs -u all -l"
		}
		return "it is not known when running jobs end; list them with a column time_left"
	case forecast.RunLimitMissing:
		return "jobs in the way, such as " + jobCalled(why.Job) + ", have no run limit; " +
			"bjobs -u all -a -l adds finished jobs, which tell how long such jobs take"
	}
	return "the jobs that are known to end do not make room for it"
}

// waitsForText is for the engineer, as it names other users.
func (q *Inquiry) waitsForText() string {
	var items []string
	for _, stay := range q.Time.WaitsFor[:min(len(q.Time.WaitsFor), mostIDs)] {
		item := jobCalled(stay.ID)
		if stay.User != "" {
			item += " of " + phrase.Clip(stay.User)
		}
		items = append(items, item+" (ends "+q.momentText(stay.End)+")")
	}
	if items == nil {
		return ""
	}
	return "It waits for " + phrase.Some(items, 4) + "."
}

// momentText is "14:20", or without a clock "in 2 h".
func (q *Inquiry) momentText(moment clock.Seconds) string {
	if q.Site.Clock.Known() {
		return q.Site.Clock.Around(moment)
	}
	return "in " + moment.Roughly()
}

func (q *Inquiry) rankText() string {
	rank := q.Time.Rank
	if rank == nil {
		return ""
	}
	place := "number " + phrase.Number(rank.Place)
	switch rank.Place {
	case 1:
		place = "first"
	case rank.Of:
		place = "last"
	}
	shares := strconv.FormatFloat(rank.Shares, 'f', -1, 64) + phrase.If(rank.Shares == 1, " share", " shares")
	return fmt.Sprintf("By fairshare in queue %s, %s is %s of %s with jobs pending, holding %s on %s.",
		q.Job.Queue, phrase.Clip(rank.Account), place, phrase.Number(rank.Of), phrase.Count(rank.Slots, "slot"), shares)
}

func (q *Inquiry) timeNotes(predicted *int64) (notes []string) {
	a, c := q.Time, q.Site.Clock
	switch {
	case a.Likely < clock.Never && a.Start < clock.Never:
		notes = append(notes, fmt.Sprintf("These are estimates: "+
			"%s if jobs run as long as their users' finished ones did, "+
			"and %s if all run to their limits.", q.momentText(a.Likely), q.momentText(a.Start)))
	case a.Start < clock.Never:
		notes = append(notes, "This is an estimate, in which jobs run to their limits and no new job goes first.")
	case a.Likely == clock.Never:
		return nil
	}
	if predicted != nil {
		notes = append(notes, "LSF itself predicts "+c.Exactly(clock.Seconds(*predicted))+", which is not used here.")
	}
	notSimulated := slices.Concat(q.Site.Policy.NotSimulated, q.Job.InQueue.NotSimulated)
	return slices.DeleteFunc(append(notes, notSimulatedNote(notSimulated), ClockNote(c)), func(note string) bool {
		return note == ""
	})
}

func notSimulatedNote(policies []string) string {
	if len(policies) == 0 {
		return ""
	}
	return "The site uses " + phrase.List(phrase.Unique(policies), "and") + ", which the estimate does not follow."
}

// ClockNote is "" unless the time of day is a guess.
func ClockNote(c clock.Clock) string {
	if c.Source != clock.LatestStamp {
		return ""
	}
	return "Now is taken to be " + c.Now.Format("2 January, 15:04") +
		", the latest time that a job shows. The output of date gives the real one."
}

func (q *Inquiry) timeline() (bars []result.Bar) {
	const mostOfEach = 6
	a := q.Time
	if a.Start == clock.Never {
		return nil
	}
	awaited := a.WaitsFor[:min(len(a.WaitsFor), mostOfEach)]
	for _, stay := range slices.Backward(awaited) {
		bars = append(bars, q.bar(stay, result.Awaited))
	}
	for _, stay := range a.Ahead {
		if !slices.Contains(awaited, stay) && len(bars) < len(awaited)+mostOfEach {
			bars = append(bars, q.bar(stay, result.IsAhead))
		}
	}
	slices.SortStableFunc(bars, func(a, b result.Bar) int { return cmp.Compare(a.Start, b.Start) })
	return append(bars, q.bar(forecast.Stay{ID: q.Job.ID, Start: a.Start, End: a.End}, result.Own))
}

func (q *Inquiry) bar(stay forecast.Stay, role result.Role) result.Bar {
	bar := result.Bar{ID: stay.ID, Role: role, End: stay.End.OrNil(), Text: "runs now"}
	switch {
	case stay.Start == 0:
		bar.Text = "starts now"
	case stay.Start > 0 && stay.Start < clock.Never:
		bar.Start = int64(stay.Start)
		bar.Text = "starts " + q.momentText(stay.Start)
	}
	if bar.End != nil {
		bar.Text += ", ends " + q.momentText(stay.End)
	}
	return bar
}

// isOvertaken reports, of a job that has room, whether it would not start now all the same.
func (q *Inquiry) isOvertaken() bool {
	return q.Time != nil && q.Time.Start > 0 && (q.Time.NoStart == nil || q.Time.NoStart.Why != forecast.TooLarge)
}

// laterClause closes the headline of such a job.
func (q *Inquiry) laterClause(when string) string {
	why := "has to wait its turn"
	if q.Time.AheadCount > 0 {
		why = "loses that room to jobs ahead of it"
	}
	if when == "" {
		return why
	}
	return why + ", and starts " + when
}
