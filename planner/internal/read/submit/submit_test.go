package submit

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

func readOne(t *testing.T, text string) *Submission {
	submissions := everyJob(Read(Pasted{Text: text}, nil))
	require.Len(t, submissions, 1, text)
	return submissions[0]
}

func TestEveryFormGivesTheSameJob(t *testing.T) {
	for _, text := range []string{
		`bsub -n 4,8 -R "span[ptile=2]" ./run -n 9`,
		"[ana@login ~]$ /opt/lsf/bin/bsub -n4,8 -o out \\ \r\n> -Rspan[ptile=2] > log",
		"I ran bsub –n 4,8 -R “span[ptile=2]”",
		"bsub -n 4,8 -R &amp;quot;span[ptile&#61;2]&quot;",
		"```\nbsub -n 4,8\n-R span[ptile=2]\n```",
		"#!/bin/sh\n#BSUB -n 4,8 # tasks\n  #BSUB -R 'span[ptile=2]'\n./run",
		"bsub -R span[ptile=2] < job\n#BSUB -n 4,8",
	} {
		s := readOne(t, text)
		assert.Empty(t, s.Report.Errors(), text)
		assert.Equal(t, "bsub -n 4,8 -R 'span[ptile=2]'", s.CommandLine(nil), text)
		assert.Equal(t, []int{4, 8}, []int{s.Min, s.Max}, text)
	}
}

func TestValues(t *testing.T) {
	s := readOne(t, "bsub -W 1:30/hostA -M 4GB -m 'a b+1' -x -Is -J 'w[1-9:2,12]%3' -gpu num=2/task:gmem=8g mpirun")
	assert.Empty(t, s.Report.Remarks)
	assert.Equal(t, clock.Seconds(5400), s.RunLimit)
	assert.Equal(t, "4GB", s.MemoryLimit)
	assert.Equal(t, []string{"a", "b+1"}, s.Hosts)
	assert.True(t, s.Exclusive && s.Interactive && s.RunsMPI)
	assert.Equal(t, &job.Array{Runs: []job.IndexRun{{First: 1, Last: 9, Step: 2}, {First: 12, Last: 12}}, Limit: 3}, s.Array)
	require.Len(t, s.GPU, 2)
	assert.Equal(t, "gpus=2/task gmem=8G", s.GPU[0].String()+" "+s.GPU[1].String())
}

func TestQsub(t *testing.T) {
	s := readOne(t, "qsub -cwd -N sweep -pe mpi -4 -l mem=1,h_rt=1::30 -R y run")
	assert.Equal(t, "sweep", s.Name)
	assert.Equal(t, []int{1, 4}, []int{s.Min, s.Max})
	assert.Equal(t, clock.Seconds(3630), s.RunLimit)
	assert.True(t, s.Books)
	_, ok := s.Rewrite([]job.Change{{Option: "-m", Value: "a"}})
	assert.False(t, ok, "qsub has no -m")
}

// Each case is a text, the code of its first remark, and the characters that the remark points at.
func TestARemarkPointsAtItsCause(t *testing.T) {
	for _, c := range []struct{ text, code, at string }{
		{"bsub -n $N", "unfilled", "$N"},
		{"bsub -q <queue>", "unfilled", "<queue>"},
		{"bsub -R 'span[ptile={{ n }}]'", "unfilled", "{{ n }}"},
		{"bsub -n -q a", "no-value", "-n"},
		{"bsub -n 2 -n 4", "repeated", "-n 2"},
		{"bsub -W 0", "bad-time", "0"},
		{"bsub -J a[5-1]", "bad-array", "[5-1]"},
		{"bsub -gpu num=1.5", "bad-count", "num=1.5"},
		{"bsub -R select[mem>4]", "needs-quotes", "select[mem>4]"},
		{"bsub ./run -R span[hosts=1]", "after-command", "-R span[hosts=1]"},
		{"# BSUB -n 4", "not-a-directive", "# BSUB"},
		{"#SBATCH -n 4", "other-scheduler", "#SBATCH"},
	} {
		remarks := readOne(t, c.text).Report.Remarks
		require.NotEmpty(t, remarks, c.text)
		assert.Equal(t, c.code, remarks[0].Code, c.text)
		assert.Equal(t, c.at, c.text[remarks[0].At.Start:remarks[0].At.End], c.text)
	}
}

func TestMended(t *testing.T) {
	for text, want := range map[string]string{
		"bsub -n 4-16 -W 1:30:00":    "bsub -n 4,16 -W 1:30",
		"bsub -n 8,4 -gpu 2":         "bsub -n 4,8 -gpu num=2",
		"bsub -R 'span[hosts=1] run": "bsub -R 'span[hosts=1]' run",
		"bsub -q short' run":         "bsub -q short run",
	} {
		mended, ok := readOne(t, text).Mended()
		assert.True(t, ok, text)
		assert.Equal(t, want, mended.Text)
	}
}

func TestRewriteKeepsTheRest(t *testing.T) {
	changes := []job.Change{{Option: "-n", Value: "2"}, {Option: "-q"}}
	for text, want := range map[string]string{
		"$ bsub -o 'a b' -q x –n8 run":           "$ bsub -o 'a b' -n2 run",
		"-W 5":                                   "bsub -n 2 -W 5",
		"'ssd'":                                  "bsub -n 2 -R ssd",
		"#!/bin/sh\n#BSUB -q x\n#BSUB -W 5\nrun": "#!/bin/sh\n#BSUB -n 2\n#BSUB -W 5\nrun",
		"#!/bin/sh":                              "#!/bin/sh\n#BSUB -n 2\n",
		"qsub -pe mpi 4-8 run":                   "qsub -pe mpi 2 run",
	} {
		rewritten, ok := readOne(t, text).Rewrite(changes)
		assert.True(t, ok, text)
		assert.Equal(t, want, rewritten.Text)
	}
}

func TestAQuotedWordReadsBack(t *testing.T) {
	for _, name := range []string{"plain", "a b", "it's", `it's "so"!`, `a\b;c`} {
		assert.Equal(t, name, readOne(t, "bsub -J "+phrase.ShellWord(name)).Name)
	}
}

func TestTheSubmittingLineOutranksItsScript(t *testing.T) {
	s := readOne(t, "bsub -n 2 -R span[ptile=2] < job\n#BSUB -n 8\n#BSUB -R ssd")
	assert.Equal(t, 2, s.Max)
	assert.Equal(t, "span[ptile=2]", s.Request.String())
}

func TestAChangeShowsOnlyItsOwnLines(t *testing.T) {
	changes := []job.Change{{Option: "-n", Value: "2"}, {Option: "-x"}}
	for text, want := range map[string]string{
		"$ export TOKEN=abc\n[ana@hub]$ bsub -x -n 8 run; ls\n$ date": "bsub -n 2 run",
		"#BSUB -x\n#BSUB -q a\nrun\n$ bsub -n 8 < job.sh":             "Remove the line #BSUB -x\nbsub -n 2 < job.sh",
		"#BSUB -q a\nrun": "#BSUB -n 2",
	} {
		revision, _ := readOne(t, text).Rewrite(changes)
		assert.Equal(t, want, revision.Change)
	}
}

// everyJob is the backlog, or else the one submission that holds the error.
func everyJob(jobs *Jobs) (all []*Submission) {
	backlog, general := jobs.Backlog()
	if len(backlog) == 0 {
		return []*Submission{jobs.Chosen()}
	}
	for _, entry := range backlog {
		all = append(all, entry.Read())
	}
	all[len(all)-1].Report.Merge(general)
	return all
}
