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
)

// jobReader makes running jobs of rows.
type jobReader struct {
	*paste.Reader
	columns  jobColumns
	notation table.Notation
	// claimed is what the jobs so far hold.
	claimed map[hostResource]amount.Amount
}

type hostResource struct {
	host     int
	resource string
}

func newJobReader(r *paste.Reader, columns jobColumns, notation table.Notation) *jobReader {
	return &jobReader{Reader: r, columns: columns, notation: notation, claimed: map[hostResource]amount.Amount{}}
}

// field is a value of a row. One that is missing is empty, and placed at the start of the row.
func (j *jobReader) field(row []scan.Cell, name string) scan.Cell {
	column, has := j.columns[name]
	if !has || table.IsMissing(row[column.index].Text) {
		return scan.Cell{Start: row[0].Start}
	}
	return row[column.index]
}

func (j *jobReader) add(row []scan.Cell) {
	switch strings.ToUpper(j.field(row, "stat").Text) {
	case "PEND", "PSUSP", "DONE", "EXIT", "WAIT":
		return // it holds no slots
	}
	job := cluster.RunningJob{
		Name:    j.field(row, "job").Text,
		User:    j.field(row, "user").Text,
		Project: j.field(row, "project").Text,
		Queue:   j.field(row, "queue").Text,
	}
	if job.Name == "" {
		job.Name = strconv.Itoa(len(j.Site.Running) + 1)
	}
	job.TimeLeft = j.timeLeft(j.field(row, "time_left"))
	job.PerTask = j.perTask(row)
	j.readHoldings(&job, j.field(row, "hosts"))
	j.Site.Running = append(j.Site.Running, job)
}

// timeLeft is in seconds, and -1 where none is given.
func (j *jobReader) timeLeft(cell scan.Cell) int64 {
	if cell.Text == "" {
		return -1
	}
	seconds, ok := phrase.ParseDuration(strings.TrimRight(cell.Text, " LEX"))
	if !ok {
		j.Report.Invalid(j.At(cell), "bad-time", "%s is not a time. Write it as in 90m, 2h, 3d or 2:30 (hours:minutes).",
			phrase.Quote(cell.Text))
	}
	return seconds
}

func (j *jobReader) perTask(row []scan.Cell) map[string]amount.Amount {
	var amounts map[string]amount.Amount
	for _, resource := range []string{"mem", "gpus"} {
		cell := j.field(row, resource)
		value := j.notation.Read(cell.Text, j.columns[resource].unit)
		switch value.Kind {
		case table.Word, table.Negative:
			j.Report.Invalid(j.At(cell), "not-a-number", "%s is not an amount of %s.", phrase.Quote(cell.Text), resource)
		case table.Number, table.Guess:
			if amounts == nil {
				amounts = map[string]amount.Amount{}
			}
			amounts[resource] = value.Amount
		}
	}
	return amounts
}

// readHoldings reads a list such as 4*n01:2*n02.
func (j *jobReader) readHoldings(job *cluster.RunningJob, list scan.Cell) {
	at := j.At(list)
	if list.Text == "" {
		j.Report.Invalid(at, "no-hosts", "The job %s has no hosts. Write them as in 4*n01:2*n02.", phrase.Quote(job.Name))
	}
	for _, item := range strings.FieldsFunc(list.Text, func(r rune) bool { return r == ':' || r == ' ' || r == ',' }) {
		slots, name, ok := slotsOnHost(item)
		if !ok {
			j.Report.Invalid(at, "bad-hosts", "%s is not slots on a host. Write it as in 4*n01.", phrase.Quote(item))
			continue
		}
		holding := cluster.Holding{Host: j.findHost(name, list), Slots: slots}
		if holding.Host >= 0 {
			j.claim(job, holding, list)
		}
		job.Holdings = append(job.Holdings, holding)
	}
}

// slotsOnHost reads 4*n01. A host without a count holds one slot.
func slotsOnHost(item string) (slots int, host string, ok bool) {
	count, host, counted := strings.Cut(item, "*")
	if !counted {
		return 1, item, true
	}
	slots, ok = table.Digits(count)
	return slots, host, ok && slots >= 1 && slots <= amount.MaxTasks && host != ""
}

// findHost gives -1 for a host that is not in the table.
func (j *jobReader) findHost(name string, list scan.Cell) int {
	if j.Site.Cluster == nil {
		return -1
	}
	host, found := j.Site.Cluster.Find(name)
	if !found {
		j.Report.Warn(j.At(list), "unknown-host", "The host %s is not in the table. Its slots count against shares, but free nothing.",
			phrase.Quote(name))
		return -1
	}
	return host
}

// claim works out what the job's end gives back on a host: no more than is in use there, and not claimed by an earlier job.
func (j *jobReader) claim(job *cluster.RunningJob, holding cluster.Holding, list scan.Cell) {
	c := j.Site.Cluster
	host := holding.Host
	for _, name := range []string{"slots", "mem", "gpus"} {
		r := c.Resources[name]
		held := job.Each(name) * amount.Amount(holding.Slots)
		if held == 0 || !r.FreeAt(host).Known() {
			continue
		}
		key := hostResource{host, name}
		// Without the installed amount this is unknown, and bounds nothing.
		unclaimed := max(0, r.TotalAt(host)-r.FreeAt(host)-j.claimed[key])
		if held > unclaimed {
			held = unclaimed
			j.Report.Warn(j.At(list), "over-held",
				"Job %s holds more of %s on %s than the host table shows in use. It gives back only what is in use.",
				phrase.Clip(job.Name), name, c.Names[host])
		}
		j.claimed[key] += held
		job.Returns = append(job.Returns, cluster.Release{Host: host, Resource: name, Amount: held})
	}
}
