package explain

import (
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/triage"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words what a close of hosts means for the jobs that run on them.

// PendingNotListed is why a triage of a closure alone has no jobs.
const PendingNotListed = "the input does not list them (bjobs -u all -p -l does)"

// Closure words how the hosts of some names empty. That is of all their jobs, though the list has only some.
func Closure(names string, d triage.Draining, only triage.Filter, c clock.Clock) result.Closure {
	closure := result.Closure{Names: names, EmptyAt: d.EmptyAt().OrNil(), Jobs: []result.HitJob{}}
	closure.Text = phrase.Join(" ", emptySentence(names, d, c), hitSentence(d, c))
	for _, o := range d.Hit {
		if !only.Admits(o.User, o.Option("-q")) {
			continue
		}
		hit := result.HitJob{ID: o.Label, User: o.User, Queue: o.Option("-q"), End: o.End.OrNil()}
		hosts := phrase.Some(phrase.Unique(o.Hosts), 3)
		hit.Text = fmt.Sprintf("has %s on %s, and %s", phrase.Count(o.Slots, "slot"), hosts, endClause(o, d, c))
		closure.Jobs = append(closure.Jobs, hit)
	}
	if len(closure.Jobs) < len(d.Hit) {
		closure.Text += fmt.Sprintf(" Of the %s that the closure hits, %s.", phrase.Count(len(d.Hit), "job"),
			phrase.If(len(closure.Jobs) == 0, "none", phrase.Number(len(closure.Jobs)))+
				phrase.If(len(closure.Jobs) > 1, " are jobs", " is a job")+Whose(only.User, only.Queue))
	}
	return closure
}

func emptySentence(names string, d triage.Draining, c clock.Clock) string {
	if d.EmptyAt() == 0 {
		return "No job is known to run on " + names + " now."
	}
	if d.EmptyAt() < clock.Never {
		return fmt.Sprintf("The jobs now on %s would all have ended %s.", names, c.When(d.LastEnd))
	}
	var unknown []string
	if d.Endless > 0 {
		unknown = append(unknown,
			phrase.Count(d.Endless, "job")+" there "+phrase.Agree(d.Endless, "has", "have")+" no known end")
	}
	if d.UnlistedSlots > 0 {
		unknown = append(unknown, "no listed job accounts for "+phrase.Count(d.UnlistedSlots, "slot")+
			" in use there (date and bjobs -u all -l show them)")
	}
	text := fmt.Sprintf("It is not known when %s would be empty: %s.", names, phrase.Join(", and ", unknown...))
	if d.LastEnd > 0 {
		text += " The other jobs would have ended " + c.When(d.LastEnd) + "."
	}
	return text
}

// hitSentence is "" for a closure that begins now, which finds every job there.
func hitSentence(d triage.Draining, c clock.Clock) string {
	if d.During.From == 0 {
		return ""
	}
	begins := " when the closure begins (" + c.Exactly(d.During.From) + ")."
	switch {
	case d.Hit != nil:
		return phrase.Count(len(d.Hit), "job") + " may still be running there" + begins
	case d.LastEnd > 0:
		return "No listed job would still be running there" + begins
	}
	return ""
}

func endClause(o triage.Occupant, d triage.Draining, c clock.Clock) string {
	switch {
	case o.Status == job.UserSuspended:
		return "is suspended until someone resumes it"
	case o.End == clock.Never:
		return "has no known end"
	case !c.Known() || o.End < clock.Minute:
		return "may run for another " + max(o.End, clock.Minute).Roughly()
	case d.During.From == 0:
		return "may run until " + c.Around(o.End)
	}
	return fmt.Sprintf("may run until %s, %s after the closure begins",
		c.Around(o.End), (o.End - d.During.From).Roughly())
}
