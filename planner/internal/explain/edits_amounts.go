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
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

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

// largestAmount bisects in whole MB, or GB for large sizes. On a large table its steps
// are about a hundredth, as each probe is a pass over the hosts.
func (q *Inquiry) largestAmount(t *engine.Term, need *engine.Need, fits func(amount.Amount) bool) amount.Amount {
	top := need.Amount
	if !need.Pooled && t.Need(need.Resource) != nil {
		room, _ := diagnosis{World: q.World, job: q.Job}.largestRoom(t, need.Resource)
		top = min(top, room/(need.Charge(t.Part(), 1)/need.Amount+phrase.If(need.Tested, amount.Amount(1), 0)))
	}
	for top >= amount.One {
		step := amount.One
		for top/step > 128 && step < amount.TB && q.World.Cluster.Len() > 1000 {
			step *= 2
		}
		if top >= 16*amount.GB && q.World.Cluster.Size(need.Resource) {
			step = max(step, amount.GB)
		}
		steps := top.Holds(step)
		if amount.Amount(steps)*step < need.Amount && fits(amount.Amount(steps)*step) {
			return amount.Amount(steps) * step
		}
		n := sort.Search(steps-1, func(n int) bool { return !fits(amount.Amount(n+1) * step) })
		if n > 0 && (step != amount.GB || n >= 16) {
			return amount.Amount(n) * step
		}
		top = amount.Amount(n+1)*step - amount.One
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
