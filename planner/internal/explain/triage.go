package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/triage"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words a triage.

// standingWords follow a count of one, and any other.
var standingWords = map[result.Standing][2]string{
	result.NeverStarts: {"will never start", "will never start"},
	result.NeedsPerson: {"needs someone to act", "need someone to act"},
	result.Waiting:     {"waits", "wait"},
	result.Undecided:   {"may or may not start", "may or may not start"},
	result.HasRoom:     {"has room", "have room"},
	result.Unreadable:  {"cannot be read", "cannot be read"},
}

// TriageEntry words what was found of one kind of job.
func TriageEntry(f triage.Finding, site *engine.Site) *triage.Entry {
	row := result.TriageJob{User: f.Written.User, Queue: f.Written.Queue}
	row.Verdict, row.Standing = f.Verdict, f.Standing
	if f.Job != nil && f.Job.HasRequest() {
		row.Min, row.Max = max(1, f.Written.Min), max(1, f.Written.Max)
	}
	if f.Fault != nil {
		row.Reason = &result.Reason{
			Code: f.Fault.Code, Text: withoutStop(f.Fault.Message), Reply: withoutStop(f.Fault.Reply),
		}
		if f.Verdict == result.Invalid {
			return f.Entry(row, "the record or the submission cannot be read")
		}
		return f.Entry(row, row.Reason.Text)
	}
	row.Queue = f.Job.Queue
	row.Unchecked = GapNames(f.Gaps)
	switch {
	case f.Standing == result.HasRoom:
		return f.Entry(row, "there is room now, for each by itself")
	case f.Verdict == result.Fits:
		return f.Entry(row, "there is room if a busy GPU can be shared, which is not known")
	case f.Verdict == result.Accepted:
		return f.Entry(row, "the request is valid, and there are no hosts to try it on")
	}
	row.Outlook = f.Judged.Outlook.Kind
	row.Agreement = f.Judged.Agreement
	row.Unless = worded(f.Unless)
	for i, cause := range f.Judged.Causes {
		// The place of a cause is in one job's record, and this finding serves many.
		cause.At = source.Range{}
		reason := Reason(cause, site, &source.Texts{})
		if i == 0 {
			reason.Text += unlessClause(f.Unless)
			if forOwner := triageReply(atSite(cause, site), f.Unless); forOwner != reason.Text {
				reason.Reply = forOwner
			}
			row.Reason = &reason
		} else {
			row.Also = append(row.Also, reason)
		}
	}
	if f.Judged.Causes[0].Code == diagnose.Slots && row.Outlook == result.Waits {
		// This is the ordinary wait of a busy cluster, whatever the queue or the size.
		return f.Entry(row, "too few slots are free")
	}
	return f.Entry(row, sharedCause(f.Judged.Causes[0], site)+unlessClause(f.Unless))
}

// triageReply is a job's cause as its owner reads it, without the last full stop.
func triageReply(why causeAtSite, unless *result.Dependence) string {
	if why.Reported == nil && why.OnHosts() && why.Job.NamesUnknownHosts() {
		// What we find on the hosts that we know says nothing of the others.
		return "it may use hosts of which we have no details"
	}
	text := why.in(toOwner).text()
	if unless != nil {
		guess := settings.Meaning(unless.Setting, why.Job.Settings.Values[unless.Setting])
		text += ". Waiting will not help if the cluster " + guess + ", as we believe it does"
	}
	return text
}

// TriageTotals words the totals that a tally has counted.
func TriageTotals(t *result.Triage, tally *triage.Tally) {
	for i, total := range t.Totals {
		words := standingWords[total.Standing]
		t.Totals[i].Text = phrase.Agree(total.Jobs, words[0], words[1]) + guessedText(total.Guessed, total.Jobs)
	}
	if t.Effect != nil {
		t.Effect.Text = effectText(*t.Effect, tally.SetAside)
	}
}

// guessedText follows "will never start", where that rests on a guess for some of the jobs.
func guessedText(guessed, jobs int) string {
	const condition = "if the cluster's settings are as guessed"
	switch guessed {
	case 0:
		return ""
	case jobs:
		return " (" + condition + ")"
	}
	return " (" + phrase.Number(guessed) + " of them only " + condition + ")"
}

// CaptureIsCut is why a capture that lacks its last line may lack anything else.
const CaptureIsCut = "the capture is cut short"

// UnlistedSlots is why a list of jobs is known to lack some. hidden is set where the cluster is known to hide jobs.
func UnlistedSlots(pending, running int, hidden bool) string {
	var counts []string
	if pending > 0 {
		counts = append(counts, phrase.Count(pending, "pending slot"))
	}
	if running > 0 {
		counts = append(counts, phrase.Count(running, "running slot"))
	}
	text := "the queues count " + phrase.List(counts, "and") + " that bjobs does not show"
	if hidden {
		return text + ", as SECURE_JOB_INFO_LEVEL hides others' jobs"
	}
	return text
}

// TriageSummary is the headline. listed tells the cluster's pending jobs from submissions.
func TriageSummary(t *result.Triage, listed bool, out triage.LeftOut) string {
	if slices.ContainsFunc(t.Diagnostics, func(d result.Diagnostic) bool { return d.Severity == result.Error }) {
		return unreadableText(t.Diagnostics)
	}
	missing := strings.Join(t.Missing, "; ")
	whose := Whose(t.User, t.Queue)
	switch {
	case len(t.Jobs) == 0 && !listed:
		return "There is no submission" + whose + "." + leftOutText(t, out)
	case len(t.Jobs) == 0 && missing == "":
		is := phrase.If(out.Unsure > 0, " is known to be", " is")
		return "No job" + whose + is + " pending." + leftOutText(t, out)
	case len(t.Jobs) == 0:
		return "Which jobs" + whose + " are pending is not known: " + missing + "." + leftOutText(t, out)
	case missing != "" && listed:
		missing = " These may not be all: " + missing + "."
	case missing != "":
		missing = " The cluster's own jobs are not all known: " + missing + "."
	}
	var parts []string
	for _, total := range t.Totals {
		if total.Jobs > 0 {
			parts = append(parts, phrase.Number(total.Jobs)+" "+total.Text)
		}
	}
	jobs := phrase.Count(len(t.Jobs), phrase.If(listed, "pending job", "submission"))
	return "Of " + jobs + whose + ", " + phrase.List(parts, "and") + "." + leftOutText(t, out) +
		missing + notCheckedForAll(t.Unchecked) + WithChanges(t.Changes)
}

// NarrowedTriage has some of a triage's jobs, with a headline, totals and groups that agree with them.
// user and queue are those that the jobs were picked by, if any.
func NarrowedTriage(whole result.Triage, jobs []result.TriageJob, user, queue string) result.Triage {
	t := triage.Narrow(whole, jobs)
	t.User, t.Queue = user, queue
	TriageTotals(&t, &triage.Tally{})
	isListed := func(j result.TriageJob) bool { return !strings.HasPrefix(j.ID, "#") }
	leftOut := triage.LeftOut{Jobs: len(whole.Jobs) - len(jobs)}
	t.Summary = TriageSummary(&t, slices.ContainsFunc(whole.Jobs, isListed), leftOut)
	return t
}

// Whose follows "jobs" in a triage that is narrowed: " of ana in queue short". In any other it is "".
func Whose(user, queue string) (text string) {
	if user != "" {
		text = " of " + phrase.Clip(user)
	}
	if queue != "" {
		text += " in queue " + phrase.Clip(queue)
	}
	return text
}

// leftOutText counts the jobs that a filter hides. If it hides them all, a name may be mistyped.
func leftOutText(t *result.Triage, out triage.LeftOut) string {
	if out.Jobs == 0 {
		return ""
	}
	text := " " + phrase.Count(out.Jobs, phrase.If(len(t.Jobs) > 0, "other job", "job")) +
		phrase.Agree(out.Jobs, " is", " are") + " not shown"
	if out.Unsure > 0 {
		lacking := phrase.Join(" or ", phrase.If(t.User != "", "user", ""), phrase.If(t.Queue != "", "queue", ""))
		text += ", " + phrase.Number(out.Unsure) + " of them with no known " + lacking
	}
	text += "."
	if len(t.Jobs) > 0 {
		return text
	}
	return text + nearestName(t.User, out.Users) + nearestName(t.Queue, out.Queues)
}

func nearestName(typed string, known map[string]bool) string {
	if typed == "" || known[typed] {
		return ""
	}
	return phrase.DidYouMean(phrase.Nearest(typed, cluster.SortedKeys(known)))
}

func notCheckedForAll(unchecked []string) string {
	if unchecked == nil {
		return ""
	}
	return " Not checked: " + phrase.Some(unchecked, 6) + "."
}

// effectText words what changes do, in counts that add up to the differences between the totals. setAside counts the
// jobs that have room only because the cluster's word no longer counts.
func effectText(e result.Effect, setAside int) string {
	var parts []string
	add := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, phrase.Count(n, "job")+" "+phrase.Agree(n, one, many))
		}
	}
	if e.GainRoom+e.LoseRoom == 0 {
		parts = append(parts, "no job gains or loses room")
	}
	add(e.GainRoom, "gains room", "gain room")
	add(e.LoseRoom, "loses room", "lose room")
	add(e.BecomeNever, "could no longer ever start", "could no longer ever start")
	add(e.NeedClosedHosts, "now needs a closed host", "now need a closed host")
	add(e.LeaveNever, "that could never start now may", "that could never start now may")
	text := "With the changes, " + phrase.List(parts, "and") + "."
	if setAside > 0 {
		text += fmt.Sprintf(" %s %s room only because the cluster's own reason is set aside.",
			phrase.Count(setAside, phrase.If(e.GainRoom > 0, "more job", "job")),
			phrase.Agree(setAside, "shows", "show"))
	}
	return text
}

// sharedCause is a cause without all that is one job's own, such as its task count. It is equal for the jobs that one
// limit, one queue or one kind of request holds, and is the text of their group where their own texts differ.
func sharedCause(why diagnose.Cause, site *engine.Site) string {
	meaning := strings.TrimSuffix(causeOf(why.Code).Meaning, ".")
	meaning = strings.ToLower(meaning[:1]) + meaning[1:]
	switch {
	case why.Reported != nil:
		why.Asked = 0
		return atSite(why, site).text()
	case why.IsLimit() && why.Allowance.Hosts.Each:
		return limitedBy(atSite(why, site)).name + " may use only so much on each host" + sectionOf(atSite(why, site))
	case why.IsLimit():
		return limitFacts{why.Allowance, why.Job}.standing()
	case why.Code == engine.QueueInactive || why.Code == engine.QueueWindow:
		return atSite(why, site).text()
	case !why.OnHosts():
		return meaning
	}
	var kind []string
	if request := why.Job.Written.Request.String(); request != "" && why.Code != diagnose.Slots {
		kind = append(kind, phrase.Clip(request))
	}
	if why.Job.Queue != "" {
		kind = append(kind, "in queue "+phrase.Clip(why.Job.Queue))
	}
	if kind == nil {
		return meaning
	}
	return meaning + " (" + strings.Join(kind, ", ") + ")"
}
