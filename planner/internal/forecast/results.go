package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/result"
)

// Forecast is what a simulation found.
type Forecast struct {
	// Jobs are in the order of the submissions.
	Jobs []Outcome
	// Holes is nil where the hosts' slots are not known.
	Holes   *Holes
	Assumed Assumed
	Gaps    job.Gaps
	// Stopped is set when it reached its limit of work, and PlacementsCut when later jobs have no Parts.
	Stopped, PlacementsCut bool
	// Reached is the moment of its last cycle.
	Reached clock.Seconds
	// LeftOut counts the pending jobs whose request is not known.
	LeftOut int
	// MostBookings is set when some job could not book, as that many did.
	MostBookings int

	sim   *simulation
	spent int
}

// Outcome is what becomes of one job.
type Outcome struct {
	Name       string
	Submission *Submission
	// Verdict and Reason are those of the first cycle.
	Verdict result.Verdict
	Reason  *result.Reason
	// NoStart is set on a job that is accepted and has no time.
	Timing
	NoStart      *NoStart
	End          clock.Seconds
	Tasks, Hosts int
	Parts        []place.Part
	Queue        string

	Booked bool
	// OvertakenBy is a later, narrower job that started first.
	OvertakenBy string
	// Windows are the run limits under which it would have delayed no booking in the first cycle.
	Windows []clock.Seconds
}

// Holes is the room that the first cycle leaves: the free slots, the most on one host, and the idle hosts.
type Holes struct{ Free, Largest, Idle int }

// Assumed is what one forecast takes for granted, beyond what all do.
type Assumed struct {
	// UnaccountedSlots are in use, and no job of the workload gives them back.
	UnaccountedSlots int

	Estimates, MemoryInStep, JobsSucceed, NoClock bool
	// Books, Gathers and Fairshare are set where some job does, or is under it.
	Books, Gathers, Fairshare bool
	// NotSimulated names the policies of the site that the forecast does not follow.
	NotSimulated []string
	// NeverReturned names what jobs ask for, and no job of the workload says it holds.
	NeverReturned []string
}

func (sim *simulation) forecast() *Forecast {
	f := &Forecast{sim: sim, Holes: sim.afterFirstCycle, Assumed: sim.assumed()}
	f.Stopped = sim.exhausted() && len(sim.classes) > 0
	f.PlacementsCut = sim.listed > sim.Bounds.Parts()
	if sim.bookingsRanOut {
		f.MostBookings = mostBookings
	}
	f.Reached, f.LeftOut = sim.now, sim.withoutRequest()
	noStarts := map[*class]*NoStart{}
	for _, c := range sim.classes {
		noStarts[c] = sim.whyNoStart(c)
	}
	f.Jobs = make([]Outcome, len(sim.jobs))
	for i, overtaker := range sim.overtakers() {
		f.Jobs[i] = sim.jobs[i].outcome()
		f.Jobs[i].OvertakenBy = overtaker
		if !sim.jobs[i].started {
			f.Jobs[i].NoStart = noStarts[sim.jobs[i].class]
		}
	}
	f.Gaps = sim.gaps.With(job.NotInTable, sim.guessed...)
	for _, route := range sim.firstRoutes() {
		f.Gaps = f.Gaps.Join(route.Gaps)
	}
	return f
}

// firstRoutes lists the first route of each submission, once for those that share it.
func (in *Input) firstRoutes() (routes []*engine.Prepared) {
	for _, s := range in.Submissions {
		if s.Routes != nil {
			routes = append(routes, s.Routes[0])
		}
	}
	return phrase.Unique(routes)
}

func (t *simJob) outcome() Outcome {
	o := Outcome{Name: t.name, Submission: t.submission, Timing: NoTiming, End: clock.Never}
	if t.class == nil {
		o.Verdict = result.Rejected
		if t.submission.Unreadable {
			o.Verdict = result.Invalid
		}
		o.Reason = t.submission.Refusal
		return o
	}
	o.Verdict = result.Pends
	o.Reason = t.reason
	o.Queue = t.class.routes[0].Queue
	o.Booked = t.booked
	o.Windows = t.windows
	if !t.started {
		return o
	}
	o.Start, o.End = t.start, t.end
	o.Tasks, o.Hosts = t.tasks, t.hosts
	o.Parts = t.parts
	o.Queue = t.queue
	o.Backfilled = t.backfilled
	if t.start == 0 && t.reason == nil {
		o.Verdict = result.Fits
	}
	return o
}

// overtakers names, for each job that waits without reserving, a later and
// narrower job that started before it.
func (sim *simulation) overtakers() []string {
	names := make([]string, len(sim.jobs))
	var earliest *simJob
	for i := range slices.Backward(sim.jobs) {
		t := &sim.jobs[i]
		if earliest != nil && t.overtakenBy(earliest) {
			names[t.index] = earliest.name
		}
		if t.started && (earliest == nil || t.start < earliest.start ||
			(t.start == earliest.start && t.tasks <= earliest.tasks)) {
			earliest = t
		}
	}
	return names
}

func (t *simJob) overtakenBy(later *simJob) bool {
	switch {
	case t.class == nil || t.class.keepsRoom() || !t.class.isPassedOver():
		return false
	case t.started:
		return later.start < t.start && later.tasks < t.tasks && sharesHosts(t, later)
	}
	lacksSlots := t.reason != nil && t.reason.Code == string(diagnose.Slots)
	return lacksSlots && later.end >= clock.Never && later.class.leastSlots < t.class.leastSlots
}

// isPassedOver is false where the order of a share tree, and not its size, may be what keeps a job back.
func (c *class) isPassedOver() bool { return c.account == nil || c.account.tree == nil }

func sharesHosts(a, b *simJob) bool {
	hosts := make(map[int]bool, len(a.parts))
	for _, part := range a.parts {
		hosts[part.Host] = true
	}
	for _, part := range b.parts {
		if hosts[part.Host] {
			return true
		}
	}
	return false
}

// assumed lists what this forecast takes for granted beyond the usual.
func (sim *simulation) assumed() Assumed {
	a := Assumed{UnaccountedSlots: sim.unaccounted(), MemoryInStep: sim.memoryInStep}
	a.JobsSucceed = len(sim.dependants) > 0
	a.NotSimulated = slices.Clone(sim.Policy.NotSimulated)
	var asked []string
	for _, route := range sim.firstRoutes() {
		a.Estimates = a.Estimates || route.Estimate > 0
		a.Books = a.Books || route.Books
		a.Gathers = a.Gathers || route.Gathers()
		a.Fairshare = a.Fairshare || (sim.IsLSF && route.InQueue.Fairshare != nil)
		a.NotSimulated = append(a.NotSimulated, route.InQueue.NotSimulated...)
		asked = append(asked, reservedBy(route)...)
		for _, hold := range route.Holds() {
			a.NoClock = a.NoClock || (hold.ClearedBy == engine.Time && hold.Until == 0)
		}
	}
	a.NotSimulated = phrase.Unique(a.NotSimulated)
	for _, resource := range phrase.Unique(asked) {
		if sim.heldByNobody(resource) {
			a.NeverReturned = append(a.NeverReturned, resource)
		}
	}
	return a
}

func reservedBy(j *engine.Prepared) (resources []string) {
	for _, choice := range j.Valid() {
		for _, term := range choice.Terms {
			for _, need := range term.Needs {
				resources = append(resources, need.Resource)
			}
		}
	}
	return resources
}

// heldByNobody reports a resource that may be in use, and that no job of the workload says it holds.
func (sim *simulation) heldByNobody(resource string) bool {
	holds := func(running job.RunningJob) bool { return running.Total(resource) > 0 }
	if resource == "slots" || resource == "mem" || len(sim.Workload) == 0 || slices.ContainsFunc(sim.Workload, holds) {
		return false
	}
	if !sim.changes(resource) {
		return sim.table.HasPool(resource)
	}
	column := sim.table.Resources[resource]
	for host := range sim.table.Names {
		if column.FreeAt(host) != column.TotalAt(host) {
			return true
		}
	}
	return false
}

// unaccounted is the slots in use now that no job with a time left gives back.
func (sim *simulation) unaccounted() (slots int) {
	for host := range sim.table.Names {
		if held := sim.table.Slots().TotalAt(host) - sim.opening[host]; held > 0 && sim.usable(host) {
			slots += held.Whole()
		}
	}
	for _, running := range sim.Workload {
		for _, release := range running.Returns {
			if running.End < clock.Never && release.Resource == "slots" && sim.usable(release.Host) {
				slots -= release.Amount.Whole()
			}
		}
	}
	return slots
}
