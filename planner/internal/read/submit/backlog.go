package submit

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Entry is one job of a backlog, before its request is read.
type Entry struct {
	// ID picks it for a plan. Name is what its owner calls it.
	ID, Name string
	At       source.Range

	jobs *Jobs
	// record is nil for a submission that the cluster does not list, and written for a job that is only listed.
	record  *paste.Job
	written *Submission
	// modified is set when the text has a bmod line for it.
	modified bool
}

// Read gives the submission. Call it at most once.
func (e *Entry) Read() *Submission {
	s := e.written
	switch {
	case e.record == nil:
	case s != nil && !e.record.HasRequest:
		s = s.copyFor(e.record)
	default:
		s = e.jobs.ofRecord(e.record)
	}
	e.jobs.complete(s)
	return s
}

// Backlog is every job that the cluster lists as waiting or that cannot be read, or else the text's submissions.
// general has the remarks that belong to no one job.
func (r *Jobs) Backlog() (entries []Entry, general *source.Report) {
	_, all := r.FirstOfBacklog(0)
	return slices.AppendSeq(slices.Grow(entries, all), r.backlog()), &r.general
}

func (r *Jobs) backlog() iter.Seq[Entry] {
	switch {
	case r.general.Failed() && r.pasted.Listed.All == nil:
		return slices.Values([]Entry{})
	case slices.ContainsFunc(r.pasted.Listed.All, inBacklog):
		return r.eachListed
	}
	return slices.Values(r.submitted())
}

func (r *Jobs) eachListed(yield func(Entry) bool) {
	written := map[string]*Submission{}
	for _, s := range r.found {
		written[s.ID] = s
	}
	modified := map[string]bool{}
	for _, m := range r.modifications {
		modified[job.ArrayID(m.id)] = true
	}
	for _, record := range r.pasted.Listed.All {
		if !inBacklog(record) {
			continue
		}
		entry := Entry{ID: record.ID, Name: record.Name, At: record.At, jobs: r, record: record}
		entry.written = written[job.ArrayID(record.ID)]
		entry.modified = modified[job.ArrayID(record.ID)]
		if !yield(entry) {
			return
		}
	}
}

func inBacklog(record *paste.Job) bool {
	return record.Status.Waits() || (record.Status == "" && !record.Holds())
}

// FirstOfBacklog is the first few entries of the backlog, and the number of all.
func (r *Jobs) FirstOfBacklog(most int) (first []Entry, all int) {
	for entry := range r.backlog() {
		if all < most {
			first = append(first, entry)
		}
		all++
	}
	return first, all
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
		entries = append(entries, Entry{ID: id, Name: name, At: s.Whole, jobs: r, written: s})
	}
	return entries
}

// Kind is entries that differ in nothing but their ids and names, by their places in a backlog.
type Kind []int

// Kinds puts together the entries that are alike. Kinds with the same request come next to each other, so that what
// was worked out on the hosts for one is still at hand for the next.
func Kinds(entries []Entry) (kinds []Kind) {
	indexOf := map[string]int{}
	var key []byte
	for place := range entries {
		key = entries[place].appendKey(key[:0])
		index, known := indexOf[string(key)]
		if !known {
			index = len(kinds)
			indexOf[string(key)] = index
			kinds = append(kinds, nil)
		}
		kinds[index] = append(kinds[index], place)
	}
	sorted := make([]Kind, 0, len(kinds))
	for _, key := range slices.Sorted(maps.Keys(indexOf)) {
		sorted = append(sorted, kinds[indexOf[key]])
	}
	return sorted
}

// appendKey adds a text that is equal for the entries of one kind, and starts with the request and the queue.
func (e *Entry) appendKey(key []byte) []byte {
	add := func(texts ...string) {
		for _, text := range texts {
			key = append(key, text...)
			key = append(key, 0)
		}
	}
	record := e.record
	if e.written != nil || e.modified || record.Status == "" {
		return fmt.Append(key, e.ID, e.At)
	}
	add(cmp.Or(record.Combined.Value, record.Option("-R")), record.Option("-q"))
	add(record.User, string(record.Status), record.FromHost, record.Combined.Value, record.Fault)
	if !record.HasRequest {
		// Its script may hold the request.
		add("cut", record.Command.Value)
	}
	for i := range record.Options {
		add(record.Options[i].Name, record.Options[i].Value.Value)
	}
	for _, reason := range record.Reasons {
		add(reason.Text)
	}
	for _, reserved := range record.Reserved {
		add(reserved.Host, strconv.Itoa(reserved.Slots))
	}
	return key
}
