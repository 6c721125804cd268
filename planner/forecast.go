package planner

import (
	"context"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Forecast estimates when each pending job, and each submission of a job text, would start.
func (s *Snapshot) Forecast(jobText string) result.Forecast {
	f, _ := s.ForecastContext(context.Background(), jobText, nil) // that context never ends
	return f
}

// ForecastContext is Forecast, and stops when the context ends. Its error is that of the context.
// It calls progress after each simulated cycle, unless that is nil.
func (s *Snapshot) ForecastContext(
	ctx context.Context, jobText string, progress func(started, jobs int),
) (result.Forecast, error) {
	s = s.WithJobText(jobText)
	f := result.Forecast{Version: formatVersion, Jobs: []result.ForecastJob{}, Settings: s.settings.Map()}
	f.Changes = slices.Clone(s.site.Changes)
	var report source.Report
	if s.site.Cluster == nil && !s.unreadable {
		explain.NoHostsToForecast(&report)
	}
	b := s.admitBacklog(ctx, &report)
	if !s.unreadable && !report.Unreadable && ctx.Err() == nil {
		in := b.input()
		in.Progress = progress
		in.Word = func(wait forecast.Wait) result.Reason { return explain.Wait(wait, &s.site, &s.texts) }
		found := forecast.Run(in)
		var advice map[int][]fix.Sooner
		if found != nil {
			advice = fix.Adviser{Forecast: found, Policy: s.site.Policy, Try: b.try}.Advise()
		}
		words := explain.Forecaster{Site: &s.site, IsLSF: in.IsLSF, MissingJobs: s.unlistedSlots(), Report: &report}
		words.Fill(&f, found, advice)
	}
	if err := ctx.Err(); err != nil {
		return result.Forecast{}, err
	}
	f.Summary += explain.WithChanges(f.Changes)
	f.Diagnostics = s.withOwn(report.Diagnostics(&s.texts))
	if s.unreadable || report.Unreadable {
		f.Summary = explain.UnreadableForecast(&f)
	}
	return f, nil
}
