package lsftime

import (
	"strings"
	"time"
	"unicode"
)

// Date is a full date and time. Without HasOffset it is only a wall clock, which is kept as if it were in UTC.
type Date struct {
	time.Time
	HasOffset bool
	// ZoneName is as date printed it, or "".
	ZoneName string
}

// ParseDate reads RFC 3339, 2026-03-02 10:00 with or without seconds, or what date prints in an English locale.
func ParseDate(text string) (d Date, ok bool) {
	text = strings.TrimSpace(text)
	if d, ok = parseNumeric(text); ok {
		return d, true
	}
	p, ok := readWords(text)
	if !ok || p.Year == 0 {
		return Date{}, false
	}
	zone, hasOffset := offsetOf(p.Zone)
	if !hasOffset && !isZoneName(p.Zone) {
		return Date{}, false
	}
	return Date{wallClock(p.Stamp, zone), hasOffset, p.Zone}, true
}

func parseNumeric(text string) (d Date, ok bool) {
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04"} {
		for _, offset := range []string{"", "Z07:00", "Z0700", " Z07:00", " Z0700"} {
			if t, err := time.ParseInLocation(layout+offset, text, time.UTC); err == nil {
				return Date{Time: t.Truncate(time.Second), HasOffset: offset != ""}, true
			}
		}
	}
	return Date{}, false
}

// offsetOf knows no short names but those of UTC, as one such as IST or CST stands for several zones.
func offsetOf(zone string) (location *time.Location, known bool) {
	for _, layout := range []string{"Z07", "Z0700", "Z07:00"} {
		if t, err := time.ParseInLocation(layout, zone, time.UTC); err == nil {
			return t.Location(), true
		}
	}
	return time.UTC, zone == "UTC" || zone == "GMT"
}

func isZoneName(text string) bool {
	const longest = 6
	return len(text) <= longest && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

// WallClockIn is the time that has the same wall clock in a zone.
func (d Date) WallClockIn(zone *time.Location) time.Time {
	return time.Date(d.Year(), d.Month(), d.Day(), d.Hour(), d.Minute(), d.Second(), 0, zone)
}
