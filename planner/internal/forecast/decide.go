package forecast

import (
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// This file asks the one planner.

// decision is the engine's, with the job as it was asked about and the host orders that it saw.
type decision struct {
	*engine.Decision
	job    *engine.Prepared
	orders map[string][]int32
}

// placeOnHosts places a job on the hosts as they are, bookings aside.
func (sim *simulation) placeOnHosts(t *simJob, index int) *run {
	r := &t.class.routes[index]
	d := sim.decide(r, sim.state, sim.state, sim.now)
	if d.Winner == nil {
		sim.noteFailure(r.shape, sim.withheldFrom(r.Prepared), d.Decision)
		return nil
	}
	return sim.runOf(t, index, d, sim.state, sim.now)
}

// decide takes the state that a job finds at its start, and the view of what stays free while it runs.
func (sim *simulation) decide(r *route, atStart, view *state, at clock.Seconds) decision {
	sim.checkContext()
	j, world := sim.worldFor(r, atStart, view, at)
	d := decision{job: j, orders: world.Orders}
	if view == sim.state && r.shape.takesFirstHosts {
		d.Decision = sim.decideOnFirstHosts(r, j, *world)
	}
	if d.Decision == nil {
		visited := sim.table.Len()
		if view == sim.state {
			world.Among = sim.among(r.shape)
			visited = sim.table.Len()/4 + len(world.Among)
		}
		d.Decision = world.Decide(j, engine.Measure)
		sim.work += (20*visited + 3000) * len(d.Attempts)
	}
	if sim.explains {
		sim.gaps = sim.gaps.Join(sim.Caveats(j, d.Decision))
	}
	return d
}

// decideOnFirstHosts tries only as many hosts, in the job's order, as seem to have room for it. It gives nil if they
// do not.
func (sim *simulation) decideOnFirstHosts(r *route, j *engine.Prepared, world engine.World) *engine.Decision {
	order := world.Order(j.Choices[0].Terms[0])
	gauge, withheld := &r.shape.gauges[0], sim.withheldFrom(j)
	// A few spare hosts make up for those that only seem to have room.
	const spare = 2
	lacks, enoughAt := gauge.Tasks(), -1
	world.Among = []int32{}
	for i := 0; i < sim.table.Len() && (enoughAt < 0 || len(world.Among) < enoughAt+spare); i++ {
		host := int32(i)
		if order != nil {
			host = order[i]
		}
		if room := sim.roomOnHost(host, r.shape, gauge, withheld); room > 0 {
			world.Among = append(world.Among, host)
			if lacks -= room; lacks <= 0 && enoughAt < 0 {
				enoughAt = len(world.Among)
			}
		}
	}
	world.AmongIsRanked = true
	sim.work += 2*sim.table.Len() + 3000 + 20*len(world.Among)
	if d := world.Decide(j, 0); d.Winner != nil {
		return d
	}
	return nil
}

// worldFor ends the life of the last decision.
func (sim *simulation) worldFor(r *route, atStart, view *state, at clock.Seconds) (*engine.Prepared, *engine.World) {
	sim.scratch.Reset()
	j := sim.within(view, r.Prepared).After(at)
	world := &engine.World{Cluster: j.Sees(sim.hostsOf(view)), AtStart: sim.hostsOf(atStart), Scratch: &sim.scratch}
	for _, kept := range sim.ReservationsAgainst(j, at) {
		world.Cluster = world.Cluster.WithoutSlots(kept.Slots)
	}
	world.Orders = sim.ordersFor(j, at)
	return j, world
}

// ordersFor lets a job reuse the host order that the first with its request and its lists of hosts saw in this cycle,
// unless order[!…] asks for a new one.
func (sim *simulation) ordersFor(j *engine.Prepared, at clock.Seconds) map[string][]int32 {
	const mostFixedOrders = 64
	moves := j.OrderMoves(sim.changes)
	if !moves && len(sim.fixedOrders) < mostFixedOrders {
		return sim.fixedOrders
	}
	if moves && !j.SortsAgain() && at == sim.now {
		if known := sim.cycleOrders[orderKey(j)]; known != nil {
			return known
		}
	}
	sim.work += 40 * sim.table.Len()
	return map[string][]int32{}
}

func orderKey(j *engine.Prepared) string {
	return j.Request.String() + "\x00" + j.Choices[0].Terms[0].Query.ListsKey()
}

// keepOrders is for a job that starts. One that does not leaves no trace, so that asking about it changes nothing.
func (sim *simulation) keepOrders(c *class, r *run) {
	j, orders := c.routes[0].Prepared, r.orders
	r.orders = nil
	if orders == nil || !j.OrderMoves(sim.changes) {
		return
	}
	if sim.cycleOrders == nil || len(sim.cycleOrders)*sim.table.Len() > sim.Bounds.Accounts() {
		sim.cycleOrders = map[string]map[string][]int32{}
	}
	sim.cycleOrders[orderKey(j)] = orders
}

func (sim *simulation) runOf(t *simJob, index int, d decision, s *state, start clock.Seconds) *run {
	won, parts := d.Winner, d.Winner.Parts()
	sim.work += 100 * len(parts)
	r := &run{owner: t, id: t.waitingJob.id, start: start, queue: d.job.Queue}
	r.tasks, r.parts, r.hosts = won.Tasks, parts, len(parts)
	r.taken = sim.entriesOf(s, d.job, won)
	r.end = start.Plus(sim.wallTime(t.runsFor(index), d.job, parts[0].Host))
	r.expectedEnd = start.Plus(sim.wallTime(t.submission.Routes[index].RunsFor(), d.job, parts[0].Host))
	if start == sim.now {
		r.orders = d.orders
	}
	return r
}

// wallTime scales a length by CPU factors. A booking is made for a length that does not depend on its hosts.
func (sim *simulation) wallTime(length clock.Seconds, j *engine.Prepared, host int) clock.Seconds {
	if j.RunLimitHost == "" || sim.Policy.AbsoluteRunLimits || sim.usesBooking {
		return length
	}
	reference, found := sim.table.Find(j.RunLimitHost)
	if !found {
		return length
	}
	return max(1, sim.table.WallTime(length, reference, host))
}
