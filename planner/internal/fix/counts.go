package fix

import (
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// FewerTasks proposes the largest count that fits, and a range that starts there.
func FewerTasks(s *Search, _ diagnose.Cause) []Edit {
	choice := s.choice()
	below := choice.Counts.Min() - 1
	if below < 1 {
		return nil
	}
	if s.job.Nodes > 0 {
		return s.fewerHosts(below)
	}
	tasks := max(s.mostTasks(below), s.mostTasksUnderPtile(below))
	if tasks == 0 {
		return nil
	}
	asRange := Edit{Kind: AskForRange, Count: tasks, Lost: below + 1 - tasks, Term: choice.Terms[0]}
	return []Edit{s.fewerTasks(tasks), asRange.setting("-n", job.Counts(tasks, choice.High))}
}

func (s *Search) fewerHosts(most int) []Edit {
	hosts := s.mostTasksUnderPtile(most)
	if hosts == 0 {
		return nil
	}
	edit := Edit{Kind: AskForHosts, Count: hosts, Lost: s.job.Nodes - hosts}
	return []Edit{edit.setting("-nnodes", strconv.Itoa(hosts))}
}

// mostTasks is the largest count up to most that fits after the edits, or 0.
func (s *Search) mostTasks(most int, edits ...Edit) int {
	asRange := setting(AskForRange, "-n", job.Counts(1, most))
	return s.try(append(slices.Clone(edits), asRange)...).Tasks
}

// mostTasksUnderPtile finds the counts that a range under ptile skips, but that -n can ask for outright.
func (s *Search) mostTasksUnderPtile(most int) int {
	choice := s.choice()
	if len(choice.Terms) > 1 || choice.Terms[0].Layout.Ptile == 0 {
		return 0
	}
	loose := choice.Edited(func(t *engine.Term) { t.Counts = place.Allowed(1, most, t.Layout, true) })
	loose.Counts = loose.Terms[0].Counts
	if loose.Counts == nil {
		return 0
	}
	return s.of.World.Decide(s.job.WithoutHolds().Only(loose), engine.CountOnly).Tasks()
}

func (s *Search) fewerTasks(tasks int) Edit {
	edit := askFor(tasks)
	edit.Lost = s.choice().Counts.Min() - tasks
	return edit
}

func askFor(tasks int) Edit {
	return Edit{Kind: AskForTasks, Count: tasks}.setting("-n", strconv.Itoa(tasks))
}

// NearestCounts lists the valid counts just below and just above a refused -n, the nearer first.
func NearestCounts(j *engine.Prepared, choice *engine.Choice) []int {
	if choice.Fault == engine.NoFault {
		return nil
	}
	written := choice.Alternative.Terms
	fixed := choice.FixedTasks()
	if written[len(written)-1].Count > 0 {
		return []int{fixed}
	}
	low, high := 1, amount.MaxTasks
	for _, limit := range j.TaskLimits {
		low = max(low, limit.Min)
		high = min(high, limit.Max)
	}
	layout := choice.Terms[len(choice.Terms)-1].Layout.Limited(j.InQueue.HostLimit)
	between := func(from, to int) place.Counts {
		return place.Allowed(max(1, from-fixed), to-fixed, layout, true).Plus(fixed)
	}
	below := between(low, min(high, choice.Low-1)).Max()
	above := between(max(low, choice.High+1), high).Min()
	counts := []int{below, above}
	if above-choice.High < choice.Low-below {
		slices.Reverse(counts)
	}
	return slices.DeleteFunc(counts, func(n int) bool { return n == 0 })
}
