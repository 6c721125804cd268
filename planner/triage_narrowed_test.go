package planner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

const fullHosts = `$ date
Mon Mar  2 10:00:00 UTC 2026
$ bhosts -w
HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV
n01 closed_Full - 8 8 8 0 0 0
n02 closed_Full - 8 8 8 0 0 0
$ bjobs -u all -o "jobid stat user queue run_time runtimelimit min_req_proc combined_resreq exec_host delimiter='|'"
JOBID|STAT|USER|QUEUE|RUN_TIME|RUNTIMELIMIT|MIN_REQ_PROC|COMBINED_RESREQ|EXEC_HOST
101|RUN|ana|q1|0 second(s)|60.0|8|select[type == any]|8*n01
102|RUN|bo|q1|0 second(s)|300.0|8|select[type == any]|8*n02
103|PEND|bo|q1|0 second(s)|120.0|8|select[type == any]|-
104|PEND|ana|q1|0 second(s)|120.0|4|select[type == any]|-
105|PEND|ana|q2|0 second(s)|120.0|2|select[type == any]|-
106|PEND|bo|q2|0 second(s)|120.0|99|select[type == any]|-
`

func TestJobsThatOnlyWaitForSlotsAreOneGroup(t *testing.T) {
	triage := planner.Load(planner.Input{Hosts: fullHosts}).Triage("")
	require.Len(t, triage.Groups, 2)
	assert.Equal(t, []string{"103", "104", "105"}, triage.Groups[1].Jobs)
	assert.Contains(t, report.Triage(triage, planner.Input{}, report.Style{}), "In the queues q1 (2) and q2 (1).")
	assert.Contains(t, report.Replies(triage, "ana", nil), "Jobs 104 and 105: too few slots are free.")
}

func TestANarrowedTriageKeepsEachJobsAnswerAndTime(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: fullHosts, Changes: "close n02 from 12:00 for 8h"})
	all, err := snapshot.TriageWhen(t.Context(), "", nil)
	require.NoError(t, err)
	anas, err := snapshot.Narrowed("ana", "").TriageWhen(t.Context(), "", nil)
	require.NoError(t, err)
	require.Len(t, anas.Jobs, 2)
	for i, j := range anas.Jobs {
		j.Group = all.Jobs[i+1].Group
		assert.Equal(t, all.Jobs[i+1], j)
	}
	assert.Contains(t, anas.Summary, "Of 2 pending jobs of ana, 2 wait. 2 other jobs are not shown.")
	assert.Equal(t, []any{1, 6}, []any{len(anas.Groups), anas.Groups[0].Slots})
	assert.Empty(t, anas.Maintenance[0].Jobs)
	assert.Contains(t, anas.Maintenance[0].Text, "none is a job of ana")

	for names, want := range map[[2]string]string{
		{"", "q2"}:   "Of 2 pending jobs in queue q2, 1 will never start and 1 waits.",
		{"bo", "q2"}: "Of 1 pending job of bo in queue q2, 1 will never start.",
		{"anna", ""}: "No job of anna is pending. 4 jobs are not shown. Did you mean ana?",
	} {
		assert.Contains(t, snapshot.Narrowed(names[0], names[1]).Triage("").Summary, want)
	}
	assert.Len(t, planner.Load(planner.Input{Hosts: fullHosts, User: "ana"}).Triage("").Jobs, 4)
}

func TestANarrowedTriageTellsOfJobsThatMayBelongInIt(t *testing.T) {
	triage := planner.Load(planner.Input{Hosts: "4"}).Narrowed("", "short").Triage("bsub -q short a\nbsub b")
	assert.Contains(t, triage.Summary, "1 other job is not shown, 1 of them with no known queue.")
}

func TestTheCountsOfAWhatIfAddUpToItsTotals(t *testing.T) {
	in := planner.Input{Hosts: readFile(t, "testdata/recorded/rules/s2-backlog.txt")}
	for changes, want := range map[string]string{
		"close n01 n02":           "no job gains or loses room and 3 jobs now need a closed host.",
		"limit host JL/U 16":      "2 jobs that could never start now may.",
		"limit capped 2":          "1 job could no longer ever start.",
		"limit chem 2\nclose n01": "could no longer ever start",
	} {
		in.Changes = changes
		triage := planner.Load(in).Triage("")
		assert.Contains(t, triage.Effect.Text, want, changes)
		never := triage.Totals[0]
		assert.Equal(t, never.Jobs-*never.Before, triage.Effect.BecomeNever-triage.Effect.LeaveNever, changes)
	}
}

func TestAChangeToOneHostsLimitLeavesTheOthers(t *testing.T) {
	in := planner.Input{
		Job: "bsub -q c -n 1,99", User: "ana", Policy: "queues: [{name: c, slots_per_user: 50}]",
		Hosts: "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\n" +
			"a ok 2 8 0 0 0 0 0\nb ok 4 8 0 0 0 0 0\nc ok - 8 0 0 0 0 0",
	}
	for changes, want := range map[string]string{
		"":                                       "14 of up to 99",
		"limit a JL/U 7":                         "19 of up to 99",
		"limit host a JL/U 7":                    "19 of up to 99",
		"limit host c JL/U 1":                    "7 of up to 99",
		"limit c JL/U 9":                         "9 of up to 99",
		"limit host JL/U 1":                      "10 of up to 99",
		"limit host JL/U 1\nlimit host b JL/U 3": "12 of up to 99",
		"limit host z JL/U 1":                    `"z" is not a host`,
		"limit a JL/U 1G":                        `"1G" is not an amount of slots`,
	} {
		in.Changes = changes
		assert.Contains(t, planner.Plan(in).Summary, want, changes)
	}
}

func TestAReplyCountsAnArrayAsOneEntryAndEndsAsTheSiteWants(t *testing.T) {
	in := planner.Input{Hosts: fullHosts, Policy: "reply: {signature: The HPC team, guide: https://hpc.example/pending}"}
	for i := range 40 {
		in.Hosts += fmt.Sprintf("107[%d]|PEND|cy|q1|0 second(s)|120.0|1|select[type == any]|-\n", i+1)
	}
	reply := report.Replies(planner.Load(in).Triage(""), "cy", nil)
	assert.Contains(t, reply, "Jobs 107 (40 elements): each needs 1 slot")
	assert.Contains(t, reply, "10:00 on Monday 2 March")
	assert.True(t, strings.HasSuffix(reply, "https://hpc.example/pending\n\nThe HPC team\n"), reply)
}

func TestTheRecordedRepliesHaveNoWordForTheInputAndNoOtherUser(t *testing.T) {
	for _, name := range []string{"s1", "s2", "s3", "s4", "states"} {
		for _, changes := range []string{"", "close n01 n02"} {
			in := planner.Input{Hosts: readFile(t, "testdata/recorded/rules/"+name+"-backlog.txt"), Changes: changes}
			snapshot := planner.Load(in).WithoutTimes()
			triage := snapshot.Triage("")
			plan := func(id string) result.Result { return snapshot.ForJob(id).Plan("") }
			users := []string{"ana", "bo", "cy", "di"}
			for i, user := range users {
				others := strings.Join(slices.Delete(slices.Clone(users), i, i+1), "|")
				assert.NotRegexp(t, `(?i)\b(pasted?|table|snapshot|cluster file|dialect|setting|`+others+`)\b`,
					report.Replies(triage, user, plan), "%s, to %s", name, user)
			}
		}
	}
}

func TestAGuessGoesToTheEngineerAboveTheReplies(t *testing.T) {
	triage := planner.Load(planner.Input{Hosts: typedHosts}).Triage("bsub -R 'rusage[mem=4000000]' a")
	assert.Contains(t, report.RepliesDoubts(triage), "Setting unit settles that.")
	assert.Empty(t, report.RepliesDoubts(planner.Load(planner.Input{Hosts: fullHosts}).Triage("")))
}

func TestAReplyDoesNotGiveAGapInTheInputAsTheCause(t *testing.T) {
	triage := planner.Load(planner.Input{Hosts: typedHosts}).Triage("bsub -m elm07 a")
	reply := report.Replies(triage, "", nil)
	assert.Contains(t, reply, "it may use hosts of which we have no details")
	assert.NotContains(t, reply, "elm07")
}
