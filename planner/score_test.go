package planner_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// recordedStarts lists the folders that have a real scheduler's backlog, and the second at which each job started.
func recordedStarts(t *testing.T) (folders []string) {
	paths, err := filepath.Glob("testdata/recorded/time/*/real.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		folders = append(folders, filepath.Dir(path))
	}
	return folders
}

func loadRecordedLog(t *testing.T, folder, name string) *planner.Snapshot {
	log, err := os.ReadFile(filepath.Join(folder, name))
	require.NoError(t, err)
	return planner.Load(planner.Input{Hosts: string(log)})
}

func TestRecordedJobsStartWhenForecast(t *testing.T) {
	var pending, near int
	for _, folder := range recordedStarts(t) {
		var recorded struct {
			Jobs map[string]struct {
				Start int64 `json:"start_s"`
			}
		}
		data, err := os.ReadFile(filepath.Join(folder, "real.json"))
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, &recorded))
		snapshot := loadRecordedLog(t, folder, "log.txt")
		triage, err := snapshot.TriageWhen(t.Context(), "", nil)
		require.NoError(t, err)
		for i, j := range snapshot.Forecast("").Jobs {
			assert.Equal(t, j.Timing, triage.Jobs[i].Timing, "triage and forecast agree on job %s", j.Name)
			start := cmp.Or(j.LikelyStart, j.Start)
			require.NotNil(t, start, "job %s of %s", j.Name, folder)
			miss := *start - recorded.Jobs[j.Name].Start
			near += phrase.If(max(miss, -miss) <= 30, 1, 0)
			pending++
		}
	}
	assert.Equal(t, 156, pending)
	assert.GreaterOrEqual(t, 100*near, 85*pending, "%d start within 30 s", near)
}

func TestAScoreCountsEveryJobOnceAndNamesNothing(t *testing.T) {
	for _, folder := range recordedStarts(t) {
		earlier, later := loadRecordedLog(t, folder, "log.txt"), loadRecordedLog(t, folder, "later.txt")
		score, err := planner.Score(t.Context(), earlier, later, planner.ScoreOptions{})
		require.NoError(t, err)
		counted := score.Started + score.Overdue + score.NotDue + score.Never
		for _, skipped := range score.NotCompared {
			counted += skipped.Jobs
			assert.NotEqual(t, "changed", skipped.Code, "nobody changed a job of %s", folder)
		}
		assert.Equal(t, score.Pending, counted, folder)
		assert.Positive(t, score.Started, folder)
		data, err := json.Marshal(score)
		require.NoError(t, err)
		assert.NotRegexp(t, `"id"|"user"|\b(ana|bo|cy|di|normal|urgent|parallel|shared|[nm]0\d)\b`, string(data))
	}
}

func TestAScoreRefusesWhatCannotBeCompared(t *testing.T) {
	const jobs = "\n$ bjobs -u all\nNo unfinished job found\n"
	earlier := loadRecordedLog(t, "testdata/recorded/time/order3", "log.txt")
	for says, later := range map[string]*planner.Snapshot{
		"at the same time":  earlier,
		"no host in common": planner.Load(planner.Input{Hosts: "host slots\nx 4" + jobs, Now: "2030-01-01 10:00"}),
		"lists no jobs":     planner.Load(planner.Input{Hosts: "4", Now: "2030-01-01 10:00"}),
		"has no hosts":      planner.Load(planner.Input{Now: "2030-01-01 10:00"}),
		"cannot be read":    planner.Load(planner.Input{Hosts: "a four"}),
	} {
		_, err := planner.Score(t.Context(), earlier, later, planner.ScoreOptions{})
		assert.ErrorContains(t, err, says)
	}
}
