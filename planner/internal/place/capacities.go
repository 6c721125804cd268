package place

import (
	"slices"
	"sort"
)

// The heuristics.
const (
	MinHosts = "min-hosts"
	Balanced = "balanced"
	BestFit  = "best-fit"
	Even     = "even"
	InOrder  = "in-order"
	Ptile    = "ptile"
	Stripe   = "stripe"
)

// Capacities is how many tasks each candidate can hold under one layout: its
// "fit". The fits are sorted once, so that asking whether a count fits costs next
// to nothing.
//
// Inside, everything counts in units: a unit is a block under block=n, and else a
// task. With block=4, hosts that hold 9, 3 and 4 tasks have fits of 2, 0 and 1.
type Capacities struct {
	layout       Layout
	tasksPerUnit int
	// fits is in candidate order.
	fits []int32
	// leads marks the candidates that may be the job's first host. Nil means all.
	leads []bool
	// bySize lists the candidates with room, largest first; ties keep candidate order.
	bySize []int32
	// largest is bySize, and walk is candidate order, each with a first host in front.
	largest, walk sequence
}

// sequence is candidates with the running total of their fits: the first k hosts hold sums[k].
type sequence struct {
	hosts []int32
	sums  []int
}

// NewCapacities takes the most tasks that each candidate can hold, in candidate
// order. leads marks those that can be the first host, or is nil.
func NewCapacities(fits []int32, leads []bool, layout Layout) *Capacities {
	c := &Capacities{layout: layout, tasksPerUnit: max(1, layout.Block), fits: fits, leads: leads}
	switch {
	case layout.StripeCap > 0:
		c.fits = make([]int32, len(fits))
		for i, fit := range fits {
			c.fits[i] = min(fit, int32(layout.StripeCap))
		}
	case layout.Block > 1:
		c.fits = make([]int32, len(fits))
		for i, fit := range fits {
			c.fits[i] = fit / int32(layout.Block)
		}
	}
	c.bySize = BySize(c.fits)
	c.largest = c.sequenceOf(c.bySize)
	return c
}

// Under is the same capacities under another layout with the same block and stripe cap.
func (c *Capacities) Under(layout Layout) *Capacities {
	other := *c
	other.layout = layout
	return &other
}

func (c *Capacities) fit(host int32) int { return int(c.fits[host]) }

// sequenceOf moves the first host that can lead to the front. With no such
// host, the sequence is empty.
func (c *Capacities) sequenceOf(hosts []int32) sequence {
	if c.leads != nil {
		first := slices.IndexFunc(hosts, func(host int32) bool { return c.leads[host] })
		if first < 0 {
			return sequence{sums: []int{0}}
		}
		hosts = slices.Concat(hosts[first:first+1], hosts[:first], hosts[first+1:])
	}
	sums := make([]int, len(hosts)+1)
	for i, host := range hosts {
		sums[i+1] = sums[i] + c.fit(host)
	}
	return sequence{hosts, sums}
}

// inOrder is the walk, which is built at its first use.
func (c *Capacities) inOrder() sequence {
	if c.walk.sums == nil {
		hosts := make([]int32, 0, len(c.bySize))
		for host, fit := range c.fits {
			if fit > 0 {
				hosts = append(hosts, int32(host))
			}
		}
		c.walk = c.sequenceOf(hosts)
	}
	return c.walk
}

// hostCap is the most hosts that the job can use here.
func (c *Capacities) hostCap() int {
	if c.layout.MaxHosts > 0 {
		return min(c.layout.MaxHosts, len(c.largest.hosts))
	}
	return len(c.largest.hosts)
}

// Total is the tasks that the largest hosts within the host limit hold.
// No count above it fits.
func (c *Capacities) Total() int { return c.largest.sums[c.hostCap()] * c.tasksPerUnit }

// HostsWithRoom is the number of candidates with room for that many tasks.
func (c *Capacities) HostsWithRoom(tasks int) int { return c.holding(ceilDiv(tasks, c.tasksPerUnit)) }

func (c *Capacities) holding(units int) int {
	return sort.Search(len(c.bySize), func(i int) bool { return c.fit(c.bySize[i]) < units })
}

// needed is how many hosts of a sequence cover the units, at least the layout's
// minimum. It is 0 when they cannot, within the host limit.
func (c *Capacities) needed(s sequence, units int) int {
	hosts := max(sort.SearchInts(s.sums, units), c.layout.MinHosts)
	if hosts > c.hostCap() || hosts > units {
		return 0
	}
	return hosts
}

// Heuristics is the plans to try: ptile and stripe fix the shape, and have one.
func (c *Capacities) Heuristics(configured []string) []string {
	switch {
	case c.layout.Ptile > 0:
		return []string{Ptile}
	case c.layout.Stripe:
		return []string{Stripe}
	}
	return configured
}

// Fits reports whether one of the heuristics has a plan for that many tasks.
// It builds no plan.
func (c *Capacities) Fits(tasks int, heuristics []string) bool {
	for _, heuristic := range c.Heuristics(heuristics) {
		if c.hostsFor(heuristic, tasks/c.tasksPerUnit) > 0 {
			return true
		}
	}
	return false
}

// HostRange is the fewest and the most hosts that a plan for that many tasks can be made to take.
// Both are 0 without a plan.
func (c *Capacities) HostRange(tasks int, heuristics []string) (fewest, most int) {
	units := tasks / c.tasksPerUnit
	if c.layout.Stripe {
		// A stripe takes as many hosts as it is allowed.
		fewest = c.needed(c.largest, units)
	}
	for _, heuristic := range c.Heuristics(heuristics) {
		if hosts := c.hostsFor(heuristic, units); hosts > 0 && (fewest == 0 || hosts < fewest) {
			fewest = hosts
		}
	}
	if fewest == 0 || c.layout.Ptile > 0 {
		return fewest, fewest
	}
	return fewest, min(units, c.hostCap())
}

// hostsFor is the number of hosts in a heuristic's plan, or 0 without one.
func (c *Capacities) hostsFor(heuristic string, units int) int {
	switch {
	case heuristic == Ptile:
		return c.ptileHosts(units)
	case heuristic == Stripe && c.needed(c.largest, units) > 0:
		return min(units, c.hostCap())
	case heuristic == InOrder && c.layout.MaxHosts != 1:
		return c.needed(c.inOrder(), units)
	case heuristic == Even:
		return c.evenHosts(units)
	}
	return c.needed(c.largest, units)
}

// ptileHosts checks the one shape that ptile allows. 10 tasks with ptile=4 need
// two hosts that hold 4, and a third that holds 2.
func (c *Capacities) ptileHosts(tasks int) int {
	ptile := c.layout.Ptile
	hosts := ceilDiv(tasks, ptile)
	if hosts > c.hostCap() || hosts < c.layout.MinHosts {
		return 0
	}
	last := (tasks-1)%ptile + 1
	if c.layout.FullLast {
		last = ptile
	}
	// The first host takes a full part, unless there is only the one.
	first := ptile
	if hosts == 1 {
		first = last
	}
	if c.fit(c.largest.hosts[0]) < first || c.holding(ptile) < hosts-1 || c.holding(last) < hosts {
		return 0
	}
	return hosts
}

// evenHosts is the fewest hosts on which an even split fits. For 10 units on
// fits of 8, 4 and 3, [5,5] does not fit and [4,3,3] does, so it is 3.
func (c *Capacities) evenHosts(units int) int {
	fewest := c.needed(c.largest, units)
	if fewest == 0 {
		return 0
	}
	lead := c.fit(c.largest.hosts[0])
	most := min(units, c.hostCap())
	for hosts := fewest; hosts <= most; hosts++ {
		share := units / hosts
		extras := units % hosts
		smallest := min(lead, c.fit(c.largest.hosts[hosts-1]))
		if smallest >= share && c.holding(share+1) >= extras {
			return hosts
		}
	}
	return 0
}

// Probe is one question of the range search.
type Probe struct {
	Tasks int
	Fits  bool
}

// Largest finds the largest count that has a plan, or 0. It relies on "n fits,
// so every smaller allowed count fits", which holds for every layout.
func (c *Capacities) Largest(counts Counts, heuristics []string) (tasks int, probes []Probe) {
	probe := func(n int) bool {
		fits := c.Fits(n, heuristics)
		probes = append(probes, Probe{n, fits})
		return fits
	}
	if len(counts) == 0 || !probe(counts.Min()) {
		return 0, probes
	}
	counts = counts.UpTo(c.Total())
	// The count at low fits, and none above high does.
	low := 0
	high := counts.Len() - 1
	// Most ranges get all there is, so the top is worth asking first.
	next := high
	for low < high {
		if probe(counts.At(next)) {
			low = next
		} else {
			high = next - 1
		}
		next = (low + high + 1) / 2
	}
	return counts.At(low), probes
}
