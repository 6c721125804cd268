package place

import (
	"slices"
	"sort"
)

// Part is the tasks that one candidate takes.
type Part struct{ Host, Tasks int }

// Plan is one heuristic's answer for one count.
type Plan struct {
	Heuristic string
	// Shape is the parts, largest first. A plan that does not fit may have none.
	Shape []int
	// Parts is the claim, first host first. It is nil unless the plan fits.
	Parts []Part
	// Fewest and Most are the host counts that the heuristic went through without
	// success: the even splits that failed, or the length of a walk that was too long.
	Fewest, Most int
}

// Holds checks a part against the host's resources afresh: fits only shape plans.
type Holds func(host, tasks int, first bool) bool

// Plan builds and claims one heuristic's plan for that many tasks.
func (c *Capacities) Plan(heuristic string, tasks int, holds Holds) Plan {
	units := tasks / c.tasksPerUnit
	hosts := c.hostsFor(heuristic, units)
	if hosts == 0 {
		return c.failedPlan(heuristic, units)
	}
	plan := Plan{Heuristic: heuristic}
	if heuristic == Even {
		plan.Fewest = max(1, c.layout.MinHosts)
		plan.Most = hosts - 1
	}
	parts := c.split(heuristic, units, hosts)
	allHold := true
	for i := range parts {
		parts[i].Tasks *= c.tasksPerUnit
		allHold = allHold && holds(parts[i].Host, parts[i].Tasks, i == 0)
	}
	plan.Shape = Shape(parts)
	if allHold {
		plan.Parts = parts
	}
	return plan
}

// split divides the units among that many hosts, in the heuristic's way. Most
// heuristics find the sizes of the parts first, and then claim hosts for them.
func (c *Capacities) split(heuristic string, units, hosts int) []Part {
	var sizes []int
	switch {
	case heuristic == Stripe:
		return c.stripe(units, hosts)
	case heuristic == InOrder && c.layout.MaxHosts != 1:
		return c.fill(c.inOrder().hosts[:hosts], units)
	case heuristic == Ptile:
		sizes = ptileShape(units, c.layout.Ptile)
	case heuristic == Even:
		sizes = c.evenShape(units, hosts)
	case heuristic == Balanced:
		sizes = sizesOf(c.level(c.largest.hosts[:hosts], units))
	default:
		sizes = sizesOf(c.fill(c.largest.hosts[:hosts], units))
	}
	return c.claim(sizes, heuristic == BestFit)
}

// failedPlan describes what a heuristic tried before it gave up.
func (c *Capacities) failedPlan(heuristic string, units int) Plan {
	const longestShape = 4096
	plan := Plan{Heuristic: heuristic}
	switch {
	case c.layout.MaxHosts == 1:
		plan.Shape = []int{units * c.tasksPerUnit}
	case heuristic == Even:
		plan.Fewest = max(1, c.layout.MinHosts)
		plan.Most = min(units, c.hostCap())
	case heuristic == Ptile && units/c.layout.Ptile < longestShape:
		plan.Shape = ptileShape(units, c.layout.Ptile)
	case heuristic == InOrder:
		plan.Shape = c.unlimitedWalk(units)
		plan.Most = len(plan.Shape)
	}
	return plan
}

// unlimitedWalk is the shape that in-order would give without a host limit, or nil.
func (c *Capacities) unlimitedWalk(units int) []int {
	walk := c.inOrder()
	if walk.sums[len(walk.hosts)] < units || len(walk.hosts) < c.layout.MinHosts {
		return nil
	}
	hosts := sort.SearchInts(walk.sums, units)
	shape := Shape(c.fill(walk.hosts[:hosts], units))
	for i := range shape {
		shape[i] *= c.tasksPerUnit
	}
	return shape
}

// Shape is the sizes of parts, largest first.
func Shape(parts []Part) []int {
	sizes := sizesOf(parts)
	sortDescending(sizes)
	return sizes
}

// sortDescending costs one pass for sizes that are in order already, as most are.
func sortDescending(sizes []int) {
	for i := 1; i < len(sizes); i++ {
		if sizes[i] > sizes[i-1] {
			slices.Sort(sizes)
			slices.Reverse(sizes)
			return
		}
	}
}

func sizesOf(parts []Part) []int {
	sizes := make([]int, len(parts))
	for i, part := range parts {
		sizes[i] = part.Tasks
	}
	return sizes
}

// fill gives each host all it holds, keeping one unit for each host after it.
func (c *Capacities) fill(hosts []int32, units int) []Part {
	parts := make([]Part, len(hosts))
	for i, host := range hosts {
		hostsAfter := len(hosts) - 1 - i
		size := min(c.fit(host), units-hostsAfter)
		parts[i] = Part{int(host), size}
		units -= size
	}
	return parts
}

// level fills the hosts to the same level, with the extras on the earlier hosts.
// 10 units on fits of 8, 1 and 6 reach a level of 4 with one extra: [5,1,4].
func (c *Capacities) level(hosts []int32, units int) []Part {
	tallest := 0
	for _, host := range hosts {
		tallest = max(tallest, c.fit(host))
	}
	unitsUpTo := func(level int) (total int) {
		for _, host := range hosts {
			total += min(c.fit(host), level)
		}
		return total
	}
	level := sort.Search(min(tallest, units), func(level int) bool { return unitsUpTo(level+1) > units })
	extras := units - unitsUpTo(level)
	parts := make([]Part, len(hosts))
	for i, host := range hosts {
		parts[i] = Part{int(host), min(c.fit(host), level)}
		if extras > 0 && c.fit(host) > level {
			parts[i].Tasks++
			extras--
		}
	}
	return parts
}

// stripe uses the first hosts, or as many of the largest if those hold too little.
func (c *Capacities) stripe(units, count int) []Part {
	walk := c.inOrder()
	if walk.sums[count] >= units {
		return c.level(walk.hosts[:count], units)
	}
	chosen := make([]bool, len(c.fits))
	for _, host := range c.largest.hosts[:count] {
		chosen[host] = true
	}
	hosts := make([]int32, 0, count)
	for _, host := range walk.hosts {
		if chosen[host] {
			hosts = append(hosts, host)
		}
	}
	return c.level(c.sequenceOf(hosts).hosts, units)
}

// ptileShape is [4,4,2] for 10 tasks with ptile=4.
func ptileShape(tasks, ptile int) []int {
	shape := make([]int, ceilDiv(tasks, ptile))
	for i := range shape {
		shape[i] = min(ptile, tasks-i*ptile)
	}
	return shape
}

// evenShape is [4,3,3] for 10 units on 3 hosts.
func (c *Capacities) evenShape(units, hosts int) []int {
	shape := make([]int, hosts)
	for i := range shape {
		shape[i] = ceilDiv(units-i, hosts)
	}
	if c.fit(c.largest.hosts[0]) < shape[0] {
		// The only hosts that can lead are small, so the first part is a small one.
		shape[0], shape[hosts-1] = shape[hosts-1], shape[0]
	}
	return shape
}
