package planner_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

func fullVolclava(t *testing.T) *planner.Snapshot {
	t.Helper()
	log, err := os.ReadFile("testdata/recorded/time/early5/log.txt")
	require.NoError(t, err)
	return planner.Load(planner.Input{Hosts: string(log)})
}

func TestVolclavaRefusesOnlyASizeThatHasAUnit(t *testing.T) {
	snapshot := fullVolclava(t).WithoutTimes()
	for request, want := range map[string]result.Verdict{
		"rusage[mem=1000]": result.Pends, "select[mem>1000]": result.Pends, "select[ncpus>1]": result.Pends,
		"rusage[mem=1G]": result.Rejected, "select[mem>1G]": result.Rejected,
	} {
		assert.Equal(t, want, snapshot.Plan("bsub -R '"+request+"' ./go").Verdict, request)
	}
}

func TestARejectedSpanHasNoStart(t *testing.T) {
	starts := map[result.Verdict]string{}
	for _, option := range fullVolclava(t).ForJob("76").Explore("", 0).Spans {
		starts[option.Verdict] += option.When
	}
	require.Contains(t, starts, result.Rejected)
	assert.Empty(t, starts[result.Rejected])
	assert.Contains(t, starts[result.Pends], "16:39")
}

func TestARunningJobIsExploredOffItsHosts(t *testing.T) {
	snapshot := fullVolclava(t).ForJob("67")
	assert.True(t, snapshot.Plan("").Request.Running)
	own := snapshot.Explore("", 0).Spans[0]
	assert.True(t, own.Current)
	assert.Equal(t, result.Fits, own.Verdict)
	assert.Empty(t, own.When)
}
