package planner_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/bridge"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAnonymizeKeepsAReservation(t *testing.T) {
	anonymous, _ := planner.Anonymize(planner.Input{Job: "qsub -pe mpi 2-4 -R y -l h_rt=7200 /home/ana/run"})
	assert.Equal(t, "qsub -pe name1 2-4 -R y -l h_rt=7200", anonymous.Job)
}

func TestAnonymizeLeavesNoName(t *testing.T) {
	anonymous, ok := planner.Anonymize(planner.Input{
		Job: `[secretana@secretlogin ~]$ bsub -u secretana@x.org -J secretjob -m "secret01+2 secretfar" ` +
			`-R "select[hname!='secret02' && hname!=secretgone]" /home/secretana/run`,
		Hosts: "[secretana@secretlogin ~]$ cat hosts\nhost slots\nsecret[01-03] 4\n\n" +
			"GROUP_NAME HOSTS\ngrp secret01 secretelse\n\n" +
			"QUEUE: pasted\nUSERS: secretdee\nHOSTS: secret03 grp/",
		Policy:   "default_queue: q\nuser_groups: {chem: [secretana, secretbo]}\nqueues: [{name: q, hosts: [\"secret[01-04]\"]}]",
		Workload: "job user hosts\n1 secretcy 2*secret01:1*secretaway",
		User:     "secretana",
	})
	require.True(t, ok)
	assert.NotContains(t, string(encoded(t, anonymous)), "secret")
	assert.Equal(t, []result.Part{{Host: "host1", Tasks: 1}}, planner.Plan(anonymous).Placement)

	_, ok = planner.Anonymize(planner.Input{Job: "bsub", Hosts: "secret prose"})
	assert.False(t, ok, "a text that was not understood may hold names")
}

func TestAnonymizeFindsNamesInPromptsAndInOtherSpellings(t *testing.T) {
	anonymous, ok := planner.Anonymize(planner.Input{
		Job:   "[carla@login1 ~]$ bsub -P carla -q login1_q -R 'select[near_big_07]' ./a",
		Hosts: "host slots resources\nbig-07 4 near_big_07",
	})
	require.True(t, ok)
	for _, name := range []string{"carla", "login1", "big"} {
		assert.NotContains(t, string(encoded(t, anonymous)), name)
	}
	assert.Equal(t, result.Fits, planner.Plan(anonymous).Verdict)
}

func TestAnonymizeKeepsTheAnswerOfEveryCase(t *testing.T) {
	t.Parallel()
	for name, c := range sampledCases(t) {
		if _, ok := planner.Anonymize(c.Input); ok {
			// The bridge compares the answers, and refuses a copy whose answer differs.
			assert.NoError(t, share(t, c.Input, cmp.Or(c.Command, "plan")), name)
		}
	}
}

func share(t testing.TB, in planner.Input, view string) error {
	_, err := bridge.NewSession(nil)("anonymize", string(encoded(t, map[string]any{"input": in, "view": view})), "")
	return err
}

// planted has a block of every format. ‹U› is a user, ‹u› the same without a domain, and ‹H› and ‹G› are hosts.
var planted = map[string]string{
	"a plain table": "host,slots,maxslots,owner,note,‹u›_lic\n‹H›,6,8,‹u›,box of zqnobody,3\n‹G›,8,8,zqnobody,‹H›,3",
	"bhosts":        "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\n‹H› ok 6 8 2 2 0 0 0\n‹G› ok - 8 0 0 0 0 0",
	"lshosts": "HOST_NAME type model cpuf ncpus maxmem maxswp server RESOURCES\n‹H› X ‹u›PC 1.0 8 64G 2G Yes (ssd for_‹u›)\n" +
		"‹G› X M 1.0 8 64G 2G Yes (!‹u›_only)",
	"lsload": "HOST_NAME status r15s r1m r15m ut pg ls it tmp swp mem\n‹H› ok 0 0 0 1% 0 0 0 1G 1G 9G\n‹G› ok 0 0 0 1% 0 0 0 1G 1G 9G",
	"bhosts -l": "HOST  ‹H›\nSTATUS CPUF JL/U MAX NJOBS RUN SSUSP USUSP RSV DISPATCH_WINDOW\nok 1.0 6 8 2 2 0 0 0 -\n" +
		" ADMIN ACTION COMMENT: \"ask zqnobody\"",
	"bhosts -s":              "RESOURCE TOTAL RESERVED LOCATION\n‹u›_pool 3 1 ‹H› ‹G›",
	"bhosts -gpu":            "HOST_NAME ID MODEL MUSED MRSV NJOBS RUN SUSP RSV\n‹H› 0 TeslaV100 0M 0M 0 0 0 0",
	"bhosts with GPU counts": "HOST_NAME NGPUS NGPUS_SHARED_AVAIL NGPUS_EXCL_AVAIL\n‹H› 2 2 1",
	"bmgroup":                "GROUP_NAME HOSTS\n‹u›_hosts ‹H› ‹G› zqaway",
	"bmgroup -cu":            "NAME TYPE HOSTS\nrack_of_‹u› rack ‹H› ‹G›",
	"brsvs":                  "RSVID TYPE USER NCPUS RSV_HOSTS TIME_WINDOW\n‹U›#0 user ‹U› 0/8 ‹G›:0/8 1:0-2:0",
	"lsid":                   "My cluster name is zqcluster\nMy master name is zqmaster",
	"bqueues":                "QUEUE_NAME PRIO STATUS MAX JL/U JL/P JL/H NJOBS PEND RUN SUSP\nq_‹u› 30 Open:Active 90 - - - 2 0 2 0",
	"bqueues -l": "QUEUE: q_‹u›\n  -- Ask zqnobody\nUSER_SHARES: [zqshare, 5] [default, 1]\n" +
		"SHARE_INFO_FOR: q/\n USER/GROUP SHARES PRIORITY\n" +
		"zqshare 5 1.0\nUSERS: ‹U› zqother\nHOSTS: ‹H› ‹G›+2 ~zqaway\nADMINISTRATORS: zqadmin\nPRE_EXEC: /home/zqnobody/pre\n" +
		"RES_REQ: select[hname!='zqgone' && owner!=zqstranger] order[‹u›_lic]",
	"lsload -gpuload": "HOST_NAME gpuid gpu_model gpu_error\n‹H› 0 TeslaT4 zqnobody\n  1 TeslaT4 -",
	"bhosts -gpu -l":  "HOST: ‹H›\nNGPUS NGPUS_SHARED_AVAIL NGPUS_EXCLUSIVE_AVAIL\n2 2 1\nGPU_ID JEXCL RUNJOBIDS\n0 N zqname",
	"blstat":          "FEATURE: ‹u›_lic@zqcluster\n SERVICE_DOMAIN: ZQDOMAIN\n  PROJECT SHARE OWN INUSE FREE\n  zqlab 100.0 % 0 3 9",
	"bapp -l":         "APPLICATION NAME: ‹u›_app\n -- by zqnobody\nRES_REQ: rusage[‹u›_lic=1/host]",
	"bugroup":         "GROUP_NAME USERS\n‹u›_lab ‹U› zqmate",
	"busers":          "USER/GROUP JL/P MAX NJOBS PEND RUN SSUSP USUSP RSV\n‹U› - 13 2 0 2 0 0 0\nzqmate - 4 0 0 0 0 0 0",
	"configuration":   "Begin Limit\n# for zqnobody\nNAME = cap_‹u›\nUSERS = ‹U›\nPER_HOST = ‹H›\nPROJECTS = lab/‹u›\nSLOTS = 7\nEnd Limit",
	"lsf.conf":        "$ cat lsf.conf\nLSF_TOP=/opt/zqlsf\nLSF_MASTER_LIST=\"zqmaster\"",
	"more configuration": "Begin Queue\nQUEUE_NAME = q_‹u›\nUSERS = ‹U›\nDESCRIPTION = zqnobody\nUJOB_LIMIT = 9\nEnd Queue\n" +
		"Begin HostGroup\nGROUP_NAME GROUP_MEMBER\nmost (zq* ~‹G›)\nEnd HostGroup\nBegin User\nUSER_NAME MAX_JOBS\nzqpal 3\nEnd User",
	"bjgroup":       "GROUP_NAME NJOBS PEND RUN SSUSP USUSP FINISH SLA JLIMIT OWNER\n/zqg 3 1 2 0 0 0 () 2/2 ZQOWNER\n/zqg/‹u› 0 0 0 0 0 0 () 0/- ‹U›",
	"bjobs -A":      "JOBID ARRAY_SPEC OWNER NJOBS PEND DONE RUN EXIT SSUSP USUSP PSUSP\n9 zqname[1-3 ‹U› 3 0 2 0 1 0 0 0",
	"blimits":       "NAME USERS QUEUES HOSTS PROJECTS SLOTS\nuse_‹u› ‹U› q_‹u› - - 2/64",
	"date":          "$ date\nMon Mar  2 08:20:00 UTC 2026",
	"bhpart":        "HOST_PARTITION_NAME: of_‹u›\nHOSTS: ‹H› zqaway",
	"bresources -g": "POOL_NAME TYPE STATUS TOTAL FREE GUAR_CONFIG GUAR_USED\npool_‹u› slots ok 8 4 4 2",
	"bparams":       "DEFAULT_QUEUE = q_‹u›",
	"bjobs": "JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME\n1 ‹U› RUN q_‹u› zqlogin 2*‹H› zqname Mar 2 08:00\n" +
		"2 zqlate PEND q_‹u› zqlogin zqname Mar 2 08:00\n Held for zqlate, see /home/zqnobody;\n Not enough job slot(s): ‹H›, ‹G›;",
	"bjobs -o": "JOBID|USER|STAT|JOB_NAME|PROJ_NAME|PEND_REASON\n3|‹U›|PEND|zqname|lab/‹u›|" +
		"Resource (slot) limit defined on user or user group has been reached (Limit Name: cap_‹u›, Limit Value: 7);",
	"bjobs -l": "Job <4>, Job Name <zqname>, User <‹U›>, Project <‹u›>, Status <PEND>, Queue <q_‹u›>, " +
		"Job Group </zqg>, Command </zq/run>\n" +
		"Mon Mar  2 08:15:02: Submitted from host <zqlogin>, CWD </home/zq>, 2 Task(s), Requested Resources <select[hname!=‹G›]>, " +
		"Dependency Condition <done(zqname)>, Specified Hosts <‹H›>;",
	"a job's report": "Sender: LSF System <zqadmin@‹H›>\nSubject: Job 5: <zqname> in cluster <zqcluster> Exited\n" +
		"Job <zqname> was submitted from host <zqlogin> by user <‹U›>.\n" +
		"Job was executed on host(s) <2*‹H›>, in queue <q_‹u›>, as user <‹U›>.\n</home/zq> was used as the home directory.\n" +
		"# LSBATCH: User input\n#BSUB -o /home/zq/out\n#BSUB -m ‹H›\n#BSUB -R select[hname!=‹G›]\n/zq/run\n----------\n" +
		"TERM_OWNER: job killed by zqnobody.\nExited with exit code 130.\nThe output (if any) follows:\nzqresult",
	"a table of running jobs": "job,user,project,hosts\nzqname,‹U›,lab/‹u›,1*zqaway",
	"a policy": "user_groups: {‹u›_team: ['‹U›', zqpal]} # zqnobody\nhost_groups: {near: &‹u›_anchor [‹H›, 'zqr[1-2]']}\n" +
		"users: {'‹U›': {default_project: lab/‹u›}}\n" +
		"projects:\n- {path: lab/‹u›, description: of zqnobody, members: ['‹U›'], admins: [zqboss]}\n" +
		"limits: [{name: ‹u›_max, per_host: *‹u›_anchor, resources: {‹u›_lic: 9}}]",
}

func TestPlantedNamesAreGoneFromEveryFormat(t *testing.T) {
	// These write hosts and jobs that others in planted write too, or are the job itself.
	alike := []string{"a submission", "JSON"}
	for _, format := range planner.Formats() {
		assert.True(t, planted[format.Name] != "" || slices.Contains(alike, format.Name), "no names are planted in %s", format.Name)
	}
	checkProperty(t, func(r *rapid.T) {
		bare := rapid.SampledFrom([]string{"zqana", "ZQbo", "zq_cy"}).Draw(r, "user")
		user := fmt.Sprintf(rapid.SampledFrom([]string{"%s", "%s@zqcorp.org", `ZQCORP\%s`}).Draw(r, "domain"), bare)
		host := rapid.SampledFrom([]string{"zqn01", "zqnœud", "zqn01.zqdomain.org"}).Draw(r, "host")
		fill := strings.NewReplacer("‹U›", user, "‹u›", bare, "‹H›", host, "‹G›", "zq-other2").Replace
		in := planner.Input{User: user, Hosts: fill(planted["bhosts"])}
		in.Changes = fill("add zqnew[1-2] like ‹H›\nclose zqnew1 ‹G›")
		in.Job = fill(`[zqé@zqlogin ~]$ bsub -n 4 -J 'zqname[1-2]' -u zqé@zq.org -W 9/‹H› -m "‹H›+1 others" -b 9:00 -w 'done(zqname)' ` +
			`-R "select[hname!=‹G› && owner!='zqnobody']" -g /zqg /home/zqé/run`)
		for _, name := range rapid.SliceOfDistinct(rapid.SampledFrom(slices.Sorted(maps.Keys(planted))), rapid.ID).Draw(r, "blocks") {
			box := rapid.SampledFrom([]*string{&in.Hosts, &in.Policy, &in.Job}).Draw(r, "box")
			*box += "\n$ cat zqfile\n" + fill(planted[name]) + "\n"
		}
		anonymous, ok := planner.Anonymize(in)
		require.True(r, ok, planner.Plan(in).Summary)
		require.NotContains(r, strings.ToLower(string(encoded(t, anonymous))), "zq")
		require.NoError(r, share(t, in, "plan"), "%+v\n%+v", in, anonymous)
	})
}
