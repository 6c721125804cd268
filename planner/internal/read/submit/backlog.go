package submit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Entry is one job of a backlog, before its request is read.
type Entry struct {
	// ID picks it for a plan. Name is what its owner calls it.
	ID, Name string
	At       source.Range

	jobs *Jobs
	// record is nil for a submission that the cluster does not list, and written for a job that is only listed.
	record  *job.Record
	written *Submission
	// modified is set when the text has a bmod line for it.
	modified bool
}

// User is the owner of a listed job, and "" for any other.
func (e *Entry) User() string {
	if e.record == nil {
		return ""
	}
	return e.record.User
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
	if e.record == nil && s == e.jobs.last() {
		e.jobs.addNotRead(s)
	}
	return s
}

// IsListed reports whether the cluster lists the job, so that it is no mere submission.
func (e *Entry) IsListed() bool { return e.record != nil }

// Record is what the cluster lists of the job, or nil for a mere submission.
func (e *Entry) Record() *job.Record { return e.record }

// Backlog is every job that any text lists as waiting, or that cannot be read, and then the job text's other
// submissions. general has the remarks that belong to no one job.
func (r *Jobs) Backlog() (entries []Entry, general *source.Report) {
	if r.general.Failed() && r.pasted.Listed.All == nil {
		return nil, &r.general
	}
	return append(slices.Collect(r.eachListed), r.unlisted()...), &r.general
}

// ToJudge is what a triage takes of the backlog: the cluster's own jobs, or else the submissions.
func ToJudge(backlog []Entry) []Entry {
	if typed := slices.IndexFunc(backlog, func(e Entry) bool { return !e.IsListed() }); typed > 0 {
		return backlog[:typed]
	}
	return backlog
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

func inBacklog(record *job.Record) bool {
	return record.Status.Waits() || (record.Status == "" && !record.UsesSlots())
}

// copyFor is a submission, which has yet to be completed, as one of the jobs that it became.
func (s *Submission) copyFor(record *job.Record) *Submission {
	copied := *s
	copied.Record = record
	copied.At = maps.Clone(s.At)
	copied.options = slices.Clone(s.options)
	copied.Report = source.Report{}
	copied.Report.Merge(&s.Report)
	return &copied
}

func (r *Jobs) unlisted() (entries []Entry) {
	for i, s := range r.found {
		records := append(r.pasted.Listed.Elements(s.ID), r.pasted.Listed.Find(s.ID))
		if slices.ContainsFunc(records, func(record *job.Record) bool { return record != nil && inBacklog(record) }) {
			continue
		}
		id := "#" + strconv.Itoa(i+1)
		name := cmp.Or(append(s.values("-J"), s.Name, s.Command.Value)...)
		entries = append(entries, Entry{ID: id, Name: name, At: s.Whole, jobs: r, written: s})
	}
	return entries
}

// Kind is entries that differ in nothing but their ids and names, by their places in a backlog.
type Kind []int

// Kinds puts together the entries that are alike, in the order first met.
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
	return kinds
}

// SortByRequest puts the kinds with the same request and queue next to each other, so that what was worked out on the
// hosts for one is still at hand for the next.
func SortByRequest(kinds []Kind, entries []Entry) {
	requests := make(map[int]string, len(kinds))
	for _, kind := range kinds {
		if record := entries[kind[0]].record; record != nil {
			requested := cmp.Or(record.CombinedText.Value, record.Option("-R"))
			requests[kind[0]] = requested + "\x00" + record.Option("-q") + record.User
		}
	}
	slices.SortStableFunc(kinds, func(a, b Kind) int { return cmp.Compare(requests[a[0]], requests[b[0]]) })
}

// appendKey adds a text that is equal for the entries of one kind.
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
	add(record.User, string(record.Status), record.FromHost, record.CombinedText.Value, record.Fault)
	if !record.HasRequest {
		// Its script may hold the request.
		add("cut", record.Command.Value)
	}
	for i := range record.Options {
		add(record.Options[i].Name, record.Options[i].Value.Value)
	}
	if h := record.History; h != nil && (h.BeginAt != "" || h.Priority != "" || h.EstimatedRunTime != "") {
		add("history", h.BeginAt, h.Priority, h.EstimatedRunTime)
	}
	if strings.Contains(record.Option("-w"), "[*]") {
		// Each element waits for another job.
		add(record.ID)
	}
	for _, reason := range record.Reasons {
		add(reason.Text)
		if isOfArrayLimit(reason) {
			add(job.ArrayID(record.ID))
		}
	}
	for _, reserved := range record.ReservedSlots {
		add(reserved.Host, strconv.Itoa(reserved.Slots))
	}
	return key
}

// IsAsListed reports a listed job that no line of the job text bears on.
func (e *Entry) IsAsListed() bool { return e.record != nil && e.written == nil && !e.modified }

// IsAlone reports whether the backlog has no job but this one.
func (r *Jobs) IsAlone(j *job.Job) bool {
	isOther := func(record *job.Record) bool { return inBacklog(record) && record.ID != j.ID }
	return len(r.found) <= 1 && !slices.ContainsFunc(r.pasted.Listed.All, isOther)
}
