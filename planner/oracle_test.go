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
	kind, status                 string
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
}

func drawHosts(t *rapid.T) []host {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) host {
		h := host{maxSlots: rapid.IntRange(1, 6).Draw(t, "maxslots"), maxMem: rapid.IntRange(1, 12).Draw(t, "maxmem")}
		h.slots, h.mem = h.maxSlots-rapid.IntRange(0, h.maxSlots).Draw(t, "used"), h.maxMem-rapid.IntRange(0, h.maxMem).Draw(t, "used mem")
		h.kind = rapid.SampledFrom([]string{"A", "B"}).Draw(t, "type")
		h.status = rapid.SampledFrom([]string{"ok", "ok", "ok", "ok", "ok", "ok", "closed_Adm"}).Draw(t, "status")
		return h
	}), 1, 4).Draw(t, "hosts")
}

func drawRequest(t *rapid.T) request {
	sometimes := func(label string) bool { return rapid.IntRange(0, 4).Draw(t, label) == 4 }
	small := func(label string) int { return rapid.IntRange(1, 4).Draw(t, label) }
	r := request{low: rapid.IntRange(1, 10).Draw(t, "min"), taskLimit: -1, memoryCap: -1, slotsEach: 1}
	r.high = r.low + rapid.SampledFrom([]int{0, 0, 1, 3, 9}).Draw(t, "range")
	switch rapid.IntRange(0, 5).Draw(t, "span") {
	case 1:
		r.ptile = small("ptile")
	case 2:
		r.block = small("block")
	case 3:
		r.stripe = rapid.SampledFrom([]int{-1, 1, 2, 3}).Draw(t, "stripe")
	}
	if r.block == 0 && rapid.Bool().Draw(t, "hosts") {
		r.maxHosts = small("max hosts")
		r.minHosts = rapid.IntRange(0, r.maxHosts).Draw(t, "min hosts")
	}
	if rapid.Bool().Draw(t, "rusage") {
		r.mem, r.per = small("mem"), rapid.SampledFrom([]string{"task", "task", "host", "job"}).Draw(t, "per")
	}
	if sometimes("cores") {
		r.slotsEach = 2
	}
	r.onlyA, r.same, r.oneRack, r.exclusive = sometimes("select"), sometimes("same"), sometimes("cu"), sometimes("-x")
	r.anyCount, r.fullLast = sometimes("any"), sometimes("full")
	r.plans = rapid.SampledFrom([]string{"min-hosts,balanced,best-fit,even", "in-order,min-hosts", "even,min-hosts", "best-fit", "balanced"}).Draw(t, "plans")
	return r
}

func (r request) input(hosts []host) planner.Input {
	table := "host,status,type,maxslots,slots,maxmem,mem\n"
	for i, h := range hosts {
		table += fmt.Sprintf("h%d,%s,%s,%d,%d,%d,%d\n", i, h.status, h.kind, h.maxSlots, h.slots, h.maxMem, h.mem)
	}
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
	add(&sections, r.slotsEach > 1, "affinity[core(%d)]", r.slotsEach)
	words := []string{fmt.Sprintf("bsub -n %d,%d -R '%s'", r.low, r.high, strings.Join(sections, " "))}
	add(&words, r.exclusive, "-x")
	pick := map[bool]int{true: 1}
	return planner.Input{Job: strings.Join(words, " "), Hosts: table, Settings: map[string]string{
		"plans": r.plans, "ptile-range": []string{"multiples", "any"}[pick[r.anyCount]], "ptile-last": []string{"remainder", "full"}[pick[r.fullLast]],
	}}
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
		ok := n >= r.minHosts && r.minHosts <= r.hostLimit() && (r.block == 0 || n%r.block == 0) && (r.stripe <= 0 || n <= r.stripe*r.hostLimit())
		if r.ptile > 0 {
			hosts := (n + r.ptile - 1) / r.ptile
			ok = ok && (r.anyCount || n%r.ptile == 0 || n == r.high) && r.minHosts <= hosts && hosts <= r.hostLimit()
		}
		if ok {
			all = append(all, n)
		}
	}
	return all
}

func (r request) admits(h host) bool {
	return h.status == "ok" && (!r.onlyA || h.kind == "A") && (!r.exclusive || h.slots == h.maxSlots)
}

func (r request) holds(h host, tasks int) bool {
	if r.fullLast {
		tasks = max(tasks, r.ptile)
	}
	return r.admits(h) && h.slots >= tasks*r.slotsEach && (r.per != "task" || h.mem >= tasks*r.mem) && (r.per != "host" || h.mem >= r.mem)
}

// legal reports whether the job may put that many tasks on each host.
func (r request) legal(hosts []host, tasks []int) bool {
	var total, used, short int
	kinds, hasFirst := map[string]bool{}, r.per != "job"
	for _, n := range tasks {
		total += n
	}
	for i, n := range tasks {
		if n == 0 {
			continue
		}
		if !r.holds(hosts[i], n) || (r.block > 0 && n%r.block != 0) || (r.ptile > 0 && n > r.ptile) || (r.stripe > 0 && n > r.stripe) {
			return false
		}
		if used, kinds[hosts[i].kind] = used+1, true; n < r.ptile {
			short++
		}
		hasFirst = hasFirst || (hosts[i].mem >= r.mem && (n >= r.ptile || n == total))
	}
	memory := r.mem * map[string]int{"task": total, "host": used, "job": 1}[r.per]
	return hasFirst && short <= 1 && r.minHosts <= used && used <= r.hostLimit() && (len(kinds) == 1 || (!r.same && !r.oneRack)) &&
		(r.taskLimit < 0 || total*r.slotsEach <= r.taskLimit) && (r.memoryCap < 0 || memory <= r.memoryCap)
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
			used := len(placement) - strings.Count(fmt.Sprint(placement), "0")
			if n > tasks || used < fewest {
				tasks, fewest = n, used
			}
		})
	}
	return tasks, fewest
}

func idle(hosts []host, reopen bool) (emptied []host) {
	for _, h := range hosts {
		if h.slots, h.mem = h.maxSlots, h.maxMem; reopen {
			h.status = "ok"
		}
		emptied = append(emptied, h)
	}
	return emptied
}

func byHost(parts []result.Part, hosts int) []int {
	tasks := make([]int, hosts)
	for _, part := range parts {
		tasks[part.Host[1]-'0'] += part.Tasks
	}
	return tasks
}
