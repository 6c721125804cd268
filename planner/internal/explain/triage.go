package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words a triage.

// Standings lists the totals of a triage, in order.
var Standings = []result.Standing{
	result.NeverStarts, result.NeedsPerson, result.Waiting, result.Undecided, result.HasRoom, result.Unreadable,
}

// standingWords follow a count of one, and any other.
var standingWords = map[result.Standing][2]string{
	result.NeverStarts: {"will never start", "will never start"},
	result.NeedsPerson: {"needs someone to act", "need someone to act"},
	result.Waiting:     {"waits", "wait"},
	result.Undecided:   {"cannot be told from this paste", "cannot be told from this paste"},
	result.HasRoom:     {"has room", "have room"},
	result.Unreadable:  {"cannot be read", "cannot be read"},
}

// StandingText follows a count of jobs.
func StandingText(standing result.Standing, jobs int) string {
	return phrase.Agree(jobs, standingWords[standing][0], standingWords[standing][1])
}

// GuessedText follows "will never start", where that rests on a guess for some of the jobs.
func GuessedText(guessed, jobs int) string {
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
func TriageSummary(t *result.Triage, listed bool) string {
	if slices.ContainsFunc(t.Diagnostics, func(d result.Diagnostic) bool { return d.Severity == result.Error }) {
		return unreadableText(t.Diagnostics)
	}
	missing := strings.Join(t.Missing, "; ")
	switch {
	case len(t.Jobs) == 0 && missing == "":
		return "No job is pending."
	case len(t.Jobs) == 0:
		return "Which jobs are pending is not known: " + missing + "."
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
	return "Of " + jobs + ", " + phrase.List(parts, "and") + "." + missing + notCheckedForAll(t.Unchecked) + WithChanges(t.Changes)
}

func notCheckedForAll(unchecked []string) string {
	if unchecked == nil {
		return ""
	}
	return " Not checked: " + phrase.Some(unchecked, 6) + "."
}

// EffectText words what changes do. setAside counts the jobs that have room only because the cluster's word no longer counts.
func EffectText(e result.Effect, setAside int) string {
	text := fmt.Sprintf("With the changes, %s %s room, %s %s it, and %s could no longer ever start.",
		phrase.Count(e.GainRoom, "job"), phrase.Agree(e.GainRoom, "gains", "gain"),
		phrase.Number(e.LoseRoom), phrase.Agree(e.LoseRoom, "loses", "lose"), phrase.Number(e.NoLonger))
	if setAside > 0 {
		text += fmt.Sprintf(" Another %s %s room only because the cluster's own reason is set aside.",
			phrase.Number(setAside), phrase.Agree(setAside, "shows", "show"))
	}
	return text
}

// SharedCause is a cause without all that is one job's own, such as its task count. It is equal for the jobs that one
// limit, one queue or one kind of request holds, and is the text of their group where their own texts differ.
func SharedCause(why diagnose.Cause, site *engine.Site) string {
	meaning := strings.TrimSuffix(causeOf(why.Code).Meaning, ".")
	meaning = strings.ToLower(meaning[:1]) + meaning[1:]
	switch {
	case why.Reported != nil:
		why.Asked = 0
		return reasoned{why, site}.text()
	case why.IsLimit() && why.Allowance.Hosts.Each:
		return "limit " + phrase.Clip(why.Allowance.Name) + " leaves " + limitFacts{why.Allowance, why.Job}.who() +
			" too little on each host"
	case why.IsLimit():
		return limitFacts{why.Allowance, why.Job}.standing()
	case why.Code == engine.QueueInactive || why.Code == engine.QueueWindow:
		return reasoned{why, site}.text()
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
	return meaning + phrase.If(kind == nil, "", " ("+strings.Join(kind, ", ")+")")
}

// Unheld is the text of a group of jobs that no cause holds.
func Unheld(verdict result.Verdict) string {
	return phrase.If(verdict == result.Fits, "there is room now, for each by itself",
		"the request is valid, and there are no hosts to try it on")
}

// OnlyBySharing is the text of a group of jobs that would each take a busy GPU.
const OnlyBySharing = "there is room if a busy GPU can be shared, which the paste does not show"
