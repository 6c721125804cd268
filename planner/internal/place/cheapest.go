package place

import (
	"cmp"
	"math"
	"slices"
)

// Offer is what a busy host could give a job.
type Offer struct {
	// Slots is the slots free now, and Now the tasks that fit now on every count.
	Slots, Now int
	// Most is the tasks that fit once its jobs have ended.
	Most int
	// Toll is slots that must be freed before the host takes any task at all.
	Toll int
}

// Cheapest places tasks of that many cores each so that the fewest slots have to
// be freed; among equals it prefers hosts that need nothing else freed. It is
// exact, except under a host limit or tolls, with too many sets of hosts to try.
// A lead of 0 or more is a host that must be used. It gives nil when the tasks
// cannot be placed.
func Cheapest(offers []Offer, tasks, cores int, l Layout, lead int) []Part {
	s := costSearch{offers: offers, cores: cores, layout: l, lead: lead}
	hosts := make([]int, 0, len(offers))
	hasTolls := false
	for host, offer := range offers {
		if offer.Most >= max(1, l.Block) {
			hosts = append(hosts, host)
			hasTolls = hasTolls || offer.Toll > 0
		}
	}
	switch {
	case l.Ptile > 0:
		return s.tiles(hosts, tasks, l.Ptile)
	case l.MaxHosts == 1:
		return s.tiles(hosts, tasks, tasks)
	case hasTolls:
		return s.withTolls(hosts, tasks)
	case l.MaxHosts > 0 && l.MaxHosts < len(hosts):
		return s.withHostLimit(hosts, tasks, l.MaxHosts)
	}
	return s.spread(hosts, tasks)
}

// costSearch holds the arguments of Cheapest that stay the same throughout.
type costSearch struct {
	offers      []Offer
	cores, lead int
	layout      Layout
}

func (s costSearch) hasLead() bool { return s.lead >= 0 }

// cost orders by slots to free, then by tasks that need something freed.
type cost struct{ slots, tasks int }

func (c cost) plus(other cost) cost  { return cost{c.slots + other.slots, c.tasks + other.tasks} }
func (c cost) minus(other cost) cost { return cost{c.slots - other.slots, c.tasks - other.tasks} }

func (c cost) compare(other cost) int {
	return cmp.Or(cmp.Compare(c.slots, other.slots), cmp.Compare(c.tasks, other.tasks))
}

func (c cost) less(other cost) bool { return c.compare(other) < 0 }

func (s costSearch) cost(host, tasks int) cost {
	offer := s.offers[host]
	return cost{
		slots: offer.Toll + max(0, tasks*s.cores-offer.Slots),
		tasks: max(0, tasks-offer.Now),
	}
}

func (s costSearch) total(parts []Part) (sum cost) {
	for _, part := range parts {
		sum = sum.plus(s.cost(part.Host, part.Tasks))
	}
	return sum
}

// cheaper picks one of two placements, the first on a tie. Either may be nil.
func (s costSearch) cheaper(first, second []Part) []Part {
	if second == nil {
		return first
	}
	if first == nil || s.total(second).less(s.total(first)) {
		return second
	}
	return first
}

// cheapestFor lists at most limit hosts that can hold a part: the lead, and then the cheapest.
func (s costSearch) cheapestFor(hosts []int, size, limit int) []int {
	costOf := func(host int) cost {
		if host == s.lead {
			return cost{slots: -1}
		}
		return s.cost(host, size)
	}
	var kept []int
	trim := func() {
		slices.SortStableFunc(kept, func(a, b int) int { return costOf(a).compare(costOf(b)) })
		kept = kept[:min(len(kept), limit)]
	}
	// Once enough hosts are kept, most others are no cheaper, and need not be sorted.
	tooDear := cost{slots: math.MaxInt}
	for _, host := range hosts {
		if limit == 0 || s.offers[host].Most < size || !costOf(host).less(tooDear) {
			continue
		}
		if kept = append(kept, host); len(kept) == 2*limit {
			trim()
			tooDear = costOf(kept[limit-1])
		}
	}
	trim()
	return kept
}

// tiles places full parts of one size, and one smaller part for the rest.
func (s costSearch) tiles(hosts []int, tasks, size int) []Part {
	full := tasks / size
	rest := tasks % size
	if rest > 0 && s.layout.FullLast {
		full++
		rest = 0
	}
	// One host more than is needed serves as a spare.
	cheapest := s.cheapestFor(hosts, size, full+1)
	if len(cheapest) < full {
		return nil
	}
	if full > 0 && s.hasLead() && cheapest[0] != s.lead {
		return nil
	}
	parts := make([]Part, full, full+1)
	for i := range parts {
		parts[i] = Part{cheapest[i], size}
	}
	if rest == 0 {
		return parts
	}
	spare := -1
	if len(cheapest) > full {
		spare = cheapest[full]
	}
	return s.addRest(hosts, parts, rest, spare)
}

// addRest adds the smaller part to the full ones. It goes to an unused host, or
// takes the host of a full part, which then moves to the spare. spare may be -1.
func (s costSearch) addRest(hosts []int, parts []Part, rest, spare int) []Part {
	partOn := make(map[int]int, len(parts))
	for i, part := range parts {
		partOn[part.Host] = i
	}
	mustLead := len(parts) == 0 && s.hasLead()
	best := -1
	var bestCost cost
	for _, host := range hosts {
		if s.offers[host].Most < rest || (mustLead && host != s.lead) {
			continue
		}
		extra := s.cost(host, rest)
		if i, used := partOn[host]; used {
			if spare < 0 || host == s.lead {
				continue
			}
			size := parts[i].Tasks
			move := s.cost(spare, size).minus(s.cost(host, size))
			extra = extra.plus(move)
		}
		if best < 0 || extra.less(bestCost) {
			best = host
			bestCost = extra
		}
	}
	if best < 0 {
		return nil
	}
	if i, used := partOn[best]; used {
		parts[i].Host = spare
	}
	return append(parts, Part{best, rest})
}

// spread places the tasks on any number of the hosts. Each further block on a
// host costs at least as much as the one before, so taking the cheapest is exact.
func (s costSearch) spread(hosts []int, tasks int) []Part {
	block := max(1, s.layout.Block)
	taken := make([]int, len(s.offers))
	left := tasks
	raise := func(host, upTo int) {
		upTo = min(upTo, s.offers[host].Most)
		if s.layout.StripeCap > 0 {
			upTo = min(upTo, s.layout.StripeCap)
		}
		upTo -= upTo % block
		more := max(0, min(left, upTo-taken[host]))
		taken[host] += more
		left -= more
	}
	unusedSlots := func(host int) int { return s.offers[host].Slots - taken[host]*s.cores }

	// The hosts that must be used get one block each.
	required := s.layout.MinHosts
	if s.hasLead() {
		required = max(required, 1)
	}
	first := s.cheapestFor(hosts, block, required)
	if len(first) < required {
		return nil
	}
	for _, host := range first {
		raise(host, block)
	}
	// What fits now costs nothing.
	for _, host := range hosts {
		raise(host, s.offers[host].Now)
	}
	// Free slots cost no slots, though something else must be freed.
	var partlyFree []int
	for _, host := range hosts {
		raise(host, s.offers[host].Slots/s.cores)
		if unusedSlots(host) > 0 {
			partlyFree = append(partlyFree, host)
		}
	}
	// A block costs less where some of its slots are free.
	slices.SortStableFunc(partlyFree, func(a, b int) int { return cmp.Compare(unusedSlots(b), unusedSlots(a)) })
	for _, host := range partlyFree {
		raise(host, taken[host]+block)
	}
	// The rest costs the same everywhere.
	var parts []Part
	for _, host := range hosts {
		raise(host, s.offers[host].Most)
		if taken[host] > 0 {
			parts = append(parts, Part{host, taken[host]})
		}
	}
	if left > 0 {
		return nil
	}
	return parts
}
