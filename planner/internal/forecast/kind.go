package forecast

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// kind is what some jobs have in common that get the same decision, and the same place in any order.
type kind struct {
	routes []routeKind
	// sees lists the accounts that bear on it.
	sees []stretch
	// priority is that of its queue, and ownPriority that of its jobs.
	priority, ownPriority int
	books, gathers        bool
	// array is the id of an array of which only atOnce elements may run.
	array      string
	atOnce     int
	leastSlots amount.Amount
	// heldByCluster is the cluster's own reason, where we cannot confirm it. isWeighed is set once that is known.
	heldByCluster *diagnose.Cause
	isWeighed     bool
}

// routeKind is a kind in one queue.
type routeKind struct {
	*engine.Prepared
	shapeKind *shapeKind
	// least is what each choice takes of its limits at the least.
	least []entries
}

// shapeKind is what jobs ask of the hosts. Where one of them fails there, all do, whoever they belong to.
type shapeKind struct {
	reach *engine.Reach
	// isSteady is set where more room can only help.
	isSteady bool
	// takesFirstHosts is set where a decision need look no further than the first hosts with room.
	takesFirstHosts bool
}

// routeOfJobs is a route, with as much of a job's id as its dependency turns on.
type routeOfJobs struct {
	route *engine.Prepared
	id    string
}

func (b *backlog) kindOf(s *Submission, id string) *kind {
	key := routeOfJobs{route: s.Routes[0]}
	for _, test := range key.route.Dependency.Tests() {
		if test.Paired {
			key.id = id
		} else if test.Name != "" {
			key.id = cmp.Or(key.id, job.ArrayID(id))
		}
	}
	if b.kindByRoute[key] == nil {
		b.kindByRoute[key] = b.sharedKind(s, id)
	}
	return b.kindByRoute[key]
}

// sharedKind joins typed jobs that are alike. Listed ones that are alike share their routes already.
func (b *backlog) sharedKind(s *Submission, id string) *kind {
	first := s.Routes[0]
	if s.Record != nil || first.Dependency != nil || (first.Array != nil && first.Array.Limit > 0) {
		return b.newKind(s, id)
	}
	words := []string{first.Key(), strconv.Itoa(first.Priority)}
	for _, route := range s.Routes[1:] {
		words = append(words, route.Queue)
	}
	// Only booking tells the longer jobs of a kind from the shorter.
	if !b.usesBooking || b.HasReservations() {
		words = append(words, first.RunsAtMost().String())
	}
	key := strings.Join(words, " ")
	if b.kindByKey[key] == nil {
		b.kindByKey[key] = b.newKind(s, id)
	}
	return b.kindByKey[key]
}

func (b *backlog) newKind(s *Submission, id string) *kind {
	first := s.Routes[0]
	k := &kind{priority: first.InQueue.Priority, ownPriority: cmp.Or(first.Priority, b.usualPriority)}
	k.gathers = !b.usesBooking && first.Gathers()
	k.books = b.usesBooking && (first.Books || first.Gathers())
	if b.usesBooking {
		k.sees = b.seenBy(s.Routes)
	}
	k.array, k.atOnce = job.ArrayID(id), first.ArrayLimit
	if first.Array != nil {
		k.atOnce = first.Array.Limit
	}
	k.leastSlots = amount.Unbounded()
	for _, j := range s.Routes {
		each := routeKind{Prepared: j.Among(b.roster, id), shapeKind: b.shapeOf(j)}
		for _, choice := range j.Valid() {
			k.leastSlots = min(k.leastSlots, amount.Of(choice.Counts.Min()))
			each.least = append(each.least, b.leastOf(j, choice))
		}
		k.routes = append(k.routes, each)
	}
	return k
}

func (b *backlog) shapeOf(j *engine.Prepared) *shapeKind {
	isSteady := j.MoreRoomOnlyHelps(b.table, b.changes)
	key := j.KeyOnHosts()
	if !isSteady {
		// Its limits may be what makes it fail on the hosts.
		key += fmt.Sprintf("%q", j.Holder())
	}
	if b.shapeByKey[key] == nil {
		takesFirstHosts := isSteady && j.TakesFirstHosts()
		b.shapeByKey[key] = &shapeKind{reach: b.reaches.Of(j), isSteady: isSteady, takesFirstHosts: takesFirstHosts}
	}
	return b.shapeByKey[key]
}

func (a *accounts) leastOf(j *engine.Prepared, choice *engine.Choice) (least entries) {
	add := func(account int, resource string) {
		if asked := choice.Asked(resource); asked > 0 {
			least = append(least, entry{account, asked})
		}
	}
	for _, limit := range j.Allowances {
		add(a.ofCounter[limit.Counter], limit.Resource)
	}
	for _, need := range choice.Terms[0].Needs {
		if pool := a.table.OnlyPool(need.Resource); pool >= 0 {
			add(a.firstPool+pool, need.Resource)
		}
	}
	return least
}

func (k *kind) keepsRoom() bool { return k.books || k.gathers }

// admission is the kind as it stands now, outside any simulation.
func (k *kind) admission() engine.Admission {
	var a engine.Admission
	for _, each := range k.routes {
		a.Routes = append(a.Routes, each.Prepared)
	}
	a.Job = engine.Route(a.Routes)
	return a
}
