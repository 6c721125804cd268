package fix

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/refusal"
)

// This file has the edits against a refusal whose cause only the cluster sees. Each takes away what its words name.

func (s *Search) againstWords(said refusal.Refusal) {
	if s.job == nil || said.Entry == nil {
		return
	}
	switch said.Entry.Code {
	case refusal.NoSuchQueue, refusal.QueueClosed, refusal.QueueAccess:
		for _, move := range OtherQueues(s, diagnose.Cause{}) {
			s.offer(move)
		}
		if s.fixes == nil {
			s.offerWithout(DefaultQueue, "-q")
		}
	case refusal.NoSuchHost, refusal.OutsideQueue:
		s.offerWithout(AnyHost, "-m")
	case refusal.NoSuchApplication:
		s.offerWithout(NoApplication, "-app")
	case refusal.Exclusive:
		s.offerWithout(NotExclusive, "-x")
	case refusal.NoSuchJob:
		// Other tests must stay, and a job that starts too soon may do harm.
		if len(s.job.Dependency.Tests()) == 1 {
			s.offerWithout(NoDependency, "-w")
		}
	case refusal.BadRunLimit:
		if said.Subject == "e" {
			s.offerWithout(NoEstimate, "-We")
		}
	case refusal.BadRequest, refusal.BadMemoryLimit:
		s.offer(plainNumbers(s.job, job.Finding{}))
	case refusal.RepeatedRequest:
		s.offer(setting(OneRequest, "-R", strings.TrimSpace(s.of.Written.Request.String())))
	case refusal.TooManyTasks:
		if slots := s.of.SlotsInReach(); slots > 0 {
			s.offer(askFor(slots))
		}
	}
}

func (s *Search) offerWithout(kind Kind, option string) {
	if _, isGiven := s.of.Written.At[option]; isGiven {
		s.offer(setting(kind, option, ""))
	}
}

// SlotsInReach counts the installed slots of the hosts that a job may use, if they are fewer than it needs.
// Else it is 0.
func (j *Submitted) SlotsInReach() (slots int) {
	c := j.Site.Cluster
	if c == nil || c.Partial || j.Job == nil || j.Job.NamesUnknownHosts() {
		return 0
	}
	for host := range c.Names {
		installed := c.Resources["slots"].TotalAt(host)
		if !installed.Known() {
			return 0
		}
		inQueue := j.Job.QueueHosts == nil || j.Job.QueueHosts.Admits(host)
		if inQueue && (j.Job.Listed == nil || j.Job.Listed.Admits(host)) {
			slots += installed.Whole()
		}
	}
	if slots >= j.Job.Min {
		return 0
	}
	return slots
}
