package policy

import (
	"slices"
	"strings"
)

// The fields with which a queue finds hosts beyond the cluster's own. Which hosts those are is never checked.
const (
	BorrowingField  = "RC_HOSTS"
	ForwardingField = "SNDJOBS_TO"
)

// Forwards reports whether the queue sends jobs to another cluster.
func (q *Queue) Forwards() bool { return slices.Contains(q.NotChecked, ForwardingField) }

// FindsHostsElsewhere reports whether it forwards jobs or borrows hosts, so that the hosts at hand prove nothing.
func (q *Queue) FindsHostsElsewhere() bool {
	return q.Forwards() || slices.Contains(q.NotChecked, BorrowingField)
}

// HasNoHosts reports HOSTS = none.
func (q *Queue) HasNoHosts() bool { return len(q.Hosts) == 1 && strings.EqualFold(q.Hosts[0], "none") }
