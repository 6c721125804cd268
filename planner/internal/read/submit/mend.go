package submit

import "github.com/spanplan/spanplan/planner/internal/source"

// Mended makes the replacement of every error, and tells whether there was one.
func (s *Submission) Mended() (revision Revision, ok bool) {
	var edits []source.Edit
	for _, remark := range s.Report.Errors() {
		if remark.Replacement != nil && remark.At.Input == source.Job {
			edits = append(edits, source.Edit{At: remark.At, Text: *remark.Replacement})
		}
	}
	if edits == nil {
		return revision, false
	}
	return s.revised(edits), true
}

// mostRounds bounds the mending, in which one error can bring the next to light.
const mostRounds = 3

// FullyMended makes the replacements of all errors, and of those that then show. ok is false if any error is left.
func (s *Submission) FullyMended() (revision Revision, ok bool) {
	for round := 0; round < mostRounds && s.Report.Failed(); round++ {
		earlier := revision.Change
		if revision, ok = s.Mended(); !ok {
			return revision, false
		}
		if earlier != "" && s.Form == Script {
			revision.Change = earlier + "\n" + revision.Change
		}
		s = Read(revision.Pasted, nil).Chosen()
	}
	return revision, ok && !s.Report.Failed()
}

// CheckReplacements withdraws each replacement that neither leads to a valid job nor leaves fewer errors.
func (s *Submission) CheckReplacements() {
	const mostTried = 8
	errors := s.Report.Errors()
	if _, valid := s.FullyMended(); valid {
		return
	}
	for i, remark := range errors {
		if remark.Replacement == nil || remark.At.Input != source.Job {
			continue
		}
		edits := []source.Edit{{At: remark.At, Text: *remark.Replacement}}
		if i >= mostTried || len(Read(s.pasted.edited(edits), nil).Chosen().Report.Errors()) >= len(errors) {
			remark.Replacement = nil
		}
	}
}
