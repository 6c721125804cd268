package place

import "container/heap"

// claim gives each part to a host: largest part first, to the first unused
// candidate that holds it, or with tightest to the one with the least room.
// sizes[0] is the part of the job's first host.
//
// Candidates with the same fit are adjacent in bySize, in candidate order, so
// one cursor for each fit is enough. A cursor joins the queue once the parts
// are small enough for its hosts, and the claim costs O(H log H) at worst.
func (c *Capacities) claim(sizes []int, tightest bool) []Part {
	parts := make([]Part, 0, len(sizes))
	lead := -1
	if c.leads != nil {
		lead = c.claimLead(c.roomFor(sizes[0]), tightest)
		parts = append(parts, Part{lead, sizes[0]})
		sizes = sizes[1:]
	}
	sortDescending(sizes)
	queue := &cursors{hosts: c.bySize, tightest: tightest}
	queued := 0 // the hosts of bySize that a cursor covers
	for _, size := range sizes {
		for queued < len(c.bySize) {
			fit := c.fit(c.bySize[queued])
			if fit < c.roomFor(size) {
				break
			}
			end := c.holding(fit)
			heap.Push(queue, cursor{at: queued, end: end})
			queued = end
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

// roomFor is the fit that a host needs for a part of that size.
func (c *Capacities) roomFor(size int) int {
	if c.layout.FullLast {
		return max(size, c.layout.Ptile)
	}
	return size
}

// claimLead picks the job's first host, or gives -1.
func (c *Capacities) claimLead(size int, tightest bool) int {
	best := -1
	for host, fit := range c.fits {
		if !c.leads[host] || int(fit) < size {
			continue
		}
		if best < 0 || (tightest && fit < c.fits[best]) {
			best = host
		}
	}
	return best
}

// cursor is the unused stretch of bySize that has one fit.
type cursor struct{ at, end int }

// cursors is a heap, with the cursor of the best unused host on top.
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
	top := &c.open[0]
	host := c.hosts[top.at]
	top.at++
	if top.at == top.end {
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
