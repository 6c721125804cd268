package engine

import "slices"

// Without is the site as it would be had one job of its workload not started.
func (s *Site) Without(at int) Site {
	running := &s.Workload[at]
	without := *s
	if s.Cluster != nil {
		without.Cluster = s.Cluster.Released(running.Returns)
	}
	for _, charge := range running.Charges {
		if charge.Pool >= 0 {
			pool := &without.Cluster.Pools[charge.Pool]
			returned := min(charge.Amount, pool.Reserved)
			pool.Free, pool.Reserved = pool.Free+returned, pool.Reserved-returned
		}
	}
	without.Workload = slices.Delete(slices.Clone(s.Workload), at, at+1)
	without.Use = s.Limits.Tally(without.Cluster, without.Workload)
	without.Use.TakeFromPrinted(s.Limits.CountingRunning(running), running)
	return without
}
