package lsfout

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/termination"
)

// This file reads what a record tells of a job's past. bhist -l and bacct -l print records as bjobs -l does, but bhist
// has no status and no queue in its header: those follow from its events.

// historyPrograms print such records.
var historyPrograms = []string{"bhist", "bacct"}

const (
	timeSummaryLabel = "Summary of time in seconds spent in various states by"
	accountingLabel  = "Accounting information about this job:"
	peakLabel        = "MAX MEM:"
)

// eventOf is a line without its stamp, and without the index that an element of an array has first.
func eventOf(line source.Text) source.Text {
	_, event, _ := strings.Cut(line.Value, ": ")
	if strings.HasPrefix(event, "[") {
		_, event, _ = strings.Cut(event, "] ")
	}
	return line.From(len(line.Value) - len(event))
}

var switchedQueue = regexp.MustCompile(`^Switched from (?:Queue )?<[^<>]*> to (?:Queue )?<([^<>]+)>`)

// followEvents gives a record of bhist its status and its queue.
func followEvents(listed *job.Record, lines []source.Text) {
	var queue source.Text
	var status job.Status
	for _, line := range lines {
		if line = line.Trim(); !isTimeStamped(line.Value) {
			continue
		}
		event := eventOf(line)
		status = statusAfter(status, event.Value)
		const toQueue = ", to Queue <"
		if at := strings.Index(event.Value, toQueue); at >= 0 && queue.Value == "" && isSubmittedLine(line.Value) {
			queue, _ = valueFrom(event, at+len(toQueue))
		}
		if at := switchedQueue.FindStringSubmatchIndex(event.Value); at != nil {
			queue = event.Slice(at[2], at[3])
		}
	}
	// A record of bjobs that was shortened by hand may lack its status, and then its events tell only of an end.
	if queue.Value != "" || status.HasEnded() {
		listed.Status = status
	}
	if listed.Option("-q") == "" {
		listed.Put("-q", queue)
	}
}

func statusAfter(before job.Status, event string) job.Status {
	starts := func(start string) bool { return strings.HasPrefix(event, start) }
	switch {
	case starts("Done successfully"), starts("Completed <done>"):
		return job.Done
	case starts("Exited"), starts("Completed <exit>"):
		return job.Exited
	case starts(submittedLabel), starts("Pending"), starts("Waiting for scheduling"):
		return job.Pending
	case starts("Dispatched"), starts("Starting"), starts("Running"):
		return job.Running
	case starts("Suspended") && before.Waits():
		return job.HeldInQueue
	case starts("Suspended") && strings.Contains(event, "user"):
		return job.UserSuspended
	case starts("Suspended"):
		return job.HostSuspended
	}
	return before
}

var (
	exitCode   = regexp.MustCompile(`^Exited with exit code (\d{1,5})`)
	exitSignal = regexp.MustCompile(`^Exited (?:by (?:LSF )?signal|with signal termination:) <?(\w[\w ]{0,30})`)
)

// readExit takes the words with which a record or a report tells of an end.
func readExit(history *job.History, text string) {
	history.ExitReason = cmp.Or(termination.WordIn(text), history.ExitReason)
	history.ExitCode = cmp.Or(submatch(exitCode, text), history.ExitCode)
	if signal := submatch(exitSignal, text); !strings.HasPrefix(signal, "TERM_") {
		history.ExitSignal = cmp.Or(signal, history.ExitSignal)
	}
}

// forgetEnd is for a job that was requeued, as only its last run counts.
func forgetEnd(history *job.History) {
	history.Finished, history.KillRequested = "", ""
	history.ExitReason, history.ExitCode, history.ExitSignal = "", "", ""
}

// readTimeSummary takes the moment of the summary, and from the table under it the time that a finished job ran.
func readTimeSummary(listed *job.Record, lines []source.Text) {
	stamp := strings.TrimPrefix(strings.TrimSpace(lines[0].Value), timeSummaryLabel)
	noteLastEvent(listed.History, strings.TrimSpace(stamp))
	if len(lines) < 3 || !listed.HasEnded() {
		return
	}
	const runColumn = 2
	names, values := strings.Fields(lines[1].Value), strings.Fields(lines[2].Value)
	if len(names) == len(values) && len(names) > runColumn && names[runColumn] == "RUN" {
		if _, ok := lsftime.Duration(values[runColumn]); ok {
			listed.History.RunTime = values[runColumn]
		}
	}
}

func readPeak(listed *job.Record, text string) {
	peak, _, _ := strings.Cut(strings.TrimPrefix(text, peakLabel), ";")
	if listed.HasEnded() && job.PrintedSize(peak) > 0 {
		listed.History.MaxMemory = strings.TrimSpace(peak)
	}
}

// outputFields has the options that a job needs again if it is to write where it did. No reduced text has them.
var outputFields = []struct {
	label, option string
	isWritten     bool
}{
	{"Output File", "-o", true},
	{"Output File (overwrite)", "-oo", true},
	{"Error File", "-e", true},
	{"Error File (overwrite)", "-eo", true},
	{"Input File", "-i", false},
	{"Specified CWD", "-cwd", false},
}

var digitRun = regexp.MustCompile(`\d+`)

func readOutputFiles(listed *job.Record, submitted source.Text) {
	// LSF prints the job's id in place of %J.
	withoutID := func(number string) string {
		if number == job.ArrayID(listed.ID) {
			return "%J"
		}
		return number
	}
	for _, each := range outputFields {
		file := fieldText(submitted, each.label)
		if each.isWritten && file.Value != "" {
			file = source.Replacing(file.Whole(), digitRun.ReplaceAllStringFunc(file.Value, withoutID))
		}
		listed.Put(each.option, file)
	}
}
