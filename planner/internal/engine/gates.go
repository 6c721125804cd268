package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// The codes of what holds a job whatever the hosts and the limits.
const (
	Held          job.Code = "held"
	QueueInactive job.Code = "queue-inactive"
	QueueWindow   job.Code = "queue-window"
	StartTime     job.Code = "start-time"
	Dependency    job.Code = "dependency"
	// ArrayLimit is found by a forecast, or reported by the cluster.
	ArrayLimit job.Code = "array-limit"
)

// gate is a check on the whole job that has nothing to do with room. What it finds is a hold.
type gate struct {
	// codes are those of the holds that it can find.
	codes []job.Code
	// find gives nil for a job that it lets through. It is nil for a hold that only a forecast or the cluster finds.
	find func(s *Site, j *Prepared) *Obstacle
}

// gates are all asked, so that an answer can name every cause.
var gates = []gate{
	{[]job.Code{Held}, findHeld},
	{[]job.Code{QueueInactive, QueueWindow}, findInactiveQueue},
	{[]job.Code{StartTime}, findStartTime},
	{[]job.Code{Dependency}, findDependency},
	{[]job.Code{ArrayLimit}, nil},
}

// IsHold reports whether a code is that of a hold.
func IsHold(code job.Code) bool {
	return slices.ContainsFunc(gates, func(g gate) bool { return slices.Contains(g.codes, code) })
}

// Holds lists what holds the job whatever it asks for.
func (j *Prepared) Holds() (all []Obstacle) {
	for _, g := range gates {
		if j.holdsLifted || g.find == nil {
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

// findInactiveQueue goes by the status that was printed. The planner has no clock, so it never works out a window.
func findInactiveQueue(_ *Site, j *Prepared) *Obstacle {
	at := j.At["-q"].Or(j.InQueue.StatusAt)
	switch j.InQueue.Activity {
	case policy.InactiveByAdmin:
		return &Obstacle{Code: QueueInactive, At: at, ClearedBy: Person}
	case policy.InactiveByWindow:
		return &Obstacle{Code: QueueWindow, At: at, ClearedBy: Time}
	case policy.Inactive:
		return &Obstacle{Code: QueueInactive, At: at, ClearedBy: NotKnown}
	}
	return nil
}

func findStartTime(_ *Site, j *Prepared) *Obstacle {
	if j.StartTime == "" {
		return nil
	}
	return &Obstacle{Code: StartTime, At: j.Where("-b"), ClearedBy: Time}
}
