package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
)

// truth is how a dependency stands. The order makes && the least of its operands, and || the greatest.
type truth uint8

const (
	neverTrue truth = iota
	notYetTrue
	unsettled
	isTrue
)

// Awaited is how a job's -w stands, with the job that settles that.
type Awaited struct {
	truth truth
	// ID is that job, Test what is asked of it, and Status its status.
	ID, Test string
	Status   job.Status
}

func findDependency(_ *Site, j *Prepared) *Obstacle {
	if j.Dependency == nil || j.Awaited.truth >= unsettled {
		return nil
	}
	clearedBy := JobsEnding
	if j.Awaited.truth == neverTrue {
		clearedBy = Nothing
	}
	return &Obstacle{Code: Dependency, At: j.Where("-w"), ClearedBy: clearedBy}
}

// Awaiting is the job with its dependency worked out on other statuses.
func (j *Prepared) Awaiting(statuses map[string]job.Status) *Prepared {
	later := *j
	later.Awaited = (&Site{Statuses: statuses}).awaited(j.Dependency)
	return &later
}

// awaited works out a dependency from the jobs that the paste lists.
func (s *Site) awaited(d *job.Dependency) Awaited {
	if d.Operator == "" {
		return s.awaitedOf(d)
	}
	var operands []Awaited
	for _, operand := range d.Operands {
		operands = append(operands, s.awaited(operand))
	}
	byTruth := func(a, b Awaited) int { return cmp.Compare(a.truth, b.truth) }
	switch d.Operator {
	case "&&":
		return slices.MinFunc(operands, byTruth)
	case "||":
		return slices.MaxFunc(operands, byTruth)
	}
	// Every test stays true once it is, so the opposite of a true one never comes.
	negated := operands[0]
	negated.Test = "!" + negated.Test
	negated.truth = [...]truth{isTrue, isTrue, unsettled, neverTrue}[negated.truth]
	if d.Operands[0].Operator != "" && negated.truth == neverTrue {
		// A true expression with a ! of its own may yet turn false.
		negated.truth = notYetTrue
	}
	return negated
}

// awaitedOf tests one job. An array is tested on the elements in the paste, which may not be all,
// so it is never found true.
func (s *Site) awaitedOf(d *job.Dependency) Awaited {
	if status, listed := s.Statuses[d.ID]; listed {
		return Awaited{passes(d.Test, status), d.ID, d.Test, status}
	}
	worst := Awaited{truth: unsettled}
	for status, id := range s.elementsOf(d.ID) {
		element := Awaited{passes(d.Test, status), id, d.Test, status}
		if element.truth < worst.truth || (element.truth == worst.truth && id < worst.ID) {
			worst = element
		}
	}
	return worst
}

// IndexArrays spares each dependency on an array, or on a job that is not listed, a pass over all the statuses.
// It is for the caller that makes the site, before any use.
func (s *Site) IndexArrays() {
	s.arrays = map[string]firstElements{}
	for id, status := range s.Statuses {
		array := job.ArrayID(id)
		if array == id {
			continue
		}
		if s.arrays[array] == nil {
			s.arrays[array] = firstElements{}
		}
		s.arrays[array].add(id, status)
	}
}

// firstElements has, for each status in an array, the least id of the elements that have it.
type firstElements map[job.Status]string

func (first firstElements) add(id string, status job.Status) {
	if earlier, found := first[status]; !found || id < earlier {
		first[status] = id
	}
}

func (s *Site) elementsOf(array string) firstElements {
	if s.arrays != nil {
		return s.arrays[array]
	}
	first := firstElements{}
	start := array + "["
	for id, status := range s.Statuses {
		if strings.HasPrefix(id, start) {
			first.add(id, status)
		}
	}
	return first
}

func passes(test string, status job.Status) truth {
	ended := status == job.Done || status == job.Exited
	started := ended || status == job.Running || status == job.UserSuspended || status == job.HostSuspended
	if !started && !status.Waits() {
		return unsettled
	}
	switch test {
	case "started":
		return trueOnce(started)
	case "ended":
		return trueOnce(ended)
	case "done", "exit":
		if !ended {
			return notYetTrue
		}
		if (test == "done") == (status == job.Done) {
			return isTrue
		}
		return neverTrue
	}
	return unsettled
}

// trueOnce is the truth of a condition that waits for an event.
func trueOnce(happened bool) truth {
	if happened {
		return isTrue
	}
	return notYetTrue
}
