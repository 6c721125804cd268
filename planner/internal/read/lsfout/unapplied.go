package lsfout

import (
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// GuaranteedPools is the slots and licences that are kept for service classes:
//
//	POOL_NAME  TYPE   STATUS  TOTAL  FREE  CONFIG  USED
//	fast       slots  ok        512    40     128    96
var GuaranteedPools = &paste.Format{
	Name:       "bresources -g",
	Command:    "bresources -g",
	Flags:      []string{"-g"},
	Shows:      "guaranteed pools",
	Gives:      "That some slots are guaranteed to others, which is named as not checked.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"pool_name"},
	Detect: tableOf(func(_ *paste.Cutter, line scan.Line) bool { return headingsAfter("POOL_NAME", line).has("TYPE") },
		func(line scan.Line) bool { return line.Word(3) != "" && scan.IsDigit(line.Word(3)[0]) }),
	Read: func(r *paste.Reader, header scan.Line) {
		r.Keep(header)
		for !r.Done() {
			if line := r.Next(); line.Word(3) != "" && scan.IsDigit(line.Word(3)[0]) {
				r.Keep(line)
				r.Site.NotChecked = []string{"the GuaranteedResourcePool section"}
			}
		}
		r.Describe(true, "bresources -g")
	},
}
