package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words slots that are idle, and kept for someone else.

func reservedText(why causeAtSite) string {
	var holders []string
	for _, kept := range why.Kept {
		holders = append(holders, kept.Name)
	}
	text := fmt.Sprintf("the idle slots that %s needs are reserved for %s, which %s first",
		why.job, jobsCalled(holders), phrase.Agree(len(holders), "goes", "go"))
	lentFor := slices.MinFunc(why.Kept, func(a, b engine.Kept) int { return cmp.Compare(a.During.From, b.During.From) })
	if why.Job.InQueue.Backfill && lentFor.During.From < clock.Never {
		text += "; only a job that ends within " + lentFor.During.From.Roughly() + " may borrow them"
	}
	return text
}

func reservationText(why causeAtSite) string {
	c := why.site.Clock
	if why.Kept == nil {
		return fmt.Sprintf("the job's reservation, %s, begins only at %s",
			phrase.Clip(why.Job.AdvanceReservation), c.Exactly(why.Until))
	}
	first := slices.MinFunc(why.Kept, func(a, b engine.Kept) int { return cmp.Compare(a.During.From, b.During.From) })
	name := "reservation " + phrase.Clip(first.Name)
	if first.Name == "maintenance" {
		name = "the maintenance"
	}
	until := ", with no end"
	if first.During.To < clock.Never {
		until = " until " + c.Exactly(first.During.To)
	}
	if first.During.From <= 0 {
		return name + " has the slots that " + why.job + " needs" + until
	}
	return fmt.Sprintf("with a run limit of %s, %s would run into %s, which takes its hosts from %s%s",
		why.Job.RunsAtMost(), why.job, name, c.Exactly(first.During.From), until)
}

func reservationNext(causeAtSite) []result.Command {
	return []result.Command{{Command: "brsvs -w", Text: "Lists the reservations, with their hosts and hours."}}
}
