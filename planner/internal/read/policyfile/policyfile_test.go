package policyfile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
)

func read(text string) (*policy.Policy, *source.Report) {
	report := &source.Report{}
	f := New(source.Bounds{}, report)
	f.Read(text, source.Range{Input: source.Policy})
	f.CheckReferences()
	return f.Policy, report
}

func TestMergedKeysYieldToOwnOnes(t *testing.T) {
	p, report := read(`
queues:
  - &base {name: short, priority: 30, run_limit: 90m, hosts: a b, route: no}
  - {<<: *base, name: long, run_limit: 2d, task_limit: 8, share: {slots: 25%, mem: 2 GB}}
`)
	require.Empty(t, report.Remarks)
	long := p.Queue("long")
	assert.Equal(t, 30, long.Priority)
	assert.Equal(t, clock.Seconds(2*24*3600), long.RunLimit)
	assert.Equal(t, []string{"a", "b"}, long.Hosts)
	assert.True(t, long.Unrouted)
	assert.Equal(t, 8, long.TaskLimit.Max)
	assert.True(t, long.Share["slots"].Percent)
	assert.Equal(t, 2*amount.GB, long.Share["mem"].Value)
}

func TestAnEmptyPolicyHasNoFault(t *testing.T) {
	for _, text := range []string{"", "# nothing yet", "---\n", "queues:\n---\n"} {
		_, report := read(text)
		assert.Empty(t, report.Remarks, text)
	}
}

func TestAFaultPointsAtItsCause(t *testing.T) {
	for _, c := range []struct{ text, at, says string }{
		{"version: 2", "2", "reads up to version 1"},
		{"quues: []", "quues", "Did you mean queues?"},
		{"version: 1\nqueues: a: b", "queues: a: b", "not valid YAML"},
		{"version: 1\n---\nsecond", "second", "one YAML document"},
		{"queues: [{name: é, priority: high}]", "high", "A whole number"},
		{"queues: [{name: a}, {name: a}]", "{name: a}]", "defined twice"},
		{"queues: [{name: a, res_req: 'span[host=1]'}]", "host", "hosts"},
		{"queues: [{name: a, run_limit: soon}]", "soon", "not a length of time"},
		{"queues: [{name: a, hosts: 'n[4-1]'}]", "n[4-1]", "not a range of hosts"},
		{"queues: [{name: normal}]\ndefault_queue: norml", "norml", "Did you mean normal?"},
		{"projects: [{path: a//b}]", "a//b", "A project's path"},
		{"projects: [{path: a, share: {slots: 101%}}]", "101%", "not a share of slots"},
		{"projects: [{path: a, share: {slots: 4G}}]", "4G", "not a share of slots"},
		{"grants: [{users: ana}]", "{users", "needs users and a project"},
		{"require_run_limit: maybe", "maybe", "true or false"},
		{"queues: &a [*a]", "queues", "nests without end"},
		{strings.Repeat("- ", 201) + "x", "x", "limit of 100 levels"},
	} {
		_, report := read(c.text)
		require.Len(t, report.Errors(), 1, c.text)
		fault := report.Errors()[0]
		assert.Equal(t, strings.LastIndex(c.text, c.at), fault.At.Start, c.text)
		assert.Contains(t, fault.Message, c.says, c.text)
	}
}
