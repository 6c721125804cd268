package bridge

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

func TestAChosenCellKeepsTheQueuesAndIsMarked(t *testing.T) {
	in := planner.Input{Hosts: "4,4", Policy: "queues: [{name: short, run_limit: 1h}, {name: long, run_limit: 24h}]"}
	s := session{snapshot: planner.Load(in)}
	const job = "bsub -n 4 -q long -W 8:00"
	o, err := s.available(availableArguments{Job: job, AllQueues: true})
	require.NoError(t, err)
	require.Len(t, o.Result.Queues, 2)
	assert.Equal(t, "-W 8:00", o.Result.Options)
	assert.Equal(t, "bsub -n 8 -q short", o.Result.Queues[0].Now.Tasks.Job)
	var marked []string
	for _, q := range o.Result.Queues {
		for _, cell := range q.Waits {
			if cell.IsWritten {
				marked = append(marked, cell.Job)
			}
		}
	}
	assert.Equal(t, []string{job}, marked)
}

func TestAShadeGoesWithTheLabel(t *testing.T) {
	for start, want := range map[int64]string{1: "0", 600: "1", 3601: "2", 4500: "3", 86_400: "4", 900_000: "5"} {
		assert.Equal(t, want, shadeOf(result.Cell{Prospect: result.StartsLater, Timing: result.Timing{Start: &start}}), start)
	}
	assert.Equal(t, "later", shadeOf(result.Cell{Prospect: result.StartsLater}))
}

func TestTheHeadlinePrefersTheDefaultQueue(t *testing.T) {
	for hosts, want := range map[string]string{
		"a 4": "Up to 4 tasks can start now, in queue usual.",
		"a 1": "Only 1 task can start now, in queue usual.",
	} {
		in := planner.Input{Hosts: hosts, Policy: "{default_queue: usual, queues: [{name: other}, {name: usual}]}"}
		s := session{snapshot: planner.Load(in)}
		o, err := s.available(availableArguments{AllQueues: true, OnlySizes: true})
		require.NoError(t, err)
		assert.Equal(t, want, o.Headline)
	}
}
