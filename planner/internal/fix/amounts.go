package fix

import (
	"slices"
	"sort"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// SmallerAmount proposes the largest amount of the binding resource that fits.
func SmallerAmount(s *Search, why diagnose.Cause) []Edit {
	need := why.Need
	if need == nil || need.Item.Phases == nil || s.mayBePool(need.Item) {
		return nil
	}
	most := s.largestAmount(need)
	if most == 0 {
		return nil
	}
	edits := []Edit{s.reservingLess(need, most)}
	choice := s.choice()
	if need.Per == engine.PerTask && !need.FromGPU && choice.Terms[0].Layout.MaxHosts == 1 && choice.Low > 1 &&
		s.of.Site.Policy.OpenProduct == "" {
		// Many who ask for one host mean the amount for the whole job.
		once := need.Item
		once.Per = "host"
		edits = append(edits, s.settingItem(Edit{Kind: ReserveOnce, Need: need}, once))
	}
	return edits
}

// reservingLess is the edit that lowers a need to an amount.
func (s *Search) reservingLess(need *engine.Need, most amount.Amount) Edit {
	number, _ := resreq.ParseNumber(s.literal(need.Resource, most))
	item := need.Item
	item.Phases = []resreq.Number{number}
	edit := Edit{Kind: ReserveLess, Need: need, Amount: most}
	// The cluster writes a listed job's -gpu into its rusage, where a change would replace all of -gpu.
	inGPU := resreq.Find(s.job.GPU, "gpus")
	switch {
	case need.FromGPU:
		return edit.setting("-gpu", gpuOption(s.job.GPU, item))
	case need.Resource == "gpus" && inGPU >= 0 && resreq.Find(s.of.Written.Request.Items(), item.Name) < 0:
		own := s.job.GPU[inGPU]
		own.Phases = item.Phases
		return edit.setting("-gpu", gpuOption(s.job.GPU, own))
	case need.Resource == "mem":
		edit = s.withLowerLimit(edit)
	}
	return s.settingItem(edit, item)
}

// literal is an amount as this scheduler takes it.
func (s *Search) literal(resource string, a amount.Amount) string {
	switch {
	case !s.of.Site.Cluster.Size(resource):
		return strconv.Itoa(a.Whole())
	case s.of.Site.Policy.OpenProduct == "":
		return a.Literal()
	case cluster.IsMemory(resource):
		return strconv.Itoa(a.Times(s.job.Settings.Unit))
	}
	return strconv.Itoa(a.Times(amount.MB))
}

// withLowerLimit lowers -M with the memory that is reserved, lest the job exhaust its host.
func (s *Search) withLowerLimit(edit Edit) Edit {
	limit := s.job.MemoryLimitIn(s.job.Settings.Unit)
	if limit == 0 && s.job.Listing != nil {
		limit = s.job.Listing.MemoryLimit
	}
	edit.MemoryLimit = edit.Amount
	// A limit that covers all the tasks of a host stays one.
	if tasks := s.choice().Terms[0].Part(); edit.Need.Per == engine.PerTask && limit >= edit.Need.Charge(tasks, 1) {
		edit.MemoryLimit *= amount.Amount(tasks)
	}
	if limit <= edit.MemoryLimit {
		edit.MemoryLimit = 0
		return edit
	}
	edit.changes = []job.Change{{Option: "-M", Value: s.literal("mem", edit.MemoryLimit)}}
	return edit
}

func (s *Search) fitsWith(resource string, most amount.Amount) bool {
	lowered := s.choice().Edited(func(t *engine.Term) {
		t.Needs = slices.Clone(t.Needs)
		if own := t.Need(resource); own != nil {
			own.Amount = min(own.Amount, most)
		}
	})
	return s.of.World.Fits(s.job.WithoutHolds().Only(lowered), 0)
}

// largestAmount bisects in whole MB, or in GB from 16 GB up. Where a coarse step finds
// nothing, it searches again below that step.
func (s *Search) largestAmount(need *engine.Need) amount.Amount {
	const finestInGB = 16
	fits := func(a amount.Amount) bool { return s.fitsWith(need.Resource, a) }
	for top := s.ceiling(need); top >= amount.One; {
		step := s.step(need, top)
		steps := top.Times(step)
		if highest := amount.Amount(steps) * step; highest < need.Amount && fits(highest) {
			return highest
		}
		n := sort.Search(steps-1, func(n int) bool { return !fits(amount.Amount(n+1) * step) })
		if n > 0 && (step != amount.GB || n >= finestInGB) {
			return amount.Amount(n) * step
		}
		top = amount.Amount(n+1)*step - amount.One
	}
	return 0
}

// ceiling is the amount above which not even the best host holds a part.
func (s *Search) ceiling(need *engine.Need) amount.Amount {
	t := s.choice().Terms[0]
	if need.Pooled || t.Need(need.Resource) == nil {
		return need.Amount
	}
	free, _ := diagnose.Subject{World: s.of.World, Job: s.job}.LargestFree(t, need.Resource)
	if need.Per == engine.PerTask {
		free /= amount.Amount(t.Part())
	}
	return min(need.Amount, free)
}

// step is about a hundredth of top on a large table, as each probe is a pass over the hosts.
func (s *Search) step(need *engine.Need, top amount.Amount) amount.Amount {
	const largeTable, mostSteps = 1000, 128
	c := s.of.World.Cluster
	step := amount.One
	for c.Len() > largeTable && top/step > mostSteps && step < amount.TB {
		step *= 2
	}
	if top >= 16*amount.GB && c.Size(need.Resource) {
		step = max(step, amount.GB)
	}
	return step
}

// settingItem is the edit that puts an entry into rusage, in place of the job's own or over an inherited one.
func (s *Search) settingItem(edit Edit, item resreq.Item) Edit {
	inherited := resreq.Find(s.of.Written.Request.Items(), item.Name) < 0
	return edit.onSections(func(s *resreq.Sections) {
		var branch []resreq.Item
		if s.Usage != nil {
			branch = slices.Clone(s.Usage.Branches[0])
		}
		if i := resreq.Find(branch, item.Name); i >= 0 {
			branch[i] = item
		} else if inherited {
			branch = append(branch, item)
		}
		s.Usage = nil
		if slices.ContainsFunc(branch, func(i resreq.Item) bool { return !i.Qualifies() }) {
			s.Usage = &resreq.Usage{Branches: [][]resreq.Item{branch}}
		}
	})
}

// gpuOption is the value of -gpu with one entry changed.
func gpuOption(items []resreq.Item, changed resreq.Item) string {
	items = slices.Clone(items)
	items[resreq.Find(items, changed.Name)] = changed
	return resreq.GPUText(items)
}
