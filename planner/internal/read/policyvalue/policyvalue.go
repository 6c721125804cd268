// Package policyvalue reads the values that queues and applications have in every format of a policy.
package policyvalue

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Request reads a RES_REQ, and gives nil for an empty one.
// A fault in it is the policy's, so it makes the input unreadable rather than the job refused.
func Request(text source.Text, level resreq.Level, report *source.Report) *resreq.Request {
	if strings.TrimSpace(text.Value) == "" {
		return nil
	}
	var own source.Report
	request := resreq.Parse([]source.Text{text}, level, &own, nil)
	own.Unreadable = own.Failed()
	own.Refused = false
	report.Merge(&own)
	return &request
}

// TaskLimit reads the one to three numbers of a TASKLIMIT, which stand at a place. After an error, it gives no limit.
func TaskLimit(numbers []int, at source.Range, report *source.Report) policy.TaskLimit {
	limit, ok := policy.NewTaskLimit(numbers)
	if !ok {
		report.Invalid(at, remarks.Policy,
			"A task limit is max, [min, max] or [min, default, max], with 1 ≤ min ≤ default ≤ max.")
		return policy.TaskLimit{}
	}
	return limit
}
