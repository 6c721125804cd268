package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words the times of a triage.

// TimeTriage gives a triage's jobs their times. places has each job's place in the backlog. found is nil where no
// forecast could be made, and before is the forecast without the changes, or nil.
func (w Forecaster) TimeTriage(t *result.Triage, places []int, found, before *forecast.Forecast) {
	switch {
	case w.Site.Cluster == nil:
		t.TimeText = "No start times: the hosts are not known; bhosts -w shows them."
		return
	case found == nil:
		tooLarge := &forecast.NoStart{Why: forecast.TooLarge}
		t.TimeText = "No start times: " + noStartClause(tooLarge, w.Site, w.IsLSF) + "."
		return
	}
	outcomes := outcomesAt(found, places)
	for i, o := range outcomes {
		t.Jobs[i].Timing = Timing(o.Timing, w.Site.Clock)
	}
	t.TimeText = phrase.Join(" ", w.timedSentences(outcomes), LeftOutSentence(w.MissingJobs, found.LeftOut),
		ClockNote(w.Site.Clock))
	if before == nil {
		return
	}
	unchanged := outcomesAt(before, places)
	for i, o := range unchanged {
		t.Jobs[i].BeforeStart = o.Start.OrNil()
	}
	t.Moves = movesOf(t.Jobs, unchanged, outcomes)
}

// firstOfEach has one outcome for each submission: of a typed array, that of its first element.
func firstOfEach(f *forecast.Forecast) (outcomes []*forecast.Outcome) {
	for i := range f.Jobs {
		if i == 0 || f.Jobs[i].Submission != f.Jobs[i-1].Submission {
			outcomes = append(outcomes, &f.Jobs[i])
		}
	}
	return outcomes
}

func outcomesAt(f *forecast.Forecast, places []int) (outcomes []*forecast.Outcome) {
	all := firstOfEach(f)
	for _, place := range places {
		outcomes = append(outcomes, all[place])
	}
	return outcomes
}

func hasTime(o *forecast.Outcome) bool { return min(o.Start, o.Likely) < clock.Never }

// timedSentences count the jobs that have a time, and give the commonest reasons for which others have none.
func (w Forecaster) timedSentences(outcomes []*forecast.Outcome) string {
	const mostReasons = 3
	timed := 0
	counts := map[forecast.Lack]int{}
	var lacks []*forecast.NoStart
	for _, o := range outcomes {
		switch why := o.NoStart; {
		case hasTime(o):
			timed++
		case why == nil || why.Why == forecast.CannotStart || why.Why == forecast.NeedsPerson:
			// The totals tell of these.
		default:
			if counts[why.Why]++; counts[why.Why] == 1 {
				lacks = append(lacks, why)
			}
		}
	}
	text := timedSentence(timed, len(outcomes))
	slices.SortStableFunc(lacks, func(a, b *forecast.NoStart) int { return counts[b.Why] - counts[a.Why] })
	for _, why := range lacks[:min(len(lacks), mostReasons)] {
		text += " " + w.lackSentence(why, counts[why.Why])
	}
	return text
}

func timedSentence(timed, jobs int) string {
	switch timed {
	case 0:
		return "No job has a start time."
	case jobs:
		return "Every job has a start time."
	}
	return fmt.Sprintf("%s of the %s jobs %s a start time.",
		phrase.Number(timed), phrase.Number(jobs), phrase.Agree(timed, "has", "have"))
}

// lackSentence speaks of one of the jobs where the clause is about a single job.
func (w Forecaster) lackSentence(why *forecast.NoStart, jobs int) string {
	clause := noStartClause(why, w.Site, w.IsLSF)
	lead := phrase.Count(jobs, "job") + phrase.Agree(jobs, " has none", " have none")
	if jobs == 1 || why.Why == forecast.RunningJobsMissing || why.Why == forecast.RunTimesMissing {
		return lead + ": " + clause + "."
	}
	return lead + "; for the first of them, " + clause + "."
}

// shiftOf is how much later a job starts. It is Never for one that loses its time, and -Never for one that gains one.
func shiftOf(before, after *forecast.Outcome) clock.Seconds {
	notReached := func(o *forecast.Outcome) bool { return o.NoStart != nil && o.NoStart.Why == forecast.NotReached }
	switch {
	case max(before.Start, after.Start) < clock.Never:
		return after.Start - before.Start
	case max(before.Likely, after.Likely) < clock.Never:
		return after.Likely - before.Likely
	case hasTime(before) == hasTime(after) || notReached(before) || notReached(after):
		return 0
	case hasTime(before):
		return clock.Never
	}
	return -clock.Never
}

func movesOf(jobs []result.TriageJob, before, after []*forecast.Outcome) *result.Moves {
	const mostListed = 10
	moves := &result.Moves{}
	shifts := make([]clock.Seconds, len(jobs))
	var moved []int
	for i := range jobs {
		shifts[i] = shiftOf(before[i], after[i])
		switch {
		case shifts[i] == 0:
			continue
		case shifts[i] < 0:
			moves.Sooner++
		default:
			moves.Later++
		}
		moved = append(moved, i)
	}
	distance := func(i int) clock.Seconds { return max(shifts[i], -shifts[i]) }
	slices.SortStableFunc(moved, func(a, b int) int { return cmp.Compare(distance(b), distance(a)) })
	for _, i := range moved[:min(len(moved), mostListed)] {
		moves.Largest = append(moves.Largest, moveOf(jobs[i], before[i], after[i]))
	}
	moves.Text = movesText(moves, shifts)
	return moves
}

func moveOf(j result.TriageJob, before, after *forecast.Outcome) result.Move {
	move := result.Move{ID: j.ID, User: j.User}
	switch shift := shiftOf(before, after); shift {
	case clock.Never:
		move.Text = "no longer has a start time"
	case -clock.Never:
		move.Text = "gains a start time: " + j.When
	default:
		move.By = new(int64(shift))
		distance := max(shift, -shift).Roughly() + phrase.If(shift < 0, " sooner", " later")
		move.Text = "starts " + j.When + ", which is " + distance + basisOfShift(before, after)
	}
	return move
}

// basisOfShift says which of a job's two estimates has moved, where they are a range.
func basisOfShift(before, after *forecast.Outcome) string {
	isRange := func(o *forecast.Outcome) bool { return o.Start != o.Likely && max(o.Start, o.Likely) < clock.Never }
	switch {
	case !isRange(before) && !isRange(after):
		return ""
	case max(before.Start, after.Start) < clock.Never:
		return " if jobs run to their limits"
	}
	return " if jobs take their usual time"
}

func movesText(moves *result.Moves, shifts []clock.Seconds) string {
	if moves.Sooner+moves.Later == 0 {
		return "The changes move no job's start time."
	}
	var gain, lose int
	var soonest, latest clock.Seconds
	for _, shift := range shifts {
		switch shift {
		case clock.Never:
			lose++
		case -clock.Never:
			gain++
		default:
			soonest, latest = max(soonest, -shift), max(latest, shift)
		}
	}
	var parts []string
	add := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, phrase.Count(n, "job")+" "+phrase.Agree(n, one, many))
		}
	}
	add(moves.Sooner-gain, "starts "+soonest.Roughly()+" sooner", "start up to "+soonest.Roughly()+" sooner")
	add(moves.Later-lose, "starts "+latest.Roughly()+" later", "start up to "+latest.Roughly()+" later")
	add(gain, "gains a start time", "gain a start time")
	add(lose, "loses its start time", "lose their start time")
	return "With the changes, " + phrase.List(parts, "and") + "."
}
