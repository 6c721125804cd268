package bridge

import (
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/result"
)

const hitJobsShown = 12

// shownClosure is a closure with the first of its jobs. Unlisted counts the others, and Owners has the users of all.
type shownClosure struct {
	Names    string          `json:"names"`
	Text     string          `json:"text"`
	Jobs     []result.HitJob `json:"jobs"`
	Unlisted int             `json:"unlisted"`
	Owners   []string        `json:"owners"`
}

func closuresOf(t result.Triage) []shownClosure {
	closures := []shownClosure{}
	for _, c := range t.Maintenance {
		owners := map[string]bool{}
		for _, j := range c.Jobs {
			owners[j.User] = true
		}
		delete(owners, "")
		shown := c.Jobs[:min(len(c.Jobs), hitJobsShown)]
		closures = append(closures, shownClosure{
			Names: c.Names, Text: c.Text, Jobs: orEmpty(shown), Unlisted: len(c.Jobs) - len(shown),
			Owners: orEmpty(cluster.SortedKeys(owners)[:min(len(owners), namesShown)]),
		})
	}
	return closures
}
