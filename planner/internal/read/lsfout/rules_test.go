package lsfout

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
)

const fullQueue = `QUEUE: q
PRIO NICE STATUS MAX JL/U JL/P JL/H NJOBS PEND RUN SSUSP USUSP RSV
 30 0 Open:Active - - - - 0 0 0 0 0 0
%s
USERS: all
`

// TestNoFieldOfAQueueIsLost sets each field in turn. One that leaves the queue as it was must be known not to bear on a start.
func TestNoFieldOfAQueueIsLost(t *testing.T) {
	cannotAffectAStart := []string{
		"NICE", "NJOBS", "PEND", "POST_EXEC", "JOB_STARTER", "REQUEUE_EXIT_VALUES", "STOP_COND", "CORELIMIT", "loadStop", "FAIRSHARE",
		"PREEMPTABLE", "default MEMLIMIT",
	}
	rulesOf := func(text string) policy.Queue {
		site, report := read(text)
		require.Empty(t, report.Remarks, text)
		queue := site.Queues[0].Queue
		queue.StatusAt = source.Range{}
		return queue
	}
	plain := fmt.Sprintf(fullQueue, "")
	variants := map[string]string{"USERS": strings.Replace(plain, "USERS: all", "USERS: ana", 1)}
	lines := strings.Split(plain, "\n")
	for i, heading := range strings.Fields(lines[1]) {
		values := strings.Fields(lines[2])
		values[i] = phrase.If(heading == "STATUS", "Open:Inact_Win", "7")
		variants[heading] = strings.Replace(plain, lines[2], strings.Join(values, " "), 1)
	}
	for field, lines := range map[string]string{
		"HOSTS": "HOSTS: a", "RES_REQ": "RES_REQ: ssd", "GPU_REQ": "GPU_REQ: num=1", "ADMINISTRATORS": "ADMINISTRATORS: cy",
		"RESRSV_LIMIT": "RESRSV_LIMIT: [mem=5]", "JOB_SIZE_LIST": "JOB_SIZE_LIST: 4 8", "HOSTLIMIT_PER_JOB": "HOSTLIMIT_PER_JOB: 2",
		"DISPATCH_WINDOW": "DISPATCH_WINDOW: 1:00-5:00", "RUN_WINDOW": "RUN_WINDOW: 1:00-5:00", "USER_SHARES": "USER_SHARES: [ana, 1]",
		"PRE_EXEC": "PRE_EXEC: x", "POST_EXEC": "POST_EXEC: x", "JOB_STARTER": "JOB_STARTER: x", "STOP_COND": "STOP_COND: x",
		"REQUEUE_EXIT_VALUES": "REQUEUE_EXIT_VALUES: 9", "SLOT_POOL": "SLOT_POOL: a", "a field of tomorrow": "NEW_RULE: 3",
		"RUNLIMIT": " RUNLIMIT\n 5.0 min", "MEMLIMIT": " MEMLIMIT\n 5 G", "TASKLIMIT": " TASKLIMIT\n 4", "CORELIMIT": " CORELIMIT\n 0 M",
		"a limit of tomorrow": " NEWLIMIT\n 4", "RUNLIMIT on the heading's line": "MAXIMUM LIMITS: RUNLIMIT\n 5.0 min",
		"default RUNLIMIT": "DEFAULT LIMITS:\n RUNLIMIT\n 5.0 min", "default MEMLIMIT": "DEFAULT LIMITS:\n MEMLIMIT\n 5 G",
		"loadSched": "  r1m mem\n loadSched - 4G", "loadStop": "  r1m mem\n loadStop - 4G",
		"EXCLUSIVE": "SCHEDULING POLICIES: EXCLUSIVE", "NO_INTERACTIVE": "SCHEDULING POLICIES: NO_INTERACTIVE",
		"FAIRSHARE": "SCHEDULING POLICIES: FAIRSHARE", "a policy of tomorrow": "SCHEDULING POLICIES: NEW_POLICY",
		"PREEMPTIVE": "PREEMPTION: PREEMPTIVE[low]", "PREEMPTABLE": "PREEMPTION: PREEMPTABLE",
		"slot reservation": "Maximum slot reservation time: 60 seconds",
	} {
		variants[field] = fmt.Sprintf(fullQueue, lines)
	}
	for field, text := range variants {
		lost := reflect.DeepEqual(rulesOf(plain), rulesOf(text))
		assert.Equal(t, slices.Contains(cannotAffectAStart, field), lost, field)
	}
	assert.Equal(t, []string{"NEW_RULE"}, rulesOf(variants["a field of tomorrow"]).NotChecked)
}

func TestNoFieldOfAUserIsLost(t *testing.T) {
	const header = "USER/GROUP JL/P MAX NJOBS PEND RUN SSUSP USUSP RSV MPEND PJOBS MPJOBS"
	// Pending jobs hold nothing, so their counts matter only beside a limit on them.
	cannotAffectAStart := []string{"NJOBS", "PEND", "PJOBS"}
	rowWith := func(column int) policy.UserLimit {
		values := strings.Fields("ana - - 0 0 0 0 0 0 - 0 -")
		if column > 0 {
			values[column] = "7"
		}
		site, _ := read(header + "\n" + strings.Join(values, " "))
		return site.Users[0]
	}
	for column, field := range strings.Fields(header)[1:] {
		assert.Equal(t, slices.Contains(cannotAffectAStart, field), reflect.DeepEqual(rowWith(0), rowWith(column+1)), field)
	}
}

func TestPlainBqueuesCountsReservedSlots(t *testing.T) {
	site, _ := read("QUEUE_NAME PRIO STATUS MAX JL/U JL/P JL/H NJOBS PEND RUN SUSP\nq 1 Open:Active 20 - - - 30 15 10 1")
	assert.Equal(t, amount.Of(15), *site.Queues[0].InUse)
}

func TestBlimits(t *testing.T) {
	site, report := read(`INTERNAL RESOURCE LIMITS:

NAME   USERS     QUEUES   HOSTS   PROJECTS   SLOTS   MEM   JOBS
cap1   ana eve   short    -       -          12/64   -     -/9

EXTERNAL RESOURCE LIMITS:

NAME   USERS   QUEUES   HOSTS   LIC_PROJECTS   ngpus_physical
cap3   eve     gpu      grp/    lp             3/6`)
	require.Empty(t, report.Remarks)
	var got []string
	for _, rule := range site.Limits {
		got = append(got,
			fmt.Sprint(rule.Name, rule.Users.Names, rule.Hosts.Names, rule.Resource, " ", *rule.Held, rule.Amount, rule.Unchecked))
	}
	assert.Equal(t, []string{"cap1[ana eve] []slots 12 64 false", "cap1[ana eve] []jobs 0 9 false", "cap3[eve] [grp/]gpus 3 6 true"}, got)
}

func TestReservationsRunOnOverLines(t *testing.T) {
	site, _ := read("RSVID TYPE USER NCPUS RSV_HOSTS TIME_WINDOW\nana#0 user ana 0 / 96 n1:0 / 64 5:18:0-5:20:0 *\n         n2:0/32")
	require.Len(t, site.Reservations, 1)
	assert.Equal(t, []string{"n1", "n2"}, site.Reservations[0].Hosts)
}

func TestRulesOfHosts(t *testing.T) {
	c := hosts(t, bhostsHeader+"a ok 2 8 0 0 0 0 0\nHOST a\nSTATUS MAX\nok 8\n  ut mem\n loadSched 80% -\n"+
		"HOST_NAME NGPUS NGPUS_SHARED_AVAIL NGPUS_EXCL_AVAIL\na 4 3 1\nHOST_NAME status r15s r1m ngpus_physical\na ok 0 0 4")
	assert.Equal(t, amounts(2), c.SlotsPerUser)
	assert.Equal(t, map[string][]amount.Amount{"ut": {amount.One * 8 / 10}}, c.Thresholds)
	assert.Equal(t, &cluster.Resource{Free: amounts(1), Total: amounts(4)}, c.Resources["gpus"])
	assert.Equal(t, amounts(3), c.SharedGPUs)
	assert.True(t, c.SharingKnown)
}

func TestEveryFormOfBjobsGivesTheSameRunningJob(t *testing.T) {
	for _, text := range []string{
		"JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME\n7 ana RUN q h 4*a:2*b my run[3] Mar  2 08:00",
		"JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME\n7 ana RUN q h 4*a *run[3] Mar  2 08:00\n          2*b",
		"JOBID JOB_NAME USER SUBMIT_TIME STAT QUEUE EXEC_HOST TIME_LEFT\n7 my run[3] ana Mar  2 08:00 RUN q 4*a:2*b 1:30 L",
		"USER^JOBID^JOBINDEX^STAT^QUEUE^EXEC_HOST\nana^7^3^RUN^q^4*a:2*b",
		"Job <7[3]>, User <ana>, Status <RUN>, Queue <q>, Command <x>\n" +
			"Mon Mar  2 08:00:00: [3] Started 3 Task(s) on Host(s) <2*a> <1*b>, Allocated 6 Slot(s) on Host(s) <4*a> <2*b>, Home <h>;",
	} {
		site, report := read(text)
		assert.Empty(t, report.Remarks, text)
		require.Len(t, site.Jobs, 1, text)
		j := site.Jobs[0]
		assert.Equal(t, []string{"7[3]", "ana", "RUN", "q", "4*a:2*b"}, []string{j.ID, j.User, string(j.Status), j.Option("-q"), j.Hosts},
			text)
	}
}
