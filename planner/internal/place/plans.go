package place

import "sort"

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
func (r *Capacities) Plan(heuristic string, tasks int, holds Holds) Plan {
	n := tasks / r.grain
	k := r.hostsFor(heuristic, n)
	plan := r.attempts(heuristic, n, k)
	if k == 0 {
		return plan
	}
	var parts []Part
	switch {
	case heuristic == Ptile:
		parts = r.claim(ptileShape(n, r.layout.Ptile), false)
	case heuristic == Stripe:
		parts = r.stripe(n, k)
	case heuristic == InOrder && r.layout.MaxHosts != 1:
		parts = r.fill(r.inOrder().hosts[:k], n)
	case heuristic == Balanced:
		parts = r.claim(sizesOf(r.level(r.largest.hosts[:k], n)), false)
	case heuristic == Even:
		parts = r.claim(r.evenShape(n, k), false)
	default:
		parts = r.claim(sizesOf(r.fill(r.largest.hosts[:k], n)), heuristic == BestFit)
	}
	sound := true
	for i := range parts {
		parts[i].Tasks *= r.grain
		sound = sound && holds(parts[i].Host, parts[i].Tasks, i == 0)
	}
	if plan.Shape = Shape(parts); sound {
		plan.Parts = parts
	}
	return plan
}

// attempts describes what a heuristic tried before it settled on k hosts, or gave up.
func (r *Capacities) attempts(heuristic string, n, k int) Plan {
	const longestFailedShape = 4096
	plan := Plan{Heuristic: heuristic}
	switch {
	case heuristic == Even && k > 0:
		plan.Fewest, plan.Most = max(1, r.layout.MinHosts), k-1
	case k > 0:
	case r.layout.MaxHosts == 1:
		plan.Shape = []int{n * r.grain}
	case heuristic == Even:
		plan.Fewest, plan.Most = max(1, r.layout.MinHosts), min(n, r.hostCap())
	case heuristic == Ptile && n/r.layout.Ptile < longestFailedShape:
		plan.Shape = ptileShape(n, r.layout.Ptile)
	case heuristic == InOrder:
		if walk := r.inOrder(); walk.sums[len(walk.hosts)] >= n && len(walk.hosts) >= r.layout.MinHosts {
			plan.Most = sort.SearchInts(walk.sums, n)
			plan.Shape = Shape(r.fill(walk.hosts[:plan.Most], n))
			for i := range plan.Shape {
				plan.Shape[i] *= r.grain
			}
		}
	}
	return plan
}

// Shape is the sizes of parts, largest first.
func Shape(parts []Part) []int {
	sizes := sizesOf(parts)
	sortDescending(sizes)
	return sizes
}

func sortDescending(sizes []int) {
	for i := 1; i < len(sizes); i++ {
		if sizes[i] > sizes[i-1] {
			sort.Sort(sort.Reverse(sort.IntSlice(sizes)))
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

// fill gives each host all it holds, keeping one task for each host after it.
func (r *Capacities) fill(hosts []int32, n int) []Part {
	parts := make([]Part, len(hosts))
	for i, host := range hosts {
		parts[i] = Part{int(host), min(int(r.fits[host]), n-(len(hosts)-1-i))}
		n -= parts[i].Tasks
	}
	return parts
}

// level gives each host min(fit, level), with the extras on the earlier hosts.
func (r *Capacities) level(hosts []int32, n int) []Part {
	tallest := 0
	for _, host := range hosts {
		tallest = max(tallest, int(r.fits[host]))
	}
	under := func(level int) (total int) {
		for _, host := range hosts {
			total += min(int(r.fits[host]), level)
		}
		return total
	}
	level := sort.Search(min(tallest, n), func(level int) bool { return under(level+1) > n })
	extras := n - under(level)
	parts := make([]Part, len(hosts))
	for i, host := range hosts {
		parts[i] = Part{int(host), min(int(r.fits[host]), level)}
		if extras > 0 && int(r.fits[host]) > level {
			parts[i].Tasks++
			extras--
		}
	}
	return parts
}

// stripe uses the first k hosts, or the k largest if those cannot hold n.
func (r *Capacities) stripe(n, k int) []Part {
	walk := r.inOrder()
	if walk.sums[k] >= n {
		return r.level(walk.hosts[:k], n)
	}
	chosen := make([]bool, len(r.fits))
	for _, host := range r.largest.hosts[:k] {
		chosen[host] = true
	}
	hosts := make([]int32, 0, k)
	for _, host := range walk.hosts {
		if chosen[host] {
			hosts = append(hosts, host)
		}
	}
	return r.level(r.sequenceOf(hosts).hosts, n)
}

func ptileShape(n, p int) []int {
	shape := make([]int, ceilDiv(n, p))
	for i := range shape {
		shape[i] = min(p, n-i*p)
	}
	return shape
}

func (r *Capacities) evenShape(n, k int) []int {
	shape := make([]int, k)
	for i := range shape {
		shape[i] = ceilDiv(n-i, k)
	}
	if int(r.fits[r.largest.hosts[0]]) < shape[0] {
		// The only hosts that can lead are small, so the first part is a small one.
		shape[0], shape[k-1] = shape[k-1], shape[0]
	}
	return shape
}
