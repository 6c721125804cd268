package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// gapWords is how one kind of gap is spoken of. In each text, %s stands for the gap's name.
type gapWords struct {
	// plain follows "We could not check". The headline has it too, unless short gives a shorter form.
	plain, short string
	// note says what would settle it.
	note string
}

var gapKinds = map[job.GapKind]gapWords{
	job.NotInTable: {
		short: "%s", plain: "%s, which some hosts do not show",
		note: "Some hosts do not show %s, so it rules none of those out.",
	},
	job.NotEvaluated: {short: "%s", plain: "the job's %s", note: "The job's %s is read, but not evaluated."},
	job.NotRead: {
		plain: "%s", note: "The job is planned without %s.",
	},
	job.UnknownHosts: {
		short: "%s", plain: "the hosts of %s, which are not known",
		note: "%s is not a host or a known group, or names hosts that are not listed. " +
			"The output of bmgroup -w would settle it.",
	},
	job.ProjectAccess: {plain: "access to the project", note: "Project access is not checked, as no user was given."},
	job.PercentShare: {
		plain: "a share given in percent",
		note:  "A share given as a percentage is not checked, as the cluster's installed total is not known.",
	},
	job.QueueAccess: {
		plain: "access to the queue",
		note:  "The queue is open only to some users. The user's name and the output of bugroup would settle it.",
	},
	job.QueueNotKnown: {
		plain: "the rules of the job's queue",
		note: "The job names no queue, and the default one is not known. " +
			"-q, or the output of bparams, would settle it.",
	},
	job.NotDescribed: {
		plain: "the rules of %s", note: "Others are described, but not %s. Its bqueues -l or bapp -l would settle it.",
	},
	job.RuleNotApplied: {plain: "%s", note: "%s bears on when a job starts, but no rule here applies it."},
	job.CommandFailed:  {plain: "%s", note: "The command that shows %s failed, or was cut short. Run it again."},
	job.NotUnderstood: {
		plain: "%s, which was not read", note: "The answer does not use %s. It is read whole, under its own command.",
	},
	job.UserNotKnown: {
		plain: "the limits on users", note: "Some users have limits. Give the job's user to check them.",
	},
	job.GroupsNotKnown: {
		plain: "the limits on user groups",
		note:  "Some limits may be on groups of users. The output of bugroup would settle that.",
	},
	job.LimitNotApplied: {
		plain: "%s",
		note: "The %s is not applied: it holds only at certain times, " +
			"or its hosts or its amount are not known.",
	},
	job.LimitUse: {
		plain: "what running jobs hold under %s",
		note: "The job passes %s on what is known to be held, which may not be all. " +
			"The output of bjobs -u all -w, or of blimits, would settle it.",
	},
	job.Dependent: {
		plain: "the dependency (-w)",
		note:  "The listed jobs do not settle the dependency. bjobs -a for the jobs that it names would.",
	},
	job.AwaitedNotListed: {
		plain: "whether job %s exists: it is neither pending nor running, and unless it ended lately, bsub refuses -w",
		note:  "The output of bjobs -a %s shows whether the cluster still knows that job.",
	},
	job.OwnReservation: {
		plain: "the window and size of the reservation (-U)",
		note: "The job is kept to its reservation's hosts. " +
			"Whether that is open now, and has enough slots left, is not worked out.",
	},
	job.OthersReservation: {
		plain: "an advance reservation on these hosts",
		note: "An advance reservation includes a host that the job would get, " +
			"and may hold slots that bhosts shows as free.",
	},
	job.GPUSharing: {
		plain: "whether a busy GPU can be shared",
		note: "The job would share a busy GPU, but bhosts -gpu does not show whether its holder allows that. " +
			`The output of bhosts -o "host_name ngpus_shared_avail ngpus_excl_avail" would settle it.`,
	},
}

func about(gap job.Gap, text string) string {
	name := phrase.Clip(cmp.Or(gap.Called, gap.Name))
	if cluster.IsLoad(gap.Name) && gap.Kind == job.NotInTable {
		name = "the load (" + name + ")"
	}
	return strings.ReplaceAll(text, "%s", name)
}

// GapNames lists what a result calls unchecked.
func GapNames(gaps job.Gaps) (names []string) {
	for _, gap := range gaps {
		names = append(names, gap.Name)
	}
	return phrase.Unique(names)
}

// GapPhrases words each gap, to follow "We could not check".
func GapPhrases(gaps job.Gaps) (phrases []string) {
	for _, gap := range gaps {
		phrases = append(phrases, about(gap, gapKinds[gap.Kind].plain))
	}
	return phrase.Unique(phrases)
}

// bearingOn keeps the gaps that could change a verdict. One more rule or limit would not make a job that pends fit.
func bearingOn(verdict result.Verdict, gaps job.Gaps) job.Gaps {
	if verdict != result.Pends {
		return gaps
	}
	bearsOnPend := []job.GapKind{
		job.NotInTable, job.NotRead, job.UnknownHosts, job.CommandFailed, job.NotUnderstood, job.AwaitedNotListed,
	}
	return slices.DeleteFunc(slices.Clone(gaps), func(g job.Gap) bool { return !slices.Contains(bearsOnPend, g.Kind) })
}

// notChecked is the closing sentence of a headline, or nothing.
func notChecked(gaps job.Gaps) string {
	if len(gaps) == 0 {
		return ""
	}
	var items []string
	for _, gap := range gaps {
		words := gapKinds[gap.Kind]
		items = append(items, about(gap, cmp.Or(words.short, words.plain)))
	}
	return " Not checked: " + phrase.Some(phrase.Unique(items), 6) + "."
}

func noteGaps(gaps job.Gaps, report *source.Report) {
	const most = 20
	for _, gap := range gaps[:min(len(gaps), most)] {
		note := about(gap, gapKinds[gap.Kind].note)
		if gap.Kind == job.NotInTable {
			note += " " + settledBy(gap.Name)
		}
		report.Note(source.Range{}, remarks.Unchecked, "%s", note)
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
		return "It can be given as a column, in a plain list of hosts."
	case strings.HasPrefix(name, "max") || cluster.IsStatic(name) || cluster.IsText(name):
		command = "lshosts -w"
	case cluster.IsNumber(name):
		command = "bhosts -l or lsload -w"
	}
	return "The output of " + command + " would settle it."
}
