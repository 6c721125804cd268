package explain

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file words what is wrong with a backlog as a whole.

// BacklogSize counts what a forecast's limits bound.
type BacklogSize struct {
	// Jobs counts the elements of arrays too. Routes is the kinds of job × the queues that each may go to.
	Jobs, Routes int
	// HostLists is the hosts × the different lists of them that jobs name.
	HostLists int
}

// Refuse reports the first limit that is passed, if any is.
func (size BacklogSize) Refuse(bounds source.Bounds, at source.Range, report *source.Report) (refused bool) {
	var format string
	var most int
	switch {
	case size.Routes > bounds.Routes():
		format, most = "Jobs × the queues that each may go to is above the limit of %s.", bounds.Routes()
	case size.HostLists > bounds.HostTerms():
		format = "The jobs have too many different host lists: hosts × lists is above the limit of %s."
		most = bounds.HostTerms()
	case size.Jobs > bounds.ForecastJobs():
		format, most = "The forecast has more than the limit of %s jobs, "+
			"array elements included.", bounds.ForecastJobs()
	default:
		return false
	}
	report.Invalid(at, remarks.Limit, format, phrase.Number(most))
	return true
}

// NoHostsToForecast refuses a forecast.
func NoHostsToForecast(report *source.Report) {
	report.Invalid(source.Range{Input: source.Hosts}, remarks.NoTable, "A forecast needs hosts.")
}

// TooManyToJudge refuses a triage at the first job past its limit.
func TooManyToJudge(at source.Range, most int, report *source.Report) {
	report.Invalid(at, remarks.Limit, "There are more than the limit of %s pending jobs.", phrase.Number(most))
}

// NoneToJudge refuses a triage of an input that lists no jobs. missing says why they are not listed, if that is known.
func NoneToJudge(missing []string, report *source.Report) {
	if missing != nil {
		report.Invalid(source.Range{}, remarks.Empty,
			"Which jobs are pending is not known: %s.", strings.Join(missing, "; "))
		return
	}
	report.Invalid(source.Range{Input: source.Job}, remarks.Empty,
		"There are no jobs. Paste the output of bjobs -u all -p -l, or bsub lines.")
}
