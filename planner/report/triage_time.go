package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// This file writes the times of a triage, and its closures.

// byStart orders timings that each have some time.
func byStart(a, b result.Timing) int {
	return cmp.Compare(*cmp.Or(a.Start, a.LikelyStart), *cmp.Or(b.Start, b.LikelyStart))
}

func timedOf(jobs []result.TriageJob) (timed []result.TriageJob) {
	for _, j := range jobs {
		if j.When != "" {
			timed = append(timed, j)
		}
	}
	return timed
}

func timedByGroup(jobs []result.TriageJob) map[int][]result.TriageJob {
	byGroup := map[int][]result.TriageJob{}
	for _, j := range timedOf(jobs) {
		byGroup[j.Group] = append(byGroup[j.Group], j)
	}
	return byGroup
}

// startsText says when the first and the last start of those that have a time, among some number of jobs.
func startsText(timed []result.TriageJob, jobs int) (text string) {
	order := func(a, b result.TriageJob) int { return byStart(a.Timing, b.Timing) }
	first, last := slices.MinFunc(timed, order), slices.MaxFunc(timed, order)
	switch {
	case jobs == 1:
		text = "It would start " + first.When + "."
	case len(timed) == 1:
		text = fmt.Sprintf("Job %s would start %s.", phrase.Clip(first.ID), first.When)
	case first.When == last.When:
		who := phrase.If(len(timed) == jobs, "They", phrase.Number(len(timed))+" of them")
		text = who + " would start " + first.When + "."
	default:
		text = fmt.Sprintf("The first (%s) would start %s; the last (%s) %s.",
			phrase.Clip(first.ID), first.When, phrase.Clip(last.ID), last.When)
	}
	if untimed := jobs - len(timed); untimed > 0 {
		text += " We cannot say when the " + phrase.Agree(untimed, "other", "other "+phrase.Number(untimed)) + " would."
	}
	return text
}

// jobOf is "4410 of ana".
func jobOf(id, user string) string { return phrase.Join(" of ", phrase.Clip(id), phrase.Clip(user)) }

func (p *page) moves(moves *result.Moves) {
	if moves == nil {
		return
	}
	p.heading(moves.Text)
	for _, move := range moves.Largest {
		p.line("  - Job %s %s.", jobOf(move.ID, move.User), move.Text)
	}
	if more := moves.Sooner + moves.Later - len(moves.Largest); more > 0 {
		p.line("  and %s; --csv has each start, before and after", phrase.Count(more, "more job"))
	}
}

func (p *page) closure(c result.Closure) {
	const mostHit = 25
	p.heading("Closing " + c.Names)
	p.line("  %s", c.Text)
	for _, j := range c.Jobs[:min(len(c.Jobs), mostHit)] {
		p.line("  - Job %s %s.", jobOf(j.ID, j.User), j.Text)
	}
	if len(c.Jobs) > mostHit {
		p.line("  and %s; --json lists them all", phrase.Count(len(c.Jobs)-mostHit, "more job"))
	}
	if len(c.Jobs) > 0 {
		p.line("  --replies writes to their owners.")
	}
}

// closuresByUser gives each owner the closures that hit them, with their own jobs alone. only may name one user.
func closuresByUser(closures []result.Closure, only string) map[string][]result.Closure {
	byUser := map[string][]result.Closure{}
	for _, c := range closures {
		owned := map[string][]result.HitJob{}
		for _, j := range c.Jobs {
			if only == "" || j.User == only {
				owned[j.User] = append(owned[j.User], j)
			}
		}
		for user, jobs := range owned {
			byUser[user] = append(byUser[user], result.Closure{Names: c.Names, Jobs: jobs})
		}
	}
	return byUser
}

func (p *page) closureNotice(c result.Closure) {
	p.line("%s of yours may still be running on %s when the closure begins:", phrase.Count(len(c.Jobs), "job"), c.Names)
	for _, j := range c.Jobs {
		p.line("  - Job %s %s.", phrase.Clip(j.ID), j.Text)
	}
	p.line("A job is lost if its host goes down. Please save your work before then, or tell us if you cannot.")
}
