package planner_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

const choiceRecord = `Job <53>, Job Name <Align>, User <bo>, Status <PEND>, Queue <q>, Command <./go>
Wed Apr  9 07:31:18: Submitted from host <a>, CWD <$HOME>, 6 Task(s);
`

const choiceRows = `JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME
530   ana  PEND q     a                   align    Apr  9 07:30
531   bo   PEND q     a                   fold     Apr  9 07:30
`

func TestAnIDAlonePicksItsJob(t *testing.T) {
	for text, tasks := range map[string]int{"53": 6, " 53 \r\n": 6, "53\nbmod -n 2 53": 2} {
		in := planner.Input{Job: text, Hosts: "4", Workload: choiceRecord}
		reduced := planner.Load(in).WithJobText(text).Reduced()
		for _, r := range []result.Result{planner.Plan(in), planner.Plan(reduced)} {
			assert.Equal(t, "53", r.Request.JobID, text)
			assert.Equal(t, tasks, r.Request.Min, text)
		}
	}
	r := planner.Plan(planner.Input{Job: "99", Hosts: "4", Workload: choiceRecord})
	assert.Contains(t, r.Summary, `No job "99" is listed`)
	r = planner.Plan(planner.Input{Job: "53\nbsub -n 3", Hosts: "4", Workload: choiceRecord})
	assert.Equal(t, 3, r.Tasks)
}

func TestFindJobs(t *testing.T) {
	snapshot := planner.Load(planner.Input{Workload: choiceRows + "\n" + choiceRecord})
	for query, want := range map[string][]string{
		"": {"530", "531"}, "53": {"53", "530"}, "ALIGN": {"530", "53"}, "bo ali": {"53"}, "zz": nil,
	} {
		var ids []string
		first, _ := snapshot.FindJobs("", query, 2)
		for _, choice := range first {
			ids = append(ids, choice.ID)
		}
		assert.Equal(t, want, ids, query)
	}
	_, all := snapshot.FindJobs("", "53", 2)
	assert.Equal(t, 3, all)
}

func TestABacklogAloneNamesNoJob(t *testing.T) {
	empty := planner.Load(planner.Input{})
	assert.False(t, empty.NamesAJob(choiceRows))
	assert.True(t, empty.ForJob("530").NamesAJob(choiceRows))
	assert.True(t, empty.NamesAJob(choiceRows+"\n"+choiceRecord))
	assert.True(t, empty.NamesAJob(choiceRows+"$ bsub -n 2"))
}

func TestFindHostAtAnotherCount(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: "a 4\nb 4"})
	for tasks, want := range map[int]int{0: 4, 4: 0, 8: 4, 9: 4} {
		found := snapshot.FindHostAt("bsub -n 4,8 -R 'span[ptile=4]'", "b", tasks).Hosts
		require.Len(t, found, 1)
		assert.Equal(t, want, found[0].Tasks, tasks)
	}
}
