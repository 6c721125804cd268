package settings

import (
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// meanings says what a site does that has a value, for the settings that users rarely know.
var meanings = map[string]string{
	"reserve=task":          "reserves rusage amounts for each task",
	"reserve=host":          "reserves rusage amounts once on each host",
	"unit=KB":               "reads a size without a unit as KB",
	"unit=MB":               "reads a size without a unit as MB",
	"unit=GB":               "reads a size without a unit as GB",
	"unit=TB":               "reads a size without a unit as TB",
	"ptile-range=any":       "lets a range under ptile take any count",
	"ptile-range=multiples": "lets a range under ptile take only its multiples and the maximum",
	"ptile-last=full":       "needs a full ptile of free slots even on the last host",
	"ptile-last=remainder":  "needs room on the last host only for the tasks left over",
}

// Meaning says what a site does that has a value: "reads a size without a unit as KB".
func Meaning(setting, value string) string { return meanings[setting+"="+value] }

// WhatIf words a dependence from its facts: "If the cluster reads a size without
// a unit as KB, the job pends." site is what the reader calls the cluster. For a
// value that has no meaning above, it gives the dependence's own text.
func WhatIf(site string, d result.Dependence) string {
	meaning := Meaning(d.Setting, d.Value)
	if meaning == "" {
		return d.Text
	}
	var outcome string
	switch d.Verdict {
	case result.Fits:
		outcome = "fits with " + phrase.Count(d.Tasks, "task")
	case result.Pends:
		outcome = "pends" + outlooks[d.Outlook]
	case result.Rejected:
		outcome = "is rejected"
	case result.Accepted:
		outcome = "is accepted"
	}
	return "If " + site + " " + meaning + ", the job " + outcome + "."
}

var outlooks = map[result.Outlook]string{
	result.Waits:       " only until enough running jobs end",
	result.NeedsAction: " until someone acts",
	result.ClosedHosts: " until closed hosts come back",
	result.Never:       ", and waiting will not help",
	result.Unknown:     ", and whether waiting helps is unknown",
}
