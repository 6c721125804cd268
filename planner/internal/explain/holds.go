package explain

import (
	"cmp"
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words what holds a job whatever the hosts.

func heldText(why causeAtSite) string {
	if why.Job.Listing != nil {
		return why.job + " is on hold (status PSUSP)"
	}
	return why.job + " asks to be put on hold (-H)"
}

func heldOutlook(why causeAtSite) string {
	if why.isOwner {
		return "It will not start until you or an administrator release it."
	}
	return "It will not start until its owner or an administrator releases it."
}

func heldNext(causeAtSite) []result.Command {
	return []result.Command{{Command: "bresume {id}", Text: "Release the job.", Acts: true}}
}

func queueInactiveText(why causeAtSite) string {
	text := "an administrator has made queue " + why.Job.Queue + " inactive, so it starts no job"
	if why.ClearedBy == engine.NotKnown {
		text = "queue " + why.Job.Queue + " is inactive, so it starts no job"
	}
	if window := why.Job.InQueue.Window; window != "" {
		text += "; its time window is " + phrase.Clip(window)
	}
	return text
}

func queueInactiveOutlook(why causeAtSite) string {
	if why.ClearedBy == engine.NotKnown {
		return "Whether waiting helps is unknown: " +
			"either a time window or an administrator has stopped the queue."
	}
	return "Waiting is not enough: an administrator must activate queue " +
		why.Job.Queue + " again, or the job must go to another."
}

func queueNext(why causeAtSite) []result.Command {
	if !why.Job.InQueue.Pasted {
		return nil
	}
	return []result.Command{{Command: "bqueues -l {queue}", Text: "Shows the queue's status, limits and windows."}}
}

func queueWindowText(why causeAtSite) string {
	text := "queue " + why.Job.Queue + " starts jobs only within its time window"
	if window := why.Job.InQueue.Window; window != "" {
		text += " (" + phrase.Clip(window) + ")"
	}
	if why.Until > 0 && why.Until < clock.Never {
		return text + ", which opens at " + why.site.Clock.Exactly(why.Until)
	}
	return text + ", which is closed"
}

func startTimeText(why causeAtSite) string {
	begins := phrase.Clip(why.Job.StartTime)
	if why.Until > 0 {
		begins = why.site.Clock.Exactly(why.Until)
	}
	return why.job + " asks not to start before " + begins + " (-b)"
}

func arrayLimitText(why causeAtSite) string {
	return "its array lets " + phrase.Count(why.Job.ArrayLimit, "element") + " run at once"
}

// stating gives an outlook that is the same sentence for every job.
func stating(text string) func(causeAtSite) string { return func(causeAtSite) string { return text } }

var statusWords = map[job.Status]string{
	job.Pending:       "has not started",
	job.HeldInQueue:   "is on hold",
	job.Running:       "is still running",
	job.UserSuspended: "is suspended",
	job.HostSuspended: "is suspended",
	job.Done:          "has succeeded",
	job.Exited:        "has failed",
}

func dependencyText(why causeAtSite) string {
	awaited := why.Job.Awaited
	test, state := awaited.Test, statusWords[awaited.Status]
	if awaited.Array != nil {
		state = "has " + elementsText(awaited.Array)
	}
	if goal := goals[test.Test]; goal != "" && !awaited.Negated && test.Comparison == "" {
		but := phrase.If(why.ClearedBy == engine.Nothing, "but", "and")
		return fmt.Sprintf("%s waits for job %s to %s, %s that job %s", why.job, awaited.ID, goal, but, state)
	}
	asked := test.Test + "(" + phrase.Clip(cmp.Or(test.ID, test.Name))
	if test.Comparison != "" {
		asked += fmt.Sprintf(", %s%d", test.Comparison, test.Number)
	}
	if awaited.Negated {
		asked = "!" + asked
	}
	if awaited.ID == "" {
		return why.job + " waits for " + asked + ")"
	}
	return fmt.Sprintf("%s waits for %s), and job %s %s", why.job, asked, awaited.ID, state)
}

var goals = map[string]string{"done": "succeed", "ended": "end", "exit": "fail", "started": "start"}

func dependencyOutlook(why causeAtSite) string {
	if why.ClearedBy == engine.Nothing {
		return "Waiting will not help: the dependency can no longer come true. Remove it, or submit the job again."
	}
	return "It can start only after that."
}

func dependencyNext(why causeAtSite) []result.Command {
	next := []result.Command{{
		Command: "bjobs -l " + phrase.ShellWord(why.Job.Awaited.ID), Text: "Shows the job that it waits for.",
	}}
	if why.ClearedBy == engine.Nothing {
		next = append(next,
			result.Command{
				Command: "bmod -wn {id}", Text: "Remove the dependency, so that the job no longer waits for it.",
				Acts: true,
			})
	}
	return next
}
