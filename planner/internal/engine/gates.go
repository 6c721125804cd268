package engine

import (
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

// gate is a check on the whole job, whatever hosts it would get.
type gate interface {
	// obstacles lists what keeps out even the smallest count of a choice. c may be nil.
	obstacles(c *cluster.Cluster, j *Job, choice *Choice) []Obstacle
}

// holdGates have nothing to do with room. All gates are asked, so that an answer can name every cause.
var holdGates = []gate{heldGate{}, queueGate{}, startTimeGate{}, dependencyGate{}}

// Holds lists what holds the job whatever it asks for.
func (j *Job) Holds() (all []Obstacle) {
	if j.holdsLifted {
		return nil
	}
	for _, g := range holdGates {
		all = append(all, g.obstacles(nil, j, nil)...)
	}
	return all
}

// Obstacles lists what holds a choice of the job, whatever the hosts: the holds, and then the limits. c may be nil.
func (j *Job) Obstacles(c *cluster.Cluster, choice *Choice) []Obstacle {
	return append(j.Holds(), limitGate{}.obstacles(c, j, choice)...)
}

// WithoutHolds is a copy of the job that only limits and hosts can keep from starting.
func (j *Job) WithoutHolds() *Job {
	lifted := *j
	lifted.holdsLifted = true
	return &lifted
}

type heldGate struct{}

func (heldGate) obstacles(_ *cluster.Cluster, j *Job, _ *Choice) []Obstacle {
	switch {
	case j.Listing != nil && j.Listing.Status == job.HeldInQueue:
		return []Obstacle{{Code: Held, At: j.Listing.StatusAt, ClearedBy: Person}}
	case j.Held:
		return []Obstacle{{Code: Held, At: j.Where("-H"), ClearedBy: Person}}
	}
	return nil
}

// queueGate goes by the status that was printed. The planner has no clock, so it never works out a window.
type queueGate struct{}

func (queueGate) obstacles(_ *cluster.Cluster, j *Job, _ *Choice) []Obstacle {
	at := j.At["-q"].Or(j.InQueue.StatusAt)
	switch j.InQueue.Activity {
	case policy.InactiveByAdmin:
		return []Obstacle{{Code: QueueInactive, At: at, ClearedBy: Person}}
	case policy.InactiveByWindow:
		return []Obstacle{{Code: QueueWindow, At: at, ClearedBy: Time}}
	case policy.Inactive:
		return []Obstacle{{Code: QueueInactive, At: at, ClearedBy: NotKnown}}
	}
	return nil
}

type startTimeGate struct{}

func (startTimeGate) obstacles(_ *cluster.Cluster, j *Job, _ *Choice) []Obstacle {
	if j.StartTime == "" {
		return nil
	}
	return []Obstacle{{Code: StartTime, At: j.Where("-b"), ClearedBy: Time}}
}
