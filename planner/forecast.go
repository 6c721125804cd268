package planner

import (
	"context"
	"path"
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Forecast estimates when each submission of a job text would start.
func (s *Snapshot) Forecast(jobText string) result.Forecast {
	return s.ForecastWithProgress(jobText, nil)
}

// ForecastWithProgress is Forecast, and calls progress after each simulated cycle.
func (s *Snapshot) ForecastWithProgress(jobText string, progress func(started, jobs int)) result.Forecast {
	f, _ := s.ForecastContext(context.Background(), jobText, progress) // that context never ends
	return f
}

// ForecastContext is ForecastWithProgress, and stops when the context ends. Its error is that of the context.
func (s *Snapshot) ForecastContext(ctx context.Context, jobText string, progress func(started, jobs int)) (result.Forecast, error) {
	s = s.WithJobText(jobText)
	f := result.Forecast{Version: formatVersion, Jobs: []result.ForecastJob{}, Settings: s.settings.Map()}
	f.Changes = slices.Clone(s.site.Changes)
	written := s.jobs(nil).All()
	in := &forecast.Input{Context: ctx, Site: &s.site, Texts: &s.texts, Progress: progress}
	var report source.Report
	if s.site.Cluster == nil && !s.unreadable {
		report.Invalid(source.Range{Input: source.Hosts}, "no-table", "A forecast needs hosts.")
	}
	in.Submissions = s.admitAll(in, written, &report)
	if !s.unreadable && !report.Unreadable {
		forecast.Run(in, &f, &report)
	}
	if err := ctx.Err(); err != nil {
		return result.Forecast{}, err
	}
	f.Summary += explain.WithChanges(f.Changes)
	f.Diagnostics = s.withOwn(report.Diagnostics(in.Texts))
	if s.unreadable || report.Unreadable {
		f.Summary = explain.UnreadableForecast(&f)
	}
	return f, nil
}

// admitAll takes each submission through the policy, and stops at a limit of size.
func (s *Snapshot) admitAll(in *forecast.Input, all []*submit.Submission, report *source.Report) (admitted []*forecast.Submission) {
	if !s.unreadable && !s.checkRoutes(all, report) {
		return nil
	}
	lists := match.Lists{}
	jobs := 0
	for i, written := range all {
		if in.Context.Err() != nil {
			return nil
		}
		if len(lists) > 0 && len(lists)*s.site.Cluster.Len() > s.bounds.HostTerms() {
			report.Invalid(written.Whole, "limit", "The jobs have too many different host lists: hosts × lists is above the limit of %s.",
				phrase.Number(s.bounds.HostTerms()))
			break
		}
		submission := s.forecastSubmission(written, lists, in.Texts)
		submission.Name = forecastName(written, i+1)
		admitted = append(admitted, submission)
		report.Merge(&written.Report)
		jobs += submission.Size()
		if jobs > s.bounds.ForecastJobs() {
			report.Invalid(written.Whole, "limit", "The forecast has more than the limit of %s jobs, array elements included.",
				phrase.Number(s.bounds.ForecastJobs()))
			break
		}
	}
	return admitted
}

// checkRoutes counts the queues that the jobs may go to before any is tried, as each try takes memory.
func (s *Snapshot) checkRoutes(all []*submit.Submission, report *source.Report) (withinLimit bool) {
	routes := 0
	for _, written := range all {
		routes += s.site.Policy.CountRoutes(&written.Job)
		if routes > s.bounds.Routes() {
			report.Invalid(written.Whole, "limit", "Jobs × the queues that each may go to is above the limit of %s.",
				phrase.Number(s.bounds.Routes()))
			return false
		}
	}
	return true
}

func forecastName(written *submit.Submission, number int) string {
	switch {
	case written.Name != "":
		return phrase.Clip(written.Name)
	case written.Command.Value != "":
		return phrase.Clip(path.Base(written.Command.Value))
	}
	return "job " + strconv.Itoa(number)
}

func (s *Snapshot) forecastSubmission(written *submit.Submission, lists match.Lists, texts *source.Texts) *forecast.Submission {
	submission := &forecast.Submission{}
	if !s.unreadable {
		submission.Routes = s.admit(written, lists).Routes
	}
	if errors := written.Report.Errors(); errors != nil {
		submission.Refusal = &result.Reason{Code: errors[0].Code, Text: errors[0].Message, Position: texts.Locate(errors[0].At)}
	} else if submission.Routes != nil {
		explain.ForecastRemarks(submission.Routes[0], &written.Report)
	}
	submission.Vary = func(change job.Change) (routes []*engine.Job, text string) {
		varied := written.Job
		if change.Option == job.Reserving {
			varied.Reserve = true
		} else {
			varied.RunLimit, _ = phrase.ParseDuration(change.Value)
		}
		revision, _ := written.Rewrite([]job.Change{change})
		return s.site.Admit(&varied, &s.settings, lists).Routes, revision.Text
	}
	return submission
}
