package explain

import (
	"cmp"
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// findingWords is how one finding of admission is spoken of.
type findingWords struct {
	// severity is that of a finding that leaves the job valid. The others are errors.
	severity result.Severity
	text     func(f job.Finding) string
	// lsf is what bsub prints for a refusal, where that is known.
	lsf string
	// users is the field of a queue whose names the finding knows. They go into a note for the engineer.
	users string
	// amend adds a replacement or a hint to the diagnostic.
	amend func(remark *source.Remark, f job.Finding)
}

var arrayFeatures = map[string]string{
	"list":        "a list of indices",
	"step":        "a step",
	"limit":       "a %limit",
	"first":       "a first index other than 1",
	"interactive": "-I",
	"name":        "a name that is not 1 to 4094 letters, digits, dots, underscores and hyphens",
}

// findings is the one table of what admission finds.
var findings = map[job.Code]findingWords{
	policy.UnknownQueue:       {text: naming("There is no queue \"%s\"."), amend: suggestKnown},
	policy.UnknownApplication: {text: naming("There is no application \"%s\"."), amend: suggestKnown},
	policy.UnknownProject:     {text: naming("There is no project \"%s\"."), amend: suggestKnown},
	policy.NoAccess:           {text: noAccessText},
	policy.AboveRunLimit: {lsf: hardLimitWording, text: func(f job.Finding) string {
		return fmt.Sprintf("The run limit of %s is above the %s that %s allows.",
			f.RunLimit, f.Longest, f.Owner)
	}},
	policy.NoQueueHolds:     {text: noQueueText},
	policy.RunLimitRequired: {text: plainly("This site requires a run limit. Give one with -W.")},
	policy.ArrayTooLarge: {text: func(f job.Finding) string {
		return fmt.Sprintf("The array has %s, and the limit is %s.",
			phrase.Count(f.Value, "element"), phrase.Number(f.Limit))
	}},
	policy.ArraySyntax: {text: func(f job.Finding) string {
		return "This site takes only arrays of the form name[1-N], so not " + arrayFeatures[f.Name] + "."
	}},
	policy.QueueRequestIgnored: {severity: result.Note, text: func(f job.Finding) string {
		return fmt.Sprintf("The request of queue %s, %s, is ignored under merge=override.",
			f.Owner, phrase.Clip(f.Name))
	}},
	policy.CompoundIgnored: {severity: result.Note, text: func(f job.Finding) string {
		return "The compound or alternative request of the " +
			f.Owner + " is ignored, as another request stands above it."
	}},
	policy.AboveQueueUsage: {severity: result.Warning, text: func(f job.Finding) string {
		return fmt.Sprintf("This is more than the %s of queue %s. "+
			"Older LSF manuals make that a ceiling, so the job may be refused.",
			f.Name, f.Owner)
	}},
	engine.SectionDropped: {
		severity: result.Warning,
		text:     naming("%s is dropped without effect by the released scheduler (sections=released)."),
	},
	engine.SuffixDropped: {
		severity: result.Warning,
		text: naming("The released scheduler ignores /%s, " +
			"and charges this amount for each task (sections=released)."),
	},
	engine.SelectDropped: {
		severity: result.Warning,
		text: naming("No host has %s, so the released scheduler drops this select " +
			"and every section after it (sections=released)."),
	},
	engine.SectionRefused: {
		text:  naming("The released scheduler refuses %s (sections=released)."),
		amend: func(remark *source.Remark, _ job.Finding) { remark.Replace("") },
	},
	engine.MixedPtile: {text: plainly("This list of ptiles mixes host types and models. Use one or the other.")},
	engine.GPUTwice: {
		severity: result.Warning, text: naming("The request asks for %s too. That outranks -gpu, which is ignored."),
	},
	engine.WholeHosts: {
		severity: result.Note,
		text: plainly("Assumed: -nnodes takes that many idle hosts whole. " +
			"Each counts as one task here, also against limits."),
	},
	engine.RequestUnusable: {
		severity: result.Warning,
		text: plainly("By the rules here this request allows no task count, yet the cluster took it. " +
			"Only its own reason is used."),
	},
	engine.NoSuchHost: {
		lsf: "Bad host name, host group name or cluster name", text: naming("The cluster has no host or group \"%s\"."),
		amend: func(remark *source.Remark, f job.Finding) {
			remark.Message += cmp.Or(didYouMean(f.Name, f.Known), " Its hosts are "+phrase.Some(f.Known, 6)+".")
		},
	},
	engine.NoSuchJob: {lsf: "No matching job found", text: naming("The cluster knows no job %s, which -w names.")},
	engine.NotInOpenLava: {text: func(f job.Finding) string {
		return fmt.Sprintf("This cluster runs %s, which takes no %s.", f.Owner, f.Name)
	}},
	engine.AboveOwnLimit: {text: ownLimitText},
	engine.HostsOutsideQueue: {lsf: "Host or host group is not used by the queue", text: func(f job.Finding) string {
		return fmt.Sprintf("-m names no host of queue %s, which has %s.", f.Owner, phrase.Some(f.Known, 6))
	}},
	policy.NotSubmitted:   {text: notSubmittedText},
	policy.AtPendingLimit: {lsf: "Pending job threshold reached", text: pendingLimitText},
	policy.QueueClosed:    {lsf: "Queue has been closed", text: ofQueue("Queue %s is closed, and takes no job.")},
	policy.QueueNotForUser: {lsf: "User cannot use the queue", users: "USERS", text: func(f job.Finding) string {
		return fmt.Sprintf("Queue %s is not open to %s, who is not among its USERS.", f.Owner, phrase.Clip(f.Name))
	}},
	policy.NoShare: {lsf: "User cannot use the queue", users: "USER_SHARES", text: func(f job.Finding) string {
		return fmt.Sprintf("Queue %s is not open to %s, who has no share in it.", f.Owner, phrase.Clip(f.Name))
	}},
	policy.ExclusiveRefused: {
		lsf: "Queue does not accept EXCLUSIVE jobs", text: ofQueue("Queue %s does not take jobs with -x."),
	},
	policy.InteractiveRefused: {
		lsf: "Queue does not accept interactive jobs", text: ofQueue("Queue %s does not take interactive jobs."),
	},
	policy.BatchRefused: {
		lsf: "Queue only accepts interactive jobs", text: ofQueue("Queue %s takes only interactive jobs."),
	},
	policy.AboveMemoryLimit: {lsf: hardLimitWording, text: func(f job.Finding) string {
		return fmt.Sprintf("The memory limit of %s is above the %s that %s allows.",
			f.Asked.Size(), f.Most.Size(), f.Owner)
	}},
	policy.OutsideReservable: {lsf: "Cannot exceed queue's resource reservation", text: reservableText},
	policy.NotAJobSize: {
		lsf: "Job size is either a range or does not match a value in JOB_SIZE_LIST",
		text: func(f job.Finding) string {
			return sentence(fmt.Sprintf("%s takes only jobs of %s tasks, which rules out -n %s",
				f.Owner, phrase.List(f.Known, "or"), f.Name))
		},
	},
	engine.EmptyTerm: {
		severity: result.Warning, text: plainly("No tasks are left for this last part. Raise -n to give it some."),
	},
	engine.TooMuchWork: {text: func(f job.Finding) string {
		return fmt.Sprintf("The request has %s to work out on every host, and hosts × terms is above the limit of %s.",
			phrase.Count(f.Value, "term"), phrase.Number(f.Limit))
	}},
	engine.TooManyChoices: {text: func(f job.Finding) string {
		return fmt.Sprintf("The request has more than the limit of %d alternatives.", f.Limit)
	}},
}

func plainly(text string) func(job.Finding) string { return func(job.Finding) string { return text } }

// naming fills the finding's name into a sentence.
func naming(format string) func(job.Finding) string {
	return func(f job.Finding) string { return fmt.Sprintf(format, phrase.Clip(f.Name)) }
}

const hardLimitWording = "Cannot exceed queue's hard limit(s)"

// ofQueue fills the finding's queue into a sentence.
func ofQueue(format string) func(job.Finding) string {
	return func(f job.Finding) string { return fmt.Sprintf(format, phrase.Clip(f.Owner)) }
}

func ownLimitText(f job.Finding) string {
	needs := "The job needs " + cluster.Measure(nil, "slots", f.Asked)
	if f.Owner != "" {
		return fmt.Sprintf("%s, and one user may hold at most %s in queue %s (JL/U).", needs, f.Most, f.Owner)
	}
	return fmt.Sprintf("%s, and %s may hold at most %s (MAX in busers).",
		needs, cmp.Or(phrase.Clip(f.Name), "a user"), f.Most)
}

func reservableText(f job.Finding) string {
	bound := "at most " + cluster.Measure(nil, f.Name, f.Most)
	if f.Asked < f.Least {
		bound = "no less than " + cluster.Measure(nil, f.Name, f.Least)
	}
	return fmt.Sprintf("The job reserves %s, and queue %s allows %s (RESRSV_LIMIT).",
		cluster.Quantity(nil, f.Name, f.Asked), f.Owner,
		bound)
}

func suggestKnown(remark *source.Remark, f job.Finding) {
	remark.Suggest(phrase.Nearest(f.Name, f.Known))
	if remark.Replacement == nil {
		remark.Message += " The cluster has " + phrase.Some(f.Known, 6) + "."
	}
}

func noAccessText(f job.Finding) string {
	text := fmt.Sprintf("The user %s is not a member of project %s, and has no grant for it.",
		phrase.Clip(f.Owner), f.Name)
	if f.Known != nil {
		text += " Open to this user: " + phrase.Some(f.Known, 6) + "."
	}
	return text
}

func noQueueText(f job.Finding) string {
	if f.Longest == 0 {
		return "No queue takes a job that does not name it. Give -q and one of " + phrase.Some(f.Known, 6) + "."
	}
	return fmt.Sprintf("No queue allows a run limit of %s. The longest allows %s.", f.RunLimit, f.Longest)
}

func reportFinding(f job.Finding, report *source.Report) {
	words := findings[f.Code]
	kind := remarks.ForOwner(string(f.Code))
	record := report.Note
	switch {
	case f.Effect == job.PastOurLimit:
		record = report.Invalid
		kind = remarks.Limit
	case f.Effect == job.Refusal:
		record = report.Reject
	case words.severity == result.Warning || f.Effect == job.Overruled:
		record = report.Warn
	}
	text := words.text(f)
	if f.Effect == job.Overruled {
		text += " The cluster has the job all the same, so that may have changed since it was submitted."
	} else if words.lsf != "" {
		text += lsfWordsLead + `"` + words.lsf + `".`
	}
	remark := record(f.At, kind, "%s", text)
	if words.amend != nil {
		words.amend(remark, f)
	}
	if words.users != "" {
		kind.Reader = result.Engineer
		report.Note(source.Range{}, kind, "The %s of queue %s are %s.", words.users, f.Owner, phrase.Some(f.Known, 6))
	}
}
