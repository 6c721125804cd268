package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// Effective is a job after the policy has had its say, in one queue.
type Effective struct {
	// Job has the merged request, and its queue, project and run limit resolved.
	job.Job
	// Written is the submission itself.
	Written    *job.Job
	InQueue    Queue
	TaskLimits []OwnedTaskLimit
	// Routed is set when the queue was chosen by run time.
	Routed   bool
	Gaps     job.Gaps
	Findings []job.Finding
}

// OwnedTaskLimit is a task limit with the queue or application that sets it.
type OwnedTaskLimit struct {
	TaskLimit
	Owner string
}

// The codes of admission's findings.
const (
	UnknownQueue       job.Code = "unknown-queue"
	UnknownApplication job.Code = "unknown-application"
	UnknownProject     job.Code = "unknown-project"
	NoAccess           job.Code = "no-access"
	NotSubmitted       job.Code = "not-submitted"
	NoQueueHolds       job.Code = "no-queue"
	RunLimitRequired   job.Code = "run-limit-required"
)

// Admit gives the job as it would stand in each queue that it may go to, in the
// order to try. There is always at least one; its findings tell of a refusal.
func (p *Policy) Admit(j *job.Job, s *settings.Settings) []*Effective {
	base := Effective{Job: *j, Written: j}
	base.Gaps = base.Gaps.With(job.NotRead, j.NotRead...)
	base.Gaps = base.Gaps.With(job.NotEvaluated, j.NotEvaluated...)
	base.Gaps = base.Gaps.With(job.RuleNotApplied, p.NotChecked...)
	base.Gaps = base.Gaps.Join(p.Missing)
	p.admitProject(&base)
	p.admitArray(&base, s)
	p.admitJobGroup(&base)
	p.admitPending(&base)
	if p.RequireRunLimit && j.RunLimit == 0 {
		base.Refuse(job.Finding{Code: RunLimitRequired, At: j.Whole})
	}
	application := p.application(&base)
	var routes []*Effective
	for _, queue := range p.queuesFor(&base) {
		e := base
		e.Findings = slices.Clone(base.Findings)
		e.enter(p, queue, application, s)
		routes = append(routes, &e)
	}
	return routes
}

// Find records a finding.
func (e *Effective) Find(finding job.Finding) { e.Findings = append(e.Findings, finding) }

// Refuse records a finding for which the scheduler turns the job away. A job
// that the cluster lists was not turned away, whatever the rules say today.
func (e *Effective) Refuse(finding job.Finding) {
	finding.Effect = job.Overruled
	if e.IsUnsubmitted() {
		finding.Effect = job.Refusal
	}
	e.Find(finding)
}

func (p *Policy) application(e *Effective) *Application {
	e.Application = cmp.Or(e.Application, p.DefaultApplication)
	for _, application := range p.Applications {
		if application.Name == e.Application {
			return application
		}
	}
	switch {
	case e.Application == "" || (p.Applications == nil && !p.MoreApplications):
	case p.MoreApplications || e.Listing != nil:
		e.Gaps = e.Gaps.With(job.NotDescribed, "application "+e.Application)
	default:
		e.Refuse(job.Finding{
			Code: UnknownApplication, At: e.Where("-app"), Name: e.Application, Known: p.ApplicationNames(),
		})
	}
	return &Application{}
}

// queuesFor lists the queues to try, in order.
func (p *Policy) queuesFor(e *Effective) (queues []*Queue) {
	names := strings.Fields(cmp.Or(e.Queue, p.DefaultQueue))
	switch {
	case p.Queues == nil:
		return []*Queue{{Name: strings.Join(names, " ")}}
	case len(names) == 0:
		return p.route(e)
	}
	for _, name := range phrase.Unique(names) {
		if queue := p.Queue(name); queue != nil {
			queues = append(queues, queue)
		} else if p.MoreQueues || e.Listing != nil {
			// Nothing shows that this one would refuse the job, so no later one is reached.
			return append(queues, &Queue{Name: name, undescribed: true})
		} else {
			e.Refuse(job.Finding{Code: UnknownQueue, At: e.Where("-q"), Name: name, Known: p.QueueNames()})
			return []*Queue{{Name: e.Queue}}
		}
	}
	return queues
}

// route lists the queues whose run limit holds the job, shortest first.
func (p *Policy) route(e *Effective) []*Queue {
	var queues []*Queue
	var longest clock.Seconds
	for _, queue := range p.Queues {
		if queue.Unrouted || queue.Pasted {
			continue
		}
		longest = max(longest, queue.RunLimit)
		if queue.RunLimit == 0 || queue.RunLimit >= e.RunLimit {
			queues = append(queues, queue)
		}
	}
	if queues == nil && slices.ContainsFunc(p.Queues, func(q *Queue) bool { return q.Pasted }) {
		e.Gaps = e.Gaps.With(job.QueueNotKnown, "queue")
		return []*Queue{{}}
	}
	if queues == nil {
		e.Refuse(job.Finding{
			Code: NoQueueHolds, At: e.Where("-W"), RunLimit: e.RunLimit, Longest: longest, Known: p.QueueNames(),
		})
		return []*Queue{{}}
	}
	slices.SortStableFunc(queues, func(a, b *Queue) int {
		return cmp.Compare(cmp.Or(a.RunLimit, clock.Never), cmp.Or(b.RunLimit, clock.Never))
	})
	e.Routed = true
	return queues
}

func (p *Policy) admitProject(e *Effective) {
	if e.Listing != nil && e.Project == "default" {
		// That is what the cluster prints for a job without -P.
		e.Project = ""
	}
	e.Project = cmp.Or(e.Project, p.UserProjects[e.User], p.DefaultProject, "default")
	project := p.projects[e.Project]
	switch {
	case project == nil && (e.Project == "default" || p.Projects == nil):
	case project == nil:
		e.Refuse(job.Finding{Code: UnknownProject, At: e.Where("-P"), Name: e.Project, Known: p.ProjectPaths()})
	case e.User == "":
		e.Gaps = e.Gaps.With(job.ProjectAccess, "access")
	case !p.MayUse(project, e.User):
		e.Refuse(job.Finding{
			Code: NoAccess, At: e.Where("-P"), Name: e.Project, Owner: e.User, Known: p.OpenTo(e.User),
		})
	}
}
