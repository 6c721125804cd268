package explain

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// recovered is the job's routes on a cluster that has recovered to some degree.
type recovered struct {
	*engine.World
	routes  []*engine.Job
	leftOut []int
}

func (q *Inquiry) recover(recovery cluster.Recovery) recovered {
	var r recovered
	var resources []string
	for _, route := range q.Routes {
		unheld := *route
		unheld.Limits = slices.Clone(route.Limits)
		for i := range unheld.Limits {
			unheld.Limits[i].Held = 0
		}
		r.routes, resources = append(r.routes, &unheld), append(resources, route.Resources(q.World.Cluster)...)
		for _, key := range route.Valid()[0].Terms[0].Query.Order {
			resources = append(resources, cluster.Canonical(key.Name))
		}
	}
	idle, leftOut := q.World.Cluster.Recovered(recovery, phrase.Unique(resources))
	r.World, r.leftOut = engine.NewWorld(idle), leftOut
	return r
}

// outlook plans again on idle hosts, giving back more each time. It says never
// only when an exhaustive search fails with every doubt settled in the job's favour.
func (q *Inquiry) outlook(r *result.Result) {
	c := q.World.Cluster
	r.Outlook = result.Unknown
	if c.Partial {
		r.OutlookText = "Whether waiting helps is unknown, as the table shows only some of the hosts."
		return
	}
	if idle := q.recover(cluster.JobsEnd); idle.Fits(engine.Route(idle.routes), 0) {
		r.Outlook, r.OutlookText = result.Waits, "Waiting can help: the job fits once enough running jobs end."
		if q.waitsOnLoad() {
			r.OutlookText = "Waiting may help: the job fits if load falls and running jobs end."
		}
		q.freeUp(r, idle.World)
		return
	}
	if slices.Max(c.States) >= cluster.Closed {
		back := q.recover(cluster.HostsReturn)
		if won := back.Decide(engine.Route(back.routes), 0).Winner; won != nil {
			r.Outlook, r.OutlookText = result.ClosedHosts, q.closedHostsText(won)
			return
		}
	}
	r.Outlook, r.OutlookText = q.neverOrUnknown(q.recover(cluster.NoBounds))
}

func (q *Inquiry) waitsOnLoad() bool {
	clauses := q.Job.Valid()[0].Terms[0].Query.Clauses
	return slices.ContainsFunc(match.Mentions(clauses, q.World.Cluster), func(m match.Mention) bool { return cluster.IsLoad(m.Name) })
}

func (q *Inquiry) closedHostsText(won *engine.Attempt) string {
	var closed []string
	for _, part := range won.Parts() {
		if q.World.Cluster.States[part.Host] >= cluster.Closed {
			closed = append(closed, q.World.Cluster.Names[part.Host])
		}
	}
	text := "Waiting for jobs to end is not enough: the job fits only if closed or unavailable hosts come back"
	if closed != nil {
		text += ", such as " + phrase.Some(closed, 3)
	}
	return text + "."
}

func (q *Inquiry) neverOrUnknown(best recovered) (result.Outlook, string) {
	const unknown = "Whether waiting helps is unknown: "
	var first *engine.Attempt
	for _, route := range best.routes {
		decision := best.Decide(route, engine.Complete|engine.CountOnly)
		switch {
		case route.NamesUnknownHosts():
			return result.Unknown, unknown + "the job may use hosts that the table does not show."
		case decision.Winner != nil:
			return result.Unknown, unknown + q.doubt(route)
		case slices.ContainsFunc(decision.Attempts, func(a *engine.Attempt) bool { return a.Unproven }):
			return result.Unknown, unknown + "no placement was found on idle hosts, but the search was not exhaustive."
		case first == nil:
			first = decision.Attempts[0]
		}
	}
	cause := diagnose(best.World, best.routes[0], first, q.Policy)
	text := "Waiting will not help. Even with every host idle, " + cause.text + "."
	if slices.Contains(limitOrder, cause.code) {
		text = "Waiting will not help: the job needs more than this limit allows even when nothing is held."
	}
	if n := len(best.leftOut); n > 0 {
		var unseen []string
		for _, host := range best.leftOut[:min(n, 5)] {
			unseen = append(unseen, best.Cluster.Names[host])
		}
		text += fmt.Sprintf(" This leaves out %s of unknown size (%s%s).", phrase.Count(n, "unavailable host"), phrase.List(unseen, "and"), phrase.If(n > 5, ", among others", ""))
	}
	return result.Never, text
}

// doubt says why a job fits only when every unknown is taken in its favour.
func (q *Inquiry) doubt(j *engine.Job) string {
	c := q.World.Cluster
	var unsized []string
	for _, name := range j.Resources(c) {
		total := c.Resources[name].Total
		if !cluster.IsLoad(name) && !cluster.IsStatic(name) && (total == nil || slices.ContainsFunc(total, func(a amount.Amount) bool { return !a.Known() })) {
			unsized = append(unsized, noun(name))
		}
	}
	for _, need := range j.Valid()[0].Terms[0].Needs {
		if need.Pooled {
			unsized = append(unsized, need.Resource)
		}
	}
	if idle := q.recover(cluster.HostsReturn); unsized == nil || idle.Fits(j, engine.Complete) {
		return "a placement exists on idle hosts, but the scheduler's way of choosing hosts misses it there too."
	}
	return fmt.Sprintf("the table does not give the installed %s of every host.", phrase.List(unsized, "and"))
}
