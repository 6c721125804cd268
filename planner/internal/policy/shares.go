package policy

import (
	"math"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Shareable lists the resources that a share may name.
var Shareable = []string{"slots", "gpus", "mem"}

// Compile turns shares into limits, and reports children that exceed their parent. c may be nil.
func (p *Policy) Compile(c *cluster.Cluster, report *source.Report) *Limits {
	l := &Limits{policy: p, byKey: map[limitKey]*Limit{}}
	if p.Projects == nil && p.Queues == nil {
		return l
	}
	for _, resource := range Shareable {
		total := installed(c, resource)
		l.compileProjects(resource, total, report)
		for _, queue := range p.Queues {
			if share, has := queue.Share[resource]; has {
				l.add(Limit{Kind: queueShare, Owner: queue.Name, Resource: resource, Amount: roundDown(share.of(total))})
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
			l.add(Limit{Kind: projectShare, Owner: project.Path, Resource: resource, Amount: roundDown(exact[project])})
			// The table may be a part of the cluster, so amounts at the top are not held against it.
			overdrawn := parent != nil && givenAway[parent] > roundDown(exact[parent])
			if overdrawn || percentGiven[parent] > 100*amount.One {
				reportExcess(report, share, parent, resource)
			}
		}
		if quota, has := project.Quota[resource]; has {
			most := quota.of(exact[sharer(project, resource)])
			l.add(Limit{Kind: memberQuota, Owner: project.Path, Resource: resource, Amount: roundDown(most), PerUser: true})
		}
	}
	for _, project := range append([]*Project{nil}, l.policy.Projects...) {
		if taken, hasChildren := givenAway[project]; hasChildren {
			left := max(0, roundDown(exact[project])-taken)
			l.add(Limit{Kind: projectPool, Owner: pathOf(project), Resource: resource, Amount: left})
		}
	}
}

func reportExcess(report *source.Report, share Share, parent *Project, resource string) {
	if parent == nil {
		report.Invalid(share.At, "shares", "The top-level shares of %s add up to more than 100%%.", resource)
		return
	}
	report.Invalid(share.At, "shares", "With this one, the shares of %s under %[2]s add up to more than %[2]s has itself.",
		resource, parent.Path)
}

func pathOf(project *Project) string {
	if project == nil {
		return ""
	}
	return project.Path
}
