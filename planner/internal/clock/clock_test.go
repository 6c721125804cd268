package clock

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheMomentOfAStamp(t *testing.T) {
	for stamp, want := range map[Stamp]struct{ nearest, next Seconds }{
		{Hour: 10}:                               {0, 0},
		{Hour: 9}:                                {-Hour, 23 * Hour},
		{Day: 1, Hour: 10}:                       {-Day, 30 * Day},
		{Day: 31, Hour: 10}:                      {29 * Day, 29 * Day},
		{Month: 12, Day: 31, Hour: 10}:           {-61 * Day, 304 * Day},
		{Year: 2025, Month: 3, Day: 2, Hour: 10}: {-365 * Day, -365 * Day},
	} {
		assert.Equal(t, want.nearest, monday.Nearest(stamp), stamp)
		assert.Equal(t, want.next, monday.Next(stamp), stamp)
		assert.Equal(t, Never, Clock{}.Next(stamp))
	}
}
