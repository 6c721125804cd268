package fix

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// OtherQueues proposes the queues that the user is known to be allowed and that the site would name, the default
// one first.
func OtherQueues(s *Search, _ diagnose.Cause) (edits []Edit) {
	p := s.of.Site.Policy
	for _, name := range phrase.Unique(append(strings.Fields(p.DefaultQueue), p.QueueNames()...)) {
		queue := p.Queue(name)
		if queue == nil || name == s.job.Queue || queue.Closed || queue.Activity != policy.Active {
			continue
		}
		// Room on hosts that may not be the queue's proves nothing.
		if c := s.of.Site.Cluster; c != nil && match.NamesUnknownGroup(queue.Hosts, c) {
			continue
		}
		if len(edits) == s.mostQueues || p.MayEnter(queue, s.job.User) != policy.Yes || !s.isSuitable(queue) {
			continue
		}
		// bswitch refuses what bsub would, though a listed job is never rejected here.
		if s.job.Listing == nil || s.takenAfresh(name) {
			edits = append(edits, setting(MoveToQueue, "-q", name))
		}
	}
	return edits
}

// isSuitable keeps a job off the special hosts that it does not need, as a site does.
func (s *Search) isSuitable(queue *policy.Queue) bool {
	c := s.of.Site.Cluster
	switch {
	case queue.NotSuggested:
		return false
	case queue.SuggestedFrom > 0:
		return s.memoryOnOneHost() >= queue.SuggestedFrom
	case c == nil:
		return true
	}
	hosts := s.of.Lists.ResolveOfQueue(queue.Hosts, c)
	if !s.job.Takes("gpus") && allHaveGPUs(c, hosts) && !allHaveGPUs(c, s.job.QueueHosts) {
		return false
	}
	return s.of.CannotStart || hosts == nil || s.job.QueueHosts == nil || hosts.Shares(s.job.QueueHosts)
}

func (s *Search) memoryOnOneHost() amount.Amount {
	t := s.job.Choices[0].Terms[0]
	if need := t.Need("mem"); need != nil {
		return need.Charge(t.Layout.Part(max(1, t.Low)), 1)
	}
	return 0
}

// allHaveGPUs takes nil for every host.
func allHaveGPUs(c *cluster.Cluster, hosts *match.HostList) bool {
	gpus := c.Resources["gpus"]
	for host := range c.Names {
		if (hosts == nil || hosts.Admits(host)) && !(gpus.TotalAt(host).Or(gpus.FreeAt(host)) > 0) {
			return false
		}
	}
	return true
}

// takenAfresh reports whether a queue would accept a listed job as a new submission.
func (s *Search) takenAfresh(queue string) bool {
	fresh := *s.of.Written
	fresh.Listing = nil
	fresh.Dependency = nil
	fresh.Queue = queue
	return s.of.Site.Admit(&fresh, s.job.Settings, s.of.Lists).Routes != nil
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
