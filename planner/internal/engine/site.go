package engine

import (
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// Site is everything that a job is decided against. It does not change.
type Site struct {
	// Cluster is nil without hosts.
	Cluster  *cluster.Cluster
	Policy   *policy.Policy
	Limits   *policy.Limits
	Use      *policy.Use
	Workload []cluster.RunningJob
	// Statuses is the status of every job that the paste lists, by its id. An element of an array has one such as 993[3].
	Statuses map[string]job.Status
}

// Admission is what becomes of a submission.
type Admission struct {
	// Job is in the queue that it goes to now, or else in the first that refused it.
	Job *Job
	// Routes is the job in every queue that would accept it. It is nil when none would.
	Routes []*Job
}

// Admit takes a submission through the policy, and prepares it for each queue that it may go to.
func (s *Site) Admit(written *job.Job, set *settings.Settings, lists match.Lists) (a Admission) {
	for _, effective := range s.Policy.Admit(written, set) {
		route := prepare(effective, s.Cluster, set, lists)
		allowances, gaps := s.Limits.On(route.Holder(), s.Use, func(string) bool { return true })
		route.Allowances = allowances
		route.Gaps = route.Gaps.Join(gaps)
		if route.accepted() {
			a.Routes = append(a.Routes, route)
		} else if a.Job == nil {
			a.Job = route
		}
	}
	if a.Routes != nil {
		a.Job = Route(a.Routes)
	}
	return a
}

// WorldFor is the hosts as a job finds them, or nil without hosts. j may be nil.
func (s *Site) WorldFor(j *Job) *World {
	if s.Cluster == nil {
		return nil
	}
	return NewWorld(s.Cluster)
}
