package planner_test

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// These tests draw what drawRequest leaves out: compute units, compound requests, alternatives and pools.

func drawOnRacks(t *rapid.T) request {
	r := drawRequest(t)
	r.oneRack = false
	r.racks = racks{wanted: true, most: pick(t, "maxcus", 0, 0, 1, 2), balance: rapid.Bool().Draw(t, "balance")}
	r.racks.usableSlots = pick(t, "usablecuslots", 0, 1, 2, 3, 4)
	r.racks.preference = pick(t, "pref", "", "config", "maxavail", "minavail")
	return r
}

func drawRoomyHosts(t *rapid.T) []host {
	hosts := rapid.SliceOfN(rapid.Custom(drawHost), 2, 5).Draw(t, "hosts")
	if rapid.Bool().Draw(t, "idle") {
		return idle(hosts, false)
	}
	return hosts
}

func saysNotExhaustive(answer result.Result) bool {
	return slices.ContainsFunc(answer.Diagnostics, func(d result.Diagnostic) bool { return d.Code == "not-exhaustive" })
}

func TestComputeUnitsMatchExhaustiveSearch(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts := drawRoomyHosts(t)
		r := drawOnRacks(t)
		in := r.input(hosts)
		r.queueHosts = between(t, "host limit", 0, 4)
		if r.queueHosts > 0 {
			in.Policy = fmt.Sprintf("queues: [{name: q, host_limit: %d}]", r.queueHosts)
		}
		answer := planner.Plan(in)
		requireSameAsOracle(t, r, hosts, answer)
		require.False(t, saysNotExhaustive(answer), "so few hosts are searched whole")
		if answer.Verdict == result.Pends {
			require.Equal(t, outlookOf(r, hosts), answer.Outlook)
			require.Equal(t, answer.Outlook == result.Waits, answer.FreeUp != nil, "a job that waits is told what to free")
			checkFixes(t, planner.Load(in), answer)
		}
	})
}

// term is a part of a compound request, with what it takes of the licence lic.
type term struct {
	request
	licences    int
	licencesPer string
}

// world is hosts with pools of lic: one for all under the key "", or one for each rack.
type world struct {
	hosts       []host
	free, inUse map[string]int
}

func drawWorld(t *rapid.T) world {
	w := world{hosts: drawRoomyHosts(t), free: map[string]int{}, inUse: map[string]int{}}
	byRack := rapid.Bool().Draw(t, "a pool for each rack")
	for _, h := range w.hosts {
		key := ""
		if byRack {
			key = h.rack
		}
		w.free[key] = between(t, "licences free", 0, 6)
		w.inUse[key] = between(t, "licences in use", 0, 6)
	}
	return w
}

func (w world) poolOf(h host) string {
	if _, shared := w.free[""]; shared {
		return ""
	}
	return h.rack
}

func (w world) table() string {
	text := hostTable(w.hosts) + "\nRESOURCE TOTAL RESERVED LOCATION\n"
	for _, key := range []string{"", "r1", "r2", "r3"} {
		var names []string
		for i, h := range w.hosts {
			if w.poolOf(h) == key {
				names = append(names, fmt.Sprint("h", i))
			}
		}
		if names != nil {
			text += fmt.Sprintf("lic %d.0 %d.0 %s\n", w.free[key], w.inUse[key], strings.Join(names, " "))
		}
	}
	return text
}

// emptied is the world once all jobs have ended, with more licences in each pool.
func (w world) emptied(reopen bool, more int) world {
	free := map[string]int{}
	for key := range w.free {
		free[key] = w.free[key] + w.inUse[key] + more
	}
	return world{hosts: idle(w.hosts, reopen), free: free}
}

// compound is terms of a fixed count each, on hosts of their own.
type compound []term

func drawCompound(t *rapid.T) (terms compound) {
	for range between(t, "terms", 1, 3) {
		each := term{request: plainRequest(between(t, "tasks", 1, 4))}
		each.ptile = pick(t, "ptile", 0, 0, 1, 2)
		each.maxHosts = pick(t, "hosts", 0, 0, 4)
		each.onlyA = pick(t, "select", false, false, false, true)
		if each.mem = pick(t, "mem", 0, 0, 2, 5); each.mem > 0 {
			each.per = pick(t, "per", "task", "host", "job")
		}
		each.licences = pick(t, "licences", 0, 0, 1, 2)
		each.licencesPer = pick(t, "licences per", "task", "host", "job")
		terms = append(terms, each)
	}
	return terms
}

func (c compound) String() string {
	var texts []string
	for _, each := range c {
		text := each.resreq()
		if licence := fmt.Sprintf("lic=%d/%s", each.licences, each.licencesPer); each.licences > 0 && each.mem > 0 {
			text = strings.Replace(text, "rusage[", "rusage["+licence+":", 1)
		} else if each.licences > 0 {
			text += " rusage[" + licence + "]"
		}
		texts = append(texts, fmt.Sprintf("%d*{%s}", each.low, cmp.Or(text, "-")))
	}
	return strings.Join(texts, " + ")
}

// placements visits the tasks on each host, for every way to place the terms.
func (c compound) placements(w world, visit func(tasks []int)) {
	if len(c) == 0 {
		visit(make([]int, len(w.hosts)))
		return
	}
	first := c[0]
	first.placements(w.hosts, first.low, func(own []int) {
		rest := world{hosts: slices.Clone(w.hosts), free: maps.Clone(w.free)}
		paid := map[string]bool{}
		for i, n := range own {
			pool := w.poolOf(w.hosts[i])
			if n == 0 || (first.licencesPer == "job" && paid[pool]) {
				continue
			}
			paid[pool] = true
			rest.free[pool] -= first.licences * map[string]int{"task": n, "host": 1, "job": 1}[first.licencesPer]
			if rest.free[pool] < 0 {
				return
			}
		}
		for i, n := range own {
			if n > 0 {
				rest.hosts[i].slots = 0
			}
		}
		c[1:].placements(rest, func(tasks []int) {
			for i, n := range own {
				tasks[i] += n
			}
			visit(tasks)
		})
	})
}

func anyFits(alternatives []compound, w world) (fits bool) {
	for _, c := range alternatives {
		c.placements(w, func([]int) { fits = true })
	}
	return fits
}

func TestCompoundsAlternativesAndPoolsMatchExhaustiveSearch(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		w := drawWorld(t)
		alternatives := rapid.SliceOfN(rapid.Custom(drawCompound), 1, 2).Draw(t, "alternatives")
		text := alternatives[0].String()
		if len(alternatives) > 1 {
			text = fmt.Sprintf("{%s} || {%s}", text, alternatives[1])
		}
		in := planner.Input{Job: "bsub -R '" + text + "'", Hosts: w.table()}
		answer := planner.Plan(in)
		require.Contains(t, []result.Verdict{result.Fits, result.Pends}, answer.Verdict, answer.Summary)
		if answer.Verdict == result.Fits {
			requireLegalAlternative(t, alternatives, w, answer)
			return
		}
		checkFixes(t, planner.Load(in), answer)
		require.True(t, saysNotExhaustive(answer) || !anyFits(alternatives, w), "a pend is proven, or says that it is not")
		// A pool may be larger than it shows.
		const plenty = 100
		switch answer.Outlook {
		case result.Waits:
			require.True(t, anyFits(alternatives, w.emptied(false, 0)), "it fits once jobs end")
		case result.ClosedHosts:
			require.False(t, anyFits(alternatives, w.emptied(false, plenty)), "the open hosts cannot do")
			require.True(t, anyFits(alternatives, w.emptied(true, 0)), "the closed hosts would do")
		case result.Never:
			require.False(t, anyFits(alternatives, w.emptied(true, plenty)), "never needs proof")
		}
		if _, onePool := w.free[""]; onePool && answer.FreeUpText != "" {
			in.Hosts = w.freed(answer).table()
			require.Equal(t, result.Fits, planner.Plan(in).Verdict, answer.FreeUpText)
		}
	})
}

func requireLegalAlternative(t *rapid.T, alternatives []compound, w world, answer result.Result) {
	placed := byHost(answer.Placement, len(w.hosts))
	for _, c := range alternatives {
		found := false
		c.placements(w, func(tasks []int) { found = found || slices.Equal(tasks, placed) })
		if found {
			return
		}
		require.True(t, saysNotExhaustive(answer) || !anyFits([]compound{c}, w), "the first alternative that fits wins")
	}
	t.Fatalf("no alternative allows %v", placed)
}

// freed is a world of one pool, with what an answer says to free.
func (w world) freed(answer result.Result) world {
	after := world{hosts: slices.Clone(w.hosts), free: maps.Clone(w.free)}
	for _, release := range answer.FreeUp {
		after.hosts[hostIndex(release.Host)].slots += release.Slots
		after.hosts[hostIndex(release.Host)].mem += int(release.Resources["mem"])
	}
	if found := regexp.MustCompile(`(\d+) lic`).FindStringSubmatch(answer.FreeUpText); found != nil {
		licences, _ := strconv.Atoi(found[1])
		after.free[""] += licences
	}
	return after
}
