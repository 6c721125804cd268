package lsfout

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/read/typography"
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
	Gives:      "A job's request, its status and its pend reasons.",
	In:         paste.AnyText,
	FirstWords: []string{"job"},
	Detect:     func(r *paste.Reader, line scan.Line) bool { return opensRecord(recordLine(r, line).Value) },
	Read:       readJobRecords,
	Write:      writeJobRecords,
	WrittenTo:  source.Workload,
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
	return found && strings.HasPrefix(after, ",")
}

// recordLine is a line with its typographic damage repaired. An indent of no-break spaces keeps its width.
func recordLine(r *paste.Reader, line scan.Line) source.Text {
	if raw := r.Raw[line.Start : line.Start+len(line.Text)]; !strings.Contains(raw, "\x1b") {
		line.Text = raw
	}
	repaired, _ := typography.Repair(r.TextOf(scan.Cell(line)))
	return repaired
}

func readJobRecords(r *paste.Reader, first scan.Line) {
	var jobs []*paste.Job
	lines := []source.Text{recordLine(r, first)}
	for !r.Done() && !r.TooManyJobs(jobs) {
		line := r.Next()
		text := recordLine(r, line)
		wrapped := wrapping{outer: indentOf(lines[0].Value)}.continues(text.Value)
		if !wrapped && opensRecord(text.Value) {
			jobs = append(jobs, jobOfRecord(Unwrap(lines, r.Report)))
			lines = lines[:0]
		} else if !wrapped && r.Interrupts(line) {
			r.Back(line)
			break
		}
		lines = append(lines, text)
	}
	addJobs(r, first, "bjobs -l", append(jobs, jobOfRecord(Unwrap(lines, r.Report))))
}

func jobOfRecord(lines []source.Text) *paste.Job {
	listed := &paste.Job{At: lines[0].Trim().Whole()}
	readJobHeader(listed, lines[0])
	var reasons *reasonLines
	for i, line := range lines {
		line = line.Trim()
		text := line.Value
		switch {
		case strings.HasPrefix(text, reasonsLabel):
			reasons = &reasonLines{}
		case reasons != nil && text != strings.ToUpper(text) && !isTimeStamped(text):
			reasons.take(listed, line, true)
		case text == "" && reasons != nil && i+1 < len(lines) && strings.Contains(lines[i+1].Value, "pending reasons"):
			// bjobs -p3 puts an empty line between its lists of reasons.
		default:
			reasons = nil
			readJobLine(listed, line, lines[i+1:])
		}
	}
	return listed
}

var timeStamp = regexp.MustCompile(`^\w+ \w+ +\d+ \d+:\d+`)

func isTimeStamped(text string) bool { return timeStamp.MatchString(text) }

func readJobLine(listed *paste.Job, line source.Text, later []source.Text) {
	text := line.Value
	_, event, _ := strings.Cut(text, ": ")
	switch {
	case strings.Contains(text, submittedLabel) && !listed.HasRequest:
		ReadSubmitted(listed, line)
	case isCombined(text):
		listed.Combined = line.From(len(combinedLabel)).Trim()
	case strings.HasPrefix(text, "RUNLIMIT") && len(later) > 0 && strings.Contains(later[0].Value, " min"):
		seconds, _ := minutesOf(strings.TrimSpace(later[0].Value))
		putRunLimit(listed, seconds, later[0].Trim().Whole())
	case strings.HasPrefix(event, "Reserved <") && listed.Status.Waits():
		listed.Reserved = nil
		_, hosts, _ := strings.Cut(event, " on host")
		for _, item := range hostItems(hosts) {
			if slots, host, ok := SlotsOnHost(item); ok {
				listed.Reserved = append(listed.Reserved, job.Reserved{Host: host, Slots: slots})
			}
		}
	case listed.Holds() && (strings.Contains(event, "Started ") || strings.Contains(event, "Dispatched ")):
		// Slots may be more than tasks.
		if _, allocated, found := strings.Cut(event, "Allocated "); found {
			event = allocated
		}
		event, _, _ = strings.Cut(event, ",")
		listed.Hosts = strings.Join(hostItems(event), ":")
		listed.HostsAt = line.Whole()
	}
}

var bracketed = regexp.MustCompile(`<([^<>]+)>`)

// hostItems reads <4*a1> <2*a2>.
func hostItems(text string) (items []string) {
	for _, match := range bracketed.FindAllStringSubmatch(text, -1) {
		items = append(items, match[1])
	}
	return items
}

// SlotsOnHost reads 4*n01. A host without a count holds one slot.
func SlotsOnHost(item string) (slots int, host string, ok bool) {
	count, host, counted := strings.Cut(item, "*")
	if !counted {
		return 1, item, true
	}
	slots, ok = table.Digits(count)
	return slots, host, ok && slots >= 1 && slots <= amount.MaxTasks && host != ""
}

// field finds `label <value>`, and gives the offset after it, or -1. A value may
// hold > itself, so it ends at a > that a comma, a semicolon or the end follows.
func field(line source.Text, label string) (value source.Text, end int) {
	start := strings.Index(line.Value, label+" <")
	if start < 0 {
		return source.Text{}, -1
	}
	start += len(label) + len(" <")
	for i := start; i < len(line.Value); i++ {
		after := line.Value[i+1:]
		if line.Value[i] == '>' && (after == "" || after[0] == ',' || after[0] == ';') {
			return line.Slice(start, i), i + 1
		}
	}
	return line.From(start), len(line.Value)
}

func fieldText(line source.Text, label string) source.Text {
	value, _ := field(line, label)
	return value
}

func readJobHeader(listed *paste.Job, header source.Text) {
	header = header.Trim()
	// The command comes last, and may hold anything, even what looks like a field.
	if command := strings.Index(header.Value, "Command <"); command >= 0 {
		listed.Command = fieldText(header.From(command), "Command")
		header = header.Slice(0, command)
	}
	listed.ID = fieldText(header, phrase.If(strings.HasPrefix(header.Value, "Job Id"), "Job Id", "Job")).Value
	listed.Name = fieldText(header, "Job Name").Value
	listed.User = fieldText(header, ", User").Value
	status := fieldText(header, "Status")
	listed.Status = job.Status(status.Value)
	listed.StatusAt = status.Whole()
	listed.Put("-q", fieldText(header, "Queue"))
	listed.Put("-app", fieldText(header, "Application"))
	listed.Put("-P", fieldText(header, ", Project"))
	listed.Put("-g", fieldText(header, "Job Group"))
	listed.Put("-sla", fieldText(header, "Service Class"))
	if at := strings.Index(header.Value, "Interactive "); at >= 0 {
		listed.Put("-I", header.Slice(at, at+len("Interactive")))
	}
}

// ReadSubmitted reads the line that tells how a job was submitted, or a part of it.
func ReadSubmitted(listed *paste.Job, line source.Text) {
	listed.HasRequest = true
	if _, host, found := strings.Cut(line.Value, submittedLabel+" <"); found {
		listed.FromHost, _, _ = strings.Cut(host, ">")
	}
	for _, label := range []string{" Task(s)", " Processors Requested"} {
		if before, _, found := strings.Cut(line.Value, label); found {
			count := line.Slice(strings.LastIndexByte(before, ' ')+1, len(before))
			listed.Put("-n", source.Replacing(count.Whole(), strings.ReplaceAll(count.Value, "-", ",")))
			break
		}
	}
	const exclusive = "Exclusive Execution"
	if at := strings.Index(line.Value, exclusive); at >= 0 {
		listed.Put("-x", line.Slice(at, at+len(exclusive)))
	}
	listed.Put("-R", fieldText(line, "Requested Resources").Trim())
	listed.Put("-gpu", fieldText(line, "Requested GPU"))
	listed.Put("-w", fieldText(line, "Dependency Condition"))
	listed.Put("-U", fieldText(line, "Reservation"))
	listed.Put("-m", specifiedHosts(line))
}

// specifiedHosts reads `Specified Hosts <a>, <b>` as "a b".
func specifiedHosts(line source.Text) source.Text {
	var hosts source.Builder
	host, end := field(line, "Specified Hosts")
	for end >= 0 {
		hosts.Add(host)
		hosts.Put(" ", host.Whole().After())
		line = line.From(end)
		if !strings.HasPrefix(line.Value, ", <") {
			break
		}
		host, end = field(line, ",")
	}
	return hosts.Text().Trim()
}
