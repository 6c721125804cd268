package tables

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// WriteHosts writes a cluster as a text that Read gives back, with its hosts and
// groups renamed. Prompts and whatever else stood in the paste are not in it.
func WriteHosts(c *cluster.Cluster, groups map[string][]string, rename func(string) string) string {
	headings := []string{"host", "status"}
	cellsOf := []func(host int) string{
		func(host int) string { return rename(c.Names[host]) },
		func(host int) string { status, _ := c.Status.At(host); return status },
	}
	for _, name := range c.ResourceNames() {
		r := c.Resources[name]
		for i, column := range [][]amount.Amount{r.Free, r.Total} {
			if column != nil {
				headings = append(headings, [...]string{"free ", "max "}[i]+name)
				cellsOf = append(cellsOf, func(host int) string { return written(column[host], r.Size) })
			}
		}
	}
	for _, name := range cluster.SortedKeys(c.Attributes) {
		headings = append(headings, name)
		cellsOf = append(cellsOf, func(host int) string { value, _ := c.Attributes[name].At(host); return value })
	}
	var out strings.Builder
	writeRow(&out, headings)
	row := make([]string, len(headings))
	for host := range c.Names {
		for i, cell := range cellsOf {
			row[i] = cell(host)
		}
		writeRow(&out, row)
	}
	if c.Partial {
		out.WriteString("...\n")
	}
	writeLists(&out, c, groups, rename)
	return out.String()
}

func writeLists(out *strings.Builder, c *cluster.Cluster, groups map[string][]string, rename func(string) string) {
	if c.Pools != nil {
		out.WriteString("\nRESOURCE TOTAL RESERVED LOCATION\n")
	}
	for _, pool := range c.Pools {
		hosts := []string{"ALL"}
		if pool.Hosts != nil {
			hosts = []string{"-"}
		}
		for i, host := range pool.Hosts {
			hosts = append(hosts[:i], rename(c.Names[host]))
		}
		out.WriteString(strings.Join(append([]string{pool.Name, written(pool.Free, false), written(pool.Reserved, false)}, hosts...), " ") + "\n")
	}
	if len(groups) > 0 {
		out.WriteString("\nGROUP_NAME HOSTS\n")
	}
	for _, name := range cluster.SortedKeys(groups) {
		out.WriteString(name)
		for _, member := range groups[name] {
			out.WriteString(" " + rename(member))
		}
		out.WriteString(" -\n")
	}
}

// WriteWorkload writes running jobs as a table that ReadWorkload gives back.
func WriteWorkload(jobs []cluster.RunningJob, c *cluster.Cluster, rename func(string) string) string {
	var out strings.Builder
	writeRow(&out, []string{"job", "user", "project", "queue", "hosts", "time_left", "mem", "gpus"})
	for _, job := range jobs {
		var hosts []string
		for _, holding := range job.Holdings {
			name := "elsewhere"
			if holding.Host >= 0 {
				name = rename(c.Names[holding.Host])
			}
			hosts = append(hosts, strconv.Itoa(holding.Slots)+"*"+name)
		}
		left := ""
		if job.TimeLeft >= 0 {
			left = strconv.FormatInt(job.TimeLeft, 10) + "s"
		}
		writeRow(&out, []string{job.Name, rename(job.User), rename(job.Project), job.Queue, strings.Join(hosts, ":"), left, written(job.PerTask["mem"], true), written(job.PerTask["gpus"], false)})
	}
	return out.String()
}

func written(a amount.Amount, size bool) string {
	if !a.Known() {
		return "-"
	}
	text := strconv.FormatFloat(a.Float(), 'f', -1, 64)
	if size {
		text += "M"
	}
	return text
}

// writeRow quotes as CSV does, and keeps a spreadsheet from taking a cell for a formula.
func writeRow(out *strings.Builder, cells []string) {
	cells = slices.Clone(cells)
	for i, text := range cells {
		if len(text) > 1 && strings.IndexByte("=+-@", text[0]) >= 0 && text != "-ok" {
			text = "'" + text
		}
		if cells[i] = text; strings.ContainsAny(text, ",\"\r\n") {
			cells[i] = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
	}
	out.WriteString(strings.Join(cells, ",") + "\n")
}

// WriteQueues gives the records of bqueues -l as they were pasted, less their lists of people.
func WriteQueues(text string, queues []QueueRecord) string {
	var out strings.Builder
	for _, q := range queues {
		out.WriteString("\n")
		for _, line := range strings.Split(text[q.At.Start:q.At.End], "\n") {
			if label, _, isLabelled := strings.Cut(line, ":"); !isLabelled || !strings.Contains(label, "USER") && !strings.Contains(label, "ADMIN") {
				out.WriteString(line + "\n")
			}
		}
	}
	return out.String()
}

// RewriteQueues gives the queues and groups of a pasted policy without the text around them.
func RewriteQueues(text string) string {
	paste := ReadQueues(text, &source.Report{})
	var out strings.Builder
	writeLists(&out, &cluster.Cluster{}, paste.Groups, func(name string) string { return name })
	return out.String() + WriteQueues(text, paste.Queues)
}
