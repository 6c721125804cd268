package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// Per is how an amount is charged.
type Per uint8

// The ways to charge.
const (
	PerTask Per = iota
	PerHost
	PerJob
)

// Need is one resource that the job reserves.
type Need struct {
	Resource string
	Amount   amount.Amount
	Per      Per
	// Model is the GPU model wanted, in place of an amount.
	Model string
	// Pooled needs draw on a pool that hosts share. Tested ones are not used up.
	Pooled, Tested bool
	Item           resreq.Item
	// FromGPU is set when it was written in -gpu.
	FromGPU bool
}

// Charge is what that many tasks on that many hosts take.
func (n *Need) Charge(tasks, hosts int) amount.Amount {
	switch {
	case n.Tested:
		return 0
	case n.Per == PerTask:
		return n.Amount * amount.Amount(tasks)
	case n.Per == PerHost:
		return n.Amount * amount.Amount(hosts)
	}
	return n.Amount
}

// oneSlot is shared, as nearly every limit asks nearly every term for it.
var oneSlot = Need{Resource: "slots", Amount: amount.One}

// Need is the term's need of a resource, slots and the job itself included, or nil.
func (t *Term) Need(resource string) *Need {
	switch {
	case resource == "slots" && t.Cores == 1:
		return &oneSlot
	case resource == "slots":
		return &Need{Resource: resource, Amount: amount.Of(t.Cores)}
	case resource == policy.Jobs:
		return &Need{Resource: resource, Amount: amount.One, Per: PerJob}
	}
	if i := slices.IndexFunc(t.Needs, func(n Need) bool { return n.Resource == resource }); i >= 0 {
		return &t.Needs[i]
	}
	return nil
}

// Takes reports whether some choice of the job holds a resource.
func (j *Prepared) Takes(resource string) bool {
	everyTermDoes := resource == "slots" || resource == policy.Jobs
	return j.anyTerm(func(t *Term) bool { return everyTermDoes || t.Need(resource) != nil })
}

// fit gives the most tasks that a need lets a host take, and whether the table says so.
func (n *Need) fit(c *cluster.Cluster) func(host int) (tasks int, known bool) {
	if n.Model != "" {
		models := c.Attributes[n.Resource]
		return func(host int) (int, bool) {
			model, known := models.At(host)
			if known && !isModel(model, n.Model) {
				return 0, true
			}
			return amount.MaxTasks, known
		}
	}
	resource := c.Resources[n.Resource]
	return func(host int) (int, bool) {
		free, known := resource.Available(host)
		switch {
		case n.Per == PerTask:
			return free.Times(n.Amount), known
		case free < n.Amount:
			return 0, known
		}
		return amount.MaxTasks, known
	}
}

// HasRoomOn checks a part against the host's own resources.
func (t *Term) HasRoomOn(c *cluster.Cluster, host, tasks int, isFirstHost bool) bool {
	if free, _ := c.Slots().Available(host); free < amount.Of(tasks*t.Cores) {
		return false
	}
	for i := range t.Needs {
		need := &t.Needs[i]
		if need.Pooled || need.Tested || (need.Per == PerJob && !isFirstHost) {
			continue
		}
		if free, _ := c.Resources[need.Resource].Available(host); free < need.Charge(tasks, 1) {
			return false
		}
	}
	return true
}

// Charges lists all that the attempt's placement takes.
func (a *Attempt) Charges(c *cluster.Cluster) (charges []cluster.Charge) {
	for i, outcome := range a.ByTerm() {
		charges = append(charges, a.Choice.Terms[i].Charges(c, outcome.Parts())...)
	}
	return charges
}

// Charges lists what the parts of one term take.
func (t *Term) Charges(c *cluster.Cluster, parts []place.Part) (charges []cluster.Charge) {
	for _, part := range parts {
		charges = append(charges, cluster.OnHost(part.Host, "slots", amount.Of(part.Tasks*t.Cores)))
	}
	for _, need := range t.Needs {
		if need.Tested {
			continue
		}
		var poolOf []int32
		if need.Pooled {
			poolOf = c.PoolOf(need.Resource)
		}
		// An amount for the whole job is paid once in each pool, or else on the first host.
		paid := map[int]bool{}
		for _, part := range parts {
			charge := cluster.OnHost(part.Host, need.Resource, need.Charge(part.Tasks, 1))
			if need.Pooled {
				charge.Host = -1
				charge.Pool = int(poolOf[part.Host])
			}
			if need.Per != PerJob || !paid[charge.Pool] {
				charges = append(charges, charge)
				paid[charge.Pool] = true
			}
		}
	}
	return charges
}
