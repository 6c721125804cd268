package planner

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read"
)

// isIdle reports whether Loader.Idle applies. Hosts that an input brings are meant as they stand.
func (s *Snapshot) isIdle() bool { return s.wantsIdle && !s.own.bringsHosts() }

// makeIdle ends the jobs of the cluster file, and frees its hosts. Those that are closed or down stay so.
func makeIdle(site *read.Contents) {
	isOfCluster := func(listed *job.Record) bool { return listed.At.Input.IsInCluster() }
	site.Jobs = slices.DeleteFunc(slices.Clone(site.Jobs), isOfCluster)
	site.ListsJobs = true
	if site.Cluster == nil {
		return
	}
	idle, _ := site.Cluster.Recovered(cluster.JobsEnd, site.Cluster.ResourceNames())
	for i := range idle.Pools {
		idle.Pools[i].Reserved = 0
	}
	if idle.SharedGPUs != nil {
		idle.SharedGPUs = idle.Resources["gpus"].Free
	}
	site.Cluster = idle
}
