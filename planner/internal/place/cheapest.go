package place

import "sort"

// Offer is what a busy host could give a job.
type Offer struct {
	// Slots is the slots free now, and Now the tasks that fit now on every count.
	Slots, Now int
	// Most is the tasks that fit once its jobs have ended.
	Most int
	// Toll is slots that must be freed before the host takes any task at all.
	Toll int
}

// Cheapest places n tasks of that many cores each so that the fewest slots have
// to be freed; among equals it prefers hosts that need nothing else freed. It is
// exact, except under a host limit or tolls, with too many sets of hosts to try. A lead
// of 0 or more is a host that must be used. It gives nil when n cannot be placed.
func Cheapest(offers []Offer, n, cores int, l Layout, lead int) []Part {
	m := market{offers: offers, cores: cores, layout: l, lead: lead}
	hosts, tolls := make([]int, 0, len(offers)), false
	for host, offer := range offers {
		if offer.Most >= max(1, l.Block) {
			hosts, tolls = append(hosts, host), tolls || offer.Toll > 0
		}
	}
	switch {
	case l.Ptile > 0:
		return m.tiles(hosts, n, l.Ptile)
	case l.MaxHosts == 1:
		return m.tiles(hosts, n, n)
	case tolls:
		return m.tolled(hosts, n)
	case l.MaxHosts > 0 && l.MaxHosts < len(hosts):
		return m.limited(hosts, n, l.MaxHosts)
	}
	return m.spread(hosts, n)
}

type market struct {
	offers      []Offer
	cores, lead int
	layout      Layout
}

// price orders by slots to free, then by tasks that need something freed.
type price struct{ slots, tasks int }

func (p price) plus(q price) price  { return price{p.slots + q.slots, p.tasks + q.tasks} }
func (p price) minus(q price) price { return price{p.slots - q.slots, p.tasks - q.tasks} }
func (p price) less(q price) bool {
	return p.slots < q.slots || (p.slots == q.slots && p.tasks < q.tasks)
}

func (m market) price(host, tasks int) price {
	offer := m.offers[host]
	return price{offer.Toll + max(0, tasks*m.cores-offer.Slots), max(0, tasks-offer.Now)}
}

func (m market) total(parts []Part) (sum price) {
	for _, part := range parts {
		sum = sum.plus(m.price(part.Host, part.Tasks))
	}
	return sum
}

// cheapestFor lists at most limit hosts that can hold a part, cheapest first.
func (m market) cheapestFor(hosts []int, size, limit int) []int {
	// Few prices are distinct, so bucketing beats sorting the hosts.
	buckets := map[price][]int{}
	var prices []price
	for _, host := range hosts {
		if m.offers[host].Most < size {
			continue
		}
		p := m.price(host, size)
		if host == m.lead {
			p = price{-1, 0}
		}
		bucket, seen := buckets[p]
		if !seen {
			prices = append(prices, p)
		}
		if len(bucket) < limit {
			buckets[p] = append(bucket, host)
		}
	}
	sort.Slice(prices, func(i, j int) bool { return prices[i].less(prices[j]) })
	var sorted []int
	for _, p := range prices {
		sorted = append(sorted, buckets[p][:min(len(buckets[p]), limit-len(sorted))]...)
	}
	return sorted
}

// tiles places full parts of p, and one smaller part for the rest.
func (m market) tiles(hosts []int, n, p int) []Part {
	whole, rest := n/p, n%p
	if rest > 0 && m.layout.FullLast {
		whole, rest = whole+1, 0
	}
	full := m.cheapestFor(hosts, p, whole+1)
	if len(full) < whole || (whole > 0 && m.lead >= 0 && full[0] != m.lead) {
		return nil
	}
	parts := make([]Part, whole, whole+1)
	position := make(map[int]int, whole)
	for i := range parts {
		parts[i], position[full[i]] = Part{full[i], p}, i
	}
	if rest == 0 {
		return parts
	}
	// The smaller part goes to an unused host, or displaces a full part to the spare.
	best, bestPrice := -1, price{}
	for _, host := range hosts {
		_, used := position[host]
		if m.offers[host].Most < rest || (used && (len(full) == whole || host == m.lead)) || (whole == 0 && m.lead >= 0 && host != m.lead) {
			continue
		}
		extra := m.price(host, rest)
		if used {
			extra = extra.plus(m.price(full[whole], p)).minus(m.price(host, p))
		}
		if best < 0 || extra.less(bestPrice) {
			best, bestPrice = host, extra
		}
	}
	if best < 0 {
		return nil
	}
	if i, used := position[best]; used {
		parts[i].Host = full[whole]
	}
	return append(parts, Part{best, rest})
}

// spread places n on any number of the hosts. Each further block on a host
// costs at least as much as the one before, so taking the cheapest is exact.
func (m market) spread(hosts []int, n int) []Part {
	grain := max(1, m.layout.Block)
	taken := make([]int, len(m.offers))
	take := func(host, upTo int) {
		upTo = min(upTo, m.offers[host].Most)
		if m.layout.StripeCap > 0 {
			upTo = min(upTo, m.layout.StripeCap)
		}
		more := max(0, min(n, upTo/grain*grain-taken[host]))
		taken[host], n = taken[host]+more, n-more
	}
	required := max(m.layout.MinHosts, min(1, m.lead+1))
	first := m.cheapestFor(hosts, grain, required)
	if len(first) < required {
		return nil
	}
	for _, host := range first {
		take(host, grain)
	}
	for _, host := range hosts {
		take(host, m.offers[host].Now)
	}
	var partlyFree []int
	for _, host := range hosts {
		take(host, m.offers[host].Slots/m.cores)
		if m.offers[host].Slots > taken[host]*m.cores {
			partlyFree = append(partlyFree, host)
		}
	}
	spare := func(i int) int { return m.offers[partlyFree[i]].Slots - taken[partlyFree[i]]*m.cores }
	sort.SliceStable(partlyFree, func(i, j int) bool { return spare(i) > spare(j) })
	for _, host := range partlyFree {
		take(host, taken[host]+grain)
	}
	var parts []Part
	for _, host := range hosts {
		if take(host, m.offers[host].Most); taken[host] > 0 {
			parts = append(parts, Part{host, taken[host]})
		}
	}
	if n > 0 {
		return nil
	}
	return parts
}

// limited chooses the hosts first, which is a knapsack problem. It tries every
// set when they are few, and otherwise mixes the freest hosts with the largest.
func (m market) limited(hosts []int, n, limit int) []Part {
	var best []Part
	try := func(set []int) bool {
		within := market{cores: m.cores, layout: m.layout, lead: -1}
		indices := make([]int, len(set))
		for i, host := range set {
			within.offers, indices[i] = append(within.offers, m.offers[host]), i
			if host == m.lead {
				within.lead = i
			}
		}
		parts := within.spread(indices, n)
		for i := range parts {
			parts[i].Host = set[parts[i].Host]
		}
		if parts != nil && (m.lead < 0 || within.lead >= 0) && (best == nil || m.total(parts).less(m.total(best))) {
			best = parts
		}
		return parts != nil
	}
	if Subsets(hosts, limit, 5000, func(set []int) { try(set) }) {
		return best
	}
	freest := m.descending(hosts, func(o Offer) int { return min(o.Most, o.Slots/m.cores) })
	largest := m.descending(freest, func(o Offer) int { return o.Most })
	sort.Search(limit+1, func(large int) bool {
		set := append([]int(nil), largest[:large]...)
		chosen := make(map[int]bool, large)
		for _, host := range set {
			chosen[host] = true
		}
		for i := 0; len(set) < limit; i++ {
			if !chosen[freest[i]] {
				set = append(set, freest[i])
			}
		}
		return try(set)
	})
	return best
}

// tolled also has hosts to choose, whatever the limit. Among few it tries every
// number of hosts; among many it adds those with the lowest toll for their size.
func (m market) tolled(hosts []int, n int) (best []Part) {
	const few = 12
	limit := len(hosts)
	if m.layout.MaxHosts > 0 {
		limit = min(limit, m.layout.MaxHosts)
	}
	if len(hosts) <= few {
		for size := 1; size <= limit; size++ {
			if parts := m.limited(hosts, n, size); parts != nil && (best == nil || m.total(parts).less(m.total(best))) {
				best = parts
			}
		}
		return best
	}
	hosts = m.descending(hosts, func(o Offer) int { return 255 * o.Most / (o.Most + o.Toll) })
	enough := sort.Search(len(hosts), func(i int) bool { return m.spread(hosts[:i], n) != nil })
	if enough > limit {
		return m.limited(hosts, n, limit)
	}
	return m.spread(hosts[:enough], n)
}

// descending sorts hosts stably by a key, with the lead in front.
func (m market) descending(hosts []int, key func(Offer) int) []int {
	keys := make([]int32, len(hosts))
	for i, host := range hosts {
		if keys[i] = int32(key(m.offers[host])) + 1; host == m.lead {
			keys[i] = 1 << 30
		}
	}
	sorted := make([]int, len(hosts))
	for i, index := range BySize(keys) {
		sorted[i] = hosts[index]
	}
	return sorted
}

// Subsets visits every subset of that size in lexical order, unless there are
// more than limit. It reports whether it did. visit must not keep its argument.
func Subsets(items []int, size, limit int, visit func([]int)) bool {
	for count, i := 1, 0; i < min(size, len(items)-size); i++ {
		if count = count * (len(items) - i) / (i + 1); count > limit {
			return false
		}
	}
	indices, subset := make([]int, size), make([]int, size)
	for i := range indices {
		indices[i] = i
	}
	for {
		for i, index := range indices {
			subset[i] = items[index]
		}
		visit(subset)
		i := size - 1
		for i >= 0 && indices[i] == len(items)-size+i {
			i--
		}
		if i < 0 {
			return true
		}
		for indices[i]++; i+1 < size; i++ {
			indices[i+1] = indices[i] + 1
		}
	}
}
