package engine

import (
	"github.com/spanplan/spanplan/planner/internal/job"
)

// This file settles a dependency on a whole array by the counts of bjobs -A.

// ofTest lets an array's counts settle what its listed elements, which may not be all, leave open.
func (d *dependency) ofTest(test *job.Dependency) Awaited {
	listed := d.ofListed(test)
	array := d.arrayOf[test]
	if array == nil {
		return listed
	}
	found := Awaited{truth: passesCounts(test, array), Test: test, ID: array.ID, Array: array}
	// Other jobs may have the same name.
	if found.truth == isTrue && test.ID == "" {
		return listed
	}
	// Elements that are listed end in a forecast, while the counts stay as they are.
	isOpen := found.truth == notYetTrue || found.truth == unsettled
	if isOpen && len(d.jobsOf[test]) > 0 {
		return listed
	}
	return found
}

var allStatuses = []job.Status{
	job.Pending, job.HeldInQueue, job.Running, job.UserSuspended, job.HostSuspended, job.Done, job.Exited,
}

func passesCounts(test *job.Dependency, array *job.ArrayCounts) truth {
	if counted[test.Test] != nil {
		return passesCount(test, array)
	}
	worst := isTrue
	if array.Elements == 0 || array.Count(allStatuses...) != array.Elements {
		worst = unsettled
	}
	for _, status := range allStatuses {
		if array.Counts[status] > 0 {
			worst = min(worst, passes(test, &job.Record{Status: status}, status))
		}
	}
	return worst
}

// passesCount is for numdone and its like.
func passesCount(test *job.Dependency, array *job.ArrayCounts) truth {
	wanted := *test
	if wanted.Comparison == "" {
		wanted.Number = array.Elements
	}
	count := array.Count(counted[test.Test]...)
	if compares(count, &wanted) {
		return isTrue
	}
	// Each element that has not ended may yet be counted. A count of ended ones never falls.
	least, most := 0, array.Elements-array.Count(job.Done, job.Exited)
	if counted[test.Test][0].HasEnded() {
		least, most = count, count+most
	}
	for _, reached := range []int{least, most, min(max(wanted.Number, least), most)} {
		if compares(reached, &wanted) {
			return notYetTrue
		}
	}
	return neverTrue
}
