package lsftime

import (
	"math"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
)

// CutLetter takes the letter off a time left or a finish time. E counts to an estimate, and L and X to the limit.
func CutLetter(text string) (rest string, isEstimate bool) {
	text = strings.TrimSpace(text)
	last := len(text) - 1
	if last < 1 || strings.IndexByte("LEXA", text[last]) < 0 || text[last-1] > '9' {
		return text, false
	}
	return strings.TrimSpace(text[:last]), text[last] == 'E'
}

// Left reads a time such as 90m, or the 1:30 L of bjobs.
func Left(text string) (seconds clock.Seconds, ok bool) {
	text, _ = CutLetter(text)
	return clock.Parse(text)
}

// Duration reads a field that counts seconds: 79 second(s), 79, or 00:01:19 under -hms.
func Duration(text string) (seconds clock.Seconds, ok bool) {
	if strings.Contains(text, ":") {
		return clock.Parse(text)
	}
	number, unit, _ := strings.Cut(text, " ")
	count, ok := digits(number)
	return clock.Seconds(count), ok && (unit == "" || strings.HasPrefix(unit, "second"))
}

// Limit reads a run limit, and the host on which it counts: 480.0/login1, 480.0 min of login1, or 08:00:00 under -hms.
func Limit(text string) (seconds clock.Seconds, host string, ok bool) {
	value, rest, _ := strings.Cut(text, " ")
	value, host, _ = strings.Cut(value, "/")
	if _, named, found := strings.Cut(" "+rest, " of "); found {
		host, _, _ = strings.Cut(named, " ")
	}
	minutes, err := strconv.ParseFloat(value, 64)
	switch {
	case value == "":
		return 0, "", false
	case err != nil:
		seconds, ok = clock.Parse(value)
		return seconds, host, ok
	case minutes > 0 && minutes < 1e9:
		return clock.Seconds(math.Round(minutes * clock.Minute)), host, true
	}
	return 0, "", false
}
