package submit

import (
	"reflect"
	"slices"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Records of one kind are read and judged once. So each field of a record must change its kind, or be known not to matter.

var unlikeIn = map[string]func(r *job.Record){
	"User":          func(r *job.Record) { r.User = "bo" },
	"FromHost":      func(r *job.Record) { r.FromHost = "hub" },
	"Status":        func(r *job.Record) { r.Status = job.HeldInQueue },
	"Options":       func(r *job.Record) { r.Put("-n", source.Text{Value: "2"}) },
	"HasRequest":    func(r *job.Record) { r.HasRequest = true },
	"CombinedText":  func(r *job.Record) { r.CombinedText.Value = "span[hosts=1]" },
	"Command":       func(r *job.Record) { r.Command.Value = "#BSUB -n 2" },
	"Reasons":       func(r *job.Record) { r.Reasons = []job.ReasonLine{{Text: "New job is waiting for scheduling;"}} },
	"ReservedSlots": func(r *job.Record) { r.ReservedSlots = []job.SlotsOnHost{{Host: "a", Slots: 1}} },
	"History":       func(r *job.Record) { r.History = &job.History{Priority: "80"} },
	"Fault":         func(r *job.Record) { r.Fault = "cut" },
}

var noPartOfAKind = []string{
	// Each job keeps its own.
	"ID", "Name", "At", "List", "StatusAt", "LastInJobText",
	// These are of jobs that run, or have been dealt with when the records were merged.
	"Hosts", "HostsAt", "TimeLeft", "PerTask", "IsReport", "ByHand", "Cut",
}

func TestEveryFieldOfARecordIsInItsKindOrKnownNotToMatter(t *testing.T) {
	for field := range reflect.TypeFor[job.Record]().Fields() {
		if slices.Contains(noPartOfAKind, field.Name) {
			continue
		}
		require.Contains(t, unlikeIn, field.Name, "say whether this field bears on a job's answer")
		entries := make([]Entry, 3)
		for i := range entries {
			entries[i].record = &job.Record{Status: job.Pending}
		}
		unlikeIn[field.Name](entries[1].record)
		assert.Equal(t, []Kind{{0, 2}, {1}}, Kinds(entries), field.Name)
	}
}
