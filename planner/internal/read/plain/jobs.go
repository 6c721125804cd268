package plain

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// RunningJobs is a table of the jobs that run, as a grid or as JSON. The first such table is the whole workload.
// Its hosts are looked up in Site.Cluster, so the hosts are read first.
//
//	job  user  hosts        time_left
//	101  ana   4*n01:2*n02  1:30
var RunningJobs = &paste.Format{
	Name:    "running jobs",
	Command: `bjobs -u all -o "jobid user stat queue proj_name exec_host time_left"`,
	In:      []source.Input{source.Workload},
	Header:  paste.FreeHeader,
	Detect: func(r *paste.Reader, line scan.Line) bool {
		return saysNoJobs(line) || startsJSON(r, line) || findJobGrid(r, line) != nil
	},
	Read:  readJobs,
	Write: writeJobs,
}

// jobFields gives the field that each heading stands for.
var jobFields = map[string]string{
	"job": "job", "jobid": "job", "job_id": "job", "id": "job",
	"user": "user",
	"stat": "stat", "status": "stat",
	"project": "project", "proj_name": "project", "proj": "project",
	"queue": "queue",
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

// jobColumnsOf gives nil unless the header has the hosts and one more field.
func jobColumnsOf(headings []scan.Cell) jobColumns {
	columns := jobColumns{}
	for i, cell := range headings {
		heading := table.ParseHeading(cell.Text)
		if field, known := jobFields[heading.Name]; known {
			columns[field] = jobColumn{i, heading.Unit}
		}
	}
	if _, hasHosts := columns["hosts"]; !hasHosts || len(columns) < 2 {
		return nil
	}
	return columns
}

func saysNoJobs(line scan.Line) bool { return strings.HasPrefix(line.Text, "No unfinished job found") }

func findJobGrid(r *paste.Reader, line scan.Line) *table.Grid {
	if _, isPrompt := r.Prompted(line.Text); isPrompt {
		return nil
	}
	return table.FindGrid(r.Lines, line, func(headings []scan.Cell) bool { return jobColumnsOf(headings) != nil })
}

func readJobs(r *paste.Reader, first scan.Line) {
	switch {
	case saysNoJobs(first):
	case startsJSON(r, first):
		if !readJobsJSON(r, first) {
			return
		}
	default:
		readJobGrid(r, findJobGrid(r, first))
	}
	r.Describe(first, false, phrase.Count(len(r.Site.Running), "running job"))
	r.SkipRest()
}

func readJobsJSON(r *paste.Reader, first scan.Line) (holdsJobs bool) {
	records := table.ReadJSON(r.Lines, first)
	if records == nil {
		return false
	}
	columns := jobColumnsOf(records.Headings)
	if columns == nil {
		return false
	}
	jobs := newJobReader(r, columns, table.Notation{})
	for i := range records.Len() {
		jobs.add(records.Row(i, first))
	}
	return true
}

func readJobGrid(r *paste.Reader, g *table.Grid) {
	jobs := newJobReader(r, jobColumnsOf(g.Headings), table.Notation{DecimalComma: g.Delimiter == ';'})
	for !r.Done() {
		line := r.Next()
		_, isPrompt := r.Prompted(line.Text)
		if isPrompt || scan.IsRule(line.Text) || scan.IsComment(strings.TrimSpace(line.Text)) {
			continue
		}
		if scan.IsEllipsis(line.Text) {
			r.Report.Warn(r.Whole(line), "partial", "Jobs are left out here, so what projects and queues hold is counted too low.")
			continue
		}
		if g.Delimiter == table.Blanks {
			line.Text = withoutLimitLetter(line.Text)
		}
		if row := g.Row(line); row != nil {
			jobs.add(row)
		}
	}
}

// withoutLimitLetter blanks the L, E or X that bjobs prints after a time left, as in "1:30 L", lest it count as a column.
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

func writeJobs(w *paste.Writer) {
	if w.Site.Running == nil {
		return
	}
	out := table.NewCSV(w)
	out.Row("job", "user", "project", "queue", "hosts", "time_left", "mem", "gpus")
	for _, job := range w.Site.Running {
		timeLeft := ""
		if job.TimeLeft >= 0 {
			timeLeft = strconv.FormatInt(job.TimeLeft, 10) + "s"
		}
		mem := table.AmountText(job.PerTask["mem"], true)
		gpus := table.AmountText(job.PerTask["gpus"], false)
		out.Row(job.Name, w.Rename.Text(job.User), w.Rename.Text(job.Project), job.Queue, holdingsText(w, job), timeLeft, mem, gpus)
	}
}

func holdingsText(w *paste.Writer, job cluster.RunningJob) string {
	var items []string
	for _, holding := range job.Holdings {
		name := "elsewhere"
		if holding.Host >= 0 {
			name = w.Rename.Text(w.Cluster.Names[holding.Host])
		}
		items = append(items, strconv.Itoa(holding.Slots)+"*"+name)
	}
	return strings.Join(items, ":")
}
