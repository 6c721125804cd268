package policy_test

import (
	"testing"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/stretchr/testify/assert"
)

func lab() *policy.Policy {
	return &policy.Policy{Projects: []*policy.Project{
		{Path: "lab/md", Members: []string{"ana"}, Share: policy.Shares{"slots": {Value: amount.Of(60), Percent: true}}},
		{Path: "lab", Members: []string{"ana", "bo"}, Share: enginetest.Slots(50), Quota: enginetest.Slots(8)},
	}}
}

func leftByName(site *engine.Site, holder policy.Holder) map[string]int {
	allowances, _ := site.Limits.On(holder, site.Use, func(string) bool { return true })
	left := map[string]int{}
	for _, allowance := range allowances {
		left[allowance.Name] = allowance.Left().Whole()
	}
	return left
}

func TestOneCompilationServesEveryUser(t *testing.T) {
	ana := policy.Holder{User: "ana", Project: "lab/md"}
	site := enginetest.Site(t, nil, lab(), enginetest.Running("1", ana, 0, 5, -1))
	assert.Equal(t, map[string]int{"proj:lab/md:slots": 25, "proj:lab:slots": 45, "projm:lab:slots": 3}, leftByName(site, ana))
	assert.Equal(t, map[string]int{"proj:lab:slots": 45, "projm:lab:slots": 8, "projpool:lab:slots": 20},
		leftByName(site, policy.Holder{User: "bo", Project: "lab"}))
}

func TestAJobWithoutUserIsCountedToNobodysQuota(t *testing.T) {
	nobody := policy.Holder{Project: "lab"}
	left := leftByName(enginetest.Site(t, nil, lab(), enginetest.Running("1", nobody, 0, 5, -1)), nobody)
	assert.Equal(t, 8, left["projm:lab:slots"])
	assert.Equal(t, 45, left["proj:lab:slots"])
}

func TestAccessToAProject(t *testing.T) {
	site := enginetest.Site(t, nil, lab())
	admit := func(user string) engine.Admission {
		j := enginetest.Job(t, 1, "")
		j.User, j.Project = user, "lab/md"
		return enginetest.Admit(site, j)
	}
	assert.Len(t, admit("ana").Routes, 1)
	assert.Empty(t, admit("bo").Routes, "membership is not inherited")
	assert.Equal(t, policy.NoAccess, admit("bo").Job.Findings[0].Code)
	assert.Equal(t, job.Gaps{{Kind: job.ProjectAccess, Name: "access"}}, admit("").Job.Gaps)
}

func TestRoutingTriesTheShortestQueueThatHoldsTheJob(t *testing.T) {
	lasting := func(name string, seconds clock.Seconds) *policy.Queue {
		return &policy.Queue{Name: name, JobRules: policy.JobRules{RunLimit: seconds}}
	}
	queues := []*policy.Queue{
		{Name: "endless"}, lasting("day", 86400), lasting("minute", 60), lasting("hour", 3600),
	}
	j := enginetest.Job(t, 1, "")
	j.RunLimit = 600
	var order []string
	for _, route := range enginetest.Admit(enginetest.Site(t, nil, &policy.Policy{Queues: queues}), j).Routes {
		order = append(order, route.Queue)
	}
	assert.Equal(t, []string{"hour", "day", "endless"}, order)
}
