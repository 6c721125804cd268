package read

import (
	"testing"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	atTen     = "$ date\nMon Mar  2 10:00:00 CET 2026\n$ bjobs\n"
	twoSpeeds = "host slots cpuf\nslow 8 1\nfast 8 2\n"
	longJob   = "Job <1>, User <ana>, Status <RUN>, Queue <q>, Command <./a>\n" +
		"Mon Mar  2 09:00:00: Submitted from host <slow>, CWD <$HOME>;\n" +
		"Mon Mar  2 09:30:00: Started 1 Task(s) on Host(s) <slow>;\n\n"
)

func jobRow(headings, values string) string {
	return "JOBID|EXEC_HOST|STAT|" + headings + "\n1|fast|" + values + "\n"
}

func TestTheEndOfARunningJob(t *testing.T) {
	const never = clock.Never
	for text, want := range map[string][3]clock.Seconds{
		jobRow("TIME_LEFT", "RUN|1:30 L"):                                       {never, 0, 5400},
		jobRow("TIME_LEFT", "RUN|0:0 L"):                                        {never, 0, 1},
		jobRow("TIME_LEFT", "USUSP|1:30 L"):                                     {never, 0, never},
		jobRow("RUN_TIME|TIME_LEFT|RUNTIMELIMIT", "RUN|60 second(s)|0:5 E|9.0"): {-60, 540, 300},
		jobRow("RUN_TIME|RUNTIMELIMIT", "RUN|00:10:00|01:00:00"):                {-600, 3600, 3000},
		jobRow("RUN_TIME|RUNTIMELIMIT", "RUN|600 second(s)|60.0/slow"):          {-600, 1800, 1200},
		jobRow("START_TIME|FINISH_TIME", "RUN|Mar  2 09:00|Mar  2 11:00 L"):     {-3600, 7200, 3600},
		longJob:                            {-1800, 0, never},
		longJob + " RUNLIMIT\n 10.0 min\n": {-1800, 600, 1},
		longJob + " CPULIMIT           RUNLIMIT\n 5.0 min of slow    30.0 min of fast\n": {-1800, 3600, 1800},
		longJob + " RUNLIMIT\n 60.0 min\n\n ESTIMATED_RUNTIME:\n 40.0 min of slow\n":     {-1800, 3600, 600},
		longJob + " RUNLIMIT\n 60.0 min\n\n ESTIMATED_RUNTIME:\n 20.0 min of slow\n":     {-1800, 3600, 1800},
	} {
		r := readAll(twoSpeeds, "", atTen+text)
		require.Len(t, r.workload, 1, text)
		running := r.workload[0]
		assert.Equal(t, want, [3]clock.Seconds{running.Started, running.RunLimit, running.End}, text)
	}
}

func TestFinishedJobs(t *testing.T) {
	r := readAll(twoSpeeds, "", atTen+"JOBID|STAT|START_TIME|FINISH_TIME|RUN_TIME|RUNTIMELIMIT\n"+
		"1|DONE|Mar  2 09:00|Mar  2 09:10 L|-|60.0\n2|EXIT|-|Mar  2 09:10|0 second(s)|-\n3|EXIT|-|-|7 second(s)|-\n")
	want := []job.FinishedJob{{Record: r.listed.All[0], Ran: 600, RunLimit: 3600}, {Record: r.listed.All[2], Ran: 7}}
	assert.Equal(t, want, Finished(r.listed, r.site.Cluster, r.policy, Clock(r.site, "")))
}

func TestAJobWithoutALimitTakesItsQueues(t *testing.T) {
	const queue = "Begin Queue\nQUEUE_NAME = q\nRUNLIMIT = 60 120\nEnd Queue\n"
	r := readAll(twoSpeeds, queue, atTen+longJob)
	assert.EqualValues(t, 1800, r.workload[0].End)
	// This list would not show a -W.
	r = readAll(twoSpeeds, queue, atTen+jobRow("QUEUE|RUN_TIME", "RUN|q|60 second(s)"))
	assert.Equal(t, clock.Never, r.workload[0].End)
}
