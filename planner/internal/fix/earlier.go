package fix

import (
	"math"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// This file asks for less where earlier runs of the same job used under half.

// Evidence is the most that some earlier runs used.
type Evidence struct {
	// Runs counts those that succeeded.
	Runs   int
	Memory amount.Amount
	Time   clock.Seconds
}

// margin is how much more than the most that was used is asked for.
const margin = 1.5

// LikeEarlierRuns proposes less memory and a shorter run limit, each if the job's earlier runs show that it will do.
func LikeEarlierRuns(s *Search, _ diagnose.Cause) (edits []Edit) {
	memory, time := s.earlierRuns()
	if edit, ok := s.memoryAsUsed(memory); ok {
		edits = append(edits, edit)
	}
	if limit := s.job.RunsAtMost(); time.Runs > 0 && limit < clock.Never && 2*time.Time < limit {
		const step = 5 * clock.Minute
		shorter := (clock.Seconds(float64(time.Time)*margin)/step + 1) * step
		if shorter < limit {
			edit := Edit{Kind: RunAsLongAsBefore, RunLimit: shorter, Evidence: time}
			edits = append(edits, edit.setting("-W", job.Minutes(shorter)))
		}
	}
	return edits
}

// earlierRuns goes through the finished jobs of the same user, name and task count. One that failed proves no need,
// but the need is at least what it used. Where that is not shown of one killed at a limit, nothing is known.
func (s *Search) earlierRuns() (memory, time Evidence) {
	name := s.of.Written.Name
	if listing := s.of.Written.Listing; listing != nil {
		name = job.PlainName(listing.Name)
	}
	if name == "" || s.job.User == "" {
		return memory, time
	}
	tasks := job.Counts(max(1, s.of.Written.Min), max(1, s.of.Written.Max))
	memoryIsOpen := false
	for _, run := range s.of.Site.Finished {
		if run.User != s.job.User || withoutIndex(run.Name) != withoutIndex(name) || !hadTasks(run.Record, tasks) {
			continue
		}
		ending := run.Ending()
		memory.Memory = max(memory.Memory, ending.PeakMemory)
		time.Time = max(time.Time, run.Ran)
		if ending.LackedMemory() {
			memory.Memory = max(memory.Memory, ending.MemoryLimit)
			memoryIsOpen = memoryIsOpen || max(ending.PeakMemory, ending.MemoryLimit) == 0
		}
		if ending.Succeeded {
			time.Runs++
		}
		if ending.Succeeded && ending.PeakMemory > 0 {
			memory.Runs++
		}
	}
	if memoryIsOpen {
		memory = Evidence{}
	}
	return memory, time
}

func withoutIndex(name string) string {
	start, _, _ := strings.Cut(name, "[")
	return start
}

// hadTasks takes a list that shows no counts at its word.
func hadTasks(run *job.Record, tasks string) bool {
	count := run.Option("-n")
	return count == tasks || (count == "" && (tasks == "1" || !run.HasRequest))
}

func (s *Search) memoryAsUsed(used Evidence) (edit Edit, ok bool) {
	choice := s.choice()
	need := choice.Terms[0].Need("mem")
	if used.Runs == 0 || need == nil || choice.IsCompound() {
		return edit, false
	}
	// The peak is that of the whole job, and may all have been on one host.
	shares := amount.Amount(1)
	if need.Per == engine.PerTask {
		shares = amount.Amount(max(1, choice.Low))
	}
	reserved := roundedUp(used.Memory * margin / shares)
	if 2*used.Memory >= need.Amount*shares || reserved >= need.Amount {
		return edit, false
	}
	own := s.job.MemoryLimitIn(s.job.Settings.Unit)
	if own == 0 && s.job.Listing != nil {
		own = s.job.Listing.MemoryLimit
	}
	// A site may count -M for the whole job, so it stays above the whole peak.
	limit := roundedUp(used.Memory * margin)
	if limit >= own {
		limit = 0
	}
	return s.withMemory(Edit{Kind: ReserveAsBefore, Evidence: used}, need, reserved, limit), true
}

// roundedUp is a size that a person would write.
func roundedUp(size amount.Amount) amount.Amount {
	step := 100 * amount.MB
	if size > amount.GB {
		step = amount.GB
	}
	return amount.Amount(math.Ceil(float64(size/step))) * step
}
