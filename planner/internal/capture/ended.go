package capture

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/read"
)

// recordOfJob asks bjobs for the job of an id. Once bjobs has forgotten it, which takes an hour by default, it asks
// bhist. If that knows nothing either, the outcome is that of bjobs.
func (s *session) recordOfJob() outcome {
	record := s.run([]string{"bjobs", "-l", s.JobID})
	if record.worked() || !isNotFound(record.said) {
		return record
	}
	// Reading every old log of events may take minutes, so the recent ones come first.
	for _, words := range [][]string{{"bhist", "-l", s.JobID}, {"bhist", "-l", "-n", "0", s.JobID}} {
		past := s.run(words)
		if past.worked() && merged([]*read.Text{past.text}).Jobs != nil {
			s.withdraw(record.complaint)
			return past
		}
		if past.unanswered || past.isLacking() {
			break
		}
		s.withdraw(past.complaint)
	}
	return record
}

// withdraw takes back the complaint of a command that another has made up for.
func (s *session) withdraw(complaint string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.complaints = slices.DeleteFunc(s.complaints, func(other string) bool { return other == complaint })
}

// keepIfEnded keeps the whole record of a finished job, as the log lacks the command that would submit it again.
func (s *session) keepIfEnded(record *read.Text) {
	if jobs := merged([]*read.Text{record}).Jobs; len(jobs) == 1 && jobs[0].HasEnded() {
		s.endedRecord = record.Value
	}
}
