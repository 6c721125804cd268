package lsfout

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/typography"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// BjobsLong is a record for each job, from bjobs -l or -UF:
//
//	Job <77>, User <cy>, Project <default>, Status <PEND>, Queue <mpi>, Command <./go>
//	Mon Mar  2 08:15:02: Submitted from host <a1>, CWD <$HOME>, 64 Task(s), Requested Resources <span[ptile=32]>;
//	 PENDING REASONS:
//	 Not enough job slot(s): 1 host;
//
//	 RESOURCE REQUIREMENT DETAILS:
//	 Combined: select[type == local] order[r15s:pg] span[ptile=32]
var BjobsLong = &paste.Format{
	Name:       "bjobs -l",
	Command:    "bjobs -l JOBID",
	Programs:   historyPrograms,
	Flags:      []string{"-l", "-UF"},
	Gives:      "A job's request, status and pend reasons, or how it ended. bhist -l and bacct -l are read too.",
	In:         paste.AnyText,
	FirstWords: []string{"job"},
	Detect:     detectJobRecords,
	Read:       readJobRecords,
}

// What marks the lines that matter.
const (
	submittedLabel = "Submitted from host"
	combinedLabel  = "Combined:"
	reasonsLabel   = "PENDING REASONS"
)

// opensRecord takes "Job <7>, User <…>", and not the "Job <7> is submitted" of bsub.
func opensRecord(line string) bool {
	line = strings.TrimLeft(line, " \t")
	rest, found := strings.CutPrefix(line, "Job <")
	if !found {
		rest, found = strings.CutPrefix(line, "Job Id <")
	}
	_, after, _ := strings.Cut(rest[:min(len(rest), 40)], ">")
	return (found && strings.HasPrefix(after, ",")) || (!found && bareOpening.MatchString(line))
}

// recordLine is a line with its typographic damage repaired. An indent of no-break spaces keeps its width.
func recordLine(lines *scan.Lines, line scan.Line) source.Text {
	if raw := lines.Raw[line.Start : line.Start+len(line.Text)]; !strings.Contains(raw, "\x1b") {
		line.Text = raw
	}
	repaired, _ := typography.Repair(lines.TextOf(scan.Cell(line)))
	return repaired
}

// recordFinder tells where the records of one list start. The whole list may be indented.
type recordFinder struct {
	lines *scan.Lines
	wrapping
}

func newRecordFinder(lines *scan.Lines, first scan.Line) recordFinder {
	return recordFinder{lines, wrapping{outer: indentOf(recordLine(lines, first).Value)}}
}

func (f recordFinder) opens(line scan.Line) bool {
	if line.FirstWord() != "Job" {
		return false
	}
	text := recordLine(f.lines, line).Value
	return opensRecord(text) && !f.continues(text)
}

func detectJobRecords(c *paste.Cutter, first scan.Line) paste.Claims {
	if first.FirstWord() != "Job" || !opensRecord(recordLine(c.Lines, first).Value) {
		return nil
	}
	records := newRecordFinder(c.Lines, first)
	// A pipe may have cut the record off before its end.
	isPiped := slices.ContainsFunc(c.Prompt.Commands, paste.Command.IsPiped)
	above := paste.Own
	return func(line scan.Line) paste.Claim {
		text := strings.TrimSpace(line.Text)
		switch {
		case records.opens(line):
			if !isPiped {
				records.takeUsersText()
			}
			above = paste.Own
		case text != "" &&
			(records.continues(line.Text) || isTimeStamped(text) || strings.HasPrefix(text, combinedLabel)):
			above = paste.Own
		case line.IsIndented() || endsReason(text) || strings.HasPrefix(text, "-----") || isRecordHeading(text):
			above = paste.Possible
		case text != "" && above != paste.Foreign && strings.ContainsAny(text, "<>[]") && !strings.HasPrefix(text, "#"):
			// Mail has wrapped a line again, or a web page has dropped its indent.
			above = paste.Possible
		default:
			above = paste.Foreign
		}
		return above
	}
}

func isRecordHeading(text string) bool {
	isOfMemory := text == "MEMORY USAGE:" || strings.HasPrefix(text, peakLabel)
	return strings.HasPrefix(text, "Effective:") || strings.HasPrefix(text, reasonsLabel) || isOfMemory ||
		endsUsersText(text)
}

// endsUsersText reports a heading that follows the last name, command or path of a record.
func endsUsersText(text string) bool {
	return text == "SCHEDULING PARAMETERS:" || text == "RESOURCE REQUIREMENT DETAILS:" ||
		text == accountingLabel || strings.HasPrefix(text, timeSummaryLabel)
}

// takeUsersText takes the part of a record that holds a name, a command and paths. Those may have line breaks, so
// any line in it may look like a prompt or a header. A record that is cut before that part ends is left as it is.
func (f recordFinder) takeUsersText() {
	const longestHeader = 4 * longestName
	start := f.lines.Offset
	submitted := false
	for ahead := f.lines.Ahead(); !ahead.Done() && (submitted || ahead.Offset-start < longestHeader); {
		line := ahead.Next()
		text := strings.TrimSpace(line.Text)
		switch {
		case f.opens(line):
			return
		case !submitted && isSubmittedLine(text):
			submitted = true
			f.lines.Offset = ahead.Offset
		case submitted && endsUsersText(text):
			f.lines.Offset = ahead.Offset
			return
		}
	}
}

func readJobRecords(r *paste.Reader, first scan.Line) {
	records := newRecordFinder(r.Lines, first)
	var jobs []*job.Record
	lines := []source.Text{recordLine(r.Lines, first)}
	for !r.Done() && !r.TooManyJobs(jobs) {
		line := r.Next()
		if records.opens(line) {
			jobs = append(jobs, jobOfRecord(Unwrap(lines, r.Report), r.Report))
			lines = lines[:0]
		}
		if !isOfThresholds(line) {
			lines = append(lines, recordLine(r.Lines, line))
		}
	}
	last := jobOfRecord(Unwrap(lines, r.Report), r.Report)
	if r.IsOutput && !slices.ContainsFunc(lines, endsRecord) {
		last.HasRequest = false
		last.Fault = "The record of this job is cut short."
		r.Damaged(last.At, remarks.CutRecord, "%s", last.Fault)
	}
	addJobs(r, first, "bjobs -l", append(jobs, last))
}

// isOfThresholds spares the work on lines that every record has, and that say nothing of the job.
func isOfThresholds(line scan.Line) bool {
	return strings.HasPrefix(line.Text, " loadSched ") || strings.HasPrefix(line.Text, " loadStop ")
}

func endsRecord(line source.Text) bool { return endsUsersText(strings.TrimSpace(line.Value)) }
