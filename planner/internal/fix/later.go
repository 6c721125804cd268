package fix

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// This file proposes changes for a job that no change lets start now. A forecast tells which are worth making.

// ShorterRun proposes the longest run limit that ends before the slots kept from the job are needed.
func ShorterRun(s *Search, why diagnose.Cause) []Edit {
	longest := s.job.RunsAtMost()
	for _, kept := range why.Kept {
		if kept.Code == engine.Reservation || s.job.InQueue.Backfill {
			longest = min(longest, kept.During.From)
		}
	}
	// The snapshot is a little old by the time that anyone acts on it.
	longest -= min(longest/10, 5*clock.Minute)
	if longest < clock.Minute || longest >= s.job.RunsAtMost() || longest > clock.Never/2 {
		return nil
	}
	return []Edit{runningFor(longest)}
}

func runningFor(limit clock.Seconds) Edit {
	limit -= limit % clock.Minute
	return Edit{Kind: ShortenRunLimit, RunLimit: limit}.setting("-W", job.Minutes(limit))
}

// SameSize lists variants that keep the job's size, and may start sooner: a shorter run limit, another queue or
// another span.
func (j *Submitted) SameSize() []Fix {
	s := j.newSearch(mostTrials)
	edits := LikeEarlierRuns(s, diagnose.Cause{})
	// A limit that earlier runs bear out is better than a guess.
	if !slices.ContainsFunc(edits, func(e Edit) bool { return e.sets("-W") }) {
		edits = append(edits, s.shorterRuns()...)
	}
	edits = slices.Concat(edits, OtherQueues(s, diagnose.Cause{}), s.looserSpans())
	var variants []Fix
	for _, edit := range edits {
		if trial := s.try(edit); trial.Verdict == result.Fits || trial.Verdict == result.Pends {
			variants = append(variants, Fix{Edits: []Edit{edit}, Trial: trial})
		}
	}
	return variants
}

// shorterRuns halves the run limit a few times, where a limit bears on a start at all.
func (s *Search) shorterRuns() (edits []Edit) {
	limit := s.job.RunsAtMost()
	someReserve := slices.ContainsFunc(s.of.Site.Policy.Queues, func(q *policy.Queue) bool { return q.Reserve })
	mayBackfill := someReserve && (s.job.InQueue.Backfill || !s.job.InQueue.Pasted)
	if limit == clock.Never || (!mayBackfill && !s.job.Routed && !s.of.Site.HasReservations()) {
		return nil
	}
	for shorter := limit / 2; shorter >= max(clock.Minute, limit/8); shorter /= 2 {
		edits = append(edits, runningFor(shorter))
	}
	return edits
}

// looserSpans halves the tasks on each host, and then drops the span.
func (s *Search) looserSpans() (edits []Edit) {
	choice := s.choice()
	t := choice.Terms[0]
	if choice.IsCompound() || s.job.Nodes > 0 || t.Span == nil || t.Span.PtileVaries() || t.Part() == 1 {
		return nil
	}
	if half := t.Part() / 2; half > 1 && t.Counts.Min()%half == 0 && t.Layout.Block == 0 {
		edits = append(edits, withSpan(t, resreq.Span{Ptile: half}))
	}
	return append(edits, withoutSpan(t))
}

// Ever finds the most of a job that can ever start, and a queue where all of it can, by a search on idle hosts.
func (j *Submitted) Ever() []Fix {
	const most = 3
	idle := *j
	idle.World, idle.Job = diagnose.Idle(j.World, j.Job)
	idle.Try = j.TryIdle
	decision := idle.World.Decide(idle.Job, 0)
	if decision.Winner != nil {
		return nil
	}
	found := idle.Against([]diagnose.Cause{diagnose.Find(idle.World, idle.Job, decision.Attempts[0])})
	found = slices.DeleteFunc(found, func(f Fix) bool { return f.Edits[0].Kind == AskForRange })
	if !slices.ContainsFunc(found, Fix.ChangesQueue) {
		found = append(found, idle.anyQueue()...)
	}
	slices.SortStableFunc(found, func(a, b Fix) int { return cmp.Compare(b.Keeps(), a.Keeps()) })
	if move := slices.IndexFunc(found, Fix.ChangesQueue); move >= most {
		found[most-1] = found[move]
	}
	return ranked(found[:min(len(found), most)])
}

// anyQueue tries every queue of a site that has many, as a job that can never start must hear of one where it can.
func (j *Submitted) anyQueue() []Fix {
	const mostQueues = 200
	s := j.newSearch(mostQueues, result.Fits)
	s.mostQueues = mostQueues
	for _, edit := range OtherQueues(s, diagnose.Cause{}) {
		if s.offer(edit) {
			break
		}
	}
	return s.fixes
}

// Soonest keeps, of variants that were timed, the best of each kind that starts clearly before some moment.
// Of two that start together, the earlier in the list gives up less.
func Soonest(variants []Fix, before clock.Seconds) (kept []Fix) {
	if before < clock.Never {
		before -= max(clock.Minute, before/20) - 1
	}
	variants = slices.Clone(variants)
	slices.SortStableFunc(variants, func(a, b Fix) int { return cmp.Compare(a.Start, b.Start) })
	for _, variant := range variants {
		isAlike := func(other Fix) bool { return other.option() == variant.option() }
		if variant.Start < before && !slices.ContainsFunc(kept, isAlike) {
			kept = append(kept, variant)
		}
	}
	return kept
}

// Unrivalled drops the variants that start no sooner than a fix of the same option, which keeps as much of the job.
func Unrivalled(variants, fixes []Fix) []Fix {
	return slices.DeleteFunc(variants, func(variant Fix) bool {
		return slices.ContainsFunc(fixes, func(f Fix) bool {
			return f.IsLike(variant) && f.Keeps() == 1 && f.Start <= variant.Start
		})
	})
}

// Without drops the variants that some fixes have already.
func Without(variants, fixes []Fix) []Fix {
	return slices.DeleteFunc(variants, func(variant Fix) bool {
		return slices.ContainsFunc(fixes, func(f Fix) bool {
			return f.Text == variant.Text || (f.option() == "-W" && variant.option() == "-W")
		})
	})
}
