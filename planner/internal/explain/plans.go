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

// Plans lists an attempt's plans in the order tried.
func Plans(c *cluster.Cluster, a *engine.Attempt) (plans []result.Plan) {
	for i, plan := range a.Plans {
		plans = append(plans, result.Plan{
			Heuristic: plan.Heuristic, Shape: append([]int{}, plan.Shape...), Fits: plan.Parts != nil, Chosen: i == a.Chosen(),
			Placement: Placement(c, plan.Parts), Text: aims[plan.Heuristic] + attempts(plan, a.Scope.Layout),
		})
	}
	return plans
}

// attempts sums up in one sentence what a heuristic tried in vain.
func attempts(plan place.Plan, l place.Layout) string {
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

// tracer writes the decision trace, up to a cap for each plan and in all.
type tracer struct {
	*engine.World
	job   *engine.Job
	steps []result.Step
}

const (
	mostSteps       = 240
	mostStepsInPlan = 40
)

// Trace records the probes, and for each plan its positions, hosts and verdicts.
func Trace(w *engine.World, j *engine.Job, decision *engine.Decision) []result.Step {
	t := &tracer{World: w, job: j}
	for i, attempt := range decision.Attempts {
		if len(t.steps) >= mostSteps {
			t.add(0, "", "The trace is cut here: %s more.", phrase.Count(len(decision.Attempts)-i, "alternative"))
			break
		}
		if len(j.Choices) > 1 {
			t.add(0, "", "alternative %d: %s", i+1, phrase.Clip(attempt.Choice.Alternative.String()))
		}
		t.attempt(attempt, attempt == decision.Lead())
	}
	return t.steps
}

func (t *tracer) add(plan int, host, format string, args ...any) {
	t.steps = append(t.steps, result.Step{Text: fmt.Sprintf(format, args...), Plan: plan, Host: host})
}

func (t *tracer) attempt(a *engine.Attempt, shown bool) {
	t.add(0, "", "allowed: %s", countsText(a.Choice.Counts))
	for _, bar := range a.Bars {
		t.add(0, "", "limit %s: %s asked, %s left", bar.Name(), bar.Asked, max(0, bar.Amount-bar.Held))
	}
	field := t.Field(t.job, a.Choice.Terms[0])
	if len(a.Choice.Terms) == 1 {
		t.add(0, "", "candidates with room: %s of %s", phrase.Number(len(field.Usable)), phrase.Count(t.Cluster.Len(), "host"))
	}
	if a.Scope.Label != "" {
		t.add(0, "", "within: %s", a.Scope.Label)
	}
	for _, probe := range a.Probes {
		t.add(0, "", "probe %d: %s", probe.Tasks, verdictOf(probe.Fits))
	}
	for i, plan := range a.Plans {
		number := phrase.If(shown, i+1, 0)
		verdict := verdictOf(plan.Parts != nil)
		if i == a.Chosen() {
			verdict += ", chosen"
		}
		shape := ""
		if plan.Shape != nil {
			shape = " " + phrase.Shape(plan.Shape)
		}
		t.add(number, "", "plan %d (%s)%s: %s.%s", i+1, plan.Heuristic, shape, verdict, attempts(plan, a.Scope.Layout))
		if len(a.Choice.Terms) > 1 {
			field = nil
		}
		t.claims(number, plan, a.Scope.Hosts, field)
	}
}

func verdictOf(fits bool) string {
	if fits {
		return "fits"
	}
	return "does not fit"
}

// claims lists the host of each position, after the hosts that it had to pass over.
func (t *tracer) claims(number int, plan place.Plan, hosts []int32, field *engine.Field) {
	const mostPassed = 3
	taken := map[int32]bool{}
	parts := plan.Parts
	if parts == nil && (plan.Heuristic == place.Ptile || len(plan.Shape) == 1) {
		parts = partialClaim(plan.Shape, hosts, field)
	}
	inListOrder := plan.Heuristic != place.BestFit && plan.Heuristic != place.Stripe && plan.Heuristic != engine.ByUnit && field != nil
	for position, part := range parts {
		if position == mostStepsInPlan {
			t.add(number, "", "  The trace is cut here: %s more.", phrase.Count(len(parts)-position, "position"))
			return
		}
		for passed := 0; inListOrder && (position == 0 || part.Tasks != parts[position-1].Tasks || part.Host < 0) && passed < min(len(hosts), position+mostPassed) && int(hosts[passed]) != part.Host; passed++ {
			if host := hosts[passed]; !taken[host] && int(field.Fits[host]) < part.Tasks {
				t.add(number, t.Cluster.Names[host], "  position %d needs %d: %s has room for %d, no", position+1, part.Tasks, t.Cluster.Names[host], field.Fits[host])
			}
		}
		if part.Host < 0 {
			t.add(number, "", "  position %d needs %d: no host is left that holds it", position+1, part.Tasks)
			return
		}
		taken[int32(part.Host)] = true
		t.add(number, t.Cluster.Names[part.Host], "  position %d needs %d: %s, yes", position+1, part.Tasks, t.Cluster.Names[part.Host])
	}
}

// partialClaim retraces a shape that failed, up to the first position without a host.
func partialClaim(shape []int, hosts []int32, field *engine.Field) (parts []place.Part) {
	taken := map[int32]bool{}
	for _, size := range shape[:min(len(shape), mostStepsInPlan)] {
		part := place.Part{Host: -1, Tasks: size}
		for i := 0; field != nil && i < len(hosts) && part.Host < 0; i++ {
			if host := hosts[i]; int(field.Fits[host]) >= size && !taken[host] {
				part.Host, taken[host] = int(host), true
			}
		}
		if parts = append(parts, part); part.Host < 0 {
			return parts
		}
	}
	return nil
}
