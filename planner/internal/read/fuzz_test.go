package read

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzRead runs the readers alone, which is many times faster than through a plan.
func FuzzRead(f *testing.F) {
	pastes, err := filepath.Glob("../../testdata/pastes/*")
	require.NoError(f, err)
	for _, path := range pastes {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(string(data))
	}
	for _, text := range []string{
		"$ bjgroup\nGROUP_NAME NJOBS PEND RUN SSUSP USUSP FINISH SLA JLIMIT OWNER\n/a/b 3 1 2 0 0 0 () 2/2 u\n/a 0 0 0 0 0 0 () 0/- u",
		"JOBID ARRAY_SPEC OWNER NJOBS PEND DONE RUN EXIT SSUSP USUSP PSUSP\n9 a b[1-3 u 3 0 2 0 1 0 0 0",
		"USER/GROUP JL/P MAX NJOBS PEND RUN SSUSP USUSP RSV MPEND PJOBS MPJOBS\nu - 9 7 7 0 0 0 0 7 7 7",
		"4,1", "a 4 1G\nb 2", "Title\n\nHost;Free slots;Mem (GB)\nn[1-2];4;1,5\n\nfooter",
		"| host | max | used | resources |\n|-|-|-|-|\n| a | 4 | 1 | x y |",
		`[{"host":"a","free":{"slots":1},"resources":["x"]}]`, "host,slots\n\"a\nb\",4\n\nhost  mem   type\na     1 GB",
		"job user hosts time_left mem\n1 u 2*a:b 1:30 L 1G",
		"JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME\n1 u RUN q h 2*a j Mar 2 08:00\n" +
			"     b\n2 u PEND q h j\n Why: 2 hosts;",
		"HOST: a\nNGPUS NGPUS_SHARED_AVAIL NGPUS_EXCLUSIVE_AVAIL\n2 1 0\n\nSTATIC ATTRIBUTE\nGPU_ID MODEL\n0 T4\n1 T4",
		"HOST_NAME gpuid gpu_model\na 0 T4\n  1 T4\nb - -\nHOST_NAME status ngpus gpu_shared_avg_ut\na ok 2 4%",
		"FEATURE: f\n SERVICE_DOMAIN: d\n TOTAL_INUSE: 3\n  PROJECT SHARE OWN INUSE FREE\n  p 100.0 % 0 3 9",
		"> > Job 7, User u, Status PEND, Queue q, Command x\n&gt; Wed Apr  9 07:31:18: Submitted from host h, " +
			"6 Task(s), Requested Resources , Specified Hosts a, b, Requested GPU;",
		"JOBID|STAT|NREQ_SLOT|COMBINED_RESREQ|PEND_REASON\n71|PEND|8|span[hosts=1]|Not enough job slot(s): 2 hosts;",
		"QUEUE_NAME PRIO STATUS MAX JL/U JL/P JL/H NJOBS PEND RUN SUSP\nq 30 Open:Active 9 4 - - 9 1 8 0",
		"USER/GROUP JL/P MAX NJOBS PEND RUN\ng@ - 20 14 4 10\nGROUP_NAME USERS\ng u v/",
		"Begin Limit\nNAME = c\nPER_USER = all ~u\nRESOURCE = [lic,4]\nEnd Limit\nBegin Limit\nUSERS SLOTS\n(a b) 8\nEnd Limit",
		"NAME USERS QUEUES HOSTS PROJECTS SLOTS MEM\nc u q - - 12/64 -",
		"RSVID TYPE USER NCPUS RSV_HOSTS TIME_WINDOW\nu#0 user u 0/9 a:0/9 1-2",
		"APPLICATION NAME: x\n TASKLIMIT\n 2 4\nRES_REQ: span[hosts=1]\n$ bparams -a\n DEFAULT_QUEUE = q\nMy cluster name is c",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := readAll(text, "", "")
		report := &r.report
		c := r.site.Cluster
		readAll(r.written())
		readAll("", text, text)
		for _, remark := range report.Remarks {
			require.True(t, 0 <= remark.At.Start && remark.At.Start <= remark.At.End, "%+v", remark)
		}
		if c == nil {
			return
		}
		require.Len(t, c.States, c.Len())
		for name, r := range c.Resources {
			require.True(t, r.Free == nil || len(r.Free) == c.Len(), "free %s has a value for each host", name)
			require.True(t, r.Total == nil || len(r.Total) == c.Len(), "installed %s has a value for each host", name)
		}
		for name, attribute := range c.Attributes {
			require.Len(t, attribute.Codes, c.Len(), name)
		}
	})
}
