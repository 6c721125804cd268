package submit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// ofRecord starts the submission of a job that the cluster lists.
func (r *Jobs) ofRecord(record *job.Record) *Submission {
	s := r.newSubmission(Listing)
	s.Record = record
	s.Whole = record.At
	s.Command = record.Command
	s.Name = record.ID
	for _, o := range record.Options {
		if slices.Contains(notEvaluated, o.Name) {
			s.NotEvaluated = append(s.NotEvaluated, o.Name)
		}
		s.put(o.Name, o.Value)
	}
	return s
}

// readOwnScript is for a record that is cut before its request.
// bjobs shows a script as its lines, joined by semicolons.
func (s *Submission) readOwnScript() {
	listed := s.options
	s.options = nil
	for start := 0; start < len(s.Command.Value); {
		text, _, _ := strings.Cut(s.Command.Value[start:], ";")
		if offset, qsub := directive(text); offset >= 0 && !qsub {
			words, _ := s.split(s.Command.Slice(start, start+len(text)), offset, false)
			s.takeOptions(words, s.Command.Whole())
			s.Listing.HasRequest = true
		}
		start += len(text) + 1
	}
	s.options = withOptions(s.options, listed)
	if s.Listing.HasRequest {
		s.NotRead = append(s.NotRead, unseenOptions)
	}
}

// put adds an option that was not written as a flag and a value.
func (s *Submission) put(name string, value source.Text) {
	s.options = append(s.options, option{name: name, value: value, at: value.Whole()})
}

// complete interprets a submission, with what the cluster says of it.
func (r *Jobs) complete(s *Submission) {
	s.Record = s.withOwnReasons(s.Record)
	record := s.Record
	if record == nil {
		s.interpret()
		return
	}
	s.ID = record.ID
	s.User = record.User
	s.Listing = &job.Listing{Record: *record}
	s.Listing.Asked = record.ID
	if s.isWholeArray {
		s.Listing.Asked = job.ArrayID(record.ID)
	}
	if record.History != nil {
		s.Listing.MemoryLimit = job.PrintedSize(record.History.MemoryLimit)
	}
	s.Listing.StatusAt = record.StatusAt.Or(record.At)
	s.Listing.HasRequest = record.HasRequest || (s.Form != Listing && !s.IsOnlyReply)
	if len(record.Reasons) > job.MostReasons {
		s.Report.Warn(record.At, remarks.Limit,
			"Only the first %s of the job's pending reasons are read.", phrase.Number(job.MostReasons))
		s.Listing.Reasons = record.Reasons[:job.MostReasons]
	}
	if s.Form != Listing && s.values("-q") == nil && record.Option("-q") != "" {
		s.put("-q", source.Replacing(record.At, record.Option("-q")))
	}
	r.readListedRequest(s)
	if record.HasEnded() {
		s.asSubmittedAgain()
	}
	s.interpret()
	if s.Report.Failed() {
		s.setRequestAside()
	}
	s.addHistory(r.pasted.Clock)
	// Its status, its reasons and its times tell whether these still count.
	s.Held = false
	s.StartTime = ""
	s.BeginAt = nil
	s.Array = nil
	if !s.Listing.HasRequest && !s.Waiting() && !record.HasEnded() {
		s.Report.Invalid(record.At, remarks.NoRequest, "%s", cmp.Or(record.Fault,
			"What job "+phrase.Clip(record.ID)+" asked for is not shown, and it does not wait. "+
				"All of its bjobs -l is needed."))
	}
}

// readListedRequest adds what the record's script, its combined request and any bmod lines say.
func (r *Jobs) readListedRequest(s *Submission) {
	if most := r.pasted.Bounds.ListedRequest(); requestSize(s.Record) > most {
		s.Report.Invalid(s.Record.At, remarks.Limit,
			"The job's options are longer than the limit of %s.", source.SizeText(most))
		s.options = slices.DeleteFunc(s.options, func(o option) bool { return o.name != "-q" && o.name != "-P" })
		return
	}
	if !s.Listing.HasRequest {
		s.readOwnScript()
	}
	s.readCombined(s.Record.CombinedText)
	s.modify(r.modifications)
}

// requestSize is the bytes of a record that are parsed as its request.
func requestSize(record *job.Record) int {
	size := len(record.CombinedText.Value)
	for _, o := range record.Options {
		size += len(o.Value.Value)
	}
	if !record.HasRequest {
		size += len(record.Command.Value)
	}
	return size
}

func (s *Submission) readCombined(text source.Text) {
	if text.Value == "" {
		return
	}
	var faults source.Report
	combined := resreq.Parse([]source.Text{text}, resreq.FromJob, &faults, s.marks)
	if faults.Failed() {
		s.Report.Warn(text.Whole(), remarks.CombinedUnread,
			"This line cannot be read, so the job's own request is used. %s", faults.Errors()[0].Message)
		return
	}
	s.Listing.Combined = &combined
	_, requests := s.optionsInForce()
	s.Listing.Requested = resreq.Parse(requests, resreq.FromJob, &faults, nil)
}

// setRequestAside keeps a job that the cluster took from being rejected for what we cannot read.
func (s *Submission) setRequestAside() {
	faults := s.Report
	s.Report = source.Report{}
	for _, remark := range faults.Remarks {
		if remark.Severity == result.Error {
			s.Report.Warn(remark.At, remark.Kind,
				"%s The cluster took the job all the same, so its request is not checked.",
				remark.Message)
		}
	}
	s.Job = job.Job{
		ID: s.ID, User: s.User, Name: s.Name, Listing: s.Listing,
		Queue: s.Queue, Project: s.Project, At: s.At, Whole: s.Whole,
	}
	s.Request = resreq.Parse(nil, resreq.FromJob, &s.Report, nil)
	s.Listing.HasRequest = false
	s.Listing.Combined = nil
}
