package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words the reply to a job's owner. It has one answer, and says nothing of how that was found.

func (q *Inquiry) reply(r *result.Result) *result.Reply {
	reply := &result.Reply{Doubts: q.doubts(r)}
	switch {
	case r.Refusal != nil:
		reply.Paragraphs = q.refusedParagraphs(r)
	case r.Verdict == result.Rejected:
		reply.Paragraphs = append(q.refusalParagraphs(), q.refusalLines(r)...)
	case q.isRunning():
		reply.Paragraphs = []string{"Your " + q.runningText() + "."}
	case r.Verdict == result.Pends:
		reply.Paragraphs = q.pendsParagraphs(r)
	case r.Verdict == result.Fits:
		reply.Paragraphs = q.fitsParagraphs(r)
	default:
		valid := "Your request is valid, and may get " + countsText(r.Allowed) + "."
		reply.Paragraphs = []string{phrase.Join(" ", valid, r.OutlookText)}
	}
	q.addChanges(reply, r)
	for _, remark := range q.ownersWarnings() {
		reply.Closing = append(reply.Closing, cmp.Or(remark.Reply, remark.Message))
	}
	reply.Closing = append(phrase.Unique(reply.Closing), ReplyClosing(q.Site)...)
	return reply
}

// ReplyClosing says how old the snapshot is, and ends as the site wants its replies to.
func ReplyClosing(site *engine.Site) (paragraphs []string) {
	stood := "This is how the cluster stood"
	if site.Changes != nil {
		stood = "This is worked out from the cluster as it stood"
	}
	switch c := site.Clock; {
	case site.Cluster == nil:
	case c.Source > clock.LatestStamp:
		taken := c.At(-c.Age).Format("15:04 on Monday 2 January")
		paragraphs = append(paragraphs, stood+" at "+taken+".")
	default:
		paragraphs = append(paragraphs, stood+" when we looked, and it may have changed since.")
	}
	if guide := site.Policy.Reply.Guide; guide != "" {
		paragraphs = append(paragraphs, "There is more in our guide: "+guide)
	}
	if signature := site.Policy.Reply.Signature; signature != "" {
		paragraphs = append(paragraphs, signature)
	}
	return paragraphs
}

func (q *Inquiry) yourJob() string { return strings.TrimSpace("Your job " + phrase.Clip(q.Written.ID)) }

// yourJobWithin is yourJob in the middle of a sentence.
func (q *Inquiry) yourJobWithin() string { return "y" + q.yourJob()[1:] }

func (q *Inquiry) refusalParagraphs() (paragraphs []string) {
	errors := q.Report.Errors()
	// An open quote may have swallowed the command, which the errors that follow from it would then quote.
	if i := slices.IndexFunc(errors, func(e *source.Remark) bool { return e.Kind == remarks.Unclosed }); i >= 0 {
		errors = errors[i : i+1]
	}
	for _, remark := range errors {
		text := cmp.Or(remark.Reply, remark.Message)
		if at := q.Texts.Locate(remark.At); at.Input == source.Job.String() && at.Line > 1 {
			text += " That is in line " + phrase.Number(at.Line) + "."
		}
		paragraphs = append(paragraphs, text)
	}
	paragraphs[0] = "The scheduler does not accept your job as it stands. " + paragraphs[0]
	return paragraphs
}

func (q *Inquiry) pendsParagraphs(r *result.Result) []string {
	lead := q.yourJob() + " is pending: "
	if !q.Job.Waiting() {
		lead = "Your job would have to wait: "
	}
	if r.Outlook == result.Never && r.Unless == nil {
		lead = q.yourJob() + " cannot start as it stands: "
	}
	if why := q.Judged.Causes[0]; why.Reported == nil && why.OnHosts() && q.Job.NamesUnknownHosts() {
		// What we find on the hosts that we know says nothing of the others.
		return []string{"We cannot tell yet what holds " + q.yourJobWithin() + ", if anything does: " +
			"it may use hosts of which we have no details."}
	}
	cause := phrase.Join(" ", lead+q.cause(q.Judged.Causes[0]).in(toOwner).text()+".", q.alsoSentence(toOwner))
	return slices.DeleteFunc([]string{cause, q.outlookForOwner(r)}, func(text string) bool { return text == "" })
}

func (q *Inquiry) outlookForOwner(r *result.Result) string {
	outlook := q.Judged.Outlook
	switch {
	case r.Unless != nil:
		guess := settings.Meaning(r.Unless.Setting, q.Job.Settings.Values[r.Unless.Setting])
		return "Waiting will not help if the cluster " + guess + ", as we believe it does."
	case r.When != "":
		return q.startForOwner()
	case r.Outlook == result.Unknown && outlook.Basis != diagnose.RoutedAway:
		return "We cannot tell yet whether waiting will be enough."
	case outlook.Basis == diagnose.OfCause:
		return q.causeOutlookText(q.cause(*outlook.Cause).in(toOwner), q.Judged.Agreement)
	case outlook.Basis == diagnose.FitsWhenIdle && q.Judged.Causes[0].Kept == nil:
		return "It will be able to start once enough running jobs have ended, though we cannot say when that will be."
	}
	return q.basisText(q.Judged)
}

func (q *Inquiry) fitsParagraphs(r *result.Result) []string {
	job := q.yourJobWithin()
	there := phrase.If(len(q.bearing) == 0, "There", "As far as we can see, there")
	room := there + " is room for " + job + " right now"
	switch {
	case slices.Contains(r.Unchecked, result.GPUSharing):
		return []string{"We cannot tell whether " + job + " can start right now. " +
			"It would have to share a GPU that is in use, and the job on that may not allow it."}
	case q.isOvertaken():
		return []string{phrase.Join(" ", room+", but it has to wait its turn.", q.startForOwner())}
	case q.Site.WhatIf || q.Written.IsModified():
		return []string{"With that change, there would be room for " + job + "."}
	case q.Job.Waiting():
		return []string{room + ", so it should start at the next scheduling cycle."}
	}
	return []string{room + ", with " + q.roomText(q.Judged.Decision.Winner) + ". " +
		"If it pends all the same, please send us the output of bjobs -l for it."}
}

// startForOwner is "" for a job without a time.
func (q *Inquiry) startForOwner() string {
	a := q.Time
	if min(a.Start, a.Likely) == clock.Never {
		return ""
	}
	when := q.Site.Clock.Between(a.Likely, a.Start)
	switch {
	case a.Start == 0:
		when = "at the next scheduling cycle"
	case strings.HasPrefix(when, "about "):
		when = "at " + when
	}
	text := phrase.Join(" ", "We expect it to start "+when+q.onceEnded()+".", aheadSentence(a))
	return text + " That is an estimate: jobs may end early, and new ones may go first."
}

func (q *Inquiry) addChanges(reply *result.Reply, r *result.Result) {
	changes := q.bestChanges(2)
	if r.Outlook == result.Waits {
		// No site tells the owner of a job that only has to wait to give up nearly all of it, or to save a minute.
		startsAnyway := q.Time != nil && q.Time.Start < clock.Minute
		changes = slices.DeleteFunc(changes, func(f fix.Fix) bool { return startsAnyway || f.IsDrastic() })
	}
	for _, f := range changes {
		reply.Changes = append(reply.Changes, result.Command{Command: f.Options, Text: q.fixText(f)})
	}
	these := phrase.Agree(len(changes), "this change", "either of these changes")
	switch {
	case len(changes) == 0:
	case q.isUnproven():
		reply.ChangesLead = "You could try " + these + ":"
	case r.Verdict == result.Rejected:
		reply.ChangesLead = "It is accepted with " + these + ":"
	case r.Outlook == result.Waits, r.Verdict == result.Fits:
		reply.ChangesLead = "If you would rather not wait, you could make " + these + ":"
	default:
		reply.ChangesLead = "It can run with " + these + ":"
	}
	for _, next := range r.Next {
		// Other commands are for looking into the cause, which is the engineer's work.
		if next.Acts && reply.Changes == nil {
			reply.ChangesLead = "You can do that yourself:"
			reply.Changes = []result.Command{next}
		}
	}
}

// doubts are what an engineer should weigh before sending the reply.
func (q *Inquiry) doubts(r *result.Result) (doubts []string) {
	if r.Refusal != nil && r.Refusal.Code == "reported" {
		doubts = slices.Clone(r.Refusal.Lines)
	}
	for _, dependence := range r.Depends {
		if !q.Job.Settings.Chosen[dependence.Setting] {
			doubts = append(doubts, dependence.Text+" Setting "+dependence.Setting+" settles that.")
		}
	}
	if q.Judged != nil && q.Judged.IsUnconfirmed() {
		doubts = append(doubts, r.AgreementText)
	}
	if r.Outlook == result.Unknown && r.When == "" {
		doubts = append(doubts, r.OutlookText)
	}
	if phrases := GapPhrases(q.bearing); phrases != nil {
		doubts = append(doubts, "Not checked: "+phrase.Some(phrases, 6)+".")
	}
	if q.Time != nil {
		doubts = append(doubts, NoStartSentence(q.Time.NoStart, q.Site, q.Job.Settings.IsLSF()), q.doubtOnTime())
	}
	return phrase.Unique(slices.DeleteFunc(doubts, func(doubt string) bool { return doubt == "" }))
}
