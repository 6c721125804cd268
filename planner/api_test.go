package planner_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/httpapi"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// This uses each name that content/go-api.md shows, as that page does. A change here breaks programs that follow it.

func TestTheNamesOfTheManualKeepWorking(t *testing.T) {
	const pending = "Job <4410>, User <ana>, Status <PEND>, Queue <q>, Command <./a>\n" +
		"Mon Mar  2 09:00:00: Submitted from host <a>, CWD <$HOME>, 8 Task(s);\n"
	in := planner.Input{Job: "bsub -n 5", Hosts: "4,1"}
	r := planner.Plan(in)
	assert.Equal(t, "fits [{h1 4} {h2 1}]", fmt.Sprint(r.Verdict, " ", r.Placement))

	snapshot := planner.Load(planner.Input{Hosts: "host maxslots slots\na 8 4", Policy: ""})
	assert.Equal(t, result.Pends, snapshot.Plan("bsub -n 8 -R 'span[hosts=1]'").Verdict)
	later := snapshot.Forecast("bsub -n 8 -W 60\nbsub -n 2 -W 10")
	assert.Len(t, later.Jobs, 2)
	backlog := snapshot.Triage(pending)
	assert.Equal(t, "4410", backlog.Jobs[0].ID)
	one := snapshot.ForJob("4410").Plan(pending)
	assert.Equal(t, "4410", one.Request.JobID)

	assert.Nil(t, snapshot.WithoutTimes().Plan("bsub -n 2").Start)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := snapshot.PlanContext(ended, in.Job)
	assert.ErrorIs(t, err, context.Canceled)
	_, err = snapshot.ForecastContext(ended, in.Job, nil)
	assert.ErrorIs(t, err, context.Canceled)
	_, err = snapshot.TriageContext(ended, in.Job, nil)
	assert.ErrorIs(t, err, context.Canceled)

	available := snapshot.Available("")
	assert.Equal(t, "bsub -n 4", available.Queues[0].Now.Tasks.Job)
	assert.Equal(t, "#BSUB -n 4\n./a.out\n", snapshot.AskingFor("#BSUB -n 1\n./a.out\n", "bsub -n 4"))
	_, err = snapshot.AvailableContext(ended, "", planner.AvailableParts{OnlySizes: true})
	assert.ErrorIs(t, err, context.Canceled)
	idle := planner.Loader{Cluster: planner.Input{Hosts: "host maxslots slots\na 8 4"}, Idle: true}.Read()
	assert.Equal(t, result.Fits, idle.Plan("bsub -n 8").Verdict)

	parsed, err := planner.ParseInput([]byte(`{"job": "bsub -n 5"}`))
	require.NoError(t, err)
	loader := planner.Loader{Cluster: planner.Input{Hosts: "4,1"}, LittleMemory: true}
	assert.Equal(t, result.Fits, loader.Load(parsed).Plan(parsed.Job).Verdict)

	assert.Equal(t, "ptile=", planner.Assist("span[pt", 1, 8).Completions[0].Text)
	assert.Equal(t, "bsub -n 6", planner.Adjust(in.Job, result.Controls{Min: 6, Max: 6, Span: "none"}))
	assert.NotEmpty(t, snapshot.Explore("bsub -n 4", 0).Spans)
	assert.Equal(t, "a", snapshot.FindHost(in.Job, "a").Hosts[0].Name)
	anonymous, ok := planner.Anonymize(planner.Input{Job: in.Job, Hosts: "secret 8"})
	assert.True(t, ok)
	assert.NotContains(t, anonymous.Hosts, "secret")

	assert.Contains(t, report.Text(r, in, report.Style{}), "Fits now")
	assert.Contains(t, report.Trace(r), "Fits now")
	assert.Contains(t, report.Ticket(one), "4410")
	assert.Contains(t, report.Forecast(later, in, report.Style{}), later.Summary)
	assert.Contains(t, report.Triage(backlog, in, report.Style{}), backlog.Summary)
	assert.Contains(t, report.TriageCSV(backlog), "4410")
	assert.Empty(t, snapshot.Narrowed("nobody", "").Triage(pending).Jobs)
	assert.Empty(t, report.RepliesDoubts(backlog))
	assert.Contains(t, report.Replies(backlog, "ana", func(string) result.Result { return one }), "4410")

	read, err := scenario.Parse([]byte("-- job --\nbsub\n-- want --\nverdict: accepted\n"))
	require.NoError(t, err)
	assert.Empty(t, read.Verify())
	assert.Contains(t, string(scenario.Format(read)), "verdict: accepted")

	response := httptest.NewRecorder()
	request := httptest.NewRequest("POST", "/api/v1/plan", strings.NewReader(`{"job": "bsub"}`))
	httpapi.Handler{LittleMemory: true}.ServeHTTP(response, request)
	assert.Contains(t, response.Body.String(), `"verdict":"accepted"`)
}
