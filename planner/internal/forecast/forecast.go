// Package forecast simulates scheduling cycles: queue priority, fairshare,
// reservation and backfill. It is event-driven and deterministic, and every
// placement in it comes from the engine.
package forecast

import (
	"slices"
	"sort"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// MaxJobs is the most jobs in a forecast, array elements included.
const MaxJobs = 50_000

// Budgets of work, in visits to a host. They bound the time without a clock, so
// that a forecast cut short is still the same on every machine.
const (
	fullBudget   = 600_000_000
	singleBudget = 20_000_000
)

// Input is what a forecast runs on.
type Input struct {
	Cluster     *cluster.Cluster
	Policy      *policy.Policy
	Limits      *policy.Limits
	Workload    []cluster.RunningJob
	Submissions []*Submission
	Texts       *source.Texts
	// Progress, if set, hears after each cycle how many jobs have started.
	Progress func(started, jobs int)
}

// Submission is one line of the job text.
type Submission struct {
	Name string
	// Routes is nil for a rejected submission, which has a Refusal.
	Routes  []*engine.Job
	Refusal *result.Reason
	// Vary gives the submission with one option changed, and the job text that
	// has the change. Either may be missing.
	Vary func(job.Change) (routes []*engine.Job, text string)
}

// Size is the number of jobs that a submission stands for.
func (s *Submission) Size() int {
	if s.Routes == nil || s.Routes[0].Array == nil {
		return 1
	}
	return s.Routes[0].Array.Size()
}

func (s *Submission) names() (names []string) {
	if s.Routes == nil || s.Routes[0].Array == nil {
		return []string{s.Name}
	}
	for _, run := range s.Routes[0].Array.Runs {
		for index := run.First; index <= run.Last; index += max(1, run.Step) {
			names = append(names, s.Name+"["+strconv.Itoa(index)+"]")
		}
	}
	return names
}

func newSimulation(in *Input, a *accounts, budget int) *simulation {
	sim := &simulation{
		Input: in, accounts: a, budget: budget, projects: map[string]*usage{}, fixedOrders: map[string][]int32{},
		state: a.newState(), ahead: a.newState(), window: a.newState(),
	}
	for i := range in.Workload {
		if running := &in.Workload[i]; running.TimeLeft >= 0 {
			sim.running = append(sim.running, &lease{end: running.TimeLeft, hold: a.holdOfRunning(running)})
		}
	}
	sort.SliceStable(sim.running, func(i, j int) bool { return sim.running[i].end > sim.running[j].end })
	classes := map[string]*class{}
	for serial, s := range in.Submissions {
		var c *class
		if s.Routes != nil {
			key := classKey(s, serial)
			if classes[key] == nil {
				classes[key] = sim.newClass(s)
				sim.classes = append(sim.classes, classes[key])
			}
			c = classes[key]
		}
		for _, name := range s.names() {
			t := &task{index: len(sim.tasks), name: name, submission: s, class: c}
			if sim.tasks = append(sim.tasks, t); c != nil {
				t.runLimit, c.waiting = s.Routes[0].Written.RunLimit, append(c.waiting, t)
			}
		}
	}
	for _, past := range in.Policy.PastUse {
		if u := sim.projects[past.Project]; u != nil {
			u.slotHours += float64(past.SlotHours * sim.fade(past.Age))
		}
	}
	return sim
}

// Run simulates the submissions, and fills in the jobs of f.
func Run(in *Input, f *result.Forecast, report *source.Report) {
	sim := newSimulation(in, newAccounts(in), fullBudget)
	sim.explains = true
	sim.run(func() bool { return false })
	stopped := sim.exhausted() && len(sim.classes) > 0
	explain.ForecastBounds(report, stopped, phrase.If(sim.bookingsRanOut, mostBookings, 0))

	overtakers := sim.overtakers()
	for i, t := range sim.tasks {
		j := t.result(in.Cluster)
		j.Text = explain.JobText(&j, explain.Fate{OvertakenBy: overtakers[i], Unfinished: stopped})
		f.Jobs = append(f.Jobs, j)
	}
	if !stopped {
		sim.advise(f.Jobs)
	}
	f.Running, f.Holes, f.Assumptions = runningJobs(in), sim.afterFirstCycle, explain.Assumptions(sim.unaccounted())
	f.Unchecked = slices.Concat(sim.gaps, sim.guessed)
	for _, s := range in.Submissions {
		if s.Routes != nil {
			f.Unchecked = append(f.Unchecked, s.Routes[0].Unchecked...)
		}
	}
	f.Unchecked = phrase.Unique(f.Unchecked)
}

// EarliestStart is when a lone job would start, if the workload's times say so.
func EarliestStart(in *Input) (start int64, known bool) {
	if !slices.ContainsFunc(in.Workload, func(j cluster.RunningJob) bool { return j.TimeLeft >= 0 }) {
		return 0, false
	}
	sim := newSimulation(in, newAccounts(in), singleBudget)
	first := sim.tasks[0]
	sim.run(func() bool { return first.started })
	return first.start, first.started
}

func (t *task) result(c *cluster.Cluster) result.ForecastJob {
	if t.class == nil {
		return result.ForecastJob{Name: t.name, Verdict: result.Rejected, Reason: t.submission.Refusal}
	}
	j := result.ForecastJob{Name: t.name, Verdict: result.Pends, Reason: t.reason, Queue: t.class.routes[0].Queue, Booked: t.booked}
	if !t.started {
		return j
	}
	j.Start, j.Tasks, j.Placement, j.Queue, j.Backfilled = &t.start, t.tasks, explain.Placement(c, t.parts), t.queue, t.backfilled
	if t.end < forever {
		j.End = &t.end
	}
	if t.start == 0 && t.reason == nil {
		j.Verdict = result.Fits
	}
	return j
}

// overtakers names, for each job that waits without reserving, a later and
// narrower job that started before it.
func (sim *simulation) overtakers() []string {
	names := make([]string, len(sim.tasks))
	var earliest *task
	for _, t := range slices.Backward(sim.tasks) {
		if t.started && earliest != nil && !t.class.reserves && earliest.start < t.start && earliest.tasks < t.tasks && sharesHosts(t, earliest) {
			names[t.index] = earliest.name
		} else if !t.started && t.class != nil && earliest != nil && earliest.end >= forever && !t.class.reserves && earliest.class.leastSlots < t.class.leastSlots && t.reason != nil && t.reason.Code == "slots" {
			names[t.index] = earliest.name
		}
		if t.started && (earliest == nil || t.start < earliest.start || (t.start == earliest.start && t.tasks <= earliest.tasks)) {
			earliest = t
		}
	}
	return names
}

func sharesHosts(a, b *task) bool {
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

// unaccounted is the slots in use now that no job with a time left gives back.
func (sim *simulation) unaccounted() (slots int) {
	for host := range sim.table.Names {
		if held := sim.table.Slots().TotalAt(host) - sim.opening[host]; held > 0 && sim.usable(host) {
			slots += held.Whole()
		}
	}
	for _, running := range sim.Workload {
		for _, release := range running.Returns {
			if running.TimeLeft >= 0 && release.Resource == "slots" && sim.usable(release.Host) {
				slots -= release.Amount.Whole()
			}
		}
	}
	return slots
}

func runningJobs(in *Input) (list []result.RunningJob) {
	for _, running := range in.Workload {
		shown := result.RunningJob{Name: running.Name, Placement: []result.Part{}}
		if end := running.TimeLeft; end >= 0 {
			shown.End = &end
		}
		for _, holding := range running.Holdings {
			if holding.Host >= 0 {
				shown.Placement = append(shown.Placement, result.Part{Host: in.Cluster.Names[holding.Host], Tasks: holding.Slots})
			}
		}
		list = append(list, shown)
	}
	return list
}
