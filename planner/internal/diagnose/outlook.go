package diagnose

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

// Basis is what an outlook rests on.
type Basis uint8

// The bases.
const (
	// PartialTable is a table that shows it leaves hosts out.
	PartialTable Basis = iota
	// FitsWhenIdle is a job that fits once running jobs end, and FitsWhenLoadFalls one that also selects on load.
	FitsWhenIdle
	FitsWhenLoadFalls
	// FitsWhenWindowOpens is a job that also needs hosts whose dispatch window is closed.
	FitsWhenWindowOpens
	// FitsWithClosedHosts is a job that also needs closed or unavailable hosts back.
	FitsWithClosedHosts
	// NamesUnknownHosts is a job that may use hosts beyond the table.
	NamesUnknownHosts
	// MissedWhenIdle is a placement on idle hosts that the heuristics miss.
	MissedWhenIdle
	// SizesUnknown is a job that fits only if unknown installed amounts are large enough.
	SizesUnknown
	// NotExhaustive is a search that failed on idle hosts without proving anything.
	NotExhaustive
	// FailsWhenIdle is an exhaustive search that fails with every doubt settled in the job's favour.
	FailsWhenIdle
	// BorrowsHosts is a job that fails on idle hosts, in a cluster that gets more on demand.
	BorrowsHosts
	// QueueGoesElsewhere is a job that fails on idle hosts, in a queue that forwards jobs or borrows hosts.
	QueueGoesElsewhere
	// NothingRuns is a job that fits only if its select turns true, while there is no job whose end would do that.
	NothingRuns
	// RoutedAway is a job that fits in a later queue, to which it goes only while the first has no share left.
	RoutedAway
	// OfCause is an outlook that one cause settles, whatever the hosts.
	OfCause
)

// Outlook is whether waiting helps.
type Outlook struct {
	Kind  result.Outlook
	Basis Basis
	// Hosts are the closed hosts that the job would use, or the unavailable ones that a proof leaves out.
	Hosts []int
	// Unsized names the resources whose installed amount is not known.
	Unsized []string
	// Idle is the world in which it was settled.
	Idle *engine.World
	// Cause is the one behind OfCause.
	Cause *Cause
	// FitsInQueue is a queue that the job is not routed to, and in which it fits on idle hosts.
	FitsInQueue string

	job    *engine.Prepared
	failed *engine.Attempt
}

// IdleCause is why the job fails even on idle hosts, under FailsWhenIdle.
func (o Outlook) IdleCause() Cause { return Find(o.Idle, o.job, o.failed) }

// Queue is the one that the job is in on idle hosts, where FitsInQueue is set or the queue goes elsewhere.
func (o Outlook) Queue() string { return o.job.Queue }

// Forwards tells a queue that forwards jobs from one that borrows hosts, under QueueGoesElsewhere.
func (o Outlook) Forwards() bool { return o.job.InQueue.Forwards() }

// Look plans a job's routes again on idle hosts, with no hold and nothing held, giving back more each time.
func Look(w *engine.World, a engine.Admission) Outlook {
	isWithheld := w.Whole() != w
	w = w.Lasting(a.Job)
	c := w.Cluster
	if c.Partial {
		return Outlook{Kind: result.Unknown, Basis: PartialTable}
	}
	states := c.StatesPresent()
	idle := recovered(w, a.Routes, cluster.JobsEnd)
	if idle.Fits(engine.Route(idle.routes), 0) {
		if states.Has(cluster.OutsideWindow) && !idle.fitsOutsideWindows(c) {
			return Outlook{Kind: result.Waits, Basis: FitsWhenWindowOpens}
		}
		if selectsOnLoad(a.Job, c) {
			return Outlook{Kind: result.Waits, Basis: FitsWhenLoadFalls, Idle: idle.World}
		}
		if !isWithheld && nothingIsHeld(c, a.Routes) {
			return Outlook{Kind: result.Unknown, Basis: NothingRuns}
		}
		return Outlook{Kind: result.Waits, Basis: FitsWhenIdle, Idle: idle.World}
	}
	if states.Has(cluster.Closed, cluster.Unavailable) {
		back := recovered(w, a.Routes, cluster.HostsReturn)
		if won := back.Decide(engine.Route(back.routes), 0).Winner; won != nil {
			// That the open hosts cannot do needs the same proof as never.
			if open := neverOrUnknown(w, a.Routes, cluster.JobsEnd); open.Kind != result.Never {
				return open
			}
			return Outlook{Kind: result.ClosedHosts, Basis: FitsWithClosedHosts, Hosts: closedAmong(c, won)}
		}
	}
	return neverOrUnknown(w, a.Routes, cluster.HostsReturn)
}

// nothingIsHeld reports whether the paste shows that nothing which the job needs can come back.
func nothingIsHeld(c *cluster.Cluster, routes []*engine.Prepared) bool {
	held := func(a policy.Allowance) bool { return a.Held > 0 }
	var resources []string
	for _, route := range routes {
		if slices.ContainsFunc(route.Allowances, held) || slices.ContainsFunc(route.HostAllowances, held) {
			return false
		}
		resources = append(resources, route.Resources(c)...)
	}
	return c.NothingInUse(phrase.Unique(resources))
}

// recovery is a job's routes, with nothing held, on a cluster that has recovered to some degree.
type recovery struct {
	engine.Recovered
	routes []*engine.Prepared
}

func recovered(w *engine.World, routes []*engine.Prepared, degree cluster.Recovery) (r recovery) {
	var resources []string
	for _, route := range routes {
		unused := func(a policy.Allowance) policy.Allowance { return a.WithHeld(0) }
		r.routes = append(r.routes, route.WithoutHolds().WithUse(unused))
		resources = append(resources, route.Resources(w.Cluster)...)
		for _, key := range route.Valid()[0].Terms[0].Query.Order {
			resources = append(resources, cluster.Canonical(key.Name))
		}
	}
	r.Recovered = w.Recovered(degree, phrase.Unique(resources))
	return r
}

// fitsOutsideWindows reports whether the job fits without the hosts whose window is closed today.
func (r recovery) fitsOutsideWindows(today *cluster.Cluster) bool {
	without := r.Cluster.Copy()
	without.States = slices.Clone(without.States)
	for host, state := range today.States {
		if state == cluster.OutsideWindow {
			without.States[host] = state
		}
	}
	return engine.NewWorld(without).Fits(engine.Route(r.routes), 0)
}

func selectsOnLoad(j *engine.Prepared, c *cluster.Cluster) bool {
	t := j.Valid()[0].Terms[0]
	mentions := match.Mentions(t.Query.Clauses, c)
	return slices.ContainsFunc(t.ThresholdResources(c), cluster.IsLoad) ||
		slices.ContainsFunc(mentions, func(m match.Mention) bool { return cluster.IsLoad(m.Name) })
}

func closedAmong(c *cluster.Cluster, won *engine.Attempt) (hosts []int) {
	for _, part := range won.Parts() {
		if c.States[part.Host] >= cluster.Closed {
			hosts = append(hosts, part.Host)
		}
	}
	return hosts
}

// neverOrUnknown says never only with a proof: a false never is the worst answer there is.
func neverOrUnknown(w *engine.World, routes []*engine.Prepared, degree cluster.Recovery) Outlook {
	best := recovered(w, routes, degree|cluster.NoBounds)
	first := engine.Route(best.routes)
	never := Outlook{Kind: result.Never, Basis: FailsWhenIdle, Hosts: best.LeftOut, Idle: best.World, job: first}
	others := slices.DeleteFunc(slices.Clone(best.routes), func(route *engine.Prepared) bool { return route == first })
	for _, route := range slices.Insert(others, 0, first) {
		decision := best.Decide(route, engine.Complete|engine.CountOnly)
		switch reachable := route == first || engine.MayLeave(first, best.routes); {
		case route != first && decision.Winner != nil:
			never.FitsInQueue = route.Queue
			if reachable {
				return Outlook{Kind: result.Unknown, Basis: RoutedAway, FitsInQueue: route.Queue, job: first}
			}
		case !reachable:
		case route.InQueue.FindsHostsElsewhere() && decision.Winner == nil:
			return Outlook{Kind: result.Unknown, Basis: QueueGoesElsewhere, job: route}
		case route.NamesUnknownHosts():
			return Outlook{Kind: result.Unknown, Basis: NamesUnknownHosts}
		case decision.Winner != nil:
			return doubt(w, routes, route, degree)
		case decision.Unproven():
			return Outlook{Kind: result.Unknown, Basis: NotExhaustive}
		}
		never.failed = cmp.Or(never.failed, decision.Attempts[0])
		if never.FitsInQueue != "" {
			break
		}
	}
	if w.Cluster.Borrows() {
		return Outlook{Kind: result.Unknown, Basis: BorrowsHosts}
	}
	return never
}

// doubt finds why a route fits only when every unknown is taken in its favour.
func doubt(w *engine.World, routes []*engine.Prepared, route *engine.Prepared, degree cluster.Recovery) Outlook {
	var unsized []string
	for _, name := range route.Resources(w.Cluster) {
		if !w.Cluster.Resources[name].Sized() && !cluster.IsLoad(name) && !cluster.IsStatic(name) {
			unsized = append(unsized, name)
		}
	}
	for _, need := range route.Valid()[0].Terms[0].Needs {
		if need.Pooled {
			unsized = append(unsized, need.Resource)
		}
	}
	if unsized == nil || recovered(w, routes, degree).Fits(route, engine.Complete) {
		return Outlook{Kind: result.Unknown, Basis: MissedWhenIdle}
	}
	return Outlook{Kind: result.Unknown, Basis: SizesUnknown, Unsized: unsized}
}

// Idle is the hosts once every job has ended, and a job with no hold on it and nothing held against its limits.
func Idle(w *engine.World, j *engine.Prepared) (*engine.World, *engine.Prepared) {
	idle := recovered(w.Lasting(j), []*engine.Prepared{j}, cluster.JobsEnd)
	return idle.World, idle.routes[0]
}
