package planner

import (
	"time"

	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/result"
)

// MadeAt is the time that a log gives for itself: a capture's own, or else what date printed. The short name of a zone
// may stand for several, so it counts only if it is UTC or the local one.
func MadeAt(read result.Table, local *time.Location) (made time.Time, known bool) {
	date, ok := lsftime.ParseDate(read.Captured)
	if !ok {
		date, ok = lsftime.ParseDate(read.Date)
	}
	if !ok || date.HasOffset {
		return date.Time, ok
	}
	made = date.WallClockIn(local)
	zone, _ := made.Zone()
	return made, zone == date.ZoneName
}
