package paste

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Job is a job as a list of jobs shows it. What the list leaves out is empty.
type Job struct {
	// ID is as in 70, or 993[3] for an element of an array.
	ID, User, Name, FromHost string
	// At is its first line, and List the first line of its list.
	At, List source.Range
	Status   job.Status
	StatusAt source.Range
	// Options are what it was submitted with. HasRequest is set when they hold its task count and its request.
	Options           []Option
	HasRequest        bool
	Combined, Command source.Text
	Reasons           []job.ReasonLine
	Reserved          []job.Reserved

	// Hosts is the slots that it holds, as in 4*n01:2*n02.
	Hosts   string
	HostsAt source.Range
	// TimeLeft is in seconds, or nil.
	TimeLeft *int64
	PerTask  map[string]amount.Amount

	// History is nil where the list has none of it.
	History *History

	// ByHand marks a row of a table that a person made. Cut marks one whose names may be cut short.
	ByHand, Cut bool
	// Fault says why the record could not be read in full, or is "".
	Fault string
	// LastInJobText is where the job text lists it for the last time. It is set by MergeJobs.
	LastInJobText source.Range
}

// History is when a job was submitted, started and ended, and what it used, each as it was printed.
type History struct {
	Submitted, Started, Finished, BeginAt, PredictedStart string
	PendTime, RunTime, TimeLeft, EstimatedRunTime         string
	Priority, ShareGroup                                  string
	MemoryLimit, MaxMemory, ExitCode, ExitReason          string
}

// HistoryFields has bjobs's name for each field of a History.
var HistoryFields = []struct {
	Name string
	Of   func(h *History) *string
}{
	{"SUBMIT_TIME", func(h *History) *string { return &h.Submitted }},
	{"START_TIME", func(h *History) *string { return &h.Started }},
	{"FINISH_TIME", func(h *History) *string { return &h.Finished }},
	{"SPECIFIED_START_TIME", func(h *History) *string { return &h.BeginAt }},
	{"ESTIMATED_START_TIME", func(h *History) *string { return &h.PredictedStart }},
	{"PEND_TIME", func(h *History) *string { return &h.PendTime }},
	{"RUN_TIME", func(h *History) *string { return &h.RunTime }},
	{"TIME_LEFT", func(h *History) *string { return &h.TimeLeft }},
	{"ESTIMATED_RUN_TIME", func(h *History) *string { return &h.EstimatedRunTime }},
	{"MEMLIMIT", func(h *History) *string { return &h.MemoryLimit }},
	{"JOB_PRIORITY", func(h *History) *string { return &h.Priority }},
	{"CHARGED_SAAP", func(h *History) *string { return &h.ShareGroup }},
	{"MAX_MEM", func(h *History) *string { return &h.MaxMemory }},
	{"EXIT_CODE", func(h *History) *string { return &h.ExitCode }},
	{"EXIT_REASON", func(h *History) *string { return &h.ExitReason }},
}

// or fills the blanks of a history from another. Either may be nil.
func (h *History) or(other *History) *History {
	if h == nil || other == nil {
		return cmp.Or(h, other)
	}
	both := *h
	for _, field := range HistoryFields {
		*field.Of(&both) = cmp.Or(*field.Of(h), *field.Of(other))
	}
	return &both
}

// Option is a fact about a listed job, under the name of the bsub option that sets it.
type Option struct {
	Name  string
	Value source.Text
}

// Put adds an option, unless its value is empty.
func (j *Job) Put(name string, value source.Text) {
	if value.Value != "" {
		j.Options = append(j.Options, Option{name, value})
	}
}

// Option is the value of an option, or "".
func (j *Job) Option(name string) string {
	for _, option := range j.Options {
		if option.Name == name {
			return option.Value.Value
		}
	}
	return ""
}

// Replace gives an option that it has another value, and leaves any copy of the job as it is.
func (j *Job) Replace(name, value string) {
	j.Options = slices.Clone(j.Options)
	for i, option := range j.Options {
		if option.Name == name {
			j.Options[i].Value = source.Replacing(option.Value.Whole(), value)
		}
	}
}

// Holds reports whether the job holds slots. A row that a person wrote needs no status for that.
func (j *Job) Holds() bool {
	switch j.Status {
	case job.Pending, job.HeldInQueue, job.Done, job.Exited, "WAIT":
		return false
	}
	return j.Status != "" || j.Hosts != "" || j.ByHand
}

// Jobs is every job that the texts list, once.
type Jobs struct {
	// All is in the order first met. A job may be the very record of a text, so it is replaced rather than changed.
	All     []*Job
	indexOf map[string]int
	// elementsOf has the indices of each array's elements.
	elementsOf map[string][]int
}

// MergeJobs joins the records of each job, and changes none. An id that is repeated within one list is two
// jobs: bjobs -o without the index prints every element of an array alike.
func MergeJobs(records []*Job) *Jobs {
	jobs := &Jobs{All: make([]*Job, 0, len(records)), indexOf: make(map[string]int, len(records)), elementsOf: map[string][]int{}}
	for _, record := range records {
		merged := record
		if record.At.Input == source.Job {
			merged = new(*record)
			merged.LastInJobText = record.At
		}
		index, known := jobs.indexOf[record.ID]
		if known && jobs.All[index].List != record.List {
			jobs.All[index] = joined(*jobs.All[index], *merged)
			continue
		}
		if !known && record.ID != "" {
			jobs.indexOf[record.ID] = len(jobs.All)
		}
		if array := job.ArrayID(record.ID); array != record.ID {
			jobs.elementsOf[array] = append(jobs.elementsOf[array], len(jobs.All))
		}
		jobs.All = append(jobs.All, merged)
	}
	return jobs
}

// Find looks a job up by its id, or gives nil.
func (js *Jobs) Find(id string) *Job {
	if index, found := js.indexOf[id]; found {
		return js.All[index]
	}
	return nil
}

// Elements lists those of an array, by its id.
func (js *Jobs) Elements(id string) (elements []*Job) {
	for _, index := range js.elementsOf[id] {
		elements = append(elements, js.All[index])
	}
	return elements
}

// joined believes the record with the request, or else the later, and fills its blanks from the other.
func joined(earlier, later Job) *Job {
	lead, other := &later, &earlier
	if earlier.HasRequest && !later.HasRequest {
		lead, other = other, lead
	}
	lead.List = later.List
	lead.LastInJobText = later.LastInJobText.Or(earlier.LastInJobText)
	if lead.Cut && !other.Cut && other.User != "" {
		lead.User = other.User
	}
	lead.User = cmp.Or(lead.User, other.User)
	lead.Name = cmp.Or(lead.Name, other.Name)
	lead.FromHost = cmp.Or(lead.FromHost, other.FromHost)
	for _, option := range other.Options {
		if lead.Option(option.Name) == "" && (!lead.HasRequest || option.Name == "-q") {
			lead.Options = append(slices.Clip(lead.Options), option)
		}
	}
	if lead.Status == "" {
		lead.Status, lead.StatusAt = other.Status, other.StatusAt
	}
	// The rest is true of a job only while it has the status that it was printed with.
	if other.Status != "" && other.Status != lead.Status {
		return lead
	}
	if lead.Reasons == nil {
		lead.Reasons = other.Reasons
	}
	if lead.Hosts == "" || (lead.Cut && !other.Cut && other.Hosts != "") {
		lead.Hosts, lead.HostsAt = other.Hosts, other.HostsAt
	}
	if lead.PerTask == nil {
		lead.PerTask = other.PerTask
	}
	lead.TimeLeft = cmp.Or(lead.TimeLeft, other.TimeLeft)
	lead.History = lead.History.or(other.History)
	return lead
}
