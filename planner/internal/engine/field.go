package engine

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// Field is how every host stands toward one term. It does not depend on the
// task count or the span, so what-ifs about those share it.
type Field struct {
	Standings []match.Standing
	// Usable lists the candidates that can take a task, in candidate order.
	Usable []int32
	// Fits is the most tasks that each host can take.
	Fits []int32
	// Binding is 0 where slots set the fit, and otherwise the need's index plus 1.
	// It is nil when the term has no needs.
	Binding []uint16
	// Leads marks the hosts that hold what is charged once per job. Nil means all.
	Leads []bool
	Gaps  match.Gaps
	// Approximate is set when a pool's amount had to be dealt out to its hosts.
	Approximate bool

	rooms map[[2]int]*place.Capacities
}

// Field screens, fits and ranks the hosts for a term.
func (w *World) Field(j *Job, t *Term) *Field {
	key := t.key + "\x00" + j.Settings.LocalType
	if t.Query.Clauses != nil {
		key += "\x00" + j.Settings.Values["unit"]
	}
	if f := w.fields[key]; f != nil {
		return f
	}
	c := w.Cluster
	f := &Field{Fits: make([]int32, c.Len())}
	f.Standings = match.Screen(c, &t.Query, j.Settings, &f.Gaps)
	f.fitSlots(c, t)
	for i := range t.Needs {
		f.fitNeed(c, &t.Needs[i], uint16(i+1))
	}
	f.rank(w.order(t))
	for i := range t.Needs {
		if t.Needs[i].Pooled {
			f.fitPools(c, &t.Needs[i], uint16(i+1))
		}
	}
	// A few fields are enough for an explanation, and each is as large as the table.
	if w.fields != nil && len(w.fields) < 8 {
		w.fields[key] = f
	}
	return f
}

func (w *World) order(t *Term) []int32 {
	key := t.OrderKey()
	order, known := w.Orders[key]
	if !known {
		if order = match.Rank(w.Cluster, &t.Query); w.Orders != nil {
			w.Orders[key] = order
		}
	}
	return order
}

func (f *Field) rank(order []int32) {
	f.Usable = make([]int32, 0, len(f.Fits))
	for _, host := range order {
		if f.Fits[host] > 0 {
			f.Usable = append(f.Usable, host)
		}
	}
	for host := 0; order == nil && host < len(f.Fits); host++ {
		if f.Fits[host] > 0 {
			f.Usable = append(f.Usable, int32(host))
		}
	}
}

func (f *Field) fitSlots(c *cluster.Cluster, t *Term) {
	slots, each := c.Slots(), amount.Of(t.Cores)
	guessed := false
	for host, standing := range f.Standings {
		if standing == match.Candidate {
			room, known := slots.Available(host)
			f.Fits[host], guessed = int32(room.Holds(each)), guessed || !known
		}
	}
	if guessed {
		f.Gaps.Add("slots")
	}
	if t.Needs != nil {
		f.Binding = make([]uint16, c.Len())
	}
}

func (f *Field) fitNeed(c *cluster.Cluster, need *Need, binding uint16) {
	if need.Pooled {
		return
	}
	if need.Per == PerJob && f.Leads == nil {
		f.Leads = slices.Repeat([]bool{true}, c.Len())
	}
	fit := need.fit(c)
	guessed := c.Resources[need.Resource] == nil && c.Attributes[need.Resource] == nil
	for host, before := range f.Fits {
		if before == 0 {
			continue
		}
		most, known := fit(host)
		guessed = guessed || !known
		if need.Per == PerJob {
			f.Leads[host] = f.Leads[host] && most > 0
		} else if int32(most) < before {
			f.Fits[host], f.Binding[host] = int32(most), binding
		}
	}
	if guessed {
		f.Gaps.Add(need.Resource)
	}
}

// fit gives the most tasks that a need lets a host take, and whether the table says so.
func (n *Need) fit(c *cluster.Cluster) func(host int) (int, bool) {
	if n.Model != "" {
		models := c.Attributes[n.Resource]
		// bhosts -gpu cuts long models short, and requests may add a memory size after a hyphen.
		wanted, _, _ := strings.Cut(strings.ToLower(n.Model), "-")
		return func(host int) (int, bool) {
			model, known := models.At(host)
			if model = strings.ToLower(model); known && !strings.Contains(model, wanted) && (len(model) < 15 || !strings.HasPrefix(wanted, model)) {
				return 0, true
			}
			return amount.MaxTasks, known
		}
	}
	resource := c.Resources[n.Resource]
	return func(host int) (int, bool) {
		room, known := resource.Available(host)
		switch {
		case n.Per == PerTask:
			return room.Holds(n.Amount), known
		case room < n.Amount:
			return 0, known
		}
		return amount.MaxTasks, known
	}
}

// fitPools shuts out hosts that reach no pool. One pool bounds the job as a
// limit does. Of several, each is dealt out to its hosts, the largest first.
func (f *Field) fitPools(c *cluster.Cluster, need *Need, binding uint16) {
	of := c.PoolOf(need.Resource)
	left, pools := make([]int, len(c.Pools)), 0
	for i, pool := range c.Pools {
		if pool.Name == need.Resource {
			left[i], pools = pool.Free.Holds(need.Amount), pools+1
		}
	}
	fits := make([]int32, len(f.Usable))
	for i, host := range f.Usable {
		fits[i] = f.Fits[host]
	}
	for _, i := range place.BySize(fits) {
		host, pool, most := f.Usable[i], of[f.Usable[i]], int(fits[i])
		switch {
		case pool < 0 || (pools > 1 && left[pool] == 0):
			most = 0
		case pools > 1 && need.Per == PerTask:
			most = min(most, left[pool])
			left[pool] -= most
		case pools > 1 && need.Per == PerHost:
			left[pool]--
		}
		if most < int(fits[i]) {
			f.Fits[host], f.Binding[host] = int32(most), binding
			f.Approximate = f.Approximate || (pool >= 0 && need.Per != PerJob && len(c.Pools[pool].Hosts) != 1)
		}
	}
	f.Usable = slices.DeleteFunc(f.Usable, func(host int32) bool { return f.Fits[host] == 0 })
}

// Room sorts the fits of some usable hosts. The room of all of them is kept.
func (f *Field) Room(hosts []int32, layout place.Layout) *place.Capacities {
	whole := len(hosts) == len(f.Usable) && (len(hosts) == 0 || &hosts[0] == &f.Usable[0])
	key := [2]int{layout.Block, layout.StripeCap}
	if room := f.rooms[key]; whole && room != nil {
		return room.Under(layout)
	}
	fits := make([]int32, len(hosts))
	var leads []bool
	for i, host := range hosts {
		if fits[i] = f.Fits[host]; f.Leads != nil {
			leads = append(leads, f.Leads[host])
		}
	}
	room := place.NewCapacities(fits, leads, layout)
	if whole {
		if f.rooms == nil {
			f.rooms = map[[2]int]*place.Capacities{}
		}
		f.rooms[key] = room
	}
	return room
}

// Holds checks a part against the host's own resources.
func (t *Term) Holds(c *cluster.Cluster, host, tasks int, first bool) bool {
	if room, _ := c.Slots().Available(host); room < amount.Of(tasks*t.Cores) {
		return false
	}
	for i := range t.Needs {
		need := &t.Needs[i]
		if need.Pooled || need.Tested || (need.Per == PerJob && !first) {
			continue
		}
		if room, _ := c.Resources[need.Resource].Available(host); room < need.Charge(tasks, 1) {
			return false
		}
	}
	return true
}
