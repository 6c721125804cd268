package explain

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/termination"
	"github.com/spanplan/spanplan/planner/result"
)

// This file makes the answer for a finished job: how it ended, and then its resubmission.

// Ended is a finished job.
type Ended struct {
	job.Ending
	// Command submits it again as it was.
	Command string
	// Raised have more of what it lacked. IsBounded is set where the hosts or the rules allow only so much.
	Raised    []fix.Fix
	IsBounded bool
}

// NeedsMore reports a job that was killed at a limit, and that no line of the text changes.
func (q *Inquiry) NeedsMore() bool {
	return q.Ended != nil && !q.Written.IsModified() && (q.Ended.LackedMemory() || q.Ended.LackedTime())
}

// OnlyEnded fills in the answer for a finished job whose request is not shown, and so cannot be planned.
func (q *Inquiry) OnlyEnded(r *result.Result) {
	r.Verdict = result.Accepted
	r.Reply = &result.Reply{Closing: ReplyClosing(q.Site)}
	q.leadWithEnding(r)
	if q.NeedsMore() {
		word := phrase.If(q.Ended.LackedMemory(), termination.MemoryLimit, termination.RunLimit)
		q.addEndingLine(r, termination.Find(word).Action+" Twice as much is a usual next try.")
	}
	const unplanned = "What it asked for is not shown, so no resubmission is planned."
	id := phrase.If(q.Written.ID == job.NoID, "JOBID", phrase.ShellWord(q.Written.ID))
	r.Ending.Notes = []string{unplanned}
	r.Next = []result.Command{{Command: "bhist -l -n 0 " + id, Text: "Shows what it asked for."}}
	r.Brief.Lines = append(r.Brief.Lines, unplanned)
	r.Brief.Changes = r.Next
}

// leadWithEnding replaces the headline, the short answer and the reply's text.
func (q *Inquiry) leadWithEnding(r *result.Result) {
	e := q.Ended
	lead, clause := endingText(e.Ending)
	subject := "job " + phrase.Clip(q.Written.ID)
	if q.Written.ID == job.NoID {
		subject, r.Request.JobID = "the job", ""
	}
	r.Summary = lead + ": " + subject + " " + clause + "."
	r.Ending = &result.Ending{Succeeded: e.Succeeded, Word: e.Word, ExitCode: e.Code, Signal: e.Signal}
	r.Ending.PeakMemory, r.Ending.RunTime = float64(e.PeakMemory/amount.MB), int64(e.Ran)
	r.Brief = &result.Brief{}
	r.Reply.Paragraphs = []string{"Your " + strings.TrimPrefix(subject, "the ") + " " + clause + "."}
	if e.Word == termination.MemoryLimit || e.Word == termination.RunLimit {
		r.Reply.Paragraphs[0] = withoutStop(r.Reply.Paragraphs[0]) + ", so LSF killed it."
	}
	for _, line := range endingLines(e.Ending) {
		q.addEndingLine(r, line)
	}
}

func (q *Inquiry) addEndingLine(r *result.Result, line string) {
	if line != "" {
		r.Ending.Lines = append(r.Ending.Lines, line)
		r.Brief.Lines = append(r.Brief.Lines, line)
		r.Reply.Paragraphs[0] += " " + line
	}
}

// answerEnded turns the answer for the same job, submitted again, into that for the one which ended.
func (q *Inquiry) answerEnded(r *result.Result) {
	q.leadWithEnding(r)
	r.Ending.Unchanged = q.unchangedText(r, voice{})
	for i, doubt := range r.Reply.Doubts {
		r.Reply.Doubts[i] = "On submitting it again: " + strings.ToLower(doubt[:1]) + doubt[1:]
	}
	if q.NeedsMore() {
		if r.Verdict != result.Rejected && r.Outlook != result.Never {
			r.Ending.Unchanged += " It would most likely be killed again."
		}
		q.offerRaised(r)
	} else {
		q.offerUnchanged(r)
	}
	if r.Ending.Resubmissions != nil {
		r.Ending.Notes = q.resubmissionNotes()
		r.Brief.Lines = append(r.Brief.Lines, r.Ending.Notes...)
	}
}

func (q *Inquiry) unchangedText(r *result.Result, v voice) string {
	again := phrase.If(q.Written.IsModified(), "Submitted again with that change, ", "Submitted again as it was, ")
	switch {
	case r.Verdict == result.Rejected:
		return again + "it would be refused" + firstError(q.Report.Diagnostics(q.Texts), false)
	case r.Verdict == result.Fits && q.isOvertaken():
		return phrase.Join(" ", again+"it would have room, but wait its turn.", q.startAgain(r))
	case r.Verdict == result.Fits:
		return again + "it fits now: " + q.roomText(q.Judged.Decision.Winner) + "."
	case q.Judged.Causes == nil:
		return again + "it would be accepted."
	}
	v.job = "it"
	cause := q.cause(q.Judged.Causes[0]).in(v).text()
	if r.Outlook == result.Never && r.Unless == nil {
		return again + "it could never start: " + cause + "."
	}
	return phrase.Join(" ", again+"it would have to wait: "+cause+".", q.startAgain(r))
}

func (q *Inquiry) startAgain(r *result.Result) string {
	if r.When == "" {
		return ""
	}
	return "It would start " + r.When + "."
}

func (q *Inquiry) offerUnchanged(r *result.Result) {
	r.Brief.Lines = append(r.Brief.Lines, r.Ending.Unchanged)
	if r.Verdict != result.Accepted {
		r.Reply.Paragraphs = append(r.Reply.Paragraphs, q.unchangedText(r, toOwner))
	}
	if r.Verdict != result.Rejected && r.Outlook != result.Never {
		same := result.Fix{Text: "Submit the same job again.", Command: q.Ended.Command, Timing: r.Timing}
		same.Job = q.Texts.Of[source.Job]
		r.Ending.Resubmissions = append(r.Ending.Resubmissions, same)
		r.Brief.Changes = append(r.Brief.Changes, result.Command{Command: same.Command, Text: "the same job again"})
	}
	for _, f := range q.bestChanges(2 - len(r.Brief.Changes)) {
		q.addResubmission(r, f, q.fixText(f), q.gist(f))
	}
}

func (q *Inquiry) offerRaised(r *result.Result) {
	e := q.Ended
	r.Reply.Changes = nil
	r.Reply.ChangesLead = "You could submit it again with " +
		phrase.Agree(len(e.Raised), "this change", "either of these changes") + ":"
	for _, f := range e.Raised {
		var does, gists []string
		for _, edit := range f.Edits {
			words := q.editWords(edit)
			does, gists = append(does, words.does), append(gists, words.gist)
		}
		bound := sentence(q.editWords(f.Edits[0]).givesUp)
		effect := q.effectAgain(f)
		text := phrase.Join(" ", sentence(phrase.List(does, "and")), bound)
		if effect != "" {
			text += " It " + effect + "."
		}
		q.addResubmission(r, f, text, phrase.Join("; ", phrase.Join(", ", gists...), effect))
		r.Reply.Changes = append(r.Reply.Changes, result.Command{Command: f.Options, Text: text})
	}
	word := phrase.If(e.LackedMemory(), termination.MemoryLimit, termination.RunLimit)
	switch {
	case e.Raised != nil:
		return
	case !e.IsBounded:
		q.addEndingLine(r, termination.Find(word).Action)
	case e.LackedMemory():
		q.addEndingLine(r, "We found no way for it to start with more memory. "+
			"Make it use less, or ask the administrators for larger hosts.")
	default:
		q.addEndingLine(r, "We found no way for it to start with a longer limit. "+
			"Split the work, save checkpoints, or ask the administrators for more time.")
	}
	r.Reply.ChangesLead = ""
}

// effectAgain is "" without hosts.
func (q *Inquiry) effectAgain(f fix.Fix) string {
	switch {
	case f.Verdict == result.Accepted:
		return ""
	case f.Timing != nil && f.Start < clock.Never:
		return "starts " + q.Site.Clock.Briefly(f.Start)
	case f.Verdict == result.Fits:
		return "has room now"
	}
	return "has to wait for room"
}

func (q *Inquiry) addResubmission(r *result.Result, f fix.Fix, text, gist string) {
	shown := result.Fix{Text: text, Job: f.Text, Command: f.Change, Change: f.Change, Options: f.Options}
	if f.Timing != nil {
		shown.Timing = Timing(*f.Timing, q.Site.Clock)
	}
	r.Ending.Resubmissions = append(r.Ending.Resubmissions, shown)
	r.Brief.Changes = append(r.Brief.Changes, result.Command{Command: f.Change, Text: gist})
}

func (q *Inquiry) resubmissionNotes() []string {
	var notes []string
	switch command := q.Ended.Command; {
	case strings.HasSuffix(command, " < "+job.SomeScript):
		notes = append(notes, job.SomeScript+" stands for your script.")
	case strings.HasSuffix(command, " "+job.SomeCommand):
		notes = append(notes, job.SomeCommand+" stands for what the job runs.")
	}
	if q.Written.Listing.IsReport && q.Written.NotRead != nil {
		notes = append(notes, "A report does not show the options of the bsub line, so add any that you gave there.")
	}
	switch {
	case q.NeedsMore() && q.Ended.LackedTime() && !q.Ended.IsBounded:
		notes = append(notes, "bqueues -l shows the longest limit that its queue allows.")
	case q.World == nil:
		shown := phrase.If(q.Ended.LackedMemory(), "the most that can start.", "whether it fits.")
		notes = append(notes, "Add hosts to see "+shown)
	}
	return slices.DeleteFunc([]string{strings.Join(notes, " ")}, func(note string) bool { return note == "" })
}

var perWords = map[engine.Per]string{engine.PerTask: " for each task", engine.PerHost: " on each host"}

// reservedText is "16 GB of memory for each task".
func (q *Inquiry) reservedText(e fix.Edit) string {
	per := phrase.If(q.Job.Valid()[0].High > 1, perWords[e.Need.Per], "")
	return e.Amount.Size() + " of memory" + per
}

// raisedWords has the bound in place of a cost.
func (q *Inquiry) raisedWords(e fix.Edit, does, what string) editWords {
	inQueue := phrase.If(q.Job.Queue == "", "", " in queue "+q.Job.Queue)
	switch e.Bound {
	case fix.MostEver:
		return editWords{does, "that is the most that can start" + inQueue, what + ", the most that can start"}
	case fix.MostNow:
		return editWords{does, "that is the most that is free now", what + ", the most that is free"}
	}
	return editWords{does, "twice as much is a first try, and may not be enough", what + ", twice as much"}
}

func reserveMoreWords(q *Inquiry, e fix.Edit) editWords {
	does := "reserve " + q.reservedText(e) + ", with a limit of " + e.MemoryLimit.Size()
	return q.raisedWords(e, does, e.Amount.Size())
}

func longerRunWords(q *Inquiry, e fix.Edit) editWords {
	return q.raisedWords(e, "ask for a run limit of "+e.RunLimit.String(), e.RunLimit.String())
}

// earlierRunsText is "3 earlier runs".
func earlierRunsText(e fix.Evidence) string {
	return phrase.Agree(e.Runs, "an earlier run", phrase.Number(e.Runs)+" earlier runs")
}

func reserveAsBeforeWords(q *Inquiry, e fix.Edit) editWords {
	used := " used at most " + e.Evidence.Memory.Size()
	words := editWords{does: "reserve " + q.reservedText(e) + " instead of " + e.Need.Amount.Size()}
	if e.MemoryLimit > 0 {
		words.does += ", with a limit of " + e.MemoryLimit.Size()
	}
	words.givesUp = earlierRunsText(e.Evidence) + " of the same name" + used +
		" in all, so that should do for like input"
	words.gist = "as " + earlierRunsText(e.Evidence) + used
	return words
}

func runAsBeforeWords(_ *Inquiry, e fix.Edit) editWords {
	took := " took at most " + max(clock.Minute, e.Evidence.Time.Rounded()).String()
	return editWords{
		"ask for a run limit of " + e.RunLimit.String(),
		earlierRunsText(e.Evidence) + " of the same name" + took + ", so that should do for like input",
		"as " + earlierRunsText(e.Evidence) + took,
	}
}
