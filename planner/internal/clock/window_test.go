package clock

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// monday is 2 March 2026, at 10:00.
var monday = Clock{Now: time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC), Source: Date}

func TestTheTurnOfAWindow(t *testing.T) {
	for window, want := range map[Window]Period{
		{9 * Hour, 12 * Hour, Day}:            {-Hour, 2 * Hour},
		{8 * Hour, 10 * Hour, Day}:            {22 * Hour, Day},
		{18 * Hour, 11 * Hour, Day}:           {-16 * Hour, Hour},
		{0, Day, Day}:                         {-10 * Hour, 14 * Hour},
		{5*Day + 18*Hour, Day + 8*Hour, Week}: {4*Day + 8*Hour, Week - 2*Hour},
	} {
		assert.Equal(t, want, monday.Turn(window, 0), window)
	}
}

func TestWhenWindowsOpenAndClose(t *testing.T) {
	windows := []Window{{20 * Hour, 6 * Hour, Day}, {12 * Hour, 13 * Hour, Day}}
	for moment, want := range map[Seconds][2]Seconds{
		0: {2 * Hour, 2 * Hour}, 2 * Hour: {2 * Hour, 3 * Hour}, 3 * Hour: {10 * Hour, 10 * Hour},
	} {
		assert.Equal(t, want, [2]Seconds{monday.Opens(windows, moment), monday.NextEdge(windows, moment)}, moment)
	}
	assert.Equal(t, Seconds(5), monday.Opens(nil, 5))
	assert.Equal(t, Never, monday.NextEdge(nil, 5))
}
