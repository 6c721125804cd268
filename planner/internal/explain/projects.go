package explain

import (
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

// projects is the tree of projects, with what each holds against its limits.
func (q *Inquiry) projects() (tree []result.Project) {
	byOwner := map[string][]result.Limit{}
	for _, limit := range q.Site.Limits.All {
		if label := causeOf(limit.Code).limit.label; label != nil && limit.Amount.Known() {
			held := q.Site.Use.Of(limit.CounterOf(q.Job.Holder())).Held
			byOwner[limit.Owner] = append(byOwner[limit.Owner], projectLimit(limit, held, label(q.Job.User)))
		}
	}
	if root := byOwner[""]; root != nil {
		tree = append(tree, result.Project{Description: "The whole cluster", Limits: root})
	}
	top := len(tree)
	for _, project := range q.Site.Policy.Projects {
		depth := top
		for above := project.Parent; above != nil; above = above.Parent {
			depth++
		}
		tree = append(tree, result.Project{
			Path: project.Path, Description: project.Description, Depth: depth,
			Current: project.Path == q.Job.Project, Limits: byOwner[project.Path],
		})
	}
	return tree
}

func projectLimit(l *policy.Limit, held amount.Amount, label string) result.Limit {
	heldText := held.String()
	if l.Resource == "mem" {
		heldText = held.Size()
	}
	text := fmt.Sprintf("%s: %s of %s held", label, heldText, cluster.Quantity(nil, l.Resource, l.Amount))
	if l.Amount == 0 && held == 0 {
		text = label + ": no " + cluster.Noun(l.Resource)
	}
	return result.Limit{
		Name: l.Name, Code: string(l.Code), Resource: l.Resource,
		Amount: l.Amount.Float(), Held: held.Float(), Text: text,
	}
}
