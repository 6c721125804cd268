// Package place is the arithmetic of placement: which task counts a layout
// allows, and how a count is split over hosts. Numbers go in and numbers come
// out; a host is only an index into a list of fits.
package place

import "github.com/spanplan/spanplan/planner/result"

// Layout is a span, with the queue's host limit folded in. Zero means none.
type Layout struct {
	MinHosts, MaxHosts int
	Ptile              int
	// FullLast makes the last, smaller part of a ptile need a full ptile of room.
	FullLast  bool
	Block     int
	Stripe    bool
	StripeCap int
}

// Part is the least room that makes a host of use to a job of n tasks. The last
// part of a ptile may be smaller.
func (l Layout) Part(n int) int {
	switch {
	case l.Ptile > 0 && l.FullLast:
		return l.Ptile
	case l.MaxHosts == 1:
		return n
	case l.Ptile > 0:
		return min(l.Ptile, n)
	}
	return max(1, l.Block)
}

// FewestHosts is the least number of hosts that n tasks can take, on any cluster.
func (l Layout) FewestHosts(n int) int {
	perHost := l.mostPerHost()
	if perHost == 0 {
		return max(l.MinHosts, 1)
	}
	return max(l.MinHosts, ceilDiv(n, perHost))
}

// mostPerHost is the most tasks that the layout lets one host take, or 0 for any number.
func (l Layout) mostPerHost() int { return max(l.Ptile, l.StripeCap) }

// Limited is l with at most that many hosts. A limit of 0 is none.
func (l Layout) Limited(hosts int) Layout {
	if hosts > 0 && (l.MaxHosts == 0 || hosts < l.MaxHosts) {
		l.MaxHosts = hosts
	}
	return l
}

// Counts is a set of task counts, as ascending arithmetic runs.
type Counts []Run

// Run is one arithmetic run of counts.
type Run = result.Run

// Between is every count from low to high.
func Between(low, high int) Counts {
	if low > high {
		return nil
	}
	return Counts{{From: low, To: high, Step: 1}}
}

// Allowed lists the counts from low to high that a layout allows. Under ptile, a
// range takes only the multiples and its maximum: 1 to 14 with ptile=4 allows
// 4, 8, 12 and 14. anyCount lifts that rule.
func Allowed(low, high int, l Layout, anyCount bool) Counts {
	if l.MaxHosts > 0 && l.MinHosts > l.MaxHosts {
		return nil
	}
	top := high
	if l.mostPerHost() > 0 && l.MaxHosts > 0 {
		top = min(top, l.MaxHosts*l.mostPerHost())
	}
	// To reach a third host with ptile=4, a job needs 2 × 4 + 1 tasks.
	hostsBeforeLast := max(1, l.MinHosts) - 1
	low = max(low, hostsBeforeLast*max(1, l.Ptile)+1)
	if l.Block > 0 {
		return multiples(low, top, l.Block)
	}
	if l.Ptile == 0 || anyCount {
		return Between(low, top)
	}
	counts := multiples(low, top, l.Ptile)
	maximumInReach := top == high && low <= high
	if maximumInReach && high%l.Ptile != 0 {
		counts = append(counts, Between(high, high)...)
	}
	return counts
}

func multiples(low, high, step int) Counts {
	from := ceilDiv(low, step) * step
	to := high / step * step
	if from >= to {
		return Between(from, to)
	}
	return Counts{{From: from, To: to, Step: step}}
}

func runLength(run Run) int { return (run.To-run.From)/run.Step + 1 }

// Len is the number of counts.
func (c Counts) Len() int {
	n := 0
	for _, run := range c {
		n += runLength(run)
	}
	return n
}

// At is the count at an index below Len.
func (c Counts) At(index int) int {
	for _, run := range c {
		length := runLength(run)
		if index < length {
			return run.From + index*run.Step
		}
		index -= length
	}
	return 0
}

// Min is the smallest count, or 0 when there is none.
func (c Counts) Min() int { return c.At(0) }

// Max is the largest count, or 0 when there is none.
func (c Counts) Max() int {
	if len(c) == 0 {
		return 0
	}
	return c[len(c)-1].To
}

// UpTo is the counts that are at most limit.
func (c Counts) UpTo(limit int) Counts {
	var kept Counts
	for _, run := range c {
		if run.From <= limit {
			steps := (limit - run.From) / run.Step
			run.To = min(run.To, run.From+steps*run.Step)
			kept = append(kept, run)
		}
	}
	return kept
}

// Plus is every count raised by n.
func (c Counts) Plus(n int) Counts {
	var raised Counts
	for _, run := range c {
		raised = append(raised, result.Run{From: run.From + n, To: run.To + n, Step: run.Step})
	}
	return raised
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
