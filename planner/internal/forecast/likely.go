package forecast

import (
	"math"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// evidence is how long each user's finished jobs ran. Each list is sorted.
type evidence struct {
	// fractions are of each job's run limit.
	fractions map[string][]float64
	runTimes  map[userInQueue][]float64
}

type userInQueue struct{ user, queue string }

// leastEvidence is the fewest finished jobs that a median is taken of.
const leastEvidence = 3

func newEvidence(finished []job.FinishedJob) evidence {
	e := evidence{map[string][]float64{}, map[userInQueue][]float64{}}
	for _, j := range finished {
		if j.RunLimit > 0 {
			e.fractions[j.User] = append(e.fractions[j.User], min(1, float64(j.Ran)/float64(j.RunLimit)))
		}
		key := userInQueue{j.User, j.Option("-q")}
		e.runTimes[key] = append(e.runTimes[key], float64(j.Ran))
	}
	keepSorted(e.fractions)
	keepSorted(e.runTimes)
	return e
}

// keepSorted drops the lists that are too short.
func keepSorted[Key comparable](lists map[Key][]float64) {
	for key, list := range lists {
		slices.Sort(list)
		if len(list) < leastEvidence {
			delete(lists, key)
		}
	}
}

func (e evidence) any() bool { return len(e.fractions)+len(e.runTimes) > 0 }

// about gives the evidence on a job, and the seconds that one of it stands for.
func (e evidence) about(user, queue string, limit clock.Seconds) (sorted []float64, unit float64) {
	if limit > 0 {
		return e.fractions[user], float64(limit)
	}
	return e.runTimes[userInQueue{user, queue}], 1
}

func median(sorted []float64) float64 { return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2 }

// lengthOf is how long a pending job is likely to run, or 0 without evidence.
func (e evidence) lengthOf(j *engine.Prepared) clock.Seconds {
	sorted, unit := e.about(j.User, j.Queue, j.RunLimit)
	if sorted == nil {
		return 0
	}
	return max(1, clock.Seconds(math.Round(median(sorted)*unit)))
}

// endOf counts only the finished jobs that ran longer than this one has. With none, it is about to end.
func (e evidence) endOf(running *job.RunningJob) (end clock.Seconds, isKnown bool) {
	sorted, unit := e.about(running.User, running.Option("-q"), running.RunLimit)
	if sorted == nil || running.Started == clock.Never {
		return running.End, false
	}
	soFar := float64(-running.Started) / unit
	longer := sorted[sort.Search(len(sorted), func(i int) bool { return sorted[i] > soFar }):]
	if len(longer) == 0 {
		return 1, true
	}
	return max(1, running.Started+clock.Seconds(math.Round(median(longer)*unit))), true
}
