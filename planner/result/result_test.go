package result_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/result"
)

func TestAReleaseIsFlatInJSON(t *testing.T) {
	for flat, release := range map[string]result.Release{
		`{"host":"a","slots":0}`:                      {Host: "a"},
		`{"gpus":0.5,"host":"a","mem":512,"slots":2}`: {Host: "a", Slots: 2, Resources: map[string]float64{"mem": 512, "gpus": 0.5}},
	} {
		written, err := json.Marshal(release)
		require.NoError(t, err)
		assert.Equal(t, flat, string(written))

		read := result.Release{Resources: map[string]float64{"stale": 1}}
		require.NoError(t, json.Unmarshal(written, &read))
		assert.Equal(t, release, read)
	}
}

func TestAReleaseTakesOnlyNumbersForAmounts(t *testing.T) {
	var read result.Release
	assert.EqualError(t, json.Unmarshal([]byte(`{"host":"a","mem":"2G"}`), &read), "free_up: mem is not a number")
}

// An empty replacement removes the range, and a start of 0 is now: neither is the same as none.
func TestAnEmptyValueIsKeptApartFromAnAbsentOne(t *testing.T) {
	for _, c := range []struct {
		absent, empty any
		field         string
	}{
		{result.Diagnostic{}, result.Diagnostic{Replacement: new("")}, `"replacement":`},
		{result.ForecastJob{}, result.ForecastJob{Timing: result.Timing{Start: new(int64(0))}}, `"start":`},
		{result.Result{}, result.Result{Timing: result.Timing{Start: new(int64(0))}}, `"start":`},
	} {
		absent, err := json.Marshal(c.absent)
		require.NoError(t, err)
		assert.NotContains(t, string(absent), c.field)
		empty, err := json.Marshal(c.empty)
		require.NoError(t, err)
		assert.Contains(t, string(empty), c.field)
	}
}
