package fix

import (
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// LargestFirst proposes the order that cures a walk past a host limit.
func LargestFirst(*Search, diagnose.Cause) []Edit {
	return []Edit{onSections(OrderBySlots, func(s *resreq.Sections) {
		s.Order = &resreq.Order{Keys: []resreq.OrderKey{{Name: "slots"}}}
	})}
}

// OtherSpans proposes other spans, reading their values off the sorted fits.
func OtherSpans(s *Search, _ diagnose.Cause) (edits []Edit) {
	choice := s.choice()
	t := choice.Terms[0]
	if len(choice.Terms) > 1 || s.job.Nodes > 0 || t.Span == nil || t.Span.PtileVaries() {
		return nil
	}
	candidates := s.of.World.Candidates(s.job, t)
	r := reshaper{
		term: t, tasks: choice.Counts.Min(), hosts: len(candidates.Usable), capacities: candidates.All(place.Layout{}),
	}
	r.largest = min(r.tasks, r.onHosts(1))
	for _, span := range slices.Concat(r.ptiles(s.job.InQueue.HostLimit), r.blocks(), r.stripes(), r.hostCounts()) {
		edits = append(edits, withSpan(t, span))
	}
	return edits
}

type reshaper struct {
	term       *engine.Term
	capacities *place.Capacities
	// largest is the most of the tasks that one of the usable hosts takes.
	tasks, hosts, largest int
}

// onHosts is the tasks that the largest hosts hold.
func (r reshaper) onHosts(hosts int) int {
	return r.capacities.Under(place.Layout{MaxHosts: hosts}).Total()
}

// ptiles finds the nearest ptile that fits. It prefers one that divides the
// tasks, so that every host gets the same.
func (r reshaper) ptiles(hostLimit int) []resreq.Span {
	const farthest = 256
	l := r.term.Layout
	if l.Ptile == 0 && l.MaxHosts != 1 {
		return nil
	}
	fits := func(p int) bool {
		return r.capacities.Under(place.Layout{Ptile: p, FullLast: l.FullLast, MaxHosts: hostLimit}).Fits(r.tasks, nil)
	}
	from := min(max(l.Ptile, l.Part(r.tasks)), r.largest+1)
	for _, mustDivide := range []bool{true, false} {
		for distance := 1; distance <= farthest; distance++ {
			for _, p := range []int{from - distance, from + distance} {
				divides := p > 1 && r.tasks%p == 0
				if p >= 1 && p <= r.largest && (divides || !mustDivide) && fits(p) {
					return []resreq.Span{{Ptile: p}}
				}
			}
		}
	}
	return nil
}

// blocks proposes block in place of ptile, or two smaller blocks.
func (r reshaper) blocks() (spans []resreq.Span) {
	const largestTried = 1024
	l := r.term.Layout
	if l.Ptile > 1 && r.tasks%l.Ptile == 0 {
		return []resreq.Span{{Block: l.Ptile}}
	}
	for size := min(l.Block-1, r.largest, largestTried); size > 1 && len(spans) < 2; size-- {
		if r.tasks%size == 0 {
			spans = append(spans, resreq.Span{Block: size})
		}
	}
	return spans
}

// stripes proposes the lowest cap that holds the tasks.
func (r reshaper) stripes() []resreq.Span {
	now := r.term.Layout.StripeCap
	if now == 0 || r.capacities.Total() < r.tasks {
		return nil
	}
	most := sort.Search(r.largest, func(most int) bool { return most > now && r.capped(most) >= r.tasks })
	return []resreq.Span{{Stripe: true, StripeCap: most}}
}

// capped is the tasks that the hosts hold at no more than most on each.
func (r reshaper) capped(most int) int {
	above := r.capacities.HostsWithRoom(most)
	if above == 0 {
		return r.capacities.Total()
	}
	return above*most + r.capacities.Total() - r.onHosts(above)
}

// hostCounts widens hosts=m,n to what the hosts allow.
func (r reshaper) hostCounts() []resreq.Span {
	span := *r.term.Span
	if span.MaxHosts <= 1 {
		return nil
	}
	needed := sort.Search(r.hosts, func(k int) bool { return k > 0 && r.onHosts(k) >= r.tasks })
	span.MinHosts = min(span.MinHosts, r.hosts)
	span.MaxHosts = max(span.MaxHosts, needed)
	return []resreq.Span{span}
}

func withSpan(t *engine.Term, span resreq.Span) Edit {
	edit := Edit{Kind: UseSpan, Term: t, Span: span}
	return edit.onSections(func(s *resreq.Sections) { s.Span = s.Span.Reshaped(&span) })
}

func cancelSpan(s *resreq.Sections) { s.Span = s.Span.Reshaped(&resreq.Span{MaxHosts: -1}) }

func withoutSpan(t *engine.Term) Edit {
	if t.Span != nil && t.Span.Level != resreq.FromJob {
		return onSections(CancelSpan, cancelSpan)
	}
	return onSections(DropSpan, func(s *resreq.Sections) { s.Span = s.Span.Reshaped(nil) })
}
