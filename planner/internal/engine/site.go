package engine

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Site is everything that a job is decided against. It does not change.
type Site struct {
	Bounds source.Bounds
	Clock  clock.Clock
	// Cluster is nil without hosts.
	Cluster  *cluster.Cluster
	Policy   *policy.Policy
	Limits   *policy.Limits
	Use      *policy.Use
	Workload []job.RunningJob
	Finished []job.FinishedJob
	// Roster has every job that the texts list.
	Roster job.Roster
	// ListsJobs is set when the texts list pending jobs, or say that there are none.
	ListsJobs bool
	// Holders are the pending jobs that have reserved slots. Index sets them, and reservations.
	Holders      []Kept
	reservations []reservation
	// Changes words what a what-if has changed.
	Changes []string
	// WhatIf is set with any, or with a configuration that is not in force.
	// The cluster's reasons then count only where they are holds.
	WhatIf bool
}

// Admission is what becomes of a submission.
type Admission struct {
	// Job is in the queue that it goes to now, or else in the first that refused it.
	Job *Prepared
	// Routes is the job in every queue that it may yet go to. It is nil when none would accept it.
	Routes []*Prepared
}

// The codes of what admission finds with the hosts and the limits in view.
const (
	AboveOwnLimit     job.Code = "own-limit"
	HostsOutsideQueue job.Code = "queue-hosts"
	NoSuchHost        job.Code = "no-such-host"
	NoSuchJob         job.Code = "no-such-job"
	RequestUnusable   job.Code = "request-unusable"
)

// Admit takes a submission through the policy, and prepares it for each queue that it may go to.
func (s *Site) Admit(written *job.Job, set *settings.Settings, lists match.Lists) (a Admission) {
	set = s.withSubmissionHost(written, set)
	if s.WhatIf {
		written = written.WithReasons(reportsHold)
	}
	// No job gets past a queue that always takes it. A few beyond that are kept, to tell where it would fit.
	const mostBeyondReach = 16
	beyondReach := 0
	for _, effective := range s.Policy.Admit(written, set) {
		route := s.route(effective, set, lists)
		if !route.accepted() {
			a.Job = cmp.Or(a.Job, route)
			continue
		}
		a.Routes = append(a.Routes, route)
		// Only routing by run time chooses anew. Of a list of queues, the first to admit the job keeps it.
		if !route.Routed {
			break
		}
		if beyondReach > 0 || route.isAlwaysTaken() {
			beyondReach++
		}
		if beyondReach > mostBeyondReach {
			break
		}
	}
	if a.Routes != nil {
		a.Job = Route(a.Routes)
	}
	switch {
	case written.Refusal != "":
		// The cluster's own word comes first, and any refusal that we find explains it.
		refusal := job.Finding{
			Code: policy.NotSubmitted, Effect: job.Refusal, At: written.RefusalAt, Name: written.Refusal,
		}
		a.Job.Findings = slices.Insert(a.Job.Findings, 0, refusal)
		a.Routes = nil
	case written.Waiting() && written.Listing.HasRequest && len(a.Job.Valid()) == 0:
		return s.admitWithoutRequest(written, set, lists)
	}
	return a
}

// reportsHold reports a reason that has nothing to do with hosts or limits.
func reportsHold(line job.ReasonLine) bool { return IsHold(reportedCode(line)) }

func reportedCode(line job.ReasonLine) job.Code {
	if reason, _ := pendreason.Parse(line.Text); reason.Entry != nil {
		return job.Code(reason.Entry.Codes[0])
	}
	return ""
}

// admitWithoutRequest sets aside the request of a waiting job that, by our rules, allows no count.
func (s *Site) admitWithoutRequest(written *job.Job, set *settings.Settings, lists match.Lists) Admission {
	listing := *written.Listing
	listing.HasRequest = false
	listing.Combined = nil
	bare := *written
	bare.Listing = &listing
	bare.Min, bare.Max = 0, 0
	bare.Request = resreq.Parse(nil, resreq.FromJob, &source.Report{}, nil)
	a := s.Admit(&bare, set, lists)
	a.Job.Find(job.Finding{Code: RequestUnusable, At: written.Where("-R")})
	return a
}

// withSubmissionHost lets type==local mean the type of the host that submitted a listed job.
func (s *Site) withSubmissionHost(j *job.Job, set *settings.Settings) *settings.Settings {
	if j.Listing == nil || s.Cluster == nil || set.LocalType != "" {
		return set
	}
	host, found := s.Cluster.Find(j.Listing.FromHost)
	if !found {
		return set
	}
	hostType, _ := s.Cluster.Attributes["type"].At(host)
	local := set.With("local-type", hostType)
	return &local
}

func (s *Site) route(e *policy.Effective, set *settings.Settings, lists match.Lists) *Prepared {
	j := s.prepare(e, set, lists)
	allowances, gaps := s.Limits.On(j.Holder(), s.Use, j.Takes)
	j.Gaps = j.Gaps.Join(gaps)
	for _, allowance := range allowances {
		if allowance.OnHosts() {
			j.HostAllowances = append(j.HostAllowances, allowance)
		} else {
			j.Allowances = append(j.Allowances, j.lessOwnReserved(allowance))
		}
	}
	j.refuseAboveOwnLimit()
	j.ArrayLimit = s.reportedArrayLimit(j)
	if j.InQueue.WindowNeedsClock && !s.hasTimedWindows(&j.InQueue) {
		j.Gaps = j.Gaps.With(job.RuleNotApplied, "the window of queue "+j.Queue)
	}
	if j.Dependency != nil {
		j.lookUp(s.Roster, j.ID)
		s.checkAwaitedExist(j)
		// For a waiting job the cluster's reasons tell, as an unmet dependency hides all others.
		if j.Awaited.truth == unsettled && (!j.Waiting() || j.Listing.Reasons == nil) {
			j.Gaps = j.Gaps.With(job.Dependent, "-w")
		}
	}
	return j
}

// checkAwaitedExist finds a submission that depends on a job which the cluster does not have.
func (s *Site) checkAwaitedExist(j *Prepared) {
	if j.Listing != nil || j.ID != "" || !s.Policy.Lists.UnfinishedJobs {
		return
	}
	for _, id := range j.Dependency.IDs() {
		switch {
		case s.Roster.WithID(job.ArrayID(id)) != nil || s.Roster.Arrays[job.ArrayID(id)] != nil:
		case s.Policy.Lists.FinishedJobs:
			j.Refuse(job.Finding{Code: NoSuchJob, At: j.Where("-w"), Name: id})
		default:
			j.Gaps = j.Gaps.With(job.AwaitedNotListed, id)
		}
	}
}

// lessOwnReserved takes the job's own reserved slots out of a use that the cluster printed, which includes them.
func (j *Prepared) lessOwnReserved(a policy.Allowance) policy.Allowance {
	if !j.Waiting() || !a.Printed || a.Resource != "slots" {
		return a
	}
	for _, reserved := range j.Listing.ReservedSlots {
		a.Held = max(0, a.Held-amount.Of(reserved.Slots))
	}
	return a
}

// refuseAboveOwnLimit applies the two limits that bsub checks itself.
// Above any other, a job is accepted and never starts.
func (j *Prepared) refuseAboveOwnLimit() {
	choices := j.Valid()
	if len(choices) == 0 || !j.IsUnsubmitted() {
		return
	}
	for _, allowance := range j.Allowances {
		least := amount.Unbounded()
		for _, choice := range choices {
			least = min(least, choice.Asked(allowance.Resource))
		}
		if allowance.Refuses && least > allowance.Amount {
			finding := job.Finding{
				Code: AboveOwnLimit, At: j.Where("-n"), Asked: least, Most: allowance.Amount, Name: j.User,
			}
			if allowance.Queues.Names != nil {
				finding.Owner = j.Queue
			}
			j.Refuse(finding)
		}
	}
}
