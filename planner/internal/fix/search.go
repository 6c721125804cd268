// Package fix searches for small edits that make a job fit, or that get it
// accepted. Every edit is planned again before it is offered.
package fix

import (
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

const (
	mostFixes = 5
	// mostFound leaves room for those that rank above some found earlier.
	mostFound  = 9
	mostTrials = 32
	// keptTrials are held back for the combined edits, which must get their turn.
	keptTrials = 10
)

// Submitted is a job, with the means to plan variants of it.
type Submitted struct {
	// Written is the submission, as far as it could be read.
	Written *job.Job
	// Admission is empty if it could not be read.
	engine.Admission
	Site  *engine.Site
	Lists match.Lists
	// World is nil without hosts.
	World *engine.World
	// Try plans the job's text with some options changed, and Mend with the
	// replacements of its errors made.
	Try  func(changes ...job.Change) Trial
	Mend func() Trial
	// CannotStart is set for a job that is rejected, or can never start where it is.
	CannotStart bool
	// TryIdle is Try on hosts where every job has ended.
	TryIdle func(changes ...job.Change) Trial
}

// Retrial is the job, ready to be judged again under other settings.
func (j *Submitted) Retrial(judged *diagnose.Judgement) diagnose.Retrial {
	return diagnose.Retrial{
		Site: j.Site, World: j.World, Lists: j.Lists, Written: j.Written, Job: j.Job, Judged: judged,
	}
}

// Trial is the bare outcome of a variant. Its Verdict is empty when the variant cannot be written.
type Trial struct {
	// Text is the whole job text. Command, Change and Options are as in a result's fix.
	Text, Command, Change, Options string
	Verdict                        result.Verdict
	Tasks                          int
	Shape                          []int
	// Error is the first error in a variant that is refused.
	Error string
	// Routes is the variant as it was admitted.
	Routes []*engine.Prepared
	// OnBusyGPUs is set when it fits by sharing a GPU whose holder may not allow that.
	OnBusyGPUs bool
	// Timing is nil unless a forecast was made for it.
	*forecast.Timing
}

// Fix is edits that were planned together, and what came of them.
type Fix struct {
	Edits []Edit
	Trial
}

// Proposer suggests edits against a cause, the least drastic first.
type Proposer func(s *Search, why diagnose.Cause) []Edit

// Search plans variants of a job, and keeps those that will do.
type Search struct {
	job     *engine.Prepared
	of      *Submitted
	accepts []result.Verdict
	// always are the edits that every variant has.
	always []Edit
	fixes  []Fix
	// trials counts the variants planned, up to budget.
	trials, budget int
	mostQueues     int
}

func (j *Submitted) newSearch(budget int, accepts ...result.Verdict) *Search {
	return &Search{job: j.Job, of: j, budget: budget, mostQueues: 8, accepts: accepts}
}

// choice is the alternative that the edits are made for.
func (s *Search) choice() *engine.Choice { return s.job.Valid()[0] }

// Fitting finds edits that make a pending job fit now: single ones, and failing that several together.
// Each has the lifts too, which take off holds: a fix clears every cause.
func (j *Submitted) Fitting(lifts []Edit, why diagnose.Cause, proposers []Proposer) []Fix {
	s := j.newSearch(mostTrials-keptTrials, result.Fits)
	s.always = lifts
	if proposers == nil {
		s.offer()
		return s.fixes
	}
	var moves []Edit
	for _, propose := range proposers {
		for _, edit := range propose(s, why) {
			s.offer(edit)
			if edit.sets("-q") || edit.sets("-P") {
				moves = append(moves, edit)
			}
		}
	}
	if s.fixes == nil {
		s.budget = mostTrials
		s.combine(moves)
	}
	return ranked(s.fixes)
}

func (s *Search) try(edits ...Edit) Trial {
	if s.trials >= s.budget || len(s.fixes) >= mostFound {
		return Trial{}
	}
	s.trials++
	var changes []job.Change
	written := s.of.Written.Request
	request := written
	for _, edit := range slices.Concat(s.always, edits) {
		changes = append(changes, edit.changes...)
		if edit.request != nil {
			request = request.Map(edit.request)
		}
	}
	// Alternatives that have become alike are one.
	request.Alternatives = slices.CompactFunc(slices.Clone(request.Alternatives), func(a, b resreq.Alternative) bool {
		return a.String() == b.String()
	})
	setsRequest := slices.ContainsFunc(changes, func(c job.Change) bool { return c.Option == "-R" })
	if text := request.String(); text != written.String() && !setsRequest {
		changes = append(changes, job.Change{Option: "-R", Value: text})
	}
	if changes == nil {
		return Trial{}
	}
	return s.of.Try(changes...)
}

// offer plans the edits together, and keeps them if the outcome will do.
// At most one fix changes the queue: the first that fits, or else the first that will do.
func (s *Search) offer(edits ...Edit) bool {
	found := Fix{Edits: slices.Concat(s.always, edits)}
	earlier := slices.IndexFunc(s.fixes, Fix.ChangesQueue)
	if !found.ChangesQueue() || earlier < 0 {
		found.Trial = s.try(edits...)
		return s.keep(found)
	}
	if s.fixes[earlier].Verdict != result.Pends {
		return false
	}
	found.Trial = s.try(edits...)
	if found.Verdict == result.Fits {
		s.fixes[earlier] = found
	}
	return found.Verdict == result.Fits
}

func (e Edit) sets(option string) bool {
	return slices.ContainsFunc(e.changes, func(c job.Change) bool { return c.Option == option })
}

// ChangesQueue reports a fix that moves the job.
func (f Fix) ChangesQueue() bool {
	return slices.ContainsFunc(f.Edits, func(e Edit) bool { return e.sets("-q") })
}

func (s *Search) keep(found Fix) bool {
	if !slices.Contains(s.accepts, found.Verdict) {
		return false
	}
	if !slices.ContainsFunc(s.fixes, func(known Fix) bool { return known.Text == found.Text }) {
		s.fixes = append(s.fixes, found)
	}
	return true
}

// onlyNeeded takes back each edit without which as many tasks fit. The last one made the difference.
func (s *Search) onlyNeeded(edits []Edit, tasks int) []Edit {
	s.budget += len(edits) - 1
	for i := len(edits) - 2; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(edits), i, i+1); s.mostTasks(tasks, fewer...) == tasks {
			edits = fewer
		}
	}
	return edits
}

// combine gives up more and more, each time with as many tasks as then fit.
func (s *Search) combine(moves []Edit) {
	sets := s.retreats()
	for _, move := range moves {
		sets = append(sets, []Edit{move})
	}
	smallest := s.choice().Counts.Min()
	for _, edits := range sets {
		// One trial finds the count, and one more proves the fix.
		if s.trials+2 > s.budget {
			return
		}
		tasks := s.mostTasks(smallest, edits...)
		if tasks == 0 {
			continue
		}
		edits = s.onlyNeeded(edits, tasks)
		switch {
		case tasks < smallest:
			edits = append(slices.Clone(edits), s.fewerTasks(tasks))
		case s.of.Written.Min == 0 && smallest > 1:
			// The count came from a compound request, which the edits may have dropped.
			edits[0].changes = append(edits[0].changes, job.Change{Option: "-n", Value: strconv.Itoa(tasks)})
		}
		if s.offer(edits...) {
			return
		}
	}
}
