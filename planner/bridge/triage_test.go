package bridge

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/result"
)

func triagedBacklog(t *testing.T) (*session, triaged) {
	t.Helper()
	backlog, err := os.ReadFile("../testdata/recorded/rules/s2-backlog.txt")
	require.NoError(t, err)
	s := &session{}
	ask[loaded](t, s, "load", inputArguments{}, string(backlog))
	return s, ask[triaged](t, s, "triage", jobArguments{}, "")
}

func TestAFileHoldsTheRowsShownInTheirOrder(t *testing.T) {
	s, _ := triagedBacklog(t)
	rows := &rowQuery{Standing: "never", Sort: "tasks", Reversed: true}
	file := func(format string) string {
		return ask[string](t, s, "triageFile", triageFileArguments{Format: format, Rows: rows}, "")
	}
	want := []string{"594", "597", "593"}

	var inCSV []string
	for _, line := range strings.Split(strings.TrimSpace(file("csv")), "\n")[1:] {
		inCSV = append(inCSV, line[:strings.Index(line, ",")])
	}
	assert.Equal(t, want, inCSV)

	var saved result.Triage
	require.NoError(t, json.Unmarshal([]byte(file("json")), &saved))
	assert.Contains(t, saved.Summary, "Of 3 pending jobs, 3 will never start. 8 other jobs are not shown.")
	require.Len(t, saved.Jobs, len(want))
	for i, j := range saved.Jobs {
		assert.Equal(t, want[i], j.ID)
		assert.Contains(t, saved.Groups[j.Group].Jobs, j.ID)
	}
	assert.Len(t, ask[rowPage](t, s, "triageRows", rowQuery{}, "").Rows, 11, "the triage itself stays whole")
}

func TestAUsersFileAgreesWithATriageOfThatUser(t *testing.T) {
	s, answer := triagedBacklog(t)
	for _, user := range answer.Users {
		var saved result.Triage
		file := ask[string](t, s, "triageFile", triageFileArguments{Format: "json", Rows: &rowQuery{User: user}}, "")
		require.NoError(t, json.Unmarshal([]byte(file), &saved))
		want := s.current().Narrowed(user, "").Triage("")
		assert.Equal(t, want.Summary, saved.Summary)
		assert.Equal(t, want.Totals, saved.Totals)
		slots := func(of result.Triage) map[string]int {
			byJobs := map[string]int{}
			for _, g := range of.Groups {
				byJobs[strings.Join(g.Jobs, " ")] = g.Slots
			}
			return byJobs
		}
		assert.Equal(t, slots(want), slots(saved))
	}
}

func TestRepliesGoToTheUsersShownAndTellOfAllTheirJobs(t *testing.T) {
	s, _ := triagedBacklog(t)
	replies := func(a triageFileArguments) string {
		a.Format = "replies"
		return ask[string](t, s, "triageFile", a, "")
	}
	assert.Equal(t, "----- To: bo\n"+replies(triageFileArguments{User: "bo"}),
		replies(triageFileArguments{Rows: &rowQuery{User: "bo", Standing: "never"}}))
}

func TestTheCauseMenuHasWords(t *testing.T) {
	kinds := causeKinds([]result.TriageJob{
		{Judged: result.Judged{Reason: &result.Reason{Code: "no-queue", Text: "There is no queue a"}}},
		{Judged: result.Judged{Reason: &result.Reason{Code: "no-queue", Text: "There is no queue b"}}},
		{Judged: result.Judged{Reason: &result.Reason{Code: "ptile", Text: "it needs 4 hosts"}}},
		{},
	})
	assert.Equal(t, []causeKind{
		{"ptile", "Too few hosts have room for a whole ptile"},
		{"no-queue", "There is no queue a, and the like"},
	}, kinds)
}
