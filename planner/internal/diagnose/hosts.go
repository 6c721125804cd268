package diagnose

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// The codes of a candidate, by how much of the job it can take.
const (
	HostFull     job.Code = "host-full"
	HostLimited  job.Code = "host-limited"
	HostShort    job.Code = "host-short-of-resource"
	HostTooSmall job.Code = "host-too-small"
	HostTooBusy  job.Code = "host-too-busy"
	HostUsable   job.Code = "host-usable"
)

// hostCodes orders all that can be said of a host, from the furthest from use to the nearest.
var hostCodes = append(engine.FilterCodes(), HostFull, HostLimited, HostShort, HostTooSmall, HostTooBusy, HostUsable)

// CompareHostCodes is positive when a host with code a is nearer to being of use than one with b.
func CompareHostCodes(a, b job.Code) int {
	return slices.Index(hostCodes, a) - slices.Index(hostCodes, b)
}

// HostFinding is how far a host gets toward taking a part of the job. Hosts
// with equal findings form a group.
type HostFinding struct {
	Code job.Code
	// Term is the one that it gets furthest with. It is nil where that makes no difference.
	Term *engine.Term
	// Status is the code of a closed host's status.
	Status int32
	// Part is the tasks that the host falls short of, and Need what it lacks for them.
	Part int32
	Need *engine.Need
	// Clause is the condition that it fails, if that is one of FirstClauses.
	Clause *resreq.Expr
	// Rule is the threshold or the exclusive resource that rules it out, and Limit what lowers its fit.
	Rule  *engine.Obstacle
	Limit *policy.Allowance
}

// Lack is the resource that the host is short of, and how much of it a part takes.
func (f HostFinding) Lack() (resource string, needed amount.Amount) {
	switch {
	case f.Part == 0:
	case f.Need == nil:
		return "slots", amount.Of(int(f.Part) * f.Term.Cores)
	case f.Need.Model == "" && !f.Need.Pooled:
		return f.Need.Resource, f.Need.Charge(int(f.Part), 1)
	}
	return "", 0
}

// Survey tells how every host stands toward one choice.
type Survey struct {
	Cluster *cluster.Cluster
	Job     *engine.Prepared
	terms   []surveyedTerm
	slots   *cluster.Resource
}

type surveyedTerm struct {
	*engine.Term
	candidates *engine.Candidates
	part       int
	// firstHostNeed is a need for the whole job that every useful host must meet, or nil.
	firstHostNeed *engine.Need
}

// NewSurvey prepares a survey.
func NewSurvey(w *engine.World, j *engine.Prepared, choice *engine.Choice) *Survey {
	s := &Survey{Cluster: w.Cluster, Job: j, slots: w.Cluster.Slots()}
	for _, term := range choice.Terms {
		t := surveyedTerm{Term: term, candidates: w.Candidates(j, term), part: term.Part()}
		i := slices.IndexFunc(term.Needs, func(n engine.Need) bool { return n.Per == engine.PerJob && !n.Pooled })
		if i >= 0 && (t.part >= term.Counts.Min() || t.candidates.All(term.Layout).Total() == 0) {
			t.firstHostNeed = &term.Needs[i]
		}
		s.terms = append(s.terms, t)
	}
	return s
}

// Of is a host's finding for the term that it gets furthest with.
func (s *Survey) Of(host int) HostFinding {
	best := s.toward(&s.terms[0], host)
	for i := 1; i < len(s.terms); i++ {
		if next := s.toward(&s.terms[i], host); CompareHostCodes(next.Code, best.Code) > 0 {
			best = next
		}
	}
	return best
}

func (s *Survey) toward(t *surveyedTerm, host int) HostFinding {
	obstacle := t.candidates.RuledOut(host)
	switch {
	case obstacle == nil:
		return s.ofCandidate(t, host)
	case s.Cluster.States[host] > cluster.Full:
		return HostFinding{Code: obstacle.Code, Status: s.Cluster.Status.Codes[host]}
	case obstacle.Resource != "":
		return HostFinding{Code: obstacle.Code, Term: t.Term, Rule: obstacle}
	case slices.Contains(FirstClauses(t.Term), obstacle.Clause):
		return HostFinding{Code: obstacle.Code, Term: t.Term, Clause: obstacle.Clause}
	}
	return HostFinding{Code: obstacle.Code, Term: t.Term}
}

func (s *Survey) ofCandidate(t *surveyedTerm, host int) HostFinding {
	part := t.part
	if t.Span.PtileVaries() {
		if ptile, _ := engine.PtileOn(s.Cluster, t.Term, host); ptile > 0 {
			part = min(ptile, t.Counts.Min())
		}
	}
	fit := int(t.candidates.Fits[host])
	free, _ := s.slots.Available(host)
	bySlots := free.Times(amount.Of(t.Cores))
	found := HostFinding{Code: HostShort, Term: t.Term, Part: int32(part)}
	switch {
	case bySlots == 0:
		return HostFinding{Code: HostFull, Term: t.Term}
	case t.candidates.BindingLimit(host) != nil && fit < t.mostOnOneHost():
		return HostFinding{Code: HostLimited, Term: t.Term, Limit: t.candidates.BindingLimit(host)}
	case fit < part && t.candidates.BindingNeed(host) >= 0 && (bySlots >= part || fit == 0):
		found.Need = &t.Needs[t.candidates.BindingNeed(host)]
	case fit >= part && t.firstHostNeed != nil && !t.candidates.Leads[host]:
		found.Need = t.firstHostNeed
	case fit >= part:
		return HostFinding{Code: HostUsable}
	case s.slots.TotalAt(host) < amount.Of(part*t.Cores):
		found.Code = HostTooSmall
	default:
		found.Code = HostTooBusy
	}
	return found
}

// mostOnOneHost is the most tasks that the term could use on a host. A limit that leaves that many is not in its way.
func (t *surveyedTerm) mostOnOneHost() int {
	if t.Layout.Ptile > 0 {
		return t.part
	}
	return min(t.Counts.Max(), cmp.Or(t.Layout.StripeCap, t.Counts.Max()))
}

// Room is the tasks that a host can take of a simple choice, and the resource or limit that sets that.
// It is 0 for a compound.
func (s *Survey) Room(host int) (tasks int, resource string) {
	if len(s.terms) > 1 {
		return 0, ""
	}
	t := &s.terms[0]
	if limit := t.candidates.BindingLimit(host); limit != nil {
		return int(t.candidates.Fits[host]), "limit " + limit.Name
	}
	if need := t.candidates.BindingNeed(host); need >= 0 {
		return int(t.candidates.Fits[host]), t.Needs[need].Resource
	}
	return int(t.candidates.Fits[host]), "slots"
}

// MostOn is the most tasks that a host can take of any term.
func (s *Survey) MostOn(host int) (tasks int) {
	for _, t := range s.terms {
		tasks = max(tasks, int(t.candidates.Fits[host]))
	}
	return tasks
}

// AlikeHosts is the hosts with one finding.
type AlikeHosts struct {
	HostFinding
	Hosts []int32
}

// Groups accounts for every host once, those furthest from use first.
func (s *Survey) Groups() (groups []AlikeHosts) {
	index := map[HostFinding]int32{}
	var sizes []int
	groupOf := make([]int32, s.Cluster.Len())
	// Most hosts are like an earlier one. This has the last host, counted from 1, with each number of free slots.
	var lastWith [256]int32
	for host := range groupOf {
		last := &lastWith[uint8(s.slots.FreeAt(host).Whole())]
		if *last > 0 && s.alike(host, int(*last-1)) {
			groupOf[host] = groupOf[*last-1]
		} else {
			finding := s.Of(host)
			if _, seen := index[finding]; !seen {
				index[finding] = int32(len(groups))
				groups = append(groups, AlikeHosts{HostFinding: finding})
				sizes = append(sizes, 0)
			}
			groupOf[host] = index[finding]
		}
		*last = int32(host + 1)
		sizes[groupOf[host]]++
	}
	for i := range groups {
		groups[i].Hosts = make([]int32, 0, sizes[i])
	}
	for host, i := range groupOf {
		groups[i].Hosts = append(groups[i].Hosts, int32(host))
	}
	slices.SortStableFunc(groups, func(a, b AlikeHosts) int { return CompareHostCodes(a.Code, b.Code) })
	return groups
}

// alike reports whether two hosts agree in all that a finding is made from.
func (s *Survey) alike(a, b int) bool {
	for i := range s.terms {
		if t := &s.terms[i]; t.Span.PtileVaries() || !t.candidates.Alike(a, b) {
			return false
		}
	}
	free, total := s.slots.Free, s.slots.Total
	return free != nil && free[a] == free[b] && (total == nil || total[a] == total[b]) &&
		s.Cluster.Status.Codes[a] == s.Cluster.Status.Codes[b]
}
