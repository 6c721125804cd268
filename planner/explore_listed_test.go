package planner_test

import (
	"os"
	"slices"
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

func TestACountOrASpanThatDoesNotFitSaysWhy(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: "host maxslots slots\na 6 3\nb 6 5"})
	const job = "bsub -n 7,12"
	assert.Empty(t, snapshot.Explore(job, 8).Why)
	assert.Contains(t, snapshot.Explore(job, 9).Why, "It needs at least 9 slots, but only 8 are free.")

	byLayout := map[string]result.SpanOption{}
	for _, option := range snapshot.Explore(job, 0).Spans {
		assert.Equal(t, option.Verdict != result.Fits, option.Why != "", option.Span)
		byLayout[option.Layout] = option
	}
	assert.Len(t, byLayout, 5)
	assert.Equal(t, "never", byLayout["one-host"].When)
	assert.Contains(t, byLayout["one-host"].Why, "6", "the cause is that on idle hosts")

	for _, option := range fullVolclava(t).ForJob("76").Explore("", 0).Spans {
		if option.Layout == "stripe" {
			assert.Contains(t, option.Why, "takes no")
		}
	}
}

func TestThePictureFollowsTheCause(t *testing.T) {
	const hosts, policy = "host maxslots slots\na 16 3\nb 16 5", "queues: [{name: q, share: {slots: 2}}]"
	for name, c := range map[string]struct {
		input planner.Input
		want  result.Picture
	}{
		"fits":     {planner.Input{Job: "bsub -n 8", Hosts: hosts}, result.OfHosts},
		"shape":    {planner.Input{Job: "bsub -n 8 -R 'span[hosts=1]'", Hosts: hosts}, result.OfHosts},
		"limit":    {planner.Input{Job: "bsub -q q -n 4", Hosts: hosts, Policy: policy}, result.OfLimits},
		"held":     {planner.Input{Job: "bsub -H", Hosts: hosts}, ""},
		"no hosts": {planner.Input{Job: "bsub"}, ""},
	} {
		assert.Equal(t, c.want, planner.Plan(c.input).Brief.Picture, name)
	}
	assert.Equal(t, result.OfTimeline, fullVolclava(t).ForJob("76").Plan("").Brief.Picture, "busy hosts")
	assert.Empty(t, fullVolclava(t).ForJob("67").Plan("").Brief.Picture, "running")
}

func TestABestChangeNamesItsFix(t *testing.T) {
	r := fullVolclava(t).ForJob("68").Plan("")
	require.NotEmpty(t, r.Brief.Changes)
	for _, change := range r.Brief.Changes {
		assert.Equal(t, change.Command, slices.Concat(r.Fixes, r.LaterFixes)[change.Fix-1].Command)
	}
}

func TestWordsOfTheClusterAloneHaveNoControls(t *testing.T) {
	for _, text := range []string{"weekend: No such queue. Job not submitted.", "Not enough job slot(s): 3 hosts;"} {
		assert.Nil(t, planner.Load(planner.Input{}).Assist(text, 0, 0).Controls, text)
	}
}
