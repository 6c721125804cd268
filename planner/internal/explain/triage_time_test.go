package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/result"
)

func TestAMoveSaysWhichEndOfARangeHasMoved(t *testing.T) {
	outcome := func(likely, start clock.Seconds) *forecast.Outcome {
		return &forecast.Outcome{Timing: forecast.Timing{Likely: likely, Start: start}}
	}
	j := result.TriageJob{Timing: result.Timing{When: "between now and 11:09"}}
	after := outcome(0, 69*clock.Minute)
	assert.Equal(t, "starts between now and 11:09, which is 9 min later if jobs run to their limits",
		moveOf(j, outcome(0, clock.Hour), after).Text)
	assert.Equal(t, "starts between now and 11:09, which is 5 min sooner if jobs take their usual time",
		moveOf(j, outcome(5*clock.Minute, clock.Never), after).Text)
}
