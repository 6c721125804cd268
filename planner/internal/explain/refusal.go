package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/refusal"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words a refusal that the cluster or the site printed, and what either would take instead.

// Refused reports the cluster's refusal of a job that we do not admit ourselves: one that is not there, or has errors.
// That word is the answer, even where we cannot read the job.
func Refused(j *job.Job, report *source.Report) {
	var first source.Report
	reportFinding(job.Finding{Code: policy.NotSubmitted, Effect: job.Refusal, At: j.RefusalAt, Name: j.Refusal}, &first)
	first.Merge(report)
	first.Unreadable = false
	*report = first
}

// notSubmittedText quotes a refusal.
func notSubmittedText(f job.Finding) string {
	said := refusal.Parse(f.Name)
	if said.SiteWords != "" {
		return "The site refused this submission: " + quoted(said.SiteWords)
	}
	if said.Is(refusal.Silent) {
		return "The cluster refused this submission: bsub exited with status 255."
	}
	return "The cluster refused " + phrase.If(said.OfChange, "the change: ", "this submission: ") + quoted(said.Text)
}

// quoted has room for a site's whole message, as that is all there is to go by.
func quoted(text string) string {
	const longest = 400
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return `"` + text + `"`
}

// ownErrors are those that we find in a job which the cluster refused.
func (q *Inquiry) ownErrors() []*source.Remark {
	isTheirs := func(e *source.Remark) bool { return e.Code == string(policy.NotSubmitted) }
	return slices.DeleteFunc(q.Report.Errors(), isTheirs)
}

// explanation is the error of ours that shows the cause of the cluster's refusal, or nil.
func (q *Inquiry) explanation() *source.Remark {
	entry := refusal.Parse(q.Written.Refusal).Entry
	for _, own := range q.ownErrors() {
		if entry != nil && slices.Contains(entry.Explained, own.Code) {
			return own
		}
	}
	return nil
}

// isUnproven reports a refusal whose cause we do not see, so that no change is known to get past it.
func (q *Inquiry) isUnproven() bool { return q.Written.Refusal != "" && q.explanation() == nil }

func (q *Inquiry) rejected(r *result.Result) {
	r.Verdict = result.Rejected
	if q.Written.Refusal == "" {
		r.Summary = "Rejected" + firstError(q.Report.Diagnostics(q.Texts), false)
		return
	}
	said := refusal.Parse(q.Written.Refusal)
	r.Summary = "Rejected. " + notSubmittedText(job.Finding{Name: q.Written.Refusal})
	r.Refusal = &result.Refusal{Text: said.Text, Code: "reported", OfChange: said.OfChange, Confirmed: !q.isUnproven()}
	r.Refusal.Lines = []string{"These words are not among those that we know. The site can tell what they mean."}
	if said.Entry == nil {
		return
	}
	r.Refusal.Code = said.Entry.Code
	r.Refusal.Lines = []string{"That means that " + said.Entry.Meaning + "."}
	if own := q.explanation(); own != nil {
		// The headline has LSF's words already.
		ours, _, _ := strings.Cut(own.Message, lsfWordsLead)
		r.Refusal.Lines = append(r.Refusal.Lines, ours)
		return
	}
	r.Refusal.Lines = append(r.Refusal.Lines, phrase.Join(" ", q.whatIsTaken(said), adviceOn(said)))
	if next := said.Entry.Next; next.Command != "" {
		r.Next = []result.Command{next}
	}
}

const lsfWordsLead = " LSF words this as "

func adviceOn(said refusal.Refusal) string {
	switch {
	case said.SiteWords != "":
		return "Change what its message names, and submit the job again."
	case said.Is(refusal.Esub):
		return "Its reason is in the lines that bsub printed above that one, and those are needed to say more."
	}
	return said.Entry.Advice
}

// whatIsTaken tells what we know of the thing that a refusal names, or is "".
func (q *Inquiry) whatIsTaken(said refusal.Refusal) string {
	switch queues := q.Site.Policy.QueueNames(); {
	case said.Is(refusal.NoSuchQueue) && len(queues) > 0 && !slices.Contains(queues, said.Subject):
		return "The queues that we know of are " + phrase.Some(queues, 6) + "."
	case said.Is(refusal.TooManyTasks) && q.SlotsInReach() > 0:
		return "The hosts that the job may use have " + phrase.Count(q.SlotsInReach(), "slot") + " in all."
	}
	return ""
}

// refusalLines follow the headline of a job that is rejected.
func (q *Inquiry) refusalLines(r *result.Result) (lines []string) {
	if r.Refusal != nil {
		lines = slices.Clone(r.Refusal.Lines)
	}
	isOnlyMove := func(f fix.Fix) bool { return len(f.Edits) == 1 && f.Edits[0].Kind == fix.MoveToQueue }
	at := slices.IndexFunc(q.Fixes, isOnlyMove)
	if at >= 0 && !q.isUnproven() && !slices.ContainsFunc(q.bestChanges(2), isOnlyMove) {
		lines = append(lines, "Queue "+q.Fixes[at].Edits[0].Value+" takes the job as it is.")
	}
	return lines
}

// refusedParagraphs are the reply to one whom the cluster refused.
func (q *Inquiry) refusedParagraphs(r *result.Result) []string {
	said := refusal.Parse(refusal.Parse(q.Written.Refusal).WithoutPaths())
	lead := "Your job was not submitted. The scheduler said: " + quoted(said.Text)
	switch {
	case said.SiteWords != "":
		lead = "Your job was not submitted. The site's check said: " + quoted(said.SiteWords)
	case said.Is(refusal.Silent):
		lead = "Your job was not submitted: bsub exited with status 255."
	case said.OfChange:
		lead = "Your job was not changed. The scheduler said: " + quoted(said.Text)
	}
	if said.Entry == nil {
		return []string{lead}
	}
	lines := q.refusalLines(r)
	own := q.explanation()
	if own != nil && own.Reply != "" {
		lines[1] = own.Reply
	}
	paragraphs := []string{lead, strings.Join(lines, " ")}
	for _, other := range q.ownErrors() {
		if other != own && other.Reader == result.Owner {
			paragraphs = append(paragraphs, "We also find this: "+cmp.Or(other.Reply, other.Message))
		}
	}
	return paragraphs
}

func pendingLimitText(f job.Finding) string {
	noun := strings.TrimSuffix(f.Name, "s")
	return sentence(fmt.Sprintf("%s has %s pending, and may have at most %s (%s in busers -w)", phrase.Clip(f.Owner),
		phrase.Count(f.Value, noun), phrase.Number(f.Limit), phrase.If(f.Name == policy.Jobs, "MPJOBS", "MPEND"))) +
		" bsub takes this job once some of those have started or been killed."
}
