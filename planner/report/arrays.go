package report

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// elementStates are the words for an element's status, in the order that they are counted.
var elementStates = []struct {
	word     string
	statuses []job.Status
}{
	{"pending", []job.Status{job.Pending}},
	{"on hold", []job.Status{job.HeldInQueue}},
	{"running", []job.Status{job.Running}},
	{"suspended", []job.Status{job.UserSuspended, job.HostSuspended}},
	{"done", []job.Status{job.Done}},
	{"exited", []job.Status{job.Exited}},
}

// elementsText is "8 pending, 2 running", or "" for a job that is no array.
func elementsText(byStatus map[string]int) (text string) {
	for _, state := range elementStates {
		count := 0
		for _, status := range state.statuses {
			count += byStatus[string(status)]
		}
		if count > 0 {
			text = phrase.Join(", ", text, phrase.Number(count)+" "+state.word)
		}
	}
	return text
}

// WithElements adds to the short answer for an array how many of its elements are in each state.
func WithElements(r result.Result, byStatus map[string]int) result.Result {
	counts := elementsText(byStatus)
	if r.Brief == nil || counts == "" {
		return r
	}
	line := "The array's elements: " + counts + ". This answer is for " + phrase.Clip(r.Request.JobID) + "."
	r.Brief = &result.Brief{Lines: slices.Concat([]string{line}, r.Brief.Lines), Changes: r.Brief.Changes}
	return r
}
