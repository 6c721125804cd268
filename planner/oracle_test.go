package planner_test

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// The oracle restates the rules of placement as plainly as it can, and tries
// every placement. It shares no code with the planner.
type host struct {
	maxSlots, slots, maxMem, mem int
	kind, status, rack           string
}

type request struct {
	low, high             int
	minHosts, maxHosts    int
	ptile, block, stripe  int // stripe is -1 without a cap
	mem                   int
	per                   string
	onlyA, same, oneRack  bool
	exclusive             bool
	anyCount, fullLast    bool
	plans                 string
	taskLimit, memoryCap  int // from a policy; -1 for none
	queueHosts, slotsEach int
	racks                 racks
}

// racks is a cu section, if it is wanted.
type racks struct {
	wanted, balance   bool
	most, usableSlots int
	preference        string
}

func drawHosts(t *rapid.T) []host {
	return rapid.SliceOfN(rapid.Custom(drawHost), 1, 4).Draw(t, "hosts")
}

func drawHost(t *rapid.T) host {
	var h host
	h.maxSlots = between(t, "maxslots", 1, 6)
	h.maxMem = between(t, "maxmem", 1, 12)
	h.slots = h.maxSlots - between(t, "used", 0, h.maxSlots)
	h.mem = h.maxMem - between(t, "used mem", 0, h.maxMem)
	h.kind = pick(t, "type", "A", "B")
	h.rack = pick(t, "rack", "r1", "r2", "r3")
	h.status = pick(t, "status", "ok", "ok", "ok", "ok", "ok", "ok", "closed_Adm")
	return h
}

func drawRequest(t *rapid.T) request {
	sometimes := func(label string) bool { return between(t, label, 0, 4) == 4 }
	r := plainRequest(between(t, "min", 1, 10))
	r.high += pick(t, "range", 0, 0, 1, 3, 9)
	switch between(t, "span", 0, 5) {
	case 1:
		r.ptile = between(t, "ptile", 1, 4)
	case 2:
		r.block = between(t, "block", 1, 4)
	case 3:
		r.stripe = pick(t, "stripe", -1, 1, 2, 3)
	}
	if r.block == 0 && rapid.Bool().Draw(t, "hosts") {
		r.maxHosts = between(t, "max hosts", 1, 4)
		r.minHosts = between(t, "min hosts", 0, r.maxHosts)
	}
	if rapid.Bool().Draw(t, "rusage") {
		r.mem = between(t, "mem", 1, 4)
		r.per = pick(t, "per", "task", "task", "host", "job")
	}
	if sometimes("cores") {
		r.slotsEach = 2
	}
	r.onlyA = sometimes("select")
	r.same = sometimes("same")
	r.oneRack = sometimes("cu")
	r.exclusive = sometimes("-x")
	r.anyCount = sometimes("any")
	r.fullLast = sometimes("full")
	r.plans = pick(t, "plans", "min-hosts,balanced,best-fit,even", "in-order,min-hosts", "even,min-hosts", "best-fit", "balanced")
	return r
}

func hostTable(hosts []host) string {
	table := "host,status,type,maxslots,slots,maxmem,mem,rack\n"
	for i, h := range hosts {
		table += fmt.Sprintf("h%d,%s,%s,%d,%d,%d,%d,%s\n", i, h.status, h.kind, h.maxSlots, h.slots, h.maxMem, h.mem, h.rack)
	}
	return table
}

// hostIndex is 2 for h2.
func hostIndex(name string) int { return int(name[1] - '0') }

func (r request) input(hosts []host) planner.Input {
	settings := map[string]string{"plans": r.plans, "ptile-range": "multiples", "ptile-last": "remainder"}
	if r.anyCount {
		settings["ptile-range"] = "any"
	}
	if r.fullLast {
		settings["ptile-last"] = "full"
	}
	job := fmt.Sprintf("bsub -n %d,%d -R '%s'", r.low, r.high, r.resreq())
	if r.exclusive {
		job += " -x"
	}
	return planner.Input{Job: job, Hosts: hostTable(hosts), Settings: settings}
}

func (r request) resreq() string {
	var span, sections []string
	add := func(to *[]string, holds bool, text string, args ...any) {
		if holds {
			*to = append(*to, fmt.Sprintf(text, args...))
		}
	}
	add(&span, r.ptile > 0, "ptile=%d", r.ptile)
	add(&span, r.block > 0, "block=%d", r.block)
	add(&span, r.stripe < 0, "stripe")
	add(&span, r.stripe > 0, "stripe=%d", r.stripe)
	add(&span, r.minHosts > 0, "hosts=%d,%d", r.minHosts, r.maxHosts)
	add(&span, r.minHosts == 0 && r.maxHosts > 0, "hosts=%d", r.maxHosts)
	add(&sections, span != nil, "span[%s]", strings.Join(span, ":"))
	add(&sections, r.mem > 0, "rusage[mem=%d/%s]", r.mem, r.per)
	add(&sections, r.onlyA, "select[type==A]")
	add(&sections, r.same, "same[type]")
	add(&sections, r.oneRack, "cu[type=type:maxcus=1]")
	units := []string{"type=rack"}
	add(&units, r.racks.most > 0, "maxcus=%d", r.racks.most)
	add(&units, r.racks.usableSlots > 0, "usablecuslots=%d", r.racks.usableSlots)
	add(&units, r.racks.preference != "", "pref=%s", r.racks.preference)
	add(&units, r.racks.balance, "balance")
	add(&sections, r.racks.wanted, "cu[%s]", strings.Join(units, ":"))
	add(&sections, r.slotsEach > 1, "affinity[core(%d)]", r.slotsEach)
	return strings.Join(sections, " ")
}

func (r request) hostLimit() int {
	limit := 1 << 20
	for _, each := range []int{r.maxHosts, r.queueHosts} {
		if each > 0 {
			limit = min(limit, each)
		}
	}
	return limit
}

func (r request) allowed() (all []int) {
	for n := r.low; n <= r.high; n++ {
		if r.allows(n) {
			all = append(all, n)
		}
	}
	return all
}

func (r request) allows(n int) bool {
	switch {
	case n < r.minHosts || r.minHosts > r.hostLimit():
		return false
	case r.block > 0:
		return n%r.block == 0
	case r.stripe > 0:
		return n <= r.stripe*r.hostLimit()
	case r.ptile > 0:
		hosts := (n + r.ptile - 1) / r.ptile
		inRange := r.anyCount || n%r.ptile == 0 || n == r.high
		return inRange && r.minHosts <= hosts && hosts <= r.hostLimit()
	}
	return true
}

func (r request) admits(h host) bool {
	return h.status == "ok" && (!r.onlyA || h.kind == "A") && (!r.exclusive || h.slots == h.maxSlots)
}

func (r request) holds(h host, tasks int) bool {
	if r.fullLast {
		tasks = max(tasks, r.ptile)
	}
	memory := 0
	switch r.per {
	case "task":
		memory = tasks * r.mem
	case "host":
		memory = r.mem
	}
	return r.admits(h) && h.slots >= tasks*r.slotsEach && h.mem >= memory
}

// allowsPart reports whether the span lets one host take n tasks.
func (r request) allowsPart(n int) bool {
	switch {
	case r.block > 0:
		return n%r.block == 0
	case r.ptile > 0:
		return n <= r.ptile
	case r.stripe > 0:
		return n <= r.stripe
	}
	return true
}

// legal reports whether the job may put that many tasks on each host.
func (r request) legal(hosts []host, tasks []int) bool {
	total := 0
	for _, n := range tasks {
		total += n
	}
	shortParts := 0
	kinds := map[string]bool{}
	// Memory for the whole job is charged to a first host, which takes a full part.
	hasFirst := r.per != "job"
	for i, n := range tasks {
		if n == 0 {
			continue
		}
		if !r.holds(hosts[i], n) || !r.allowsPart(n) {
			return false
		}
		if n < r.ptile {
			shortParts++
		}
		kinds[hosts[i].kind] = true
		if hosts[i].mem >= r.mem && (n >= r.ptile || n == total) {
			hasFirst = true
		}
	}
	used := hostsUsed(tasks)
	countOK := r.minHosts <= used && used <= r.hostLimit()
	kindsOK := len(kinds) == 1 || (!r.same && !r.oneRack)
	return hasFirst && shortParts <= 1 && countOK && kindsOK && r.withinLimits(total, used) && r.racksOK(hosts, tasks)
}

// racksOK counts balance in whole ptiles or blocks.
func (r request) racksOK(hosts []host, tasks []int) bool {
	byRack := map[string]int{}
	for i, n := range tasks {
		if n > 0 {
			byRack[hosts[i].rack] += n
		}
	}
	grain := max(1, r.ptile, r.block)
	for _, n := range byRack {
		for _, other := range byRack {
			if r.racks.balance && (n+grain-1)/grain > (other+grain-1)/grain+1 {
				return false
			}
		}
		if n*r.slotsEach < r.racks.usableSlots {
			return false
		}
	}
	return r.racks.most == 0 || len(byRack) <= r.racks.most
}

func (r request) withinLimits(tasks, hosts int) bool {
	charges := map[string]int{"task": tasks, "host": hosts, "job": 1}
	slotsOK := r.taskLimit < 0 || tasks*r.slotsEach <= r.taskLimit
	memoryOK := r.memoryCap < 0 || r.mem*charges[r.per] <= r.memoryCap
	return slotsOK && memoryOK
}

func hostsUsed(tasks []int) (used int) {
	for _, n := range tasks {
		if n > 0 {
			used++
		}
	}
	return used
}

// placements visits every legal placement of n tasks.
func (r request) placements(hosts []host, n int, visit func(tasks []int)) {
	tasks := make([]int, len(hosts))
	var place func(i, left int)
	place = func(i, left int) {
		if i == len(hosts) {
			if left == 0 && r.legal(hosts, tasks) {
				visit(tasks)
			}
			return
		}
		for tasks[i] = 0; tasks[i] <= min(left, hosts[i].slots); tasks[i]++ {
			place(i+1, left-tasks[i])
		}
		tasks[i] = 0
	}
	place(0, n)
}

// best is the largest allowed count that can be placed, and the fewest hosts for it.
func (r request) best(hosts []host) (tasks, fewest int) {
	for _, n := range r.allowed() {
		r.placements(hosts, n, func(placement []int) {
			used := hostsUsed(placement)
			if n > tasks || used < fewest {
				tasks = n
				fewest = used
			}
		})
	}
	return tasks, fewest
}

func (r request) fits(hosts []host) bool {
	tasks, _ := r.best(hosts)
	return tasks > 0
}

func idle(hosts []host, reopen bool) (emptied []host) {
	for _, h := range hosts {
		h.slots = h.maxSlots
		h.mem = h.maxMem
		if reopen {
			h.status = "ok"
		}
		emptied = append(emptied, h)
	}
	return emptied
}

func byHost(parts []result.Part, hosts int) []int {
	tasks := make([]int, hosts)
	for _, part := range parts {
		tasks[hostIndex(part.Host)] += part.Tasks
	}
	return tasks
}

// pick draws one of the values. A value that is listed twice is twice as likely.
func pick[T any](t *rapid.T, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, label)
}

func between(t *rapid.T, label string, low, high int) int {
	return rapid.IntRange(low, high).Draw(t, label)
}

// plainRequest asks for tasks and nothing else.
func plainRequest(tasks int) request {
	return request{low: tasks, high: tasks, taskLimit: -1, memoryCap: -1, slotsEach: 1}
}
