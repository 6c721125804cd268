package place

import "container/heap"

// claim gives each part to a host: largest part first, to the first unused
// candidate that holds it, or with tightest to the one with the least room.
// sizes[0] is the part of the job's first host.
//
// Candidates with the same fit are adjacent in bySize, in candidate order, so
// one cursor for each fit is enough. A cursor joins the queue once the parts
// are small enough for its hosts, and the claim costs O(H log H) at worst.
func (r *Capacities) claim(sizes []int, tightest bool) []Part {
	parts := make([]Part, 0, len(sizes))
	lead := -1
	if r.leads != nil {
		lead = r.claimLead(r.roomFor(sizes[0]), tightest)
		parts, sizes = append(parts, Part{lead, sizes[0]}), sizes[1:]
	}
	sortDescending(sizes)
	queue := &cursors{hosts: r.bySize, tightest: tightest}
	opened := 0
	for _, size := range sizes {
		for opened < len(r.bySize) && int(r.fits[r.bySize[opened]]) >= r.roomFor(size) {
			end := r.holding(int(r.fits[r.bySize[opened]]))
			heap.Push(queue, cursor{opened, end})
			opened = end
		}
		host := queue.next()
		if host == lead {
			host = queue.next()
		}
		if host < 0 {
			return nil
		}
		parts = append(parts, Part{host, size})
	}
	return parts
}

func (r *Capacities) roomFor(size int) int {
	if r.layout.FullLast {
		return max(size, r.layout.Ptile)
	}
	return size
}

func (r *Capacities) claimLead(size int, tightest bool) int {
	best := -1
	for host, fit := range r.fits {
		if r.leads[host] && int(fit) >= size && (best < 0 || (tightest && fit < r.fits[best])) {
			best = host
		}
	}
	return best
}

// cursor is the unused stretch of bySize that has one fit.
type cursor struct{ at, end int }

type cursors struct {
	hosts    []int32
	open     []cursor
	tightest bool
}

// next takes the best unused host, or gives -1.
func (c *cursors) next() int {
	if len(c.open) == 0 {
		return -1
	}
	host := c.hosts[c.open[0].at]
	if c.open[0].at++; c.open[0].at == c.open[0].end {
		heap.Pop(c)
	} else {
		heap.Fix(c, 0)
	}
	return int(host)
}

func (c *cursors) Len() int      { return len(c.open) }
func (c *cursors) Swap(i, j int) { c.open[i], c.open[j] = c.open[j], c.open[i] }
func (c *cursors) Push(item any) { c.open = append(c.open, item.(cursor)) }

func (c *cursors) Pop() any {
	c.open = c.open[:len(c.open)-1]
	return nil
}

func (c *cursors) Less(i, j int) bool {
	if c.tightest {
		return c.open[i].at > c.open[j].at
	}
	return c.hosts[c.open[i].at] < c.hosts[c.open[j].at]
}
