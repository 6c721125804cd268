package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
)

// The codes of what rules a host out.
const (
	HostUnavailable job.Code = "host-unavailable"
	HostClosed      job.Code = "host-closed"
	HostNotListed   job.Code = "host-not-listed"
	HostNotInQueue  job.Code = "host-not-in-queue"
	HostNotSelected job.Code = "host-not-selected"
	HostNotInUnit   job.Code = "host-not-in-unit"
	HostInBusyUnit  job.Code = "host-in-busy-unit"
	HostNotIdle     job.Code = "host-not-idle"
)

// filter is a check on hosts.
type filter interface {
	code() job.Code
	// tests compiles it for one term, and gives none where it does not apply.
	tests(s screening) []hostTest
}

// filters lists every filter. A host is ruled out by the first that it fails.
var filters = []filter{
	availableFilter{},
	openFilter{},
	listedFilter{},
	queueFilter{},
	reservationFilter{},
	keptForFilter{},
	selectFilter{},
	loadFilter{},
	unitFilter{},
	idleUnitFilter{},
	idleFilter{},
}

// FilterCodes lists the filters' codes, in the order that hosts meet them.
func FilterCodes() (codes []job.Code) {
	for _, f := range filters {
		codes = append(codes, f.code())
	}
	return codes
}

// hostTest is a compiled test, with the obstacle of a host that fails it. The filter gives that its code.
type hostTest struct {
	passes func(host int) bool
	Obstacle
}

// screening is what a filter works from.
type screening struct {
	cluster, atStart *cluster.Cluster
	job              *Prepared
	term             *Term
	query            *match.Query
	gaps             *match.Gaps
	states           cluster.StateSet
}

// screened is what the filters make of the hosts. Terms that differ only in what they reserve share it.
type screened struct {
	// Hosts lists the candidates, in the table's order.
	Hosts []int32
	// ruledOutBy numbers, from 1, each host's obstacle. A candidate has 0. It is nil under World.Among.
	ruledOutBy []int32
	obstacles  []Obstacle
	gaps       match.Gaps
}

// screen runs each test down the hosts that are still candidates, a column at a time.
func (w *World) screen(j *Prepared, t *Term) screened {
	c := w.Cluster
	found := screened{Hosts: slices.Clone(w.Among)}
	if w.Among == nil {
		found.ruledOutBy = make([]int32, c.Len())
		found.Hosts = make([]int32, c.Len())
		for host := range found.Hosts {
			found.Hosts[host] = int32(host)
		}
	}
	s := screening{cluster: c, atStart: w.atStart(), job: j, term: t, query: &t.Query, gaps: &found.gaps}
	s.states = c.StatesOf(found.Hosts)
	for _, f := range filters {
		for _, test := range f.tests(s) {
			test.Code = f.code()
			found.apply(test)
		}
	}
	return found
}

func (s *screened) apply(test hostTest) {
	s.obstacles = append(s.obstacles, test.Obstacle)
	number := int32(len(s.obstacles))
	left := s.Hosts[:0]
	for _, host := range s.Hosts {
		if test.passes(int(host)) {
			left = append(left, host)
		} else if s.ruledOutBy != nil {
			s.ruledOutBy[host] = number
		}
	}
	s.Hosts = left
}

type availableFilter struct{}

func (availableFilter) code() job.Code { return HostUnavailable }

func (availableFilter) tests(s screening) []hostTest {
	return s.notInState(cluster.Unavailable, Person)
}

// openFilter lets a full host through: it is a candidate without room.
type openFilter struct{}

func (openFilter) code() job.Code { return HostClosed }

func (openFilter) tests(s screening) []hostTest {
	return slices.Concat(
		s.notInState(cluster.Occupied, HostEmptying),
		s.notInState(cluster.OutsideWindow, Time),
		s.notInState(cluster.Closed, Person),
	)
}

func (s screening) notInState(state cluster.State, clearedBy Clearing) []hostTest {
	states := s.cluster.States
	if !s.states.Has(state) {
		return nil
	}
	passes := func(host int) bool { return states[host] != state }
	return []hostTest{{passes, Obstacle{ClearedBy: clearedBy}}}
}

type listedFilter struct{}

func (listedFilter) code() job.Code { return HostNotListed }

func (listedFilter) tests(s screening) []hostTest {
	if s.query.Listed == nil {
		return nil
	}
	return []hostTest{{s.query.Listed.Admits, Obstacle{At: s.job.Where("-m"), ClearedBy: Nothing}}}
}

type queueFilter struct{}

func (queueFilter) code() job.Code { return HostNotInQueue }

func (queueFilter) tests(s screening) []hostTest {
	if s.query.QueueHosts == nil {
		return nil
	}
	at := s.job.At["-q"].Or(s.job.InQueue.HostsAt)
	return []hostTest{{s.query.QueueHosts.Admits, Obstacle{At: at, ClearedBy: Nothing}}}
}

// selectFilter tests each && clause by itself, so that an answer can name the one that fails.
type selectFilter struct{}

func (selectFilter) code() job.Code { return HostNotSelected }

func (selectFilter) tests(s screening) (tests []hostTest) {
	for _, clause := range s.query.Clauses {
		passes := match.Admits(clause, s.atStart, s.job.Settings, s.gaps)
		tests = append(tests, hostTest{passes, Obstacle{At: clause.At, Clause: clause, ClearedBy: JobsEnding}})
	}
	return tests
}

// unitFilter leaves out the hosts that lie in no compute unit, for a job with a cu section.
type unitFilter struct{}

func (unitFilter) code() job.Code { return HostNotInUnit }

func (unitFilter) tests(s screening) []hostTest {
	if s.query.Units == nil {
		return nil
	}
	units := match.UnitColumn(s.cluster, s.query.Units)
	if units == nil {
		s.gaps.Add(match.UnitName(s.query.Units))
		return nil
	}
	passes := func(host int) bool { return units.Codes[host] != 0 }
	return []hostTest{{passes, Obstacle{At: s.query.Units.At, ClearedBy: Nothing}}}
}

// idleUnitFilter serves cu[excl], which needs a whole compute unit with no job in it.
type idleUnitFilter struct{}

func (idleUnitFilter) code() job.Code { return HostInBusyUnit }

func (idleUnitFilter) tests(s screening) []hostTest {
	wanted := s.query.Units
	if wanted == nil || !wanted.Exclusive {
		return nil
	}
	units := match.UnitColumn(s.cluster, wanted)
	if units == nil {
		return nil
	}
	busy := make([]bool, len(units.Values))
	for host, unit := range units.Codes {
		busy[unit] = busy[unit] || (s.cluster.States[host] != cluster.Unavailable && !s.isIdle(host))
	}
	passes := func(host int) bool { return !busy[units.Codes[host]] }
	return []hostTest{{passes, Obstacle{At: wanted.At, ClearedBy: HostEmptying}}}
}

// idleFilter serves -x, which needs a host with no job on it.
type idleFilter struct{}

func (idleFilter) code() job.Code { return HostNotIdle }

func (idleFilter) tests(s screening) []hostTest {
	if !s.query.Exclusive {
		return nil
	}
	return []hostTest{{s.isIdle, Obstacle{At: s.job.At["-x"], ClearedBy: HostEmptying}}}
}

func (s screening) isIdle(host int) bool {
	runs, known := s.cluster.RunsJob(host)
	if !known {
		s.gaps.Add("maxslots")
	}
	return !runs
}
