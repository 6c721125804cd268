package explain

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Admission reports why the scheduler would refuse a job, if it would, and what
// the policy and the settings did to its request.
func Admission(j *engine.Prepared, report *source.Report) {
	for _, finding := range j.Findings {
		reportFinding(finding, report)
	}
	for _, choice := range j.Choices {
		if choice.Fault == engine.NoFault {
			continue
		}
		text, at := faultText(j, choice)
		if len(j.Valid()) > 0 {
			report.Warn(choice.Alternative.At.Or(at), remarks.UnusableAlternative,
				"This alternative can never be used. %s", text)
			continue
		}
		if wording := faultWording(j, choice); wording != "" && j.InQueue.Pasted {
			text += lsfWordsLead + `"` + wording + `".`
		}
		remark := report.Reject(at, remarks.NoAllowedCount, "%s", text)
		if counts := fix.NearestCounts(j, choice); len(counts) > 0 && at == j.At["-n"] {
			nearest := strconv.Itoa(counts[0])
			remark.Message += " The nearest valid count is " + nearest + "."
			remark.Replace(nearest)
		}
	}
}

// faultWording is what bsub prints for a count that a queue refuses.
func faultWording(j *engine.Prepared, choice *engine.Choice) string {
	if choice.Fault != engine.OutsideTaskLimit {
		return ""
	}
	if j.Min > choice.Outside.Max {
		return "Too many tasks requested"
	}
	return "Too few tasks requested"
}

func faultText(j *engine.Prepared, choice *engine.Choice) (string, source.Range) {
	asked := "-n " + job.Counts(max(1, j.Min), max(1, j.Max))
	if j.Min == 0 {
		asked = "a job of " + phrase.Count(choice.Low, "task") + " (there is no -n)"
	}
	at := j.At["-n"].Or(j.Where("-R"))
	switch choice.Fault {
	case engine.OutsideTaskLimit:
		limit := choice.Outside
		return sentence(fmt.Sprintf("%s takes jobs of %s to %s, which rules out %s",
			limit.Owner, phrase.Number(limit.Min), phrase.Count(limit.Max, "task"), asked)), at
	case engine.SumDisagrees:
		return fmt.Sprintf("The counts of the compound request add up to %s, which does not agree with %s.",
			phrase.Number(choice.FixedTasks()), asked), at
	case engine.TooManyHosts:
		return fmt.Sprintf("The parts of this request need more hosts than the %d that queue %s allows a job.",
			j.InQueue.HostLimit, j.Queue), j.Where("-R")
	}
	t := choice.Terms[slices.IndexFunc(choice.Terms, func(t *engine.Term) bool { return t.Counts == nil })]
	if choice.Alternative.Compound {
		return noCountText(j, t, "a part of "+phrase.Count(t.Low, "task")), t.At
	}
	return noCountText(j, t, asked), j.At["-n"].Or(t.Span.At)
}

// noCountText says why a span allows none of the counts asked for.
func noCountText(j *engine.Prepared, t *engine.Term, asked string) string {
	l := t.Layout
	allows := "queue " + j.Queue + " allows"
	if t.OwnsHostLimit() {
		allows = fmt.Sprintf("hosts=%d allows", l.MaxHosts)
	}
	switch most := max(l.Ptile, l.StripeCap); {
	case l.MaxHosts > 0 && l.MinHosts > l.MaxHosts:
		return fmt.Sprintf("The job must use at least %s, but %s only %d.",
			phrase.Count(l.MinHosts, "host"), allows, l.MaxHosts)
	case l.Block > 0:
		return fmt.Sprintf("With block=%d the task count must be a multiple of %d, which rules out %s.",
			l.Block, l.Block, asked)
	case most > 0 && l.MaxHosts > 0 && t.Low > most*l.MaxHosts:
		return fmt.Sprintf("At %s to a host, %s takes %s, but %s only %d.",
			phrase.Count(most, "task"), asked, phrase.Count(l.FewestHosts(t.Low), "host"), allows, l.MaxHosts)
	case l.Ptile > 0:
		return fmt.Sprintf("At %s to a host, no allowed count of %s uses the %d to %s that the job must.",
			phrase.Count(l.Ptile, "task"), asked, max(1, l.MinHosts), phrase.Count(l.MaxHosts, "host"))
	}
	return fmt.Sprintf("The job must use at least %s with a task on each, which rules out %s.",
		phrase.Count(l.MinHosts, "host"), asked)
}
