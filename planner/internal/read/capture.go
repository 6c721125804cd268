package read

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
)

// What the notes of a capture start with.
const (
	CaptureStart = lsfout.CaptureStart
	NotCaptured  = lsfout.NotCaptured
	CaptureEnd   = lsfout.CaptureEnd
)

// HostsCommand is the one that a capture cannot do without.
var HostsCommand = lsfout.Bhosts.Command

// CaptureCommands lists the commands that print what the planner needs to know of an LSF cluster.
// Each has its usual form first, and then any for a cluster that does not know that.
func CaptureCommands() (commands [][]string) {
	for _, format := range formats {
		if format.Captured {
			commands = append(commands,
				slices.DeleteFunc([]string{format.Command, format.Fallback}, func(form string) bool { return form == "" }))
		}
	}
	return commands
}

// CaptureLine is those commands as one line.
func CaptureLine() string {
	var commands []string
	for _, forms := range CaptureCommands() {
		commands = append(commands, forms[0])
	}
	return strings.Join(commands, "; ")
}

// addMissed names the rules that a capture lacks. What else is missing shows when a job asks for it.
func addMissed(p *policy.Policy, missed []string) {
	for _, format := range formats {
		if format.Unchecked != "" && slices.Contains(missed, format.Command) {
			p.Missing = append(p.Missing, format.Unchecked)
		}
	}
	p.MoreApplications = p.MoreApplications || slices.Contains(missed, lsfout.BappLong.Command)
}
