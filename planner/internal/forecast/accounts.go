package forecast

import (
	"maps"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// entry is an amount taken from one account.
type entry struct {
	account int
	amount  amount.Amount
}

// hold is all that a job takes while it runs.
type hold []entry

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
}

func newAccounts(in *Input) *accounts {
	c := in.Cluster
	a := &accounts{table: c, limits: in.Limits, resources: []string{"slots"}, ofCounter: map[policy.Counter]int{}}
	for _, submission := range in.Submissions {
		for _, route := range submission.Routes {
			a.resources = phrase.Unique(append(a.resources, route.Resources(c)...))
		}
	}
	for _, running := range in.Workload {
		a.resources = phrase.Unique(append(a.resources, slices.Sorted(maps.Keys(running.PerTask))...))
	}
	a.resources = slices.DeleteFunc(a.resources, func(name string) bool {
		return c.Resources[name] == nil || cluster.IsLoad(name) || cluster.IsStatic(name)
	})
	for _, name := range a.resources {
		a.open(name)
	}
	a.firstPool = len(a.opening)
	for _, pool := range c.Pools {
		a.opening = append(a.opening, pool.Free)
	}
	a.openCounters(in)
	a.fillInstalled(in.Workload)
	return a
}

// openCounters opens an account for every counter that a submission may go to.
// A job routed by run time may, with a shorter limit, go to any queue.
func (a *accounts) openCounters(in *Input) {
	seen := map[policy.Holder]bool{}
	open := func(holder policy.Holder) {
		if seen[holder] {
			return
		}
		seen[holder] = true
		for _, counter := range in.Limits.Counting(holder) {
			if _, opened := a.ofCounter[counter]; !opened {
				a.openCounter(in.Use.Of(counter))
			}
		}
	}
	for _, submission := range in.Submissions {
		for _, route := range submission.Routes {
			holder := route.Holder()
			open(holder)
			for i := 0; route.Routed && i < len(in.Policy.Queues); i++ {
				holder.Queue = in.Policy.Queues[i].Name
				open(holder)
			}
		}
	}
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

func (a *accounts) fillInstalled(workload []cluster.RunningJob) {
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

func (s *state) copyFrom(other *state) {
	copy(s.balance, other.balance)
	copy(s.cluster.States, other.cluster.States)
	s.freeSlots = other.freeSlots
}

// post takes a hold with sign -1, and gives it back with +1.
func (a *accounts) post(s *state, h hold, sign amount.Amount) {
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

func (s *state) covers(h hold) bool {
	taken := map[int]amount.Amount{}
	return !slices.ContainsFunc(h, func(e entry) bool {
		taken[e.account] += e.amount
		return taken[e.account] > s.balance[e.account]
	})
}

// within is a job with its limits as they stand in a state, whose pools it brings up to date.
func (a *accounts) within(s *state, j *engine.Job) *engine.Job {
	for i, pool := range a.table.Pools {
		left := s.balance[a.firstPool+i]
		s.cluster.Pools[i].Free = left
		s.cluster.Pools[i].Reserved = pool.Free + pool.Reserved - left
	}
	if j.Allowances == nil && j.HostAllowances == nil {
		return j
	}
	return j.Holding(func(limit policy.Allowance) policy.Allowance {
		left := s.balance[a.ofCounter[limit.Counter]:]
		if !limit.Hosts.Each {
			return limit.Holding(limit.Amount - left[0])
		}
		// Where the limit does not hold, both are unbounded, and their difference is unknown.
		return limit.HoldingOn(func(host int) amount.Amount { return (limit.AmountOn(host) - left[host]).Or(0) })
	})
}

// routeIn is the queue that a class's jobs go to in a state: the first with share left.
func (a *accounts) routeIn(s *state, c *class) *engine.Job {
	routes := make([]*engine.Job, len(c.routes))
	for i, route := range c.routes {
		routes[i] = a.within(s, route)
	}
	return engine.Route(routes)
}

// holdOf is what a placement takes. An exclusive job takes its hosts whole.
func (a *accounts) holdOf(s *state, j *engine.Job, won *engine.Attempt) (h hold) {
	totals := map[string]amount.Amount{policy.Jobs: amount.One}
	charges := won.Charges(s.cluster)
	for _, charge := range charges {
		totals[charge.Resource] += charge.Amount
		switch resource := slices.Index(a.resources, charge.Resource); {
		case charge.Pool >= 0:
			h = append(h, entry{a.firstPool + charge.Pool, charge.Amount})
		case resource == 0 && j.Exclusive:
			h = append(h, entry{charge.Host, s.balance[charge.Host]})
		case resource >= 0:
			h = append(h, entry{resource*a.table.Len() + charge.Host, charge.Amount})
		}
	}
	for _, allowance := range j.Allowances {
		h = append(h, entry{a.ofCounter[allowance.Counter], totals[allowance.Resource]})
	}
	for _, limit := range j.HostAllowances {
		h = append(h, a.holdOnHosts(limit, won, charges)...)
	}
	if units := won.Choice.Terms[0].Units; units != nil && units.Exclusive {
		h = a.withWholeUnits(h, s, match.UnitColumn(s.cluster, units))
	}
	return h
}

func (a *accounts) holdOnHosts(limit policy.Allowance, won *engine.Attempt, charges []engine.Charge) (h hold) {
	first := a.ofCounter[limit.Counter]
	if !limit.Hosts.Each {
		return hold{{first, won.TakenUnder(limit, a.table)}}
	}
	for _, charge := range charges {
		if limit.Resource == policy.Jobs && charge.Resource == "slots" {
			h = append(h, entry{first + charge.Host, amount.One})
		} else if charge.Resource == limit.Resource && charge.Host >= 0 {
			h = append(h, entry{first + charge.Host, charge.Amount})
		}
	}
	return h
}

func (a *accounts) withWholeUnits(h hold, s *state, column *cluster.Attribute) hold {
	if column == nil {
		return h
	}
	used := make([]bool, len(column.Values))
	h = slices.DeleteFunc(h, func(e entry) bool {
		if e.account < a.table.Len() {
			used[column.Codes[e.account]] = true
		}
		return e.account < a.table.Len()
	})
	for host, unit := range column.Codes {
		if used[unit] {
			h = append(h, entry{host, s.balance[host]})
		}
	}
	return h
}

// holdOfRunning is what a job of the workload gives back when it ends.
func (a *accounts) holdOfRunning(running *cluster.RunningJob) (h hold) {
	for _, release := range running.Returns {
		h = append(h, entry{slices.Index(a.resources, release.Resource)*a.table.Len() + release.Host, release.Amount})
	}
	for _, counter := range a.limits.CountingRunning(running) {
		first, opened := a.ofCounter[counter]
		if opened && !counter.Hosts.Each {
			h = append(h, entry{first, counter.HeldBy(running)})
		}
		for _, holding := range running.Holdings {
			if opened && counter.Hosts.Each && holding.Host >= 0 {
				h = append(h, entry{first + holding.Host, counter.HeldIn(running, holding)})
			}
		}
	}
	return h
}
