package submit

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// FuzzRead runs the reader alone, which is many times faster than through a plan.
func FuzzRead(f *testing.F) {
	listing, err := os.ReadFile("../../../testdata/pastes/bjobs-l.txt")
	require.NoError(f, err)
	f.Add(string(listing))
	f.Add("$ bsub -n4,8 -R\"span[ptile=2] select[hname!='a']\" \\\n -gpu num=1:gmem=1G -W 1:00 -J 'w[1-3:2]%2' -m 'a b+1' x < y")
	f.Add("#!/bin/sh\n#BSUB –n 2 # two\n# BSUB -x\n#BSUB -R “a&amp;&amp;b”\nbsub -q x < job")
	f.Add("qsub -pe m 2-4 -l h_rt=1:0:0 -R y x\n-n ${N}")
	f.Add("#$ -pe m 2")
	f.Add("**#BSUB -n 4<br>\n> \\#BSUB -R span\\[ptile=2\\] #BSUB -x\nBSUB -q a**\n<code>bsub -n 2 < x</code>")
	f.Add("It ran:\n  bsub\nprocess {\n queue = 'a'\n}\n12:00:01 DEBUG bsub call: bsub -n {threads}")
	f.Add("a=1, b='span[hosts=1]'")
	f.Add("N=4; bsub -n $N -R 'rusage[mem=9,]' x; ssh h 'bsub -n 4, 8 -ti y'\nbsub <<END\n#BSUB -n ${N}\nEND\nbmod -Rn 7")
	f.Add("$ bsub -q x a\nUse bsub -P p\nRequest aborted by esub. Job\nnot submitted.\n$ bsub b\n$ echo $?\n255")
	f.Add("## JOB NOT SUBMITTED ##\n\n1: Why.\n$ bmod -n 4 7\nUsage: bmod [-h]\n  [-x]\n$ btop 7\n7: Job has already started")
	f.Add("bsub -I a\nUser <u>: Pending job threshold reached. Retrying in 60 seconds...\nJob <1> is submitted to queue <q>.\n" +
		"<<  Not enough job slot(s): 2 hosts;\n>>\n<<Starting on a>>")
	f.Add("PENDING REASONS:\n Not enough job\n slot(s): a, b;\nSummarizing 9 pending jobs\n Why: 7 jobs\n\n Closed: 3 occurrences")
	f.Add("RES_REQ: span[ptile=2]")
	f.Add("ssd span[hosts=1]")
	f.Fuzz(func(t *testing.T, text string) {
		Read(Pasted{Text: text}, nil).Reduced(renamer.New(nil))
		Read(Pasted{Text: text}, nil).Chosen()
		for _, s := range everyJob(Read(Pasted{Text: text}, &[]resreq.Mark{})) {
			for _, remark := range s.Report.Remarks {
				at := remark.At
				require.True(t, 0 <= at.Start && at.Start <= at.End && at.End <= len(text), "%+v", remark)
			}
			s.Mended()
			s.Rewrite([]job.Change{{Option: "-R", Value: "rusage[mem=1] span[ptile=3]"}})
			s.Rewrite([]job.Change{{Option: "-n", Value: "7"}, {Option: "-R"}, {Option: "-W", Value: "1:00"}})
		}
	})
}
