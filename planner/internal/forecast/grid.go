package forecast

import (
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// This file times a grid of new jobs, each as if it were the only one.

// Grid is the times of some jobs.
type Grid struct {
	Timings []Timing
	// IsSettled is false for a job whose time was not worked out, for want of work.
	IsSettled []bool
}

// TimeGrid times each variant in the place of the subject, which is one of the input's submissions and has no routes.
//
// One simulation serves every job that keeps no room, and every one that starts at its first turn. Each other job
// changes the course of things while it waits, and needs a simulation of its own. Those run in order,
// while work is left.
func TimeGrid(in *Input, subject *Submission, variants [][]*engine.Prepared) Grid {
	grid := Grid{Timings: make([]Timing, len(variants)), IsSettled: make([]bool, len(variants))}
	submissions := make([]*Submission, len(variants))
	for i, routes := range variants {
		submissions[i], grid.Timings[i] = subject.with(routes), NoTiming
	}
	b := newBacklog(in, submissions)
	if b == nil {
		return grid
	}
	place := b.jobOf(subject)
	var probes []*probe
	probeOf := make([]*probe, len(variants))
	alike := map[string]*probe{}
	for i, submission := range submissions {
		key := b.startKey(submission.Routes[0])
		if alike[key] == nil {
			alike[key] = &probe{timing: new(NoTiming), job: b.variantOf(place, submission)}
			probes = append(probes, alike[key])
		}
		probeOf[i] = alike[key]
	}
	prober{backlog: b, others: b.othersThan(subject)}.runGrid(probes)
	for i, p := range probeOf {
		grid.Timings[i], grid.IsSettled[i] = *p.timing, p.isSettled
	}
	return grid
}

// startKey is equal for new jobs that start at the same time. A run limit counts only where something compares it.
func (b *backlog) startKey(j *engine.Prepared) string {
	if b.usesBooking || j.InQueue.Backfill || j.FollowsClock() || b.HasReservations() {
		return j.Key() + " " + j.RunsAtMost().String()
	}
	return j.Key()
}

func (p prober) runGrid(probes []*probe) {
	together := make([]*probe, len(probes))
	for i, each := range probes {
		together[i] = each
		if each.job.kind.keepsRoom() {
			together[i] = &probe{timing: each.timing, job: each.job.keepingNoRoom(), onlyFirstTurn: true}
		}
	}
	p.run(together, byLimits)
	if p.evidence.any() {
		p.run(together, byEvidence)
	}
	var alone []*probe
	for i, each := range probes {
		if each.isSettled = together[i].isSettled; !each.isSettled && each != together[i] {
			*each.timing = NoTiming
			alone = append(alone, each)
		}
	}
	p.runAll(alone, leastBudget)
}
