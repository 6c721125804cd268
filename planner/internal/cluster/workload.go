package cluster

import "github.com/spanplan/spanplan/planner/internal/amount"

// RunningJob is a job of the workload. The host table already counts it: this
// says who holds what, and when it comes back.
type RunningJob struct {
	// Name is the job's id. Any of the others is "" where the paste does not give it.
	Name, User, Project, Queue, Application string
	Holdings                                []Holding
	// PerTask is what each task holds beside its slot.
	PerTask map[string]amount.Amount
	// TimeLeft is in seconds, and negative for a job that never ends.
	TimeLeft int64
	// Returns is what its end gives back: no more than the table shows in use.
	Returns []Release
}

// Holding is the slots that a job holds on a host. Host is -1 for one that is
// not in the table.
type Holding struct {
	Host, Slots int
	// OwnGPUs is the GPUs there that the job shares with no other.
	OwnGPUs amount.Amount
}

// Each is what one task holds of a resource.
func (j *RunningJob) Each(resource string) amount.Amount {
	if resource == "slots" {
		return amount.One
	}
	return j.PerTask[resource]
}

// Total is what the job holds of a resource on all its hosts.
func (j *RunningJob) Total(resource string) (total amount.Amount) {
	for _, holding := range j.Holdings {
		total += amount.Amount(holding.Slots) * j.Each(resource)
	}
	return total
}

// AccountedFor reports whether some running jobs hold every slot that is in use on the hosts.
func (c *Cluster) AccountedFor(workload []RunningJob) bool {
	held := make([]int, c.Len())
	for i := range workload {
		for _, holding := range workload[i].Holdings {
			if holding.Host >= 0 {
				held[holding.Host] += holding.Slots
			}
		}
	}
	for host, state := range c.States {
		inUse := c.Slots().TotalAt(host) - c.Slots().FreeAt(host)
		// A host that is down often prints no numbers.
		if inUse > amount.Of(held[host]) || (!inUse.Known() && state != Unavailable) {
			return false
		}
	}
	return !c.Partial
}
