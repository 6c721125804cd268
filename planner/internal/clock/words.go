package clock

import (
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// This file words moments as people read them: rounded as coarsely as they are far.

// Rounded is a length with no more digits than an estimate deserves.
func (s Seconds) Rounded() Seconds {
	switch {
	case s < Minute:
		return s
	case s < Hour:
		return s.roundedTo(Minute)
	case s < 6*Hour:
		return s.roundedTo(10 * Minute)
	case s < 2*Day:
		return s.roundedTo(Hour)
	}
	return s.roundedTo(Day)
}

// Roughly is a length such as "40 s", "25 min", "1 h 30 min", "16 h" or "3 days".
func (s Seconds) Roughly() string {
	if s >= 2*Day {
		return phrase.Count(int(s.Rounded()/Day), "day")
	}
	return s.Rounded().String()
}

func (s Seconds) roundedTo(step Seconds) Seconds { return (s + step/2) / step * step }

// When is "now", "about 14:20, in 2 h" or "Thursday morning, in 3 days". Without a clock it is "in about 2 h".
func (c Clock) When(moment Seconds) string {
	switch {
	case moment <= 0:
		return "now"
	case moment < Minute:
		return "within a minute"
	case !c.Known():
		return "in about " + moment.Roughly()
	case moment < nearby:
		return "about " + c.Around(moment) + ", in " + moment.Roughly()
	case moment < 6*Day:
		return c.Around(moment) + ", in " + moment.Roughly()
	}
	return "around " + c.Around(moment) + ", in " + moment.Roughly()
}

// Between is two estimates of one moment as a range: "between 13:10 and 14:20". Either may be Never.
func (c Clock) Between(a, b Seconds) string {
	early, late := min(a, b), max(a, b)
	switch {
	case late == Never || late < Minute:
		return c.When(early)
	case !c.Known() && early.Roughly() != late.Roughly():
		return "in " + early.Roughly() + " to " + late.Roughly()
	case !c.Known() || c.Around(early) == c.Around(late):
		return c.When(late)
	case early < Minute:
		return "between now and " + c.Around(late)
	}
	return "between " + c.Around(early) + " and " + c.Around(late)
}

// nearby is as far off as a time of day is worth giving.
const nearby = 24 * Hour

// Around is "14:20", "02:15 tomorrow", "Thursday morning" or "14 March". The clock must be known.
func (c Clock) Around(moment Seconds) string {
	t := c.At(moment)
	switch {
	case moment >= 6*Day:
		return t.Format("2 January")
	case moment >= nearby:
		partsOfDay := [...]string{"before dawn", "morning", "afternoon", "evening"}
		return c.dayOf(t) + " " + partsOfDay[t.Hour()/6]
	case moment >= 6*Hour:
		t = t.Round(15 * time.Minute)
	case moment >= Hour:
		t = t.Round(5 * time.Minute)
	default:
		t = t.Round(time.Minute)
	}
	return strings.TrimSpace(t.Format("15:04") + " " + c.dayOf(t))
}

// dayOf is "" for today.
func (c Clock) dayOf(t time.Time) string {
	switch t.YearDay() {
	case c.Now.YearDay():
		return ""
	case c.At(Day).YearDay():
		return "tomorrow"
	}
	return t.Weekday().String()
}

// Exactly is a moment that was set and not estimated: "21:15", or on another day "Wed 4 Mar 08:00".
func (c Clock) Exactly(moment Seconds) string {
	t := c.At(moment)
	if t.Format(time.DateOnly) == c.Now.Format(time.DateOnly) {
		return t.Format("15:04")
	}
	return t.Format("Mon 2 Jan 15:04")
}

// String is now in RFC 3339, or "" without a clock. The offset is left out where it is not known.
func (c Clock) String() string {
	if !c.Known() {
		return ""
	}
	if name, offset := c.Now.Zone(); offset == 0 && name != "UTC" && name != "GMT" && c.Source != Capture {
		return c.Now.Format("2006-01-02T15:04:05")
	}
	return c.Now.Format(time.RFC3339)
}

// Briefly is When without the distance: "now", "about 14:20" or "Thursday morning".
func (c Clock) Briefly(moment Seconds) string {
	switch {
	case moment < Minute || !c.Known():
		return c.When(moment)
	case moment < nearby:
		return "about " + c.Around(moment)
	case moment < 6*Day:
		return c.Around(moment)
	}
	return "around " + c.Around(moment)
}
