package engine

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// This file applies limits that name hosts. One on each host lowers that host's
// fit, so spans, plans and ranges need no rule for it. One that several hosts
// share does too, and is then checked against the whole placement.

// needUnder is what the term takes of a limit's resource on a host, or nil.
func (t *Term) needUnder(limit policy.Allowance) *Need {
	need := t.Need(limit.Resource)
	switch {
	case need == nil || need.Tested:
		return nil
	case limit.Resource == policy.Jobs:
		// The job counts on every host that it touches.
		need.Per = PerHost
	}
	return need
}

// AskedOn is what that many tasks on one host count against a limit.
func (t *Term) AskedOn(limit policy.Allowance, tasks int) amount.Amount {
	if need := t.needUnder(limit); need != nil {
		return need.Charge(tasks, 1)
	}
	return 0
}

func (cs *Candidates) fitLimit(t *Term, index int) {
	limit := cs.limits[index]
	need := t.needUnder(limit)
	if need == nil {
		return
	}
	if need.Per == PerJob && cs.Leads == nil {
		cs.Leads = slices.Repeat([]bool{true}, len(cs.Fits))
	}
	for _, candidate := range cs.Hosts {
		host, before := int(candidate), cs.Fits[candidate]
		if before == 0 {
			continue
		}
		most := limit.LeftOn(host).Times(need.Amount)
		switch {
		case need.Per == PerJob:
			cs.Leads[host] = cs.Leads[host] && most > 0
		case most == 0 || (need.Per == PerTask && int32(most) < before):
			cs.lower(host, most, -(index + 1))
		}
	}
}

// BindingLimit is the limit that sets a host's fit, or nil.
func (cs *Candidates) BindingLimit(host int) *policy.Allowance {
	if cs.boundBy == nil || cs.boundBy[host] >= 0 {
		return nil
	}
	return &cs.limits[-cs.boundBy[host]-1]
}

// hostLimitsKey is equal for jobs under the same limits on hosts.
func (j *Prepared) hostLimitsKey() string {
	var key []byte
	for _, limit := range j.HostAllowances {
		key = fmt.Appendf(key, "\x00%p%q", limit.Limit, limit.Holder)
	}
	return string(key)
}

// sharedHostLimits lists the limits that a placement could exceed though every host keeps to its fit.
func (j *Prepared) sharedHostLimits() (shared []policy.Allowance) {
	for _, limit := range j.HostAllowances {
		if !limit.Hosts.Each && limit.Resource != policy.Jobs {
			shared = append(shared, limit)
		}
	}
	return shared
}

// TakenUnder is what an attempt's placement takes on the hosts that a limit covers.
func (a *Attempt) TakenUnder(limit policy.Allowance, c *cluster.Cluster) amount.Amount {
	return limit.Total(a.Charges(c))
}

func (s *search) overdraws(shared []policy.Allowance) bool {
	return s.Tasks > 0 && slices.ContainsFunc(shared, func(limit policy.Allowance) bool {
		return s.TakenUnder(limit, s.Cluster) > max(0, limit.Left())
	})
}

// placeUnderShared places the job, and if that takes too much of a shared limit,
// deals the limit out to its hosts and tries again.
func (s *search) placeUnderShared(candidates []*Candidates, shared []policy.Allowance) {
	s.mode &^= CountOnly
	s.place(candidates)
	if !s.overdraws(shared) {
		return
	}
	t := s.Choice.Terms[0]
	plain := !s.Choice.IsCompound() && t.Same == nil && t.Units == nil && !t.Span.PtileVaries()
	largestFirstIsBest := plain && len(shared) == 1 && t.Layout.MinHosts <= 1 &&
		!t.Layout.FullLast && candidates[0].Leads == nil
	dealt := make([]*Candidates, len(candidates))
	for i, term := range s.Choice.Terms {
		dealt[i] = candidates[i].dealt(term, shared)
	}
	s.Outcome = Outcome{}
	s.Terms = nil
	s.place(dealt)
	if s.overdraws(shared) {
		s.Outcome = Outcome{}
		s.Terms = nil
		largestFirstIsBest = false
	}
	s.Unproven = s.Unproven || !largestFirstIsBest
}

// dealt shares out what each limit has left, the largest hosts first. Under ptile=4,
// 10 slots left on hosts with 8 free each give them 4, 4 and 2.
func (cs *Candidates) dealt(t *Term, shared []policy.Allowance) *Candidates {
	dealt := *cs
	dealt.Fits = slices.Clone(cs.Fits)
	dealt.capacities = nil
	for _, limit := range shared {
		need := t.needUnder(limit)
		if need == nil || need.Per == PerJob {
			continue
		}
		left := limit.Left()
		for _, i := range place.BySize(dealt.fitsOf(cs.Usable)) {
			host := int(cs.Usable[i])
			if !limit.Covers(host) {
				continue
			}
			most := int(dealt.Fits[host])
			if times := left.Times(need.Amount); times == 0 || need.Per == PerTask {
				most = min(most, times)
			}
			most = usable(most, t.Layout)
			dealt.Fits[host] = int32(most)
			left -= need.Charge(most, min(1, most))
		}
	}
	dealt.Usable = slices.DeleteFunc(slices.Clone(cs.Usable), func(host int32) bool { return dealt.Fits[host] == 0 })
	return &dealt
}

// usable is the most of a fit that a layout can put on one host.
func usable(fit int, l place.Layout) int {
	if most := max(l.Ptile, l.StripeCap); most > 0 && !l.FullLast {
		fit = min(fit, most)
	}
	return fit - fit%max(1, l.Block)
}
