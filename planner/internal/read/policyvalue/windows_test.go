package policyvalue

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/internal/clock"
)

func TestWindows(t *testing.T) {
	const hour, day = clock.Hour, clock.Day
	nights := clock.Window{From: 20 * hour, To: 8 * hour, Every: day}
	sunday := clock.Window{From: hour, To: day + hour/2, Every: clock.Week}
	for text, want := range map[string][]clock.Window{
		"20-8": {nights}, "20:00-08:00": {nights}, "(20:0-8:0)": {nights},
		"0:1:00-1:0:30": {sunday}, "7:1:00-1:0:30  20-8": {sunday, nights},
		"": nil, "20": nil, "20-8 nights": nil, "25-8": nil, "8:60-9:00": nil, "8:1:0-1:1:0": nil, "1:8:00-9:00": nil,
	} {
		assert.Equal(t, want, Windows(text), text)
	}
}
