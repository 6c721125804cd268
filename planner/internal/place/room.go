package place

import "sort"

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

// Capacities is the fits of the candidates under one layout, sorted once, so that
// asking whether a count fits costs next to nothing. Under block, it counts in
// whole blocks throughout.
type Capacities struct {
	layout Layout
	grain  int
	// fits is in candidate order.
	fits []int32
	// leads marks the candidates that may be the job's first host. Nil means all.
	leads []bool
	// bySize lists the candidates with room, largest first; ties keep candidate order.
	bySize []int32
	// largest is bySize, and walk is candidate order, each with a first host in front.
	largest, walk sequence
}

// sequence is candidates with the running total of their fits.
type sequence struct {
	hosts []int32
	sums  []int
}

// NewCapacities takes the most tasks that each candidate can hold, in candidate
// order. leads marks those that can be the first host, or is nil.
func NewCapacities(fits []int32, leads []bool, layout Layout) *Capacities {
	r := &Capacities{layout: layout, grain: max(1, layout.Block), fits: fits, leads: leads}
	if most := int32(layout.StripeCap); r.grain > 1 || most > 0 {
		r.fits = make([]int32, len(fits))
		for i, fit := range fits {
			if r.fits[i] = fit / int32(r.grain); most > 0 {
				r.fits[i] = min(fit, most)
			}
		}
	}
	r.bySize = BySize(r.fits)
	r.largest = r.sequenceOf(r.bySize)
	return r
}

// Under is the same room under another layout with the same block and stripe cap.
func (r *Capacities) Under(layout Layout) *Capacities {
	other := *r
	other.layout = layout
	return &other
}

// BySize lists the indices of the positive fits, largest first. It is a stable
// radix sort: real fits are below 256, so it takes one pass.
func BySize(fits []int32) []int32 {
	var largest int32
	usable := 0
	for _, fit := range fits {
		largest |= fit
		if fit > 0 {
			usable++
		}
	}
	var sorted []int32
	for shift := 0; largest>>shift > 0; shift += 8 {
		var next [257]int32
		for _, fit := range fits {
			if fit > 0 {
				next[256-int(uint8(fit>>shift))]++
			}
		}
		for digit := 1; digit < len(next); digit++ {
			next[digit] += next[digit-1]
		}
		pass := make([]int32, usable)
		put := func(host int32) {
			slot := &next[255-uint8(fits[host]>>shift)]
			pass[*slot] = host
			*slot++
		}
		for _, host := range sorted {
			put(host)
		}
		for host := 0; shift == 0 && host < len(fits); host++ {
			if fits[host] > 0 {
				put(int32(host))
			}
		}
		sorted = pass
	}
	return sorted
}

// sequenceOf moves the first host that can lead to the front. With no such
// host, the sequence is empty.
func (r *Capacities) sequenceOf(hosts []int32) sequence {
	if r.leads != nil {
		first := 0
		for first < len(hosts) && !r.leads[hosts[first]] {
			first++
		}
		if first == len(hosts) {
			return sequence{sums: []int{0}}
		}
		hosts = append(append([]int32{hosts[first]}, hosts[:first]...), hosts[first+1:]...)
	}
	sums := make([]int, len(hosts)+1)
	for i, host := range hosts {
		sums[i+1] = sums[i] + int(r.fits[host])
	}
	return sequence{hosts, sums}
}

func (r *Capacities) inOrder() sequence {
	if r.walk.sums == nil {
		hosts := make([]int32, 0, len(r.bySize))
		for host, fit := range r.fits {
			if fit > 0 {
				hosts = append(hosts, int32(host))
			}
		}
		r.walk = r.sequenceOf(hosts)
	}
	return r.walk
}

// hostCap is the most hosts that the job can use here.
func (r *Capacities) hostCap() int {
	if r.layout.MaxHosts > 0 {
		return min(r.layout.MaxHosts, len(r.largest.hosts))
	}
	return len(r.largest.hosts)
}

// Total is the tasks that the largest hosts within the host limit hold.
// No count above it fits.
func (r *Capacities) Total() int { return r.largest.sums[r.hostCap()] * r.grain }

// Holding is the number of candidates with room for that many tasks.
func (r *Capacities) Holding(tasks int) int { return r.holding(ceilDiv(tasks, r.grain)) }

func (r *Capacities) holding(units int) int {
	return sort.Search(len(r.bySize), func(i int) bool { return int(r.fits[r.bySize[i]]) < units })
}

// needed is how many hosts of a sequence cover n, at least the layout's
// minimum. It is 0 when they cannot, within the host limit.
func (r *Capacities) needed(s sequence, n int) int {
	k := max(sort.SearchInts(s.sums, n), r.layout.MinHosts)
	if k > r.hostCap() || k > n {
		return 0
	}
	return k
}

// Heuristics is the plans to try: ptile and stripe fix the shape, and have one.
func (r *Capacities) Heuristics(configured []string) []string {
	switch {
	case r.layout.Ptile > 0:
		return []string{Ptile}
	case r.layout.Stripe:
		return []string{Stripe}
	}
	return configured
}

// Fits reports whether one of the heuristics has a plan for that many tasks.
// It builds no plan.
func (r *Capacities) Fits(tasks int, heuristics []string) bool {
	for _, heuristic := range r.Heuristics(heuristics) {
		if r.hostsFor(heuristic, tasks/r.grain) > 0 {
			return true
		}
	}
	return false
}

// hostsFor is the number of hosts in a heuristic's plan for n, or 0 without one.
func (r *Capacities) hostsFor(heuristic string, n int) int {
	switch {
	case heuristic == Ptile:
		return r.ptileHosts(n)
	case heuristic == Stripe && r.needed(r.largest, n) > 0:
		return min(n, r.hostCap())
	case heuristic == InOrder && r.layout.MaxHosts != 1:
		return r.needed(r.inOrder(), n)
	case heuristic == Even:
		return r.evenHosts(n)
	}
	return r.needed(r.largest, n)
}

func (r *Capacities) ptileHosts(n int) int {
	p := r.layout.Ptile
	k, last := ceilDiv(n, p), (n-1)%p+1
	if r.layout.FullLast {
		last = p
	}
	// The first host takes a full part, unless there is only the one.
	first := p
	if k == 1 {
		first = last
	}
	if k > r.hostCap() || k < r.layout.MinHosts || int(r.fits[r.largest.hosts[0]]) < first || r.holding(p) < k-1 || r.holding(last) < k {
		return 0
	}
	return k
}

// evenHosts is the fewest hosts on which the ceiling/floor split fits.
func (r *Capacities) evenHosts(n int) int {
	k := r.needed(r.largest, n)
	for ; k > 0 && k <= min(n, r.hostCap()); k++ {
		floor, extras := n/k, n%k
		lead, last := int(r.fits[r.largest.hosts[0]]), int(r.fits[r.largest.hosts[k-1]])
		if min(lead, last) >= floor && r.holding(floor+1) >= extras {
			return k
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
func (r *Capacities) Largest(counts Counts, heuristics []string) (tasks int, probes []Probe) {
	probe := func(n int) bool {
		fits := r.Fits(n, heuristics)
		probes = append(probes, Probe{n, fits})
		return fits
	}
	if len(counts) == 0 || !probe(counts.Min()) {
		return 0, probes
	}
	counts = counts.UpTo(r.Total())
	low, high := 0, counts.Len()-1
	// Most ranges get all there is, so the top is worth asking first.
	for next := high; low < high; next = (low + high + 1) / 2 {
		if probe(counts.At(next)) {
			low = next
		} else {
			high = next - 1
		}
	}
	return counts.At(low), probes
}
