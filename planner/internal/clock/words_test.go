package clock

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

var mondayAtTen = Clock{Now: time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC), Source: Date}

func TestAMomentIsRoundedAsCoarselyAsItIsFar(t *testing.T) {
	for moment, want := range map[Seconds]string{
		0:                   "now",
		59:                  "within a minute",
		25*Minute + 10:      "about 10:25, in 25 min",
		2*Hour + 3*Minute:   "about 12:05, in 2 h",
		16*Hour + 10*Minute: "about 02:15 tomorrow, in 16 h",
		29 * Hour:           "tomorrow afternoon, in " + Seconds(29*Hour).String(),
		3 * Day:             "Thursday morning, in 3 days",
		12 * Day:            "around 14 March, in 12 days",
	} {
		assert.Equal(t, want, mondayAtTen.When(moment))
	}
	assert.Equal(t, "in about 2 h", Clock{}.When(2*Hour+Minute))
}

func TestTwoEstimatesAreOneRange(t *testing.T) {
	assert.Equal(t, "between 11:00 and 12:00", mondayAtTen.Between(2*Hour, Hour))
	assert.Equal(t, "between now and 11:00", mondayAtTen.Between(1, Hour))
	assert.Equal(t, "about 11:00, in 1 h", mondayAtTen.Between(Never, Hour))
	assert.Equal(t, "about 12:00, in 2 h", mondayAtTen.Between(2*Hour-Minute, 2*Hour))
	assert.Equal(t, "in 1 h to 2 h", Clock{}.Between(Hour, 2*Hour))
}

func TestAMomentThatWasSetIsNotRounded(t *testing.T) {
	assert.Equal(t, "21:17", mondayAtTen.Exactly(11*Hour+17*Minute))
	assert.Equal(t, "Wed 4 Mar 08:00", mondayAtTen.Exactly(46*Hour))
}
