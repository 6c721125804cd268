package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/result"
)

const backlog = "../../testdata/recorded/rules/s2-backlog.txt"

const (
	earlier = "../../testdata/recorded/time/order3/log.txt"
	later   = "../../testdata/recorded/time/order3/later.txt"
)

const recorded = "../../testdata/recorded/fragmented/"

func spanplan(stdin string, args ...string) (status int, output string) {
	var out strings.Builder
	status = run(args, strings.NewReader(stdin), &out, &out)
	return status, out.String()
}

func TestExitStatusAndText(t *testing.T) {
	for _, c := range []struct {
		stdin, args string
		status      int
		says        string
	}{
		{"4,1", "plan -n 5 --hosts -", 0, "min-hosts  [4,1]  fits, chosen  4*h1 1*h2"},
		{"", "plan -n 2,13 -R span[block=4]", 0, "Allowed  4, 8, 12"},
		{"4,1", "plan -n 5 --hosts - --trace", 0, "plan 1 (min-hosts) [4,1]: fits, chosen.\n  position 1 needs 4: h1, yes"},
		{"3,3,3", "plan --hosts - -- bsub -n 8 -R span[ptile=4] ./a.out", 1,
			"bsub -n 8 -R 'span[ptile=4]' ./a.out\n                       ^^^^^^^\n"},
		{"3,3,3", "plan --hosts - -n 8 -R span[ptile=4] --ticket", 1,
			"Hello,\n\nYour job would have to wait: it "},
		{"span[hosts=1]", "plan --job - -n 7 --hosts " + recorded + "bhosts-w.txt " + recorded + "lshosts.txt", 0, "7*hostC"},
		{"", "plan -R span[host=1]", 3,
			"job:1:15: error: \"host\" is not an option of span. Did you mean hosts?\n" +
				"    bsub -R 'span[host=1]'\n                  ^^^^\n"},
		{"4,1,3", "plan -n 5 --hosts - --find-host h2", 0, "h2: ok, with 1 slot free.\n  Takes 1 task."},
		{"4,1,3", "plan -n 5 --hosts - --find-host h3 --json", 0, `"room":3,"tasks":0,"code":"usable"`},
		{"4,1", "plan -n 5 --hosts - --placement", 0, "h1 4\nh2 1\n"},
		{"4,1", "plan -n 5 -R span[hosts=1] --hosts - --spans", 1, "hosts=1   pends     -      -      -       in use"},
		{"", "triage " + backlog, 0, "Of 11 pending jobs, 3 will never start"},
		{"", "triage --fail-on never " + backlog, 1, "1 job of bo, 24 slots: 594"},
		{"", "triage --fail-on always " + backlog, 2, "the only value is never"},
		{"", "triage --replies --user bo " + backlog, 0, "bmod -n 3 594"},
		{"bsub -J '=1+1'", "triage --csv -", 0, "#1,,,'=1+1,1,1,unknown,accepted"},
		{"bsub -n $N", "triage --fail-on never -", 2, "job:1: job #1: $N in -n was never filled in"},
		{"", "plan --fail-on never --job-id 595 " + backlog, 0, "Pends"},
		{"", "plan --fail-on never --job-id 594 " + backlog, 1, "Pends"},
		{"host maxmem\na 64G", "plan --fail-on never --hosts - -R rusage[mem=9000000]", 0, "unless"},
		{"host maxmem\na 64G", "plan --fail-on never --hosts - -R rusage[mem=9000000] --set unit=MB", 1, "Pends"},
		{"bsub -R 'rusage[mem=9000000]'", "triage --fail-on never - --hosts " + recorded + "lshosts-w.txt", 0, "unless"},
		{"\n", "plan -n 1 --policy -", 2, "the policy file - is empty"},
		{"a four", "plan -n 1 --hosts -", 2, "hosts:1:1: error"},
		{"4", "plan -n 1 --hosts - --set unit=XB", 2, "it takes KB, MB, GB or TB"},
		{"", "plan -n 1 --hosts -", 2, "is empty"},
		{"", "plan --hosts nosuch -n 1", 2, "nosuch"},
		{"4", "plan --job - --hosts -", 2, "only one file"},
		{"", "plan", 2, "there is no job"},
		{"", "plan -n 1 --json --ticket", 2, "json"},
		{"", "plan --jobs x", 2, "unknown flag"},
		{`{"job":"bsub","host":"4"}`, "plan --input -", 2, `unknown field "host"`},
		{"", "plan --input ../../testdata/formats/scenario-v1.txtar --user u9", 3, "not a member"},
		{"", "hosts " + recorded + "bhosts-w.txt", 0, "hostA  ok      5/16"},
		{"nothing here", "hosts -", 2, "No table of hosts"},
		{"", "forecast --input ../../../examples/5-when-will-it-start/backfill.txtar", 1, "|+++++++++++++++ "},
		{"", "forecast", 2, "there is no input: give --live"},
		{"", "forecast " + earlier, 1, "about 16:36, in 5 min"},
		{"1", "forecast --now 2026-03-02T10:00:00Z --hosts - -- bsub -b 14:00", 1, "about 14:00, in 4 h"},
		{"1", "plan -n 1 --now soon --hosts -", 2, "soon"},
		{"", "triage --when --csv " + earlier, 0, "before,start,likely_start,when,before_start"},
		{"", "why 18 --cluster " + earlier, 1, "Starts about 16:36"},
		{"", "score " + earlier + " " + later, 0, "queue 1"},
		{"", "score --names --json " + earlier + " " + later, 0, `"queue":"normal"`},
		{"", "score " + later + " " + earlier, 2, "Give the earlier one first"},
		{"", "score " + earlier, 2, "score takes two captures"},
		{"4,4", "score - " + later, 2, "the earlier capture does not say when it was taken"},
		{"", "forecast -n 1", 2, "needs hosts"},
		{"", "verify ../../../examples", 0, " passed, 0 failed"},
		{"", "--version", 0, "spanplan version"},
		{"", "completion bash", 0, "__start_spanplan"},
		{"", "__complete plan --set res", 0, "reserve=host"},
	} {
		status, output := spanplan(c.stdin, strings.Fields(c.args)...)
		assert.Equal(t, c.status, status, c.args)
		assert.Contains(t, output, c.says, c.args)
		assert.NotContains(t, output, "\x1b", "no colour off a terminal")
	}
}

func TestJSONIsPrintedWhateverTheVerdict(t *testing.T) {
	const input = `{"job":"bsub -n 6 -R 'rusage[mem=2]'","hosts":"host maxslots slots maxmem mem\na 8 4 20 10"}`
	status, output := spanplan(input, "plan", "--input", "-", "--json")
	assert.Equal(t, 1, status)
	assert.Contains(t, output, `"free_up":[{"host":"a","mem":2,"slots":2}]`)
	var r result.Result
	require.NoError(t, json.Unmarshal([]byte(output), &r))
	assert.Equal(t, []result.Release{{Host: "a", Slots: 2, Resources: map[string]float64{"mem": 2}}}, r.FreeUp)
}

func TestNoTimeLeavesOutTheStart(t *testing.T) {
	_, output := spanplan("", "why", "18", "--cluster", earlier, "--no-time")
	assert.Contains(t, output, "Pends")
	assert.NotContains(t, output, "Starts")
}

func TestALargeTableIsListedWhole(t *testing.T) {
	_, output := spanplan("n[1-40001] 4", "hosts", "-", "--json")
	var read result.Hosts
	require.NoError(t, json.Unmarshal([]byte(output), &read))
	require.Len(t, read.Hosts, 40_001)
	assert.Equal(t, "n40001", read.Hosts[40_000].Name)
}

func TestPastedTextCannotDriveTheTerminal(t *testing.T) {
	for _, args := range []string{
		"plan -n 1 --hosts -", "plan -n 1 --hosts - --placement", "plan -n 1 --hosts - --trace", "hosts -", "forecast -n 1 --hosts -",
	} {
		_, output := spanplan("host,slots\nevil\x1b]0;x\a\u202E,4", strings.Fields(args)...)
		assert.Contains(t, output, "evil?]0;x??", args)
	}
}

func TestPastedTextCannotDriveTheTerminalInAShortAnswerOrAReply(t *testing.T) {
	const input = `{"job":"bsub -n 9 -q a\u202Eb","hosts":"n1 16","policy":"queues: [{name: a\u202Eb, task_limit: 4}]"}`
	for _, flag := range []string{"--brief", "--ticket"} {
		_, output := spanplan(input, "plan", "--input", "-", flag)
		assert.Contains(t, output, "a?b", flag)
		assert.NotContains(t, output, "\u202E", flag)
	}
}

func TestVerifyFailsAndUpdates(t *testing.T) {
	path := filepath.Join(t.TempDir(), "case.txtar")
	require.NoError(t, os.WriteFile(path, []byte("-- job --\nbsub -n 2\n-- want --\nverdict: pends\n"), 0o644))
	status, output := spanplan("", "verify", path)
	assert.Equal(t, 1, status)
	assert.Contains(t, output, path+`:4: verdict: want "pends", got "accepted"`)
	spanplan("", "verify", "--update", path)
	status, _ = spanplan("", "verify", filepath.Dir(path))
	assert.Equal(t, 0, status)
}
