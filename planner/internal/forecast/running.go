package forecast

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// This file keeps the list of the jobs that run.

// happening is a job's start or its end.
type happening struct {
	*run
	isEnd bool
}

// addWorkload sorts first, so that no list is inserted into.
func (sim *simulation) addWorkload(by lengths) {
	runs := make([]*run, len(sim.Workload))
	for i := range sim.Workload {
		running := &sim.Workload[i]
		r := &run{running: running, id: running.Label, start: running.Started, taken: sim.ofRunning[i]}
		r.end, r.expectedEnd = running.End, running.End
		if by == byEvidence {
			end, isKnown := sim.evidence.endOf(running)
			r.end = end
			sim.usesEvidence = sim.usesEvidence || isKnown
		}
		runs[i] = r
	}
	// A reserver then need not insert into its lists.
	slices.SortStableFunc(runs, func(a, b *run) int { return cmp.Compare(a.end, b.end) })
	for _, r := range runs {
		sim.noteBegun(r)
	}
	sim.running = runs
}

// byEnd is a heap with the run that ends first on top.
type byEnd []*run

func (h *byEnd) Len() int           { return len(*h) }
func (h *byEnd) Less(i, j int) bool { return (*h)[i].end < (*h)[j].end }
func (h *byEnd) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *byEnd) Push(r any)         { *h = append(*h, r.(*run)) }

func (h *byEnd) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func (sim *simulation) addRunning(r *run) {
	heap.Push(&sim.running, r)
	sim.noteBegun(r)
	if sim.keepsHistory {
		sim.history = append(sim.history, happening{r, false})
	}
}

func (sim *simulation) noteBegun(r *run) {
	sim.entriesHeld += len(r.taken)
	sim.order.began(r)
	sim.reserver.began(r)
	sim.noteStatus(r, job.Running)
}

func (sim *simulation) nextEnd() clock.Seconds {
	if len(sim.running) == 0 {
		return clock.Never
	}
	return sim.running[0].end
}

// endNext ends the running job that ends first.
func (sim *simulation) endNext() {
	ended := heap.Pop(&sim.running).(*run)
	sim.lastChange = sim.now
	sim.giveBack(ended.taken)
	sim.order.ended(ended)
	sim.reserver.ended(ended)
	sim.noteStatus(ended, job.Done)
	if sim.keepsHistory {
		sim.history = append(sim.history, happening{ended, true})
		return
	}
	sim.entriesHeld -= len(ended.taken)
	ended.taken = nil
}

// slots is those that a run holds.
func (r *run) slots() int {
	if r.running != nil {
		return r.running.Total("slots").Whole()
	}
	return r.tasks
}

// letGoOfListedReservations frees the slots that pending jobs have reserved, as every cycle begins by doing.
func (sim *simulation) letGoOfListedReservations() {
	for _, holder := range sim.Holders {
		var charges []cluster.Charge
		var kept entries
		for _, slots := range holder.Slots {
			charges = append(charges, cluster.OnHost(slots.Host, "slots", slots.Amount))
			kept = append(kept, entry{slots.Host, slots.Amount})
		}
		record := sim.roster.Jobs[sim.roster.WithID(holder.Name)[0]]
		for _, counter := range sim.limits.CountingRunning(&job.RunningJob{Record: record}) {
			// Only a use that the cluster printed includes reserved slots.
			_, isOpen := sim.ofCounter[counter]
			if isOpen && counter.Resource == "slots" && sim.Use.Of(counter).Printed {
				kept = sim.appendUnder(kept, counter, charges)
			}
		}
		sim.giveBack(kept)
	}
}
