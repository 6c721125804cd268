package explain

import (
	"fmt"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
)

const noAllowedCount = "no-allowed-count"

// Refusals reports why the scheduler would refuse a job, if it would, and what
// the policy and the settings did to its request.
func Refusals(j *engine.Job, report *source.Report) {
	for _, finding := range j.Findings {
		wordFinding(finding, report)
	}
	for _, choice := range j.Choices {
		text, at := fault(j, choice)
		switch {
		case choice.Fault == engine.NoFault:
		case len(j.Valid()) > 0:
			report.Warn(choice.Alternative.At.Or(at), "unusable-alternative", "This alternative can never be used. %s", text)
		default:
			remark := report.Reject(at, noAllowedCount, "%s", text)
			if counts := nearestCounts(j, choice); len(counts) > 0 && at == j.At["-n"] {
				remark.Message += " The nearest valid count is " + strconv.Itoa(counts[0]) + "."
				remark.Replace(strconv.Itoa(counts[0]))
			}
		}
	}
}

func fault(j *engine.Job, choice *engine.Choice) (string, source.Range) {
	asked := "-n " + job.Counts(max(1, j.Min), max(1, j.Max))
	if j.Min == 0 {
		asked = "a job of " + phrase.Count(choice.Low, "task") + " (there is no -n)"
	}
	at := j.At["-n"].Or(j.Where("-R"))
	switch choice.Fault {
	case engine.OutsideTaskLimit:
		limit := choice.Outside
		return fmt.Sprintf("The %s takes jobs of %s to %s, which rules out %s.", limit.Owner, phrase.Number(limit.Min), phrase.Count(limit.Max, "task"), asked), at
	case engine.SumDisagrees:
		sum := 0
		for _, term := range choice.Alternative.Terms {
			sum += term.Count
		}
		return fmt.Sprintf("The counts of the compound request add up to %s, which does not agree with %s.", phrase.Number(sum), asked), at
	case engine.TooManyHosts:
		return fmt.Sprintf("The parts of this request need more hosts than the %d that queue %s allows a job.", j.InQueue.HostLimit, j.Queue), j.Where("-R")
	case engine.SpanAllowsNone:
		for _, t := range choice.Terms {
			if t.Counts == nil && choice.Alternative.Compound {
				return noCount(j, t, "a part of "+phrase.Count(t.Low, "task")), t.At
			} else if t.Counts == nil {
				return noCount(j, t, asked), j.At["-n"].Or(t.Span.At)
			}
		}
	}
	return "", at
}

// noCount says why a span allows none of the counts asked for.
func noCount(j *engine.Job, t *engine.Term, asked string) string {
	l := t.Layout
	limit := fmt.Sprintf("hosts=%d allows", l.MaxHosts)
	if t.Span.MaxHosts != l.MaxHosts {
		limit = "queue " + j.Queue + " allows"
	}
	switch most := max(l.Ptile, l.StripeCap); {
	case l.MaxHosts > 0 && l.MinHosts > l.MaxHosts:
		return fmt.Sprintf("The job must use at least %s, but %s only %d.", phrase.Count(l.MinHosts, "host"), limit, l.MaxHosts)
	case l.Block > 0:
		return fmt.Sprintf("With block=%d the task count must be a multiple of %d, which rules out %s.", l.Block, l.Block, asked)
	case most > 0 && l.MaxHosts > 0 && t.Low > most*l.MaxHosts:
		return fmt.Sprintf("At %s to a host, %s takes %s, but %s only %d.", phrase.Count(most, "task"), asked, phrase.Count(l.FewestHosts(t.Low), "host"), limit, l.MaxHosts)
	case l.Ptile > 0:
		return fmt.Sprintf("At %s to a host, no allowed count of %s uses the %d to %s that the job must.", phrase.Count(l.Ptile, "task"), asked, max(1, l.MinHosts), phrase.Count(l.MaxHosts, "host"))
	}
	return fmt.Sprintf("The job must use at least %s with a task on each, which rules out %s.", phrase.Count(l.MinHosts, "host"), asked)
}

var arrayFeatures = map[string]string{
	"list": "a list of indices", "step": "a step", "limit": "a %limit", "first": "a first index other than 1", "interactive": "-I",
	"name": "a name that is not 1 to 4094 letters, digits, dots, underscores and hyphens",
}

func wordFinding(f job.Finding, report *source.Report) {
	unknown := func(what string) {
		remark := report.Reject(f.At, f.Code, "The policy has no %s %s.", what, phrase.Quote(f.Name))
		if remark.Suggest(phrase.Nearest(f.Name, f.Known)); remark.Replacement == nil {
			remark.Message += " It has " + phrase.Some(f.Known, 6) + "."
		}
	}
	switch f.Code {
	case policy.UnknownQueue:
		unknown("queue")
	case policy.UnknownApplication:
		unknown("application")
	case policy.UnknownProject:
		unknown("project")
	case policy.NoAccess:
		remark := report.Reject(f.At, f.Code, "The user %s is not a member of project %s, and has no grant for it.", phrase.Clip(f.Owner), f.Name)
		if f.Known != nil {
			remark.Message += " Open to this user: " + phrase.Some(f.Known, 6) + "."
		}
	case policy.AboveRunLimit:
		report.Reject(f.At, f.Code, "The run limit of %s is above the %s that queue %s allows.", phrase.Duration(f.Value), phrase.Duration(f.Limit), f.Owner)
	case policy.NoQueueHolds:
		if f.Limit == 0 {
			report.Reject(f.At, f.Code, "No queue takes a job that does not name it. Give -q and one of %s.", phrase.Some(f.Known, 6))
		} else {
			report.Reject(f.At, f.Code, "No queue allows a run limit of %s. The longest allows %s.", phrase.Duration(f.Value), phrase.Duration(f.Limit))
		}
	case policy.RunLimitRequired:
		report.Reject(f.At, f.Code, "This site requires a run limit. Give one with -W.")
	case policy.ArrayTooLarge:
		report.Reject(f.At, f.Code, "The array has %s, and the limit is %s.", phrase.Count(int(f.Value), "element"), phrase.Number(int(f.Limit)))
	case policy.ArraySyntax:
		report.Reject(f.At, f.Code, "This site takes only arrays of the form name[1-N], so not %s.", arrayFeatures[f.Name])
	default:
		wordRewrite(f, report)
	}
}

// wordRewrite words what merging and the settings did to a request.
func wordRewrite(f job.Finding, report *source.Report) {
	switch f.Code {
	case policy.QueueRequestIgnored:
		report.Note(f.At, f.Code, "The request of queue %s, %s, is ignored under merge=override.", f.Owner, phrase.Clip(f.Name))
	case policy.CompoundIgnored:
		report.Note(f.At, f.Code, "The compound or alternative request of the %s is ignored, as another request stands above it.", f.Owner)
	case policy.AboveQueueUsage:
		report.Warn(f.At, f.Code, "This is more than the %s of queue %s. Older LSF manuals make that a ceiling, so the job may be refused.", f.Name, f.Owner)
	case engine.SectionDropped:
		report.Warn(f.At, f.Code, "%s is dropped without effect by the released scheduler (sections=released).", phrase.Clip(f.Name))
	case engine.SuffixDropped:
		report.Warn(f.At, f.Code, "The released scheduler ignores /%s, and charges this amount for each task (sections=released).", f.Name)
	case engine.SelectDropped:
		report.Warn(f.At, f.Code, "The table has no %s, so the released scheduler drops this select and every section after it (sections=released).", phrase.Clip(f.Name))
	case engine.SectionRefused:
		report.Reject(f.At, f.Code, "The released scheduler refuses %s (sections=released).", phrase.Clip(f.Name)).Replace("")
	case engine.MixedPtile:
		report.Reject(f.At, f.Code, "This list of ptiles mixes host types and models. Use one or the other.")
	case engine.GPUTwice:
		report.Note(f.At, f.Code, "-gpu asks for %s too, and its value is the one used.", f.Name)
	case engine.EmptyTerm:
		report.Warn(f.At, f.Code, "No tasks are left for this last part. Raise -n to give it some.")
	case engine.TooMuchWork:
		report.Invalid(f.At, "limit", "The request has %s to work out on every host, and hosts × terms is above the limit of %s.", phrase.Count(int(f.Value), "term"), phrase.Number(int(f.Limit)))
	case engine.TooManyChoices:
		report.Invalid(f.At, "limit", "The request has more than the limit of %d alternatives.", f.Limit)
	}
}
