package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// entry is an amount taken from one account.
type entry struct {
	account int
	amount  amount.Amount
}

// entries is all that a job takes while it runs.
type entries []entry

// merged has one entry for each account.
func (h entries) merged() entries {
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

// entriesOf is what a placement takes. An exclusive job takes its hosts whole.
func (a *accounts) entriesOf(s *state, j *engine.Prepared, won *engine.Attempt) (h entries) {
	charges := won.Charges(s.cluster)
	h = make(entries, 0, len(charges)+len(j.Allowances))
	for _, charge := range charges {
		switch resource := slices.Index(a.resources, charge.Resource); {
		case charge.Pool >= 0:
			h = append(h, entry{a.firstPool + charge.Pool, charge.Amount})
		case resource == 0 && j.Exclusive:
			h = append(h, entry{charge.Host, s.balance[charge.Host]})
		case resource >= 0:
			h = append(h, entry{resource*a.table.Len() + charge.Host, charge.Amount})
		}
	}
	for _, limit := range slices.Concat(j.Allowances, j.HostAllowances) {
		h = a.appendUnder(h, limit.Counter, charges)
	}
	if units := won.Choice.Terms[0].Units; units != nil && units.Exclusive {
		h = a.withWholeUnits(h, s, match.UnitColumn(s.cluster, units))
	}
	return h.merged()
}

// appendUnder adds what some charges count against a limit.
func (a *accounts) appendUnder(h entries, counter policy.Counter, charges []cluster.Charge) entries {
	first := a.ofCounter[counter]
	for host, added := range counter.Entries(charges) {
		h = append(h, entry{first + max(0, host), added})
	}
	return h
}

func (a *accounts) withWholeUnits(h entries, s *state, column *cluster.Attribute) entries {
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

// entriesOfRunning is what a job of the workload gives back when it ends.
func (a *accounts) entriesOfRunning(running *job.RunningJob, counters []policy.Counter) entries {
	h := make(entries, 0, len(running.Returns)+len(counters))
	for _, release := range running.Returns {
		if a.changes(release.Resource) {
			h = append(h, entry{a.accountOf(release.Resource, release.Host), release.Amount})
		}
	}
	for _, charge := range running.Charges {
		if charge.Pool >= 0 {
			// A pool gets back no more than it shows as reserved.
			returned := min(charge.Amount, a.poolsReserved[charge.Pool])
			a.poolsReserved[charge.Pool] -= returned
			h = append(h, entry{a.firstPool + charge.Pool, returned})
		}
	}
	for _, counter := range counters {
		h = a.appendUnder(h, counter, running.Charges)
	}
	return h
}

func (a *accounts) enterWorkload(workload []job.RunningJob) {
	lacksAccount := func(counter policy.Counter) bool {
		_, opened := a.ofCounter[counter]
		return !opened
	}
	// A site has far fewer holders than running jobs.
	countersOf := map[policy.Holder][]policy.Counter{}
	for _, pool := range a.table.Pools {
		a.poolsReserved = append(a.poolsReserved, pool.Reserved)
	}
	a.ofRunning = make([]entries, len(workload))
	for i := range workload {
		running := &workload[i]
		holder := policy.HolderOf(running)
		counters, known := countersOf[holder]
		if !known {
			counters = slices.DeleteFunc(a.limits.CountingRunning(running), lacksAccount)
			countersOf[holder] = counters
		}
		a.ofRunning[i] = a.entriesOfRunning(running, counters)
	}
	if a.changes("mem") {
		a.returnMemoryInStep(workload)
	}
}

// returnMemoryInStep shares out the memory that no job is said to hold, among the slots of the jobs that do not say.
// With 54 GB in use by 8 such slots, a job of 2 gives back 13.5 GB.
func (a *accounts) returnMemoryInStep(workload []job.RunningJob) {
	memory := make([]amount.Amount, a.table.Len())
	slots := make([]amount.Amount, a.table.Len())
	for host := range memory {
		memory[host] = a.table.Resources["mem"].TotalAt(host) - a.table.Resources["mem"].FreeAt(host)
		slots[host] = a.slotsInstalled[host] - a.opening[host]
	}
	for i := range workload {
		for _, release := range workload[i].Returns {
			if release.Resource == "mem" {
				memory[release.Host] -= release.Amount
			} else if release.Resource == "slots" && workload[i].Tells("mem") {
				slots[release.Host] -= release.Amount
			}
		}
	}
	for i := range workload {
		running := &workload[i]
		for _, release := range running.Returns {
			host := release.Host
			if release.Resource != "slots" || running.Tells("mem") || release.Amount == 0 || !(memory[host] > 0) {
				continue
			}
			share := amount.Scaled(float64(min(1, release.Amount/slots[host])), memory[host])
			memory[host] -= share
			slots[host] -= release.Amount
			a.ofRunning[i] = append(a.ofRunning[i], entry{a.accountOf("mem", host), share})
			a.memoryInStep = a.memoryInStep || running.End < clock.Never
		}
	}
}
