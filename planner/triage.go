package planner

import (
	"context"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/triage"
	"github.com/spanplan/spanplan/planner/result"
)

// Triage judges every pending job that any text lists, or else every submission of the job text, each as Plan would.
func (s *Snapshot) Triage(jobText string) result.Triage {
	t, _ := s.TriageContext(context.Background(), jobText, nil) // that context never ends
	return t
}

// Narrowed is the snapshot whose triages tell only of the jobs of one user, or in one queue. Either name may be empty.
// The other jobs still take their room, and their turn.
func (s *Snapshot) Narrowed(user, queue string) *Snapshot {
	other := *s
	other.only = triage.Filter{User: strings.TrimSpace(user), Queue: strings.TrimSpace(queue)}
	return &other
}

// TriageContext is Triage, and calls progress as it goes, unless that is nil. Its error is that of the context.
func (s *Snapshot) TriageContext(
	ctx context.Context, jobText string, progress func(judged, jobs int),
) (result.Triage, error) {
	t, _, err := s.WithJobText(jobText).triage(ctx, progress)
	return t, err
}

// triage also gives the place of each of its jobs in the backlog.
func (s *Snapshot) triage(ctx context.Context, progress func(int, int)) (t result.Triage, places []int, err error) {
	t = result.Triage{Version: formatVersion, Settings: s.settings.Map(), Changes: slices.Clone(s.site.Changes)}
	t.User, t.Queue = s.only.User, s.only.Queue
	t.Totals, t.Jobs, t.Groups = []result.Total{}, []result.TriageJob{}, []result.TriageGroup{}
	t.Missing, t.Unchecked = s.missingJobs(), explain.GapPhrases(s.policy.Missing)
	if s.isOnlyMaintenance() && t.Missing == nil {
		t.Missing = []string{explain.PendingNotListed}
	}
	t.ReplyClosing = explain.ReplyClosing(&s.site)
	entries, report := s.toJudge(t.Missing)
	texts := &s.texts
	tally := &triage.Tally{}
	if !s.unreadable && !report.Failed() {
		if tally, err = s.judgeAll(ctx, entries, texts, progress); err != nil {
			return t, nil, err
		}
		tally.Fill(&t)
		explain.TriageTotals(&t, tally)
		t.Maintenance = s.maintenance()
	}
	t.Diagnostics = s.withOwn(report.Diagnostics(texts))
	t.Summary = explain.TriageSummary(&t, len(entries) == 0 || entries[0].IsListed(), tally.LeftOut)
	return t, tally.Places, nil
}

// isOnlyMaintenance reports an input that closes hosts, and says nothing of pending jobs.
func (s *Snapshot) isOnlyMaintenance() bool {
	if s.closures == nil || s.pasted.ListsJobs {
		return false
	}
	entries, _ := s.jobs(nil).Backlog()
	return len(entries) == 0
}

func (s *Snapshot) maintenance() (closures []result.Closure) {
	for _, closure := range s.closures {
		// A later change may have opened them all again.
		if len(closure.Hosts) > 0 {
			found := triage.Drain(&s.site, closure.Hosts, closure.During)
			closures = append(closures, explain.Closure(closure.Names, found, s.only, s.clock))
		}
	}
	return closures
}

func (s *Snapshot) toJudge(missing []string) ([]submit.Entry, *source.Report) {
	entries, report := s.jobs(nil).Backlog()
	entries = submit.ToJudge(entries)
	switch most := s.bounds.Jobs(); {
	case len(entries) > most:
		explain.TooManyToJudge(entries[most].At, most, report)
	case len(entries) == 0 && !report.Failed() && !s.unreadable && !s.pasted.ListsJobs && s.closures == nil:
		explain.NoneToJudge(missing, report)
	}
	return entries, report
}

func (s *Snapshot) judgeAll(
	ctx context.Context, entries []submit.Entry, texts *source.Texts, progress func(int, int),
) (*triage.Tally, error) {
	now := s.judging()
	before := func(*submit.Submission) *triage.Entry { return nil }
	if s.site.Changes != nil {
		before = s.unchanged().judging()
	}
	type findings struct{ now, before *triage.Entry }
	found := make([]findings, len(entries))
	judged := 0
	kinds := submit.Kinds(entries)
	submit.SortByRequest(kinds, entries)
	for _, kind := range kinds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if progress != nil {
			progress(judged, len(entries))
		}
		submission := entries[kind[0]].Read()
		ofKind := findings{now(submission), before(submission)}
		for _, place := range kind {
			found[place] = ofKind
		}
		judged += len(kind)
	}
	tally := triage.NewTally(len(entries))
	for i, entry := range entries {
		if !s.only.Keeps(&found[i].now.Row, &tally.LeftOut) {
			continue
		}
		tally.Places = append(tally.Places, i)
		at := texts.Locate(entry.At.Before())
		own := result.TriageJob{ID: entry.ID, Name: entry.Name, Input: at.Input, Line: at.Line}
		tally.Add(own, found[i].now, found[i].before)
	}
	return tally, nil
}

// judging gives a function that judges a submission on this snapshot, and leaves it as it was.
func (s *Snapshot) judging() func(*submit.Submission) *triage.Entry {
	judge := triage.NewJudge(&s.site)
	lists := match.Lists{}
	return func(written *submit.Submission) *triage.Entry {
		if s.site.Cluster != nil && len(lists)*s.site.Cluster.Len() > s.bounds.HostTerms() {
			clear(lists)
		}
		own := *written
		own.Report = source.Report{}
		own.Report.Merge(&written.Report)
		admission := s.admit(&own, lists)
		return explain.TriageEntry(judge.Of(&own.Job, admission, lists, &own.Report), &s.site)
	}
}
