package submit

import (
	"cmp"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/refusal"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file gives each reply of the cluster's to the command that it answers.

// reply is what the cluster printed in answer to a command. It has one of the first four.
type reply struct {
	// id is that of the job which bsub took.
	id      string
	refusal string
	reasons []job.ReasonLine
	// hasStarted ends the wait of an interactive job.
	hasStarted bool

	// isOfChange is set on a refusal that answers a command such as bmod.
	// isLoose is set on reasons that bsub did not print.
	isOfChange, isLoose bool
	at                  source.Range
}

// standsAlone reports a reply that is an answer even with no job beside it.
func (p reply) standsAlone() bool { return p.refusal != "" || p.reasons != nil }

// start is where the command that submits the job stands, or else the job itself.
func (s *Submission) start() int { return s.submittedAt.Or(s.Whole).Start }

func (r *Jobs) takeReplies(replies []reply) {
	written := slices.Clone(r.found)
	slices.SortStableFunc(written, func(a, b *Submission) int { return cmp.Compare(a.start(), b.start()) })
	var alone *Submission
	var unclaimed []reply
	for _, p := range replies {
		above := sort.Search(len(written), func(i int) bool { return written[i].start() > p.at.Start }) - 1
		switch {
		case p.isOfChange && r.withdrawChange(p, above == len(written)-1):
		case above < 0 && written != nil:
			unclaimed = append(unclaimed, p)
		case above >= 0 && !p.isOfChange && written[above].take(p):
		case alone != nil && alone.take(p):
		case above == len(written)-1 && (p.standsAlone() || p.id != "") && !r.tooMany():
			alone = r.newSubmission(Bare)
			alone.Whole, alone.IsOnlyReply = p.at, true
			alone.take(p)
		}
	}
	for _, p := range unclaimed {
		r.takeFromAbove(written[0], p)
	}
	if alone != nil && (alone.Refusal != "" || alone.reasons != nil) {
		r.found = append(r.found, alone)
	}
}

// take gives a submission a reply, unless it has had its answer.
func (s *Submission) take(p reply) (taken bool) {
	isRetrying := s.Refusal != "" && refusal.Parse(s.Refusal).Is(refusal.PendingLimit)
	switch {
	case p.id != "" && s.ID == "" && (s.Refusal == "" || isRetrying):
		s.ID, s.Refusal, s.repliesAt = p.id, "", nil
		return true
	case p.refusal != "" && (isRetrying || s.Refusal == p.refusal):
		// When bsub gives up, it says only that permission is denied.
	case p.refusal != "" && s.Refusal == "" && s.ID == "" && s.reasons == nil:
		s.Refusal, s.RefusalAt = p.refusal, p.at
	case p.hasStarted:
		s.reasons = nil
	case p.reasons != nil && s.Refusal == "":
		s.takeReasons(p)
	default:
		return false
	}
	s.repliesAt = append(s.repliesAt, p.at)
	return true
}

// takeReasons adds reasons that were pasted one by one. bsub prints all of them anew each time.
func (s *Submission) takeReasons(p reply) {
	if !p.isLoose {
		s.reasons = nil
	} else if s.reasons == nil && !s.IsOnlyReply {
		s.Report.Note(p.at, remarks.Assumed, "Assumed: this pend reason is that of the submission beside it.")
	}
	s.reasons = append(s.reasons, p.reasons...)
}

// takeFromAbove is for a ticket that gives the cluster's words first, and then the job.
func (r *Jobs) takeFromAbove(s *Submission, p reply) {
	said := refusal.Parse(p.refusal)
	namesOther := said.Is(refusal.NoSuchQueue) && !slices.Contains(s.values("-q"), said.Subject)
	switch {
	case !p.standsAlone():
	case p.isOfChange || namesOther || !s.take(p):
		r.general.Note(p.at, remarks.LineIgnored, "This is the answer to some other command, and is passed over.")
	case p.refusal != "":
		s.Report.Note(p.at, remarks.Assumed, "Assumed: this refusal is the answer to the submission below it.")
	}
}

// withdrawChange takes back the bmod line that a refusal answers. The refusal is only remarked on, unless nothing
// else in the text asks for an answer.
func (r *Jobs) withdrawChange(p reply, isLast bool) (remarked bool) {
	after := sort.Search(len(r.modifications), func(i int) bool { return r.modifications[i].at.Start > p.at.Start })
	if after > 0 && isDirectlyAbove(r.pasted.Text, r.modifications[after-1].at, p.at) {
		r.modifications = slices.Delete(r.modifications, after-1, after)
	}
	if isLast && !r.listsJobs && r.pasted.ID == "" {
		return false
	}
	meaning := ""
	if entry := refusal.Parse(p.refusal).Entry; entry != nil {
		meaning = " That means that " + entry.Meaning + "."
	}
	r.general.Note(p.at, remarks.NotModified,
		"The cluster answered the change with %s, so the job is as it was.%s", phrase.Quote(p.refusal), meaning)
	return true
}

// isDirectlyAbove reports that no other command stands between a command and a reply.
func isDirectlyAbove(text string, command, reply source.Range) bool {
	if reply.Start-command.End > longestReply {
		return false
	}
	_, below := source.LineEnd(text, command.End)
	between := source.Verbatim(source.Job, 0, text[min(below, reply.Start):reply.Start])
	return !slices.ContainsFunc(between.Lines(), func(line source.Text) bool { return programIn(line.Value) != "" })
}

// withoutReplies removes the refusal and the pend reasons, which are no answer to a submission that was changed.
func (s *Submission) withoutReplies() (edits []source.Edit) {
	for _, at := range s.repliesAt {
		_, at.End = source.LineEnd(s.pasted.Text, at.End)
		edits = append(edits, source.Edit{At: at})
	}
	return edits
}

// withOwnReasons is the record of a submission that has pend reasons under it. listed may be nil.
func (s *Submission) withOwnReasons(listed *job.Record) *job.Record {
	switch {
	case s.reasons == nil:
		return listed
	case listed == nil:
		return &job.Record{ID: s.ID, Status: job.Pending, Reasons: s.reasons, At: s.reasons[0].At}
	case listed.Status.Waits() && listed.Reasons == nil:
		listed = new(*listed)
		listed.Reasons = s.reasons
	}
	return listed
}
