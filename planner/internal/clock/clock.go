package clock

import "time"

// Clock is now, in the site's local time. The zero value knows no time of day.
type Clock struct {
	// Now has the site's offset from UTC where that is known. A change to or from summer time is not followed.
	Now    time.Time
	Source Source
	// Age is how long before now the cluster printed its durations. It is 0 unless now was stated.
	Age Seconds
}

// Source is where now comes from.
type Source uint8

// The sources, the weakest first.
const (
	NoSource Source = iota
	LatestStamp
	Date
	Capture
	Stated
)

// Known reports whether there is a time of day.
func (c Clock) Known() bool { return c.Source != NoSource }

// At is a moment as a time of day.
func (c Clock) At(moment Seconds) time.Time { return c.Now.Add(time.Duration(moment) * time.Second) }

func (c Clock) momentOf(t time.Time) Seconds { return Seconds(t.Unix() - c.Now.Unix()) }

// Stamp is a time on the site's wall clock. A Year, a Month or a Day of 0 was not written.
type Stamp struct{ Year, Month, Day, Hour, Minute, Second int }

// Nearest is the moment of a stamp, in the year that puts it nearest to now. It is Never without a clock.
func (c Clock) Nearest(s Stamp) Seconds {
	nearest := Never
	for _, moment := range c.readings(s) {
		if max(moment, -moment) < max(nearest, -nearest) {
			nearest = moment
		}
	}
	return nearest
}

// Next is the first moment from now on that a stamp can mean, as bsub reads -b. One with a year may be past.
// It is Never without a clock.
func (c Clock) Next(s Stamp) Seconds {
	if s.Year > 0 {
		return c.Nearest(s)
	}
	for _, moment := range c.readings(s) {
		// A stamp of this very minute has not passed.
		if moment > -Minute {
			return moment
		}
	}
	return Never
}

// readings lists, in order, the moments around now that a stamp can mean.
func (c Clock) readings(s Stamp) (moments []Seconds) {
	if !c.Known() {
		return nil
	}
	for step := -1; step <= 2; step++ {
		year, month, day := c.Now.Date()
		switch {
		case s.Year > 0:
			year, month, day = s.Year, time.Month(s.Month), s.Day
		case s.Month > 0:
			year, month, day = year+step, time.Month(s.Month), s.Day
		case s.Day > 0:
			month, day = month+time.Month(step), s.Day
			if time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Day() != day {
				continue // that month is too short
			}
		default:
			day += step
		}
		t := time.Date(year, month, day, s.Hour, s.Minute, s.Second, 0, c.Now.Location())
		moments = append(moments, c.momentOf(t))
	}
	return moments
}
