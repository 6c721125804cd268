package planner

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/result"
)

// FindJobs lists the first few of the jobs that Triage would judge, and that have every word of a query in their id,
// name or user, in any case. It counts them all. A job whose id is the whole query comes first.
// Any of their ids is an Input.JobID.
func (s *Snapshot) FindJobs(jobText, query string, most int) (first []result.JobChoice, all int) {
	entries, _ := s.WithJobText(jobText).jobs(nil).Backlog()
	entries = submit.ToJudge(entries)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		entries = slices.DeleteFunc(entries, func(e submit.Entry) bool {
			return !strings.Contains(strings.ToLower(e.ID+" "+e.Name+" "+e.User()), word)
		})
	}
	id := strings.TrimSpace(query)
	if exact := slices.IndexFunc(entries, func(e submit.Entry) bool { return e.ID == id }); exact > 0 {
		entries = slices.Concat(entries[exact:exact+1], entries[:exact], entries[exact+1:])
	}
	for _, entry := range entries[:min(most, len(entries))] {
		choice := result.JobChoice{ID: entry.ID, Name: phrase.Clip(entry.Name), User: phrase.Clip(entry.User())}
		first = append(first, choice)
	}
	return first, len(entries)
}

// NamesAJob reports whether the input shows which job it is about: by an id, a submission, or one listed job.
// A backlog alone does not, though Plan answers for its last job.
func (s *Snapshot) NamesAJob(jobText string) bool {
	return s.WithJobText(jobText).jobs(nil).NamesOne()
}

// ListsJobs reports whether any text lists a job, as bjobs does.
func (s *Snapshot) ListsJobs() bool { return len(s.listed.All) > 0 }
