package submit

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// isRefusal reports whether a line is bsub turning a job away, and not a comment on that.
func isRefusal(line string) bool {
	return strings.HasSuffix(line, "Job not submitted.") && !strings.HasPrefix(line, "#")
}

// noteRefusal keeps the first refusal. A later one answers some other command.
func (s *Submission) noteRefusal(line source.Text) {
	if s.Refusal == "" {
		s.Refusal = line.Value
		s.RefusalAt = line.Whole()
	}
}

// withoutRefusal removes the line of the refusal, which is no answer to a submission that was changed.
func (s *Submission) withoutRefusal() []source.Edit {
	if s.Refusal == "" {
		return nil
	}
	at := s.RefusalAt
	_, at.End = source.LineEnd(s.text, at.End)
	return []source.Edit{{At: at}}
}
