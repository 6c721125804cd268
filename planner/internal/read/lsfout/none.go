package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// NoneDefined is the line with which a command says that it has nothing to list:
//
//	No host group defined in the system
var NoneDefined = &paste.Format{
	Name:       "an empty list",
	Programs:   []string{"bhosts", "bmgroup", "brsvs", "bapp", "blimits", "bresources", "bhpart", "bjgroup"},
	In:         paste.AnyText,
	FirstWords: []string{"no", "there"},
	Detect: func(c *paste.Cutter, line scan.Line) paste.Claims {
		if !c.Prompt.Known || !paste.SaysNone(line.Text) {
			return nil
		}
		return paste.OneLine(line)
	},
	Read: func(r *paste.Reader, line scan.Line) {
		r.Keep(line)
		if r.IsWhole("bmgroup") && strings.Contains(line.Text, "host group") {
			r.Site.All |= paste.AllHostGroups
		}
		if r.IsWhole("bjgroup") && strings.Contains(line.Text, "job group") {
			r.Site.All |= paste.AllJobGroups
		}
		r.Describe(true, "an empty list")
	},
}
