package fix

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// OtherQueues proposes the queues that the user is known to be allowed, the default one first.
func OtherQueues(s *Search, _ diagnose.Cause) (edits []Edit) {
	const most = 8
	p := s.of.Site.Policy
	for _, name := range phrase.Unique(append(strings.Fields(p.DefaultQueue), p.QueueNames()...)) {
		queue := p.Queue(name)
		if queue == nil || name == s.job.Queue || queue.Closed ||
			queue.Activity != policy.Active || len(edits) == most {
			continue
		}
		// Room on hosts that may not be the queue's proves nothing.
		if c := s.of.Site.Cluster; c != nil && match.NamesUnknownGroup(queue.Hosts, c) {
			continue
		}
		// bswitch refuses what bsub would, though a listed job is never rejected here.
		if p.MayEnter(queue, s.job.User) != policy.Yes || (s.job.Listing != nil && !s.takenAfresh(name)) {
			continue
		}
		edits = append(edits, setting(MoveToQueue, "-q", name))
	}
	return edits
}

// takenAfresh reports whether a queue would accept a listed job as a new submission.
func (s *Search) takenAfresh(queue string) bool {
	fresh := *s.of.Written
	fresh.Listing = nil
	fresh.Queue = queue
	return s.of.Site.Admit(&fresh, s.job.Settings, match.Lists{}).Routes != nil
}

// OtherProjects proposes the other projects that the user may use.
func OtherProjects(s *Search, _ diagnose.Cause) (edits []Edit) {
	const most = 6
	for _, path := range s.of.Site.Policy.OpenTo(s.job.User) {
		if path != s.job.Project && len(edits) < most {
			edits = append(edits, setting(MoveToProject, "-P", path))
		}
	}
	return edits
}
