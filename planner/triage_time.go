package planner

import (
	"context"

	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// TriageWhen is TriageContext with each job's start, from one forecast of the whole backlog. Under changes a second
// one tells whose start moves. progress counts the jobs judged, and then anew those started in each forecast.
func (s *Snapshot) TriageWhen(
	ctx context.Context, jobText string, progress func(done, jobs int),
) (result.Triage, error) {
	s = s.WithJobText(jobText)
	t, places, err := s.triage(ctx, progress)
	if err != nil {
		return t, err
	}
	t.Now = s.clock.String()
	if len(t.Jobs) == 0 {
		return t, nil
	}
	words := explain.Forecaster{Site: &s.site, IsLSF: s.settings.IsLSF(), MissingJobs: s.unlistedSlots()}
	found := s.timeBacklog(ctx, progress)
	var before *forecast.Forecast
	if found != nil && s.site.Changes != nil {
		before = s.unchanged().timeBacklog(ctx, progress)
	}
	if err := ctx.Err(); err != nil {
		return result.Triage{}, err
	}
	words.TimeTriage(&t, places, found, before)
	return t, nil
}

// timeBacklog is a forecast without words or advice. It gives nil without hosts, and for too large a backlog.
func (s *Snapshot) timeBacklog(ctx context.Context, progress func(started, jobs int)) *forecast.Forecast {
	if s.site.Cluster == nil {
		return nil
	}
	b := s.admitBacklog(ctx, &source.Report{})
	if !b.isWhole() || ctx.Err() != nil {
		return nil
	}
	in := b.input()
	in.Progress = progress
	return forecast.Run(in)
}
