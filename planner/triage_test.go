package planner_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func requireRowsAsPlanned(t require.TestingT, in planner.Input) result.Triage {
	snapshot := planner.Load(in)
	triage := snapshot.Triage(in.Job)
	grouped := 0
	for _, group := range triage.Groups {
		grouped += len(group.Jobs)
	}
	require.Len(t, triage.Jobs, grouped)
	for _, row := range triage.Jobs {
		r := snapshot.ForJob(row.ID).Plan(in.Job)
		require.Equal(t, []any{r.Verdict, r.Outlook, r.Agreement}, []any{row.Verdict, row.Outlook, row.Agreement}, "job %s", row.ID)
		require.Contains(t, triage.Groups[row.Group].Jobs, row.ID)
		if r.Reason != nil {
			require.Equal(t, []string{r.Reason.Code, r.Reason.Text}, []string{row.Reason.Code, row.Reason.Text}, "job %s", row.ID)
			require.Len(t, row.Also, len(r.Also))
		}
	}
	return triage
}

func drawRecord(t *rapid.T, id int) string {
	pick := func(label string, values ...string) string { return rapid.SampledFrom(values).Draw(t, label) }
	record := fmt.Sprintf("Job <%d>, User <%s>, Status <%s>, Queue <%s>, Command <x>\n", id,
		pick("user", "ana", "bo", "di"), pick("status", "PEND", "PEND", "PSUSP"), pick("queue", "normal", "capped", "thin", "paused"))
	if request := pick("request", "", "span[hosts=1]", "span[ptile=2]", "select[bigmem]", "rusage[mem=9G]", "span[oops]"); request != "" {
		record += fmt.Sprintf("Mon Mar  2 08:15:02: Submitted from host <n01>, %s Task(s), Requested Resources <%s>;\n",
			pick("tasks", "1", "4", "4", "13", "2-40"), request)
	}
	return record + pick("reason", "", " PENDING REASONS:\n Not enough job slot(s): 2 hosts;\n",
		" PENDING REASONS:\n The user has reached his/her job slot limit;\n") + "\n"
}

func TestEachRowOfATriageIsThatJobsPlan(t *testing.T) {
	state := readFile(t, "testdata/recorded/rules/s2-backlog.txt")
	state, _, _ = strings.Cut(state, "$ bparams")
	checkProperty(t, func(t *rapid.T) {
		in := planner.Input{Hosts: state, Changes: rapid.SampledFrom([]string{"", "", "close n02", "limit chem 40"}).Draw(t, "changes")}
		jobs := rapid.IntRange(1, 4).Draw(t, "jobs")
		for id := range jobs {
			in.Job += drawRecord(t, 1+id)
		}
		require.Len(t, requireRowsAsPlanned(t, in).Jobs, jobs)
	})
}

func TestTheRecordedBacklogsAreJudgedAsPlannedWithAndWithoutChanges(t *testing.T) {
	for _, name := range []string{"s1", "s2", "s3", "s4", "states"} {
		in := planner.Input{Hosts: readFile(t, "testdata/recorded/rules/"+name+"-backlog.txt")}
		before := requireRowsAsPlanned(t, in)
		in.Changes = "close n01\nadd x[1-2] like n02\nlimit chem 28"
		for i, row := range requireRowsAsPlanned(t, in).Jobs {
			assert.Equal(t, before.Jobs[i].Judged, *row.Before)
		}
		assert.NoError(t, share(t, in, "triage"))
	}
}

const jobsHeader = "JOBID USER STAT QUEUE FROM_HOST JOB_NAME SUBMIT_TIME\n"

func TestTriageAnswersAroundARecordThatItCannotRead(t *testing.T) {
	const reason = " The user has reached his/her job slot limit;\n"
	in := planner.Input{Job: jobsHeader + "1 ana PEND q h x Mar 2 08:00\n" + reason + "2 an\n3 bo PEND q h x Mar 2 08:00\n" + reason}
	triage := requireRowsAsPlanned(t, in)
	assert.Equal(t, "Of 3 pending jobs, 2 may or may not start and 1 cannot be read. "+
		"These may not be all: the output of bjobs is cut short or damaged.", triage.Summary)
	assert.Equal(t, []any{result.Invalid, 4}, []any{triage.Jobs[1].Verdict, triage.Jobs[1].Line})
	assert.Equal(t, []string{"ana", "bo"}, triage.Groups[0].Users)
}

func TestTriageOfSubmissionsAndOfNothing(t *testing.T) {
	in := planner.Input{Job: "bsub -n 2\nbsub -n 9\nbsub -n 0", Hosts: "host maxslots slots\na 4 4"}
	assert.Equal(t, "Of 3 submissions, 2 will never start and 1 has room.", requireRowsAsPlanned(t, in).Summary)
	assert.Equal(t, "No job is pending.", planner.Load(planner.Input{}).Triage("No unfinished job found").Summary)
	assert.Contains(t, planner.Load(planner.Input{Hosts: "4"}).Triage("").Summary, "There are no jobs.")
}

func TestTriageRefusesTooManyJobsAndCanBeCancelled(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads half a million jobs")
	}
	var rows strings.Builder
	for id := range 500_001 {
		fmt.Fprintf(&rows, "%d u PEND q h\n", id+1)
	}
	assert.Contains(t, planner.Load(planner.Input{}).Triage(jobsHeader+rows.String()).Summary, "limit of 500,000")

	ctx, cancel := context.WithCancel(t.Context())
	_, err := planner.Load(planner.Input{}).TriageContext(ctx, "bsub\nbsub", func(int, int) { cancel() })
	assert.ErrorIs(t, err, context.Canceled)
}

func TestChanges(t *testing.T) {
	in := planner.Input{
		Job:   "bsub -q q -n 1,99",
		Hosts: "host status maxslots slots rack\na ok 8 2 r1\nb closed_Adm 8 8 r1\nc ok 8 8 r2\nd unavail - - r2",
		Policy: "queues: [{name: q, hosts: [a, b]}, {name: lab}]\nuser_groups: {lab: [ana]}\n" +
			"limits: [{name: cap, per_host: all, slots: 7, mem: 1G}]",
		User: "ana",
	}
	for changes, want := range map[string]string{
		"open b":                   "9 of up to 99",
		"# none\nclose r1":         "Pends",
		"add x[1-2] like a":        "16 of up to 99",
		"add x like c":             "2 of up to 99",
		"open b\nlimit cap 1":      "2 of up to 99 tasks, on 2 hosts",
		"open b\nlimit q 5":        "5 of up to 99",
		"open b\nlimit ana 4":      "4 of up to 99",
		"open b\nlimit user lab 3": "3 of up to 99",
		"limit cap mem 2G":         "with 1 change",
		"limit lab 3":              `Write "queue lab slots" or "user lab slots"`,
		"limit q 4G":               `"4G" is not an amount of slots`,
		"limit nobody 4":           "is no limit, queue, user or group",
		"open d":                   "The slots of d are not known",
		"add a like c":             `There is a host "a" already`,
		"add x[1-2000000] like c":  "passes the limit",
		"add x":                    "Write it as in: add x[01-08] like n01",
		"open b\nclos a":           "(changes, line 2). A change starts with close, open, add or limit",
	} {
		in.Changes = changes
		assert.Contains(t, planner.Plan(in).Summary, want, changes)
	}
	in.Changes = "open b"
	assert.Equal(t, []string{"b: 1 host opened"}, planner.Load(in).Forecast(in.Job).Changes)
	assert.Contains(t, report.Ticket(planner.Plan(in)), "  - b: 1 host opened")
}

// More requests than a world remembers, in an order that the triage changes.
func TestJobsThatShareWorkAreEachJudgedAsPlanned(t *testing.T) {
	in := planner.Input{Hosts: "host maxslots slots maxmem mem\na 8 2 900 500\nb 8 4 500 100\nc 4 4 300 50\n"}
	in.Policy = "queues: [{name: q0, hosts: [a, b]}, {name: q1, hosts: [b+1, c]}]"
	in.Workload = jobsHeader + "7[1] ana DONE q0 h x Mar 2 08:00\n7[2] ana EXIT q0 h x Mar 2 08:00\n"
	var ids []string
	for i := range 200 {
		ids = append(ids, strconv.Itoa(100+i))
		request := fmt.Sprintf("select[mem>%d] rusage[mem=%d] span[hosts=1]", i%3*200, 1+i*37%100*10)
		after := []string{"", "", ", Dependency Condition <done(7)>", ", Dependency Condition <ended(100)>"}[i%4]
		in.Job += fmt.Sprintf("Job <%s>, User <ana>, Status <PEND>, Queue <q%d>, Command <x>\n", ids[i], i/7%2)
		in.Job += fmt.Sprintf("Mon Mar  2 08:15:02: Submitted from host <a>, %d Task(s), ", 1+i%5)
		in.Job += fmt.Sprintf("Requested Resources <%s>%s;\n\n", request, after)
	}
	rows := requireRowsAsPlanned(t, in).Jobs
	require.Len(t, rows, len(ids))
	for i, row := range rows {
		assert.Equal(t, ids[i], row.ID)
	}
	assert.Contains(t, rows[2].Reason.Text, "7[2]")

	first, all := planner.Load(in).FindJobs(in.Job, "", 2)
	assert.Equal(t, []any{2, "101", len(ids)}, []any{len(first), first[1].ID, all})
}
