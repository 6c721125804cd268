package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
)

const (
	recordings = "../../testdata/recorded"
	states     = recordings + "/rules/states-backlog.txt"
)

// apart runs a command, and keeps its two outputs apart.
func apart(stdin string, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(args, strings.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}

// recordedClusters gives each recording as a cluster file. Two states have a file for each command, which are joined.
func recordedClusters(t *testing.T) map[string]string {
	paths := map[string]string{}
	require.NoError(t, filepath.WalkDir(recordings, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".txt" {
			paths[strings.TrimPrefix(path, recordings+"/")] = path
		}
		return err
	}))
	for _, state := range []string{"fragmented", "reserved"} {
		var log string
		for _, command := range []string{"bhosts -w", "lshosts -w", "lsload -l", "bhosts -l", "bqueues -l", "bjobs -l"} {
			output, err := os.ReadFile(filepath.Join(recordings, state, strings.ReplaceAll(command, " ", "")+".txt"))
			require.NoError(t, err)
			log += "$ " + command + "\n" + string(output)
		}
		paths[state] = fileWith(t, state+".txt", log)
	}
	return paths
}

var ourWords = regexp.MustCompile(`(?i)\bpaste|\btables?\b|cluster file|\b(cluster|hosts|job|policy|workload):\d+`)

func TestEveryRecordedPendingJobGetsAShortAnswerInPlainWords(t *testing.T) {
	answered := 0
	for name, path := range recordedClusters(t) {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		jobs, _ := planner.Load(planner.Input{Hosts: string(text)}).FindJobs("", "", 1000)
		if testing.Short() {
			jobs = jobs[:min(len(jobs), 12)]
		}
		for _, job := range jobs {
			answered++
			_, short, _ := apart("", "why", job.ID, "--cluster", path)
			_, reply, _ := apart("", "why", job.ID, "--cluster", path, "--ticket")
			where := name + ", job " + job.ID + ":\n"
			assert.Regexp(t, `^(Pends|Fits now|Accepted)\b`, short, where)
			assert.LessOrEqual(t, strings.Count(short, "\n"), 8, where+short)
			assert.LessOrEqual(t, utf8.RuneCountInString(short), 700, where+short)
			assert.NotContains(t, short, "…\n", where+"the headline is cut")
			assert.Contains(t, reply, "Hello,", where)
			assert.Empty(t, ourWords.FindString(strings.ReplaceAll(short+reply, path, "")), where+short+reply)
		}
	}
	assert.Greater(t, answered, 150)
}

// followMore runs the command of an answer's last line, whose words need no quotes but the outer ones.
func followMore(t *testing.T, answer string) string {
	_, line, found := strings.Cut(answer, "\nMore: spanplan ")
	require.True(t, found, answer)
	_, output, _ := apart("", strings.Fields(strings.ReplaceAll(line, "'", ""))...)
	return output
}

func TestMoreGivesTheWholeAnswerToTheSameQuestion(t *testing.T) {
	for short, whole := range map[string]string{
		"why 595 --set unit=GB --set reserve=task --no-time --cluster " + backlog: "--full",
		"why --cluster " + states + " -- 993[4]":                                  "--full",
		"plan --brief --job-id 595 " + backlog:                                    "",
		"plan --brief -n 9 -R span[hosts=1] --hosts " + recorded + "bhosts.txt":   "",
		"plan --brief --cluster " + backlog + " --user bo -- bsub -n 8 -q capped": "",
	} {
		_, answer, _ := apart("", strings.Fields(short)...)
		args := strings.Fields(strings.Replace(strings.Replace(short, "--brief", "", 1), " ", " "+whole+" ", 1))
		_, want, _ := apart("", args...)
		assert.Contains(t, want, "\nDialect ", short)
		assert.Equal(t, want, followMore(t, answer), short)
		headline, _, _ := strings.Cut(answer, "\n")
		assert.True(t, strings.HasPrefix(want, headline+"\n"), "both have one headline: "+short)
	}
	_, answer, _ := apart("3,3", "plan", "--brief", "-n", "9", "--hosts", "-")
	assert.Contains(t, answer, "More: run it again without --brief\n", "a pipe cannot be read twice")

	_, answer, _ = apart("", "why", "--user", "bo", "--cluster", backlog)
	assert.Contains(t, followMore(t, answer), "Pends: job 594 needs 24 slots")
}

func TestWhyWithoutAnIDAnswersForTheUser(t *testing.T) {
	t.Setenv("USER", "bo")
	for args, want := range map[string]struct {
		status int
		says   string
	}{
		"--cluster " + backlog:                               {1, "Of 2 pending jobs of bo, 1 will never start and 1 waits."},
		"--no-time --cluster " + backlog:                     {1, "Will never start: job 594.\n"},
		"--fail-on never --cluster " + backlog:               {1, "bmod -n 3 594"},
		"--fail-on never --user cy --cluster " + backlog:     {0, "Waiting: jobs 591 and 596.\n"},
		"--user zed --cluster " + backlog:                    {0, "No job of zed is pending."},
		"--ticket --cluster " + backlog:                      {1, "2 jobs of yours cannot start right now."},
		"--user ana --cluster " + earlier:                    {1, "array 38 (6 pending)"},
		"--user di --cluster " + earlier:                     {1, "It would start about 16:35"},
		"--user di --cluster " + states:                      {1, "array 993 (3 pending, 2 running)"},
		"--cluster " + recordings + "/fragmented/bhosts.txt": {2, "Cannot read the input"},
		"--json --cluster " + backlog:                        {1, `{"id":"594","user":"bo"`},
		"--trace --cluster " + backlog:                       {2, "need a job's id"},
		"594 --user bo --cluster " + backlog:                 {2, "not both"},
		"594 --full --ticket --cluster " + backlog:           {2, "[full ticket]"},
	} {
		status, output := spanplan("", strings.Fields("why "+args)...)
		assert.Equal(t, want.status, status, args)
		assert.Contains(t, output, want.says, args)
		assert.NotRegexp(t, `(jobs? |"id":")593`, output, "that is another user's job")
	}
	t.Setenv("USER", "")
	_, output := spanplan("", "why", "--cluster", backlog)
	assert.Contains(t, output, "$USER is not set")
}

func element(id, tasks string) string {
	return "Job <" + id + ">, User <ana>, Project <default>, Status <PEND>, Queue <normal>, Command <./a>\n" +
		"Mon Mar  2 09:00:00: Submitted from host <n01>, CWD <$HOME>, " + tasks + " Task(s);\n" +
		strings.Repeat("-", 78) + "\n\n"
}

func TestACommandForAnArrayChangesTheElementsThatItIsAbout(t *testing.T) {
	const hosts = "$ cat hosts\nhost maxslots slots\nn01 8 8\n$ bjobs -u all -l\n\n"
	alike := fileWith(t, "alike.txt", hosts+element("77[1]", "12")+element("77[2]", "12"))
	for _, args := range [][]string{{"--user", "ana"}, {"77"}} {
		_, output, _ := apart("", append([]string{"why", "--cluster", alike}, args...)...)
		assert.Contains(t, output, "bmod -n 8 77 ")
		assert.Contains(t, output, "2 pending")
	}
	mixed := fileWith(t, "mixed.txt", hosts+element("77[1]", "2")+element("77[2]", "12"))
	_, output, _ := apart("", "why", "--user", "ana", "--cluster", mixed)
	assert.Contains(t, output, "Will never start: 1 element of array 77 (2 pending).")
	assert.Contains(t, output, "bmod -n 8 '77[2]' ")
}

func TestNoOtherQueueLiftsTheLimitOfAnArray(t *testing.T) {
	_, output, _ := apart("", "why", "993", "--cluster", states)
	assert.Contains(t, output, "3 pending, 2 running")
	assert.NotContains(t, output, "bswitch")
}

func TestARunningJobIsSaidToRun(t *testing.T) {
	status, output, _ := apart("", "why", "3", "--cluster", earlier)
	assert.Equal(t, 0, status)
	assert.Regexp(t, `^Running: job 3 .* on n02, since 16:30; it (waited|started)`, output)

	status, output, _ = apart("", "why", "556", "--cluster", backlog)
	assert.Equal(t, 0, status)
	assert.Regexp(t, `^Running: job 556 .* on n0\d`, output, "a row of bjobs is enough")
}

func TestOnlyTheReplyGoesToTheStandardOutput(t *testing.T) {
	const hosts = "host maxslots slots maxmem mem\na 8 8 64G 64G"
	_, reply, doubts := apart(hosts, "plan", "--hosts", "-", "-R", "rusage[mem=9000000]", "--ticket")
	assert.Regexp(t, `^Hello,\n`, reply)
	assert.Regexp(t, `^Before you send this:\n  - .*unit`, doubts)

	_, reply, doubts = apart(hosts, "plan", "--hosts", "-", "-n", "2", "--ticket")
	assert.Regexp(t, `^Hello,\n`, reply)
	assert.Empty(t, doubts)

	status, reply, problem := apart("a four", "plan", "--hosts", "-", "-n", "2", "--ticket")
	assert.Equal(t, 2, status)
	assert.Empty(t, reply)
	assert.Contains(t, problem, "hosts:1:1: error")
}
