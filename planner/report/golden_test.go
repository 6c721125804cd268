package report_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
)

var update = flag.Bool("update", false, "write the golden files anew")

const goldenFolder = "testdata/golden"

// TestWords pins the sentences. After a change of wording, run
//
//	go test ./planner/report -update
//
// and read the difference as a user would.
func TestWords(t *testing.T) {
	scenarios := scenariosByGolden(t)
	if *update {
		require.NoError(t, os.RemoveAll(goldenFolder))
	}
	for golden, path := range scenarios {
		t.Run(strings.TrimPrefix(golden, goldenFolder+"/"), func(t *testing.T) {
			s := readScenario(t, path)
			assert.Empty(t, s.Verify())
			got := wordsOf(s)
			if *update {
				require.NoError(t, os.MkdirAll(filepath.Dir(golden), 0o755))
				require.NoError(t, os.WriteFile(golden, got, 0o644))
			}
			want, err := os.ReadFile(golden)
			require.NoError(t, err, "-update writes a missing golden file")
			assert.Equal(t, string(want), string(got), "if the change is meant, run with -update")
		})
	}
	for _, golden := range glob(t, goldenFolder+"/*/*") {
		assert.Contains(t, scenarios, golden, "this golden file has no scenario; -update removes it")
	}
}

func TestEveryReasonHasAScenario(t *testing.T) {
	for _, cause := range explain.Causes {
		code := string(cause.Code)
		t.Run(code, func(t *testing.T) {
			s := readScenario(t, "testdata/reasons/"+code+".txtar")
			assert.Contains(t, reasonCodes(s), code)
		})
	}
}

func TestEveryVerdictHasAScenario(t *testing.T) {
	for _, verdict := range []result.Verdict{result.Fits, result.Pends, result.Rejected, result.Accepted, result.Invalid} {
		s := readScenario(t, "testdata/verdicts/"+string(verdict)+".txtar")
		assert.Equal(t, verdict, planner.Plan(s.Input).Verdict)
	}
}

// scenariosByGolden maps testdata/golden/reasons/slots.txt to testdata/reasons/slots.txtar, and so on.
func scenariosByGolden(t *testing.T) map[string]string {
	scenarios := map[string]string{}
	add := func(folder, path string) {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		golden := filepath.Join(goldenFolder, folder, name+".txt")
		require.NotContains(t, scenarios, golden, "two scenarios have the same name")
		scenarios[golden] = path
	}
	for _, path := range glob(t, "testdata/*/*.txtar") {
		add(filepath.Base(filepath.Dir(path)), path)
	}
	for _, path := range glob(t, "../../examples/*/*.txtar") {
		add("examples", path)
	}
	return scenarios
}

func glob(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths, pattern)
	return paths
}

func readScenario(t *testing.T, path string) scenario.Scenario {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	s, err := scenario.Parse(data)
	require.NoError(t, err)
	return s
}

// wordsOf is all that a user would read of a scenario.
func wordsOf(s scenario.Scenario) []byte {
	snapshot := planner.Load(s.Input)
	if s.Shown() == "triage" {
		triage := snapshot.Triage(s.Input.Job)
		plan := func(id string) result.Result { return snapshot.ForJob(id).Plan(s.Input.Job) }
		return txtar.Format(&txtar.Archive{Files: []txtar.File{
			{Name: "triage", Data: []byte(report.Triage(triage, s.Input, report.Style{}))},
			{Name: "replies", Data: []byte(report.Replies(triage, "", plan))},
			{Name: "csv", Data: []byte(report.TriageCSV(triage))},
		}})
	}
	if s.Shown() == "available" {
		available := snapshot.Available(s.Input.Job)
		text := func(full bool) []byte {
			return []byte(report.Available(available, s.Input, report.Style{}, full, "add --queue NAME, or --full"))
		}
		return txtar.Format(&txtar.Archive{Files: []txtar.File{
			{Name: "available", Data: text(false)},
			{Name: "full", Data: text(true)},
		}})
	}
	answer := snapshot.Plan(s.Input.Job)
	archive := &txtar.Archive{Files: []txtar.File{
		{Name: "brief", Data: []byte(report.Brief(snapshot.Briefly().Plan(s.Input.Job), "", report.Style{}))},
		{Name: "terminal", Data: []byte(report.Text(answer, s.Input, report.Style{}))},
		{Name: "ticket", Data: []byte(report.Doubts(answer) + report.Ticket(answer))},
	}}
	if s.IsForecast() {
		text := report.Forecast(snapshot.Forecast(s.Input.Job), s.Input, report.Style{})
		archive.Files = append(archive.Files, txtar.File{Name: "forecast", Data: []byte(text)})
	}
	return txtar.Format(archive)
}

// reasonCodes lists the codes of the reasons that wordsOf shows.
func reasonCodes(s scenario.Scenario) []string {
	var codes []string
	snapshot := planner.Load(s.Input)
	if reason := snapshot.Plan(s.Input.Job).Reason; reason != nil {
		codes = append(codes, reason.Code)
	}
	if !s.IsForecast() {
		return codes
	}
	for _, job := range snapshot.Forecast(s.Input.Job).Jobs {
		if job.Reason != nil {
			codes = append(codes, job.Reason.Code)
		}
	}
	return codes
}
