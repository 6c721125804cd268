package planner

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// backlog is the pending jobs of all texts and then the typed ones, each taken through the policy.
type backlog struct {
	*Snapshot
	context     context.Context
	lists       match.Lists
	submissions []*forecast.Submission
}

// admitBacklog reads and admits one job of each kind, and stops at a limit of size.
func (s *Snapshot) admitBacklog(ctx context.Context, report *source.Report) *backlog {
	b := &backlog{Snapshot: s, context: ctx, lists: match.Lists{}}
	entries, general := s.jobs(nil).Backlog()
	if len(entries) == 0 && !s.pasted.ListsJobs {
		// That has the error which says what to paste.
		general = &s.jobs(nil).Chosen().Report
	}
	b.submissions = make([]*forecast.Submission, len(entries))
	var size explain.BacklogSize
	kinds := submit.Kinds(entries)
	ofKinds := make([]*submit.Submission, len(kinds))
	// The queues are counted before any is tried, as each try takes memory.
	for i, kind := range kinds {
		ofKinds[i] = entries[kind[0]].Read()
		size.Routes += s.site.Policy.CountRoutes(&ofKinds[i].Job)
		if ctx.Err() != nil || size.Refuse(s.bounds, ofKinds[i].Whole, report) {
			return b
		}
	}
	for i, kind := range kinds {
		written := ofKinds[i]
		if s.site.Cluster != nil {
			size.HostLists = len(b.lists) * s.site.Cluster.Len()
		}
		if ctx.Err() != nil || size.Refuse(s.bounds, written.Whole, report) {
			return b
		}
		admitted := b.admitOne(written)
		// One record that cannot be read does not spoil a whole site's forecast.
		if !entries[kind[0]].IsListed() || !written.Report.Failed() {
			report.Merge(&written.Report)
		}
		for _, place := range kind {
			own := admitted
			own.ID = cmp.Or(written.ID, entries[place].ID)
			own.Name = forecastName(written, entries[place].ID)
			if entries[place].IsListed() {
				own.ID, own.Name = entries[place].ID, entries[place].ID
			}
			b.submissions[place] = &own
			size.Jobs += own.Size()
		}
		if size.Refuse(s.bounds, written.Whole, report) {
			return b
		}
	}
	report.Merge(general)
	return b
}

func (b *backlog) admitOne(written *submit.Submission) (submission forecast.Submission) {
	if !b.unreadable {
		submission.Routes = b.admit(written, b.lists).Routes
	}
	if errors := written.Report.Errors(); errors != nil {
		first := errors[0]
		submission.Routes = nil
		submission.Refusal = &result.Reason{Code: first.Code, Text: first.Message, Position: b.texts.Locate(first.At)}
	} else if submission.Routes != nil {
		explain.ForecastRemarks(submission.Routes[0], &written.Report)
	}
	return submission
}

// forecastName is what a typed job is called. place is as in #2.
func forecastName(written *submit.Submission, place string) string {
	switch {
	case written.Name != "":
		return phrase.Clip(written.Name)
	case written.Command.Value != "":
		return phrase.Clip(path.Base(written.Command.Value))
	}
	return "job " + strings.TrimPrefix(place, "#")
}

// try is a variant of one of the submissions, without a look at the hosts.
func (b *backlog) try(of *forecast.Submission, changes ...job.Change) fix.Trial {
	chosen := b.ForJob(of.ID)
	ofChosen := variants{Snapshot: chosen, context: b.context, of: chosen.jobs(nil).Chosen(), lists: b.lists}
	return ofChosen.changed(changes...)
}
