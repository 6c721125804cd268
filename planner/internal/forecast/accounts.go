package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// accounts lays out everything that jobs use up as one vector: each resource of
// each host (slots first), then the pools, then the limits. Taking, giving back
// and "the least over a stretch of time" are then the same for all of them.
type accounts struct {
	table     *cluster.Cluster
	limits    *policy.Limits
	resources []string
	// firstPool is where the pools' accounts start, and ofCounter is the account of each limit's counter.
	firstPool int
	ofCounter map[policy.Counter]int
	opening   []amount.Amount
	// slotsInstalled fills the table's gaps, so that -x can tell an empty host.
	slotsInstalled []amount.Amount
	// guessed lists the resources whose free amount some usable host lacks.
	guessed []string
	// occupied lists the hosts that reopen when their jobs end.
	occupied []int
	// ofRunning is what each job of the workload gives back. memoryInStep is set where that takes an assumption.
	ofRunning    []entries
	memoryInStep bool
	// poolsReserved is what each pool shows as reserved, and no job of the workload has yet been found to hold.
	poolsReserved []amount.Amount
}

// newAccounts gives nil where there would be more than the input's limit.
func newAccounts(in *engine.Site, submissions []*Submission) *accounts {
	c := in.Cluster
	a := &accounts{table: c, limits: in.Limits, resources: []string{"slots"}, ofCounter: map[policy.Counter]int{}}
	for _, submission := range submissions {
		for _, route := range submission.Routes {
			for _, name := range route.Resources(c) {
				if !a.changes(name) {
					a.resources = append(a.resources, name)
				}
			}
		}
	}
	a.resources = slices.DeleteFunc(a.resources, func(name string) bool {
		return c.Resources[name] == nil || cluster.IsLoad(name) || cluster.IsStatic(name)
	})
	counters := countersOf(in, submissions)
	columns := len(a.resources)
	for _, counter := range counters {
		if counter.Hosts.Each {
			columns++
		}
	}
	if columns*c.Len() > in.Bounds.Accounts() {
		return nil
	}
	a.opening = make([]amount.Amount, 0, columns*c.Len()+len(c.Pools)+len(counters))
	for _, name := range a.resources {
		a.open(name)
	}
	a.firstPool = len(a.opening)
	for _, pool := range c.Pools {
		a.opening = append(a.opening, pool.Free)
	}
	for _, counter := range counters {
		a.openCounter(in.Use.Of(counter))
	}
	a.fillInstalled(in.Workload)
	a.enterWorkload(in.Workload)
	return a
}

// countersOf lists every counter that a submission may go to.
// A job routed by run time may, with a shorter limit, go to any queue.
func countersOf(in *engine.Site, submissions []*Submission) (counters []policy.Counter) {
	seen := map[policy.Holder]bool{}
	open := func(holder policy.Holder) {
		if !seen[holder] {
			seen[holder] = true
			counters = append(counters, in.Limits.Counting(holder)...)
		}
	}
	for _, submission := range submissions {
		for index, route := range submission.Routes {
			holder := route.Holder()
			open(holder)
			for i := 0; index == 0 && route.Routed && i < len(in.Policy.Queues); i++ {
				holder.Queue = in.Policy.Queues[i].Name
				open(holder)
			}
		}
	}
	return phrase.Unique(counters)
}

// openCounter gives a limit on each host an account for every host, and any other one account.
func (a *accounts) openCounter(limit policy.Allowance) {
	a.ofCounter[limit.Counter] = len(a.opening)
	if !limit.Hosts.Each {
		a.opening = append(a.opening, limit.Left())
		return
	}
	for host := range a.table.Names {
		a.opening = append(a.opening, limit.LeftOn(host))
	}
}

// changes reports whether a resource's free amount moves as jobs start and end.
func (a *accounts) changes(resource string) bool { return slices.Contains(a.resources, resource) }

func (a *accounts) open(name string) {
	c := a.table
	for host, state := range c.States {
		room, known := c.Resources[name].Available(host)
		if !known && state <= cluster.Full && !slices.Contains(a.guessed, name) {
			a.guessed = append(a.guessed, name)
		}
		if name == "slots" {
			room = min(room, amount.Of(amount.MaxTasks))
		} else if room == amount.Unbounded() {
			room = amount.Unknown()
		}
		a.opening = append(a.opening, room)
	}
}

func (a *accounts) fillInstalled(workload []job.RunningJob) {
	c := a.table
	a.slotsInstalled = slices.Clone(a.opening[:c.Len()])
	for _, running := range workload {
		for _, release := range running.Returns {
			if release.Resource == "slots" {
				a.slotsInstalled[release.Host] += release.Amount
			}
		}
	}
	for host, state := range c.States {
		if runs, _ := c.RunsJob(host); runs && a.slotsInstalled[host] == a.opening[host] {
			a.slotsInstalled[host] += amount.One
		}
		a.slotsInstalled[host] = c.Slots().TotalAt(host).Or(a.slotsInstalled[host])
		if state == cluster.Occupied && a.opening[host] < a.slotsInstalled[host] {
			a.occupied = append(a.occupied, host)
		}
	}
}

// state is a balance for every account, and the cluster that reads its columns from them.
type state struct {
	balance []amount.Amount
	cluster *cluster.Cluster
	// freeSlots is the sum of the slot accounts.
	freeSlots amount.Amount
}

func (a *accounts) newState() *state {
	s := &state{balance: slices.Clone(a.opening), cluster: a.table.Copy()}
	hosts := a.table.Len()
	s.cluster.States = slices.Clone(a.table.States)
	for i, name := range a.resources {
		r := *a.table.Resources[name]
		r.Free = s.balance[i*hosts : (i+1)*hosts]
		s.cluster.Resources[name] = &r
	}
	s.cluster.Slots().Total = a.slotsInstalled
	for host, free := range s.balance[:hosts] {
		if a.usable(host) {
			s.freeSlots += free
		}
	}
	return s
}

func (a *accounts) usable(account int) bool {
	return account < a.table.Len() && a.table.States[account] <= cluster.Occupied
}

// copyFrom copies all that a class can see: the limits on others may have an account for every host.
func (s *state) copyFrom(other *state, c *class) (copied int) {
	for _, each := range c.sees {
		copied += copy(s.balance[each.from:each.to], other.balance[each.from:each.to])
	}
	copy(s.cluster.States, other.cluster.States)
	s.freeSlots = other.freeSlots
	return copied
}

// stretch is adjacent accounts.
type stretch struct{ from, to int }

// seenBy lists the accounts that bear on a job in any of its routes.
func (a *accounts) seenBy(routes []*engine.Prepared) []stretch {
	seen := []stretch{{0, a.firstPool + len(a.table.Pools)}}
	for _, route := range routes {
		for _, limit := range slices.Concat(route.Allowances, route.HostAllowances) {
			first := a.ofCounter[limit.Counter]
			width := 1
			if limit.Hosts.Each {
				width = a.table.Len()
			}
			seen = append(seen, stretch{first, first + width})
		}
	}
	return phrase.Unique(seen)
}

// post takes a hold with sign -1, and gives it back with +1.
func (a *accounts) post(s *state, h entries, sign amount.Amount) {
	for _, e := range h {
		s.balance[e.account] += sign * e.amount
		if a.usable(e.account) {
			s.freeSlots += sign * e.amount
			if sign > 0 && a.occupied != nil {
				s.cluster.Reopen(e.account)
			}
		}
	}
}

func (s *state) covers(h entries) bool {
	for _, e := range h {
		if e.amount > s.balance[e.account] {
			return false
		}
	}
	return true
}

// hostsOf is a state's cluster, with its pools brought up to date.
func (a *accounts) hostsOf(s *state) *cluster.Cluster {
	for i, pool := range a.table.Pools {
		left := s.balance[a.firstPool+i]
		s.cluster.Pools[i].Free = left
		s.cluster.Pools[i].Reserved = pool.Free + pool.Reserved - left
	}
	return s.cluster
}

// within is a job with its limits as they stand in a state.
func (a *accounts) within(s *state, j *engine.Prepared) *engine.Prepared {
	if j.Allowances == nil && j.HostAllowances == nil {
		return j
	}
	return j.WithUse(func(limit policy.Allowance) policy.Allowance {
		left := s.balance[a.ofCounter[limit.Counter]:]
		if !limit.Hosts.Each {
			return limit.WithHeld(limit.Amount - left[0])
		}
		// Where the limit does not hold, both are unbounded, and their difference is unknown.
		return limit.WithHeldOn(func(host int) amount.Amount { return (limit.AmountOn(host) - left[host]).Or(0) })
	})
}

// routeIn is the index of the queue that a class's jobs go to in a state: the first with share left.
func (a *accounts) routeIn(s *state, c *class) int {
	if len(c.routes) == 1 {
		return 0
	}
	for i, each := range c.routes {
		if a.within(s, each.Prepared).IsOpen() {
			return i
		}
	}
	return 0
}
