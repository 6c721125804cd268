package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

func (t *simJob) result(c *cluster.Cluster) result.ForecastJob {
	if t.class == nil {
		return result.ForecastJob{Name: t.name, Verdict: result.Rejected, Reason: t.submission.Refusal}
	}
	j := result.ForecastJob{Name: t.name, Verdict: result.Pends, Reason: t.reason, Queue: t.class.routes[0].Queue, Booked: t.booked}
	if !t.started {
		return j
	}
	j.Start = &t.start
	j.Tasks = t.tasks
	j.Hosts = t.hosts
	j.Placement = explain.Placement(c, t.parts)
	j.Queue = t.queue
	j.Backfilled = t.backfilled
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
	names := make([]string, len(sim.jobs))
	var earliest *simJob
	for _, t := range slices.Backward(sim.jobs) {
		if earliest != nil && t.overtakenBy(earliest) {
			names[t.index] = earliest.name
		}
		if t.started && (earliest == nil || t.start < earliest.start || (t.start == earliest.start && t.tasks <= earliest.tasks)) {
			earliest = t
		}
	}
	return names
}

func (t *simJob) overtakenBy(later *simJob) bool {
	switch {
	case t.class == nil || t.class.reserves:
		return false
	case t.started:
		return later.start < t.start && later.tasks < t.tasks && sharesHosts(t, later)
	}
	lacksSlots := t.reason != nil && t.reason.Code == string(diagnose.Slots)
	return lacksSlots && later.end >= forever && later.class.leastSlots < t.class.leastSlots
}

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
func (sim *simulation) assumed() explain.Assumed {
	a := explain.Assumed{UnaccountedSlots: sim.unaccounted(), MemoryInStep: sim.memoryInStep, JobsSucceed: sim.dependants != nil}
	var asked []string
	for _, s := range sim.Submissions {
		if s.Routes == nil {
			continue
		}
		a.Estimates = a.Estimates || s.Routes[0].Estimate > 0
		asked = phrase.Unique(append(asked, reservedBy(s.Routes[0])...))
		for _, hold := range s.Routes[0].Holds() {
			a.NoClock = a.NoClock || hold.ClearedBy == engine.Time
		}
	}
	for _, resource := range asked {
		if sim.heldByNobody(resource) {
			a.NeverReturned = append(a.NeverReturned, cluster.Noun(resource))
		}
	}
	return a
}

func reservedBy(j *engine.Job) (resources []string) {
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
	holds := func(running cluster.RunningJob) bool { return running.PerTask[resource] > 0 }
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
