package planner_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// planAndShare plans an input, and checks that its reduced and its anonymous copies get the same answer.
func planAndShare(t *testing.T, in planner.Input) result.Result {
	t.Helper()
	r := planner.Plan(in)
	assert.Equal(t, answerFacts(t, in, ""), answerFacts(t, reduced(in), ""), "reduced: %+v", reduced(in))
	if r.Verdict == result.Invalid {
		return r
	}
	anonymous, ok := planner.Anonymize(in)
	require.True(t, ok, "%+v", in)
	again := planner.Plan(anonymous)
	assert.Equal(t, []any{r.Verdict, r.Outlook, r.Tasks}, []any{again.Verdict, again.Outlook, again.Tasks}, "%+v", anonymous)
	assert.NotRegexp(t, "rowan|imre|kelp|north", anonymous.Job+anonymous.Hosts+anonymous.Policy)
	return r
}

const (
	rowanSlots = `HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV
rowan3    ok     -    40  2     2   0     0     0
`
	rowanGPULoad = `HOST_NAME gpuid gpu_model gpu_mode gpu_temp gpu_ecc gpu_ut gpu_status gpu_error
rowan3        0   TeslaT4      0.0      51C     0.0    44%         ok -
              1   TeslaT4      0.0      33C     0.0     0%      error fell off the bus
`
	rowanGPUSummary = `HOST_NAME status ngpus gpu_shared_avg_mut gpu_shared_avg_ut ngpus_physical
rowan3        ok     2                31%               77%              2
`
	rowanBusyGPUs = `HOST_NAME GPU_ID   MODEL MUSED MRSV NJOBS RUN SUSP RSV
rowan3         0 TeslaT4    9G   0G     1   1    0   0
               1 TeslaT4    6G   0G     1   1    0   0
`
	rowanGPURecord = `HOST: rowan3
NGPUS NGPUS_SHARED_AVAIL NGPUS_EXCLUSIVE_AVAIL
2     1                  0

STATIC ATTRIBUTE
GPU_ID MODEL   MTOTAL FACTOR SOCKET NVLINK
0      TeslaT4 14.7G  7.5    0      -/N
1      TeslaT4 14.7G  7.5    1      N/-

DYNAMIC ATTRIBUTE
GPU_ID MODE              MUSED MRSV TEMP ECC UT  MUT PSTATE STATUS ERROR
0      EXCLUSIVE_PROCESS 11.4G 0M   61C  0   88% 23% 0      ok     -
1      SHARED            1.4G  0M   41C  0   8%  3%  0      ok     -

GPU JOB INFORMATION
GPU_ID JEXCL RUNJOBIDS SUSPJOBIDS RSVJOBIDS
0      Y     512       -          -
1      N     513,514   -          -
`
	licences = `FEATURE: meshlic
 SERVICE_DOMAIN: Campus
 TOTAL_INUSE: 3    TOTAL_RESERVE: 0    TOTAL_FREE: 9    OTHERS: 0
  PROJECT  SHARE   OWN  INUSE RESERVE FREE   DEMAND
  kelp7    100.0 % 0    3     0       9      0
FEATURE: solver@north
SERVICE_DOMAINS:
TOTAL_INUSE: 0    TOTAL_RESERVE: 0    TOTAL_FREE: 4    OTHERS: 0
SHARE_INFO_FOR:  /top
GROUP/PROJECT  SHARE   OWN  INUSE RESERVE FREE   DEMAND
kelp7          100.0 % 0    0     0       4      0
`
)

func TestOutputAboutGPUsAndLicences(t *testing.T) {
	const alone, tooMany = `bsub -gpu "num=1:j_exclusive=yes" x`, `bsub -gpu num=3 x`
	for _, c := range []struct {
		command, output, beside, job string
		verdict                      result.Verdict
		outlook                      result.Outlook
	}{
		{"lsload -gpu", rowanGPUSummary, rowanBusyGPUs, alone, result.Pends, result.Waits},
		{"lsload -gpu", rowanGPUSummary, "", tooMany, result.Pends, result.Never},
		{"lsload -gpuload", rowanGPULoad, rowanBusyGPUs, alone, result.Pends, result.Waits},
		{"lsload -gpuload", rowanGPULoad, "", tooMany, result.Pends, result.Never},
		{"lsload -gpuload", rowanGPULoad, "", "bsub -gpu num=2 x", result.Fits, ""},
		{"bhosts -gpu -l", rowanGPURecord, "", alone, result.Pends, result.Waits},
		{"bhosts -gpu -l", rowanGPURecord, "", "bsub -gpu num=1:gmodel=TeslaT4 x", result.Fits, ""},
		{"bhosts -gpu -l", rowanGPURecord, "", "bsub -gpu num=1:gmodel=TeslaV100 x", result.Pends, result.Never},
		{"bhosts -gpu -l", rowanGPURecord, "", "bsub -gpu num=2 x", result.Pends, result.Waits},
		{"blstat", licences, "", "bsub -n 38 x", result.Fits, ""},
	} {
		const queue = "QUEUE: day\nUSERS: all\nHOSTS: all\n"
		for layout, hosts := range map[string]string{
			"with prompts":  "$ bhosts -w\n" + rowanSlots + "$ " + c.command + "\n" + c.output + "$\n" + c.beside,
			"below":         rowanSlots + c.output + c.beside,
			"above":         c.beside + c.output + rowanSlots,
			"after a queue": queue + c.output + "\n" + rowanSlots + c.beside,
			"in a mail":     prefixed("> ", rowanSlots+"\n"+c.output+"\n"+c.beside),
		} {
			t.Run(c.command+" "+layout, func(t *testing.T) {
				in := planner.Input{Job: c.job, Hosts: hosts, Settings: map[string]string{"dialect": "lsf"}}
				r := planAndShare(t, in)
				assert.Equal(t, []any{c.verdict, c.outlook}, []any{r.Verdict, r.Outlook}, r.Summary)
				assert.Len(t, planner.Load(in).Hosts().Hosts, 1)
			})
		}
	}
}

func TestTheGPURecordOfOneHostSaysNothingOfOthers(t *testing.T) {
	for _, prompt := range []string{"", "$ bhosts -gpu -l rowan3\n"} {
		hosts := rowanSlots + "rowan4 ok - 40 0 0 0 0 0\n" + prompt + rowanGPURecord
		assert.NotEqual(t, result.Never, planAndShare(t, planner.Input{Job: "bsub -gpu num=4 x", Hosts: hosts}).Outlook)
	}
}

func TestAQueueThatGoesElsewhereNeverGivesNever(t *testing.T) {
	const everyHost = "$ bhosts -w\n" + rowanSlots + "$ bmgroup -w\nNo host group defined in the system\n"
	for fields, outlook := range map[string]result.Outlook{
		"RC_HOSTS = all":                          result.Unknown,
		"RC_HOSTS = awshost\nHOSTS = none":        result.Unknown,
		"SNDJOBS_TO = intake@north":               result.Unknown,
		"SEND_JOBS_TO = intake@north":             result.Unknown,
		"SNDJOBS_TO = intake@north\nHOSTS = none": result.Unknown,
		"RC_HOSTS = none":                         result.Never,
		"HOSTS = none":                            result.Never,
	} {
		for _, rules := range []string{queueSection(fields), queueRecord("q", strings.ReplaceAll(fields, " =", ":"))} {
			for _, options := range []string{"-n 60", "-n 41 -R 'span[hosts=1]'", `-R "select[hname=='far']"`} {
				r := planAndShare(t, planner.Input{Job: "bsub -q q " + options + " x", Hosts: everyHost, Policy: rules})
				assert.Equal(t, []any{result.Pends, outlook}, []any{r.Verdict, r.Outlook}, "%s in %s", options, rules)
			}
		}
	}
	r := planner.Plan(planner.Input{Job: "bsub -q q -m far x", Hosts: everyHost, Policy: queueSection("SNDJOBS_TO = a@b")})
	assert.Equal(t, result.Unknown, r.Outlook, r.Summary)
}

func TestTheLastLinesOfAQueueAreItsOwn(t *testing.T) {
	for _, tail := range []string{
		"", "Maximum slot reservation time: 7200 seconds", "Maximum resource reservation time: 60 seconds",
		"RERUNNABLE :  yes", "POST_EXEC:  /opt/clean 4", "JOB_CONTROLS:\n    SUSPEND:    SIGTSTP\n    TERMINATE:  bkill 9",
		"ADMIN ACTION COMMENT: \"back at 9\"", "PREEMPTION:  PREEMPTABLE[high]\nREQUEUE_EXIT_VALUES:  99 100",
		"CHKPNTDIR : /scratch\nCHKPNTPERIOD : 15", "Automatically rerunnable", "SLOT_SHARE: 50%\nSLOT_POOL: a",
	} {
		queue := "QUEUE: q\n  -- None.\n\nUSERS: all\nHOSTS:  all\nRES_REQ:  span[ptile=3]\n" + tail + "\n"
		for _, hosts := range []string{rowanSlots + "\n" + queue, queue + rowanSlots, "host slots\nrowan3 38\n" + queue} {
			in := planner.Input{Job: "bsub -q q -n 6 x", Hosts: hosts}
			assert.Len(t, planner.Load(in).Hosts().Hosts, 1, hosts)
			assert.Equal(t, result.Pends, planner.Plan(in).Verdict, "with no setting, the queue's span binds: %s", hosts)
		}
	}
}

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}
