package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
)

// ticks are the moments at which a cycle may run. In a large and varied backlog they grow apart, by 1% of the time
// from now. They are the same whichever jobs are asked about.
type ticks struct{ longest, last clock.Seconds }

// longestTick is 0 for a backlog whose cycles are cheap. Each job's room lies idle until the next tick, and those
// waits add up, so a tick stays short beside most jobs.
func longestTick(jobs []waitingJob) clock.Seconds {
	const manyJobs, manyKinds = 1000, 200
	kinds := map[*kind]bool{}
	var lengths []clock.Seconds
	for i := range jobs {
		if k := jobs[i].kind; k != nil {
			kinds[k] = true
			lengths = append(lengths, k.routes[0].RunsFor())
		}
	}
	if len(jobs) <= manyJobs || len(kinds) <= manyKinds {
		return 0
	}
	slices.Sort(lengths)
	return min(clock.Hour, lengths[len(lengths)/4]/10)
}

func (t *ticks) atOrAfter(moment clock.Seconds) clock.Seconds {
	if t.longest == 0 {
		return moment
	}
	for t.last < moment && t.last/100 < t.longest {
		t.last += max(1, t.last/100)
	}
	if behind := moment - t.last; behind > 0 {
		t.last += (behind + t.longest - 1) / t.longest * t.longest
	}
	return t.last
}
