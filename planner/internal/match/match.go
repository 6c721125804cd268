// Package match decides which hosts a job may use, in what order, and in which
// groups. Missing data is never guessed silently: a host stays a candidate, and
// the gap is recorded.
package match

import (
	"strconv"
	"strings"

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

// HostList is -m, or a queue's hosts, resolved against a table.
type HostList struct {
	// levels is each host's preference, from 1. A host that is not admitted has 0.
	levels []int32
	// Ranked is set when some hosts are preferred to others.
	Ranked bool
	// Unknown lists the names that are neither a host nor a group.
	Unknown []string
	// Key is equal for equal lists.
	Key string
}

// Admits reports whether the list holds a host.
func (l *HostList) Admits(host int) bool { return l.levels[host] > 0 }

// Resolve reads words such as hostA, groupB+2, others+1 and ~hostC. It gives
// nil, which admits every host, when there are none.
func Resolve(words []string, c *cluster.Cluster) *HostList {
	if len(words) == 0 || c == nil {
		return nil
	}
	list := &HostList{levels: make([]int32, c.Len()), Key: strings.Join(words, " ")}
	var others int32
	var excluded []int
	seen, budget := map[string]bool{}, 2*cluster.MaxHosts
	for _, word := range words {
		if seen[word] {
			continue
		}
		seen[word] = true
		name, level := splitLevel(word)
		list.Ranked = list.Ranked || level > 1
		name, excludes := strings.CutPrefix(name, "~")
		if name == "others" {
			others = level
			continue
		}
		hosts, known := c.Members(name, &budget)
		if !known {
			list.Unknown = append(list.Unknown, name)
		}
		for _, host := range hosts {
			if excludes {
				excluded = append(excluded, host)
			} else {
				list.levels[host] = max(list.levels[host], level)
			}
		}
	}
	for host, level := range list.levels {
		if level == 0 {
			list.levels[host] = others
		}
	}
	for _, host := range excluded {
		list.levels[host] = 0
	}
	return list
}

func splitLevel(word string) (name string, level int32) {
	name, preference, ranked := strings.Cut(word, "+")
	if n, err := strconv.ParseUint(strings.TrimSuffix(preference, "!"), 10, 30); err == nil {
		level = int32(n)
	} else if ranked {
		level = 1
	}
	return strings.TrimRight(name, "!/"), level + 1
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
