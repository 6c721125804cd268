package policy

import (
	"math"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// The kinds of limit, by their reason codes, in the order that they lead a reason.
const (
	ProjectShare   = "project-share"
	ProjectPool    = "project-pool"
	MemberQuota    = "member-quota"
	QueueShare     = "queue-share"
	SharedResource = "shared-resource"
)

// Shareable lists the resources that a share may name.
var Shareable = []string{"slots", "gpus", "mem"}

// Limit is the most of a resource that some jobs may hold together.
type Limit struct {
	Code string
	// Owner is a project's path, which is empty for the root, or a queue's name.
	Owner    string
	Resource string
	// Amount is unknown for a percentage of an unknown total.
	Amount, Held amount.Amount
}

// Name identifies the limit, as in proj:lab/md:slots.
func (l *Limit) Name() string {
	kind := map[string]string{ProjectShare: "proj", ProjectPool: "projpool", MemberQuota: "projm", QueueShare: "queue", SharedResource: "pool"}
	return kind[l.Code] + ":" + l.Owner + ":" + l.Resource
}

// Holder is whom a job's resources are counted to.
type Holder struct{ User, Project, Queue string }

// Holder is whom this job is counted to.
func (e *Effective) Holder() Holder { return Holder{e.User, e.Project, e.Queue} }

// Limits is a policy's shares, compiled against one cluster, for one user.
type Limits struct {
	All    []Limit
	policy *Policy
	user   string
	// index finds a limit in All. Its keys have no amounts.
	index map[Limit]int
}

// Compile turns shares into limits, and reports children that exceed their
// parent. c may be nil. Member quotas are the given user's.
func (p *Policy) Compile(c *cluster.Cluster, user string, report *source.Report) *Limits {
	l := &Limits{policy: p, user: user, index: map[Limit]int{}}
	for _, resource := range Shareable {
		if p.Projects == nil && p.Queues == nil {
			break
		}
		total := installed(c, resource)
		l.compileProjects(resource, total, report)
		for _, queue := range p.Queues {
			if share, has := queue.Share[resource]; has {
				l.add(QueueShare, queue.Name, resource, roundDown(share.of(total)))
			}
		}
	}
	return l
}

// installed is the cluster's total, which is unknown if any host's is. Hosts
// that are down often print no size, and are passed over.
func installed(c *cluster.Cluster, resource string) amount.Amount {
	if c == nil || c.Partial || c.Resources[resource] == nil || c.Resources[resource].Total == nil {
		return amount.Unknown()
	}
	var sum amount.Amount
	for host, total := range c.Resources[resource].Total {
		if total.Known() || c.States[host] != cluster.Unavailable {
			sum += total
		}
	}
	return sum
}

func (s Share) of(whole amount.Amount) amount.Amount {
	if s.Percent {
		return whole * s.Value / (100 * amount.One)
	}
	return s.Value
}

// roundDown goes to a whole slot or MB, forgiving the last bits of a product of percentages.
func roundDown(a amount.Amount) amount.Amount {
	return amount.Amount(math.Floor(a.Float()*(1+1e-12))) * amount.One
}

func (l *Limits) add(code, owner, resource string, most amount.Amount) {
	l.index[Limit{Code: code, Owner: owner, Resource: resource}] = len(l.All)
	l.All = append(l.All, Limit{Code: code, Owner: owner, Resource: resource, Amount: most})
}

// sharer is the nearest project, from this one up, with a share of the resource. Nil is the root.
func sharer(project *Project, resource string) *Project {
	for ; project != nil; project = project.Parent {
		if _, has := project.Share[resource]; has {
			return project
		}
	}
	return nil
}

func (l *Limits) compileProjects(resource string, total amount.Amount, report *source.Report) {
	exact := map[*Project]amount.Amount{nil: total}
	given := map[*Project]amount.Amount{}
	percent := map[*Project]amount.Amount{}
	for _, project := range l.policy.Projects {
		if share, has := project.Share[resource]; has {
			parent := sharer(project.Parent, resource)
			exact[project] = share.of(exact[parent])
			given[parent] += roundDown(exact[project])
			if share.Percent {
				percent[parent] += share.Value
			}
			l.add(ProjectShare, project.Path, resource, roundDown(exact[project]))
			// The table may be a part of the cluster, so amounts at the top are not held against it.
			if percent[parent] > 100*amount.One || (parent != nil && given[parent] > roundDown(exact[parent])) {
				reportExcess(report, share, parent, resource)
			}
		}
		if quota, has := project.Quota[resource]; has {
			l.add(MemberQuota, project.Path, resource, roundDown(quota.of(exact[sharer(project, resource)])))
		}
	}
	for _, project := range append([]*Project{nil}, l.policy.Projects...) {
		if taken, hasChildren := given[project]; hasChildren {
			l.add(ProjectPool, pathOf(project), resource, max(0, roundDown(exact[project])-taken))
		}
	}
}

func reportExcess(report *source.Report, share Share, parent *Project, resource string) {
	if parent == nil {
		report.Invalid(share.At, "shares", "The top-level shares of %s add up to more than 100%%.", resource)
		return
	}
	report.Invalid(share.At, "shares", "With this one, the shares of %s under %s add up to more than %s has itself.", resource, parent.Path, parent.Path)
}

func pathOf(project *Project) string {
	if project == nil {
		return ""
	}
	return project.Path
}

// Counting lists the limits that a holder's jobs count against, as indices into All.
func (l *Limits) Counting(h Holder) (counted []int) {
	count := func(code, owner, resource string) {
		if index, exists := l.index[Limit{Code: code, Owner: owner, Resource: resource}]; exists {
			counted = append(counted, index)
		}
	}
	own := l.policy.nearest(h.Project)
	for _, resource := range Shareable {
		for project := own; project != nil; project = project.Parent {
			if count(ProjectShare, project.Path, resource); h.User == l.user {
				count(MemberQuota, project.Path, resource)
			}
		}
		count(ProjectPool, pathOf(sharer(own, resource)), resource)
		count(QueueShare, h.Queue, resource)
	}
	return counted
}

// Hold counts running jobs against the limits.
func (l *Limits) Hold(workload []cluster.RunningJob) {
	for i := range workload {
		running := &workload[i]
		for _, index := range l.Counting(HolderOf(running)) {
			l.All[index].Held += running.Total(l.All[index].Resource)
		}
	}
}

// HolderOf is whom a running job is counted to. A job with no user is counted
// to nobody's quota.
func HolderOf(running *cluster.RunningJob) Holder {
	holder := Holder{running.User, running.Project, running.Queue}
	if holder.User == "" {
		holder.User = "\x00"
	}
	return holder
}

// On lists the limits on a holder's job, and the names of those that cannot be
// checked because their amount is unknown.
func (l *Limits) On(h Holder) (limits []Limit, unchecked []string) {
	for _, index := range l.Counting(h) {
		if l.All[index].Amount.Known() {
			limits = append(limits, l.All[index])
		} else if !slices.Contains(unchecked, "share") {
			unchecked = append(unchecked, "share")
		}
	}
	return limits, unchecked
}

// Index finds a limit in All.
func (l *Limits) Index(limit Limit) (index int, found bool) {
	index, found = l.index[Limit{Code: limit.Code, Owner: limit.Owner, Resource: limit.Resource}]
	return index, found
}
