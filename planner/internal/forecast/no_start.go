package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/result"
)

// NoStart is why a job has no time.
type NoStart struct {
	Why Lack
	// Job is the one that it depends on, or one that never ends.
	Job string
	// Reported is the cluster's sentence that we cannot confirm.
	Reported string
	// Reached is where the forecast stopped.
	Reached clock.Seconds
}

// Lack is a kind of NoStart.
type Lack uint8

// The kinds. Only CannotStart says that the job never will.
const (
	CannotStart Lack = iota
	NeedsPerson
	RequestMissing
	ReasonUnconfirmed
	ClockMissing
	AwaitsJob
	NotReached
	TooLarge
	RunningJobsMissing
	RunTimesMissing
	RunLimitMissing
	NothingMakesRoom
)

// Held is why a job that is held has no time, where no forecast is needed to see that. It is nil for any other.
func Held(j *engine.Prepared, unconfirmed *diagnose.Cause) *NoStart {
	for _, hold := range j.Holds() {
		switch {
		case hold.ClearedBy == engine.Nothing:
			return &NoStart{Why: CannotStart}
		case hold.ClearedBy == engine.Person || hold.ClearedBy == engine.NotKnown:
			return &NoStart{Why: NeedsPerson}
		case hold.ClearedBy == engine.Time && hold.Until == 0:
			return &NoStart{Why: ClockMissing}
		}
	}
	switch {
	case unconfirmed != nil && unconfirmed.ClearedBy == engine.Nothing:
		return &NoStart{Why: CannotStart}
	case !j.HasRequest():
		return &NoStart{Why: RequestMissing}
	case unconfirmed != nil:
		return &NoStart{Why: ReasonUnconfirmed, Reported: unconfirmed.Reported.Sentence}
	}
	return nil
}

// whyNoStart is for a class that still waits when the simulation is over.
func (sim *simulation) whyNoStart(c *class) *NoStart {
	a := c.admission()
	held := Held(a.Job, c.heldByCluster)
	if held == nil && sim.exhausted() {
		return &NoStart{Why: NotReached, Reached: sim.now}
	}
	var outlook result.Outlook
	if c.heldByCluster == nil {
		outlook = diagnose.Look(sim.worlds.For(a.Job), a).Kind
	}
	switch {
	case outlook == result.Never:
		return &NoStart{Why: CannotStart}
	case held != nil:
		return held
	case outlook == result.ClosedHosts:
		return &NoStart{Why: NeedsPerson}
	}
	isDependency := func(hold engine.Obstacle) bool { return hold.Code == engine.Dependency }
	if last := c.routes[0]; slices.ContainsFunc(last.Holds(), isDependency) {
		return &NoStart{Why: AwaitsJob, Job: last.Awaited.ID}
	}
	reach := c.routes[0].shape.reach
	if sim.missingOn[reach] == nil {
		sim.missingOn[reach] = sim.whatNeverEnds(reach)
	}
	return sim.missingOn[reach]
}

// whatNeverEnds finds why some hosts are still in use when nothing is left to happen.
func (sim *simulation) whatNeverEnds(reach *engine.Reach) *NoStart {
	found := &NoStart{Why: NothingMakesRoom}
	inUse := amount.Of(0)
	for host, has := range reach.Has {
		if has {
			inUse += (sim.table.Slots().TotalAt(host) - sim.state.balance[host]).Or(0)
		}
	}
	for _, kept := range sim.reserver.reserved() {
		for _, slots := range kept.Slots {
			if reach.Has[slots.Host] {
				inUse -= slots.Amount
			}
		}
	}
	for _, r := range sim.running {
		for _, e := range r.taken {
			if e.account >= len(reach.Has) || !reach.Has[e.account] {
				continue
			}
			inUse -= e.amount
			why := RunLimitMissing
			if r.running != nil && r.running.Started == clock.Never {
				why = RunTimesMissing
			}
			if why < found.Why {
				found = &NoStart{Why: why, Job: r.stay().ID}
			}
		}
	}
	if found.Why != RunTimesMissing && (inUse > 0 || len(sim.Workload)+sim.started == 0) {
		return &NoStart{Why: RunningJobsMissing}
	}
	return found
}

// IsHeld reports a job that no room would let start.
func (o *Outcome) IsHeld() bool {
	return o.NoStart != nil && o.NoStart.Why <= AwaitsJob && o.NoStart.Why != CannotStart
}
