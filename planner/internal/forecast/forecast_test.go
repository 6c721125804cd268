package forecast_test

import (
	"context"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
)

const hour = 3600

func run(site *engine.Site, jobs ...*job.Job) []result.ForecastJob {
	in := &forecast.Input{Context: context.Background(), Site: site, Texts: &source.Texts{}}
	for _, j := range jobs {
		noAdvice := func(job.Change) ([]*engine.Job, string) { return nil, "" }
		in.Submissions = append(in.Submissions, &forecast.Submission{Routes: enginetest.Admit(site, j).Routes, Vary: noAdvice})
	}
	var f result.Forecast
	forecast.Run(in, &f, &source.Report{})
	return f.Jobs
}

func lasting(t *testing.T, tasks int, seconds int64) *job.Job {
	j := enginetest.Job(t, tasks, "")
	j.RunLimit = seconds
	return j
}

func starts(jobs []result.ForecastJob) (list []int64) {
	for _, j := range jobs {
		list = append(list, *j.Start)
	}
	return list
}

func TestEachUserIsChargedToTheirOwnQuota(t *testing.T) {
	lab := &policy.Project{Path: "lab", Members: []string{"ana", "bo"}, Quota: enginetest.Slots(4)}
	p := &policy.Policy{DefaultProject: "lab", Projects: []*policy.Project{lab}}
	var jobs []*job.Job
	for _, user := range []string{"ana", "bo", "ana"} {
		j := lasting(t, 4, hour)
		j.User = user
		jobs = append(jobs, j)
	}
	forecasted := run(enginetest.Site(t, enginetest.Cluster(enginetest.Host{Slots: 32}), p), jobs...)
	assert.Equal(t, []int64{0, 0, hour}, starts(forecasted))
	assert.Equal(t, "member-quota", forecasted[2].Reason.Code)
}

func TestBackfillDelaysNoBooking(t *testing.T) {
	c := enginetest.Cluster(enginetest.Host{Slots: 4, MaxSlots: 8})
	site := enginetest.Site(t, c, nil, enginetest.Running("1", policy.Holder{}, 0, 4, 2*hour))
	wide := lasting(t, 8, hour)
	wide.Reserve = true
	forecasted := run(site, wide, lasting(t, 4, 3*hour), lasting(t, 4, hour))
	assert.Equal(t, []int64{2 * hour, 3 * hour, 0}, starts(forecasted))
	assert.Equal(t, "reserved", forecasted[1].Reason.Code)
	assert.True(t, forecasted[2].Backfilled)
}
