package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// Reach is the hosts that a job could ever use, however many jobs end.
type Reach struct{ Has []bool }

// Reaches works those out, once for all jobs that select alike.
type Reaches struct {
	world *World
	// changes tells the resources whose free amounts move.
	changes func(resource string) bool
	known   map[string]*Reach
}

// NewReaches starts with none.
func NewReaches(c *cluster.Cluster, changes func(resource string) bool) *Reaches {
	reopened := c.Copy()
	reopened.States = slices.Clone(c.States)
	for host, state := range c.States {
		if state == cluster.Occupied {
			reopened.States[host] = cluster.Open
		}
	}
	return &Reaches{&World{Cluster: reopened}, changes, map[string]*Reach{}}
}

// Of is the reach of a job, by any of its choices.
func (r *Reaches) Of(j *Prepared) *Reach {
	var terms []*Term
	key := j.Settings.LocalType
	for _, choice := range j.Valid() {
		for _, t := range choice.Edited(r.keepLasting).Terms {
			terms = append(terms, t)
			key += "\n" + t.filterKey
		}
	}
	if r.known[key] == nil {
		reach := &Reach{Has: make([]bool, r.world.Cluster.Len())}
		for _, t := range terms {
			for _, host := range r.world.screen(j, t).Hosts {
				reach.Has[host] = true
			}
		}
		r.known[key] = reach
	}
	return r.known[key]
}

// keepLasting drops the filters that a host may pass once some job has ended.
func (r *Reaches) keepLasting(t *Term) {
	c := r.world.Cluster
	moves := func(m match.Mention) bool { return r.changes(m.Name) || c.HasPool(m.Name) }
	t.Query.Clauses = slices.DeleteFunc(slices.Clone(t.Query.Clauses), func(clause *resreq.Expr) bool {
		return slices.ContainsFunc(match.Mentions([]*resreq.Expr{clause}, c), moves)
	})
	t.Query.Exclusive = false
	t.Query.Units = nil
	t.IgnoresLoad = slices.ContainsFunc(t.ThresholdResources(c), r.changes)
}
