// Package match tests hosts against select and lists of hosts, ranks them, and
// splits them into groups. Missing data is never guessed silently: a host passes
// the test, and the gap is recorded.
package match

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// Query is all that bears on which hosts a job may use, and in what order.
type Query struct {
	Listed, QueueHosts, ReservationHosts *HostList
	Clauses                              []*resreq.Expr
	Order                                []resreq.OrderKey
	Units                                *resreq.Units
	Exclusive                            bool
}

// ListsKey is equal for queries with the same lists of hosts.
func (q *Query) ListsKey() string {
	var keys [3]string
	for i, list := range []*HostList{q.Listed, q.QueueHosts, q.ReservationHosts} {
		if list != nil {
			keys[i] = list.Key
		}
	}
	return strings.Join(keys[:], "\x00")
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
		g.flags[name] = new(bool)
		g.names = append(g.names, name)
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
