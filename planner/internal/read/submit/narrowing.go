package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
)

// TypedOrNamed is the job that the id names, or else the last one typed. With neither it is a job with no options.
func (r *Jobs) TypedOrNamed() *Submission {
	if r.pasted.ID != "" || r.general.Failed() {
		return r.Chosen()
	}
	s := r.newSubmission(Line)
	if r.found != nil {
		s = r.last()
	}
	r.complete(s)
	return s
}

// sizing are the options that say how large a job is, and where it goes.
var sizing = []string{"-q", "-n", "-nnodes", "-W", "-R", "-gpu", "-M", "-x"}

// ChangesInto lists the changes that give the submission the size of another.
func (s *Submission) ChangesInto(other *Submission) (changes []job.Change) {
	for _, name := range sizing {
		isSame := slices.Equal(s.values(name), other.values(name))
		if name == "-R" {
			isSame = s.Request.String() == other.Request.String()
		}
		if !isSame {
			changes = append(changes, job.Change{Option: name, Value: strings.Join(other.values(name), " ")})
		}
	}
	return changes
}
