package explain

import (
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/result"
)

// Placement names the hosts of some parts.
func Placement(c *cluster.Cluster, parts []place.Part) (placement []result.Part) {
	if parts != nil {
		placement = make([]result.Part, len(parts))
	}
	for i, part := range parts {
		placement[i] = result.Part{Host: c.Names[part.Host], Tasks: part.Tasks}
	}
	return placement
}

var aims = map[string]string{
	place.MinHosts:  "Fills the hosts with the most room, to use as few as possible.",
	place.Balanced:  "Uses as few hosts as possible, and evens out their shares.",
	place.BestFit:   "Puts each part on the tightest host that holds it, to keep large gaps free.",
	place.Even:      "Splits the tasks equally, over as few hosts as that allows.",
	place.InOrder:   "Fills each host in list order.",
	place.Ptile:     "Puts the same number of tasks on each host; the last may take fewer.",
	place.Stripe:    "Spreads the tasks over as many hosts as possible.",
	engine.ByUnit:   "Gives each compute unit its share of the tasks.",
	engine.Compound: "Gives each part of the request hosts of its own.",
}

// plans lists an attempt's plans in the order tried.
func plans(c *cluster.Cluster, a *engine.Attempt) (list []result.Plan) {
	for i, plan := range a.Plans {
		list = append(list, result.Plan{
			Heuristic: plan.Heuristic, Shape: append([]int{}, plan.Shape...),
			Fits: plan.Parts != nil, Chosen: i == a.Chosen(),
			Placement: Placement(c, plan.Parts), Text: aims[plan.Heuristic] + triedText(plan, a.Scope.Layout),
		})
	}
	return list
}

// triedText sums up in one sentence what a heuristic tried in vain.
func triedText(plan place.Plan, l place.Layout) string {
	switch {
	case plan.Heuristic == place.InOrder && plan.Most > 0:
		return fmt.Sprintf(" That takes %s, and the limit is %d.", phrase.Count(plan.Most, "host"), l.MaxHosts)
	case plan.Heuristic != place.Even || plan.Most < max(2, plan.Fewest):
		return ""
	case plan.Fewest == plan.Most:
		return fmt.Sprintf(" The split over %s does not fit.", phrase.Count(plan.Most, "host"))
	}
	return fmt.Sprintf(" No split over %d to %s fits.", plan.Fewest, phrase.Count(plan.Most, "host"))
}

func missedPlan(c *cluster.Cluster, missed *engine.Attempt) result.Plan {
	plan := plans(c, missed)[missed.Chosen()]
	plan.Chosen = false
	plan.Missed = true
	plan.Text = "This plan fits, but the settings do not try it."
	return plan
}
