package job

import (
	"slices"
	"strings"
	"sync"
)

// Roster is the jobs that a dependency may name, with the status of each. The zero value has none.
type Roster struct {
	Jobs []*Record
	// Statuses has one for each job. A forecast changes those of its own roster.
	Statuses []Status
	// Arrays has those whose elements were counted, by id.
	Arrays map[string]*ArrayCounts
	// indexes cover the jobs in turn.
	indexes []*rosterIndex
}

// rosterIndex is built at the first look-up, as most jobs depend on none.
type rosterIndex struct {
	once     sync.Once
	from, to int
	// byID has an element under its own id, and under that of its array.
	byID, byUser map[string][]int
}

// With is the roster with more jobs, and with statuses of its own.
func (r Roster) With(records []*Record) Roster {
	with := Roster{Jobs: slices.Concat(r.Jobs, records), Arrays: r.Arrays}
	with.indexes = append(slices.Clip(r.indexes), &rosterIndex{from: len(r.Jobs), to: len(with.Jobs)})
	with.Statuses = make([]Status, len(with.Jobs))
	with.Reset()
	return with
}

// Reset gives each job the status of its record.
func (r Roster) Reset() {
	for i, record := range r.Jobs {
		r.Statuses[i] = record.Status
		if record.Status == "" && record.UsesSlots() {
			// It stands in a table of running jobs.
			r.Statuses[i] = Running
		}
	}
}

func (x *rosterIndex) build(jobs []*Record) {
	x.byID, x.byUser = make(map[string][]int, x.to-x.from), map[string][]int{}
	for i := x.from; i < x.to; i++ {
		id := jobs[i].ID
		x.byID[id] = append(x.byID[id], i)
		if array := ArrayID(id); array != id {
			x.byID[array] = append(x.byID[array], i)
		}
		x.byUser[jobs[i].User] = append(x.byUser[jobs[i].User], i)
	}
}

// WithID lists the job that has an id, or the elements of the array that has it. The list must not be changed.
func (r Roster) WithID(id string) (jobs []int) {
	for _, x := range r.indexes {
		x.once.Do(func() { x.build(r.Jobs) })
		if jobs == nil {
			jobs = x.byID[id]
		}
	}
	return jobs
}

// Named lists a user's jobs of a name. A * at its end matches any ending.
func (r Roster) Named(user, name string) (jobs []int) {
	start, isPattern := strings.CutSuffix(name, "*")
	for _, x := range r.indexes {
		x.once.Do(func() { x.build(r.Jobs) })
		for _, i := range x.byUser[user] {
			rest, starts := strings.CutPrefix(r.Jobs[i].Name, start)
			if starts && (isPattern || rest == "" || rest[0] == '[') {
				jobs = append(jobs, i)
			}
		}
	}
	return jobs
}

// ArraysByID indexes some arrays. Of two rows for one, the later counts.
func ArraysByID(arrays []*ArrayCounts) map[string]*ArrayCounts {
	byID := make(map[string]*ArrayCounts, len(arrays))
	for _, array := range arrays {
		byID[array.ID] = array
	}
	return byID
}

// CountedArray finds the array that a test is on as a whole, or gives nil. Of a user's arrays of one name, it is the
// latest before the job of an id.
func (r Roster) CountedArray(test *Dependency, user, id string) (found *ArrayCounts) {
	if test.Paired {
		return nil
	}
	if test.Name == "" {
		return r.Arrays[test.ID]
	}
	for _, array := range r.Arrays {
		isMeant := array.Name == test.Name && array.User == user && CompareIDs(array.ID, id) < 0
		if isMeant && (found == nil || CompareIDs(array.ID, found.ID) > 0) {
			found = array
		}
	}
	return found
}
