package bridge

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

type triageFileArguments struct {
	// Format is "json", "csv" or "replies". User keeps the replies to one.
	Format string `json:"format"`
	User   string `json:"user,omitempty"`
	// Rows picks and sorts the jobs as the table does, on all its pages. Without it, all are in the order pasted.
	Rows *rowQuery `json:"rows,omitempty"`
}

func (s *session) triageFile(a triageFileArguments) (string, error) {
	if s.triaged == nil {
		return "", errNoTriage
	}
	whole := s.triaged.Triage
	t := whole
	if a.Rows != nil {
		t.Jobs = copies(s.triaged.matching(*a.Rows))
	}
	isFiltered := len(t.Jobs) < len(whole.Jobs)
	switch a.Format {
	case "csv":
		return report.TriageCSV(t), nil
	case "replies":
		if isFiltered {
			whole = ofOwners(whole, t.Jobs)
		}
		snapshot := s.about(s.triaged.job).WithoutTimes()
		planOf := func(id string) result.Result { return snapshot.ForJob(id).Plan(s.triaged.job) }
		return report.Replies(whole, a.User, planOf), nil
	}
	if isFiltered {
		t = explain.NarrowedTriage(whole, t.Jobs, a.Rows.User, a.Rows.Queue)
	}
	var file strings.Builder
	err := json.NewEncoder(phrase.EscapingJSON(&file)).Encode(t)
	return file.String(), err
}

// ofOwners keeps every job of those who own one of the rows, as a reply must not leave out a job that is stuck.
func ofOwners(t result.Triage, rows []result.TriageJob) result.Triage {
	owners := map[string]bool{}
	for i := range rows {
		owners[rows[i].User] = true
	}
	t.Jobs = slices.DeleteFunc(slices.Clone(t.Jobs), func(j result.TriageJob) bool { return !owners[j.User] })
	t.Maintenance = slices.Clone(t.Maintenance)
	for i, closure := range t.Maintenance {
		isOthers := func(j result.HitJob) bool { return !owners[j.User] }
		t.Maintenance[i].Jobs = slices.DeleteFunc(slices.Clone(closure.Jobs), isOthers)
	}
	return t
}
