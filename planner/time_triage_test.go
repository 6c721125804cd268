package planner_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

func TestATriageGivesTheTimesOfTheForecast(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		snapshot := planner.Load(drawSmallSite(t).input())
		times := map[string]result.Timing{}
		for _, j := range snapshot.Forecast("").Jobs {
			times[j.Name] = j.Timing
		}
		triage, err := snapshot.TriageWhen(context.Background(), "", nil)
		require.NoError(t, err)
		require.Len(t, triage.Jobs, len(times))
		for _, j := range triage.Jobs {
			requireSameTime(t, times[j.ID], j.Timing, "job "+j.ID)
		}
	})
}
