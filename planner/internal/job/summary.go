package job

import "github.com/spanplan/spanplan/planner/internal/source"

// ArrayCounts is a row of bjobs -A: how many elements of an array have each status.
type ArrayCounts struct {
	// Name is "" where bjobs has cut it short.
	ID, Name, User string
	Elements       int
	Counts         map[Status]int
	At             source.Range
}

// Count adds up the elements that have one of some statuses.
func (a *ArrayCounts) Count(statuses ...Status) (count int) {
	for _, status := range statuses {
		count += a.Counts[status]
	}
	return count
}

// Summary is pending jobs that were counted, and not listed: those of an array, or else those of bjobs -psum.
type Summary struct {
	Array *ArrayCounts
	// OfJobs counts the jobs that each reason holds, and OfHosts how often a job met each reason on a host.
	OfJobs, OfHosts []CountedReason
	// Jobs is the number that were summed up, or 0 where that is not shown.
	Jobs int
	At   source.Range
}

// CountedReason is a row of bjobs -psum.
type CountedReason struct {
	Text  string
	Count int
}

// HostReasonsRow is the row of bjobs -psum that stands for all the reasons of hosts.
const HostReasonsRow = "Individual host based reasons"
