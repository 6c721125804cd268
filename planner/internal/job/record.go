package job

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Record is a job as a list of jobs shows it. What the list leaves out is empty.
type Record struct {
	// ID is as in 70, or 993[3] for an element of an array.
	ID, User, Name, FromHost string
	// At is its first line, and List the first line of its list.
	At, List source.Range
	Status   Status
	StatusAt source.Range
	// Options are what it was submitted with. HasRequest is set when they hold its task count and its request.
	Options               []Option
	HasRequest            bool
	CombinedText, Command source.Text
	Reasons               []ReasonLine
	ReservedSlots         []SlotsOnHost

	// Hosts is the slots that it holds, as in 4*n01:2*n02.
	Hosts   string
	HostsAt source.Range
	// TimeLeft is in seconds, or nil.
	TimeLeft *clock.Seconds
	PerTask  map[string]amount.Amount

	// History is nil where the list has none of it.
	History *History

	// ByHand marks a row of a table that a person made. Cut marks one whose names may be cut short.
	ByHand, Cut bool
	// IsReport marks one that was made of the report which LSF writes when a job ends.
	IsReport bool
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
	// ExitSignal is a number or a name. KillRequested is Y where bhist shows a bkill.
	ExitSignal, KillRequested string
	// LastEvent is the last thing that bjobs -l tells to have happened, with its weekday. It may have to serve as now.
	LastEvent string
}

// HistoryFields has bjobs's name for each field of a History. The last three are our own.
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
	{"EXIT_SIGNAL", func(h *History) *string { return &h.ExitSignal }},
	{"KILL_REQUESTED", func(h *History) *string { return &h.KillRequested }},
	{"LAST_EVENT", func(h *History) *string { return &h.LastEvent }},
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
func (j *Record) Put(name string, value source.Text) {
	if value.Value != "" {
		j.Options = append(j.Options, Option{name, value})
	}
}

// Option is the value of an option, or "".
func (j *Record) Option(name string) string {
	for _, option := range j.Options {
		if option.Name == name {
			return option.Value.Value
		}
	}
	return ""
}

// Replace gives an option that it has another value, and leaves any copy of the job as it is.
func (j *Record) Replace(name, value string) {
	j.Options = slices.Clone(j.Options)
	for i, option := range j.Options {
		if option.Name == name {
			j.Options[i].Value = source.Replacing(option.Value.Whole(), value)
		}
	}
}

// HasEnded reports whether the job is listed as DONE or EXIT.
func (j *Record) HasEnded() bool { return j.Status == Done || j.Status == Exited }

// UsesSlots reports whether the job holds slots. A row that a person wrote needs no status for that.
func (j *Record) UsesSlots() bool {
	switch j.Status {
	case Pending, HeldInQueue, Done, Exited, "WAIT":
		return false
	}
	return j.Status != "" || j.Hosts != "" || j.ByHand
}
