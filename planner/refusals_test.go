package planner_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/refusal"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

const idleHosts = "host maxslots slots\nn[1-4] 16 16\n"

// recordedCommands cuts a recording into its commands, each with its output and its exit status.
func recordedCommands(t *testing.T, name string) (commands []string) {
	data, err := os.ReadFile("testdata/recorded/time/samples/" + name + ".txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "$ ") && !strings.HasPrefix(line, "$ echo") {
			commands = append(commands, "")
		}
		commands[len(commands)-1] += line
	}
	return commands
}

func TestEveryRecordedRefusal(t *testing.T) {
	// Each has its code, and the change that is offered first.
	for name, want := range map[string][]string{
		"d-refusals": {
			"no-such-host Remove -m", "bad-request", "bad-request", "no-such-job Remove -w", "bad-dependency",
			"bad-request -R 'rusage[mem=2048]'", "bad-request -R 'rusage[mem=2048]'", "bad-request -R 'select[mem>2048]'",
			"bad-memory-limit -M 2048", "too-many-tasks -n 64", "user-slots", "no-such-queue Remove -q", "bad-run-limit",
			"bad-run-limit Remove -We", "bad-time",
		},
		"c-esub": {"repeated-request -R 'select[ssd] span[hosts=1]'", "esub", "exit-status"},
		"e-modify": {
			"repeated-request", "bad-request", "bad-request", "usage", "too-many-tasks", "bad-run-limit", "bad-run-limit",
			"bad-job-id", "user-slots", "no-such-queue", "bad-job-id", "no-such-job", "job-started", "job-started",
			"job-started", "job-started", "permission", "permission", "permission",
		},
	} {
		var got []string
		for _, command := range recordedCommands(t, name) {
			in := planner.Input{Job: command, Hosts: idleHosts}
			r := planner.Plan(in)
			if !strings.HasSuffix(command, "\n255\n") && !strings.Contains(command, "not submitted") {
				assert.Nil(t, r.Refusal, command)
				continue
			}
			require.NotNil(t, r.Refusal, command)
			assert.Equal(t, result.Rejected, r.Verdict, command)
			assert.Equal(t, name == "e-modify", r.Refusal.OfChange, command)
			assertSurvivesSharing(t, in)
			found := r.Refusal.Code
			if r.Fixes != nil {
				found += " " + r.Fixes[0].Options
			}
			got = append(got, found)
		}
		assert.Equal(t, want, got, name)
	}
}

// assertSurvivesSharing checks the reduced and the anonymised copy. Private names in these tests start with zq.
func assertSurvivesSharing(t *testing.T, in planner.Input) {
	t.Helper()
	gist := func(in planner.Input) []any {
		r := planner.Plan(in)
		facts := []any{r.Verdict, r.Outlook}
		if r.Refusal != nil {
			facts = append(facts, r.Refusal.Code, r.Refusal.OfChange)
		}
		if r.Reason != nil {
			facts = append(facts, r.Reason.Code)
		}
		return facts
	}
	assert.Equal(t, gist(in), gist(reduced(in)), "reduced to\n%s", reduced(in).Job)
	if anonymous, ok := planner.Anonymize(in); ok {
		assert.Equal(t, gist(in), gist(anonymous), "anonymised to\n%s", anonymous.Job)
		assert.NotContains(t, strings.ToLower(string(encoded(t, anonymous))), "zq")
	}
}

func TestEverySpellingOfARefusalIsAnAnswer(t *testing.T) {
	for _, entry := range refusal.Catalogue {
		for _, spelling := range entry.Spellings {
			for _, above := range []string{"", "$ bsub -n 2 ./a\n", "#BSUB -n 2\n./a\n"} {
				r := planner.Plan(planner.Input{Job: above + spelling + ". Job not submitted."})
				require.NotNil(t, r.Refusal, above+spelling)
				assert.Equal(t, entry.Code, r.Refusal.Code, above+spelling)
			}
		}
	}
}

const (
	arraysHeader = "JOBID ARRAY_SPEC OWNER NJOBS PEND DONE RUN EXIT SSUSP USUSP PSUSP\n"
	groupsHeader = "GROUP_NAME NJOBS PEND RUN SSUSP USUSP FINISH SLA JLIMIT OWNER\n"
	usersHeader  = "USER/GROUP JL/P MAX NJOBS PEND RUN SSUSP USUSP RSV MPEND PJOBS MPJOBS\n"
	retrying     = "Group <zqlab>: Pending job slots threshold reached. Retrying in 60 seconds...\n"
	byEsub       = "Request aborted by esub. Job not submitted.\n"
	waiting      = "$ bsub -Is bash\nJob <7> is submitted to queue <q>.\n<<Waiting for dispatch ...>>\n"
	oneFailed    = arraysHeader + "9 zqsweep[1-6 zqana 6 0 3 2 1 0 0 0\n"
)

func TestWhatTheClusterSaid(t *testing.T) {
	// want is a pattern for the short answer, and never is text that the reply must lack.
	for name, c := range map[string]struct{ job, hosts, want, never string }{
		"wrapped, above its script": {
			job: "[zqana@zqhub work]$ bsub < job\nError in rusage section: The merged job-level and application-level rusage\n" +
				"value is outside the range set by RESRSV_LIMIT defined in lsb.queues. Job\nnot submitted.\n#!/bin/sh\n#BSUB -n 2\n./a",
			want: `^Rejected.*"Error in rusage section: The merged.*\n.*an amount in rusage`,
		},
		"above its line":          {job: "Queue has been closed. Job not submitted.\nI ran:\n  bsub -q a ./a", want: `(?s)^Rejected.*Remove -q`},
		"of another queue":        {job: "a: No such queue. Job not submitted.\n$ bsub -q b ./a", want: `^Fits`},
		"mended since":            {job: "$ bsub -q a x\na: No such queue. Job not submitted.\n$ bsub -q b x", want: `^Fits`},
		"a script sent twice":     {job: "#BSUB -n 2\n$ bsub -q a < j\na: No such queue. Job not submitted.\n$ bsub -q b < j", want: `^Fits`},
		"of a job with variables": {job: "bsub -n $N ./a\nBad argument for option -n. Job not submitted.", want: `^Rejected`},
		"of a bare request":       {job: "select[a] rusage[mem=2GB]\nBad resource requirement syntax. Job not submitted.", want: `(?s)^Rejected.*mem=2048`},
		"in a tool's error":       {job: "RuntimeError: b'zqq: No such queue. Job not submitted.\\n'", want: `^Rejected.*\n.*no queue`},
		"with commas, like a CSV": {job: "node: Bad host name, host group name or cluster name. Job not submitted.", want: `^Rejected`},
		"printed by a script":     {job: "#BSUB -n 2\n./a || echo \"Job not submitted.\"\necho JOB NOT SUBMITTED", want: `^Fits`},
		"of a look-up":            {job: "$ bsub ./a\n$ bkill 9\n9: No matching job found", want: `^Fits`},
		"an esub with an example": {
			job:  "$ bsub ./zqrun\n\nERROR: zqana has no project, as in\n  bsub -P lab ./job\n" + byEsub,
			want: `^Rejected.*"ERROR: zqana has no project, as in bsub -P lab ./job"`, never: "zqrun",
		},
		"an esub under a script": {
			job:  "#BSUB -n 2\nmodule load zqtool\n./zqrun --key zq1\nYou must give a run limit. See /zqdocs/a\n" + byEsub,
			want: `^Rejected.*"You must give a run limit`, never: "zq",
		},
		"an esub alone":        {job: "Hello\n\nMemory must be given.\n" + byEsub, want: `^Rejected.*: "Memory must be given."`},
		"an esub with no word": {job: byEsub, want: `lines that bsub printed above`},
		"retried in vain":      {job: "$ bsub ./a\n" + retrying + retrying + "User permission denied. Job not submitted.", want: `as much pending`},
		"retried and taken":    {job: "$ bsub ./a\n" + retrying + "Job <7> is submitted to queue <q>.", want: `^Fits`},
		"a change to a listed job": {
			job: "Job <9>, User <zqana>, Status <PEND>, Queue <q>, Command <./a>\nWed Apr  9 07:31:18: Submitted from host <zqhub>, 99 Task(s);\n" +
				"$ bswitch b 9\nb: No such queue", want: `^Pends: job 9`,
		},

		"interactive":          {job: waiting + "<<  Job dependency condition not satisfied;\n>>", want: `^Pends.*dependency`},
		"interactive, started": {job: waiting + "<< Not enough job slot(s): 2 hosts; >>\n<<Starting on n1>>", want: `^Fits`},
		"a bare reason":        {job: "The queue is inactivated by the administrator", want: `(?s)^Pends.*must activate`},
		"a reason beside a line": {
			job: "bsub -n 99 ./a\nIt says:\nNot enough job slot(s): zqn1, zqn2;", want: `(?s)^Pends.*-n 64`, never: "bmod",
		},
		"a wrapped reason": {job: "PENDING REASONS:\n Job's requirements for reserving resource (mem) not\n satisfied: 3 hosts;", want: `^Pends.*less free`},
		"a summary of hosts": {
			job: "Summarizing 9 pending jobs in cluster (zqc):\n New job is waiting for scheduling: 2 jobs\n Individual host based reasons: 7 jobs\n\n" +
				"Individual host based reasons\n Not specified in job submission: 90 occurrences\n Closed by LSF administrator: 14 occurrences",
			want: `^Pends: for 7 of 9 pending jobs.*Closed by LSF administrator`,
		},
		"an array on hold":      {job: arraysHeader + "9 zq[1-2] zqana 2 0 0 0 0 0 0 2", want: `(?s)^Pends.*bresume 9`},
		"an array that is over": {job: arraysHeader + "9 zq[1-2] zqana 2 0 2 0 0 0 0 0", want: `No element of array 9 waits`},

		"done, by name":    {job: "bsub -w 'done(zqsweep)' a", hosts: oneFailed, want: `no longer come true`},
		"ended":            {job: "bsub -w 'ended(9)' a", hosts: oneFailed, want: `^Pends.*\nIt can start only after`},
		"a count reached":  {job: "bsub -w 'numdone(9,>=3)' a", hosts: oneFailed, want: `^Fits now: 1 task on 1 host.\n`},
		"a count in reach": {job: "bsub -w 'numdone(9,>=5)' a", hosts: oneFailed, want: `^Pends.*\nIt can start only after`},
		"a count too high": {job: "bsub -w 'numdone(9,*)' a", hosts: oneFailed, want: `no longer come true`},

		"a parent group's limit": {job: "bsub -g /zqa/b a", hosts: groupsHeader + "/zqa 2 0 2 0 0 0 () 2/2 zqana", want: `^Pends: job group /zqa may`},
		"a group with room":      {job: "bsub -g /zqa a", hosts: groupsHeader + "/zqa 2 0 2 0 0 0 () 2/3 zqana", want: `^Fits now: 1 task on 1 host.\n`},
		"a group not listed":     {job: "bsub -g /zqab a", hosts: groupsHeader + "/zqa 2 0 2 0 0 0 () 2/2 zqana", want: `^Fits.*Not checked.*-g`},
		"a group that is shut":   {job: "bsub -g /zqa a", hosts: groupsHeader + "/zqa 0 0 0 0 0 0 () 0/0 zqana", want: `Waiting will not help`},

		"pending jobs":   {job: "bsub a", hosts: usersHeader + "zqana - - 9 9 0 0 0 0 - 5 5", want: `^Rejected. User zqana has 5 jobs pending`},
		"pending slots":  {job: "bsub a", hosts: usersHeader + "lab - - 9 9 0 0 0 0 8 5 -\nGROUP_NAME USERS\nlab zqana", want: `^Rejected. Group lab has 9 slots`},
		"below a limit":  {job: "bsub a", hosts: usersHeader + "zqana - - 9 9 0 0 0 0 10 4 5", want: `^Fits`},
		"another's":      {job: "bsub a", hosts: usersHeader + "zqbo - - 9 9 0 0 0 0 - 5 5", want: `^Fits`},
		"taken already":  {job: "bsub a\nJob <7> is submitted to queue <q>.", hosts: usersHeader + "zqana - - 9 9 0 0 0 0 - 5 5", want: `^Fits`},
		"a plain number": {job: "bsub -R 'select[r1m<0.5] rusage[mem=20]' a", hosts: "$ lsid\nvolclava project 2.2, Jun 11 2025\n\nMy cluster name is c", want: `^Fits`},
	} {
		t.Run(name, func(t *testing.T) {
			in := planner.Input{Job: c.job, Hosts: idleHosts + "\n" + c.hosts, User: "zqana"}
			r := planner.Plan(in)
			assert.Regexp(t, regexp.MustCompile(c.want), report.Brief(r, "", report.Style{}))
			if c.never != "" {
				assert.NotContains(t, report.Ticket(r), c.never)
			}
			assertSurvivesSharing(t, in)
		})
	}
}
