package engine

import (
	"cmp"
	"slices"
	"strconv"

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
	// Test is what is asked, and Negated is set under a !. ID is the job that settles it, and Status its status.
	Test    *job.Dependency
	Negated bool
	ID      string
	Status  job.Status
	// Array is set where the counts of an array settle it.
	Array *job.ArrayCounts
}

func findDependency(_ *Site, j *Prepared) *Obstacle {
	if j.Dependency == nil || j.Awaited.truth >= unsettled {
		return nil
	}
	found := &Obstacle{Code: Dependency, At: j.Where("-w"), ClearedBy: JobsEnding}
	if j.Awaited.truth == neverTrue {
		found.ClearedBy = Nothing
	}
	return found
}

// dependency is a -w with its jobs looked up in a roster.
type dependency struct {
	roster  job.Roster
	jobsOf  map[*job.Dependency][]int
	arrayOf map[*job.Dependency]*job.ArrayCounts
	// unmet has, for each test on many jobs, one that failed it last time. While it still does, the rest need no look.
	// It is nil outside a forecast.
	unmet map[*job.Dependency]int
}

// Among is the job, which has some id, with its dependency looked up in another roster.
func (j *Prepared) Among(roster job.Roster, id string) *Prepared {
	if j.Dependency == nil {
		return j
	}
	among := *j
	among.lookUp(roster, id)
	among.dependency.unmet = map[*job.Dependency]int{}
	return &among
}

func (j *Prepared) lookUp(roster job.Roster, id string) {
	j.dependency = &dependency{roster: roster, jobsOf: map[*job.Dependency][]int{}}
	j.dependency.arrayOf = map[*job.Dependency]*job.ArrayCounts{}
	for _, test := range j.Dependency.Tests() {
		j.dependency.jobsOf[test] = testedBy(test, roster, j.User, id)
		j.dependency.arrayOf[test] = roster.CountedArray(test, j.User, id)
	}
	j.Awaited = j.dependency.of(j.Dependency)
}

func testedBy(test *job.Dependency, roster job.Roster, user, id string) (jobs []int) {
	switch {
	case test.ID != "":
		jobs = roster.WithID(test.ID)
	case test.Name != "":
		// A name is looked up at submission, so it means no later job.
		isLater := func(i int) bool { return job.CompareIDs(roster.Jobs[i].ID, id) >= 0 }
		jobs = slices.DeleteFunc(roster.Named(user, test.Name), isLater)
	}
	if !test.Paired {
		return jobs
	}
	hasOwnIndex := func(i int) bool { return job.Index(roster.Jobs[i].ID) == job.Index(id) }
	if own := slices.IndexFunc(jobs, hasOwnIndex); own >= 0 {
		return jobs[own : own+1]
	}
	return jobs
}

// AwaitedJobs lists the jobs of its roster that the job's dependency tests.
func (j *Prepared) AwaitedJobs() (jobs []int) {
	for _, test := range j.Dependency.Tests() {
		jobs = append(jobs, j.dependency.jobsOf[test]...)
	}
	return jobs
}

// of works out an expression on the roster's statuses as they are.
func (d *dependency) of(expression *job.Dependency) Awaited {
	if expression.Operator == "" {
		return d.ofTest(expression)
	}
	var operands []Awaited
	for _, operand := range expression.Operands {
		operands = append(operands, d.of(operand))
	}
	byTruth := func(a, b Awaited) int { return cmp.Compare(a.truth, b.truth) }
	switch expression.Operator {
	case "&&":
		return slices.MinFunc(operands, byTruth)
	case "||":
		return slices.MaxFunc(operands, byTruth)
	}
	// Most tests stay true once they are, so the opposite of a true one never comes.
	negated := operands[0]
	negated.Negated = !negated.Negated
	negated.truth = [...]truth{isTrue, isTrue, unsettled, neverTrue}[negated.truth]
	operand := expression.Operands[0]
	mayTurnFalse := operand.Operator != "" || counted[operand.Test] != nil
	if mayTurnFalse && negated.truth == neverTrue {
		negated.truth = notYetTrue
	}
	return negated
}

func (d *dependency) ofListed(test *job.Dependency) Awaited {
	jobs := d.jobsOf[test]
	if len(jobs) == 0 {
		return Awaited{truth: unsettled}
	}
	if counted[test.Test] != nil {
		return d.ofCount(test, jobs)
	}
	on := func(i int) Awaited {
		record, status := d.roster.Jobs[i], d.roster.Statuses[i]
		return Awaited{truth: passes(test, record, status), Test: test, ID: record.ID, Status: status}
	}
	if last, known := d.unmet[test]; known && on(last).truth == notYetTrue {
		return on(last)
	}
	worst := Awaited{truth: isTrue + 1}
	lastUnmet := -1
	for _, i := range jobs {
		found := on(i)
		if found.truth < worst.truth {
			worst = found
		}
		if found.truth == notYetTrue {
			lastUnmet = i
		}
	}
	if d.unmet != nil && worst.truth == notYetTrue {
		d.unmet[test] = lastUnmet
	}
	// The paste may lack some elements of an array, or some jobs of a name.
	if worst.truth == isTrue && worst.ID != test.ID {
		worst.truth = unsettled
	}
	return worst
}

// counted has the statuses that each test on an array counts.
var counted = map[string][]job.Status{
	"numdone":  {job.Done},
	"numexit":  {job.Exited},
	"numended": {job.Done, job.Exited},
	"numhold":  {job.HeldInQueue},
	"numpend":  {job.Pending},
	"numrun":   {job.Running},
	"numstart": {job.Running, job.UserSuspended, job.HostSuspended},
}

func (d *dependency) ofCount(test *job.Dependency, jobs []int) Awaited {
	found := Awaited{truth: unsettled, Test: test}
	count, mayYetCount := 0, 0
	for _, i := range jobs {
		status := d.roster.Statuses[i]
		if slices.Contains(counted[test.Test], status) {
			count++
		}
		if !status.HasEnded() {
			mayYetCount++
			found.ID, found.Status = d.roster.Jobs[i].ID, status
		}
	}
	isMet := count == len(jobs)
	if test.Comparison != "" {
		isMet = compares(count, test)
	}
	switch {
	case isMet:
		found.truth = isTrue
	case mayYetCount > 0:
		// Elements that ended long ago are no longer listed, so once the rest have ended too, nothing is known.
		found.truth = notYetTrue
	}
	return found
}

func compares(value int, test *job.Dependency) bool {
	switch test.Comparison {
	case ">":
		return value > test.Number
	case ">=":
		return value >= test.Number
	case "<":
		return value < test.Number
	case "<=":
		return value <= test.Number
	case "!=":
		return value != test.Number
	}
	return value == test.Number
}

var testsOfEnd = []string{"done", "ended", "exit", "post_done", "post_err"}

// passes tests one job. Its status differs from its record's once a forecast has moved it on.
func passes(test *job.Dependency, record *job.Record, status job.Status) truth {
	started := status.HasEnded() || status == job.Running || status == job.UserSuspended || status == job.HostSuspended
	awaitsEnd := slices.Contains(testsOfEnd, test.Test)
	switch {
	case !started && !status.Waits():
		return unsettled
	case test.Test == "started" && started:
		return isTrue
	case test.Test == "started" || (awaitsEnd && !status.HasEnded()):
		return notYetTrue
	}
	isSimulated := status != record.Status
	switch test.Test {
	case "ended":
		return isTrue
	case "done":
		return forGood(status == job.Done)
	case "exit":
		return passesExit(test, record, status)
	case "post_done", "post_err":
		if isSimulated {
			return forGood(test.Test == "post_done")
		}
	}
	return unsettled
}

func passesExit(test *job.Dependency, record *job.Record, status job.Status) truth {
	if status != job.Exited || test.Comparison == "" {
		return forGood(status == job.Exited)
	}
	code, err := strconv.Atoi(cmp.Or(record.History, &job.History{}).ExitCode)
	if err != nil {
		return unsettled
	}
	return forGood(compares(code, test))
}

func forGood(holds bool) truth {
	if holds {
		return isTrue
	}
	return neverTrue
}
