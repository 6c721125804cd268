package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Date is the time at which a log was made:
//
//	Mon Mar  2 08:00:00 CET 2026
var Date = &paste.Format{
	Name:       "date",
	Command:    "date",
	Gives:      "When the log was made, and so its age.",
	In:         paste.AnyText,
	FirstWords: strings.Fields("mon tue wed thu fri sat sun"),
	Detect: func(c *paste.Cutter, line scan.Line) paste.Claims {
		if !c.Prompt.Ran("date") {
			return nil
		}
		if _, ok := lsftime.ParseDate(line.Text); !ok {
			return nil
		}
		return paste.OneLine(line)
	},
	Read: func(r *paste.Reader, line scan.Line) {
		r.Keep(line)
		r.Site.Date = strings.Join(strings.Fields(line.Text), " ")
		r.Describe(false, "the date")
	},
}
