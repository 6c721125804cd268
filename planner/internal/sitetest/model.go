package sitetest

import (
	"fmt"
	"math"
	"slices"
)

const (
	gigabyte      = 1024 // amounts are in megabytes
	hostsPerRack  = 40
	slotsPerUser  = 4096
	slotsPerGroup = 12000
	defaultQueue  = "normal"
	loginHost     = "login1"
)

// hostKind is one make of host. Its name is also that of a host group.
type hostKind struct {
	name, model         string
	count               int // at scale 1
	cores, memory, gpus int
	features            []string
}

var (
	standardHosts = &hostKind{"std", "Xeon_8358", 1800, 64, 256 * gigabyte, 0, []string{"avx512", "ib"}}
	denseHosts    = &hostKind{"amd", "EPYC_9554", 600, 128, 512 * gigabyte, 0, []string{"avx512", "ib", "ssd"}}
	oldHosts      = &hostKind{"old", "Xeon_6130", 300, 32, 128 * gigabyte, 0, nil}
	fatHosts      = &hostKind{"fat", "Xeon_8468", 100, 96, 2048 * gigabyte, 0, []string{"avx512", "ssd", "bigmem"}}
	gpuHosts      = &hostKind{"gpu", "Xeon_6342", 200, 48, 512 * gigabyte, 4, []string{"avx512", "ssd", "nvlink"}}
	hostKinds     = []*hostKind{standardHosts, denseHosts, oldHosts, fatHosts, gpuHosts}
)

func (k *hostKind) has(feature string) bool {
	return feature == "" || slices.Contains(k.features, feature)
}

// holds tells whether an empty host could take its part of a job.
func (k *hostKind) holds(r Request) bool {
	return k.has(r.Feature) && r.tasksPerHost() <= k.cores && r.MemoryMB <= k.memory && r.GPUs <= k.gpus
}

type host struct {
	index      int // in Site.hosts
	name, rack string
	kind       *hostKind
	// closed is by the administrator, and down means that it does not answer.
	closed, down bool
}

type queue struct {
	name     string
	priority int
	kinds    []*hostKind
	hosts    []*host
	minutes  int
	// slots and slotsPerUser are 0 where there is no limit.
	slots, slotsPerUser int
	// group alone may submit, if there is one.
	group string
	// inactive is the end of the status Open:Inact_Win or Open:Inact_Adm.
	inactive string
	// feature and oneHost make its RES_REQ. All of its hosts have the feature.
	feature  string
	oneHost  bool
	reserves bool
	// popularity is its weight when a user picks a queue.
	popularity int
}

func (q *queue) admits(u *user) bool { return q.group == "" || q.group == u.group }

type user struct{ name, group string }

type licence struct {
	name  string
	total int
}

// scaled is a count at the site's scale.
func (g *generator) scaled(count, least int) int {
	return max(least, int(math.Round(float64(count)*g.scale)))
}

func (g *generator) addHosts() {
	for _, kind := range hostKinds {
		for i := range g.scaled(kind.count, 2) {
			rack := i/hostsPerRack + 1
			h := &host{index: len(g.hosts), kind: kind}
			h.name = fmt.Sprintf("%s-r%02dn%02d", kind.name, rack, i%hostsPerRack+1)
			h.rack = fmt.Sprintf("%s_r%02d", kind.name, rack)
			// Two of each kind always work, so that the smallest site can run every kind of job.
			if i >= 2 {
				luck := g.random.IntN(100)
				h.down = luck == 0
				h.closed = luck >= 98
			}
			g.hosts = append(g.hosts, h)
			g.hostNamed[h.name] = h
		}
	}
}

func (g *generator) addUsers() {
	for i := range g.scaled(40, 2) {
		g.groups = append(g.groups, fmt.Sprintf("lab_%02d", i+1))
	}
	for i := range g.scaled(800, 4) {
		initial := 'a' + g.random.IntN(26)
		surname := pick(g, "berg", "chen", "diallo", "fernandez", "ito", "novak", "patel", "wu")
		u := &user{name: fmt.Sprintf("%c%s%d", initial, surname, i), group: g.groups[i%len(g.groups)]}
		g.users = append(g.users, u)
		g.groupOf[u.name] = u.group
	}
	g.User = g.users[0].name
}

func (g *generator) addQueues() {
	const hour, day = 60, 24 * 60
	general := []*hostKind{standardHosts, denseHosts, oldHosts}
	fast := []*hostKind{standardHosts, denseHosts}
	cheap := []*hostKind{standardHosts, oldHosts}
	only := func(kind *hostKind) []*hostKind { return []*hostKind{kind} }
	g.queues = []*queue{
		{name: defaultQueue, priority: 30, popularity: 300, kinds: general, minutes: 2 * day, slotsPerUser: 2048},
		{name: "short", priority: 50, popularity: 180, kinds: general, minutes: hour, slotsPerUser: 1024},
		{name: "long", priority: 20, popularity: 100, kinds: cheap, minutes: 14 * day, slots: 24000},
		{name: "mpi", priority: 40, popularity: 6, kinds: fast, minutes: day, feature: "ib", reserves: true},
		{name: "bigmem", priority: 45, popularity: 20, kinds: only(fatHosts), minutes: 3 * day, reserves: true},
		{name: "gpu", priority: 45, popularity: 20, kinds: only(gpuHosts), minutes: 2 * day, oneHost: true},
		{name: "gpu_long", priority: 25, popularity: 10, kinds: only(gpuHosts), minutes: 7 * day, slots: 2400},
		{name: "debug", priority: 70, popularity: 10, kinds: fast, minutes: 8 * hour, slotsPerUser: 32},
		{name: "night", priority: 15, popularity: 10, kinds: cheap, minutes: 8 * hour, inactive: "Win"},
		{name: "maint", priority: 10, popularity: 2, kinds: only(oldHosts), minutes: 12 * hour, inactive: "Adm"},
		{name: "eda", priority: 55, popularity: 60, kinds: only(denseHosts), minutes: 3 * day, feature: "ssd"},
		{name: "idle", priority: 5, popularity: 40, kinds: append(only(fatHosts), general...), minutes: day},
	}
	for i := range 18 {
		g.queues = append(g.queues, &queue{
			name: fmt.Sprintf("dept_%02d", i+1), priority: 60, popularity: 12, group: g.groups[i%len(g.groups)],
			kinds: pick(g, fast, only(standardHosts), only(denseHosts)), minutes: 7 * day, slots: 6000,
		})
	}
	// bqueues lists them so.
	slices.SortStableFunc(g.queues, func(a, b *queue) int { return b.priority - a.priority })
	for _, q := range g.queues {
		if q.slots > 0 {
			q.slots = g.scaled(q.slots, 64)
		}
		for _, h := range g.hosts {
			if slices.Contains(q.kinds, h.kind) {
				q.hosts = append(q.hosts, h)
			}
		}
		g.queueNamed[q.name] = q
	}
}
