package planner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// wrapped cuts a line as bjobs -l does.
func wrapped(line string, margin, indent int) string {
	var lines []string
	for len(line) > margin {
		lines = append(lines, line[:margin])
		line = strings.Repeat(" ", indent) + line[margin:]
	}
	return strings.Join(append(lines, line), "\n")
}

func TestARecordReadsTheSameWhereverItIsWrapped(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		stamp := rapid.SampledFrom([]string{"Wed Mar  4 09:15:02: ", "Wed Mar  4 09:15:02 2026: "}).Draw(t, "stamp")
		margin := rapid.IntRange(50, 140).Draw(t, "margin")
		path := strings.Repeat("d", rapid.IntRange(1, 60).Draw(t, "path"))
		tasks := rapid.IntRange(1, 4096).Draw(t, "tasks")
		request := "select[mem>480 && type==X86_64] rusage[mem=480:lic=2] span[ptile=8] same[model]"
		lines := []string{
			"Job <7>, Job Name <" + path + ">, User <dee>, Project <lab>, Status <PEND>, Queue <general>, Command <./solve -n 3>",
			fmt.Sprintf("%sSubmitted from host <login1>, CWD </%s>, %d Task(s), Requested Resources <%s>, Specified Hosts <a>, <b>;",
				stamp, path, tasks, request),
			" RESOURCE REQUIREMENT DETAILS:",
			" Combined: order[r15s:pg] " + request,
		}
		want := planner.Plan(planner.Input{Job: strings.Join(lines, "\n")}).Request
		require.Equal(t, tasks, want.Min)
		for i := range lines {
			lines[i] = wrapped(lines[i], margin, len(stamp))
		}
		text := strings.Join(lines, "\n")
		require.Equal(t, want, planner.Plan(planner.Input{Job: text}).Request, text)
	})
}

var blocksOfOneCluster = []struct{ command, output string }{
	{"bhosts -w", "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\na ok - 8 2 2 0 0 0\nb ok 6 8 0 0 0 0 0\nc ok - 8 0 0 0 0 0"},
	{"lshosts -w", "HOST_NAME type model cpuf ncpus maxmem maxswp server RESOURCES\n" +
		"a X M 1.0 8 64G 2G Yes (ssd)\nb X M 1.0 8 64G 2G Yes (ssd)\nc X M 1.0 8 64G 2G Yes ()"},
	{"bmgroup -w", "GROUP_NAME HOSTS\nfast a b c"},
	{"bqueues -l q", "QUEUE: q\n TASKLIMIT\n 32\nUSERS: lab/\nHOSTS:  fast/\nRES_REQ:  select[ssd]"},
	{"bugroup -w", "GROUP_NAME USERS\nlab ana bo"},
	{"busers all", "USER/GROUP JL/P MAX NJOBS PEND RUN SSUSP USUSP RSV\nana - 13 2 0 2 0 0 0"},
	{"blimits -c", "Begin Limit\nNAME = each\nPER_HOST = all\nSLOTS = 7\nEnd Limit"},
	{"bjobs -u all -w", "JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME\n1 ana RUN q a 2*a x Mar 2 08:00"},
	{"lsid", "My cluster name is c1"},
}

func TestBlocksGiveOneAnswerInAnyOrderAndAnyBox(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		tasks := rapid.SampledFrom([]string{"4,32", "12"}).Draw(t, "tasks")
		in := planner.Input{Job: "bsub -q q -n " + tasks + " run\n", User: "ana"}
		boxes := []*string{&in.Job, &in.Hosts, &in.Policy, &in.Workload}
		for _, block := range rapid.Permutation(blocksOfOneCluster).Draw(t, "order") {
			box := boxes[rapid.IntRange(0, 3).Draw(t, "box")]
			if prompt := rapid.SampledFrom([]string{"", "$ ", "[ana@hub ~]$ "}).Draw(t, "prompt"); prompt != "" {
				*box += prompt + block.command + "\n"
			} else if strings.Contains(*box, "$ ") {
				// Under a prompt, all is that command's.
				*box += "$ cat log\n"
			}
			*box += block.output + rapid.SampledFrom([]string{"\n", "\n\n"}).Draw(t, "end")
		}
		r := planner.Plan(in)
		if tasks == "12" {
			require.Equal(t, result.Pends, r.Verdict, "%s\n%+v", r.Summary, in)
			require.Equal(t, "user-limit", r.Reason.Code, "%+v", in)
		} else {
			require.ElementsMatch(t, []result.Part{{Host: "a", Tasks: 5}, {Host: "b", Tasks: 6}}, r.Placement, "%s\n%+v", r.Summary, in)
		}
	})
}

func TestAnEditLeavesEveryOtherWordAsItWas(t *testing.T) {
	others := []string{
		`-J 'Bo’s run'`, `-o "out.%J"`, `-e it\'s`, `-cwd "$HOME/a b"`, `-Ep 'echo “$(date)”'`, `-R "select[type=='X']"`,
		`-R 'rusage[mem=1G]'`, `-W 1:00`, `-ti`, `-q  q`,
	}
	checkProperty(t, func(t *rapid.T) {
		words := rapid.SliceOfDistinct(rapid.SampledFrom(others), rapid.ID).Draw(t, "others")
		quote := rapid.SampledFrom([]string{"'", `"`}).Draw(t, "quote")
		words = slices.Concat(words, []string{"-n TASKS", "-R " + quote + "order[slots]  span[SPAN:gtile=1]" + quote})
		words = rapid.Permutation(words).Draw(t, "order")
		form := "bsub " + strings.Join(words, " ") + ` ./run 'it’s $(cmd)' > log`
		if rapid.Bool().Draw(t, "script") {
			form = "#!/bin/sh\n#BSUB " + strings.Join(words, " # why\n#BSUB ") + "\n./run “x”\n"
		}
		size := rapid.IntRange(1, 9).Draw(t, "size")
		before := strings.NewReplacer("TASKS", "40", "SPAN", "ptile=20").Replace(form)
		want := strings.NewReplacer("TASKS", "9,18", "SPAN", fmt.Sprint("ptile=", size)).Replace(form)
		require.Equal(t, want, planner.Adjust(before, result.Controls{Min: 9, Max: 18, Span: "ptile", Size: size}))
	})
}

func TestAReplacementLeavesTheJobValid(t *testing.T) {
	for job, want := range map[string]string{
		"bsub -R 'span[hosts=1}' run": "bsub -R 'span[hosts=1]' run",
		"bsub -n 4, 8 run":            "bsub -n 4,8 run",
	} {
		d := planner.Plan(planner.Input{Job: job}).Diagnostics[0]
		require.NotNil(t, d.Replacement, job)
		assert.Equal(t, want, job[:d.Column-1]+*d.Replacement+job[d.EndColumn-1:])
	}
}

func TestOnlyVariablesThatTheShellWouldFillAreFilled(t *testing.T) {
	for job, tasks := range map[string]int{
		"N=6\nbsub -n $N run":                  6,
		"N=6; bsub -n \"${N}\" run":            6,
		"N=6\nbsub <<END\n#BSUB -n $N\nx\nEND": 6,
		"N=6\nbsub -n '$N' run":                0,
		"N=6\n#BSUB -n $N\nrun":                0,
		"N=$(nproc)\nbsub -n $N run":           0,
	} {
		r := planner.Plan(planner.Input{Job: job, Hosts: "a 8"})
		assert.Equal(t, tasks, r.Tasks, job)
		assert.Equal(t, tasks == 0, r.Verdict == result.Invalid, job)
	}
}
