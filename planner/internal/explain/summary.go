package explain

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// This file answers for pending jobs that the cluster has only counted.

// OnlySummary fills in the answer for bjobs -psum or bjobs -A.
func (q *Inquiry) OnlySummary(summary *job.Summary, r *result.Result) {
	r.Verdict = result.Pends
	r.Reason = &result.Reason{Code: string(pendreason.Reported), Basis: "reported"}
	r.Reason.Position = q.Texts.Locate(summary.At)
	r.Outlook = result.Unknown
	r.Brief = &result.Brief{}
	var ask string
	if summary.Array != nil {
		ask = ofArray(summary.Array, r)
	} else {
		ask = ofReasons(summary, r)
	}
	r.Summary = "Pends: " + r.Reason.Text + "."
	r.Reply = &result.Reply{Paragraphs: slices.Concat([]string{sentence(r.Reason.Text)}, r.Brief.Lines, []string{ask})}
	r.Reply.Closing = ReplyClosing(q.Site)
	r.Brief.Lines = append(r.Brief.Lines, r.OutlookText)
	r.Brief.Changes = r.Next[:1]
}

// ofArray gives the sentence with which the reply ends, and so does ofReasons.
func ofArray(array *job.ArrayCounts, r *result.Result) string {
	r.Request.JobID, r.Request.User, r.Request.Waiting = array.ID, array.User, true
	r.Reason.Text = "array " + array.ID + " has " + elementsText(array)
	r.Next = []result.Command{
		{Command: "bjobs -p -l " + phrase.ShellWord(array.ID), Text: "Shows their request, and why they wait."},
	}
	if array.Counts[job.Pending] == 0 {
		r.Reason.Code, r.Outlook = string(engine.Held), result.NeedsAction
		r.OutlookText = "Those on hold will not start until their owner or an administrator releases them."
		release := result.Command{Command: "bresume " + phrase.ShellWord(array.ID), Text: "Release them.", Acts: true}
		r.Next = slices.Insert(r.Next, 0, release)
		return "Those on hold will not start until they are released, with " + release.Command + "."
	}
	r.OutlookText = "The counts do not tell why they wait, or whether waiting helps."
	return "To tell why they wait, we need the output of " + r.Next[0].Command + "."
}

// elementsText is "36 elements: 30 pending and 6 running".
func elementsText(array *job.ArrayCounts) string {
	if array.Counts[job.Pending] == array.Elements && array.Elements > 1 {
		return phrase.Count(array.Elements, "element") + ", all pending"
	}
	var parts []string
	add := func(state string, statuses ...job.Status) {
		if count := array.Count(statuses...); count > 0 {
			parts = append(parts, phrase.Number(count)+" "+state)
		}
	}
	add("pending", job.Pending)
	add("on hold", job.HeldInQueue)
	add("running", job.Running)
	add("suspended", job.UserSuspended, job.HostSuspended)
	add("done", job.Done)
	add("failed", job.Exited)
	return phrase.Join(": ", phrase.Count(array.Elements, "element"), phrase.List(parts, "and"))
}

func ofReasons(summary *job.Summary, r *result.Result) string {
	byCount := func(a, b job.CountedReason) int { return cmp.Compare(b.Count, a.Count) }
	rows := slices.SortedStableFunc(slices.Values(summary.OfJobs), byCount)
	onHosts := slices.SortedStableFunc(slices.Values(summary.OfHosts), byCount)
	for i, row := range slices.Concat(rows, onHosts) {
		reason, _ := pendreason.Parse(row.Text)
		reason.Line = row.Text + ": " + phrase.Count(row.Count, phrase.If(i < len(rows), "job", "occurrence"))
		r.Reported = append(r.Reported, reason.Line)
		r.ClusterReasons = append(r.ClusterReasons, clusterReasons([]pendreason.Reason{reason})...)
	}
	const mostWorded = 3
	for i, row := range rows[:min(len(rows), mostWorded)] {
		reason, says := countedReason(row, onHosts)
		if i > 0 {
			r.Brief.Lines = append(r.Brief.Lines, "For "+phrase.Number(row.Count)+" more, "+says+".")
			continue
		}
		jobs := phrase.Count(row.Count, "pending job")
		if summary.Jobs > row.Count {
			jobs = phrase.Number(row.Count) + " of " + phrase.Count(summary.Jobs, "pending job")
		}
		r.Reason.Text, r.Reason.Resource = "for "+jobs+", "+says, reason.Resource
		if reason.Entry != nil {
			r.Reason.Code = reason.Entry.Codes[0]
		}
	}
	r.OutlookText = "Whether waiting helps can be told only job by job."
	r.Next = []result.Command{{Command: "bjobs -p -l", Text: "Shows each pending job's request and reasons."}}
	return "To tell what would start one of them, we need the output of bjobs -l for it."
}

// countedReason words a row. For the one that stands for the reasons of hosts, it takes the commonest of those.
func countedReason(row job.CountedReason, onHosts []job.CountedReason) (reason pendreason.Reason, says string) {
	if row.Text != job.HostReasonsRow {
		reason, _ = pendreason.Parse(row.Text)
		return reason, "the cluster says " + reasonWithMeaning(reason)
	}
	for _, counted := range onHosts {
		if reason, _ = pendreason.Parse(counted.Text); reason.Entry == nil || !reason.Entry.OfBystanders {
			return reason, "the cluster blames the hosts, most often with " + reasonWithMeaning(reason)
		}
	}
	return pendreason.Reason{}, "the cluster blames the hosts"
}
