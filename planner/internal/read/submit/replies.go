package submit

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

var acknowledgement = regexp.MustCompile(`^Job <(\d+)> is submitted to`)

// readReply takes what bsub answered to the last submission. A later answer is to some other command.
func (r *Jobs) readReply(line source.Text) (taken bool) {
	if r.found == nil || strings.HasPrefix(line.Value, "#") {
		return false
	}
	s := r.last()
	unanswered := s.Refusal == "" && s.ID == ""
	if strings.HasSuffix(line.Value, "Job not submitted.") {
		if unanswered {
			s.Refusal = line.Value
			s.RefusalAt = line.Whole()
		}
		return true
	}
	found := acknowledgement.FindStringSubmatch(line.Value)
	if found != nil && unanswered {
		s.ID = found[1]
	}
	return found != nil
}

// withoutRefusal removes the line of the refusal, which is no answer to a submission that was changed.
func (s *Submission) withoutRefusal() []source.Edit {
	if s.Refusal == "" {
		return nil
	}
	at := s.RefusalAt
	_, at.End = source.LineEnd(s.pasted.Text, at.End)
	return []source.Edit{{At: at}}
}
