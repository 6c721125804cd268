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

const window = "--input ../../../examples/7-what-can-i-get/backfill-window.txtar"

func TestAvailable(t *testing.T) {
	t.Setenv("USER", "bo")
	for _, c := range []struct {
		stdin, line string
		status      int
		says, lacks string
	}{
		{"", window, 0, "normal  32 tasks for 30 min", "bsub -n"},
		{"", window + " --queue wide", 0, "bsub -n 128 -q wide", "normal"},
		{"", window + " --full", 0, "Queue wide", "add --queue"},
		{"", window + " --no-time", 0, "normal  nothing, unless by backfill", "Wait for"},
		{"", window + " -- bsub -W 2:00 -q normal", 0, "bsub -n 16 -q normal -W 2:00", "Queue wide"},
		{"", window + " -- bsub -W 99:00", 3, "No queue takes such a job", "Starts now"},
		{"", window + " --queue nosuch", 3, "nosuch", "Starts now"},
		{"", window + " -- bsub -R span[", 2, "error", "Starts now"},
		{"4,1", "--hosts -", 0, "4 tasks on one host", "This is for user"},
		{"", "--cluster " + backlog, 0, "This is for user bo.", "error"},
		{"", "--user ana --cluster " + backlog, 0, "This is for user ana.", "error"},
	} {
		status, output := spanplan(c.stdin, strings.Fields("available "+c.line)...)
		assert.Equal(t, c.status, status, c.line)
		assert.Contains(t, output, c.says, c.line)
		assert.NotContains(t, output, c.lacks, c.line)
	}
}

func TestAvailableAsJSON(t *testing.T) {
	_, output := spanplan("", strings.Fields("available --json "+window)...)
	var a result.Available
	require.NoError(t, json.Unmarshal([]byte(output), &a))
	assert.Equal(t, 128, a.Queues[0].Ever.Tasks.Most)
	assert.Equal(t, "bsub -n 32 -q normal -W 0:30", a.Queues[0].IfShort.Job)
	assert.Nil(t, a.Queues[1].IfShort)
}

func TestVerifyIdle(t *testing.T) {
	verify := func(cluster, example string, flags ...string) (int, string) {
		path := filepath.Join(t.TempDir(), "guide.md")
		require.NoError(t, os.WriteFile(path, []byte("```plan\n"+example+"\n```\n"), 0o644))
		return spanplan("", append([]string{"verify", path, "--cluster", cluster}, flags...)...)
	}
	const fits = "\n-- want --\nverdict: fits\nstart: now"
	for why, c := range map[string]struct{ cluster, job string }{
		"hosts are busy":       {earlier, "bsub -n 64 -q normal"},
		"a host must be empty": {earlier, "bsub -n 32 -q normal -R 'span[ptile=16]'"},
		"a limit is in use":    {backlog, "bsub -n 8\n-- user --\nbo"},
	} {
		status, output := verify(c.cluster, "-- job --\n"+c.job+fits)
		assert.Equal(t, 1, status, why+output)
		status, output = verify(c.cluster, "-- job --\n"+c.job+fits, "--idle")
		assert.Equal(t, 0, status, why+output)
	}

	status, output := verify(earlier, "-- job --\nbsub -n 65 -q normal"+fits, "--idle")
	assert.Equal(t, 1, status, "what can never start still fails: "+output)
	const ownHosts = "-- job --\nbsub -m x\n-- hosts --\nhost maxslots slots\nx 4 0\n-- want --\nverdict: pends"
	status, output = verify(earlier, ownHosts, "--idle")
	assert.Equal(t, 0, status, "an example's own hosts stay as they are: "+output)

	status, output = spanplan("", "verify", "--idle", "guide.md")
	assert.Equal(t, 2, status)
	assert.Contains(t, output, "--idle needs a cluster")
}
