package job

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// RunningJob is a job of the workload, with its hosts looked up. The host table already counts it: this
// says who has what, and when it comes back.
type RunningJob struct {
	*Record
	// Label is the job's id, or its number in a table that gives none.
	Label       string
	Allocations []Allocation
	// Charges is all that it is known to use.
	Charges []cluster.Charge
	// ShowsRequest is set when those have all that it reserves.
	ShowsRequest bool
	// Started and End are Never where they are not known. End is never past: a job beyond its limit is about to end.
	Started, End clock.Seconds
	// RunLimit is in wall time on its hosts, and 0 without one.
	RunLimit clock.Seconds
	// Returns is what its end gives back: no more than the table shows in use.
	Returns []cluster.Release
}

// Allocation is the slots that a job has on a host. Host is -1 for one that is not in the table.
type Allocation struct {
	Host, Slots int
	// OwnGPUs is the GPUs there that the job shares with no other.
	OwnGPUs amount.Amount
}

// Tells reports whether it is known how much of a resource the job uses.
func (j *RunningJob) Tells(resource string) bool {
	_, given := j.PerTask[resource]
	return given || j.ShowsRequest || resource == "slots"
}

// Total is what the job uses of a resource on all its hosts.
func (j *RunningJob) Total(resource string) (total amount.Amount) {
	for _, charge := range j.Charges {
		if charge.Resource == resource {
			total += charge.Amount
		}
	}
	return total
}

// AccountFor reports whether some running jobs have every slot that is in use on the hosts.
func AccountFor(workload []RunningJob, c *cluster.Cluster) bool {
	listed := make([]int, c.Len())
	for i := range workload {
		for _, allocation := range workload[i].Allocations {
			if allocation.Host >= 0 {
				listed[allocation.Host] += allocation.Slots
			}
		}
	}
	for host, state := range c.States {
		inUse := c.Slots().TotalAt(host) - c.Slots().FreeAt(host)
		// A host that is down often prints no numbers.
		if inUse > amount.Of(listed[host]) || (!inUse.Known() && state != cluster.Unavailable) {
			return false
		}
	}
	return !c.Partial
}

// HostNames lists the hosts that the job is on. c may be nil.
func (j *RunningJob) HostNames(c *cluster.Cluster) (names []string) {
	for _, on := range j.Allocations {
		if on.Host >= 0 && !slices.Contains(names, c.Names[on.Host]) {
			names = append(names, c.Names[on.Host])
		}
	}
	return names
}
