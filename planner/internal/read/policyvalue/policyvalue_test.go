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

func TestShareholders(t *testing.T) {
	for text, want := range map[string][]string{
		"USER_SHARES[[bo,10] [others_lab,5]]":  {"bo", "others_lab"},
		"USER_SHARES [ [a@, 1] [b/ , 2] ]":     {"a/", "b/"},
		"[default@,1][nodefault, 2]":           {"default/", "nodefault"},
		"[ana, 10] [default, 1]":               nil,
		"USER_SHARES[[ana, 10] [others, 100]]": nil,
	} {
		names, ok := Shareholders(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, names, text)
		again, _ := Shareholders(SharesText(names))
		assert.Equal(t, want, again, text)
	}
	for _, text := range []string{"", "EQUAL", "[ana, 1] [def", "USER_SHARES[[ana, 1]", "[ana, 1] ..."} {
		_, ok := Shareholders(text)
		assert.False(t, ok, text)
	}
}
