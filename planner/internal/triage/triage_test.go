package triage_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/triage"
	"github.com/spanplan/spanplan/planner/result"
)

func TestJobsAreGroupedByCauseWithTheHopelessFirst(t *testing.T) {
	site := enginetest.Site(t, enginetest.Cluster(enginetest.Host{Slots: 2, MaxSlots: 4}), nil)
	judge := triage.NewJudge(site)
	var tally triage.Tally
	for i, tasks := range []int{1, 3, 9, 4} {
		j := enginetest.Job(t, tasks, "")
		finding := judge.Of(j, enginetest.Admit(site, j), nil, &source.Report{})
		tally.Add(result.TriageJob{ID: strconv.Itoa(i + 1)}, explain.TriageEntry(finding, site), nil)
	}
	var answer result.Triage
	tally.Fill(&answer)
	require.Len(t, answer.Groups, 3)
	for i, standing := range []result.Standing{result.NeverStarts, result.Waiting, result.HasRoom} {
		assert.Equal(t, standing, answer.Groups[i].Standing)
	}
	assert.Equal(t, []string{"2", "4"}, answer.Groups[1].Jobs)
	assert.Equal(t, 7, answer.Groups[1].Slots)
	assert.Equal(t, 0, answer.Jobs[2].Group)
}
