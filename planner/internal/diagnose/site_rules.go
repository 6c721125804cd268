package diagnose

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// hostLimit is the cause of a job that would fit but for limits on hosts.
// unlimited is the placement that it would then get.
func (s Subject) hostLimit(unlimited *engine.Attempt) Cause {
	limit := s.bindingHostLimit()
	t := s.Choice.Terms[0]
	found := s.cause(policy.PerHostLimited, t, source.Range{})
	found.Allowance = limit
	found.Resource = limit.Resource
	found.Host = s.RoomiestUnder(limit)
	found.Asked = unlimited.TakenUnder(limit, s.Cluster())
	if limit.Hosts.Each {
		found.Asked = t.AskedOn(limit, t.Part())
	}
	if need := t.Need(limit.Resource); need != nil {
		found.Need = need
		found.At = need.Item.At
	}
	return found
}

// bindingHostLimit is the first limit that keeps the job out by itself, else the one that lowers the most hosts.
func (s Subject) bindingHostLimit() policy.Allowance {
	const mostTried = 4
	limits := s.Job.HostAllowances
	for i := 0; len(limits) > 1 && i < min(len(limits), mostTried); i++ {
		only := s
		only.Job = s.Job.WithoutHostLimits()
		only.Job.HostAllowances = limits[i : i+1]
		if !only.fits() {
			return limits[i]
		}
	}
	candidates := s.Candidates(s.Choice.Terms[0])
	lowered := map[policy.Counter]int{}
	for host := range candidates.Fits {
		if limit := candidates.BindingLimit(host); limit != nil {
			lowered[limit.Counter]++
		}
	}
	return slices.MaxFunc(limits, func(a, b policy.Allowance) int { return lowered[a.Counter] - lowered[b.Counter] })
}

// RoomiestUnder is the candidate that a limit leaves the most: of those whose fit it sets, if any.
// It is -1 if the limit covers none.
func (s Subject) RoomiestUnder(limit policy.Allowance) int {
	candidates := s.Candidates(s.Choice.Terms[0])
	best, bestIsBound := -1, false
	for host := range candidates.Fits {
		if candidates.RuledOut(host) != nil || !limit.Covers(host) || !limit.AmountOn(host).Known() {
			continue
		}
		binding := candidates.BindingLimit(host)
		isBound := binding != nil && binding.Counter == limit.Counter
		if best < 0 || (isBound && !bestIsBound) ||
			(isBound == bestIsBound && limit.LeftOn(host) > limit.LeftOn(best)) {
			best, bestIsBound = host, isBound
		}
	}
	return best
}

// heldByLoad reports whether the job would fit but for load thresholds.
func (s Subject) heldByLoad() bool {
	return s.Choice.Terms[0].ThresholdResources(s.Cluster()) != nil && !s.fits() &&
		s.edited(func(t *engine.Term) { t.IgnoresLoad = true }).fits()
}

// load blames the threshold that rules out the most hosts.
func (s Subject) load() Cause {
	found := s.cause(Load, s.Choice.Terms[0], source.Range{})
	most := 0
	for _, group := range NewSurvey(s.World, s.Job, s.Choice).Groups() {
		if group.Code != engine.HostLoaded {
			continue
		}
		found.Exclusion.Reached += len(group.Hosts)
		if len(group.Hosts) > most {
			most = len(group.Hosts)
			found.Obstacle = *group.Rule
		}
	}
	found.Code = Load
	return found
}
