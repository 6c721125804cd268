package explain

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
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
	largest := min(n, room.Under(place.Layout{MaxHosts: 1}).Capacity())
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
	if l.StripeCap > 0 && room.Capacity() >= n {
		most := sort.Search(largest, func(most int) bool { return most > l.StripeCap && cappedTotal(room, most) >= n })
		edits = append(edits, withSpan(t, resreq.Span{Stripe: true, StripeCap: most}))
	}
	if hosts := *t.Span; hosts.MaxHosts > 1 {
		needed := sort.Search(len(field.Usable), func(k int) bool { return k > 0 && room.Under(place.Layout{MaxHosts: k}).Capacity() >= n })
		hosts.MinHosts, hosts.MaxHosts = min(hosts.MinHosts, len(field.Usable)), max(hosts.MaxHosts, needed)
		edits = append(edits, withSpan(t, hosts))
	}
	return edits
}

// cappedTotal is the tasks that the hosts hold at no more than most on each.
func cappedTotal(room *place.Room, most int) int {
	capped := room.Holding(most)
	if capped == 0 {
		return room.Capacity()
	}
	return capped*most + room.Capacity() - room.Under(place.Layout{MaxHosts: capped}).Capacity()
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

// reductions proposes the largest amount of the binding resource that fits.
func (q *Inquiry) reductions(choice *engine.Choice, why cause) []edit {
	need := why.need
	if need == nil || need.Resource == "slots" || need.Model != "" {
		return nil
	}
	c := q.World.Cluster
	fits := func(a amount.Amount) bool {
		return q.World.Fits(q.Job.Only(choice.Edited(func(t *engine.Term) {
			t.Needs = slices.Clone(t.Needs)
			if own := t.Need(need.Resource); own != nil {
				own.Amount = min(own.Amount, a)
			}
		})), 0)
	}
	most := q.largestAmount(choice.Terms[0], need, fits)
	if most == 0 {
		return nil
	}
	literal := strconv.Itoa(most.Whole())
	if c.Size(need.Resource) {
		literal = most.Literal()
	}
	item := need.Item
	number, _ := resreq.ParseNumber(literal)
	item.Phases = []resreq.Number{number}
	per := map[engine.Per]string{engine.PerTask: " for each task", engine.PerHost: " on each host"}[need.Per]
	e := onSections("reserve "+quantity(c, need.Resource, most)+per, fmt.Sprintf("that is less than the %s asked for, so make sure it is enough", measure(c, need.Resource, need.Amount)),
		func(s *resreq.Sections) { s.Usage = withItem(s.Usage, item.Name, &item) })
	if need.FromGPU {
		e.request, e.changes = nil, []job.Change{{Option: "-gpu", Value: gpuOption(q.Job.GPU, item)}}
	}
	if need.Per != engine.PerTask || need.FromGPU || choice.Terms[0].Layout.MaxHosts != 1 || choice.Low == 1 {
		return []edit{e}
	}
	// Many who ask for one host mean the amount for the whole job.
	once := need.Item
	once.Per = "host"
	return []edit{e, onSections("reserve the "+quantity(c, need.Resource, need.Amount)+" once, with /host", "all tasks then share that amount",
		func(s *resreq.Sections) { s.Usage = withItem(s.Usage, once.Name, &once) })}
}

// largestAmount bisects in steps of about a hundredth, as each probe is a pass over the hosts.
func (q *Inquiry) largestAmount(t *engine.Term, need *engine.Need, fits func(amount.Amount) bool) amount.Amount {
	top := need.Amount
	if !need.Pooled && t.Need(need.Resource) != nil {
		room, _ := diagnosis{World: q.World, job: q.Job}.largestRoom(t, need.Resource)
		top = min(top, room/(need.Charge(t.Part(), 1)/need.Amount+phrase.If(need.Tested, amount.Amount(1), 0)))
	}
	for top >= amount.One {
		step := amount.One
		for top/step > 128 && step < amount.TB {
			step *= 2
		}
		if top >= 16*amount.GB && q.World.Cluster.Size(need.Resource) {
			step = max(step, amount.GB)
		}
		steps := top.Holds(step)
		if amount.Amount(steps)*step < need.Amount && fits(amount.Amount(steps)*step) {
			return amount.Amount(steps) * step
		}
		if n := sort.Search(steps-1, func(n int) bool { return !fits(amount.Amount(n+1) * step) }); n > 0 {
			return amount.Amount(n) * step
		}
		top = min(step-1, 128*amount.GB)
	}
	return 0
}

// withItem is a rusage with one entry replaced, added, or with nil removed.
func withItem(usage *resreq.Usage, name string, item *resreq.Item) *resreq.Usage {
	edited := &resreq.Usage{Branches: [][]resreq.Item{nil}}
	if usage != nil {
		edited.Branches = usage.Branches[:1]
	}
	branch := slices.Clone(edited.Branches[0])
	switch i := resreq.Find(branch, name); {
	case i >= 0 && item != nil:
		branch[i] = *item
	case i >= 0:
		branch = slices.Delete(branch, i, i+1)
	case item != nil && item.At.Input != source.Job:
		branch = append(branch, *item)
	}
	if edited.Branches = [][]resreq.Item{branch}; !slices.ContainsFunc(branch, func(i resreq.Item) bool { return !i.Timing() }) {
		return nil
	}
	return edited
}

func gpuOption(items []resreq.Item, changed resreq.Item) (text string) {
	for _, item := range items {
		if item.Name == changed.Name {
			item = changed
		}
		if item.Name == "gpus" {
			item.Name, item.Per = "num", map[string]string{"task": "task"}[item.Per]
		}
		text += ":" + item.String()
	}
	return text[1:]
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

// drops proposes to give up one thing at a time.
func (q *Inquiry) drops(choice *engine.Choice) (edits []edit) {
	const mostClausesDropped = 6
	for _, t := range choice.Terms {
		for _, clause := range t.Query.Clauses {
			if text := clause.String(); clause.At.Input == source.Job && len(edits) < mostClausesDropped {
				edits = append(edits, onSections("drop "+phrase.Clip(text)+" from select", "the job may then run on hosts that do not meet it", func(s *resreq.Sections) {
					if s.Select != nil {
						s.Select = &resreq.Select{Clauses: slices.DeleteFunc(slices.Clone(s.Select.Clauses), func(e *resreq.Expr) bool { return e.String() == text })}
					}
				}))
			} else if clause.At.Input == source.Nowhere {
				edits = append(edits, anyType())
			}
		}
	}
	return slices.Concat(edits, q.dropsOfShape(choice), q.dropsOfOptions(), q.dropsOfNeeds(choice))
}

func anyType() edit {
	anyType := &resreq.Expr{Kind: resreq.KindChain, Ops: []string{"=="}, Operands: []*resreq.Expr{{Kind: resreq.KindName, Text: "type"}, {Kind: resreq.KindName, Text: "any"}}}
	return onSections("add select[type==any]", "the program must then run on every type of host", func(s *resreq.Sections) {
		clauses := []*resreq.Expr{anyType}
		if s.Select != nil {
			clauses = append(clauses, s.Select.Clauses...)
		}
		s.Select = &resreq.Select{Clauses: clauses}
	})
}

func (q *Inquiry) dropsOfShape(choice *engine.Choice) (edits []edit) {
	has := func(test func(*engine.Term) bool) int { return slices.IndexFunc(choice.Terms, test) }
	if i := has(func(t *engine.Term) bool { return t.Span != nil }); i >= 0 {
		edits = append(edits, withoutSpan(choice.Terms[i]))
	}
	if has(func(t *engine.Term) bool { return t.Same != nil }) >= 0 {
		edits = append(edits, onSections("drop same[…]", "the hosts may then differ", func(s *resreq.Sections) { s.Same = nil }))
	}
	if has(func(t *engine.Term) bool { return t.Units != nil }) >= 0 {
		edits = append(edits, onSections("drop cu[…]", "the hosts may then be far apart in the network", func(s *resreq.Sections) { s.Units = nil }))
	}
	return edits
}

func (q *Inquiry) dropsOfOptions() (edits []edit) {
	if q.Job.Exclusive {
		edits = append(edits, edit{does: "drop -x", givesUp: "the job then shares its hosts with others", changes: []job.Change{{Option: "-x"}}})
	}
	if q.Job.Hosts != nil {
		edits = append(edits, edit{does: "drop -m", givesUp: "the job may then run on any host", changes: []job.Change{{Option: "-m"}}})
	}
	return edits
}

// dropsOfNeeds is a last resort: a job without its reservation may fail where it lands.
func (q *Inquiry) dropsOfNeeds(choice *engine.Choice) (edits []edit) {
	if slices.ContainsFunc(choice.Terms, func(t *engine.Term) bool { return t.Cores > 1 }) {
		edits = append(edits, onSections("drop affinity[…]", "each task then gets one slot", func(s *resreq.Sections) { s.Affinity = nil }))
	}
	if q.Job.GPU != nil {
		edits = append(edits, edit{does: "drop -gpu", givesUp: "the job then gets no GPU", changes: []job.Change{{Option: "-gpu"}}})
	}
	return edits
}

// retreats lists ever larger sets of things to give up, for when no single edit will do.
func (q *Inquiry) retreats(choice *engine.Choice) (sets [][]edit) {
	var soFar []edit
	add := func(edits ...edit) {
		if soFar = append(soFar, edits...); edits != nil {
			sets = append(sets, slices.Clone(soFar))
		}
	}
	if _, simple := q.Job.Written.Request.AsSimple(); !simple {
		// Each term in turn, as a plain request that any count may use.
		for _, alternative := range q.Job.Written.Request.Alternatives {
			for _, term := range alternative.Terms {
				plain := resreq.Sections{Select: term.Select, Usage: term.Usage, Affinity: term.Affinity}
				if len(sets) < keptVariants/2 {
					sets = append(sets, []edit{{does: "run all tasks under " + phrase.Clip(resreq.Term{Sections: plain}.String()), givesUp: "the other parts of the request are given up", changes: []job.Change{{Option: "-R", Value: plain.String()}}}})
				}
			}
		}
		soFar = []edit{{does: "drop the request", givesUp: "the job then asks for nothing but its tasks", changes: []job.Change{{Option: "-R"}}}}
		return append(sets, slices.Concat(soFar, q.dropsOfOptions()))
	}
	if shape := q.dropsOfShape(choice); shape != nil && (q.Job.Application != "" || q.Job.InQueue.Request != nil) {
		// The job's own span may hide an inherited one.
		add(append(shape, onSections("cancel any inherited span", "", func(s *resreq.Sections) { s.Span = &resreq.Span{MaxHosts: -1} }))...)
	} else {
		add(shape...)
	}
	t := choice.Terms[0]
	if t.Usage != nil {
		add(onSections("drop rusage[…]", "nothing is then reserved for the job, so it may run short", func(s *resreq.Sections) { s.Usage = nil }))
	}
	add(slices.Concat(q.dropsOfOptions(), q.dropsOfNeeds(choice))...)
	if t.Select != nil {
		add(onSections("drop select[…]", "the job may then run on any host", func(s *resreq.Sections) { s.Select = nil }))
	}
	return sets
}

// compliances proposes what the policy's refusals ask for.
func (q *Inquiry) compliances() (edits []edit) {
	for _, finding := range q.Job.Findings {
		switch finding.Code {
		case policy.AboveRunLimit, policy.NoQueueHolds:
			limit := job.Minutes(finding.Limit)
			edits = append(edits, edit{does: "ask for a run limit of " + limit, givesUp: "the job is then stopped after " + phrase.Duration(finding.Limit), changes: []job.Change{{Option: "-W", Value: limit}}})
		case policy.RunLimitRequired:
			limit := q.Job.InQueue.RunLimit
			if limit < 60 {
				limit = 3600
			}
			edits = append(edits, edit{does: "give a run limit, such as -W " + job.Minutes(limit), givesUp: "the job is stopped after that time", changes: []job.Change{{Option: "-W", Value: job.Minutes(limit)}}})
		case policy.ArrayTooLarge, policy.ArraySyntax:
			size := q.Job.Array.Size()
			if finding.Code == policy.ArrayTooLarge {
				size = int(finding.Limit)
			}
			value := q.Job.Name + "[1-" + strconv.Itoa(size) + "]"
			edits = append(edits, edit{does: "submit the array as " + phrase.Clip(value), givesUp: "its elements are then numbered 1 to " + strconv.Itoa(size), changes: []job.Change{{Option: "-J", Value: value}}})
		case policy.UnknownApplication:
			edits = append(edits, edit{does: "drop -app", changes: []job.Change{{Option: "-app"}}})
		}
	}
	return edits
}
