package settings

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

func TestAChoiceOutranksItsDialectAndEarlierChoices(t *testing.T) {
	var report source.Report
	s := Resolve([]Choice{
		{Name: "unit", Value: "KB"},
		{Name: "PTILE_RANGE", Value: " Multiples "},
		{Name: "dialect", Value: "LSF"},
		{Name: "unit", Value: "gb"},
		{Name: "plans", Value: "even, best-fit,even"},
		{Name: "default-order", Value: "none"},
	}, &report)
	assert.Empty(t, report.Remarks)
	assert.True(t, s.ReservePerHost, "from the dialect")
	assert.False(t, s.PtileAnyCount)
	assert.Equal(t, amount.GB, s.Unit)
	assert.Equal(t, []string{"even", "best-fit"}, s.Plans)
	assert.Empty(t, s.DefaultOrder)
}

func TestEveryDefaultIsAValueOfItsSetting(t *testing.T) {
	for _, definition := range Table {
		for _, value := range definition.Defaults {
			read, ok := definition.read(Choice{Value: value}, &source.Report{})
			assert.True(t, ok, definition.Name)
			assert.Equal(t, value, read)
		}
	}
}

func TestABadChoiceIsNamed(t *testing.T) {
	for choice, want := range map[Choice]string{
		{Name: "units", Value: "GB"}:       `There is no setting "units". Did you mean unit?`,
		{Name: "reserve", Value: "job"}:    `The setting reserve cannot be "job": it takes task or host.`,
		{Name: "local-type", Value: "a b"}: `The setting local-type cannot be "a b": it takes one word, with a colon between keys.`,
	} {
		var report source.Report
		Resolve([]Choice{choice}, &report)
		require.Len(t, report.Errors(), 1)
		assert.Equal(t, want, report.Errors()[0].Message)
	}
}

func TestWithLeavesTheOriginal(t *testing.T) {
	s := Resolve(nil, &source.Report{})
	assert.True(t, s.With("reserve", "host").ReservePerHost)
	assert.Equal(t, "task", s.Values["reserve"])
}

func TestWhatIf(t *testing.T) {
	d := result.Dependence{Setting: "unit", Value: "KB", Verdict: result.Fits, Tasks: 8}
	assert.Equal(t, "If it reads a size without a unit as KB, the job fits with 8 tasks.", WhatIf("it", d))
	assert.Equal(t, "As given.", WhatIf("it", result.Dependence{Setting: "other", Text: "As given."}))
}
