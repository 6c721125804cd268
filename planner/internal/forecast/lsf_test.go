package forecast_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner"
)

// These tests of LSF's cycle start from a log, since only the readers make records and share trees.

const (
	dateOutput = "$ date\nMon Mar  2 10:00:00 UTC 2026\n"
	pendingFor = "60.0 min"
)

// hostsOutput has hosts of 8 slots, with some in use.
func hostsOutput(used ...int) string {
	text := dateOutput + "$ bhosts -w\nHOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\n"
	for i, slots := range used {
		text += fmt.Sprintf("n%d ok - 8 %d %[2]d 0 0 0\n", i+1, slots)
	}
	return text
}

// record is a job that pends, or that has run on a host since 09:30. Its id may bring a name.
func record(id, user string, tasks int, host, limit string) string {
	status, started := "PEND", ""
	if host != "" {
		status = "RUN"
		started = fmt.Sprintf("Mon Mar  2 09:30:00: Started %d Task(s) on Host(s) <%[1]d*%[2]s>;\n", tasks, host)
	}
	return fmt.Sprintf("\nJob <%s>, User <%s>, Project <default>, Status <%s>, Queue <normal>, Command <./a>\n"+
		"Mon Mar  2 09:00:00: Submitted from host <n1>, CWD <$HOME>, %d Task(s);\n%s\n RUNLIMIT\n %s\n%s\n",
		id, user, status, tasks, started, limit, strings.Repeat("-", 78))
}

func withJobs(log string, records ...string) *planner.Snapshot {
	return planner.Load(planner.Input{Hosts: log + "$ bjobs -u all -l\n" + strings.Join(records, ""), User: "ana"})
}

// minutesToStart has -1 for a job without a time.
func minutesToStart(s *planner.Snapshot, jobText string) (minutes []int) {
	for _, j := range s.Forecast(jobText).Jobs {
		if j.Start == nil {
			minutes = append(minutes, -1)
		} else {
			minutes = append(minutes, int(*j.Start/60))
		}
	}
	return minutes
}

func sharesOutput(shares string) string {
	return "$ bqueues -l\n\nQUEUE: normal\n  -- No description provided.\n\nPARAMETERS/STATISTICS\n" +
		"PRIO NICE STATUS          MAX JL/U JL/P JL/H NJOBS  PEND   RUN SSUSP USUSP  RSV\n" +
		" 30    0  Open:Active       -    -    -    -     0     0     0     0     0    0\n\n" +
		"SCHEDULING POLICIES:  FAIRSHARE\nUSER_SHARES:  " + shares + "\n\nUSERS: all\nHOSTS:  all\n"
}

func TestMoreSharesGoFirst(t *testing.T) {
	jobs := []string{record("1", "ana", 8, "", pendingFor), record("2", "bo", 8, "", pendingFor)}
	assert.Equal(t, []int{60, 0}, minutesToStart(withJobs(hostsOutput(0)+sharesOutput("[ana, 1] [bo, 5]"), jobs...), ""))
	assert.Equal(t, []int{0, 60}, minutesToStart(withJobs(hostsOutput(0)+sharesOutput("[ana, 5] [bo, 1]"), jobs...), ""))
}

func TestSharesAreWorkedOutAnewAfterEachStart(t *testing.T) {
	s := withJobs(hostsOutput(0)+sharesOutput("[ana, 2] [bo, 1]"),
		record("1", "ana", 4, "", pendingFor), record("2", "ana", 4, "", pendingFor), record("3", "bo", 4, "", pendingFor))
	assert.Equal(t, []int{0, 60, 0}, minutesToStart(s, ""))
}

func TestADependencyIsMetWhenItsJobsDoWhatItAsks(t *testing.T) {
	s := withJobs(hostsOutput(4, 0),
		record("1>, Job Name <prep_a", "ana", 1, "n1", "40.0 min"), record("2>, Job Name <prep_b", "ana", 1, "n1", "50.0 min"),
		record("3[1]", "ana", 1, "n1", "60.0 min"), record("3[2]", "ana", 1, "n1", "70.0 min"))
	for condition, want := range map[string]int{
		"1": 10, "done(1) && ended(2)": 20, "done(2) || done(1)": 10, "started(2)": 0, "exit(1)": -1, "post_done(1)": 10,
		"(exit(1) || done(2)) && done(1)": 20, "done(1) && !exit(2)": 10, "done(prep_a)": 10, `done("prep*")`: 20,
		"done(3)": 40, "done(3[1])": 30, "numdone(3, >= 1)": 30, "numended(3, *)": 40, "numrun(3, < 2)": 30,
	} {
		assert.Equal(t, []int{want}, minutesToStart(s, "bsub -W 5 -w '"+condition+"' ./b"), condition)
	}
}

func TestAListedArrayKeepsItsLimit(t *testing.T) {
	element := func(index int, host string) string {
		limit := "60.0 min"
		if host == "" {
			// bjobs prints no %limit, so it is the number that run when this reason shows.
			limit += "\n PENDING REASONS:\n The job array has reached its running element limit;"
		}
		return record(fmt.Sprintf("7[%d]", index), "ana", 1, host, limit)
	}
	s := withJobs(hostsOutput(2), element(1, "n1"), element(2, "n1"), element(3, ""), element(4, ""), element(5, ""))
	assert.Equal(t, []int{30, 30, 90}, minutesToStart(s, ""))
}

func TestAJobNamesThoseAheadAndThoseThatItWaitsFor(t *testing.T) {
	s := withJobs(hostsOutput(8), record("1", "ana", 4, "n1", "40.0 min"), record("2", "ana", 4, "n1", "600.0 min"),
		record("3", "bo", 4, "", pendingFor), record("4", "cy", 4, "", pendingFor), record("5", "cy", 4, "", pendingFor))
	first, second := s.ForJob("3").Plan(""), s.ForJob("4").Plan("")
	assert.Empty(t, first.Ahead)
	assert.Equal(t, []string{"1"}, first.WaitsFor)
	assert.Equal(t, []string{"3"}, second.Ahead)
	assert.Equal(t, []string{"3"}, second.WaitsFor)
}

func TestARunLimitScalesByCPUFactors(t *testing.T) {
	log := hostsOutput(8, 8) + "$ lshosts -w\nHOST_NAME type model cpuf ncpus maxmem maxswp server RESOURCES\n" +
		"n1 X86_64 Old 1.0 8 8G 4G Yes ()\nn2 X86_64 New 2.0 8 8G 4G Yes ()\n"
	jobs := []string{record("1", "ana", 8, "n1", "600.0 min of n1"), record("2", "ana", 8, "n2", "120.0 min of n1"), record("3", "bo", 8, "", pendingFor)}
	assert.Equal(t, []int{30}, minutesToStart(withJobs(log, jobs...), ""))
	absolute := "$ bparams -a\n\tABS_RUNLIMIT = Y\n"
	assert.Equal(t, []int{90}, minutesToStart(withJobs(log+absolute, jobs...), ""))
}
