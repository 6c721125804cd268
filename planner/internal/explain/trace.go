package explain

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/result"
)

// tracer writes the decision trace, up to a cap for each plan and in all.
type tracer struct {
	*engine.World
	job   *engine.Prepared
	steps []result.Step
}

const (
	mostSteps       = 240
	mostStepsInPlan = 40
)

// trace records the probes, and for each plan its positions, hosts and verdicts.
func trace(w *engine.World, j *engine.Prepared, decision *engine.Decision) []result.Step {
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

// attempt numbers its steps by plan only if it is shown, as the answer lists no other's plans.
func (t *tracer) attempt(a *engine.Attempt, shown bool) {
	t.add(0, "", "allowed: %s", countsText(a.Choice.Counts))
	for _, o := range a.Obstacles {
		if !o.IsLimit() {
			t.add(0, "", "hold: %s", o.Code)
			continue
		}
		t.add(0, "", "limit %s: %s asked, %s left", o.Allowance.Name, o.Asked, max(0, o.Allowance.Left()))
	}
	// The terms of a compound each have fits of their own, so its trace shows none.
	var fits []int32
	if len(a.Choice.Terms) == 1 {
		candidates := t.Candidates(t.job, a.Choice.Terms[0])
		fits = candidates.Fits
		t.add(0, "", "candidates with room: %s of %s",
			phrase.Number(len(candidates.Usable)), phrase.Count(t.Cluster.Len(), "host"))
	}
	if a.Scope.Label != "" {
		t.add(0, "", "within: %s", a.Scope.Label)
	}
	for _, probe := range a.Probes {
		t.add(0, "", "probe %d: %s", probe.Tasks, verdictOf(probe.Fits))
	}
	for i, plan := range a.Plans {
		number := 0
		if shown {
			number = i + 1
		}
		verdict := verdictOf(plan.Parts != nil)
		if i == a.Chosen() {
			verdict += ", chosen"
		}
		shape := ""
		if plan.Shape != nil {
			shape = " " + phrase.Shape(plan.Shape)
		}
		t.add(number, "", "plan %d (%s)%s: %s.%s", i+1, plan.Heuristic, shape, verdict, triedText(plan, a.Scope.Layout))
		claimTracer{tracer: t, number: number, hosts: a.Scope.Hosts, fits: fits, taken: map[int32]bool{}}.claims(plan)
	}
}

func verdictOf(fits bool) string {
	if fits {
		return "fits"
	}
	return "does not fit"
}

// claimTracer retraces the claim of one plan.
type claimTracer struct {
	*tracer
	number      int
	hosts, fits []int32
	taken       map[int32]bool
}

// claims lists the host of each position, after the hosts that it had to pass over.
func (t claimTracer) claims(plan place.Plan) {
	parts := plan.Parts
	if parts == nil && (plan.Heuristic == place.Ptile || len(plan.Shape) == 1) {
		parts = t.partialClaim(plan.Shape)
	}
	inListOrder := t.fits != nil &&
		!slices.Contains([]string{place.BestFit, place.Stripe, engine.ByUnit}, plan.Heuristic)
	for position, part := range parts {
		if position == mostStepsInPlan {
			t.add(t.number, "", "  The trace is cut here: %s more.", phrase.Count(len(parts)-position, "position"))
			return
		}
		// Parts of one size pass over the same hosts, which are listed once.
		if inListOrder && (position == 0 || part.Tasks != parts[position-1].Tasks || part.Host < 0) {
			t.passedOver(position, part)
		}
		if part.Host < 0 {
			t.add(t.number, "", "  position %d needs %d: no host is left that holds it", position+1, part.Tasks)
			return
		}
		t.taken[int32(part.Host)] = true
		name := t.Cluster.Names[part.Host]
		t.add(t.number, name, "  position %d needs %d: %s, yes", position+1, part.Tasks, name)
	}
}

func (t claimTracer) passedOver(position int, part place.Part) {
	const most = 3
	for _, host := range t.hosts[:min(len(t.hosts), position+most)] {
		if int(host) == part.Host {
			return
		}
		if !t.taken[host] && int(t.fits[host]) < part.Tasks {
			name := t.Cluster.Names[host]
			t.add(t.number, name, "  position %d needs %d: %s has room for %d, no",
				position+1, part.Tasks, name, t.fits[host])
		}
	}
}

// partialClaim retraces a shape that failed, up to the first position without a host.
func (t claimTracer) partialClaim(shape []int) (parts []place.Part) {
	taken := map[int32]bool{}
	for _, size := range shape[:min(len(shape), mostStepsInPlan)] {
		i := slices.IndexFunc(t.hosts, func(host int32) bool {
			return t.fits != nil && int(t.fits[host]) >= size && !taken[host]
		})
		if i < 0 {
			return append(parts, place.Part{Host: -1, Tasks: size})
		}
		taken[t.hosts[i]] = true
		parts = append(parts, place.Part{Host: int(t.hosts[i]), Tasks: size})
	}
	return nil
}
