package submit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Chosen is the job to answer for: the one that the id names, or else the text's last. If there is none, it holds the
// error. Call it only once.
func (r *Jobs) Chosen() *Submission {
	s := r.choose()
	if s == nil {
		s = r.newSubmission(Bare)
	}
	if r.summary != nil && s.Summary != r.summary {
		r.general.Note(r.summary.At, remarks.ReasonsUnused,
			"These counts of pend reasons do not show which is this job's, and are passed over.")
	}
	r.complete(s)
	s.Report.Merge(&r.general)
	r.addNotRead(s)
	return s
}

// addNotRead tells a submission of the lines that may have been meant for it.
func (r *Jobs) addNotRead(s *Submission) {
	for _, line := range r.notRead[:min(len(r.notRead), 3)] {
		s.notRead(line)
	}
}

// Marked is Chosen, and also leaves the marks of every other submission, for an editor.
func (r *Jobs) Marked() *Submission {
	chosen := r.Chosen()
	for _, s := range r.found {
		if s != chosen {
			s.interpret()
		}
	}
	return chosen
}

// AnyWritten reports whether the text has a submission, a script, or a request with a section.
func (r *Jobs) AnyWritten() bool {
	return slices.ContainsFunc(r.found, func(s *Submission) bool {
		return s.Form != Bare || s.IsOnlyReply || slices.ContainsFunc(s.values("-R"), holdsSection)
	})
}

// takeLoneID reports whether the text is a job's id, with at most some bmod lines after it. That id then picks the job,
// unless one was given. others has the lines that are no commands.
func (r *Jobs) takeLoneID(others []source.Text) bool {
	id, _, _ := strings.Cut(strings.TrimSpace(r.pasted.Text), "\n")
	id = strings.TrimSpace(id)
	if !job.IsID(id) || r.found != nil || r.pasted.Output != nil {
		return false
	}
	for _, line := range others {
		if word := strings.TrimSpace(line.Value); word != "" && word != id {
			return false
		}
	}
	r.pasted.ID = cmp.Or(r.pasted.ID, id)
	return true
}

// ID is the id that picks the job: the one that was given, or else one that stands alone in the text.
func (r *Jobs) ID() string { return r.pasted.ID }

// NamesOne reports whether the input shows which job it is about, so that Chosen is more than the last of a list.
func (r *Jobs) NamesOne() bool {
	whole, waiting := wholeAndWaiting(r.listedHere())
	return r.pasted.ID != "" || r.found != nil || len(whole) == 1 || (whole == nil && len(waiting) == 1)
}

// wholeAndWaiting gives the records that have their request, and of the others those that wait.
func wholeAndWaiting(records []*job.Record) (whole, waiting []*job.Record) {
	for _, record := range records {
		if record.HasRequest {
			whole = append(whole, record)
		} else if record.Status.Waits() {
			waiting = append(waiting, record)
		}
	}
	return whole, waiting
}

func (r *Jobs) listedHere() (here []*job.Record) {
	if r.pasted.Output == nil {
		return nil
	}
	for _, record := range r.pasted.Listed.All {
		if record.LastInJobText.Input != source.Nowhere && !record.ByHand {
			here = append(here, record)
		}
	}
	return here
}

func (r *Jobs) choose() *Submission {
	switch {
	case r.general.Failed():
		return nil
	case r.pasted.ID != "":
		return r.byID(r.pasted.ID)
	}
	here := r.listedHere()
	whole, waiting := wholeAndWaiting(here)
	if report := lastReport(here, whole); report != nil && waiting == nil {
		if s := r.ofReport(report); s != nil {
			return s
		}
	}
	byPlace := func(a, b *job.Record) int { return a.At.Start - b.At.Start }
	switch {
	case whole != nil && (r.found == nil || slices.MaxFunc(whole, byPlace).At.Start > r.last().Whole.Start):
		r.noteSeveral(len(whole) + len(r.found))
		return r.ofRecord(slices.MaxFunc(whole, byPlace))
	case r.found != nil:
		r.noteSeveral(len(whole) + len(r.found))
		return r.withListing(r.last(), waiting)
	case waiting != nil:
		r.noteSeveral(len(waiting))
		return r.ofRecord(waiting[len(waiting)-1])
	case len(here) > 0:
		return r.ofRecord(here[len(here)-1])
	}
	if s := r.ofSummary(); s != nil {
		return s
	}
	r.general.Invalid(wholeText, remarks.Empty,
		"There is no job. "+
			"Paste a bsub line, a #BSUB script, the output of bjobs -l, or a request such as span[ptile=4].")
	return nil
}

func (r *Jobs) noteSeveral(jobs int) {
	switch {
	case jobs < 2:
	case jobs == len(r.found):
		r.general.Note(r.last().Whole, remarks.SeveralJobs,
			"The text holds %s, and this is the answer for the last. A forecast takes them all.",
			phrase.Count(jobs, "submission"))
	default:
		r.general.Note(source.Range{}, remarks.SeveralJobs,
			"The text holds %s, and this is the answer for the last. Give a job's id to pick another.",
			phrase.Count(jobs, "job"))
	}
}

// byID takes an array's id for its first element that waits, and #2 for the text's second submission.
func (r *Jobs) byID(id string) *Submission {
	number, isPlace := strings.CutPrefix(id, "#")
	if isPlace && positive(number) > 0 && positive(number) <= len(r.found) {
		return r.found[positive(number)-1]
	}
	record := r.pasted.Listed.Find(id)
	for _, element := range r.pasted.Listed.Elements(id) {
		if record == nil || (!record.Status.Waits() && element.Status.Waits()) {
			record = element
		}
	}
	written := slices.IndexFunc(r.found, func(s *Submission) bool { return s.ID == job.ArrayID(id) })
	switch {
	case written >= 0 && (record == nil || !record.HasRequest):
		r.found[written].Record = record
		return r.found[written]
	case record != nil:
		s := r.ofRecord(record)
		s.isWholeArray = record.ID != id
		return s
	}
	if s := r.ofSummary(); s != nil {
		return s
	}
	r.general.Invalid(source.Range{}, remarks.NoSuchJob,
		"No job %s is listed. The output of bjobs -l for it is needed.", phrase.Quote(id))
	return nil
}

// withListing gives a submission the row that bjobs printed for it.
// Without bsub's answer, that is only known of a lone row.
func (r *Jobs) withListing(s *Submission, waiting []*job.Record) *Submission {
	if s.ID != "" {
		return r.byID(s.ID)
	}
	waiting = slices.DeleteFunc(waiting, func(row *job.Record) bool { return row.Reasons == nil })
	switch {
	case len(waiting) == 1 && s.Refusal == "":
		s.Record = waiting[0]
		s.Report.Note(s.Record.At, remarks.Assumed,
			"Assumed: job %s, the only one listed with pend reasons, is this submission.", s.Record.ID)
	case len(waiting) > 1:
		s.Report.Warn(waiting[0].At, remarks.ReasonsUnused,
			"The text has the pend reasons of %s, and nothing shows that this submission is one of them. "+
				"Paste its bjobs -l.",
			phrase.Count(len(waiting), "job"))
	}
	return s
}
