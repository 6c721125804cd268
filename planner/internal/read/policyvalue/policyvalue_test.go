package policyvalue

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

func TestAFaultInARequestMakesTheInputUnreadableNotTheJobRefused(t *testing.T) {
	var report source.Report
	assert.Nil(t, Request(source.Verbatim(source.Policy, 0, " "), resreq.FromQueue, &report))
	Request(source.Verbatim(source.Policy, 0, "span[host=1]"), resreq.FromQueue, &report)
	assert.True(t, report.Unreadable)
	assert.False(t, report.Refused)
}

func TestATaskLimitMustRise(t *testing.T) {
	var report source.Report
	assert.Equal(t, policy.TaskLimit{Min: 2, Default: 2, Max: 8}, TaskLimit([]int{2, 8}, source.Range{}, &report))
	assert.False(t, report.Failed())
	assert.Zero(t, TaskLimit([]int{8, 2}, source.Range{}, &report))
	assert.True(t, report.Failed())
}
