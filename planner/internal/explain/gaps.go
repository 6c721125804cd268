package explain

import (
	"cmp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// gapWords is how one kind of gap is spoken of.
type gapWords struct {
	// headline stands in "Not checked: …". Without one, the gap's name does.
	headline string
	// note says what would settle it.
	note func(name string) string
}

var gapKinds = map[job.GapKind]gapWords{
	job.NotInTable: {note: func(name string) string {
		return "The table does not give " + name + " for every host, so it rules none of those out. " + settledBy(name)
	}},
	job.NotEvaluated: {note: func(name string) string { return "The job's " + name + " is read, but not evaluated." }},
	job.UnknownHosts: {note: func(name string) string {
		return name + " is not a host or a known group, or names hosts that the table lacks. Paste the output of bmgroup -w with the hosts."
	}},
	job.ProjectAccess: {"access to the project", func(string) string { return "Project access is not checked, as no user was given." }},
	job.PercentShare: {"a share given in percent", func(string) string {
		return "A share given as a percentage is not checked, as the cluster's installed total is not known."
	}},
}

// GapNames lists what a result calls unchecked.
func GapNames(gaps job.Gaps) (names []string) {
	for _, gap := range gaps {
		names = append(names, gap.Name)
	}
	return phrase.Unique(names)
}

// notChecked is the closing sentence of a headline, or nothing.
func notChecked(gaps job.Gaps) string {
	if len(gaps) == 0 {
		return ""
	}
	var items []string
	for _, gap := range gaps {
		items = append(items, cmp.Or(gapKinds[gap.Kind].headline, phrase.Clip(gap.Name)))
	}
	return " Not checked: " + phrase.Some(phrase.Unique(items), 6) + "."
}

func noteGaps(gaps job.Gaps, report *source.Report) {
	const most = 20
	for _, gap := range gaps[:min(len(gaps), most)] {
		report.Note(source.Range{}, "unchecked", "%s", gapKinds[gap.Kind].note(phrase.Clip(gap.Name)))
	}
}

func settledBy(name string) string {
	command := "lsload -l, lshosts -w or bhosts -s"
	switch {
	case name == "slots" || name == "maxslots":
		command = "bhosts -w"
	case strings.Contains(name, "gpu") || name == "gmodel":
		command = "bhosts -gpu"
	case name == "cu" || name == "rack" || name == "gmem":
		return "Add it as a column of a plain table."
	case strings.HasPrefix(name, "max") || cluster.IsStatic(name) || cluster.IsText(name):
		command = "lshosts -w"
	case cluster.IsNumber(name):
		command = "bhosts -l or lsload -w"
	}
	return "The output of " + command + " would settle it."
}
