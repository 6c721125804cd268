package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
)

// This file asks about many new jobs in one first cycle. None of them takes anything.

// FirstTurn is a question for the moment at which a new job of one queue would get its first turn.
type FirstTurn struct {
	// Largest are some jobs of that queue, which between them ask for every resource that Ask will ask for.
	Largest [][]*engine.Prepared
	// Ask gets a test of whether a job would start then. It is called again where a start lifts a hold, which takes
	// another cycle at once.
	Ask func(startsNow func(routes []*engine.Prepared) bool)
}

// AtFirstTurns puts each question in the place of the subject, which is one of the input's submissions and has no
// routes. It reports false where there is too much to count.
func AtFirstTurns(in *Input, subject *Submission, turns []FirstTurn) bool {
	var variants []*Submission
	for _, turn := range turns {
		for _, routes := range turn.Largest {
			variants = append(variants, subject.with(routes))
		}
	}
	b := newBacklog(in, variants)
	if b == nil {
		return false
	}
	place := b.jobOf(subject)
	jobs := slices.Clone(b.jobs)
	for _, turn := range turns {
		jobs = append(jobs, b.variantOf(place, subject.with(turn.Largest[0])).keepingNoRoom())
	}
	sim := b.newSimulation(jobs, byLimits)
	for i, turn := range turns {
		startsNow := func(routes []*engine.Prepared) bool {
			return sim.startsNow(b.variantOf(place, subject.with(routes)))
		}
		sim.jobs[len(b.jobs)+i].class.instead = func() { turn.Ask(startsNow) }
	}
	sim.cycle()
	for sim.checkDependants() && !sim.exhausted() {
		sim.cycle()
	}
	return !sim.exhausted()
}

// startsNow gives a turn to a job that is not part of the simulation.
func (sim *simulation) startsNow(asked waitingJob) bool {
	asked = asked.keepingNoRoom()
	t := &simJob{waitingJob: &asked, probe: &probe{}, class: sim.newClass(asked.kind)}
	t.class.waiting = []*simJob{t}
	sim.turn(t.class)
	return t.started
}

// keepingNoRoom is the job with a kind of its own, which bears on no other job until it starts.
func (t waitingJob) keepingNoRoom() waitingJob {
	t.kind = new(*t.kind)
	t.kind.books, t.kind.gathers = false, false
	return t
}
