package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// The codes of what holds a job whatever the hosts and the limits.
const (
	Held          job.Code = "held"
	QueueInactive job.Code = "queue-inactive"
	QueueWindow   job.Code = "queue-window"
	StartTime     job.Code = "start-time"
	Dependency    job.Code = "dependency"
	ArrayLimit    job.Code = "array-limit"
)

// gate is a check on the whole job that has nothing to do with room. What it finds is a hold.
type gate struct {
	// codes are those of the holds that it can find.
	codes []job.Code
	// find gives nil for a job that it lets through.
	find func(s *Site, j *Prepared) *Obstacle
}

// gates are all asked, so that an answer can name every cause.
var gates = []gate{
	{[]job.Code{Held}, findHeld},
	{[]job.Code{QueueInactive, QueueWindow}, findInactiveQueue},
	{[]job.Code{StartTime}, findStartTime},
	{[]job.Code{Dependency}, findDependency},
	{[]job.Code{ArrayLimit}, findArrayLimit},
	{[]job.Code{Reservation}, findOwnReservation},
}

// IsHold reports whether a code is that of a hold.
func IsHold(code job.Code) bool {
	return slices.ContainsFunc(gates, func(g gate) bool { return slices.Contains(g.codes, code) })
}

// Holds lists what holds the job whatever it asks for.
func (j *Prepared) Holds() (all []Obstacle) {
	for _, g := range gates {
		if j.holdsLifted {
			continue
		}
		if found := g.find(j.site, j); found != nil {
			all = append(all, *found)
		}
	}
	return all
}

// Obstacles lists what holds a choice of the job, whatever the hosts: the holds, and then the limits. c may be nil.
func (j *Prepared) Obstacles(c *cluster.Cluster, choice *Choice) []Obstacle {
	return append(j.Holds(), limitsOn(j, choice, c).exceeded(nil)...)
}

// WithoutHolds is a copy of the job that only limits and hosts can keep from starting.
func (j *Prepared) WithoutHolds() *Prepared {
	lifted := *j
	lifted.holdsLifted = true
	return &lifted
}

func findHeld(_ *Site, j *Prepared) *Obstacle {
	switch {
	case j.Listing != nil && j.Listing.Status == job.HeldInQueue:
		return &Obstacle{Code: Held, At: j.Listing.StatusAt, ClearedBy: Person}
	case j.Held:
		return &Obstacle{Code: Held, At: j.Where("-H"), ClearedBy: Person}
	}
	return nil
}

// BeginsAt is the moment of -b: 0 without one, and Never where it cannot be told.
func (j *Prepared) BeginsAt() clock.Seconds {
	switch {
	case j.Listing != nil && j.Listing.Times.BeginAt < clock.Never:
		return j.Listing.Times.BeginAt
	case j.StartTime == "":
		return 0
	case j.BeginAt == nil:
		return clock.Never
	}
	return j.site.Clock.Next(*j.BeginAt)
}

func findStartTime(_ *Site, j *Prepared) *Obstacle {
	begins := j.BeginsAt()
	if begins <= j.elapsed {
		return nil
	}
	found := &Obstacle{Code: StartTime, At: j.Where("-b"), ClearedBy: Time}
	if begins < clock.Never {
		found.Until = begins
	}
	return found
}

// findArrayLimit leaves a job in a forecast alone, which counts the elements that run itself.
func findArrayLimit(_ *Site, j *Prepared) *Obstacle {
	if j.ArrayLimit == 0 || j.inForecast {
		return nil
	}
	return &Obstacle{Code: ArrayLimit, At: j.Listing.StatusAt, ClearedBy: JobsEnding}
}

// reportedArrayLimit counts the elements that run, if the cluster says that no more may. bjobs prints no %limit.
func (s *Site) reportedArrayLimit(j *Prepared) (running int) {
	isOfArrayLimit := func(line job.ReasonLine) bool { return reportedCode(line) == ArrayLimit }
	if !j.Waiting() || job.Index(j.ID) == "" || !slices.ContainsFunc(j.Listing.Reasons, isOfArrayLimit) {
		return 0
	}
	for _, element := range s.Roster.WithID(job.ArrayID(j.ID)) {
		if s.Roster.Jobs[element].UsesSlots() {
			running++
		}
	}
	return running
}

// Then is the job at a moment of a forecast, with its dependency worked out on its roster as that now is.
func (j *Prepared) Then(moment clock.Seconds) *Prepared {
	later := *j
	later.elapsed, later.inForecast = moment, true
	if j.Dependency != nil {
		later.Awaited = j.dependency.of(j.Dependency)
	}
	return &later
}
