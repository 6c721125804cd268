package read

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// SharedGPUs is the GPUs on each host that a job may share, less those that running jobs hold for themselves.
// bhosts -gpu does not tell those from the others, but the jobs' own requests do.
func SharedGPUs(c *cluster.Cluster, workload []job.RunningJob) []amount.Amount {
	if c.SharedGPUs == nil || c.SharingKnown {
		return c.SharedGPUs
	}
	shared := slices.Clone(c.SharedGPUs)
	for i := range workload {
		for _, allocation := range workload[i].Allocations {
			host := allocation.Host
			if allocation.OwnGPUs > 0 && host >= 0 && shared[host].Known() {
				// The table may be newer than the list of jobs, and a GPU that it shows idle is free.
				shared[host] = max(shared[host]-allocation.OwnGPUs, c.Resources["gpus"].FreeAt(host).Or(0))
			}
		}
	}
	return shared
}

// noteOwnGPUs tells each allocation of a job how many GPUs its -gpu keeps others off.
func noteOwnGPUs(allocations []job.Allocation, request string) {
	if request == "" {
		return
	}
	items := resreq.ParseGPU(source.Verbatim(source.Job, 0, request), &source.Report{})
	if !slices.ContainsFunc(items, resreq.Item.ForbidsSharing) {
		return
	}
	count := items[0]
	for i := range allocations {
		allocations[i].OwnGPUs = count.Phases[0].In(amount.One)
		if count.Per == "task" {
			allocations[i].OwnGPUs *= amount.Amount(allocations[i].Slots)
		}
	}
}
