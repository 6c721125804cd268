package policy

import (
	"math"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Shareable lists the resources that a share may name.
var Shareable = []string{"slots", "gpus", "mem"}

// shares compiles the projects' and the queues' shares of one resource.
func (k compiler) shares(resource string, report *source.Report) {
	total := installed(k.cluster, resource)
	k.compileProjects(resource, total, report)
	for _, queue := range k.policy.Queues {
		share, has := queue.Share[resource]
		if !has {
			continue
		}
		rule := LimitRule{
			Name: queue.Name, Queues: only(queue.Name), Resource: resource, Amount: roundDown(share.of(total)),
		}
		limit := k.add(Limit{Kind: queueShare, LimitRule: rule, Owner: queue.Name})
		if queue.InUse != nil && resource == "slots" {
			k.printed = append(k.printed, printedUse{counter: Counter{Limit: limit}, held: *queue.InUse})
		}
	}
}

// addToProject adds a limit named as in proj:lab/md:slots. The tree of projects tells whom it binds.
func (l *Limits) addToProject(kind Kind, prefix, path, resource string, most amount.Amount) {
	rule := LimitRule{
		Name: prefix + ":" + path + ":" + resource, Projects: only(path), Resource: resource, Amount: most,
	}
	rule.Users.Each = kind == memberQuota
	limit := &Limit{Kind: kind, LimitRule: rule, Owner: path}
	l.keep(limit)
	l.ofProjects[limitKey{kind.Code, path, resource}] = limit
}

func (l *Limits) countingInProjects(h Holder) (counters []Counter) {
	count := func(code job.Code, path, resource string) {
		if limit := l.ofProjects[limitKey{code, path, resource}]; limit != nil {
			counters = append(counters, limit.CounterOf(h))
		}
	}
	own := l.policy.nearest(h.Project)
	for _, resource := range Shareable {
		for project := own; project != nil; project = project.Parent {
			count(ProjectShare, project.Path, resource)
			count(MemberQuota, project.Path, resource)
		}
		count(ProjectPool, pathOf(sharer(own, resource)), resource)
	}
	return counters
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

// sharer is the nearest project, from this one up, with a share of the resource. Nil is the root.
func sharer(project *Project, resource string) *Project {
	for ; project != nil; project = project.Parent {
		if _, has := project.Share[resource]; has {
			return project
		}
	}
	return nil
}

// compileProjects makes three kinds of limit. If lab has 50 slots and lab/md 60%
// of them, their shares are 50 and 30, and lab's pool is the 20 left for its other jobs.
func (l *Limits) compileProjects(resource string, total amount.Amount, report *source.Report) {
	// Percentages multiply down the tree, and are rounded only at the end.
	exact := map[*Project]amount.Amount{nil: total}
	givenAway := map[*Project]amount.Amount{}
	percentGiven := map[*Project]amount.Amount{}
	for _, project := range l.policy.Projects {
		if share, has := project.Share[resource]; has {
			parent := sharer(project.Parent, resource)
			exact[project] = share.of(exact[parent])
			givenAway[parent] += roundDown(exact[project])
			if share.Percent {
				percentGiven[parent] += share.Value
			}
			l.addToProject(projectShare, "proj", project.Path, resource, roundDown(exact[project]))
			// The table may be a part of the cluster, so amounts at the top are not held against it.
			overdrawn := parent != nil && givenAway[parent] > roundDown(exact[parent])
			if overdrawn || percentGiven[parent] > 100*amount.One {
				reportExcess(report, share, parent, resource)
			}
		}
		if quota, has := project.Quota[resource]; has {
			most := quota.of(exact[sharer(project, resource)])
			l.addToProject(memberQuota, "projm", project.Path, resource, roundDown(most))
		}
	}
	for _, project := range append([]*Project{nil}, l.policy.Projects...) {
		if taken, hasChildren := givenAway[project]; hasChildren {
			left := max(0, roundDown(exact[project])-taken)
			l.addToProject(projectPool, "projpool", pathOf(project), resource, left)
		}
	}
}

func reportExcess(report *source.Report, share Share, parent *Project, resource string) {
	if parent == nil {
		report.Invalid(share.At, remarks.Shares, "The top-level shares of %s add up to more than 100%%.", resource)
		return
	}
	report.Invalid(share.At, remarks.Shares,
		"With this one, the shares of %s under %[2]s add up to more than %[2]s has itself.",
		resource, parent.Path)
}

func pathOf(project *Project) string {
	if project == nil {
		return ""
	}
	return project.Path
}
