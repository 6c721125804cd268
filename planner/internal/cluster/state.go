package cluster

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
)

// State is what a host's status means for placement.
type State uint8

// The states. Up to Full, a host is a candidate; up to Occupied, it reopens
// when its jobs end.
const (
	Open          State = iota
	Full                // closed only because no slot is free
	Occupied            // too busy, or held by an exclusive job
	OutsideWindow       // closed until its dispatch window opens
	Closed              // by an administrator, or for an unknown cause
	Unavailable         // down, out of reach, or no batch server
)

// StateSet has a bit for each state.
type StateSet uint8

// StatesPresent is the states that some host is in.
func (c *Cluster) StatesPresent() (set StateSet) {
	for _, state := range c.States {
		set |= 1 << state
	}
	return set
}

// StatesOf is the states that some of these hosts are in.
func (c *Cluster) StatesOf(hosts []int32) (set StateSet) {
	for _, host := range hosts {
		set |= 1 << c.States[host]
	}
	return set
}

// Has reports whether any of some states is in the set.
func (set StateSet) Has(states ...State) bool {
	return slices.ContainsFunc(states, func(state State) bool { return set&(1<<state) != 0 })
}

// StateOf reads a status word. known is false for a word that LSF does not print.
func StateOf(status string) (state State, known bool) {
	status = strings.ToLower(status)
	switch status {
	case "ok":
		return Open, true
	case "closed_full":
		return Full, true
	case "busy", "closed_busy", "closed_excl", "closed_cu_excl":
		return Occupied, true
	case "closed_wind", "lockw":
		return OutsideWindow, true
	case "-ok", "locku", "lockm", "lockuw", "-busy", "-locku", "-lockw":
		return Closed, true
	case "unavail", "unreach", "unlicensed":
		return Unavailable, true
	}
	return Closed, strings.HasPrefix(status, "closed")
}

// Borrows reports whether the cluster gets hosts on demand, so that today's hosts prove nothing about tomorrow's.
func (c *Cluster) Borrows() bool {
	return slices.ContainsFunc(c.Status.Values, func(status string) bool {
		return strings.EqualFold(status, "closed_RC")
	})
}

// Recovery is how much of the cluster a what-if gives back.
type Recovery int

// The recoveries, which combine. Each frees every host.
const (
	// JobsEnd does no more. An unknown installed amount counts as today's free amount.
	JobsEnd Recovery = 0
	// HostsReturn brings back closed and unavailable hosts.
	HostsReturn Recovery = 1
	// NoBounds counts an unknown installed amount as unbounded.
	NoBounds Recovery = 2
)

// Needed is a recovery without what would change nothing on this cluster.
func (c *Cluster) Needed(recovery Recovery, resources []string) Recovery {
	if recovery&HostsReturn != 0 && !c.StatesPresent().Has(Closed, Unavailable) {
		recovery &^= HostsReturn
	}
	unsized := func(name string) bool { return c.Resources[name] != nil && !c.Resources[name].Sized() }
	if recovery&NoBounds != 0 && c.Pools == nil && !slices.ContainsFunc(resources, unsized) {
		recovery &^= NoBounds
	}
	return recovery
}

// Sized reports whether every host's installed amount is known.
func (r *Resource) Sized() bool {
	for _, total := range r.Total {
		if !total.Known() {
			return false
		}
	}
	return r.Total != nil
}

// Recovered is the cluster after a recovery. Only the named resources are
// freed. leftOut lists unavailable hosts that stay out as their size is unknown.
func (c *Cluster) Recovered(recovery Recovery, resources []string) (idle *Cluster, leftOut []int) {
	idle = c.Copy()
	idle.Idle = true
	idle.States = make([]State, c.Len()) // all Open
	for host, state := range c.States {
		switch {
		case state <= OutsideWindow:
			// It opens by itself.
		case recovery&HostsReturn == 0:
			idle.States[host] = state
		case state == Unavailable && c.sizeUnknown(host, resources):
			idle.States[host] = state
			leftOut = append(leftOut, host)
		}
	}
	for _, name := range resources {
		now := c.Resources[name]
		if now != nil && !IsLoad(name) && !IsStatic(name) {
			idle.Resources[name] = now.emptied(c.Len(), recovery&NoBounds != 0)
		}
	}
	for i := range idle.Pools {
		// A licence may be in use outside the scheduler, so a pool's size is
		// only known to be at least what is left and what is reserved.
		pool := &idle.Pools[i]
		pool.Free += pool.Reserved
		if recovery&NoBounds != 0 {
			pool.Free = amount.Unbounded()
		}
	}
	return idle, leftOut
}

// NothingInUse reports whether the table shows no job on any open host,
// and all of some resources and of every pool free.
func (c *Cluster) NothingInUse(resources []string) bool {
	for host, state := range c.States {
		if state > OutsideWindow {
			continue
		}
		if runs, known := c.RunsJob(host); runs || !known || state != Open {
			return false
		}
		for _, name := range resources {
			if r := c.Resources[name]; r.FreeAt(host) < r.TotalAt(host) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(c.Pools, func(pool Pool) bool { return pool.Reserved > 0 })
}

// sizeUnknown reports whether a host lacks a number that the table has a column for.
func (c *Cluster) sizeUnknown(host int, resources []string) bool {
	for _, name := range resources {
		r := c.Resources[name]
		hasColumn := r != nil && (r.Total != nil || name == "slots")
		if hasColumn && !r.TotalAt(host).Known() && !r.FreeAt(host).Known() {
			return true
		}
	}
	return false
}

// withinTotal reports whether both amounts are known on every host, and no more is free than installed.
func (r *Resource) withinTotal() bool {
	if r.Free == nil || r.Total == nil {
		return false
	}
	for host, free := range r.Free {
		if !(free <= r.Total[host]) {
			return false
		}
	}
	return true
}

// emptied is the resource with all that is installed free.
func (r *Resource) emptied(hosts int, unbounded bool) *Resource {
	if r.withinTotal() {
		return &Resource{Free: r.Total, Total: r.Total, Size: r.Size}
	}
	free := make([]amount.Amount, hosts)
	for host := range free {
		now := r.FreeAt(host)
		total := r.TotalAt(host)
		switch {
		case now > total: // a table may show more free than installed
			free[host] = now
		case total.Known():
			free[host] = total
		case unbounded:
			free[host] = amount.Unbounded()
		default:
			free[host] = now
		}
	}
	return &Resource{Free: free, Total: r.Total, Size: r.Size}
}

// Release is an amount that a host gives back.
type Release struct {
	Host     int
	Resource string
	Amount   amount.Amount
}

// Released is the cluster after the releases.
func (c *Cluster) Released(releases []Release) *Cluster {
	after := c.Copy()
	after.States = slices.Clone(c.States)
	for _, release := range releases {
		r := after.Resources[release.Resource]
		if r == nil || r.Free == nil {
			continue
		}
		sharedWithOriginal := r == c.Resources[release.Resource]
		if sharedWithOriginal {
			r = &Resource{Free: slices.Clone(r.Free), Total: r.Total, Size: r.Size}
			after.Resources[release.Resource] = r
		}
		r.Free[release.Host] += release.Amount
		if release.Resource == "slots" {
			after.Reopen(release.Host)
		}
	}
	return after
}

// WithPools is the cluster with other amounts in its pools.
func (c *Cluster) WithPools(pools []Pool) *Cluster {
	changed := *c
	changed.Pools = pools
	return &changed
}

// Reopen opens an Occupied host if all its slots have come back.
func (c *Cluster) Reopen(host int) {
	if c.States[host] == Occupied && c.Slots().FreeAt(host) >= c.Slots().TotalAt(host) {
		c.States[host] = Open
	}
}
