package explain

import (
	"fmt"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// onSections makes an edit of a function that changes sections in place.
func onSections(does, givesUp string, change func(*resreq.Sections)) edit {
	return edit{does: does, givesUp: givesUp, request: func(s resreq.Sections) resreq.Sections { change(&s); return s }}
}

func largestFirst() edit {
	return onSections("add order[slots]", "the hosts with the most free slots are then tried first", func(s *resreq.Sections) {
		s.Order = &resreq.Order{Keys: []resreq.OrderKey{{Name: "slots"}}}
	})
}

func withSpan(t *engine.Term, span resreq.Span) edit {
	effect := "the tasks are laid out differently"
	switch {
	case span.Block > 0:
		effect = fmt.Sprintf("a host may then take any multiple of %d tasks", span.Block)
	case span.Ptile > 0:
		effect = fmt.Sprintf("the tasks then run %d to a host, on %s", span.Ptile, phrase.Count(place.Layout{Ptile: span.Ptile}.FewestHosts(max(1, t.Low)), "host"))
		if t.Layout.MaxHosts == 1 {
			effect += ", which suits MPI but not threads"
		}
	case span.StripeCap > 0:
		effect = fmt.Sprintf("a host may then take up to %d tasks", span.StripeCap)
	case span.MinHosts < t.Layout.MinHosts:
		effect = "the job may then use fewer hosts"
	case span.MaxHosts > 0:
		effect = "the job may then use " + phrase.Count(span.MaxHosts, "host")
	}
	return onSections("use span["+span.Body()+"]", effect, func(s *resreq.Sections) { s.Span = &span })
}

func withoutSpan(t *engine.Term) edit {
	const effect = "the tasks may then be split over the hosts in any way, which suits MPI but not threads"
	if t.Span != nil && t.Span.Level != resreq.FromJob {
		return onSections("cancel the inherited span with span[hosts=-1]", effect, func(s *resreq.Sections) { s.Span = &resreq.Span{MaxHosts: -1} })
	}
	return onSections("drop the span", effect, func(s *resreq.Sections) { s.Span = nil })
}

// reshapes proposes other spans, reading their values off the sorted fits.
func (q *Inquiry) reshapes(choice *engine.Choice, why cause) (edits []edit) {
	t := choice.Terms[0]
	if len(choice.Terms) > 1 || t.Span == nil || t.Span.PtileVaries() || slices.Contains(limitOrder, why.code) {
		return nil
	}
	field, n, l := q.World.Field(q.Job, t), choice.Counts.Min(), t.Layout
	room := field.Room(field.Usable, place.Layout{})
	largest := min(n, room.Under(place.Layout{MaxHosts: 1}).Total())
	if l.Ptile > 0 || l.MaxHosts == 1 {
		fits := func(p int) bool {
			return room.Under(place.Layout{Ptile: p, FullLast: l.FullLast, MaxHosts: q.Job.InQueue.HostLimit}).Fits(n, nil)
		}
		if p := nearest(min(max(l.Ptile, l.Part(n)), largest+1), largest, n, fits); p > 0 {
			edits = append(edits, withSpan(t, resreq.Span{Ptile: p}))
		}
	}
	if l.Ptile > 1 && n%l.Ptile == 0 {
		edits = append(edits, withSpan(t, resreq.Span{Block: l.Ptile}))
	}
	for size, tries := min(l.Block-1, largest, 1024), 0; size > 1 && tries < 2; size-- {
		if n%size == 0 {
			edits, tries = append(edits, withSpan(t, resreq.Span{Block: size})), tries+1
		}
	}
	if l.StripeCap > 0 && room.Total() >= n {
		most := sort.Search(largest, func(most int) bool { return most > l.StripeCap && cappedTotal(room, most) >= n })
		edits = append(edits, withSpan(t, resreq.Span{Stripe: true, StripeCap: most}))
	}
	if hosts := *t.Span; hosts.MaxHosts > 1 {
		needed := sort.Search(len(field.Usable), func(k int) bool { return k > 0 && room.Under(place.Layout{MaxHosts: k}).Total() >= n })
		hosts.MinHosts, hosts.MaxHosts = min(hosts.MinHosts, len(field.Usable)), max(hosts.MaxHosts, needed)
		edits = append(edits, withSpan(t, hosts))
	}
	return edits
}

// cappedTotal is the tasks that the hosts hold at no more than most on each.
func cappedTotal(room *place.Capacities, most int) int {
	capped := room.Holding(most)
	if capped == 0 {
		return room.Total()
	}
	return capped*most + room.Total() - room.Under(place.Layout{MaxHosts: capped}).Total()
}

// nearest finds the value closest to from, up to largest, that fits. It prefers
// one that divides n, so that every host gets the same.
func nearest(from, largest, n int, fits func(int) bool) int {
	const farthest = 256
	for _, even := range []bool{true, false} {
		for distance := 1; distance <= farthest; distance++ {
			for _, p := range []int{from - distance, from + distance} {
				if p >= 1 && p <= largest && (!even || (n%p == 0 && p > 1)) && fits(p) {
					return p
				}
			}
		}
	}
	return 0
}

// moves proposes another queue or project that the user may use.
func (q *Inquiry) moves(reasonCode string) (edits []edit) {
	const most = 6
	move := func(option, what, current string, others []string, givesUp string) {
		for _, name := range others {
			if name != current && len(edits) < most {
				edits = append(edits, edit{does: "submit to " + what + " " + name, givesUp: givesUp, changes: []job.Change{{Option: option, Value: name}}})
			}
		}
	}
	switch reasonCode {
	case policy.ProjectShare, policy.ProjectPool, policy.MemberQuota:
		givesUp := "its use is then counted to that project"
		if q.Job.User == "" {
			givesUp += ", which you must be allowed to use"
		}
		move("-P", "project", q.Job.Project, q.Policy.OpenTo(q.Job.User), givesUp)
	default:
		move("-q", "queue", q.Job.Queue, q.Policy.QueueNames(), "that queue's limits and priority then apply")
	}
	return edits
}
