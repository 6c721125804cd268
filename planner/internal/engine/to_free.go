package engine

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// releases finds what hosts must give back for the job to fit, given the world
// in which all jobs have ended. Whatever it returns was planned again and fits.
// It is the fewest slots possible wherever place.Cheapest is exact and no cu or
// compound is involved. ok is false when freeing hosts does not do it.
func (w *World) releases(j *Prepared, idle *World) (releases []cluster.Release, ok bool) {
	if w.Fits(j, 0) {
		return nil, true
	}
	r := releaser{now: w, idle: idle, job: j}
	var proposals [][]cluster.Release
	for _, choice := range j.Valid() {
		proposals = append(proposals, r.proposals(choice.Exactly(choice.Counts.Min()))...)
	}
	slices.SortStableFunc(proposals, func(a, b []cluster.Release) int {
		switch {
		case cheaper(a, b):
			return -1
		case cheaper(b, a):
			return 1
		}
		return 0
	})
	const mostTried = 6
	for _, proposal := range proposals[:min(len(proposals), mostTried)] {
		if r.suffices(proposal) {
			return r.trimmed(proposal), true
		}
	}
	// A heuristic that walks the hosts in order may need hosts freed that the job does not use.
	var everything []cluster.Release
	for host := range w.Cluster.Names {
		everything = append(everything, r.everythingOn(host, j.Resources(w.Cluster))...)
	}
	if len(everything) <= mostToTrim && r.suffices(everything) {
		return r.shrunk(everything, func(cluster.Release) bool { return true }), true
	}
	return nil, false
}

// mostToTrim bounds the releases that are each tried smaller, at a plan a try.
const mostToTrim = 64

type releaser struct {
	now, idle *World
	job       *Prepared
}

func cheaper(a, b []cluster.Release) bool {
	cost := func(releases []cluster.Release) (slots, rest amount.Amount) {
		for _, release := range releases {
			if release.Resource == "slots" {
				slots += release.Amount
			} else {
				rest += release.Amount
			}
		}
		return slots, rest
	}
	slotsA, restA := cost(a)
	slotsB, restB := cost(b)
	return slotsA < slotsB || (slotsA == slotsB && restA < restB)
}

func (r releaser) suffices(releases []cluster.Release) bool {
	after := World{Cluster: r.now.Cluster.Released(releases)}
	released := func(resource string) bool {
		return slices.ContainsFunc(releases, func(release cluster.Release) bool { return release.Resource == resource })
	}
	if !r.job.OrderMoves(released) {
		after.Orders = r.now.Orders
	}
	return after.Fits(r.job, 0)
}

// proposals lists releases for the cheapest placement in each group of hosts,
// and for the placement that the job gets on idle hosts.
func (r releaser) proposals(choice *Choice) (all [][]cluster.Release) {
	attempt := r.idle.Decide(r.job.Only(choice), 0).Winner
	if attempt == nil {
		return nil
	}
	if attempt.Terms != nil {
		var releases []cluster.Release
		for i, term := range choice.Terms {
			releases = append(releases, r.toHold(term, attempt.Terms[i].Parts())...)
		}
		return [][]cluster.Release{releases}
	}
	term := choice.Terms[0]
	s := r.idle.newSearch(r.job, choice, 0)
	for _, scope := range r.scopes(s, term, attempt) {
		scope.Layout = scope.Layout.Limited(s.limits.budget(0, nil).hosts)
		if parts := r.cheapest(term, scope); parts != nil {
			all = append(all, r.toHold(term, parts))
		}
	}
	return append(all, r.toHold(term, attempt.Parts()))
}

func (r releaser) scopes(s *search, term *Term, attempt *Attempt) []Scope {
	units := term.Query.Units
	if units != nil && units.Max > 1 {
		return []Scope{attempt.Scope}
	}
	if units != nil && units.Max == 1 {
		oneUnit := *term
		oneUnit.Same = &resreq.Same{Names: []string{match.UnitName(units)}}
		if term.Same != nil {
			oneUnit.Same.Names = append(oneUnit.Same.Names, term.Same.Names...)
		}
		term = &oneUnit
	}
	return s.scopes(term, r.idle.Candidates(r.job, term).Usable)
}

func (r releaser) cheapest(term *Term, scope Scope) []place.Part {
	const mostLeads = 16
	now := r.now.Candidates(r.job, term)
	idle := r.idle.Candidates(r.job, term)
	slots := r.now.Cluster.Slots()
	offers := make([]place.Offer, len(scope.Hosts))
	var leads []int
	for i, host := range scope.Hosts {
		room, _ := slots.Available(int(host))
		offers[i] = place.Offer{Slots: room.Whole(), Now: int(now.Fits[host]), Most: int(idle.Fits[host])}
		if mustEmpty(term, now.RuledOut(int(host))) {
			// All its jobs must end, however few tasks it takes.
			whole, _ := r.idle.Cluster.Slots().Available(int(host))
			offers[i].Toll = whole.Whole() - room.Whole()
			offers[i].Slots = whole.Whole()
		}
		if idle.Leads != nil && idle.Leads[host] && len(leads) < mostLeads {
			leads = append(leads, i)
		}
	}
	if idle.Leads == nil {
		leads = []int{-1}
	}
	var best []place.Part
	for _, lead := range leads {
		parts := place.Cheapest(offers, scope.Counts.Min(), term.Cores, scope.Layout, lead)
		for i := range parts {
			isLead := parts[i].Host == lead
			parts[i].Host = int(scope.Hosts[parts[i].Host])
			if isLead {
				parts[0], parts[i] = parts[i], parts[0]
			}
		}
		if parts != nil && (best == nil || cheaper(r.toHold(term, parts), r.toHold(term, best))) {
			best = parts
		}
	}
	return best
}

// mustEmpty reports whether a host is of no use until every job on it has ended.
func mustEmpty(term *Term, obstacle *Obstacle) bool {
	return obstacle != nil && (obstacle.ClearedBy == HostEmptying || term.Query.Exclusive)
}

// toHold is what the hosts lack for the parts, with all that select may be waiting for.
func (r releaser) toHold(term *Term, parts []place.Part) (releases []cluster.Release) {
	c := r.now.Cluster
	now := r.now.Candidates(r.job, term)
	index := map[cluster.Release]int{}
	lack := func(release cluster.Release) {
		key := cluster.Release{Host: release.Host, Resource: release.Resource}
		if i, seen := index[key]; seen {
			releases[i].Amount = max(releases[i].Amount, release.Amount)
		} else if release.Amount > 0 {
			index[key] = len(releases)
			releases = append(releases, release)
		}
	}
	for _, charge := range term.Charges(c, parts) {
		if charge.Host >= 0 {
			room, _ := c.Resources[charge.Resource].Available(charge.Host)
			lack(cluster.Release{Host: charge.Host, Resource: charge.Resource, Amount: charge.Amount - room})
		}
	}
	selected := term.SelectsOn(c)
	for _, part := range parts {
		var whole []string
		if obstacle := now.RuledOut(part.Host); mustEmpty(term, obstacle) {
			whole = append([]string{"slots"}, selected...)
		} else if obstacle != nil {
			whole = selected
		}
		for _, release := range r.everythingOn(part.Host, whole) {
			lack(release)
		}
	}
	return releases
}

func (r releaser) everythingOn(host int, resources []string) (releases []cluster.Release) {
	for _, name := range resources {
		held := r.idle.Cluster.Resources[name].FreeAt(host) - r.now.Cluster.Resources[name].FreeAt(host)
		if held > 0 {
			releases = append(releases, cluster.Release{Host: host, Resource: name, Amount: held})
		}
	}
	return releases
}

// trimmed lowers what may be more than is needed: an amount freed whole for the
// sake of select, or one for a placement that was not chosen for its price.
func (r releaser) trimmed(releases []cluster.Release) []cluster.Release {
	if len(releases) > mostToTrim {
		return releases
	}
	return r.shrunk(releases, func(release cluster.Release) bool {
		return slices.ContainsFunc(r.job.Valid(), func(choice *Choice) bool {
			t := choice.Terms[0]
			walksFreely := slices.Contains(t.Heuristics, place.InOrder) && t.Layout.MaxHosts <= 1
			complete := walksFreely || slices.Contains(t.Heuristics, place.MinHosts)
			obstacle := r.now.Candidates(r.job, t).RuledOut(release.Host)
			freedWhole := obstacle != nil && obstacle.ClearedBy == JobsEnding
			return !complete || len(choice.Terms) > 1 || t.Units != nil || freedWhole
		})
	})
}

// shrunk bisects the chosen releases, one at a time, to the least whole amount
// that suffices. On a large table it stops early, as each step is a plan.
func (r releaser) shrunk(releases []cluster.Release, chosen func(cluster.Release) bool) []cluster.Release {
	const hostVisits = 1_000_000
	steps := hostVisits / r.now.Cluster.Len()
	for i, release := range releases {
		if !chosen(release) || steps < bits.Len(uint(release.Amount.Whole())) {
			continue
		}
		enough := sort.Search(release.Amount.Whole(), func(n int) bool {
			releases[i].Amount = amount.Of(n)
			steps--
			return r.suffices(releases)
		})
		releases[i].Amount = amount.Of(enough)
		if enough == release.Amount.Whole() {
			releases[i] = release
		}
	}
	return slices.DeleteFunc(releases, func(release cluster.Release) bool { return release.Amount == 0 })
}
