package planner_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

func planOfTimeSample(t *testing.T, name, id string) result.Result {
	log, err := os.ReadFile("testdata/recorded/time/samples/" + name)
	require.NoError(t, err)
	r := planner.Plan(planner.Input{Job: string(log), JobID: id})
	require.Equal(t, result.Pends, r.Verdict, r.Summary)
	return r
}

// The log shows job 24 three times. Only the last has a predicted start, and by then 2 slots are reserved, not 8.
func TestTheLastOfSeveralListingsOfAJobCounts(t *testing.T) {
	r := planOfTimeSample(t, "a-no-predicted-start.txt", "24")
	assert.Equal(t, "Pends: job 24 needs 32 slots, but only 2 are free.", r.Summary)
	assert.Equal(t, new(int64(3598)), r.PredictedStart)
	assert.Nil(t, r.Start, "the log has no running job's limit, and the cluster's prediction is never used")
}

func TestJobsAreReadBelowABjobsThatFailed(t *testing.T) {
	for _, id := range []string{"6[4]", "6[6]"} {
		r := planOfTimeSample(t, "f-bjobs-fields.txt", id)
		assert.EqualValues(t, "array-limit", r.Reason.Code)
		assert.Equal(t, result.Waits, r.Outlook)
	}
}

func TestReservedSlotsStayReservedWhereTheQueueIsNotKnown(t *testing.T) {
	log, err := os.ReadFile("testdata/recorded/time/samples/a-no-predicted-start.txt")
	require.NoError(t, err)
	r := planner.Plan(planner.Input{Job: "bsub -n 1 -W 60", Hosts: string(log)})
	assert.EqualValues(t, "reserved", r.Reason.Code)
	assert.Nil(t, r.Start)
}
