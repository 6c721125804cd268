// Package cluster stores hosts by column: a host is an index, and each fact
// about hosts is one slice. A pass over a resource then reads adjacent memory.
package cluster

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/spanplan/spanplan/planner/internal/amount"
)

// MaxHosts is the most hosts that a table may hold.
const MaxHosts = 1_000_000

// Cluster is a snapshot of hosts. Once read, it is not changed: other states
// of the same hosts are copies that share every column they can.
type Cluster struct {
	Names  []string
	Status *Attribute
	States []State
	// Resources always has "slots".
	Resources  map[string]*Resource
	Attributes map[string]*Attribute
	// Running marks hosts known to run a job although their size is unknown.
	Running []bool
	Pools   []Pool
	Groups  map[string][]string
	// SlotsPerUser is each host's JL/U. It is nil, or unknown for a host, where there is no such limit.
	SlotsPerUser []amount.Amount
	// Thresholds holds each host's own loadSched, by canonical resource name. Unknown is none.
	Thresholds map[string][]amount.Amount
	// SharedGPUs is the GPUs on each host that a job which shares may use. It is nil where the table does
	// not tell GPUs apart. Without SharingKnown it is all of them, as bhosts -gpu hides how each is held.
	SharedGPUs   []amount.Amount
	SharingKnown bool
	Reservations []AdvanceReservation
	// NamesCutAt is the length to which the command that listed the hosts cut their names, or 0.
	NamesCutAt int
	// Partial is set when the text shows that it leaves hosts out.
	Partial bool
	// Idle is set on a state in which every job has ended, and load is anything.
	Idle bool

	directory *directory
}

// Resource is a number that each host may have. Either column may be nil, and
// any cell may be unknown.
type Resource struct {
	Free, Total []amount.Amount
	Size        bool
}

// Pool is an amount that the listed hosts share. Nil Hosts means all.
type Pool struct {
	Name           string
	Free, Reserved amount.Amount
	Hosts          []int32
}

// New is a cluster of the named hosts, with nothing known about them.
func New(names []string) *Cluster {
	return &Cluster{
		Names:      names,
		Resources:  map[string]*Resource{"slots": {}},
		Attributes: map[string]*Attribute{},
		Groups:     map[string][]string{},
		directory:  &directory{},
	}
}

// Len is the number of hosts.
func (c *Cluster) Len() int { return len(c.Names) }

// Slots is the resource that every task takes.
func (c *Cluster) Slots() *Resource { return c.Resources["slots"] }

// Copy shares the columns of c, but may have them replaced.
func (c *Cluster) Copy() *Cluster {
	copied := *c
	copied.Resources = maps.Clone(c.Resources)
	copied.Pools = slices.Clone(c.Pools)
	return &copied
}

// FreeAt is the free amount on a host, which may be unknown. r may be nil.
func (r *Resource) FreeAt(host int) amount.Amount {
	if r == nil || r.Free == nil {
		return amount.Unknown()
	}
	return r.Free[host]
}

// TotalAt is the installed amount on a host, which may be unknown. r may be nil.
func (r *Resource) TotalAt(host int) amount.Amount {
	if r == nil || r.Total == nil {
		return amount.Unknown()
	}
	return r.Total[host]
}

// Available is the amount that a job may count on: the free amount, else the
// installed one, else no bound. known is false when that took a guess.
func (r *Resource) Available(host int) (available amount.Amount, known bool) {
	if r != nil && r.Free != nil && r.Free[host].Known() {
		return r.Free[host], true
	}
	return r.TotalAt(host).Or(amount.Unbounded()), false
}

// RunsJob reports whether a host has a job on it, and whether that is known.
func (c *Cluster) RunsJob(host int) (runs, known bool) {
	if c.Idle {
		return false, true
	}
	slots := c.Slots()
	free := slots.FreeAt(host)
	total := slots.TotalAt(host)
	switch {
	case free.Known() && total.Known():
		return free < total, true
	case c.Running != nil:
		return c.Running[host], true
	case free == 0:
		return true, true
	}
	return false, false
}

// Size reports whether a resource is measured in bytes. c may be nil.
func (c *Cluster) Size(name string) bool {
	if IsSize(name) {
		return true
	}
	return c != nil && c.Resources[name] != nil && c.Resources[name].Size
}

// HasPool reports whether a resource is shared between hosts.
func (c *Cluster) HasPool(name string) bool {
	return slices.ContainsFunc(c.Pools, func(p Pool) bool { return p.Name == name })
}

// OnlyPool is the index of a resource's pool, or -1 unless it has exactly one.
func (c *Cluster) OnlyPool(name string) int {
	named := func(p Pool) bool { return p.Name == name }
	first := slices.IndexFunc(c.Pools, named)
	if slices.ContainsFunc(c.Pools[first+1:], named) {
		return -1
	}
	return first
}

// PoolOf maps each host to the index of its pool of a resource, or to -1. A pool
// that lists the host outranks one for all hosts.
func (c *Cluster) PoolOf(name string) []int32 {
	everywhere := slices.IndexFunc(c.Pools, func(p Pool) bool { return p.Name == name && p.Hosts == nil })
	poolOf := slices.Repeat([]int32{int32(everywhere)}, c.Len())
	for index, pool := range c.Pools {
		if pool.Name != name {
			continue
		}
		for _, host := range pool.Hosts {
			poolOf[host] = int32(index)
		}
	}
	return poolOf
}

// ResourceNames lists the numbers that hosts have, sorted.
func (c *Cluster) ResourceNames() []string { return SortedKeys(c.Resources) }

// SortedKeys lists a map's keys in a fixed order.
func SortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// directory is built at the first look-up, as most jobs name no host.
type directory struct {
	once   sync.Once
	byName map[string]int
	// sorted has the names of byName in order, and is built at the first look-up by a name's start.
	sortOnce sync.Once
	sorted   []string
}

// Find looks a host up by name, in any letter case. A name without its domain
// is found too, when only one host has it, and so is one that the table has cut short.
func (c *Cluster) Find(name string) (host int, found bool) {
	d := c.directory
	d.once.Do(func() { d.byName = indexNames(c.Names) })
	name = strings.ToLower(name)
	host, found = d.byName[name]
	if !found && c.NamesCutAt > 0 && len(name) > c.NamesCutAt {
		// Where cut names collide, the second is numbered.
		_, collides := d.byName[name[:c.NamesCutAt]+"#2"]
		host, found = d.byName[name[:c.NamesCutAt]]
		found = found && !collides
	}
	return host, found && host != ambiguous
}

// FindByStart looks up the only host whose name starts with a name that was cut short.
func (c *Cluster) FindByStart(start string) (host int, found bool) {
	d := c.directory
	c.Find(start)
	d.sortOnce.Do(func() { d.sorted = SortedKeys(d.byName) })
	start = strings.ToLower(start)
	first, _ := slices.BinarySearch(d.sorted, start)
	for _, name := range d.sorted[first:] {
		if !strings.HasPrefix(name, start) {
			break
		}
		if d.byName[name] == ambiguous || (found && d.byName[name] != host) {
			return 0, false
		}
		host, found = d.byName[name], true
	}
	return host, found
}

// ambiguous stands for the host of a short name that several hosts have.
const ambiguous = -1

// indexNames maps "n1.example" and "n1" to their host. A full name outranks a short one.
func indexNames(names []string) map[string]int {
	byName := make(map[string]int, len(names))
	for host, name := range names {
		short, _, dotted := strings.Cut(strings.ToLower(name), ".")
		if !dotted {
			continue
		}
		if _, taken := byName[short]; taken {
			host = ambiguous
		}
		byName[short] = host
	}
	for host, name := range names {
		byName[strings.ToLower(name)] = host
	}
	return byName
}
