package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// limitWords is how one kind of limit is spoken of.
type limitWords struct {
	// standing says what the limit allows, and what is held against it.
	standing func(l limitFacts) string
	// relief says who must give back how much.
	relief func(l limitFacts, short amount.Amount) string
	// label names the limit in the tree of projects. It is nil for a kind that is no project's.
	label func(user string) string
}

// limitFacts is a limit as it stands for a job.
type limitFacts struct {
	policy.Allowance
	job *engine.Prepared
}

func (l limitFacts) quantity(a amount.Amount) string { return cluster.Quantity(nil, l.Resource, a) }

func (l limitFacts) most() string {
	if l.Amount == 0 {
		return "no " + cluster.Noun(l.Resource)
	}
	return cluster.Quantity(nil, l.Resource, l.Amount)
}

// held is what is held, after some leading words, or nothing when nothing is.
func (l limitFacts) held(lead string) string {
	if l.Held > 0 {
		return lead + " " + cluster.Measure(nil, l.Resource, l.Held)
	}
	return ""
}

func (l limitFacts) words() *limitWords { return causeOf(l.Code).limit }

func (l limitFacts) standing() string { return l.words().standing(l) }

var projectShareWords = limitWords{
	standing: func(l limitFacts) string {
		return fmt.Sprintf("project %s has a share of %s%s", l.Owner, l.most(), l.held(" and holds"))
	},
	relief: func(l limitFacts, short amount.Amount) string {
		return "jobs of project " + l.Owner + " give back " + l.quantity(short)
	},
	label: func(string) string { return "share" },
}

var projectPoolWords = limitWords{
	standing: func(l limitFacts) string {
		if l.Owner == l.job.Project {
			return fmt.Sprintf("the shares of the projects under %s leave it %s%s",
				l.Owner, l.most(), l.held(", and it holds"))
		}
		whose := "under " + l.Owner
		if l.Owner == "" {
			whose = "of the others"
		}
		return fmt.Sprintf("project %s has no share of its own, and the shares %s leave %s for such projects%s",
			l.job.Project, whose, l.most(), l.held(", which hold"))
	},
	relief: func(l limitFacts, short amount.Amount) string {
		return "jobs outside the projects' shares give back " + l.quantity(short)
	},
	label: func(string) string { return "not shared out" },
}

var memberQuotaWords = limitWords{
	standing: func(l limitFacts) string {
		return fmt.Sprintf("each member of project %s may hold %s%s",
			l.Owner, l.most(), l.held(", and "+l.User+" holds"))
	},
	relief: func(l limitFacts, short amount.Amount) string {
		return "jobs of " + l.User + " give back " + l.quantity(short)
	},
	label: func(user string) string {
		if user == "" {
			return "quota for each member"
		}
		return "quota of " + user
	},
}

var poolWords = limitWords{
	standing: func(l limitFacts) string {
		return "the shared pool has " + cluster.Quantity(nil, l.Resource, l.Left()) + " left"
	},
	relief: func(l limitFacts, short amount.Amount) string {
		return "other jobs return " + l.quantity(short) + " to the shared pool"
	},
}

// noteLimited tells of a range that a limit, and not the hosts, has cut short.
func (q *Inquiry) noteLimited(won *engine.Attempt) {
	if won.Tasks == won.Choice.Counts.Max() || len(q.Job.Allowances) == 0 {
		return
	}
	unlimited := q.World.Decide(q.Job.Only(won.Choice).Unlimited(), 0).Winner
	if unlimited == nil || unlimited.Tasks <= won.Tasks {
		return
	}
	exceeded := q.World.Exceeded(q.Job, unlimited)
	if exceeded == nil {
		return
	}
	tightest := slices.MinFunc(exceeded, func(a, b engine.Obstacle) int {
		return cmp.Compare(a.Allowance.Left()/a.Asked, b.Allowance.Left()/b.Asked)
	})
	q.Report.Note(q.Job.Where("-n"), remarks.Limited, "The hosts have room for %s, but %s.",
		phrase.Count(unlimited.Tasks, "task"), limitFacts{tightest.Allowance, q.Job}.standing())
}
