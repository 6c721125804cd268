// Package clock is the planner's one type for time. It never asks the machine for the time.
package clock

import (
	"math"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// Seconds is a length of time, or a moment counted from now.
type Seconds int64

// Lengths of time.
const (
	Minute = 60
	Hour   = 60 * Minute
	Day    = 24 * Hour
)

// Never is a moment that does not come, and the length of what has no known end.
const Never Seconds = math.MaxInt64 / 4

// Plus is a later moment. Nothing is later than Never.
func (s Seconds) Plus(more Seconds) Seconds { return min(s+more, Never) }

// OrNil is a moment as an answer gives it: absent for Never.
func (s Seconds) OrNil() *int64 {
	if s >= Never {
		return nil
	}
	return new(int64(s))
}

// String is "2 h", "1 h 30 min" or "16 d 16 h". It is exact. Days start at
// three, so that a run limit of 48 h reads as it was written.
func (s Seconds) String() string {
	var parts []string
	take := func(unit Seconds, name string) {
		count := s / unit
		if count > 0 {
			parts = append(parts, phrase.Number(int(count))+" "+name)
			s -= count * unit
		}
	}
	if s >= 3*Day {
		take(Day, "d")
	}
	take(Hour, "h")
	take(Minute, "min")
	take(1, "s")
	if parts == nil {
		return "0 s"
	}
	return strings.Join(parts, " ")
}

var secondsIn = map[string]float64{
	"s": 1, "sec": 1,
	"m": Minute, "min": Minute, "mins": Minute, "minutes": Minute,
	"h": Hour, "hr": Hour, "hour": Hour, "hours": Hour,
	"d": Day, "day": Day, "days": Day,
	"w": 7 * Day,
}

// Parse reads 90m, 1h30m, 2.5d, 2:30 (hours:minutes) or 1:00:00, in seconds.
// A bare number other than 0 is refused: schedulers disagree on its unit.
func Parse(text string) (seconds Seconds, ok bool) {
	const longest = 1e11
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	text = clockWithUnits(text)
	total := 0.0
	ok = text != ""
	for ok && text != "" && text != "0" {
		digits, afterDigits := cutRun(text, "0123456789.,")
		name, rest := cutRun(afterDigits, "abcdefghijklmnopqrstuvwxyz")
		number, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
		unit, known := secondsIn[name]
		total += number * unit
		ok = err == nil && known && total < longest
		text = rest
	}
	return Seconds(total + 0.5), ok
}

// clockWithUnits turns 2:30 into 2h30m, and 1:00:05 into 1h00m05s.
func clockWithUnits(text string) string {
	parts := strings.Split(text, ":")
	switch len(parts) {
	case 2:
		return parts[0] + "h" + parts[1] + "m"
	case 3:
		return parts[0] + "h" + parts[1] + "m" + parts[2] + "s"
	}
	return text
}

// cutRun splits text after its leading run of the given characters.
func cutRun(text, characters string) (run, rest string) {
	rest = strings.TrimLeft(text, characters)
	return text[:len(text)-len(rest)], rest
}
