package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// entry is an amount taken from one account.
type entry struct {
	account int
	amount  amount.Amount
}

// hold is all that a job takes while it runs.
type hold []entry

// merged has one entry for each account.
func (h hold) merged() hold {
	slices.SortFunc(h, func(a, b entry) int { return a.account - b.account })
	merged := h[:0]
	for _, e := range h {
		if last := len(merged) - 1; last >= 0 && merged[last].account == e.account {
			merged[last].amount += e.amount
		} else {
			merged = append(merged, e)
		}
	}
	return merged
}

func (a *accounts) accountOf(resource string, host int) int {
	return slices.Index(a.resources, resource)*a.table.Len() + host
}

// holdOf is what a placement takes. An exclusive job takes its hosts whole.
func (a *accounts) holdOf(s *state, j *engine.Job, won *engine.Attempt) (h hold) {
	totals := map[string]amount.Amount{policy.Jobs: amount.One}
	charges := won.Charges(s.cluster)
	h = make(hold, 0, len(charges)+len(j.Allowances))
	for _, charge := range charges {
		if j.Allowances != nil {
			totals[charge.Resource] += charge.Amount
		}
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
	return h.merged()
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
func (a *accounts) holdOfRunning(running *cluster.RunningJob, counters []policy.Counter) hold {
	h := make(hold, 0, len(running.Returns)+len(counters))
	for _, release := range running.Returns {
		h = append(h, entry{a.accountOf(release.Resource, release.Host), release.Amount})
	}
	for _, counter := range counters {
		first := a.ofCounter[counter]
		if !counter.Hosts.Each {
			h = append(h, entry{first, counter.HeldBy(running)})
		}
		for _, holding := range running.Holdings {
			if counter.Hosts.Each && holding.Host >= 0 {
				h = append(h, entry{first + holding.Host, counter.HeldIn(running, holding)})
			}
		}
	}
	return h
}

func (a *accounts) holdWorkload(workload []cluster.RunningJob) {
	lacksAccount := func(counter policy.Counter) bool {
		_, opened := a.ofCounter[counter]
		return !opened
	}
	// A site has far fewer holders than running jobs.
	countersOf := map[policy.Holder][]policy.Counter{}
	a.ofRunning = make([]hold, len(workload))
	for i := range workload {
		running := &workload[i]
		holder := policy.HolderOf(running)
		counters, known := countersOf[holder]
		if !known {
			counters = slices.DeleteFunc(a.limits.CountingRunning(running), lacksAccount)
			countersOf[holder] = counters
		}
		a.ofRunning[i] = a.holdOfRunning(running, counters)
	}
	if a.changes("mem") {
		a.returnMemoryInStep(workload)
	}
}

// returnMemoryInStep shares out the memory that no job is said to hold, among the slots of the jobs that do not say.
// With 54 GB in use by 8 such slots, a job of 2 gives back 13.5 GB.
func (a *accounts) returnMemoryInStep(workload []cluster.RunningJob) {
	memory := make([]amount.Amount, a.table.Len())
	slots := make([]amount.Amount, a.table.Len())
	for host := range memory {
		memory[host] = a.table.Resources["mem"].TotalAt(host) - a.table.Resources["mem"].FreeAt(host)
		slots[host] = a.slotsInstalled[host] - a.opening[host]
	}
	saysMemory := func(running cluster.RunningJob) bool {
		_, given := running.PerTask["mem"]
		return given
	}
	for _, running := range workload {
		for _, release := range running.Returns {
			if release.Resource == "mem" {
				memory[release.Host] -= release.Amount
			} else if release.Resource == "slots" && saysMemory(running) {
				slots[release.Host] -= release.Amount
			}
		}
	}
	for i, running := range workload {
		for _, release := range running.Returns {
			host := release.Host
			if release.Resource != "slots" || saysMemory(running) || release.Amount == 0 || !(memory[host] > 0) {
				continue
			}
			share := amount.Scaled(float64(min(1, release.Amount/slots[host])), memory[host])
			memory[host] -= share
			slots[host] -= release.Amount
			a.ofRunning[i] = append(a.ofRunning[i], entry{a.accountOf("mem", host), share})
			a.memoryInStep = a.memoryInStep || running.TimeLeft >= 0
		}
	}
}
