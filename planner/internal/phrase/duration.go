package phrase

import (
	"strconv"
	"strings"
)

// Lengths of time, in seconds.
const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// Duration is "2 h", "1 h 30 min" or "16 d 16 h". It is exact. Days start at
// three, so that a run limit of 48 h reads as it was written.
func Duration(seconds int64) string {
	var parts []string
	take := func(unit int64, name string) {
		count := seconds / unit
		if count > 0 {
			parts = append(parts, Number(int(count))+" "+name)
			seconds -= count * unit
		}
	}
	if seconds >= 3*day {
		take(day, "d")
	}
	take(hour, "h")
	take(minute, "min")
	take(1, "s")
	if parts == nil {
		return "0 s"
	}
	return strings.Join(parts, " ")
}

var secondsIn = map[string]float64{
	"s": 1, "sec": 1,
	"m": minute, "min": minute, "mins": minute, "minutes": minute,
	"h": hour, "hr": hour, "hour": hour, "hours": hour,
	"d": day, "day": day, "days": day,
	"w": 7 * day,
}

// ParseDuration reads 90m, 1h30m, 2.5d, 2:30 (hours:minutes) or 1:00:00, in seconds.
// A bare number other than 0 is refused: schedulers disagree on its unit.
func ParseDuration(text string) (seconds int64, ok bool) {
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
	return int64(total + 0.5), ok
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
