package submit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Entry is one job of a backlog, before its request is read.
type Entry struct {
	// ID picks it for a plan. Name is what its owner calls it.
	ID, Name string
	At       source.Range
	// Kind is equal for entries that differ in nothing but their ids and names.
	Kind string
	// Read gives the submission. Call it at most once.
	Read func() *Submission
}

// Backlog is every job that the cluster lists as waiting or that cannot be read, or else the text's submissions.
// general has the remarks that belong to no one job.
func (r *Jobs) Backlog() (entries []Entry, general *source.Report) {
	if r.general.Failed() && r.pasted.Listed.All == nil {
		return nil, &r.general
	}
	written := map[string]int{}
	for i, s := range r.found {
		written[s.ID] = i
	}
	modified := map[string]bool{}
	for _, m := range r.modifications {
		modified[job.ArrayID(m.id)] = true
	}
	for _, record := range r.pasted.Listed.All {
		if !record.Status.Waits() && (record.Status != "" || record.Holds()) {
			continue
		}
		place, isWritten := written[job.ArrayID(record.ID)]
		entry := Entry{ID: record.ID, Name: record.Name, At: record.At, Kind: kindOf(record)}
		if isWritten || modified[job.ArrayID(record.ID)] || record.Status == "" {
			entry.Kind = record.ID
		}
		entry.Read = func() *Submission {
			s := r.ofRecord(record)
			if isWritten && !record.HasRequest {
				s = r.found[place].copyFor(record)
			}
			r.complete(s)
			return s
		}
		entries = append(entries, entry)
	}
	if entries == nil {
		entries = r.submitted()
	}
	return entries, &r.general
}

// copyFor is a submission, which has yet to be completed, as one of the jobs that it became.
func (s *Submission) copyFor(record *paste.Job) *Submission {
	copied := *s
	copied.Record = record
	copied.At = maps.Clone(s.At)
	copied.options = slices.Clone(s.options)
	copied.Report = source.Report{}
	copied.Report.Merge(&s.Report)
	return &copied
}

func (r *Jobs) submitted() (entries []Entry) {
	for i, s := range r.found {
		id := "#" + strconv.Itoa(i+1)
		name := cmp.Or(append(s.values("-J"), s.Name, s.Command.Value)...)
		read := func() *Submission {
			r.complete(s)
			return s
		}
		entries = append(entries, Entry{ID: id, Name: name, At: s.Whole, Kind: id, Read: read})
	}
	return entries
}

func kindOf(record *paste.Job) string {
	var kind strings.Builder
	add := func(texts ...string) {
		for _, text := range texts {
			kind.WriteString(text)
			kind.WriteByte(0)
		}
	}
	add(record.User, string(record.Status), record.FromHost, record.Combined.Value, record.Fault)
	if !record.HasRequest {
		// Its script may hold the request.
		add("cut", record.Command.Value)
	}
	for _, o := range record.Options {
		add(o.Name, o.Value.Value)
	}
	for _, reason := range record.Reasons {
		add(reason.Text)
	}
	for _, reserved := range record.Reserved {
		add(reserved.Host, strconv.Itoa(reserved.Slots))
	}
	return kind.String()
}
