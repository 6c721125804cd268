//go:build unix

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
)

func TestARunThatEndsOtherwiseThanMeantIsNotMeasured(t *testing.T) {
	exits1 := []string{"sh", "-c", "exit 1"}
	m, err := command{1, exits1}.run()
	require.NoError(t, err)
	assert.Positive(t, m.megabytes)
	_, err = command{0, exits1}.run()
	assert.EqualError(t, err, "sh -c exit 1: exit status 1, not 0")
	_, err = command{0, []string{"./nosuch"}}.run()
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func TestTimeAndMemoryEachHaveTheirOwnMedian(t *testing.T) {
	assert.Equal(t, measure{2, 7, 30}, median([]measure{{900, 5, 30}, {1, 7, 40}, {2, 8, 10}}))
}

func TestACrashIsNoRefusal(t *testing.T) {
	for script, want := range map[string]string{
		"exit 1": "answered",
		"exit 2": "refused",
		"echo 'fatal error: no memory' >&2; exit 2": "",
		"kill -KILL $$": "",
	} {
		_, outcome, err := runBounded("sh", "-c", script)
		assert.Equal(t, want, outcome, script)
		assert.Equal(t, want == "", err != nil, script)
	}
}

func TestATriageGivesItsJobsByStanding(t *testing.T) {
	const triage = `{"totals": [{"standing": "never", "jobs": 1}],
		"jobs": [{"id": "7[2]", "standing": "never"}, {"id": "8", "standing": "waits"}], "groups": []}`
	ids, err := readStandings(strings.NewReader(triage))
	require.NoError(t, err)
	assert.Equal(t, standings{"never": {"7[2]"}, "waits": {"8"}}, ids)
	_, err = readStandings(strings.NewReader(`{"summary": "none"}`))
	assert.Error(t, err)
}

func TestThePlannerReadsTheInputsAsMeant(t *testing.T) {
	t.Chdir(t.TempDir())
	read := func(path string) string {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(data)
	}
	path, free := bhosts(200, 49)
	snapshot := planner.Load(planner.Input{Hosts: read(path)})
	assert.Len(t, snapshot.Hosts().Hosts, 200)
	assert.Equal(t, free, snapshot.Plan("bsub -n 1,1000000").Tasks)
	assert.Len(t, snapshot.Forecast(read(mixedJobs(3, 2))).Jobs, 6)
}
