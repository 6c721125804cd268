package planner_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func reduced(in planner.Input) planner.Input { return planner.Load(in).WithJobText(in.Job).Reduced() }

// answerFacts is all of an input's answers that does not point into its texts, or quote what was passed over.
func answerFacts(t testing.TB, in planner.Input, command string) string {
	snapshot := planner.Load(in)
	var all []any
	switch command {
	case "triage":
		for _, j := range snapshot.Triage(in.Job).Jobs {
			all = append(all, j.ID, j.User, j.Standing, j.Verdict, j.Outlook, j.Agreement, textOf(j.Reason))
		}
	case "forecast":
		for _, j := range snapshot.Forecast(in.Job).Jobs {
			all = append(all, j.Verdict, j.Start, j.Tasks, j.Queue, j.Placement, j.Backfilled)
		}
	case "hosts":
		all = append(all, snapshot.Hosts().Hosts)
	default:
		r := snapshot.Plan(in.Job)
		if r.Verdict == result.Invalid {
			return "invalid"
		}
		all = append(all, r.Verdict, r.Request, r.Allowed, r.Tasks, r.Placement, r.Outlook, r.Agreement, r.Start, r.FreeUp)
		all = append(all, textOf(r.Reason), len(r.Also), len(r.Unchecked) > 0)
		for _, fix := range r.Fixes {
			all = append(all, fix.Text)
		}
	}
	return string(encoded(t, all))
}

func textOf(reason *result.Reason) string {
	if reason == nil {
		return ""
	}
	return reason.Code + ": " + reason.Text
}

func TestAReducedInputGivesTheAnswerOfEveryCase(t *testing.T) {
	t.Parallel()
	for name, c := range sampledCases(t) {
		short := reduced(c.Input)
		assert.Equal(t, answerFacts(t, c.Input, c.Command), answerFacts(t, short, c.Command), "%s\n%.600s", name, short.Job)
	}
}

func TestWhatIsTypedStaysAsItIsWhereNothingMustGo(t *testing.T) {
	in := planner.Input{
		Job:    `bsub -n4 -J 'sweep[1-9]%2' -R "span[ptile=2]" ./a.out`,
		Hosts:  "host  slots\na     4\n",
		Policy: "queues:\n  - {name: short,   run_limit: 1h}\n",
	}
	assert.Equal(t, in, reduced(in))
}

func TestASubmissionKeepsOnlyWhatBearsOnItsAnswer(t *testing.T) {
	for typed, want := range map[string]string{
		"ana@hub:~$ bsub -o /x/y -n 4 -E 'check k' -J 'a b[1-2]' ./load --token k": "bsub -n 4 -E value -J 'job[1-2]' ./load",
		"N=4\nbsub -n $N /opt/k/mpirun -np 4 k":                                    "bsub -n 4 mpirun",
		"#!/bin/bash\n#BSUB -n 4 -env K=k # k\nexport K=k\nbsub -q a < /k/s.sh":    "#!/bin/sh\n#BSUB -n 4\nbsub -q a < script",
		"bsub -w 'done(\"load k\")' K=k ./a":                                       "bsub -w 'done(name)' job",
	} {
		assert.Equal(t, want, reduced(planner.Input{Job: typed}).Job)
	}
}

func TestABlockWithAnErrorIsLeftOutAndStillRefused(t *testing.T) {
	short := reduced(planner.Input{Job: "bsub -n 2", Hosts: "host slots\na 4\nexport TOKEN=k"})
	assert.NotContains(t, short.Hosts, "TOKEN")
	assert.Contains(t, planner.Plan(short).Summary, "had an error, so it was left out")
}

// withSecrets has a block of every format, with ‹S› wherever a command, a path or a line that is not read can stand.
var withSecrets = map[string]string{
	"a plain table":          "Report by ‹S›\n\nhost,slots,maxslots\n# ‹S›\nn1,6,8\nn2,8,8\n\nmade with ‹S›",
	"JSON":                   `[{"job": "9", "user": "bo", "hosts": "1*n1", "command": "‹S›"}]`,
	"bhosts":                 "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\nn1 ok - 8 2 2 0 0 0\nnote: ‹S›\nn2 ok - 8 0 0 0 0 0",
	"lshosts":                "HOST_NAME type model cpuf ncpus maxmem maxswp server RESOURCES\nn1 X M 1.0 8 64G 2G Yes (ssd)",
	"lsload":                 "HOST_NAME status r15s r1m r15m ut pg ls it tmp swp mem\nn1 ok 0 0 0 1% 0 0 0 1G 1G 9G",
	"bhosts -s":              "RESOURCE TOTAL RESERVED LOCATION\nlic 3 1 n1 n2",
	"bhosts -gpu":            "HOST_NAME ID MODEL MUSED MRSV NJOBS RUN SUSP RSV\nn1 0 TeslaV100 0M 0M 0 0 0 0",
	"bhosts with GPU counts": "HOST_NAME NGPUS NGPUS_SHARED_AVAIL NGPUS_EXCL_AVAIL\nn1 2 2 1",
	"bhosts -l": "HOST  n1\nSTATUS CPUF JL/U MAX NJOBS RUN SSUSP USUSP RSV DISPATCH_WINDOW\nok 1.0 - 8 2 2 0 0 0 -\n" +
		" ADMIN ACTION COMMENT: \"‹S›\"",
	"lsload -gpuload": "HOST_NAME gpuid gpu_model gpu_error\nn1 0 TeslaV100 ‹S›\n   1 TeslaV100 ‹S›",
	"bhosts -gpu -l":  "HOST: n1\nNGPUS NGPUS_SHARED_AVAIL NGPUS_EXCLUSIVE_AVAIL\n2 2 1\nGPU_ID MODE ERROR\n0 SHARED ‹S›",
	"blstat":          "FEATURE: lic\n SERVICE_DOMAIN: ‹S›",
	"bmgroup":         "GROUP_NAME HOSTS\nboth n1 n2",
	"bmgroup -cu":     "NAME TYPE HOSTS\nr1 rack n1 n2",
	"brsvs":           "RSVID TYPE USER NCPUS RSV_HOSTS TIME_WINDOW\nbo#0 user bo 0/8 n2:0/8 1:0-2:0",
	"lsid":            "IBM Spectrum LSF 10.1, Nov 12 2020\n‹S›\nMy cluster name is c1",
	"date":            "$ date\nMon Mar  2 08:20:00 UTC 2026",
	"bqueues":         "QUEUE_NAME PRIO STATUS MAX JL/U JL/P JL/H NJOBS PEND RUN SUSP\nq 30 Open:Active 90 - - - 2 0 2 0",
	"bqueues -l": "QUEUE: q\n  -- ‹S›\nUSERS: all\nHOSTS: all\nPRE_EXEC: ‹S›\nPOST_EXEC: ‹S›\nJOB_STARTER: ‹S›\n" +
		"JOB_CONTROLS: SUSPEND[‹S›]\nCHKPNTDIR: ‹S›\nRES_REQ: span[hosts=1]",
	"bapp -l":       "APPLICATION NAME: app\n -- ‹S›\nPRE_EXEC: ‹S›\nENV_VARS: ‹S›\nCONTAINER: ‹S›",
	"bugroup":       "GROUP_NAME USERS\nlab ana bo",
	"busers":        "USER/GROUP JL/P MAX NJOBS PEND RUN SSUSP USUSP RSV\nana - 13 2 0 2 0 0 0",
	"bjgroup":       "GROUP_NAME NJOBS PEND RUN SSUSP USUSP FINISH SLA JLIMIT OWNER\n/lab 3 1 2 0 0 0 () 2/2 ana",
	"bjobs -A":      "JOBID ARRAY_SPEC OWNER NJOBS PEND DONE RUN EXIT SSUSP USUSP PSUSP\n9 ‹S›[1-3] ana 3 3 0 0 0 0 0 0",
	"blimits":       "NAME USERS QUEUES HOSTS PROJECTS SLOTS\ncap ana q - - 2/64",
	"bparams":       "$ bparams -a\nDEFAULT_QUEUE = q\nJOB_SPOOL_DIR = ‹S›",
	"bhpart":        "HOST_PARTITION_NAME: p\nHOSTS: n1\n‹S›",
	"bresources -g": "POOL_NAME TYPE STATUS TOTAL FREE GUAR_CONFIG GUAR_USED\npool slots ok 8 4 4 2",
	"lsf.conf":      "$ cat lsf.conf\nLSF_TOP=‹S›\n# ‹S›\nLSF_UNIT_FOR_LIMITS=MB # ‹S›",
	"configuration": "#INCLUDE \"‹S›\"\nBegin Limit # ‹S›\n# ‹S›\nNAME = cap\nDESCRIPTION = ‹S›\nUSERS = ana\nSLOTS = 7\nEnd Limit",
	"more configuration": "Begin Queue\nQUEUE_NAME = q\nPRE_EXEC = ‹S›\nJOB_STARTER = \\\n ‹S›\nUJOB_LIMIT = 9\nEnd Queue\n" +
		"Begin Parameters\nJOB_SPOOL_DIR = ‹S›\nEnd Parameters\nBegin ServiceClass\nDESCRIPTION = ‹S›\nEnd ServiceClass",
	"bjobs": "JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME\n1 ana RUN q hub 2*n1 ‹S› Mar 2 08:00\n" +
		"2 bo PEND q hub ‹S› Mar 2 08:00\n Not enough job slot(s): 2 hosts;",
	"bjobs -o": "JOBID|USER|STAT|JOB_NAME|COMMAND|SUB_CWD|OUTPUT_FILE\n3|bo|PEND|‹S›|‹S›|‹S›|‹S›",
	"bjobs -l": "Job <4>, Job Name <‹S›>, User <ana>, Project <p>, Status <PEND>, Queue <q>, Command <‹S›>\n" +
		"Mon Mar  2 08:15:02: Submitted from host <hub>, CWD <‹S›>, Output File <‹S›>, 12 Task(s), " +
		"Requested Resources <span[hosts=1]>, Pre-execute Command <‹S›>;",
	"a job's report": "Subject: Job 6: <‹S›> Exited\nJob <‹S›> was submitted from host <hub> by user <ana>.\n" +
		"<‹S›> was used as the working directory.\n# LSBATCH: User input\n#BSUB -n 2 -o '‹S›'\n‹S›\n----------\n" +
		"TERM_OWNER: ‹S›\nExited with exit code 130.\nThe output (if any) follows:\n‹S›",
	"a cut record": "Job <5>, User <ana>, Project <p>, Status <PEND>, Queue <q>, " +
		"Command <#!/bin/sh;#BSUB -n 12;#BSUB -o '‹S›';#BSUB -R span[hosts=1];‹S›>",
	"a table of running jobs": "job,user,hosts,command\n7,ana,1*n1,‹S›",
	"a policy":                "user_groups: {team: [ana]} # ‹S›\nprojects:\n- {path: p, description: '‹S›', members: [ana]}",
	"a terminal":              "$ export KEY='‹S›'\n$ env\nKEY=‹S›\n$ bjobs -u all -J '‹S›' | grep '‹S›'\nNo unfinished job found",
}

var submissionsWithSecrets = []string{
	`[ana@hub ‹S›]$ bsub -n 12 -R 'span[hosts=1]' -J '‹S›' -o '‹S›' -cwd '‹S›' -env '‹S›' -E '‹S›' run '‹S›'`,
	"export KEY='‹S›'\nbsub -n 12 -R 'span[hosts=1]' '‹S›' # ‹S›",
	"#!/bin/sh\n# ‹S›\n#BSUB -n 12 -o '‹S›'\n#BSUB -R span[hosts=1] # ‹S›\nexport KEY='‹S›'\n‹S›",
	"qsub -pe smp 12 -v '‹S›' -N '‹S›' '‹S›'",
}

func TestPlantedSecretsNeverLeaveTheTerminal(t *testing.T) {
	for _, format := range planner.Formats() {
		assert.True(t, withSecrets[format.Name] != "" || format.Name == "a submission", "no secret is planted in %s", format.Name)
	}
	checkProperty(t, func(r *rapid.T) {
		secret := rapid.SampledFrom([]string{"load --token zq1", "/data/zq1/run", "KEY=zq1", "curl -u a:zq1 x"}).Draw(r, "secret")
		plant := strings.NewReplacer("‹S›", secret).Replace
		in := planner.Input{User: "ana", Hosts: plant(withSecrets["bhosts"])}
		formats := rapid.SampledFrom(slices.Sorted(maps.Keys(withSecrets)))
		for _, name := range rapid.SliceOfNDistinct(formats, 0, 5, rapid.ID).Draw(r, "blocks") {
			box := rapid.SampledFrom([]*string{&in.Hosts, &in.Hosts, &in.Policy, &in.Job}).Draw(r, "box")
			*box += plant("\n$ cat '‹S›'\n" + withSecrets[name] + "\n$\n")
		}
		if job := rapid.IntRange(0, len(submissionsWithSecrets)).Draw(r, "job"); job < len(submissionsWithSecrets) {
			in.Job += plant(submissionsWithSecrets[job])
		}

		short := reduced(in)
		require.NotContains(r, string(encoded(t, short)), "zq1", "in a link or a shared file")
		for _, command := range []string{"plan", "triage"} {
			require.Equal(r, answerFacts(t, in, command), answerFacts(t, short, command), "%s of\n%+v\n%+v", command, in, short)
		}
		require.NotContains(r, report.Ticket(planner.Plan(in)), "zq1", "in a reply")
		snapshot := planner.Load(in)
		plan := func(id string) result.Result { return snapshot.ForJob(id).Plan(in.Job) }
		require.NotContains(r, report.Replies(snapshot.Triage(in.Job), "", plan), "zq1", "in a triage's replies")
		if _, served, err := scenario.PublishCluster(in.Hosts); err == nil {
			require.NotContains(r, served, "zq1", "in a served file")
		}
	})
}
