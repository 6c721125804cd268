package cluster

import "github.com/spanplan/spanplan/planner/internal/amount"

// Charge is an amount that a job takes from a host or from a pool.
type Charge struct {
	// Host is -1 for a pool or for a host that the table lacks, and Pool is -1 for a host.
	Host, Pool int
	Resource   string
	Amount     amount.Amount
}

// OnHost is a charge on a host.
func OnHost(host int, resource string, taken amount.Amount) Charge {
	return Charge{Host: host, Pool: -1, Resource: resource, Amount: taken}
}
