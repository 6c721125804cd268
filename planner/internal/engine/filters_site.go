package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
)

// The codes of what the site's own rules rule a host out for.
const (
	HostNotReserved job.Code = "host-not-reserved"
	HostKeptFor     job.Code = "host-kept-for-resource"
	HostLoaded      job.Code = "host-loaded"
)

// reservationFilter keeps a job with -U to the hosts of its reservation.
type reservationFilter struct{}

func (reservationFilter) code() job.Code { return HostNotReserved }

func (reservationFilter) tests(s screening) []hostTest {
	if s.query.ReservationHosts == nil {
		return nil
	}
	return []hostTest{{s.query.ReservationHosts.Admits, Obstacle{At: s.job.Where("-U"), ClearedBy: Nothing}}}
}

// keptForFilter serves exclusive resources: a host that lists !bigmem takes only jobs whose request names bigmem.
type keptForFilter struct{}

func (keptForFilter) code() job.Code { return HostKeptFor }

func (keptForFilter) tests(s screening) (tests []hostTest) {
	lists := s.cluster.Attributes[cluster.Booleans]
	if lists == nil {
		return nil
	}
	mentions := match.Mentions(s.query.Clauses, s.cluster)
	for code, list := range lists.Values {
		var keptFor []string
		for word := range strings.FieldsSeq(list) {
			if name, exclusive := strings.CutPrefix(word, "!"); exclusive {
				keptFor = append(keptFor, name)
			}
		}
		// Of several on one host, naming one is enough.
		named := slices.ContainsFunc(mentions, func(m match.Mention) bool {
			return slices.ContainsFunc(keptFor, func(name string) bool { return strings.EqualFold(name, m.Name) })
		})
		if keptFor != nil && !named {
			passes := func(host int) bool { return int(lists.Codes[host]) != code }
			tests = append(tests, hostTest{passes, Obstacle{Resource: keptFor[0], ClearedBy: Nothing}})
		}
	}
	return tests
}

// loadFilter applies the loadSched thresholds of the queue, and then those of each host.
type loadFilter struct{}

func (loadFilter) code() job.Code { return HostLoaded }

func (loadFilter) tests(s screening) (tests []hostTest) {
	if s.term.IgnoresLoad {
		return nil
	}
	for _, threshold := range s.term.Thresholds {
		passes := s.withinThreshold(threshold.Resource, func(int) amount.Amount { return threshold.Value })
		at := s.job.At["-q"].Or(threshold.At)
		tests = append(tests, hostTest{passes, Obstacle{At: at, Resource: threshold.Resource, Asked: threshold.Value}})
	}
	for _, resource := range slices.Sorted(maps.Keys(s.cluster.Thresholds)) {
		column := s.cluster.Thresholds[resource]
		passes := s.withinThreshold(resource, func(host int) amount.Amount { return column[host] })
		tests = append(tests, hostTest{passes, Obstacle{Resource: resource, Asked: amount.Unknown()}})
	}
	return tests
}

// withinThreshold acts as select[r1m<=t] or select[mem>=t] would.
func (s screening) withinThreshold(resource string, thresholdOn func(host int) amount.Amount) func(host int) bool {
	column := s.atStart.Resources[resource]
	return func(host int) bool {
		threshold := thresholdOn(host)
		if !threshold.Known() || (s.cluster.Idle && cluster.IsLoad(resource)) {
			return true
		}
		value, known := column.Available(host)
		if !known {
			s.gaps.Add(resource)
		}
		if cluster.RisesWithLoad(resource) {
			return !known || value <= threshold
		}
		return value >= threshold
	}
}

// Selects compiles the term's select and thresholds, the filters that go by free amounts.
// The test follows later changes to the hosts' amounts, but not to the pools'.
func (j *Prepared) Selects(c *cluster.Cluster, t *Term) func(host int) bool {
	s := screening{cluster: c, atStart: c, job: j, term: t, query: &t.Query, gaps: &match.Gaps{}}
	tests := slices.Concat(selectFilter{}.tests(s), loadFilter{}.tests(s))
	return func(host int) bool {
		return !slices.ContainsFunc(tests, func(test hostTest) bool { return !test.passes(host) })
	}
}

// ThresholdResources lists the resources that a threshold tests for the term.
func (t *Term) ThresholdResources(c *cluster.Cluster) []string {
	names := slices.Sorted(maps.Keys(c.Thresholds))
	for _, threshold := range t.Thresholds {
		names = append(names, threshold.Resource)
	}
	return names
}
