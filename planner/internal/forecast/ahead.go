package forecast

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// This file finds who goes before one job, and whose end it waits for.

// mostAhead is as many as an answer lists.
const mostAhead = 100

// ShareRank is where a job's account stands now, among those beside it that have jobs pending.
type ShareRank struct {
	// Account is the user, or the topmost group of theirs that has rivals.
	Account   string
	Place, Of int
	Slots     int
	Shares    float64
}

func (a *Answer) addAhead(stay Stay) {
	if a.AheadCount++; a.AheadCount <= mostAhead {
		a.Ahead = append(a.Ahead, stay)
	}
}

// describeQueue is for the moment before the first cycle. It lists the jobs that are tried before the subject, which
// stand unless it gets a time.
func (sim *simulation) describeQueue(subject *simJob, answer *Answer) {
	own := &subject.class.routes[0]
	holding := sim.limitsHolding(own)
	overlaps := map[*engine.Reach]bool{}
	competes := func(other *route) bool {
		reach := other.shape.reach
		if _, known := overlaps[reach]; !known {
			overlaps[reach] = sharesHost(reach, own.shape.reach)
		}
		return overlaps[reach] || slices.ContainsFunc(other.least[0], func(e entry) bool { return holding[e.account] })
	}
	var before []*simJob
	for _, c := range sim.classes {
		if c.held || c.waiting[0].probe != nil || !competes(&c.routes[0]) {
			continue
		}
		for _, t := range c.waiting {
			if sim.order.isBefore(t, subject) {
				before = append(before, t)
			}
		}
	}
	slices.SortFunc(before, func(a, b *simJob) int { return a.index - b.index })
	for _, t := range before {
		answer.addAhead(Stay{ID: t.name, User: t.kind.routes[0].User, Start: clock.Never, End: clock.Never})
	}
	answer.Rank = sim.rankOf(subject.class)
}

func sharesHost(a, b *engine.Reach) bool {
	for host, has := range a.Has {
		if has && b.Has[host] {
			return true
		}
	}
	return false
}

// limitsHolding has the accounts of the limits that have too little left for a job now.
func (sim *simulation) limitsHolding(r *route) map[int]bool {
	holding := map[int]bool{}
	for _, e := range slices.Concat(r.least...) {
		holding[e.account] = e.amount > sim.opening[e.account]
	}
	return holding
}

func (sim *simulation) rankOf(own *class) *ShareRank {
	waits := map[*shareAccount]bool{}
	for _, c := range sim.classes {
		if c.line != own.line || (c.held && c != own) {
			continue
		}
		for account := c.account; account != nil; account = account.parent {
			waits[account] = true
		}
	}
	var rank *ShareRank
	for account := own.account; account != nil && account.parent != nil; account = account.parent {
		here := &ShareRank{Account: account.Label(), Place: 1, Slots: account.slots, Shares: account.Shares}
		for _, sibling := range account.parent.children {
			if !waits[sibling] {
				continue
			}
			here.Of++
			if sibling.workOutPriority() > account.workOutPriority() {
				here.Place++
			}
		}
		if here.Of > 1 {
			rank = here
		}
	}
	return rank
}

// started is called at the job's start, while the state is still the one that it found.
func (p *probe) started(sim *simulation, t *simJob) {
	if p.answer == nil {
		return
	}
	own := &t.class.routes[0]
	awaited, shortOf := sim.endsThatMadeRoom(t.run)
	awaited = append(awaited, sim.endsDependedOn(own)...)
	slices.SortStableFunc(awaited, func(a, b *run) int { return cmp.Compare(b.end, a.end) })
	for _, r := range phrase.Unique(awaited) {
		p.answer.WaitsFor = append(p.answer.WaitsFor, r.stay())
	}
	competes := func(e entry) bool {
		if e.account < sim.table.Len() {
			return own.shape.reach.Has[e.account]
		}
		return e.account >= sim.firstPool && shortOf[e.account]
	}
	p.answer.Ahead, p.answer.AheadCount = nil, 0
	for _, h := range sim.history {
		if !h.isEnd && slices.ContainsFunc(h.taken, competes) {
			p.answer.addAhead(h.stay())
		}
	}
	p.answer.End = t.end
}

func (r *run) stay() Stay {
	if r.running != nil {
		return Stay{ID: r.id, User: r.running.User, Start: r.start, End: r.end}
	}
	return Stay{ID: r.owner.name, User: r.owner.kind.routes[0].User, Start: r.start, End: r.end}
}

// endsThatMadeRoom goes back in time through each account that a run takes from. An end counts if there was too little
// without it, and no other job has taken that room since.
func (sim *simulation) endsThatMadeRoom(own *run) (ends []*run, shortOf map[int]bool) {
	type need struct{ taken, balance amount.Amount }
	needs := map[int]*need{}
	for _, e := range own.taken {
		needs[e.account] = &need{e.amount, sim.state.balance[e.account]}
	}
	shortOf = map[int]bool{}
	for _, h := range slices.Backward(sim.history) {
		for _, e := range h.taken {
			n := needs[e.account]
			switch {
			case n == nil:
			case !h.isEnd && shortOf[e.account]:
				delete(needs, e.account)
			case !h.isEnd:
				n.balance += e.amount
			default:
				if n.balance -= e.amount; n.balance < n.taken && e.amount > 0 {
					shortOf[e.account] = true
					ends = append(ends, h.run)
				}
			}
		}
	}
	return ends, shortOf
}

func (sim *simulation) endsDependedOn(own *route) (ends []*run) {
	awaited := map[string]bool{}
	for _, other := range own.AwaitedJobs() {
		awaited[sim.roster.Jobs[other].ID] = true
	}
	for _, h := range sim.history {
		if h.isEnd && awaited[h.id] {
			ends = append(ends, h.run)
		}
	}
	return ends
}
