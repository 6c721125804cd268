package engine_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Jobs with one key share one decision. So each field of a job must change the key, or be known not to matter.

var unlikeIn = map[string]func(j *job.Job){
	"User":               func(j *job.Job) { j.User = "bo" },
	"Listing":            func(j *job.Job) { j.Listing = &job.Listing{Record: job.Record{Status: job.HeldInQueue}} },
	"Min":                func(j *job.Job) { j.Min = 1 },
	"Max":                func(j *job.Job) { j.Max = 3 },
	"Nodes":              func(j *job.Job) { j.Nodes = 1 },
	"Request":            func(j *job.Job) { j.Request = resreq.Simple(resreq.Sections{Span: &resreq.Span{Ptile: 1}}) },
	"Hosts":              func(j *job.Job) { j.Hosts = []string{"h1"} },
	"Exclusive":          func(j *job.Job) { j.Exclusive = true },
	"GPU":                func(j *job.Job) { j.GPU = []resreq.Item{{Name: "mode", Word: "shared"}} },
	"Queue":              func(j *job.Job) { j.Queue = "q" },
	"Application":        func(j *job.Job) { j.Application = "a" },
	"Project":            func(j *job.Job) { j.Project = "p" },
	"JobGroup":           func(j *job.Job) { j.JobGroup = "/a" },
	"Books":              func(j *job.Job) { j.Books = true },
	"Held":               func(j *job.Job) { j.Held = true },
	"StartTime":          func(j *job.Job) { j.StartTime = "23:00" },
	"AdvanceReservation": func(j *job.Job) { j.AdvanceReservation = "r#1" },
	"Dependency":         func(j *job.Job) { j.Dependency = &job.Dependency{Test: "done", ID: "7"} },
}

var noPartOfADecision = []string{
	// A forecast keeps these for each job.
	"ID", "Name", "RunLimit", "RunLimitHost", "Estimate", "Array", "Priority",
	// This is StartTime again.
	"BeginAt",
	// These can only get a job refused, or remarked on.
	"Interactive", "MemoryLimit", "RunsMPI", "FromQsub", "Refusal", "NotEvaluated", "NotRead",
	// These are places in the text.
	"ScriptAsCommand", "RefusalAt", "At", "Whole",
}

func TestEveryFieldOfAJobIsInItsKeyOrKnownNotToMatter(t *testing.T) {
	site := enginetest.Site(t, enginetest.Cluster(enginetest.Host{Slots: 4}), nil)
	plain := enginetest.Admit(site, enginetest.Job(t, 2, "")).Job.Key()
	for field := range reflect.TypeFor[job.Job]().Fields() {
		if slices.Contains(noPartOfADecision, field.Name) {
			continue
		}
		require.Contains(t, unlikeIn, field.Name, "say whether this field bears on a decision")
		changed := enginetest.Job(t, 2, "")
		unlikeIn[field.Name](changed)
		assert.NotEqual(t, plain, enginetest.Admit(site, changed).Job.Key(), field.Name)
	}
}

func TestJobsWithDifferentStartTimesHaveDifferentKeys(t *testing.T) {
	site := enginetest.Site(t, enginetest.Cluster(enginetest.Host{Slots: 4}), nil)
	early, late := enginetest.Job(t, 2, ""), enginetest.Job(t, 2, "")
	early.StartTime, late.StartTime = "08:00", "23:00"
	assert.NotEqual(t, enginetest.Admit(site, early).Job.Key(), enginetest.Admit(site, late).Job.Key())
}

func TestAWhatIfKeepsTheReportedHoldsAndNoOtherReason(t *testing.T) {
	site := enginetest.Site(t, enginetest.Cluster(enginetest.Host{Slots: 4}), nil)
	site.WhatIf = true
	for reason, isKept := range map[string]bool{
		"Job was suspended by the user while pending;":         true,
		"The queue is inactivated by the administrator;":       true,
		"The queue is inactivated by its time windows;":        true,
		"The job has a specified start time;":                  true,
		"Job dependency condition not satisfied;":              true,
		"The job array has reached its running element limit;": true,
		"Job slot limit reached: 1 host;":                      false,
		"The user has reached his/her job slot limit;":         false,
	} {
		listed := enginetest.Job(t, 1, "")
		record := job.Record{Status: job.Pending, HasRequest: true, Reasons: []job.ReasonLine{{Text: reason}}}
		listed.Listing = &job.Listing{Record: record}
		assert.Equal(t, isKept, enginetest.Admit(site, listed).Job.Listing.Reasons != nil, reason)
	}
}
