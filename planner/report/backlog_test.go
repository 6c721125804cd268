package report_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

const (
	threeHosts = `$ bhosts -w
HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV
n01 closed_Full - 8 8 8 0 0 0
n02 closed_Full - 8 8 8 0 0 0
n03 closed_Full - 8 8 8 0 0 0
$ bjobs -u all -o "jobid stat user queue run_time runtimelimit min_req_proc combined_resreq exec_host delimiter='|'"
JOBID|STAT|USER|QUEUE|RUN_TIME|RUNTIMELIMIT|MIN_REQ_PROC|COMBINED_RESREQ|EXEC_HOST
`
	runningJobs = `101|RUN|ana|normal|0 second(s)|60.0|8|select[type == any]|8*n01
102|RUN|bo|normal|0 second(s)|300.0|8|select[type == any]|8*n02
103|RUN|cy|normal|0 second(s)|-|8|select[type == any]|8*n03
`
	pendingJobs = `104|PEND|ana|normal|0 second(s)|120.0|8|select[type == any]|-
105|PEND|ana|normal|0 second(s)|120.0|8|select[type == any]|-
106|PEND|di|normal|0 second(s)|120.0|24|select[type == any]|-
107|PEND|di|normal|0 second(s)|120.0|99|select[type == any]|-
`
)

func at(timeOfDay, jobs string) string {
	return "$ date\nMon Mar  2 " + timeOfDay + ":00 UTC 2026\n" + threeHosts + jobs
}

// assertWords compares with a golden file, which -update writes.
func assertWords(t *testing.T, name, got string) {
	path := "testdata/backlog/" + name + ".txt"
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(want), got, "if the change is meant, run with -update")
}

func TestWordsOfTriageTimes(t *testing.T) {
	backlog := at("10:00", runningJobs+pendingJobs)
	for name, in := range map[string]planner.Input{
		"times":        {Hosts: backlog},
		"sooner":       {Hosts: backlog, Changes: "add n04 like n01"},
		"maintenance":  {Hosts: backlog, Changes: "close n01 n02 from 12:00 for 8h"},
		"none-pending": {Hosts: at("10:00", runningJobs), Changes: "close n02 n03"},
		"only-hosts":   {Hosts: "host maxslots slots\na 4 1", Changes: "close a"},
		"no-hosts":     {Job: "bsub -n 2"},
		"typed-array":  {Hosts: "1", Job: "bsub -W 10 -J 'a[1-3]'\nbsub"},
	} {
		t.Run(name, func(t *testing.T) {
			snapshot := planner.Load(in)
			triage, err := snapshot.TriageWhen(t.Context(), in.Job, nil)
			require.NoError(t, err)
			plan := func(id string) result.Result { return snapshot.WithoutTimes().ForJob(id).Plan(in.Job) }
			assertWords(t, name, strings.Join([]string{
				report.Triage(triage, in, report.Style{}), report.Replies(triage, "", plan), report.TriageCSV(triage),
			}, "\n==========\n"))
		})
	}
}

func TestAReplyOnAClosureNamesOnlyItsReadersJobs(t *testing.T) {
	triage := planner.Load(planner.Input{Hosts: at("10:00", runningJobs), Changes: "close n01 n02 n03"}).Triage("")
	reply := report.Replies(triage, "bo", nil)
	assert.Contains(t, reply, "Job 102")
	assert.NotRegexp(t, `101|103|\bana\b|\bcy\b`, reply)
}

func TestWordsOfAScore(t *testing.T) {
	const more = `108|PEND|di|normal|0 second(s)|10.0|8|select[type == any]|-
109|PEND|di|normal|0 second(s)|10.0|8|select[type == any]|-
`
	const laterJobs = `104|RUN|ana|normal|9600 second(s)|120.0|8|select[type == any]|8*n01
105|PEND|ana|normal|0 second(s)|120.0|8|select[type == any]|-
106|PEND|di|normal|0 second(s)|120.0|24|select[type == any]|-
107|RUN|di|normal|60 second(s)|120.0|99|select[type == any]|8*n02
108|PEND|di|normal|0 second(s)|5.0|8|select[type == any]|-
110|RUN|bo|normal|60 second(s)|120.0|8|select[type == any]|8*n03
`
	earlier := planner.Load(planner.Input{Hosts: at("10:00", runningJobs+pendingJobs+more)})
	later := planner.Load(planner.Input{Hosts: at("14:00", laterJobs)})
	for name, names := range map[string]bool{"score": false, "score-with-names": true} {
		score, err := planner.Score(t.Context(), earlier, later, planner.ScoreOptions{Names: names})
		require.NoError(t, err)
		assertWords(t, name, report.Score(score, report.Style{}))
	}
}

func TestWordsOfALongForecast(t *testing.T) {
	in := planner.Input{Hosts: "1", Job: "bsub -W 30 -J 'a[1-60]'", Now: "2026-03-02 10:00"}
	text := report.Forecast(planner.Load(in).Forecast(in.Job), in, report.Style{})
	assertWords(t, "long-forecast", strings.Join(strings.SplitAfter(text, "\n")[:10], ""))
}
