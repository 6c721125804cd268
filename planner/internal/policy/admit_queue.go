package policy

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// The codes of what a queue or an application refuses.
const (
	QueueClosed        job.Code = "queue-closed"
	QueueNotForUser    job.Code = "queue-users"
	NoShare            job.Code = "queue-shares"
	ExclusiveRefused   job.Code = "queue-exclusive"
	InteractiveRefused job.Code = "queue-no-interactive"
	BatchRefused       job.Code = "queue-only-interactive"
	AboveRunLimit      job.Code = "run-limit"
	AboveMemoryLimit   job.Code = "memory-limit"
	OutsideReservable  job.Code = "reservation-limit"
	NotAJobSize        job.Code = "job-size"
)

// enter puts the job into a queue, under an application profile that may be empty.
func (e *Effective) enter(p *Policy, queue *Queue, application *Application, s *settings.Settings) {
	e.InQueue = *queue
	e.Queue = queue.Name
	// A queue of LSF's own reserves in LSF's way, which is no booking.
	e.Books = e.Books || (queue.Reserve && (!queue.Pasted || !s.IsLSF()))
	if queue.undescribed {
		e.Gaps = e.Gaps.With(job.NotDescribed, "queue "+queue.Name)
	}
	e.checkAccess(p)
	// The application's defaults outrank the queue's, and the maxima of both hold.
	e.RunLimit = cmp.Or(e.RunLimit, application.DefaultRunLimit,
		application.RunLimit, queue.DefaultRunLimit, queue.RunLimit)
	e.comply(&application.JobRules, "application "+application.Name, s)
	e.comply(&queue.JobRules, "queue "+queue.Name, s)
	if e.Written.RunLimit == 0 && queue.RunLimit > 0 {
		e.RunLimit = min(e.RunLimit, queue.RunLimit)
	}
	e.merge(application, queue, s)
	e.checkReservable(s)
}

// checkAccess finds whether the queue takes this user's job, of this kind, at all.
func (e *Effective) checkAccess(p *Policy) {
	queue := &e.InQueue
	refuse := func(code job.Code, option string) {
		e.Refuse(job.Finding{Code: code, At: e.Where(option), Owner: queue.Name, Name: e.User, Known: queue.Users})
	}
	if queue.Closed {
		refuse(QueueClosed, "-q")
	}
	switch listed, shares := p.isListed(queue, e.User), p.hasShare(queue, e.User); {
	case listed == No:
		refuse(QueueNotForUser, "-q")
	case shares == No:
		at := e.Where("-q")
		e.Refuse(job.Finding{Code: NoShare, At: at, Owner: queue.Name, Name: e.User, Known: queue.Shareholders})
	case min(listed, shares) == Maybe && !e.Waiting():
		e.Gaps = e.Gaps.With(job.QueueAccess, "access")
	}
	if queue.NoExclusive && e.Exclusive {
		refuse(ExclusiveRefused, "-x")
	}
	if queue.Interactive == NoInteractive && e.Interactive {
		refuse(InteractiveRefused, "-I")
	}
	if queue.Interactive == OnlyInteractive && !e.Interactive {
		refuse(BatchRefused, "-q")
	}
}

// MayEnter tells whether a user may submit to a queue.
func (p *Policy) MayEnter(queue *Queue, user string) Answer {
	return min(p.isListed(queue, user), p.hasShare(queue, user))
}

// isListed goes by the queue's USERS, which do not bind an administrator.
func (p *Policy) isListed(queue *Queue, user string) Answer {
	if queue.Users == nil {
		return Yes
	}
	if user != "" && (p.Includes(queue.Admins, user) || p.Includes(p.ClusterAdmins, user)) {
		return Yes
	}
	return resolve(queue.Users, p.UserGroups).has(user)
}

// hasShare goes by the queue's USER_SHARES. LSF does not mark a group there, so without a list of groups any name
// may be one.
func (p *Policy) hasShare(queue *Queue, user string) Answer {
	answer := resolve(queue.Shareholders, p.UserGroups).has(user)
	groupsUnknown := p.GroupsUnknown || len(p.UserGroups) == 0
	if answer == No && groupsUnknown && slices.ContainsFunc(queue.Shareholders, p.IsUser) {
		return Maybe
	}
	return answer
}

// comply holds the job to the rules of its queue or its application.
func (e *Effective) comply(rules *JobRules, owner string, s *settings.Settings) {
	if asked := e.Written.RunLimit; rules.RunLimit > 0 && asked > rules.RunLimit {
		e.Refuse(job.Finding{
			Code: AboveRunLimit, At: e.Where("-W"), Owner: owner, RunLimit: asked, Longest: rules.RunLimit,
		})
	}
	most := rules.MemoryLimit
	if rules.BareMemory {
		most = rules.MemoryLimit / amount.MB * s.Unit
	}
	if asked := e.MemoryLimitIn(s.Unit); most > 0 && asked > most {
		e.Refuse(job.Finding{Code: AboveMemoryLimit, At: e.Where("-M"), Owner: owner, Asked: asked, Most: most})
	}
	// A job that is already waiting has passed the task limits, as they were then.
	outside := e.Min > rules.TaskLimit.Max || (e.Max > 0 && e.Max < rules.TaskLimit.Min)
	if rules.TaskLimit.Max > 0 && (!outside || e.IsUnsubmitted()) {
		e.TaskLimits = append(e.TaskLimits, OwnedTaskLimit{rules.TaskLimit, owner})
	}
	e.checkJobSize(rules.JobSizes, owner)
	if e.GPU == nil {
		e.GPU = rules.GPU
	}
	for _, field := range rules.NotChecked {
		e.Gaps = e.Gaps.With(job.RuleNotApplied, field+" of "+owner)
	}
}

func (e *Effective) checkJobSize(sizes []int, owner string) {
	switch {
	case sizes == nil:
	case e.Min == 0:
		e.Min, e.Max = sizes[0], sizes[0]
	case e.Min != e.Max || !slices.Contains(sizes, e.Min):
		finding := job.Finding{Code: NotAJobSize, At: e.Where("-n"), Owner: owner, Name: job.Counts(e.Min, e.Max)}
		for _, size := range sizes {
			finding.Known = append(finding.Known, strconv.Itoa(size))
		}
		distance := func(size int) int { return max(e.Min-size, size-e.Max, 0) }
		finding.Limit = slices.MinFunc(sizes, func(a, b int) int { return distance(a) - distance(b) })
		e.Refuse(finding)
	}
}

// checkReservable holds every rusage amount of the job to the queue's RESRSV_LIMIT.
func (e *Effective) checkReservable(s *settings.Settings) {
	for _, allowed := range e.InQueue.Reservable {
		unit := amount.One
		if cluster.IsMemory(allowed.Resource) {
			unit = s.Unit
		}
		least, most := allowed.Min, allowed.Max
		if allowed.Bare {
			least = least / amount.One * unit
			most = most / amount.One * unit
		}
		for _, item := range e.Request.Items() {
			if cluster.Canonical(item.Name) != allowed.Resource || item.Phases == nil {
				continue
			}
			if asked := item.Phases[0].In(unit); asked < least || asked > most {
				e.Refuse(job.Finding{
					Code: OutsideReservable, At: item.At, Owner: e.Queue,
					Name: allowed.Resource, Asked: asked, Least: least, Most: most,
				})
			}
		}
	}
}

// CountRoutes is the number of queues that a job may go to, without taking it through any.
func (p *Policy) CountRoutes(j *job.Job) int {
	e := Effective{Job: *j, Written: j}
	if queues := p.queuesFor(&e); e.Routed {
		return len(queues)
	}
	return 1
}
