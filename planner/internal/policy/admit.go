package policy

import (
	"slices"
	"sort"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// Effective is a job after the policy has had its say, in one queue.
type Effective struct {
	// Job has the merged request, and its queue, project and run limit resolved.
	job.Job
	// Written is the submission itself.
	Written    *job.Job
	User       string
	InQueue    Queue
	TaskLimits []OwnedTaskLimit
	// Routed is set when the queue was chosen by run time.
	Routed    bool
	Unchecked []string
	Findings  []job.Finding
}

// OwnedTaskLimit is a task limit with the queue or application that sets it.
type OwnedTaskLimit struct {
	TaskLimit
	Owner string
}

// The codes of the policy's findings.
const (
	UnknownQueue        = "unknown-queue"
	UnknownApplication  = "unknown-application"
	UnknownProject      = "unknown-project"
	NoAccess            = "no-access"
	AboveRunLimit       = "run-limit"
	NoQueueHolds        = "no-queue"
	RunLimitRequired    = "run-limit-required"
	ArrayTooLarge       = "array-size"
	ArraySyntax         = "array-syntax"
	QueueRequestIgnored = "queue-request-ignored"
	CompoundIgnored     = "compound-ignored"
	AboveQueueUsage     = "queue-rusage"
)

// Array sizes.
const (
	DefaultArraySize = 1000
	LargestArraySize = 32767
)

// Admit gives the job as it would stand in each queue that it may go to, in the
// order to try. There is always at least one; its findings tell of a refusal.
func (p *Policy) Admit(j *job.Job, user string, s *settings.Settings) []*Effective {
	base := Effective{Job: *j, Written: j, User: user, Unchecked: slices.Clone(j.NotEvaluated)}
	p.admitProject(&base)
	p.admitArray(&base, s)
	if p.RequireRunLimit && j.RunLimit == 0 {
		base.find(job.Finding{Code: RunLimitRequired, At: j.Whole})
	}
	application := p.application(&base)
	var routes []*Effective
	for _, queue := range p.queuesFor(&base) {
		e := base
		e.Findings = slices.Clone(base.Findings)
		e.enter(queue, application, s)
		routes = append(routes, &e)
	}
	return routes
}

func (e *Effective) find(finding job.Finding) { e.Findings = append(e.Findings, finding) }

func (e *Effective) enter(queue *Queue, application *Application, s *settings.Settings) {
	e.InQueue, e.Queue, e.Reserve = *queue, queue.Name, e.Reserve || queue.Reserve
	if e.RunLimit == 0 {
		e.RunLimit = queue.RunLimit
	} else if queue.RunLimit > 0 && e.RunLimit > queue.RunLimit {
		e.find(job.Finding{Code: AboveRunLimit, At: e.Where("-W"), Owner: queue.Name, Value: e.RunLimit, Limit: queue.RunLimit})
	}
	if queue.Unusable != "" {
		e.Unchecked = append(slices.Clone(e.Unchecked), "queue status")
	}
	if application.TaskLimit.Max > 0 {
		e.TaskLimits = append(e.TaskLimits, OwnedTaskLimit{application.TaskLimit, "application " + application.Name})
	}
	if queue.TaskLimit.Max > 0 {
		e.TaskLimits = append(e.TaskLimits, OwnedTaskLimit{queue.TaskLimit, "queue " + queue.Name})
	}
	e.merge(application, queue, s)
}

func (p *Policy) application(e *Effective) *Application {
	for _, application := range p.Applications {
		if application.Name == e.Application {
			return application
		}
	}
	if e.Application != "" && p.Applications != nil {
		e.find(job.Finding{Code: UnknownApplication, At: e.Where("-app"), Name: e.Application, Known: p.ApplicationNames()})
	}
	return &Application{}
}

func (p *Policy) queuesFor(e *Effective) []*Queue {
	undescribed := []*Queue{{Name: e.Queue}}
	names := strings.Fields(e.Queue)
	switch {
	case p.Queues == nil:
		return undescribed
	case len(names) == 0 && p.DefaultQueue == "":
		return p.route(e)
	case len(names) == 0:
		names = []string{p.DefaultQueue}
	}
	var queues []*Queue
	for _, name := range names[:min(len(names), len(p.Queues)+1)] {
		if p.Queue(name) == nil {
			e.find(job.Finding{Code: UnknownQueue, At: e.Where("-q"), Name: name, Known: p.QueueNames()})
			return undescribed
		}
		queues = append(queues, p.Queue(name))
	}
	return queues
}

// route lists the queues whose run limit holds the job, shortest first.
func (p *Policy) route(e *Effective) []*Queue {
	var queues []*Queue
	var longest int64
	for _, queue := range p.Queues {
		if queue.Unrouted {
			continue
		}
		if longest = max(longest, queue.RunLimit); queue.RunLimit == 0 || queue.RunLimit >= e.RunLimit {
			queues = append(queues, queue)
		}
	}
	if queues == nil {
		e.find(job.Finding{Code: NoQueueHolds, At: e.Where("-W"), Value: e.RunLimit, Limit: longest, Known: p.QueueNames()})
		return []*Queue{{}}
	}
	// Less one, unsigned, puts the queues with no limit last.
	sort.SliceStable(queues, func(i, j int) bool { return uint64(queues[i].RunLimit-1) < uint64(queues[j].RunLimit-1) })
	e.Routed = true
	return queues
}

func (p *Policy) admitProject(e *Effective) {
	for _, fallback := range []string{p.UserProjects[e.User], p.DefaultProject, "default"} {
		if e.Project == "" {
			e.Project = fallback
		}
	}
	switch project := p.projects[e.Project]; {
	case project == nil && (e.Project == "default" || p.Projects == nil):
	case project == nil:
		e.find(job.Finding{Code: UnknownProject, At: e.Where("-P"), Name: e.Project, Known: p.ProjectPaths()})
	case e.User == "":
		e.Unchecked = append(e.Unchecked, "access")
	case !p.MayUse(project, e.User):
		e.find(job.Finding{Code: NoAccess, At: e.Where("-P"), Name: e.Project, Owner: e.User, Known: p.OpenTo(e.User)})
	}
}

func (p *Policy) admitArray(e *Effective, s *settings.Settings) {
	if e.Array == nil {
		return
	}
	limit := p.MaxArraySize
	if limit == 0 {
		limit = DefaultArraySize
	}
	if size := e.Array.Size(); size > limit {
		e.find(job.Finding{Code: ArrayTooLarge, At: e.Where("-J"), Value: int64(min(size, amount.MaxTasks)), Limit: int64(limit)})
	}
	if feature := beyondSimple(&e.Job); feature != "" && !s.FullArrays {
		e.find(job.Finding{Code: ArraySyntax, At: e.Where("-J"), Name: feature})
	}
}

// beyondSimple names the first feature of an array that arrays=simple refuses.
func beyondSimple(j *job.Job) string {
	const nameCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-"
	switch run := j.Array.Runs[0]; {
	case len(j.Array.Runs) > 1:
		return "list"
	case run.Step != 0:
		return "step"
	case j.Array.Limit != 0:
		return "limit"
	case run.First != 1:
		return "first"
	case j.Interactive:
		return "interactive"
	case j.Name == "" || len(j.Name) > 4094 || strings.Trim(j.Name, nameCharacters) != "":
		return "name"
	}
	return ""
}
