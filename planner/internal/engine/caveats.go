package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

// Caveats lists what a decision passed without being able to check it. It depends on the placement, where there is one.
// d is nil where nothing was decided.
func (s *Site) Caveats(j *Prepared, d *Decision) job.Gaps {
	if d == nil {
		return j.Gaps
	}
	gaps := d.Gaps().Join(j.Gaps)
	a := d.Lead()
	for _, limit := range j.Allowances {
		binds := slices.ContainsFunc(a.Obstacles, func(o Obstacle) bool { return o.Allowance.Counter == limit.Counter })
		if limit.AtLeast && !binds {
			gap := job.Gap{Kind: job.LimitUse, Name: "limit " + limit.Name}
			if limit.OfProject() {
				gap.Called = "the share of project " + limit.Owner
			}
			gaps = gaps.Join(job.Gaps{gap})
		}
	}
	parts := a.Parts()
	for _, limit := range j.HostAllowances {
		if slices.ContainsFunc(parts, func(p place.Part) bool { return !limit.AmountOn(p.Host).Known() }) {
			gaps = gaps.With(job.LimitNotApplied, "limit "+limit.Name)
		} else if limit.AtLeast && slices.ContainsFunc(parts, func(p place.Part) bool {
			return s.mayHoldMore(limit, p.Host)
		}) {
			gaps = gaps.With(job.LimitUse, "limit "+limit.Name)
		}
	}
	if j.AdvanceReservation == "" && s.onHosts(s.uncheckedReservations(j), parts) {
		gaps = gaps.With(job.OthersReservation, "reservation")
	}
	if s.OnBusyGPUs(j, a) {
		gaps = gaps.With(job.GPUSharing, result.GPUSharing)
	}
	return gaps
}

// mayHoldMore reports whether jobs that the paste does not show may count against a limit as a host sees it.
func (s *Site) mayHoldMore(limit policy.Allowance, host int) bool {
	runs, known := s.Cluster.RunsJob(host)
	return limit.Covers(host) && (runs || !known || !limit.Hosts.Each)
}

func (s *Site) onHosts(names []string, parts []place.Part) bool {
	reserved := match.Lists{}.Resolve(names, s.Cluster)
	return reserved != nil && slices.ContainsFunc(parts, func(p place.Part) bool { return reserved.Admits(p.Host) })
}

// OnBusyGPUs reports a placement that would share a GPU whose holder may not allow that.
func (s *Site) OnBusyGPUs(j *Prepared, a *Attempt) bool {
	c := s.Cluster
	if !j.SharesGPUs(c) || c.SharingKnown || a.Parts() == nil {
		return false
	}
	return slices.ContainsFunc(a.Charges(c), func(charge cluster.Charge) bool {
		return charge.Resource == "gpus" && charge.Host >= 0 && charge.Amount > c.Resources["gpus"].FreeAt(charge.Host)
	})
}
