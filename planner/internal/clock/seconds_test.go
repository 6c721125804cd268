package clock

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDurationsReadBack(t *testing.T) {
	for seconds, want := range map[Seconds]string{0: "0 s", 5401: "1 h 30 min 1 s", 48 * Hour: "48 h", 73 * Hour: "3 d 1 h"} {
		assert.Equal(t, want, seconds.String())
		back, ok := Parse(want)
		assert.True(t, ok, want)
		assert.Equal(t, seconds, back)
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]Seconds{"0": 0, "2:30": 9000, "1:00:05": 3605, "2,5 Days": 60 * Hour, "1w": 7 * Day} {
		seconds, ok := Parse(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, seconds, text)
	}
	for _, text := range []string{"", "90", "1h30", "h", "-1h", "1:2:3:4", "9999999w"} {
		_, ok := Parse(text)
		assert.False(t, ok, text)
	}
}
