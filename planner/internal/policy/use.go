package policy

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// Use is what running jobs hold against each counter.
type Use struct {
	held    map[Counter]amount.Amount
	onHosts map[Counter]map[int]amount.Amount
	holders map[Counter][]*job.RunningJob
	// printed marks the counters whose use the cluster itself gave.
	printed map[Counter]bool
	// unmeasured marks those with a running job that does not say how much of the resource it holds.
	unmeasured map[Counter]bool
	// whole is set when the running jobs account for every slot in use, and wholeIn for each queue whose slots they do.
	whole      bool
	wholeIn    map[string]bool
	anyRunning bool
	// hidden lists the dimensions in which the running jobs do not show their names.
	hidden []Dimension
}

// Tally counts running jobs against the limits. What the cluster printed of a counter outranks that count.
// c may be nil.
func (l *Limits) Tally(c *cluster.Cluster, workload []job.RunningJob) *Use {
	u := &Use{
		held: map[Counter]amount.Amount{}, onHosts: map[Counter]map[int]amount.Amount{},
		holders: map[Counter][]*job.RunningJob{},
		printed: map[Counter]bool{}, unmeasured: map[Counter]bool{}, wholeIn: map[string]bool{},
	}
	if l.All == nil {
		return u
	}
	counting := map[Holder][]Counter{}
	for i := range workload {
		running := &workload[i]
		holder := HolderOf(running)
		if _, known := counting[holder]; !known {
			counting[holder] = l.CountingRunning(running)
		}
		for _, counter := range counting[holder] {
			u.count(counter, running)
		}
	}
	u.judgeWorkload(c, l.policy, workload)
	for _, row := range l.printed {
		u.take(row)
	}
	return u
}

func (u *Use) count(counter Counter, running *job.RunningJob) {
	u.holders[counter] = append(u.holders[counter], running)
	if counter.Resource != Jobs && !running.Tells(counter.Resource) {
		u.unmeasured[counter] = true
	}
	for host, added := range counter.Entries(running.Charges) {
		if host == AllHosts {
			u.held[counter] += added
		} else {
			u.hostsOf(counter)[host] += added
		}
	}
}

func (u *Use) hostsOf(counter Counter) map[int]amount.Amount {
	if u.onHosts[counter] == nil {
		u.onHosts[counter] = map[int]amount.Amount{}
	}
	return u.onHosts[counter]
}

// printedUse is a counter's use as the cluster gave it. host is set under a limit on each host.
type printedUse struct {
	counter Counter
	host    int
	held    amount.Amount
}

// WithoutPrintedUse is the limits without what the cluster said is held against them.
func (l *Limits) WithoutPrintedUse() *Limits {
	without := *l
	without.printed = nil
	return &without
}

func (u *Use) take(row printedUse) {
	if row.counter.Hosts.Each {
		u.hostsOf(row.counter)[row.host] = row.held
		return
	}
	u.held[row.counter] = row.held
	u.printed[row.counter] = true
}

// judgeWorkload finds how far the running jobs can be taken for all that is held.
func (u *Use) judgeWorkload(c *cluster.Cluster, p *Policy, workload []job.RunningJob) {
	inQueue := map[string]amount.Amount{}
	u.anyRunning = len(workload) > 0
	for i := range workload {
		inQueue[workload[i].Option("-q")] += workload[i].Total("slots")
	}
	for _, dimension := range Dimensions {
		if dimension.isHiddenIn(workload) {
			u.hidden = append(u.hidden, dimension)
		}
	}
	for _, queue := range p.Queues {
		u.wholeIn[queue.Name] = queue.InUse != nil && inQueue[queue.Name] >= *queue.InUse
	}
	u.whole = c != nil && job.AccountFor(workload, c)
}

// Of is a counter with its use.
func (u *Use) Of(counter Counter) Allowance {
	a := Allowance{Counter: counter, Held: u.held[counter], Printed: u.printed[counter] || counter.useIsPrinted}
	a.AtLeast = !a.Printed && !u.counted(counter)
	if counter.Hosts.Each {
		byHost := u.onHosts[counter]
		a.heldOn = func(host int) amount.Amount { return byHost[host] }
	}
	return a
}

// Holders lists the running jobs that count against a counter, in the order pasted.
func (u *Use) Holders(counter Counter) []*job.RunningJob { return u.holders[counter] }

// LargestHolders is the few of those that hold the most, the largest first. It has none that holds nothing.
func (u *Use) LargestHolders(counter Counter, few int) (largest []*job.RunningJob) {
	var amounts []amount.Amount
	for _, running := range u.holders[counter] {
		held := counter.Total(running.Charges)
		place := len(amounts)
		for place > 0 && amounts[place-1] < held {
			place--
		}
		if held == 0 || place == few {
			continue
		}
		amounts = slices.Insert(amounts, place, held)[:min(len(amounts)+1, few)]
		largest = slices.Insert(largest, place, running)[:len(amounts)]
	}
	return largest
}

// counted reports whether the running jobs show all that a counter holds.
func (u *Use) counted(c Counter) bool {
	hidden := slices.ContainsFunc(u.hidden, func(d Dimension) bool {
		consumers := d.Consumers(&c.LimitRule)
		return consumers.Each || consumers.Names != nil
	})
	ofOneQueue := len(c.Queues.Names) == 1 && u.wholeIn[c.Queues.Names[0]]
	// Without a user, any of the running jobs may be the user's own.
	unknownUser := c.Users.Each && c.User == "" && u.anyRunning
	return (u.whole || ofOneQueue) && !hidden && !unknownUser && !u.unmeasured[c]
}

// TakeFromPrinted takes a job out of the uses that the cluster printed, which count it.
func (u *Use) TakeFromPrinted(counters []Counter, running *job.RunningJob) {
	for _, counter := range counters {
		if u.printed[counter] {
			u.held[counter] = max(0, u.held[counter]-counter.Total(running.Charges))
		}
	}
}
