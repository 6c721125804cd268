package explain

import (
	"fmt"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// groups accounts for every host once, and counts what each clause of select admits.
func (q *Inquiry) groups(choice *engine.Choice, reasonCode string) (groups []result.Group, clauses []result.Clause) {
	s, c := newSurvey(q.World, q.Job, choice), q.World.Cluster
	standings, members := s.sorted()
	for i, st := range standings {
		hosts := members[i]
		text, lsf := s.describe(st)
		if st.stage == stageUsable && reasonCode == "slots" {
			lsf = fewSlotsWording
		}
		group := result.Group{Code: st.stage.code(), Text: phrase.Count(len(hosts), "host") + " " + text, Hosts: names(c, hosts), Shortfalls: s.shortfalls(st, hosts)}
		if lsf != "" {
			group.LSF = lsf + ": " + fmt.Sprint(len(hosts), phrase.Agree(len(hosts), " host;", " hosts;"))
		}
		groups = append(groups, group)
	}
	for _, t := range s.terms {
		for i, admits := range t.clauses {
			clause := result.Clause{Text: phrase.Clip(t.Query.Clauses[i].String()), Of: c.Len(), Position: q.Texts.Locate(t.Query.Clauses[i].At)}
			for host := range c.Names {
				if admits(host) {
					clause.Admits++
				}
			}
			clauses = append(clauses, clause)
		}
	}
	return groups, clauses
}

// sorted lists the standings that occur, in the order of the funnel, with their hosts.
func (s *survey) sorted() (standings []standing, members [][]int32) {
	index := map[standing]int{}
	// Looking through a few recent standings is faster than the map.
	const few = 8
	for host := range s.cluster.Names {
		st := s.of(host)
		i := slices.Index(standings[:min(len(standings), few)], st)
		if i < 0 {
			var seen bool
			if i, seen = index[st]; !seen {
				i, index[st] = len(standings), len(standings)
				standings, members = append(standings, st), append(members, nil)
			}
		}
		members[i] = append(members[i], int32(host))
	}
	sort.SliceStable(standings, func(i, j int) bool { return standings[i].stage < standings[j].stage })
	ordered := make([][]int32, len(members))
	for i, st := range standings {
		ordered[i] = members[index[st]]
	}
	return standings, ordered
}

// lack is the resource that a standing is short of, and how much of it a part takes.
func (s *survey) lack(st standing) (resource string, needed amount.Amount) {
	t := &s.terms[st.term]
	switch st.stage {
	case stageTooSmall, stageTooBusy:
		return "slots", amount.Of(int(st.part) * t.Cores)
	case stageResource:
		if need := &t.Needs[st.detail]; need.Model == "" && !need.Pooled {
			return need.Resource, need.Charge(int(st.part), 1)
		}
	}
	return "", 0
}

// shortfalls sorts a group by what its hosts have, the nearest first. Past a few
// amounts, the rest go together.
func (s *survey) shortfalls(st standing, hosts []int32) (list []result.Shortfall) {
	const most = 8
	resource, needed := s.lack(st)
	if resource == "" {
		return nil
	}
	c, column := s.cluster, s.cluster.Resources[resource]
	var top []amount.Amount
	rankOf := func(room amount.Amount) (rank int) {
		for rank < len(top) && top[rank] > room {
			rank++
		}
		return rank
	}
	for _, host := range hosts {
		room, _ := column.Available(int(host))
		if rank := rankOf(room); rank < most && (rank == len(top) || top[rank] != room) {
			top = slices.Insert(top[:min(len(top), most-1)], rank, room)
		}
	}
	for _, room := range top {
		list = append(list, result.Shortfall{Text: fmt.Sprintf("%s free, %s short", measure(c, resource, room), measure(c, resource, needed-room))})
	}
	list = append(list, result.Shortfall{Text: "less than " + measure(c, resource, top[len(top)-1]) + " free"})
	for _, host := range hosts {
		room, _ := column.Available(int(host))
		bucket := &list[rankOf(room)]
		bucket.Hosts = append(bucket.Hosts, c.Names[host])
	}
	return slices.DeleteFunc(list, func(s result.Shortfall) bool { return s.Hosts == nil })
}

// likeliestWording is LSF's line for the largest group that bears on a reason.
func likeliestWording(reasonCode string, groups []result.Group) string {
	bearing := map[string][]string{
		"no-candidates": {"unavailable", "closed", "not-listed", "select", "exclusive"},
		"resource":      {"resource"},
		"slots":         {"slots", "span", "usable"},
		"single-host":   {"span"},
		"ptile":         {"span"},
	}[reasonCode]
	var best result.Group
	for _, group := range groups {
		if slices.Contains(bearing, group.Code) && group.LSF != "" && (len(group.Hosts) > len(best.Hosts) || (reasonCode == "no-candidates" && group.Code != best.Code)) {
			best = group
		}
	}
	return best.LSF
}
