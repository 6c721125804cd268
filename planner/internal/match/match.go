// Package match decides which hosts a job may use, in what order, and in which
// groups. Missing data is never guessed silently: a host stays a candidate, and
// the gap is recorded.
package match

import (
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// Standing says whether a host is a candidate, or the first thing that rules it out.
type Standing uint8

// The standings, in the order tested.
const (
	Candidate Standing = iota
	Unavailable
	Closed
	NotListed
	NotInQueue
	NotSelected
	NotInUnit
	NotIdle
)

// Query is all that bears on candidates.
type Query struct {
	Listed, QueueHosts *HostList
	Clauses            []*resreq.Expr
	Order              []resreq.OrderKey
	Units              *resreq.Units
	Exclusive          bool
}

// Screen gives every host its standing.
func Screen(c *cluster.Cluster, q *Query, s *settings.Settings, gaps *Gaps) []Standing {
	standings := make([]Standing, c.Len())
	for host, state := range c.States {
		if state == cluster.Unavailable {
			standings[host] = Unavailable
		} else if state > cluster.Full {
			standings[host] = Closed
		}
	}
	keep := func(otherwise Standing, test func(host int) bool) {
		for host, standing := range standings {
			if standing == Candidate && !test(host) {
				standings[host] = otherwise
			}
		}
	}
	if q.Listed != nil {
		keep(NotListed, q.Listed.Admits)
	}
	if q.QueueHosts != nil {
		keep(NotInQueue, q.QueueHosts.Admits)
	}
	for _, clause := range q.Clauses {
		keep(NotSelected, Admits(clause, c, s, gaps))
	}
	idle := func(host int) bool {
		runs, known := c.RunsJob(host)
		if !known {
			gaps.Add("maxslots")
		}
		return !runs
	}
	if units := UnitColumn(c, q.Units); units != nil {
		keep(NotInUnit, func(host int) bool { return units.Codes[host] != 0 })
		if q.Units.Exclusive {
			busy := make([]bool, len(units.Values))
			for host, unit := range units.Codes {
				busy[unit] = busy[unit] || (c.States[host] != cluster.Unavailable && !idle(host))
			}
			keep(NotIdle, func(host int) bool { return !busy[units.Codes[host]] })
		}
	} else if q.Units != nil {
		gaps.Add(UnitName(q.Units))
	}
	if q.Exclusive {
		keep(NotIdle, idle)
	}
	return standings
}

// Gaps collects the names of what the table could not answer.
type Gaps struct {
	names []string
	flags map[string]*bool
}

// Add records a gap.
func (g *Gaps) Add(names ...string) {
	for _, name := range names {
		*g.flag(name) = true
	}
}

// flag is a switch that a compiled expression sets without a look-up.
func (g *Gaps) flag(name string) *bool {
	if g.flags == nil {
		g.flags = map[string]*bool{}
	}
	if g.flags[name] == nil {
		g.flags[name], g.names = new(bool), append(g.names, name)
	}
	return g.flags[name]
}

// Names lists the gaps in the order met.
func (g *Gaps) Names() []string {
	var names []string
	for _, name := range g.names {
		if *g.flags[name] {
			names = append(names, name)
		}
	}
	return names
}
