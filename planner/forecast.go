package planner

import (
	"path"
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
	f := result.Forecast{Version: formatVersion, Jobs: []result.ForecastJob{}, Settings: s.settings.Map()}
	text, written := submit.Read(jobText, nil)
	in := s.forecastInput(s.textsWith(text))
	in.Progress = progress
	var report source.Report
	if s.cluster == nil && !s.unreadable {
		report.Invalid(source.Range{Input: source.Hosts}, "no-table", "A forecast needs hosts.")
	}
	jobs, p := 0, pipeline{s, match.Lists{}}
	for i := 0; i < len(written) && jobs <= forecast.MaxJobs; i++ {
		if len(p.lists) > 0 && len(p.lists)*s.cluster.Len() > engine.MaxHostTerms {
			report.Invalid(written[i].Whole, "limit", "The jobs have too many different host lists: hosts × lists is above the limit of %s.", phrase.Number(engine.MaxHostTerms))
			break
		}
		submission := p.submission(written[i], i+1, in.Texts)
		in.Submissions, jobs = append(in.Submissions, submission), jobs+submission.Size()
		if report.Merge(&written[i].Report); jobs > forecast.MaxJobs {
			report.Invalid(written[i].Whole, "limit", "The forecast has more than the limit of %s jobs, array elements included.", phrase.Number(forecast.MaxJobs))
		}
	}
	unreadable := s.unreadable || report.Unreadable
	if !unreadable {
		forecast.Run(in, &f, &report)
	}
	f.Diagnostics = s.withOwn(report.Diagnostics(in.Texts))
	f.Summary = explain.ForecastSummary(&f, unreadable)
	return f
}

func (s *Snapshot) forecastInput(texts *source.Texts, submissions ...*forecast.Submission) *forecast.Input {
	return &forecast.Input{Cluster: s.cluster, Policy: s.policy, Limits: s.limits, Workload: s.workload, Submissions: submissions, Texts: texts}
}

func (s pipeline) submission(written *submit.Submission, number int, texts *source.Texts) *forecast.Submission {
	submission := &forecast.Submission{Name: phrase.Clip(written.Name)}
	if submission.Name == "" {
		submission.Name = phrase.If(written.Command.Value != "", phrase.Clip(path.Base(written.Command.Value)), "job "+strconv.Itoa(number))
	}
	if !written.Report.Failed() && !s.unreadable {
		_, submission.Routes = s.prepare(&written.Job, &s.settings, &written.Report)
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
		_, routes = s.prepare(&varied, &s.settings, &source.Report{})
		if written.Form != submit.Listing {
			text, _ = written.Rewrite([]job.Change{change})
		}
		return routes, text
	}
	return submission
}
