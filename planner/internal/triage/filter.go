package triage

import (
	"cmp"

	"github.com/spanplan/spanplan/planner/result"
)

// Filter picks the jobs that a triage tells of. A name that is empty lets all through.
type Filter struct{ User, Queue string }

// Admits reports whether a job of that user and queue is known to be one of them.
func (f Filter) Admits(user, queue string) bool {
	return (f.User == "" || f.User == user) && (f.Queue == "" || f.Queue == queue)
}

// LeftOut is what a filter kept from a triage. The zero value is ready for use.
type LeftOut struct {
	// Unsure counts those of the Jobs that may belong in it, as their user or queue is not known.
	Jobs, Unsure  int
	Users, Queues map[string]bool
}

// Keeps reports whether a row stays in the triage, and notes it if it does not.
func (f Filter) Keeps(row *result.TriageJob, out *LeftOut) bool {
	if f.Admits(row.User, row.Queue) {
		return true
	}
	isUnsure := f.Admits(cmp.Or(row.User, f.User), cmp.Or(row.Queue, f.Queue))
	if isUnsure && row.Standing == result.Unreadable {
		// A check must not pass because the damage hides whose job this is.
		return true
	}
	if out.Jobs == 0 {
		out.Users, out.Queues = map[string]bool{}, map[string]bool{}
	}
	out.Jobs++
	out.Users[row.User], out.Queues[row.Queue] = true, true
	if isUnsure {
		out.Unsure++
	}
	return false
}
