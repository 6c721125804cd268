package explain

import (
	"fmt"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// stage is how far a host gets toward taking a part of the job.
type stage uint8

const (
	stageUnavailable stage = iota
	stageClosed
	stageNotListed
	stageNotInQueue
	stageNotSelected
	stageNotInUnit
	stageNotIdle
	stageNoSlots
	stageResource
	stageTooSmall
	stageTooBusy
	stageUsable
)

func (s stage) code() string {
	return [...]string{"unavailable", "closed", "not-listed", "not-listed", "select", "select", "exclusive", "slots", "resource", "span", "span", "usable"}[s]
}

// standing is a stage with what sets its hosts apart: a status, a clause or a
// need, by its index, and the part that they fall short of.
type standing struct {
	stage  stage
	term   uint8
	detail int32
	part   int32
}

// mostClauses bounds the clauses of select that are each tried on every host.
const mostClauses = 32

// survey sorts hosts by how they stand toward one choice.
type survey struct {
	cluster *cluster.Cluster
	job     *engine.Job
	terms   []surveyed
}

type surveyed struct {
	*engine.Term
	field   *engine.Field
	clauses []func(host int) bool
	part    int
	// leadless is the need that no usable host holds for the whole job, or -1.
	leadless int
}

func newSurvey(w *engine.World, j *engine.Job, choice *engine.Choice) *survey {
	s := &survey{cluster: w.Cluster, job: j}
	for _, term := range choice.Terms {
		t := surveyed{Term: term, field: w.Field(j, term), part: term.Part(), leadless: -1}
		for _, clause := range term.Query.Clauses[:min(len(term.Query.Clauses), mostClauses)] {
			t.clauses = append(t.clauses, match.Admits(clause, w.Cluster, j.Settings, &match.Gaps{}))
		}
		for i, need := range term.Needs {
			if need.Per == engine.PerJob && !need.Pooled && t.leadless < 0 && (t.part >= term.Counts.Min() || t.field.Room(t.field.Usable, term.Layout).Total() == 0) {
				t.leadless = i
			}
		}
		s.terms = append(s.terms, t)
	}
	return s
}

// of is a host's standing toward the term that it gets furthest with.
func (s *survey) of(host int) standing {
	best := s.toward(0, host)
	for term := 1; term < len(s.terms); term++ {
		if next := s.toward(term, host); next.stage > best.stage {
			best = next
		}
	}
	return best
}

func (s *survey) toward(term, host int) standing {
	t, c := &s.terms[term], s.cluster
	switch screened := t.field.Standings[host]; screened {
	case match.Candidate:
	case match.Unavailable, match.Closed:
		return standing{stage: stage(screened - match.Unavailable), detail: c.Status.Codes[host]}
	case match.NotSelected:
		clause := 0
		for clause < len(t.clauses) && t.clauses[clause](host) {
			clause++
		}
		return standing{stage: stageNotSelected, term: uint8(term), detail: int32(clause)}
	default:
		return standing{stage: stage(screened - match.Unavailable), term: uint8(term)}
	}
	part, fit := t.part, int(t.field.Fits[host])
	if t.Span.PtileVaries() {
		if ptile, _ := engine.PtileOn(c, t.Term, host); ptile > 0 {
			part = min(ptile, t.Counts.Min())
		}
	}
	found := standing{term: uint8(term), part: int32(part)}
	room, _ := c.Slots().Available(host)
	switch bySlots := room.Holds(amount.Of(t.Cores)); {
	case bySlots == 0:
		return standing{stage: stageNoSlots, term: uint8(term)}
	case fit < part && (bySlots >= part || fit == 0):
		found.stage, found.detail = stageResource, int32(t.field.Binding[host])-1
	case fit >= part && t.leadless >= 0 && !t.field.Leads[host]:
		found.stage, found.detail = stageResource, int32(t.leadless)
	case fit >= part:
		return standing{stage: stageUsable}
	case c.Slots().TotalAt(host) < amount.Of(part*t.Cores):
		found.stage = stageTooSmall
	default:
		found.stage = stageTooBusy
	}
	return found
}

// describe says what is true of each host with a standing, to follow "3 hosts",
// and what LSF prints for such a host.
func (s *survey) describe(st standing) (text, lsf string) {
	t, c := &s.terms[st.term], s.cluster
	switch st.stage {
	case stageUnavailable, stageClosed:
		status := c.Status.Values[st.detail]
		if text = st.stage.code(); !strings.EqualFold(status, text) {
			text += " (" + phrase.Clip(status) + ")"
		}
		return text, statusWording[strings.ToLower(status)]
	case stageNotListed:
		return "not named by -m", notListedWording
	case stageNotInQueue:
		return "not among the hosts of queue " + s.job.Queue, "Not usable to the queue"
	case stageNotSelected:
		return s.describeClause(t, int(st.detail))
	case stageNotInUnit:
		return "in no " + match.UnitName(t.Units), ""
	case stageNotIdle:
		if !t.Query.Exclusive {
			return "in a " + match.UnitName(t.Units) + " that runs a job", ""
		}
		return "running a job, while -x needs an empty host", exclusiveWording
	case stageNoSlots:
		if t.Cores > 1 {
			return fmt.Sprintf("short of the %d free slots that one task takes", t.Cores), affinityWording
		}
		return "full", fullWording
	case stageResource:
		return s.describeNeed(&t.Needs[st.detail], int(st.part))
	case stageTooSmall, stageTooBusy:
		slots := phrase.Count(int(st.part)*t.Cores, "slot")
		if text, lsf = "with fewer than "+freeSlots(c, int(st.part)*t.Cores), fewSlotsWording; st.stage == stageTooSmall {
			text, lsf = "too small for "+slots+", even when idle", spanningWording("processors", whose(spanOrigin(t.Term)))
		}
		if t.Layout.Block > 0 || t.Span == nil {
			lsf = ""
		}
		return text, lsf
	}
	return "able to take a part of the job", ""
}

func (s *survey) describeClause(t *surveyed, index int) (text, lsf string) {
	if index >= len(t.clauses) {
		return "ruled out by select", selectWording
	}
	clause := t.Query.Clauses[index]
	text = "ruled out by " + phrase.Clip(clause.String())
	name, value, _ := match.TextComparison(clause, s.cluster)
	switch queue := s.job.InQueue.Request; {
	case name == "type" && value == "local":
		return "not of the submitting host's type, " + s.job.Settings.LocalType, "Not the same type as the submission host"
	case clause.At.Input != source.Job && queue != nil && strings.Contains(queue.String(), clause.String()):
		return text + ", from the queue", "Queue's resource requirements not satisfied"
	}
	return text, selectWording
}

func (s *survey) describeNeed(need *engine.Need, part int) (text, lsf string) {
	switch {
	case need.Model != "":
		return "without a GPU of the model " + need.Model, ""
	case need.Pooled:
		text = "out of reach of enough " + need.Resource
	case s.cluster.Size(need.Resource):
		text = "short of " + noun(need.Resource) + " for " + product(s.cluster, need, part)
	default:
		text = "short of " + product(s.cluster, need, part)
	}
	return text, reservationWording(need.Resource)
}

func spanOrigin(t *engine.Term) resreq.Origin {
	if t.Span == nil {
		return resreq.Origin{}
	}
	return t.Span.Origin
}

func whose(origin resreq.Origin) string {
	if origin.Level == resreq.FromQueue {
		return "queue's"
	}
	return "job's"
}
