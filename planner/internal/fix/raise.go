package fix

import (
	"cmp"
	"math"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// This file plans a job again that was killed at a limit. Its need is not known, so there are two offers: twice what
// it had, and the most that can start.

// Bound is why an edit asks for no more than it does.
type Bound uint8

// The bounds.
const (
	Doubled Bound = iota
	MostEver
	MostNow
)

// scale is a limit in whole steps: MB of memory, or minutes.
type scale struct {
	// had is what the job had. The most is a multiple of coarse, and one that reaches top is no bound at all.
	had, coarse, top int
	edit             func(steps int) Edit
}

// Raised lists resubmissions with more of what a job lacked. It is empty if no more can start, and then isBounded is
// set, or if it is not known what the job had.
func (j *Submitted) Raised(ending job.Ending) (fixes []Fix, isBounded bool) {
	// Each search by halves takes some twenty.
	const budget = 128
	stuck := *j
	stuck.CannotStart = true
	s := stuck.newSearch(budget)
	sc := s.timeScale(ending)
	if ending.LackedMemory() {
		sc = s.memoryScale(ending)
	}
	if sc.had <= 0 || sc.had >= sc.top/2 {
		return nil, false
	}
	onIdle := stuck
	onIdle.Try = j.TryIdle
	idle := onIdle.newSearch(budget)
	offer := func(steps int, bound Bound, others ...Edit) {
		edits := append([]Edit{sc.edit(steps)}, others...)
		edits[0].Bound = bound
		if idle.canStart(edits...) {
			fixes = append(fixes, Fix{Edits: edits, Trial: s.try(edits...)})
		}
	}
	most, bound := idle.most(sc), MostEver
	if most == sc.top && ending.LackedMemory() {
		// The hosts may show only what is free.
		most, bound = s.most(sc), MostNow
	}
	if most != 2*sc.had {
		offer(2*sc.had, Doubled)
	}
	if most > sc.had && most < sc.top {
		offer(most, bound)
	}
	if bound == MostEver && most < 2*sc.had {
		before := len(fixes)
		for _, move := range OtherQueues(s, diagnose.Cause{}) {
			if len(fixes) == before {
				offer(2*sc.had, Doubled, move)
			}
		}
	}
	return fixes, most < sc.top
}

func (s *Search) canStart(edits ...Edit) bool {
	verdict := s.try(edits...).Verdict
	return verdict == result.Fits || verdict == result.Accepted
}

// most is the highest step that can start, or no more than the job had.
func (s *Search) most(sc scale) int {
	if s.canStart(sc.edit(sc.top)) {
		return sc.top
	}
	first := sc.had/sc.coarse + 1
	fitting := sort.Search(sc.top/sc.coarse-first, func(n int) bool {
		return !s.canStart(sc.edit((first + n) * sc.coarse))
	})
	return (first + fitting - 1) * sc.coarse
}

func (s *Search) timeScale(ending job.Ending) scale {
	const year = 365 * 24 * 60
	had := cmp.Or(s.of.Written.RunLimit, ending.RunLimit, ending.Ran)
	return scale{had: int(had / clock.Minute), coarse: 1, top: year, edit: func(minutes int) Edit {
		limit := clock.Seconds(minutes) * clock.Minute
		return Edit{Kind: LengthenRunLimit, RunLimit: limit}.setting("-W", job.Minutes(limit))
	}}
}

// memoryScale counts what is reserved. The limit goes with that.
func (s *Search) memoryScale(ending job.Ending) scale {
	const perGB, topInGB = 1024, 64 * 1024
	need := s.memoryNeed()
	// Without a TERM_ word the peak may be well above the limit, and the job needs at least that.
	limit := max(ending.MemoryLimit, ending.PeakMemory)
	// A limit that covers all the tasks of a host stays one.
	tasks := 1
	if part := s.choice().Terms[0].Part(); need.Per == engine.PerTask && limit >= need.Charge(part, 1) {
		tasks = max(1, part)
	}
	had := max(need.Amount, limit/amount.Amount(tasks))
	sc := scale{had: int(math.Ceil(float64(had / amount.MB))), coarse: perGB, top: topInGB * perGB}
	sc.edit = func(megabytes int) Edit {
		reserved := amount.Amount(megabytes) * amount.MB
		return s.withMemory(Edit{Kind: ReserveMore}, need, reserved, reserved*amount.Amount(tasks))
	}
	return sc
}

// memoryNeed is the job's need of memory. For one that reserves none, it is an empty one, charged as this site would.
func (s *Search) memoryNeed() *engine.Need {
	if need := s.choice().Terms[0].Need("mem"); need != nil {
		return need
	}
	need := &engine.Need{Resource: "mem", Item: resreq.Item{Name: "mem"}}
	routes := s.try(s.withMemory(Edit{}, need, amount.GB, 0)).Routes
	if routes == nil || engine.Route(routes).Valid() == nil {
		return need
	}
	if charged := engine.Route(routes).Valid()[0].Terms[0].Need("mem"); charged != nil {
		need.Per = charged.Per
	}
	return need
}

// withMemory is the edit that reserves an amount, and sets -M unless limit is 0.
func (s *Search) withMemory(edit Edit, need *engine.Need, reserved, limit amount.Amount) Edit {
	edit.Need, edit.Amount, edit.MemoryLimit = need, reserved, limit
	if limit > 0 {
		edit.changes = []job.Change{{Option: "-M", Value: s.literal("mem", limit)}}
	}
	number, _ := resreq.ParseNumber(s.literal("mem", reserved))
	item := need.Item
	item.Phases = []resreq.Number{number}
	return s.settingItem(edit, item)
}
