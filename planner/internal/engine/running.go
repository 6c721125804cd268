package engine

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file works out what running jobs hold beyond their slots.

// WithRequests is a workload in which each job also holds the memory, the GPUs and the pools of its request.
func WithRequests(workload []job.RunningJob, c *cluster.Cluster, set *settings.Settings) []job.RunningJob {
	if c == nil {
		return workload
	}
	type written struct{ request, gpu string }
	terms := map[written]*Term{}
	workload = slices.Clone(workload)
	for i := range workload {
		running := &workload[i]
		key := written{cmp.Or(running.CombinedText.Value, running.Option("-R")), running.Option("-gpu")}
		if (key == (written{}) && !running.HasRequest) || running.PerTask != nil {
			continue
		}
		if _, known := terms[key]; !known {
			terms[key] = termOf(key.request, key.gpu, c, set)
		}
		if t := terms[key]; t != nil {
			running.ShowsRequest = true
			running.Charges = slices.Concat(running.Charges, reservedBy(running, t, c))
		}
	}
	addReturns(workload, c)
	return workload
}

// termOf is nil unless the request can be read, and is the same for all the job's tasks.
func termOf(request, gpu string, c *cluster.Cluster, set *settings.Settings) *Term {
	var faults source.Report
	parsed := resreq.Parse([]source.Text{source.Verbatim(source.Job, 0, request)}, resreq.FromJob, &faults, nil)
	j := &Prepared{Settings: set}
	j.Written = &job.Job{}
	if gpu != "" {
		j.GPU = resreq.ParseGPU(source.Verbatim(source.Job, 0, gpu), &faults)
	}
	if _, simple := parsed.AsSimple(); faults.Failed() || !simple {
		return nil
	}
	return preparer{j, c}.term(parsed.Alternatives[0].Terms[0])
}

func reservedBy(running *job.RunningJob, t *Term, c *cluster.Cluster) []cluster.Charge {
	var parts []place.Part
	for _, on := range running.Allocations {
		if on.Host >= 0 {
			parts = append(parts, place.Part{Host: on.Host, Tasks: max(1, on.Slots/t.Cores)})
		}
	}
	// The slots come first, and the job has those already.
	return t.Charges(c, parts)[len(parts):]
}

// addReturns gives back what was requested, but no more than a host shows in use: most jobs use less than they ask for.
// With 8 GB in use by jobs that ask for 4 and 12, they give back 2 and 6.
func addReturns(workload []job.RunningJob, c *cluster.Cluster) {
	isReturned := func(charge cluster.Charge) bool {
		return charge.Resource != "slots" && charge.Host >= 0 &&
			c.Resources[charge.Resource].FreeAt(charge.Host).Known()
	}
	asked := map[string][]amount.Amount{}
	for i := range workload {
		for _, charge := range workload[i].Charges {
			if !isReturned(charge) {
				continue
			}
			if asked[charge.Resource] == nil {
				asked[charge.Resource] = make([]amount.Amount, c.Len())
			}
			asked[charge.Resource][charge.Host] += charge.Amount
		}
	}
	for i := range workload {
		running := &workload[i]
		for _, charge := range running.Charges {
			if !running.ShowsRequest || !isReturned(charge) {
				continue
			}
			column, allAsk := c.Resources[charge.Resource], asked[charge.Resource][charge.Host]
			inUse := max(0, column.TotalAt(charge.Host)-column.FreeAt(charge.Host)).Or(allAsk)
			returned := cluster.Release{Host: charge.Host, Resource: charge.Resource, Amount: charge.Amount}
			if inUse < allAsk {
				returned.Amount = amount.Scaled(float64(charge.Amount/allAsk), inUse)
			}
			running.Returns = append(slices.Clip(running.Returns), returned)
		}
	}
}
