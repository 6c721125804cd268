package forecast_test

import (
	"context"
	"strconv"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
)

const hour = 3600

func run(site *engine.Site, jobs ...*job.Job) []forecast.Outcome {
	in := &forecast.Input{Context: context.Background(), Site: site}
	in.Word = func(wait forecast.Wait) result.Reason { return explain.Wait(wait, site, &source.Texts{}) }
	for _, j := range jobs {
		in.Submissions = append(in.Submissions, &forecast.Submission{ID: "#" + strconv.Itoa(len(in.Submissions)+1), Routes: enginetest.Admit(site, j).Routes})
	}
	return forecast.Run(in).Jobs
}

func lasting(t *testing.T, tasks int, seconds clock.Seconds) *job.Job {
	j := enginetest.Job(t, tasks, "")
	j.RunLimit = seconds
	return j
}

func starts(jobs []forecast.Outcome) (list []clock.Seconds) {
	for _, j := range jobs {
		list = append(list, j.Start)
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
	assert.Equal(t, []clock.Seconds{0, 0, hour}, starts(forecasted))
	assert.Equal(t, "member-quota", forecasted[2].Reason.Code)
}

func TestBackfillDelaysNoBooking(t *testing.T) {
	c := enginetest.Cluster(enginetest.Host{Slots: 4, MaxSlots: 8})
	site := enginetest.Site(t, c, nil, enginetest.Running("1", policy.Holder{}, 0, 4, 2*hour))
	wide := lasting(t, 8, hour)
	wide.Books = true
	forecasted := run(site, wide, lasting(t, 4, 3*hour), lasting(t, 4, hour))
	assert.Equal(t, []clock.Seconds{2 * hour, 3 * hour, 0}, starts(forecasted))
	assert.Equal(t, "reserved", forecasted[1].Reason.Code)
	assert.True(t, forecasted[2].Backfilled)
}

func TestAPlainJobStartsBehindOneThatIsHeld(t *testing.T) {
	held, later := lasting(t, 1, hour), lasting(t, 1, hour)
	held.Held = true
	later.StartTime = "23:00"
	site := enginetest.Site(t, enginetest.Cluster(enginetest.Host{Slots: 4}), nil)
	assert.Equal(t, []clock.Seconds{clock.Never, clock.Never, 0}, starts(run(site, held, later, lasting(t, 1, hour))))
}

func TestTheProjectWithLessPastUseGoesFirst(t *testing.T) {
	p := &policy.Policy{Fairshare: true, PastUse: []policy.PastUse{{Project: "busy", SlotHours: 100}}}
	busy, idle := lasting(t, 4, hour), lasting(t, 4, hour)
	busy.Project, idle.Project = "busy", "idle"
	site := enginetest.Site(t, enginetest.Cluster(enginetest.Host{Slots: 4}), p)
	assert.Equal(t, []clock.Seconds{hour, 0}, starts(run(site, busy, idle)))
}
