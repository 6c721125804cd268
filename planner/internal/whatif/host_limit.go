package whatif

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// This file changes the JL/U of hosts. Each host has its own, so that is a change to the hosts and not to a rule.

// isOfHostColumn takes [host] NAMES JL/U, and host JL/U. Without the word host, a queue outranks a host of its name.
func (s *Changer) isOfHostColumn(change Change) bool {
	words := change.Words()
	if change.Verb != Limit || s.Cluster == nil || len(words) < 2 || !strings.EqualFold(words[len(words)-1], "JL/U") {
		return false
	}
	if s.Policy.Queue(words[0]) != nil && len(words) == 2 {
		return false
	}
	hosts, _ := s.Cluster.Members(strings.TrimSuffix(words[0], "/"), new(cluster.MaxHosts))
	return words[0] == "host" || hosts != nil
}

func (s *Changer) setHostColumn(change Change) {
	most, ok := s.amountOf(change, "slots", amount.One)
	if !ok {
		return
	}
	column := slices.Clone(s.Cluster.SlotsPerUser)
	if column == nil {
		column = slices.Repeat([]amount.Amount{amount.Unknown()}, s.Cluster.Len())
	}
	change.Names = change.Names[:len(change.Names)-1]
	if change.Names[0].Value == "host" {
		change.Names = change.Names[1:]
	}
	hosts, where := s.hostsOf(change), phrase.Some(change.Words(), 4)
	if len(change.Names) == 0 {
		hosts, where = hostsWithLimit(column), "every host that has one"
		if hosts == nil {
			s.Report.Invalid(change.At, remarks.Change, "No host has a JL/U. To give one, write: limit host n01 JL/U 8")
		}
	}
	for _, host := range hosts {
		column[host] = most
	}
	s.Cluster = s.Cluster.Copy()
	s.Cluster.SlotsPerUser = column
	s.say(change, "JL/U of %s: limited to %s", where, cluster.Quantity(nil, "slots", most))
}

func hostsWithLimit(column []amount.Amount) (hosts []int) {
	for host, most := range column {
		if most.Known() {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
