package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// gatherer is LSF's way to reserve: a job that does not fit takes what is free now, until the next cycle. A job of a
// backfill queue may borrow that, if it ends before the holder is predicted to start.
type gatherer struct {
	*simulation
	// runsOn lists the jobs on each host. It is nil unless some job gathers.
	runsOn   [][]*run
	gathered []*gathered
	// lenders and lentHosts are those of the job whose turn it is.
	lenders   []*gathered
	lentHosts []int32
}

// gathered is what one job keeps in this cycle.
type gathered struct {
	engine.Kept
	holder *class
	slots  int
	hosts  []int32
	// onHosts can be lent, and underLimits cannot.
	onHosts, underLimits entries
}

func newGatherer(of *simulation) *gatherer {
	g := &gatherer{simulation: of}
	if slices.ContainsFunc(of.classes, func(c *class) bool { return c.gathers }) {
		g.runsOn = make([][]*run, of.table.Len())
	}
	return g
}

func (g *gatherer) began(r *run) {
	for _, e := range r.taken {
		if e.account < len(g.runsOn) {
			g.runsOn[e.account] = append(g.runsOn[e.account], r)
		}
	}
}

func (g *gatherer) ended(r *run) {
	for _, e := range r.taken {
		if e.account < len(g.runsOn) {
			g.runsOn[e.account] = slices.DeleteFunc(g.runsOn[e.account], func(other *run) bool { return other == r })
		}
	}
}

func (g *gatherer) beginCycle() {
	for _, kept := range g.gathered {
		g.giveBack(kept.onHosts)
		g.giveBack(kept.underLimits)
		g.order.reserved(kept.holder, -kept.slots)
	}
	g.gathered = nil
}

func (g *gatherer) reserved() (all []engine.Kept) {
	for _, kept := range g.gathered {
		all = append(all, kept.Kept)
	}
	return all
}

func (g *gatherer) turn(t *simJob) bool {
	c := t.class
	var placed *run
	if g.mayFit(c) {
		placed = g.placeOnHosts(t, g.routeIn(g.state, c))
	}
	if placed != nil {
		g.start(t, placed)
		return true
	}
	if g.gathered != nil && g.borrow(t) {
		return true
	}
	g.explainRest(c)
	g.noteWindows(t)
	if !c.gathers || !g.gather(t) {
		return false
	}
	t.booked = true
	c.cursor++
	return true
}

// noteWindows gives a job of a backfill queue the run limits under which it could have borrowed in the first cycle.
func (g *gatherer) noteWindows(t *simJob) {
	if !g.explains || !t.class.routes[0].InQueue.Backfill {
		return
	}
	for _, kept := range g.gathered {
		t.windows = append(t.windows, kept.During.From)
	}
}

// borrow starts a job on reserved slots, if it may and they are enough.
func (g *gatherer) borrow(t *simJob) (started bool) {
	index := g.routeIn(g.state, t.class)
	r := &t.class.routes[index]
	if !r.InQueue.Backfill || !r.withinLimits(g.state) {
		return false
	}
	lent := g.lendersTo(r)
	if len(lent) == 0 {
		return false
	}
	w := g.withheldFrom(r.Prepared)
	lacks := g.knownToLack(r.shape, w)
	g.lentHosts = g.lentHosts[:0]
	for _, kept := range lent {
		g.post(g.state, kept.onHosts, +1)
		g.lentHosts = append(g.lentHosts, kept.hosts...)
		g.work += 4 * len(kept.onHosts)
	}
	if g.gainOn(g.lentHosts, r.shape, w, lacks) >= lacks && g.lacking(r.shape, w) == 0 {
		if d := g.decide(r, g.state, g.state, g.now); d.Winner != nil {
			placed := g.runOf(t, index, d, g.state, g.now)
			placed.backfilled, started = true, true
			g.start(t, placed)
		}
	}
	for _, kept := range lent {
		g.takeBack(kept)
	}
	return started
}

// lendersTo gives a list that lasts until the next call.
func (g *gatherer) lendersTo(r *route) []*gathered {
	g.lenders = g.lenders[:0]
	for _, kept := range g.gathered {
		if kept.Lends(r.Prepared, g.now) {
			g.lenders = append(g.lenders, kept)
		}
	}
	g.work += 4 * len(g.gathered)
	return g.lenders
}

// takeBack gives a holder what a borrower has left of its room.
func (g *gatherer) takeBack(kept *gathered) {
	for i, e := range kept.onHosts {
		if left := g.state.balance[e.account]; left < e.amount {
			kept.onHosts[i].amount = max(0, left)
		}
	}
	g.post(g.state, kept.onHosts, -1)
}

// gather reports whether the job found anything to keep. One that a limit holds keeps nothing.
func (g *gatherer) gather(t *simJob) bool {
	c := t.class
	r := &c.routes[g.routeIn(g.state, c)]
	if g.state.freeSlots < amount.One || !r.withinLimits(g.state) {
		return false
	}
	j, world := g.worldFor(r, g.state, g.state, g.now)
	world.Among = g.among(r.shape)
	g.work += len(g.open)
	if len(world.Among) == 0 {
		return false
	}
	charges, lacks := world.Gather(j)
	g.work += 2000 + g.table.Len() + 6*len(world.Among)
	if len(charges) == 0 {
		return false
	}
	kept := g.newGathered(j, charges)
	kept.holder, kept.Name = c, t.name
	kept.During = clock.Period{From: engine.PredictedStart(lacks, g.endingsOn(kept.Slots)), To: clock.Never}
	g.post(g.state, kept.onHosts, -1)
	g.post(g.state, kept.underLimits, -1)
	g.order.reserved(c, kept.slots)
	g.gathered = append(g.gathered, kept)
	g.version++
	return true
}

func (g *gatherer) newGathered(j *engine.Prepared, charges []cluster.Charge) *gathered {
	kept := &gathered{Kept: engine.Kept{Code: engine.Reserved, Gap: clock.Never}}
	for _, charge := range charges {
		if g.changes(charge.Resource) {
			kept.onHosts = append(kept.onHosts, entry{g.accountOf(charge.Resource, charge.Host), charge.Amount})
		}
		if charge.Resource == "slots" {
			kept.slots += charge.Amount.Whole()
			kept.hosts = append(kept.hosts, int32(charge.Host))
			slots := cluster.Release{Host: charge.Host, Resource: "slots", Amount: charge.Amount}
			kept.Slots = append(kept.Slots, slots)
		}
	}
	for _, limit := range j.Allowances {
		if limit.Resource == "slots" {
			kept.underLimits = g.appendUnder(kept.underLimits, limit.Counter, charges)
		}
	}
	return kept
}

func (g *gatherer) endingsOn(hosts []cluster.Release) (endings []engine.SlotsEnding) {
	for _, on := range hosts {
		for _, r := range g.runsOn[on.Host] {
			there := slices.IndexFunc(r.taken, func(e entry) bool { return e.account == on.Host })
			endings = append(endings, engine.SlotsEnding{At: r.expectedEnd, Slots: r.taken[there].amount.Whole()})
			g.work += 20 + there
		}
	}
	return endings
}
