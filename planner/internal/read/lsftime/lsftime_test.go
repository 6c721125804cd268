package lsftime

import (
	"testing"
	"time"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/stretchr/testify/assert"
)

func TestParseDate(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-02 10:00":                "2026-03-02T10:00:00Z",
		"2026-03-02T10:00:07+01:00":       "2026-03-02T10:00:07+01:00",
		"Mon Mar  2 10:00:00 CET 2026":    "2026-03-02T10:00:00Z",
		"Mon Mar  2 12:10:00 AM PST 2026": "2026-03-02T00:10:00Z",
		"Mon 02 Mar 2026 01:00:00 PM +03": "2026-03-02T13:00:00+03:00",
		"Mon  2 Mar 10:00:00 GMT 2026":    "2026-03-02T10:00:00Z",
		"Mon, 02 Mar 2026 10:00:00 +0530": "2026-03-02T10:00:00+05:30",
	} {
		date, ok := ParseDate(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, date.Format(time.RFC3339), text)
	}
	for _, text := range []string{"", "noon", "2026-02-30 10:00", "Mar 2 10:00", "Mon Mar 2 25:00:00 UTC 2026"} {
		_, ok := ParseDate(text)
		assert.False(t, ok, text)
	}
}

func TestBegin(t *testing.T) {
	for text, want := range map[string]clock.Stamp{
		"20:00":         {Hour: 20},
		"31:8:05":       {Day: 31, Hour: 8, Minute: 5},
		"2027:3:2:8:05": {Year: 2027, Month: 3, Day: 2, Hour: 8, Minute: 5},
	} {
		stamp, ok := Begin(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, stamp, text)
	}
	for _, text := range []string{"20", "24:00", "0:8:00", "2:30:8:00", "$WHEN"} {
		_, ok := Begin(text)
		assert.False(t, ok, text)
	}
}

func TestClock(t *testing.T) {
	const captured, date = "2026-03-02T10:00:00+01:00", "Mon Mar  2 10:00:05 CET 2026"
	jobs := []*job.Record{
		{Status: job.Running, History: &job.History{Started: "Jan  1 00:05", Finished: "Jan  3 00:05 L"}},
		{Status: job.Pending, History: &job.History{LastEvent: "Tue Dec 31 23:00:00", BeginAt: "Jan  2 08:00"}},
	}
	for _, c := range []struct {
		Evidence
		now    string
		source clock.Source
		age    clock.Seconds
	}{
		{Evidence{Captured: captured, Date: date}, captured, clock.Capture, 0},
		{Evidence{Date: date, Jobs: jobs}, "2026-03-02T10:00:05Z", clock.Date, 0},
		{Evidence{Stated: "2026-03-02T09:30:00Z", Captured: captured}, "2026-03-02T10:30:00+01:00", clock.Stated, 1800},
		{Evidence{Stated: "2026-03-02T10:01:00+01:00", Date: date}, "2026-03-02T10:01:00Z", clock.Stated, 55},
		{Evidence{Jobs: jobs}, "2025-01-01T00:05:00Z", clock.LatestStamp, 0},
	} {
		got := c.Clock()
		assert.Equal(t, c.now, got.Now.Format(time.RFC3339))
		assert.Equal(t, c.source, got.Source, c.now)
		assert.Equal(t, c.age, got.Age, c.now)
	}
	assert.False(t, Evidence{}.Clock().Known())
}
