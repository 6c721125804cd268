package job

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/termination"
)

// NoID is the id of a job whose report is cut so that it shows none. LSF counts from 1.
const NoID = "0"

// Ending is how a job ended. What is not known is zero.
type Ending struct {
	Succeeded bool
	// Word is the TERM_ word, and Signal the number or the name of the one that ended it.
	Word, Signal string
	Code         int
	// KillRequested is set where its history shows a bkill.
	KillRequested           bool
	PeakMemory, MemoryLimit amount.Amount
	Ran, RunLimit           clock.Seconds
}

// Ending is what the record says of that. It has no times, which need the site's clock.
func (j *Record) Ending() Ending {
	h := cmp.Or(j.History, &History{})
	e := Ending{Succeeded: j.Status == Done, PeakMemory: PrintedSize(h.MaxMemory)}
	e.MemoryLimit = PrintedSize(h.MemoryLimit)
	if !e.Succeeded {
		e.Word, e.Signal = termination.WordIn(h.ExitReason), h.ExitSignal
		e.Code, _ = strconv.Atoi(h.ExitCode)
		e.KillRequested = h.KillRequested != ""
	}
	return e
}

// LackedMemory reports a job that LSF killed at its memory limit. Without a TERM_ word, it goes by the amounts.
func (e Ending) LackedMemory() bool {
	reached := e.MemoryLimit > 0 && e.PeakMemory >= e.MemoryLimit
	return e.Word == termination.MemoryLimit || (e.isUnexplainedKill() && reached && !e.LackedTime())
}

// LackedTime is LackedMemory for the run limit.
func (e Ending) LackedTime() bool {
	reached := e.RunLimit > 0 && e.Ran >= e.RunLimit
	return e.Word == termination.RunLimit || (e.isUnexplainedKill() && reached)
}

// SignalBase is what a shell adds to the number of a signal to make an exit code of it.
const SignalBase = 128

func (e Ending) isUnexplainedKill() bool {
	return e.Word == "" && !e.KillRequested && (e.Code > SignalBase || e.Signal != "")
}

// HasEnded reports whether the cluster lists the job as over.
func (j *Job) HasEnded() bool { return j.Listing != nil && j.Listing.HasEnded() }

// IsUnsubmitted reports a job that the cluster has yet to accept: one that it does not list, or that is to run again.
func (j *Job) IsUnsubmitted() bool { return j.Listing == nil || j.Listing.HasEnded() }

// PrintedSize reads 3.3 G, 8192 MB or 7 Mbytes. It is 0 for a size without its unit.
func PrintedSize(text string) amount.Amount {
	text = strings.TrimSuffix(strings.ReplaceAll(text, " ", ""), "bytes")
	if number, ok := resreq.ParseNumber(text); ok && number.HasUnit() {
		return number.In(amount.MB)
	}
	return 0
}

// What stands in a resubmission for a script, whose file LSF does not know, and for a command that is not shown.
const (
	SomeScript  = "job.sh"
	SomeCommand = "COMMAND"
)
