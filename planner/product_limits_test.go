package planner_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func megabytesAllocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int((after.TotalAlloc - before.TotalAlloc) >> 20)
}

func TestManyLimitsOnManyHostsTakeLittleMemory(t *testing.T) {
	const section = "Begin Limit\nNAME = l%[1]d\nPER_HOST = all ~n%[1]d\nSLOTS = 4\nEnd Limit\n"
	for limits, want := range map[int]string{600: "limit of 50,000,000", 200: "Fits now"} {
		in := planner.Input{Job: "bsub", Hosts: "n[1-100000] 8", Policy: numbered(section, limits)}
		assert.Less(t, megabytesAllocated(func() { assert.Contains(t, planner.Plan(in).Summary, want) }), 100)
	}
}

func TestManyJobsInManyQueuesTakeLittleMemory(t *testing.T) {
	queues := "queues:\n" + numbered("  - {name: q%[1]d, run_limit: %[1]dh}\n", 900)
	snapshot := planner.Load(planner.Input{Hosts: "99", Policy: queues})
	for jobs, want := range map[int]string{1000: "may go to is above the limit", 50: "would start now"} {
		text := strings.Repeat("bsub -W 5\n", jobs)
		assert.Less(t, megabytesAllocated(func() { assert.Contains(t, snapshot.Forecast(text).Summary, want) }), 100)
	}
}
