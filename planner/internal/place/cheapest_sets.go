package place

import (
	"slices"
	"sort"
)

// withHostLimit chooses the hosts first, which is a knapsack problem. It tries every
// set when they are few, and otherwise mixes the freest hosts with the largest.
func (s costSearch) withHostLimit(hosts []int, tasks, limit int) []Part {
	const mostSets = 5000
	var best []Part
	try := func(set []int) (holds bool) {
		parts := s.spreadOver(set, tasks)
		if !s.hasLead() || slices.Contains(set, s.lead) {
			best = s.cheaper(best, parts)
		}
		return parts != nil
	}
	triedAll := Subsets(hosts, limit, mostSets, func(set []int) { try(set) })
	if triedAll {
		return best
	}
	freest := s.descending(hosts, func(o Offer) int { return min(o.Most, o.Slots/s.cores) })
	largest := s.descending(freest, func(o Offer) int { return o.Most })
	// The search closes in on the fewest large hosts that will do, and try keeps the best that it meets.
	sort.Search(limit+1, func(large int) bool { return try(toppedUp(largest[:large], freest, limit)) })
	return best
}

// spreadOver is spread on a few hosts, at a cost that does not grow with the cluster.
func (s costSearch) spreadOver(set []int, tasks int) []Part {
	small := costSearch{cores: s.cores, layout: s.layout, lead: slices.Index(set, s.lead)}
	small.offers = make([]Offer, len(set))
	indices := make([]int, len(set))
	for i, host := range set {
		small.offers[i] = s.offers[host]
		indices[i] = i
	}
	parts := small.spread(indices, tasks)
	for i := range parts {
		parts[i].Host = set[parts[i].Host]
	}
	return parts
}

// toppedUp is the hosts, followed by as many of the others as make that size.
func toppedUp(hosts, others []int, size int) []int {
	chosen := make(map[int]bool, len(hosts))
	for _, host := range hosts {
		chosen[host] = true
	}
	set := slices.Clone(hosts)
	for i := 0; len(set) < size; i++ {
		if !chosen[others[i]] {
			set = append(set, others[i])
		}
	}
	return set
}

// withTolls also has hosts to choose, whatever the limit. Among few it tries every
// number of hosts; among many it adds those with the lowest toll for their size.
func (s costSearch) withTolls(hosts []int, tasks int) []Part {
	const few = 12
	limit := len(hosts)
	if s.layout.MaxHosts > 0 {
		limit = min(limit, s.layout.MaxHosts)
	}
	if len(hosts) <= few {
		var best []Part
		for size := 1; size <= limit; size++ {
			best = s.cheaper(best, s.withHostLimit(hosts, tasks, size))
		}
		return best
	}
	hosts = s.descending(hosts, func(o Offer) int { return 255 * o.Most / (o.Most + o.Toll) })
	enough := sort.Search(len(hosts), func(count int) bool { return s.spread(hosts[:count], tasks) != nil })
	if enough > limit {
		return s.withHostLimit(hosts, tasks, limit)
	}
	return s.spread(hosts[:enough], tasks)
}

// descending sorts hosts stably by a key, with the lead in front.
func (s costSearch) descending(hosts []int, key func(Offer) int) []int {
	keys := make([]int32, len(hosts))
	for i, host := range hosts {
		keys[i] = int32(key(s.offers[host])) + 1 // BySize drops a 0
		if host == s.lead {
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
	if tooManySubsets(len(items), size, limit) {
		return false
	}
	indices := make([]int, size)
	for i := range indices {
		indices[i] = i
	}
	subset := make([]int, size)
	for {
		for i, index := range indices {
			subset[i] = items[index]
		}
		visit(subset)
		if !nextSubset(indices, len(items)) {
			return true
		}
	}
}

// tooManySubsets builds "items choose size" a factor at a time, and stops before it can overflow.
func tooManySubsets(items, size, limit int) bool {
	count := 1
	for i := range min(size, items-size) {
		count = count * (items - i) / (i + 1)
		if count > limit {
			return true
		}
	}
	return false
}

// nextSubset raises the last index that can rise, and packs the later ones behind
// it. Of 5 items, [1,2,3] follows [0,3,4]. It gives false after the last subset.
func nextSubset(indices []int, items int) bool {
	i := len(indices) - 1
	for i >= 0 && indices[i] == items-len(indices)+i {
		i--
	}
	if i < 0 {
		return false
	}
	indices[i]++
	for later := i + 1; later < len(indices); later++ {
		indices[later] = indices[later-1] + 1
	}
	return true
}
