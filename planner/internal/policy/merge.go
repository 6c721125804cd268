package policy

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// The codes of what merging finds.
const (
	QueueRequestIgnored job.Code = "queue-request-ignored"
	CompoundIgnored     job.Code = "compound-ignored"
	AboveQueueUsage     job.Code = "queue-rusage"
)

// merge lays the job's request over the application's, and that over the queue's.
func (e *Effective) merge(application *Application, queue *Queue, s *settings.Settings) {
	if e.Listing != nil && e.Listing.Combined != nil {
		e.takeCombined()
		return
	}
	join := resreq.Sections.Over
	if s.Combine {
		join = combine
	}
	e.inherit(application.Request, "application "+application.Name, join)
	switch {
	case queue.Request == nil:
	case s.Combine:
		if queue.Reservable == nil {
			e.checkCeiling(queue, s)
		}
		e.inherit(queue.Request, "queue "+queue.Name, join)
	default:
		e.Find(job.Finding{Code: QueueRequestIgnored, At: e.At["-q"], Owner: queue.Name, Name: queue.Request.String()})
	}
}

// inherit applies a simple request to every term above it. A compound or
// alternative one counts only when nothing stands above it.
func (e *Effective) inherit(
	under *resreq.Request, owner string, join func(over, under resreq.Sections) resreq.Sections,
) {
	if under == nil {
		return
	}
	if sections, simple := under.AsSimple(); simple {
		e.Request = e.Request.Map(func(over resreq.Sections) resreq.Sections { return join(over, sections) })
	} else if e.Request.String() == "" {
		e.Request = *under
	} else {
		e.Find(job.Finding{Code: CompoundIgnored, At: e.Where("-R"), Owner: owner})
	}
}

// combine is LSF's merge: select is ANDed, same is joined, rusage is merged by
// resource, and any other section replaces the one under it.
func combine(over, under resreq.Sections) resreq.Sections {
	merged := over.Over(under)
	if over.Select != nil && under.Select != nil {
		clauses := slices.Concat(over.Select.Clauses, under.Select.Clauses)
		merged.Select = &resreq.Select{Origin: both(over.Select.Origin, under.Select.Origin), Clauses: clauses}
	}
	if over.Same != nil && under.Same != nil {
		names := phrase.Unique(slices.Concat(over.Same.Names, under.Same.Names))
		merged.Same = &resreq.Same{Origin: both(over.Same.Origin, under.Same.Origin), Names: names}
	}
	if over.Usage != nil && under.Usage != nil {
		merged.Usage = combineUsage(over.Usage, under.Usage)
	}
	return merged
}

// combineUsage fills each branch's gaps: mem=100 over mem=200:lic=1 is mem=100:lic=1.
func combineUsage(over, under *resreq.Usage) *resreq.Usage {
	merged := &resreq.Usage{Origin: over.Origin}
	// Every pair of branches is an alternative, and their number is limited.
	mostInherited := max(1, resreq.MaxTerms/len(over.Branches))
	for _, own := range over.Branches {
		for _, inherited := range under.Branches[:min(len(under.Branches), mostInherited)] {
			branch := slices.Clone(own)
			for _, item := range inherited {
				if resreq.Find(own, item.Name) < 0 {
					branch = append(branch, item)
					merged.Level |= under.Level
				}
			}
			merged.Branches = append(merged.Branches, branch)
		}
	}
	return merged
}

func both(over, under resreq.Origin) resreq.Origin {
	return resreq.Origin{At: over.At, Level: over.Level | under.Level}
}

// checkCeiling finds sizes above the queue's own, which older LSF manuals make a ceiling.
func (e *Effective) checkCeiling(queue *Queue, s *settings.Settings) {
	own, simple := e.Request.AsSimple()
	ceiling, _ := queue.Request.AsSimple()
	if !simple || own.Usage == nil || ceiling.Usage == nil {
		return
	}
	for _, item := range own.Usage.Branches[0] {
		name := cluster.Canonical(item.Name)
		unit := amount.MB
		if cluster.IsMemory(name) {
			unit = s.Unit
		}
		i := resreq.Find(ceiling.Usage.Branches[0], name)
		if i >= 0 && cluster.IsSize(name) && item.Phases[0].In(unit) > ceiling.Usage.Branches[0][i].Phases[0].In(unit) {
			e.Find(job.Finding{
				Code: AboveQueueUsage, At: item.At, Owner: queue.Name, Name: ceiling.Usage.Branches[0][i].String(),
			})
		}
	}
}
