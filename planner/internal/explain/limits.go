package explain

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

var limitOrder = []string{policy.ProjectShare, policy.ProjectPool, policy.MemberQuota, policy.QueueShare, policy.SharedResource}

// leading picks a limit that the job can never meet, then by kind, then the deepest project.
func leading(bars []engine.Bar) engine.Bar {
	return slices.MinFunc(bars, func(a, b engine.Bar) int {
		if neverA, neverB := a.Asked > a.Amount, b.Asked > b.Amount; neverA != neverB {
			return phrase.If(neverA, -1, 1)
		}
		if a.Code != b.Code {
			return slices.Index(limitOrder, a.Code) - slices.Index(limitOrder, b.Code)
		}
		return len(b.Owner) - len(a.Owner)
	})
}

// tightest picks the limit that leaves the least of what was asked.
func tightest(bars []engine.Bar) policy.Limit {
	best := bars[0]
	for _, bar := range bars {
		if (bar.Amount-bar.Held)/bar.Asked < (best.Amount-best.Held)/best.Asked {
			best = bar
		}
	}
	return best.Limit
}

// limitStanding says what a limit allows and what is held against it.
func limitStanding(l policy.Limit, j *engine.Job) string {
	most := phrase.If(l.Amount == 0, "no "+noun(l.Resource), quantity(nil, l.Resource, l.Amount))
	held := func(who string) string { return phrase.If(l.Held > 0, who+" "+measure(nil, l.Resource, l.Held), "") }
	switch {
	case l.Code == policy.ProjectShare:
		return fmt.Sprintf("project %s has a share of %s%s", l.Owner, most, held(" and holds"))
	case l.Code == policy.ProjectPool && l.Owner == j.Project:
		return fmt.Sprintf("the shares of the projects under %s leave it %s%s", l.Owner, most, held(", and it holds"))
	case l.Code == policy.ProjectPool:
		return fmt.Sprintf("project %s has no share of its own, and the shares%s leave %s for such projects%s", j.Project, phrase.If(l.Owner == "", " of the others", " under "+l.Owner), most, held(", which hold"))
	case l.Code == policy.MemberQuota:
		return fmt.Sprintf("each member of project %s may hold %s%s", l.Owner, most, held(", and "+j.User+" holds"))
	case l.Code == policy.QueueShare:
		return fmt.Sprintf("the jobs of queue %s may hold %s together%s", l.Owner, most, held(", and hold"))
	}
	return fmt.Sprintf("the shared pool has %s left", quantity(nil, l.Resource, l.Amount-l.Held))
}

func (d diagnosis) limit(bar engine.Bar) cause {
	found := cause{code: bar.Code, resource: bar.Resource, need: bar.Need, at: bar.Need.Item.At}
	asked := measure(nil, bar.Resource, bar.Asked)
	if bar.Resource != "slots" && bar.Asked == bar.Need.Charge(d.tasks, 0) {
		asked = product(nil, bar.Need, d.tasks)
	}
	found.text = limitStanding(bar.Limit, d.job) + "; the job needs " + asked
	if bar.Held > 0 && bar.Code != policy.SharedResource {
		found.text += phrase.If(bar.Held >= bar.Amount, ", and nothing is left", ", with only "+measure(nil, bar.Resource, bar.Amount-bar.Held)+" left")
	}
	switch bar.Code {
	case policy.SharedResource:
		found.lsf = reservationWording(bar.Resource) + ";"
	case policy.QueueShare:
		found.lsf = queueLimitWording(bar.Resource) + ";"
	default:
		if bar.Code != policy.MemberQuota {
			found.lsf = projectLimitWording + ";"
		}
		if admins := phrase.Unique(d.policy.Admins(d.job.Project)); admins != nil && !d.Cluster.Idle && bar.Held > 0 {
			found.text += fmt.Sprintf(" (%s can act on the project's running jobs)", phrase.Some(admins, 4))
		}
	}
	return found
}

// projects is the tree of projects, with what each holds against its limits.
func (q *Inquiry) projects() (tree []result.Project) {
	byOwner := map[string][]result.Limit{}
	for _, l := range q.Limits.All {
		if l.Code == policy.QueueShare || !l.Amount.Known() {
			continue
		}
		kind := map[string]string{policy.ProjectShare: "share", policy.ProjectPool: "not shared out", policy.MemberQuota: "quota for each member"}[l.Code]
		if l.Code == policy.MemberQuota && q.Job.User != "" {
			kind = "quota of " + q.Job.User
		}
		text := fmt.Sprintf("%s: %s of %s held", kind, phrase.If(l.Resource == "mem", l.Held.Size(), l.Held.String()), quantity(nil, l.Resource, l.Amount))
		if l.Amount == 0 && l.Held == 0 {
			text = kind + ": no " + noun(l.Resource)
		}
		byOwner[l.Owner] = append(byOwner[l.Owner], result.Limit{Name: l.Name(), Code: l.Code, Resource: l.Resource, Amount: l.Amount.Float(), Held: l.Held.Float(), Text: text})
	}
	if root := byOwner[""]; root != nil {
		tree = append(tree, result.Project{Description: "The whole cluster", Limits: root})
	}
	top := len(tree)
	for _, project := range q.Policy.Projects {
		depth := top
		for above := project.Parent; above != nil; above = above.Parent {
			depth++
		}
		tree = append(tree, result.Project{Path: project.Path, Description: project.Description, Depth: depth, Current: project.Path == q.Job.Project, Limits: byOwner[project.Path]})
	}
	return tree
}
