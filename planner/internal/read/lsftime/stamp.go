// Package lsftime reads the stamps and durations that LSF prints, and the output of date. It asks the machine for
// neither the time nor a zone. It runs for each listed job, so it uses no patterns.
package lsftime

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/internal/clock"
)

var (
	months   = strings.Fields("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
	weekdays = strings.Fields("Sun Mon Tue Wed Thu Fri Sat")
)

// Printed is a time on a wall clock, with what was printed beside it.
type Printed struct {
	clock.Stamp
	// Weekday is as in Mon, and Zone as in CET or +0100. Either may be "".
	Weekday, Zone string
}

// Stamp reads Mar  2 08:00, with or without a weekday, seconds, a year, and the letter of a finish time.
func Stamp(text string) (p Printed, ok bool) {
	text, _ = CutLetter(text)
	p, ok = readWords(text)
	return p, ok && p.Zone == ""
}

// readWords tells the parts of a time by their shapes, as locales differ in their order.
func readWords(text string) (p Printed, ok bool) {
	hasTime := false
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimSuffix(word, ",")
		number, isNumber := digits(word)
		switch {
		case isNumber && len(word) == len("2026") && p.Year == 0:
			p.Year = number
		case isNumber && p.Day == 0:
			p.Day = number
		case isNumber:
			return p, false
		case !hasTime && strings.Contains(word, ":"):
			if hasTime = p.readTimeOfDay(word); !hasTime {
				return p, false
			}
		case p.Month == 0 && slices.Contains(months, word):
			p.Month = slices.Index(months, word) + 1
		case p.Weekday == "" && slices.Contains(weekdays, word):
			p.Weekday = word
		case hasTime && strings.EqualFold(word, "AM"):
			p.Hour %= 12
		case hasTime && strings.EqualFold(word, "PM"):
			p.Hour = p.Hour%12 + 12
		case hasTime && p.Zone == "":
			p.Zone = word
		default:
			return p, false
		}
	}
	return p, hasTime && p.Month > 0 && p.Day > 0 && exists(p.Stamp)
}

func (p *Printed) readTimeOfDay(word string) (ok bool) {
	hour, rest, _ := strings.Cut(word, ":")
	minute, second, hasSecond := strings.Cut(rest, ":")
	if !hasSecond {
		second = "0"
	}
	var hourOK, minuteOK, secondOK bool
	p.Hour, hourOK = digits(hour)
	p.Minute, minuteOK = digits(minute)
	p.Second, secondOK = digits(second)
	return hourOK && minuteOK && secondOK
}

// digits reads a number of up to nine digits.
func digits(text string) (number int, ok bool) {
	if len(text) > 9 || text == "" || strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		return 0, false
	}
	number, err := strconv.Atoi(text)
	return number, err == nil
}

// exists reports whether some calendar has a stamp, whatever the parts that it leaves out.
func exists(s clock.Stamp) bool {
	const leapYear = 2024
	if s.Year == 0 {
		s.Year = leapYear
	}
	s.Month = max(1, s.Month)
	s.Day = max(1, s.Day)
	inRange := s.Month <= 12 && s.Day <= 31 && s.Hour < 24 && s.Minute < 60 && s.Second < 60
	return inRange && wallClock(s, time.UTC).Day() == s.Day
}

func wallClock(s clock.Stamp, zone *time.Location) time.Time {
	return time.Date(s.Year, time.Month(s.Month), s.Day, s.Hour, s.Minute, s.Second, 0, zone)
}

// Begin reads the value of bsub -b: [[[year:]month:]day:]hour:minute.
func Begin(text string) (s clock.Stamp, ok bool) {
	parts := strings.Split(text, ":")
	fields := []*int{&s.Year, &s.Month, &s.Day, &s.Hour, &s.Minute}
	if len(parts) < 2 || len(parts) > len(fields) {
		return s, false
	}
	for i, field := range fields[len(fields)-len(parts):] {
		*field, ok = digits(parts[i])
		isOfDate := i < len(parts)-2
		if !ok || (isOfDate && *field == 0) {
			return s, false
		}
	}
	return s, (s.Year == 0 || (s.Year >= 1970 && s.Year <= 9999)) && exists(s)
}
