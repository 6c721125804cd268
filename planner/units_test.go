package planner_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// units restates cu[…]. racks gives each host's rack.
type units struct {
	racks       []int
	most, least int
	balance     bool
}

func (u units) allow(tasks []int) bool {
	inRack := make([]int, 3)
	for host, n := range tasks {
		inRack[u.racks[host]] += n
	}
	used := slices.DeleteFunc(inRack, func(n int) bool { return n == 0 })
	balanced := slices.Max(used)-slices.Min(used) <= 1
	return len(used) <= u.most && slices.Min(used) >= u.least && (balanced || !u.balance)
}

func (u units) section(preference string) string {
	options := fmt.Sprintf("type=rack:maxcus=%d:pref=%s", u.most, preference)
	if u.least > 0 {
		options += fmt.Sprint(":usablecuslots=", u.least)
	}
	if u.balance {
		options += ":balance"
	}
	return "cu[" + options + "]"
}

// largest is the most tasks that the request can place within the units.
func (u units) largest(r request, hosts []host) (most int) {
	for _, n := range r.allowed() {
		r.placements(hosts, n, func(tasks []int) {
			if u.allow(tasks) {
				most = n
			}
		})
	}
	return most
}

func TestComputeUnitsMatchExhaustiveSearch(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts := drawHosts(t)
		var u units
		u.most = between(t, "maxcus", 1, 3)
		u.least = between(t, "usablecuslots", 0, 4)
		u.balance = rapid.Bool().Draw(t, "balance")
		r := plainRequest(between(t, "min", 1, 10))
		r.high += between(t, "range", 0, 6)
		preference := pick(t, "pref", "config", "maxavail", "minavail")
		table := "host status maxslots slots rack\n"
		for i, h := range hosts {
			u.racks = append(u.racks, between(t, "rack", 0, 2))
			table += fmt.Sprintf("h%d %s %d %d r%d\n", i, h.status, h.maxSlots, h.slots, u.racks[i])
		}
		job := fmt.Sprintf("bsub -n %d,%d -R %s", r.low, r.high, u.section(preference))

		answer := planner.Plan(planner.Input{Job: job, Hosts: table})
		require.Equal(t, u.largest(r, hosts), answer.Tasks, answer.Summary)
		if answer.Tasks > 0 {
			tasks := byHost(answer.Placement, len(hosts))
			require.True(t, r.legal(hosts, tasks) && u.allow(tasks), "the placement %v is legal", tasks)
			return
		}
		never := u.largest(r, idle(hosts, true)) == 0
		require.Equal(t, never, answer.Outlook == result.Never, answer.OutlookText)
		require.Equal(t, answer.Outlook == result.Waits, answer.FreeUp != nil, "a job that waits is told what to free")
	})
}

func drawTerm(t *rapid.T) (term request, text string) {
	term = plainRequest(between(t, "count", 1, 5))
	body := pick(t, "kind", "-", "span[hosts=1]", "span[ptile=2]", "select[type==A]")
	switch body {
	case "span[hosts=1]":
		term.maxHosts = 1
	case "span[ptile=2]":
		term.ptile = 2
	case "select[type==A]":
		term.onlyA = true
	}
	return term, fmt.Sprintf("%d*{%s}", term.low, body)
}

// compoundPlacements lists every way to place two terms on hosts of their own.
func compoundPlacements(first, second request, hosts []host) (all [][]int) {
	first.placements(hosts, first.low, func(firstTasks []int) {
		left := slices.Clone(hosts)
		for i, n := range firstTasks {
			if n > 0 {
				left[i].slots = 0
			}
		}
		second.placements(left, second.low, func(secondTasks []int) {
			both := slices.Clone(firstTasks)
			for i, n := range secondTasks {
				both[i] += n
			}
			all = append(all, both)
		})
	})
	return all
}

func TestCompoundTermsTakeHostsOfTheirOwn(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts := drawHosts(t)
		first, firstText := drawTerm(t)
		second, secondText := drawTerm(t)
		in := planner.Input{Job: firstText + " + " + secondText, Hosts: hostTable(hosts)}
		answer := planner.Plan(in)
		checkFixes(t, planner.Load(in), answer)
		placements := compoundPlacements(first, second, hosts)
		switch {
		case answer.Verdict == result.Fits:
			require.Contains(t, placements, byHost(answer.Placement, len(hosts)))
		case answer.Outlook == result.Never:
			require.Empty(t, compoundPlacements(first, second, idle(hosts, true)), "never needs proof")
		case placements != nil:
			codes := list(answer.Diagnostics, func(d result.Diagnostic) any { return d.Code })
			require.Contains(t, codes, "not-exhaustive", "a search that missed a placement says it may have")
		}
	})
}
