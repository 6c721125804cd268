package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
)

// OptionsChangedFrom has a line for each option that differs from an earlier form of the submission. It is written
// from the options alone, so it holds no command, argument or path.
func (s *Submission) OptionsChangedFrom(earlier *Submission) string {
	var lines []string
	for _, name := range slices.Concat(Mattering, switches, []string{reserving}) {
		now := s.writtenUses(name)
		switch {
		case slices.Equal(s.values(name), earlier.values(name)):
		case now == nil && s.FromQsub:
			lines = append(lines, "Remove "+strings.Join(earlier.writtenUses(name), " "))
		case now == nil:
			lines = append(lines, "Remove "+name)
		case s.Form == Script:
			for _, use := range now {
				lines = append(lines, s.directivePrefix()+use)
			}
		default:
			lines = append(lines, strings.Join(now, " "))
		}
	}
	return strings.Join(lines, "\n")
}

func (s *Submission) writtenUses(name string) (uses []string) {
	for _, value := range s.values(name) {
		uses = append(uses, s.written(job.Change{Option: name, Value: value}))
	}
	return uses
}
