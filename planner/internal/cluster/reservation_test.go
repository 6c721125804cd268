package cluster

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
)

func TestTheTurnOfAReservation(t *testing.T) {
	now := clock.Clock{Now: time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC), Source: clock.Date}
	on := func(month, day int) *clock.Stamp { return &clock.Stamp{Month: month, Day: day, Hour: 10} }
	const day = clock.Day
	for name, c := range map[string]struct {
		reservation AdvanceReservation
		from, to    clock.Seconds
	}{
		"to come":        {AdvanceReservation{From: on(3, 4), To: on(3, 5)}, 2 * day, 3 * day},
		"no end":         {AdvanceReservation{From: on(3, 4)}, 2 * day, clock.Never},
		"ends far ahead": {AdvanceReservation{From: on(3, 1), To: on(12, 31)}, -day, 304 * day},
		"began long ago": {AdvanceReservation{From: on(4, 1), To: on(3, 5)}, -335 * day, 3 * day},
		"daily":          {AdvanceReservation{Recurs: &clock.Window{To: clock.Hour, Every: day}}, 14 * clock.Hour, 15 * clock.Hour},
	} {
		turn, ok := c.reservation.Turn(now, 0)
		assert.True(t, ok, name)
		assert.Equal(t, clock.Period{From: c.from, To: c.to}, turn, name)
		assert.False(t, c.reservation.IsTimed(clock.Clock{}), name)
	}
	for _, reservation := range []AdvanceReservation{{}, {From: on(2, 1), To: on(2, 2)}} {
		_, ok := reservation.Turn(now, 0)
		assert.False(t, ok)
	}
}

func TestARunLimitScalesByCPUFactors(t *testing.T) {
	c := &Cluster{Resources: map[string]*Resource{"cpuf": {Free: []amount.Amount{amount.Of(1), amount.Of(2)}}}}
	assert.Equal(t, clock.Seconds(30), c.WallTime(60, 0, 1))
	assert.Equal(t, clock.Seconds(60), c.WallTime(60, -1, 1))
	assert.Equal(t, clock.Seconds(60), (&Cluster{}).WallTime(60, 0, 1))
	assert.Equal(t, clock.Never, c.WallTime(clock.Never, 0, 1))
}
