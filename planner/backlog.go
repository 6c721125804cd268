package planner

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// backlog is the pending jobs of all texts and then the typed ones, each taken through the policy.
type backlog struct {
	*Snapshot
	context     context.Context
	lists       match.Lists
	entries     []submit.Entry
	submissions []*forecast.Submission
}

// admittedKinds keeps listed jobs as they were admitted, as every time that is asked for needs them all.
type admittedKinds struct {
	mutex sync.Mutex
	known map[listedKind]*admittedKind
}

// listedKind is a kind's first record, with all else that bears on its admission.
type listedKind struct {
	record        *job.Record
	dialect, user string
}

type admittedKind struct {
	forecast.Submission
	report *source.Report
}

// admitBacklog reads and admits one job of each kind, and stops at a limit of size.
func (s *Snapshot) admitBacklog(ctx context.Context, report *source.Report) *backlog {
	b := &backlog{Snapshot: s, context: ctx, lists: match.Lists{}}
	var general *source.Report
	b.entries, general = s.jobs(nil).Backlog()
	if len(b.entries) == 0 && !s.pasted.ListsJobs {
		// That has the error which says what to paste.
		general = &s.jobs(nil).Chosen().Report
	}
	kinds := submit.Kinds(b.entries)
	b.submissions = make([]*forecast.Submission, len(b.entries))
	for i, admitted := range b.admitKinds(kinds, report) {
		report.Merge(admitted.report)
		for _, place := range kinds[i] {
			b.submissions[place] = b.submissionOf(&b.entries[place], admitted)
		}
	}
	var size explain.BacklogSize
	for place, submission := range b.submissions {
		if submission == nil {
			return b
		}
		if size.Jobs += submission.Size(); size.Refuse(s.bounds, b.entries[place].At, report) {
			b.submissions[place] = nil
			return b
		}
	}
	report.Merge(general)
	return b
}

// isWhole is false for a backlog that was refused for its size.
func (b *backlog) isWhole() bool { return !slices.Contains(b.submissions, nil) }

// admitKinds gives none if a limit is passed.
func (b *backlog) admitKinds(kinds []submit.Kind, report *source.Report) []*admittedKind {
	b.admitted.mutex.Lock()
	defer b.admitted.mutex.Unlock()
	all := make([]*admittedKind, len(kinds))
	written := make([]*submit.Submission, len(kinds))
	var size explain.BacklogSize
	// The queues are counted before any is tried, as each try takes memory.
	for i, kind := range kinds {
		entry := &b.entries[kind[0]]
		if all[i] = b.admitted.known[b.kindOf(entry)]; all[i] != nil {
			continue
		}
		written[i] = entry.Read()
		size.Routes += b.site.Policy.CountRoutes(&written[i].Job)
		if b.context.Err() != nil || size.Refuse(b.bounds, entry.At, report) {
			return nil
		}
	}
	for i, kind := range kinds {
		entry := &b.entries[kind[0]]
		if written[i] == nil {
			continue
		}
		if b.site.Cluster != nil {
			size.HostLists = len(b.lists) * b.site.Cluster.Len()
		}
		if b.context.Err() != nil || size.Refuse(b.bounds, entry.At, report) {
			return nil
		}
		all[i] = b.admitOne(written[i], entry)
		if key := b.kindOf(entry); key.record != nil {
			b.admitted.known[key] = all[i]
		}
	}
	return all
}

// kindOf has no record for a job that the job text bears on.
func (b *backlog) kindOf(entry *submit.Entry) listedKind {
	if !entry.IsAsListed() {
		return listedKind{}
	}
	return listedKind{entry.Record(), b.settings.Values["dialect"], b.user}
}

func (b *backlog) admitOne(written *submit.Submission, entry *submit.Entry) *admittedKind {
	admitted := &admittedKind{report: new(written.Report)}
	admitted.ID, admitted.Name = cmp.Or(written.ID, entry.ID), forecastName(written, entry.ID)
	if !b.unreadable {
		admitted.Routes = b.admit(written, b.lists).Routes
	}
	if errors := written.Report.Errors(); errors != nil {
		first := errors[0]
		admitted.Routes = nil
		admitted.Refusal = &result.Reason{Code: first.Code, Text: first.Message, Position: b.texts.Locate(first.At)}
		admitted.Unreadable = written.Report.Unreadable
	} else if admitted.Routes != nil {
		explain.ForecastRemarks(admitted.Routes[0], &written.Report)
	}
	*admitted.report = written.Report
	// One record that cannot be read does not spoil a whole site's forecast.
	if entry.IsListed() && written.Report.Failed() {
		admitted.report = &source.Report{}
	}
	return admitted
}

func (b *backlog) submissionOf(entry *submit.Entry, of *admittedKind) *forecast.Submission {
	own := of.Submission
	if own.Record = entry.Record(); own.Record != nil {
		own.ID, own.Name = entry.ID, entry.ID
		own.Submitted = read.TimesOf(own.Record, b.clock).Submitted
	}
	return &own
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

func (b *backlog) input() *forecast.Input {
	return &forecast.Input{Context: b.context, Site: &b.site, IsLSF: b.settings.IsLSF(), Submissions: b.submissions}
}

// place gives one job its place in the backlog: its own, or the end for one that is not pending.
func (b *backlog) place(written *job.Job, routes []*engine.Prepared) *forecast.Submission {
	at := slices.IndexFunc(b.entries, func(entry submit.Entry) bool {
		if written.Waiting() {
			return entry.ID == written.ID
		}
		return !entry.IsListed() && entry.At == written.Whole
	})
	if at < 0 {
		at = len(b.submissions)
		b.submissions = append(b.submissions, &forecast.Submission{ID: "#" + strconv.Itoa(at+1)})
	}
	b.submissions[at].Routes, b.submissions[at].Unreadable = routes, false
	return b.submissions[at]
}

// try is a variant of one of the submissions, without a look at the hosts.
func (b *backlog) try(of *forecast.Submission, changes ...job.Change) fix.Trial {
	chosen := b.ForJob(of.ID)
	v := variants{Snapshot: chosen, context: b.context, of: chosen.jobs(nil).Chosen(), lists: b.lists}
	return v.changed(changes...)
}
