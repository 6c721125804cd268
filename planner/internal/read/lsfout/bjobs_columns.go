package lsfout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// BjobsColumns is bjobs -o, with any fields and any delimiter.
//
//	JOBID|STAT|NREQ_SLOT|COMBINED_RESREQ|PEND_REASON
//	71|PEND|8|span[hosts=1]|Not enough job slot(s): 2 hosts;
var BjobsColumns = &paste.Format{
	Name:       "bjobs -o",
	Command:    `bjobs -u all -o "jobid user stat queue proj_name exec_host time_left"`,
	Gives:      "The running jobs with their projects and the time that they have left, for a forecast.",
	In:         paste.AnyText,
	FirstWords: []string{"jobid", "user", "stat", "queue"},
	Detect:     func(r *paste.Reader, line scan.Line) bool { return findJobsGrid(r, line) != nil },
	Read:       readJobColumns,
}

func findJobsGrid(r *paste.Reader, line scan.Line) *table.Grid {
	if !strings.Contains(line.Text, "JOBID") || r.IsPrompt(line) {
		return nil
	}
	return table.FindGrid(r.Lines, line, func(cells []scan.Cell) bool { return len(cells) > 1 && AreJobHeadings(cells) })
}

// AreJobHeadings reports whether bjobs printed a header. A person would write HOSTS for its EXEC_HOST.
func AreJobHeadings(cells []scan.Cell) bool {
	return slices.Contains(scan.Texts(cells), "JOBID") && !headings(cells).has("HOSTS") && !headings(cells).has("HOST")
}

func readJobColumns(r *paste.Reader, header scan.Line) {
	grid := findJobsGrid(r, header)
	if grid.Delimiter == table.Blanks {
		grid.Headings = header.Words()
	}
	id := headings(grid.Headings).index("JOBID")
	var jobs []*paste.Job
	for !r.Done() && !r.TooManyJobs(jobs) {
		line := r.Next()
		cells := grid.Peek(line)
		if grid.Delimiter == table.Blanks {
			cells = jobCells(grid, line, cells)
		}
		switch {
		case len(cells) > id && job.IsID(cells[id].Text):
			jobs = append(jobs, jobOfRow(r, r.Whole(line), namedCells{grid.Headings, cells}))
		case r.EndsTable(line) || (!r.HoldsTables() && !scan.IsRule(line.Text)):
			r.Back(line)
			addJobs(r, header, "bjobs -o", jobs)
			return
		case scan.IsEllipsis(line.Text):
			r.Report.Warn(r.Whole(line), "partial", "Jobs are left out here, so what is held under a limit may be counted too low.")
		default:
			r.SkipInBlock(line)
		}
	}
	addJobs(r, header, "bjobs -o", jobs)
}

// ReadJobsJSON reads the records of bjobs -json.
func ReadJobsJSON(r *paste.Reader, first scan.Line, records *table.Records) {
	var jobs []*paste.Job
	for i := 0; i < records.Len() && !r.TooManyJobs(jobs); i++ {
		row := namedCells{records.Headings, records.Row(i, first)}
		// An id that the cluster does not know gets a record with an ERROR.
		if row.at("ERROR").Text == "" && row.at("JOBID").Text != "" {
			jobs = append(jobs, jobOfRow(r, r.At(row.at("JOBID")), row))
		}
	}
	addJobs(r, first, "bjobs -json", jobs)
}

// freeText lists the fields whose value may hold any number of blanks.
var freeText = strings.Fields("JOB_NAME COMMAND PEND_REASON COMBINED_RESREQ EFFECTIVE_RESREQ DEPENDENCY ASK_HOSTS JOB_DESCRIPTION")

// jobCells makes one cell of each value, where only blanks set them apart. What it cannot tell apart, it leaves so.
func jobCells(grid *table.Grid, line scan.Line, words []scan.Cell) []scan.Cell {
	if len(words) <= len(grid.Headings) {
		return words
	}
	cells := joinTimes(line, words)
	surplus := len(cells) - len(grid.Headings)
	isFree := func(heading scan.Cell) bool { return slices.Contains(freeText, heading.Text) }
	first := slices.IndexFunc(grid.Headings, isFree)
	switch {
	case surplus <= 0:
		return cells
	case len(line.Phrases()) == len(grid.Headings):
		return line.Phrases()
	case first >= 0 && !slices.ContainsFunc(grid.Headings[first+1:], isFree):
		return slices.Replace(cells, first, first+surplus+1, line.Joined(cells[first], cells[first+surplus]))
	}
	return cells
}

// joinTimes keeps "Mar 2 08:00", "1:30 L" and "12 second(s)" together. It reuses the slice.
func joinTimes(line scan.Line, words []scan.Cell) []scan.Cell {
	kept := words[:0]
	for i := 0; i < len(words); i++ {
		word := words[i]
		if isMonth(word) && i+2 < len(words) && words[i+1].StartsWithDigit() && strings.Contains(words[i+2].Text, ":") {
			word = line.Joined(word, words[i+2])
			i += 2
		}
		if last := len(kept) - 1; last >= 0 && endsValue(kept[last].Text, word.Text) {
			kept[last] = line.Joined(kept[last], word)
		} else {
			kept = append(kept, word)
		}
	}
	return kept
}

func endsValue(before, word string) bool {
	isLetterOfTime := (word == "L" || word == "E" || word == "X") && strings.ContainsAny(before, ":%")
	return scan.IsDigit(before[len(before)-1]) && (isLetterOfTime || word == "second(s)" || strings.HasSuffix(word, "bytes"))
}

// jobRow is one job of bjobs -o or -json.
type jobRow struct {
	r *paste.Reader
	namedCells
}

// value is the first of some fields that is set.
func (row jobRow) value(fields ...string) source.Text {
	for _, field := range fields {
		if cell := row.at(field); cell.Text != "" && cell.Text != "-" {
			return row.r.TextOf(cell)
		}
	}
	return source.Text{}
}

func jobOfRow(r *paste.Reader, at source.Range, cells namedCells) *paste.Job {
	row := jobRow{r, cells}
	listed := &paste.Job{ID: row.at("JOBID").Text, At: at}
	if len(row.cells) != len(row.headings) {
		listed.Fault = fmt.Sprintf("This row of bjobs -o has %s, but the header has %s. Run it with -json, or with a delimiter.",
			phrase.Count(len(row.cells), "value"), phrase.Count(len(row.headings), "column"))
		r.Report.Warn(at, "row-width", "%s", listed.Fault)
		return listed
	}
	listed.User = row.value("USER").Value
	listed.Name = row.value("JOB_NAME").Value
	listed.FromHost = row.value("FROM_HOST").Value
	listed.ID = withIndex(listed.ID, listed.Name)
	if index := row.value("JOBINDEX").Value; index != "0" {
		listed.ID = withIndex(listed.ID, "["+index+"]")
	}
	listed.Status = job.Status(row.value("STAT").Value)
	listed.StatusAt = row.value("STAT").Whole()
	listed.Put("-q", row.value("QUEUE"))
	listed.Put("-P", row.value("PROJ_NAME", "PROJECT"))
	listed.Put("-app", row.value("APPLICATION", "APP"))
	row.readRequest(listed)
	row.readReasons(listed)
	hosts := row.value("EXEC_HOST", "ALLOC_SLOT")
	listed.Hosts = hosts.Value
	listed.HostsAt = hosts.Whole()
	if left := row.value("TIME_LEFT"); left.Value != "" {
		// One job's time is no cause to refuse a list of thousands.
		var faults source.Report
		if listed.TimeLeft = TimeLeft(left, &faults); faults.Failed() {
			listed.TimeLeft = nil
			r.Report.Warn(left.Whole(), "bad-time", "%s is not a time, so the job counts as one that never ends.", phrase.Quote(left.Value))
		}
	}
	return listed
}

// TimeLeft reads a time such as 90m, or the 1:30 L of bjobs.
func TimeLeft(text source.Text, report *source.Report) *int64 {
	seconds, ok := phrase.ParseDuration(strings.TrimRight(text.Value, " LEX"))
	if !ok {
		report.Invalid(text.Whole(), "bad-time", "%s is not a time. Write it as in 90m, 2h, 3d or 2:30 (hours:minutes).",
			phrase.Quote(text.Value))
	}
	return &seconds
}

// readRequest takes the combined request for the job's own too, as no field holds what the user wrote.
func (row jobRow) readRequest(listed *paste.Job) {
	count := row.value("MIN_REQ_PROC", "NREQ_SLOT")
	if most := row.value("MAX_REQ_PROC").Value; most != "" && count.Value != "" {
		count = source.Replacing(count.Whole(), count.Value+","+most)
	}
	listed.Combined = row.value("COMBINED_RESREQ")
	listed.HasRequest = count.Value != "" && listed.Combined.Value != ""
	listed.Put("-n", count)
	listed.Put("-R", listed.Combined)
	listed.Put("-m", row.value("ASK_HOSTS"))
	listed.Put("-w", row.value("DEPENDENCY"))
	listed.Put("-U", row.value("RSVID"))
	if exclusive := row.value("EXCLUSIVE"); policyvalue.IsYes(exclusive.Value) {
		listed.Put("-x", exclusive)
	}
	if count := row.value("GPU_NUM"); count.Value != "" {
		own := policyvalue.IsYes(row.value("J_EXCLUSIVE").Value) || strings.HasPrefix(row.value("GPU_MODE").Value, "excl")
		listed.Put("-gpu", source.Replacing(count.Whole(), "num="+count.Value+phrase.If(own, ":j_exclusive=yes", "")))
	}
	limit := row.value("RUNTIMELIMIT")
	seconds, ok := minutesOf(limit.Value)
	if !ok {
		seconds, _ = phrase.ParseDuration(limit.Value)
	}
	putRunLimit(listed, seconds, limit.Whole())
}

func putRunLimit(listed *paste.Job, seconds int64, at source.Range) {
	if seconds >= 60 {
		listed.Put("-W", source.Replacing(at, strconv.FormatInt(seconds/60, 10)))
	}
}

func (row jobRow) readReasons(listed *paste.Job) {
	reasons := row.value("PEND_REASON")
	for reason := range strings.SplitAfterSeq(reasons.Value, ";") {
		if reason = strings.TrimSpace(reason); reason != "" {
			listed.Reasons = append(listed.Reasons, job.ReasonLine{Text: reason, At: reasons.Whole()})
		}
	}
}
