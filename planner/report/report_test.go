package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

func TestPastedTextCannotDriveTheTerminal(t *testing.T) {
	r := result.Result{Verdict: result.Fits, Summary: "a\x1b[2J\u202Eb\tc"}
	assert.Equal(t, "a?[2J?b c\n\n", report.Text(r, planner.Input{}, report.Style{}))
	assert.Equal(t, "\x1b[1;32ma?[2J?b c\x1b[0m\n\n", report.Text(r, planner.Input{}, report.Style{Color: true}))
}

func TestACaretShowsOnlyItsSurroundings(t *testing.T) {
	padding := strings.Repeat("é", 100)
	in := planner.Input{Job: "first line\n" + padding + "here" + padding}
	at := result.Position{Input: "job", Line: 2, Column: 101, EndLine: 2, EndColumn: 105}
	lines := strings.Split(report.Text(result.Result{Reason: &result.Reason{Position: at}}, in, report.Style{}), "\n")
	shown := strings.Repeat("é", 60)
	assert.Equal(t, "    "+shown+"here"+shown, lines[1])
	assert.Equal(t, strings.Repeat(" ", 64)+"^^^^", lines[2])
}

func TestHosts(t *testing.T) {
	h := result.Hosts{
		Hosts: []result.Host{
			{Name: "a", Status: "ok", Free: map[string]float64{"slots": 2, "mem": 1536}, Attributes: map[string]string{"rack": "r1"}},
			{Name: "b", Status: "unavail", Total: map[string]float64{"slots": 8}},
		},
		Pools: []result.Pool{{Name: "lic", Free: 3}},
	}
	h.Summary = "2 hosts."
	h.Blocks = []result.Block{{Position: result.Position{Line: 3}, Text: "a table"}}
	h.Missing = []string{"types"}
	h.Capture = "lshosts -w"
	const want = `2 hosts.
Line 3: a table.

host  status   slots  mem     rack
a     ok       2      1.5 GB  r1
b     unavail  ?/8    ?       -

Amounts are free/installed, and ? is unknown.
Pool lic: 3 left, for all hosts.
Missing: types. On LSF, this captures everything:
  lshosts -w
`
	assert.Equal(t, want, report.Hosts(h, planner.Input{}, report.Style{}))
}

func TestTrace(t *testing.T) {
	r := result.Result{Summary: "Fits.", Trace: []result.Step{{Text: "one"}, {Text: "two"}}}
	r.Request.Settings = map[string]string{"dialect": "lsf"}
	assert.Equal(t, "Fits. (dialect lsf)\none\ntwo\n", report.Trace(r))
}
