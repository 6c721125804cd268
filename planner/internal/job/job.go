// Package job holds a submission as plain data, between the reader that makes
// it and the policy and engine that act on it.
package job

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Job is the options of one submission that matter to placement.
type Job struct {
	// ID and Listing are set on a job that the cluster lists. User is "" when nobody is named.
	ID, User string
	Listing  *Listing
	// Min and Max are 0 without -n.
	Min, Max int
	// Nodes is -nnodes, or 0.
	Nodes int
	// Request is what the user asked for, without anything that the site added.
	Request resreq.Request
	// Hosts is the words of -m.
	Hosts     []string
	Exclusive bool
	// GPU is -gpu, written as entries of rusage.
	GPU []resreq.Item

	Queue, Application, Project string
	// JobGroup is -g.
	JobGroup string
	// RunLimit is in seconds, and 0 when there is none.
	RunLimit clock.Seconds
	// RunLimitHost is the host on which that counts: the one that -W names, else the one that submitted a listed job.
	RunLimitHost string
	// Priority is -sp, or a listed job's own. It is 0 without one.
	Priority int
	// Estimate is -We, in seconds, or 0.
	Estimate    clock.Seconds
	Books       bool
	Interactive bool
	MemoryLimit string
	Name        string
	Array       *Array
	// RunsMPI is set when the command is a launcher such as mpirun.
	RunsMPI  bool
	FromQsub bool
	// ScriptAsCommand is the place of the job.sh in `bsub job.sh`.
	ScriptAsCommand source.Range
	// Held is -H. StartTime is the value of -b, and Reservation that of -U. A listed job has
	// neither Held nor StartTime: its status and its reasons tell whether they still count.
	Held                          bool
	StartTime, AdvanceReservation string
	// BeginAt is StartTime as it was read, or nil.
	BeginAt *clock.Stamp
	// Dependency is -w, or nil.
	Dependency *Dependency
	// Refusal is the words, on one line, with which bsub or the site turned this submission away, or "".
	Refusal   string
	RefusalAt source.Range
	// NotEvaluated names options that bear on when or where the job runs, but are only read.
	NotEvaluated []string

	// NotRead describes text that looks like a part of the job, and was not understood.
	NotRead []string
	// At is where the value of each option stands, by its bsub name: At["-n"].
	At map[string]source.Range
	// Whole is the submission.
	Whole source.Range
}

// Where is the place of an option, or else of the whole submission.
func (j *Job) Where(option string) source.Range { return j.At[option].Or(j.Whole) }

// Change sets an option, by its bsub name. An empty Value removes the option.
type Change struct{ Option, Value string }

// Booking is the Option of a Change that makes a job book its start. Only qsub has it.
const Booking = "reserve"

// Counts is the value of -n.
func Counts(low, high int) string {
	if low == high {
		return strconv.Itoa(low)
	}
	return strconv.Itoa(low) + "," + strconv.Itoa(high)
}

// Minutes is the value of -W, rounded down to a minute.
func Minutes(seconds clock.Seconds) string {
	return fmt.Sprintf("%d:%02d", seconds/3600, seconds/60%60)
}

// Array is the index list of -J 'name[1-10:2,15]%4'.
type Array struct {
	Runs []IndexRun
	// Limit is the most elements that run at once, or 0.
	Limit int
}

// IndexRun is First-Last:Step. A Step of 0 was not written.
type IndexRun struct{ First, Last, Step int }

// Indices lists the index of every element.
func (a *Array) Indices() (indices []int) {
	for _, run := range a.Runs {
		for index := run.First; index <= run.Last; index += max(1, run.Step) {
			indices = append(indices, index)
		}
	}
	return indices
}

// Size is the number of elements.
func (a *Array) Size() int {
	size := 0
	for _, run := range a.Runs {
		size += (run.Last-run.First)/max(1, run.Step) + 1
	}
	return size
}

// MemoryLimitIn is -M as an amount, where a bare number counts in unit. It is 0 without one.
func (j *Job) MemoryLimitIn(unit amount.Amount) amount.Amount {
	number, ok := resreq.ParseNumber(strings.TrimSuffix(j.MemoryLimit, "!"))
	if !ok {
		return 0
	}
	return number.In(unit)
}

// LaunchesMPI reports whether a command starts with a launcher such as mpirun.
func LaunchesMPI(command string) bool {
	program, _, _ := strings.Cut(command, " ")
	return strings.HasPrefix(path.Base(program), "mpi")
}

// BeyondSimple names the first feature of an index list that name[1-N] lacks, or is "".
func (a *Array) BeyondSimple() string {
	switch run := a.Runs[0]; {
	case len(a.Runs) > 1:
		return "list"
	case run.Step != 0:
		return "step"
	case a.Limit != 0:
		return "limit"
	case run.First != 1:
		return "first"
	}
	return ""
}
