package plain

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// RunningJobs is a table of the jobs that run.
//
//	job  user  hosts        time_left
//	101  ana   4*n01:2*n02  1:30
var RunningJobs = &paste.Format{
	Name:       "a table of running jobs",
	Gives:      "Who holds what, and when it comes back.",
	In:         paste.AnyText,
	Header:     paste.FreeHeader,
	FirstWords: []string{"job", "jobid", "job_id"},
	Detect:     detectJobGrid,
	Read:       readJobGrid,
}

// jobFields gives the field that each heading stands for.
var jobFields = map[string]string{
	"job": "job", "jobid": "job", "job_id": "job", "id": "id",
	"user": "user",
	"stat": "stat", "status": "stat",
	"project": "project", "proj_name": "project", "proj": "project",
	"queue":       "queue",
	"application": "application", "app": "application",
	"hosts": "hosts", "exec_host": "hosts", "host": "hosts",
	"time_left": "time_left",
	"mem":       "mem",
	"gpus":      "gpus", "gpu": "gpus",
}

// jobColumns finds the column of each field that a table has.
type jobColumns map[string]jobColumn

type jobColumn struct {
	index int
	// unit is what a bare number means.
	unit amount.Amount
}

// jobColumnsOf gives nil unless the header has the hosts and the job. In the workload, any other field will do for the
// job, unless the table counts slots, as one of hosts does.
func jobColumnsOf(headings []scan.Cell, input source.Input) jobColumns {
	columns := jobColumns{}
	countsSlots := false
	for i, cell := range headings {
		heading := table.ParseHeading(cell.Text)
		if field, known := jobFields[heading.Name]; known {
			columns[field] = jobColumn{i, heading.Unit}
		}
		countsSlots = countsSlots || strings.Contains(heading.Name, "slots") || heading.Name == "max"
	}
	_, hasHosts := columns["hosts"]
	_, hasJob := columns["job"]
	if !hasHosts || len(columns) < 2 || (!hasJob && countsSlots) ||
		(input.Role() != source.Workload && (!hasJob || countsSlots)) {
		return nil
	}
	return columns
}

func findJobGrid(lines *scan.Lines, line scan.Line) *table.Grid {
	if !mentionsHosts(line.Text) || isLabelled(line) {
		return nil
	}
	areOfJobs := func(headings []scan.Cell) bool { return jobColumnsOf(headings, lines.Input) != nil }
	return table.FindGrid(lines, line, areOfJobs)
}

func detectJobGrid(c *paste.Cutter, header scan.Line) paste.Claims {
	if g := findJobGrid(c.Lines, header); g != nil && !c.IsPrompt(header) {
		return rowClaims(c, g, header)
	}
	return nil
}

func readJobGrid(r *paste.Reader, header scan.Line) {
	g := findJobGrid(r.Lines, header)
	jobs := &jobReader{Reader: r, columns: jobColumnsOf(g.Headings, r.Input), header: header}
	jobs.notation.DecimalComma = g.Delimiter == ';'
	for !r.Done() {
		line := r.Next()
		if line.Text == header.Text || scan.IsRule(line.Text) || scan.IsComment(strings.TrimSpace(line.Text)) {
			continue
		}
		if scan.IsEllipsis(line.Text) {
			r.Report.Warn(r.Whole(line), remarks.Partial,
				"Jobs are left out here, so what projects and queues hold is counted too low.")
			continue
		}
		if g.Delimiter == table.Blanks {
			line.Text = withoutLimitLetter(line.Text)
		}
		if row := g.Row(line); row != nil {
			jobs.add(row)
		}
	}
	jobs.describe()
}

// withoutLimitLetter blanks the L, E or X that bjobs prints after a time left, as in "1:30 L",
// lest it count as a column.
func withoutLimitLetter(text string) string {
	for blank := 4; blank+1 < len(text); blank++ {
		if text[blank] != ' ' || strings.IndexByte("LEX", text[blank+1]) < 0 {
			continue
		}
		afterTime := scan.IsDigit(text[blank-1]) && (text[blank-2] == ':' || text[blank-3] == ':')
		rest := text[blank+2:]
		if afterTime && (rest == "" || rest[0] == ' ') {
			return text[:blank] + "  " + rest
		}
	}
	return text
}

// jobReader makes jobs of rows.
type jobReader struct {
	*paste.Reader
	header   scan.Line
	columns  jobColumns
	notation table.Notation
	count    int
}

func (j *jobReader) describe() {
	j.Describe(false, "a table of "+phrase.Count(j.count, "running job"))
}

// field is a value of a row. One that is missing is empty, and placed at the start of the row.
func (j *jobReader) field(row []scan.Cell, name string) source.Text {
	column, has := j.columns[name]
	if !has || table.IsMissing(row[column.index].Text) {
		return j.TextOf(scan.Cell{Start: row[0].Start})
	}
	return j.TextOf(row[column.index])
}

func (j *jobReader) add(row []scan.Cell) {
	if j.TooManyJobs(j.Site.Jobs) {
		return
	}
	hosts := j.field(row, "hosts")
	listed := &job.Record{
		ID: cmp.Or(j.field(row, "job").Value, j.field(row, "id").Value), User: j.field(row, "user").Value,
		At: j.At(row[0]), List: j.Whole(j.header), ByHand: true,
		Status: job.Status(strings.ToUpper(j.field(row, "stat").Value)), Hosts: hosts.Value, HostsAt: hosts.Whole(),
	}
	listed.Put("-P", j.field(row, "project"))
	listed.Put("-q", j.field(row, "queue"))
	listed.Put("-app", j.field(row, "application"))
	j.Site.Jobs = append(j.Site.Jobs, listed)
	if !listed.UsesSlots() {
		return
	}
	j.count++
	if left := j.field(row, "time_left"); left.Value != "" {
		seconds, ok := lsftime.Left(left.Value)
		if !ok {
			j.Report.Invalid(left.Whole(), remarks.BadListedTime,
				"%s is not a time. Write it as in 90m, 2h, 3d or 2:30 (hours:minutes).", phrase.Quote(left.Value))
		}
		listed.TimeLeft = &seconds
	}
	listed.PerTask = j.perTask(row)
	if listed.Hosts == "" {
		j.Report.Invalid(listed.HostsAt, remarks.NoHosts, "The job %s has no hosts. Write them as in 4*n01:2*n02.",
			phrase.Quote(cmp.Or(listed.ID, strconv.Itoa(j.count))))
	}
}

func (j *jobReader) perTask(row []scan.Cell) map[string]amount.Amount {
	var amounts map[string]amount.Amount
	for _, resource := range []string{"mem", "gpus"} {
		text := j.field(row, resource)
		value := j.notation.Read(text.Value, j.columns[resource].unit)
		switch value.Kind {
		case table.Word, table.Negative:
			j.Report.Invalid(text.Whole(), remarks.NotANumber,
				"%s is not an amount of %s.", phrase.Quote(text.Value), resource)
		case table.Number, table.Guess:
			if amounts == nil {
				amounts = map[string]amount.Amount{}
			}
			amounts[resource] = value.Amount
		}
	}
	return amounts
}
