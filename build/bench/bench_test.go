//go:build unix

package main

import (
	"os"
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
	assert.Equal(t, measure{2, 30}, median([]measure{{900, 30}, {1, 40}, {2, 10}}))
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
