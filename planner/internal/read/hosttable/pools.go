package hosttable

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// Pool is a shared resource, before its hosts are looked up.
type Pool struct {
	cluster.Pool
	// Locations are names of hosts, or ALL.
	Locations []string
}

// placePools gives a cluster its pools. Of two rows for one pool, the later is the fresher.
// A pool outranks the column of the same name, in which bhosts -l repeats it for every host.
func placePools(c *cluster.Cluster, pools []Pool) {
	seen := map[string]bool{}
	for _, pool := range slices.Backward(pools) {
		key := pool.Name + " " + strings.Join(pool.Locations, " ")
		if !pool.Free.Known() || seen[key] || pool.Name == "slots" {
			continue
		}
		seen[key] = true
		pool.Hosts = hostsAt(c, pool.Locations)
		c.Pools = append(c.Pools, pool.Pool)
		delete(c.Resources, pool.Name)
	}
	slices.Reverse(c.Pools)
}

// hostsAt gives nil for all hosts, and an empty list for none.
func hostsAt(c *cluster.Cluster, locations []string) []int32 {
	if slices.Contains(locations, "ALL") {
		return nil
	}
	hosts := []int32{}
	for _, name := range locations {
		if host, found := c.Find(name); found {
			hosts = append(hosts, int32(host))
		}
	}
	return hosts
}
