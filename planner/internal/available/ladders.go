package available

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file has the forms in which each measure is asked for.

func (q *Queue) newLadders() (ladders [Measures][]*ladder) {
	own := q.Written.Request
	onOneHost := withSpan(own, &resreq.Span{MaxHosts: 1})
	allSlots, mostSlots := q.installed("slots", amount.One)
	ladders[Tasks] = []*ladder{q.ofTasks(own, allSlots)}
	ladders[OneHost] = []*ladder{q.ofTasks(onOneHost, mostSlots)}
	ladders[WholeHosts] = q.ofWholeHosts()

	// Memory and GPUs are for one task, unless the queue takes no job that small.
	small := withSpan(own, nil)
	tasks := max(1, q.counts(small, 1).Min())
	if tasks > 1 {
		small = onOneHost
	}
	ladders[Memory] = q.ofMemory(tasks, small)
	ladders[GPUs] = q.ofGPUs(tasks, small)
	return ladders
}

// installed is the sum of a resource over the hosts that tell it, and the most on one, in some unit.
func (q *Question) installed(name string, unit amount.Amount) (sum, most int) {
	c := q.Site.Cluster
	column := c.Resources[name]
	for host := 0; column != nil && host < c.Len(); host++ {
		has := max(column.TotalAt(host).Or(0), column.FreeAt(host).Or(0))
		if has < amount.Unbounded() {
			sum, most = min(amount.MaxTasks/2, sum+has.Times(unit)), max(most, has.Times(unit))
		}
	}
	return sum, min(most, amount.MaxTasks/2)
}

// counts lists the task counts that the queue takes under a request, up to the first above a ceiling.
func (q *Queue) counts(request resreq.Request, ceiling int) (counts place.Counts) {
	j := q.variant(1, request).Job
	if j == nil || j.Choices == nil {
		return nil
	}
	low, high := 1, amount.MaxTasks
	for _, limit := range j.TaskLimits {
		low, high = max(low, limit.Min), min(high, limit.Max)
	}
	var layout place.Layout
	if len(j.Choices) == 1 {
		layout = j.Choices[0].Terms[0].Layout.Limited(j.InQueue.HostLimit)
	}
	counts = place.Allowed(low, high, layout, true)
	if sizes := j.InQueue.JobSizes; sizes != nil {
		counts = nil
		for _, size := range slices.Sorted(slices.Values(sizes)) {
			counts = append(counts, place.Allowed(size, size, layout, true)...)
		}
	}
	if within := counts.UpTo(ceiling).Len(); within < counts.Len() {
		return counts.UpTo(counts.At(within))
	}
	return counts
}

func (q *Queue) ofTasks(request resreq.Request, ceiling int) *ladder {
	ask := func(tasks int) Variant { return q.variant(tasks, request) }
	return &ladder{steps: q.counts(request, ceiling), ceiling: ceiling, job: ask}
}

// from is a ladder of every step from the lowest that the queue accepts, which may have a least size.
func from(ceiling int, ask func(step int) Variant) *ladder {
	accepted := 1
	for accepted <= ceiling && ask(accepted).Refusal != "" {
		accepted *= 2
	}
	if accepted > 1 && ask(accepted).Refusal != "" {
		return &ladder{}
	}
	lowest := 1 + sort.Search(accepted-1, func(i int) bool { return ask(i+1).Refusal == "" })
	return &ladder{steps: place.Between(lowest, max(lowest, ceiling+1)), ceiling: ceiling, job: ask}
}

// ofWholeHosts asks for all the slots of hosts of one size. Where the queue allows it, -x keeps other jobs off them,
// and lets larger hosts serve too.
func (q *Queue) ofWholeHosts() (ladders []*ladder) {
	exclusive := job.Change{Option: "-x", Value: "y"}
	hosts := q.Site.Cluster.Len()
	sizes := q.hostSizes()
	allowsExclusive := !q.Smallest.Job.InQueue.NoExclusive
	for i, size := range sizes {
		request := withSpan(q.Written.Request, &resreq.Span{Ptile: size})
		var more []job.Change
		switch {
		case allowsExclusive:
			more = []job.Change{exclusive}
		case i > 0 && q.Site.Policy.OpenProduct != "":
			// Those schedulers cannot select by maxslots.
			continue
		case i > 0:
			request = selecting(request, "maxslots=="+strconv.Itoa(size))
		}
		l := from(hosts, func(n int) Variant { return q.variant(n*size, request, more...) })
		if i == 0 || !allowsExclusive {
			l.hostSize = size
		}
		ladders = append(ladders, l)
	}
	if allowsExclusive && sizes != nil {
		// A limit, or the memory of that many tasks, may keep a job from filling a host.
		request := withSpan(q.Written.Request, &resreq.Span{Ptile: 1})
		l := from(hosts, func(n int) Variant { return q.variant(n, request, exclusive) })
		l.isLastResort = true
		ladders = append(ladders, l)
	}
	return ladders
}

// hostSizes lists the slots of the largest host that the job may use, and then those of the commonest others.
func (q *Queue) hostSizes() []int {
	const most = 4
	world, j := diagnose.Idle(q.Worlds.For(q.Smallest.Job), q.Smallest.Job)
	hostsOf := map[int]int{}
	for _, host := range world.Candidates(j, j.Valid()[0].Terms[0]).Usable {
		if slots := q.Site.Cluster.Slots().TotalAt(int(host)); slots >= amount.One && slots < amount.Unbounded() {
			hostsOf[slots.Whole()]++
		}
	}
	sizes := slices.Sorted(maps.Keys(hostsOf))
	slices.Reverse(sizes)
	if len(sizes) > most {
		slices.SortStableFunc(sizes[1:], func(a, b int) int { return hostsOf[b] - hostsOf[a] })
		sizes = sizes[:most]
		slices.SortFunc(sizes, func(a, b int) int { return b - a })
	}
	return sizes
}

// ofMemory drops -M, at which the job would be killed before it had used what it reserves.
func (q *Queue) ofMemory(tasks int, request resreq.Request) []*ladder {
	unit, takesUnits := q.Smallest.Job.Settings.Unit, q.Site.Policy.OpenProduct == ""
	step := amount.MB
	if !takesUnits {
		step = max(step, unit)
	}
	_, most := q.installed("mem", step)
	if most == 0 {
		return nil
	}
	l := from(most, func(steps int) Variant {
		size := amount.Amount(steps) * step
		written := strconv.Itoa(size.Times(unit))
		if takesUnits {
			written = exactly(size)
		}
		return q.variant(tasks, reserving(request, "mem", written), job.Change{Option: "-M"})
	})
	l.scale = step.Times(amount.MB)
	return []*ladder{l}
}

// exactly writes a whole number of MB.
func exactly(size amount.Amount) string {
	if gigabytes := size.Times(amount.GB); amount.Amount(gigabytes)*amount.GB == size {
		return strconv.Itoa(gigabytes) + "GB"
	}
	return strconv.Itoa(size.Times(amount.MB)) + "MB"
}

// ofGPUs changes the count where the user wrote it: in -R, or else in -gpu.
func (q *Queue) ofGPUs(tasks int, request resreq.Request) []*ladder {
	_, most := q.installed("gpus", amount.One)
	if most == 0 {
		return nil
	}
	items := request.Items()
	if inRequest := resreq.Find(items, "gpus"); inRequest >= 0 {
		return []*ladder{from(most, func(gpus int) Variant {
			return q.variant(tasks, reserving(request, items[inRequest].Name, strconv.Itoa(gpus)))
		})}
	}
	return []*ladder{from(most, func(gpus int) Variant {
		value := "num=" + strconv.Itoa(gpus)
		if at := resreq.Find(q.Written.GPU, "gpus"); at >= 0 {
			value = resreq.GPUText(withAmount(q.Written.GPU, q.Written.GPU[at].Name, strconv.Itoa(gpus)))
		}
		return q.variant(tasks, request, job.Change{Option: "-gpu", Value: value})
	})}
}

func edited(request resreq.Request, edit func(*resreq.Sections)) resreq.Request {
	if request.Alternatives == nil {
		request = resreq.Simple(resreq.Sections{})
	}
	return request.Map(func(s resreq.Sections) resreq.Sections {
		edit(&s)
		return s
	})
}

func withSpan(request resreq.Request, span *resreq.Span) resreq.Request {
	return edited(request, func(s *resreq.Sections) { s.Span = s.Span.Reshaped(span) })
}

func selecting(request resreq.Request, clause string) resreq.Request {
	text := source.Text{Value: "select[" + clause + "]"}
	added := resreq.Parse([]source.Text{text}, resreq.FromJob, &source.Report{}, nil).Clauses()
	return edited(request, func(s *resreq.Sections) {
		joined := *cmp.Or(s.Select, &resreq.Select{})
		joined.Clauses = slices.Concat(joined.Clauses, added)
		s.Select = &joined
	})
}

func reserving(request resreq.Request, name, written string) resreq.Request {
	return edited(request, func(s *resreq.Sections) {
		branches := [][]resreq.Item{nil}
		if s.Usage != nil {
			branches = slices.Clone(s.Usage.Branches)
		}
		for i := range branches {
			branches[i] = withAmount(branches[i], name, written)
		}
		s.Usage = &resreq.Usage{Branches: branches}
	})
}

// withAmount is a copy of some entries, with that of one resource set or added.
func withAmount(items []resreq.Item, name, written string) []resreq.Item {
	number, _ := resreq.ParseNumber(written)
	items = slices.Clone(items)
	at := resreq.Find(items, name)
	if at < 0 {
		return append(items, resreq.Item{Name: name, Phases: []resreq.Number{number}})
	}
	items[at].Phases = []resreq.Number{number}
	return items
}
