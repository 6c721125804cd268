package lsftime

import (
	"time"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// Evidence is all that may tell the time at a site. Any of it may be empty.
type Evidence struct {
	// Stated is the input's now, Captured a capture's own time, and Date what date printed.
	Stated, Captured, Date string
	Jobs                   []*job.Record
}

// Clock goes by the strongest evidence that can be read.
func (e Evidence) Clock() clock.Clock {
	made, source := e.made()
	stated, isStated := ParseDate(e.Stated)
	switch {
	case !isStated && source == clock.NoSource:
		return latestStamp(e.Jobs)
	case !isStated:
		return clock.Clock{Now: made.Time, Source: source}
	case source == clock.NoSource:
		return clock.Clock{Now: stated.Time, Source: clock.Stated}
	}
	now := stated.WallClockIn(made.Location())
	if stated.HasOffset && made.HasOffset {
		now = stated.In(made.Location())
	}
	return clock.Clock{Now: now, Source: clock.Stated, Age: clock.Seconds(now.Unix() - made.Unix())}
}

// made is when the texts say that they were printed.
func (e Evidence) made() (Date, clock.Source) {
	if captured, ok := ParseDate(e.Captured); ok {
		return captured, clock.Capture
	}
	if date, ok := ParseDate(e.Date); ok {
		return date, clock.Date
	}
	return Date{}, clock.NoSource
}

// latestStamp is the clock of a paste that does not tell its time: now is no earlier than anything that has happened.
func latestStamp(jobs []*job.Record) (c clock.Clock) {
	var telling Printed
	for _, listed := range jobs {
		for _, text := range pastStamps(listed) {
			p, ok := Stamp(text)
			if !ok {
				continue
			}
			if !c.Known() || p.tellsOfYear() > telling.tellsOfYear() {
				telling = p
				c = withYearOf(p, c)
			}
			c.Now = c.At(max(0, c.Nearest(p.Stamp)))
		}
	}
	return c
}

func pastStamps(listed *job.Record) (stamps [4]string) {
	h := listed.History
	if h == nil {
		return stamps
	}
	stamps = [4]string{h.LastEvent, h.Submitted}
	if !listed.Status.Waits() {
		stamps[2] = h.Started
	}
	if listed.HasEnded() {
		stamps[3] = h.Finished
	}
	return stamps
}

// tellsOfYear ranks stamps by how far they narrow down their year.
func (p Printed) tellsOfYear() int {
	switch {
	case p.Year > 0:
		return 3
	case p.Weekday != "":
		return 2
	case p.Month == int(time.February) && p.Day == 29:
		return 1
	}
	return 0
}

// withYearOf starts a clock at a stamp, and moves it on to the date of an earlier guess, if that is later.
func withYearOf(p Printed, guess clock.Clock) clock.Clock {
	p.Year = p.likelyYear()
	c := clock.Clock{Now: wallClock(p.Stamp, time.UTC), Source: clock.LatestStamp}
	if t := guess.Now; guess.Known() {
		latest := clock.Stamp{Month: int(t.Month()), Day: t.Day()}
		latest.Hour, latest.Minute, latest.Second = t.Clock()
		c.Now = c.At(max(0, c.Nearest(latest)))
	}
	return c
}

// likelyYear is one that has the stamp's date on its weekday. Which of those it is changes no answer.
func (p Printed) likelyYear() int {
	// The calendar repeats after 28 years.
	const usual, cycle = 2026, 28
	if p.Year > 0 {
		return p.Year
	}
	for p.Year = usual; p.Year > usual-cycle; p.Year-- {
		t := wallClock(p.Stamp, time.UTC)
		if t.Day() == p.Day && (p.Weekday == "" || weekdays[t.Weekday()] == p.Weekday) {
			break
		}
	}
	return p.Year
}
