package job

import "github.com/spanplan/spanplan/planner/internal/clock"

// Times is a listed job's history on the site's clock. A moment that is not known is Never.
type Times struct {
	Submitted, Started clock.Seconds
	// BeginAt is that of -b, and Predicted is the start that the cluster itself expects.
	BeginAt, Predicted clock.Seconds
}

// NoTimes is those of a job of which none is known.
var NoTimes = Times{clock.Never, clock.Never, clock.Never, clock.Never}

// FinishedJob is how long a job ran that has ended.
type FinishedJob struct {
	*Record
	// RunLimit is 0 for a job without one.
	Ran, RunLimit clock.Seconds
}
