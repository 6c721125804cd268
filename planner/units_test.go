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
	return len(used) <= u.most && slices.Min(used) >= u.least && (!u.balance || slices.Max(used)-slices.Min(used) <= 1)
}

func TestComputeUnitsMatchExhaustiveSearch(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts := drawHosts(t)
		u := units{most: rapid.IntRange(1, 3).Draw(t, "maxcus"), least: rapid.IntRange(0, 4).Draw(t, "usablecuslots"), balance: rapid.Bool().Draw(t, "balance")}
		r := request{low: rapid.IntRange(1, 10).Draw(t, "min"), taskLimit: -1, memoryCap: -1, slotsEach: 1}
		r.high = r.low + rapid.IntRange(0, 6).Draw(t, "range")
		table, options := "host status maxslots slots rack\n", fmt.Sprintf("maxcus=%d:pref=%s", u.most, rapid.SampledFrom([]string{"config", "maxavail", "minavail"}).Draw(t, "pref"))
		for i, h := range hosts {
			u.racks = append(u.racks, rapid.IntRange(0, 2).Draw(t, "rack"))
			table += fmt.Sprintf("h%d %s %d %d r%d\n", i, h.status, h.maxSlots, h.slots, u.racks[i])
		}
		if u.least > 0 {
			options += fmt.Sprint(":usablecuslots=", u.least)
		}
		if u.balance {
			options += ":balance"
		}
		largest := func(hosts []host) (most int) {
			for _, n := range r.allowed() {
				r.placements(hosts, n, func(tasks []int) {
					if u.allow(tasks) {
						most = n
					}
				})
			}
			return most
		}
		answer := planner.Plan(planner.Input{Job: fmt.Sprintf("bsub -n %d,%d -R cu[type=rack:%s]", r.low, r.high, options), Hosts: table})
		require.Equal(t, largest(hosts), answer.Tasks, answer.Summary)
		if tasks := byHost(answer.Placement, len(hosts)); answer.Tasks > 0 {
			require.True(t, r.legal(hosts, tasks) && u.allow(tasks), "the placement %v is legal", tasks)
		} else {
			require.Equal(t, largest(idle(hosts, true)) == 0, answer.Outlook == result.Never, answer.OutlookText)
			require.Equal(t, answer.Outlook == result.Waits, answer.FreeUp != nil, "a job that waits is told what to free")
		}
	})
}

func TestCompoundTermsTakeHostsOfTheirOwn(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts := drawHosts(t)
		var terms []request
		var texts []any
		for range 2 {
			n := rapid.IntRange(1, 5).Draw(t, "count")
			kind := rapid.IntRange(0, 3).Draw(t, "kind")
			terms = append(terms, request{low: n, high: n, maxHosts: []int{0, 1, 0, 0}[kind], ptile: []int{0, 0, 2, 0}[kind], onlyA: kind == 3, taskLimit: -1, memoryCap: -1, slotsEach: 1})
			texts = append(texts, n, []string{"-", "span[hosts=1]", "span[ptile=2]", "select[type==A]"}[kind])
		}
		placements := func(hosts []host) (all []string) {
			terms[0].placements(hosts, terms[0].low, func(first []int) {
				left := slices.Clone(hosts)
				for i, n := range first {
					left[i].slots *= 1 - min(1, n)
				}
				terms[1].placements(left, terms[1].low, func(second []int) {
					both := slices.Clone(first)
					for i, n := range second {
						both[i] += n
					}
					all = append(all, fmt.Sprint(both))
				})
			})
			return all
		}
		in := planner.Input{Job: fmt.Sprintf("%d*{%s} + %d*{%s}", texts...), Hosts: terms[0].input(hosts).Hosts}
		answer := planner.Plan(in)
		checkFixes(t, planner.Load(in), answer)
		switch {
		case answer.Verdict == result.Fits:
			require.Contains(t, placements(hosts), fmt.Sprint(byHost(answer.Placement, len(hosts))))
		case answer.Outlook == result.Never:
			require.Empty(t, placements(idle(hosts, true)), "never needs proof")
		case placements(hosts) != nil:
			require.Contains(t, list(answer.Diagnostics, func(d result.Diagnostic) any { return d.Code }), "not-exhaustive", "a search that missed a placement says it may have")
		}
	})
}
