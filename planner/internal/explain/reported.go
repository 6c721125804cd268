package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words the cluster's own reasons, and how ours stand to them.

func reportedText(why causeAtSite) string {
	reason := why.Reported
	if reason.Sentence == "" && why.site.WhatIf {
		return "the job's request is not known, and what the cluster said is not about the changed one"
	}
	if reason.Sentence == "" {
		return "the cluster lists the job as pending, and neither its request nor a reason is known"
	}
	said := *reason
	if said.Entry != nil && why.Code != job.Code(said.Entry.Codes[0]) {
		said.Entry = nil
	}
	text := "the cluster says " + reasonWithMeaning(said)
	if why.Asked > 0 {
		text += fmt.Sprintf("; the limit is %s, and the job needs %s",
			amount.Scaled(*reason.LimitValue, amount.One), why.Asked)
	}
	return text
}

// reasonWithMeaning quotes a reason, and says what it means if the catalogue has it.
func reasonWithMeaning(reason pendreason.Reason) string {
	const longest = 200
	said := reason.Sentence
	if len(said) > longest {
		said = strings.ToValidUTF8(said[:longest], "") + "…"
	}
	text := `"` + said + `"`
	if reason.Entry == nil {
		return text
	}
	// The catalogue speaks of one host, which this sentence has not named.
	meaning := strings.Replace(reason.Entry.Meaning, "the host", "such a host", 1)
	if meaning != reason.Entry.Meaning {
		text += " of some hosts"
	}
	return text + ", which means that " + meaning
}

func reportedOutlook(why causeAtSite, agreement result.Agreement) string {
	entry := why.Reported.Entry
	switch outlook := why.OwnOutlook(); {
	case agreement == result.Differs:
		return "Whether waiting helps is unknown, as we cannot see what the cluster sees."
	case outlook == result.Waits:
		return "Waiting can help: that clears by itself."
	case outlook == result.Never && why.Asked > 0:
		return aboveLimitText
	case outlook == result.Never:
		return strings.TrimSpace("Waiting will not help. " + entry.Action)
	case outlook == result.NeedsAction:
		return strings.TrimSpace("Waiting is not enough. " + entry.Action)
	case entry != nil && !entry.OnHosts && isLimitCode(why.Code):
		return "Whether waiting helps is unknown: " +
			"it does unless the job is larger than the limit itself, whose size is not known."
	}
	return "Whether waiting helps cannot be told from this reason alone."
}

func isLimitCode(code job.Code) bool { return causeOf(code).limit != nil }

func clusterReasons(reported []pendreason.Reason) (list []result.ClusterReason) {
	for _, reason := range reported {
		shown := result.ClusterReason{Text: reason.Line, Code: string(pendreason.Reported)}
		if reason.Entry != nil {
			shown.Code = reason.Entry.Codes[0]
			shown.Meaning = reason.Entry.Meaning
		}
		list = append(list, shown)
	}
	return list
}

func (q *Inquiry) agreementText(j *diagnose.Judgement, depends []result.Dependence) string {
	switch {
	case j.Agreement == "":
		return ""
	case j.Agreement == result.Agrees:
		return "What we find agrees with the cluster's reason."
	case j.Decision == nil:
		return "This rests on the cluster's word alone."
	case j.Agreement == result.Adds && j.OnHosts.Winner == nil:
		return "We cannot confirm the cluster's reason. The hosts have no room for the job either."
	case j.Agreement == result.Adds:
		return "We cannot confirm the cluster's reason. " +
			"The hosts alone have room for " + q.roomText(j.OnHosts.Winner) + "."
	}
	text := "The cluster blames the hosts, but we find room on them."
	for _, dependence := range depends {
		if dependence.Verdict == result.Pends {
			return text + " A setting would explain that. " + dependence.Text
		}
	}
	return text + " The hosts may have changed between the two commands, " +
		"or a rule that we cannot see may keep the job off them."
}

// askForMore closes the headline of an answer that rests on the cluster's word for want of a paste.
func (q *Inquiry) askForMore() string {
	switch {
	case !q.Job.HasRequest():
		return " The job's bjobs -l would show its request."
	case q.World == nil:
		return " Add hosts to see whether it would fit."
	}
	return ""
}

// listedNote closes the headline of a job that the cluster lists.
func (q *Inquiry) listedNote(r *result.Result) string {
	listing := q.Job.Listing
	switch {
	case listing == nil || listing.Status == "":
		return ""
	case listing.IsModified:
		return " That is job " + phrase.Clip(listing.Asked) + " as the change would leave it."
	case !q.Job.Waiting():
		return fmt.Sprintf(" Job %s is not pending (its status is %s), so it is planned as a new submission.",
			phrase.Clip(q.Job.ID), phrase.Clip(string(listing.Status)))
	case r.Verdict == result.Fits && !q.Site.WhatIf && !q.isOvertaken() &&
		!slices.Contains(r.Unchecked, result.GPUSharing):
		return " The job is pending with no lasting reason given, and should start at the next cycle."
	}
	return ""
}
