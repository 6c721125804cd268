package lsfout

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/paste"
)

// WriteJobs writes jobs, from any layout of bjobs, as one table that BjobsColumns reads back. Every row is one line,
// and starts with an id. out must be a writer that cannot fail.
func WriteJobs(out io.Writer, jobs []*paste.Job) {
	if len(jobs) == 0 {
		_, _ = io.WriteString(out, "No job found\n")
		return
	}
	// NOTES is always there, as it shows that the table is ours.
	columns := slices.DeleteFunc(jobColumns(), func(c jobColumn) bool {
		return c.heading != notesField && !slices.ContainsFunc(jobs, func(j *paste.Job) bool { return c.value(j) != "" })
	})
	writer := csv.NewWriter(out)
	writer.Comma = '|'
	row := make([]string, len(columns))
	for i, c := range columns {
		row[i] = c.heading
	}
	_ = writer.Write(row)
	for _, listed := range jobs {
		for i, c := range columns {
			row[i] = onOneLine(c.value(listed))
		}
		_ = writer.Write(row)
	}
	writer.Flush()
}

type jobColumn struct {
	heading string
	value   func(*paste.Job) string
}

func jobColumns() []jobColumn {
	option := func(name string) func(*paste.Job) string {
		return func(j *paste.Job) string { return j.Option(name) }
	}
	columns := []jobColumn{
		{"JOBID", func(j *paste.Job) string { return j.ID }},
		{"STAT", func(j *paste.Job) string { return string(j.Status) }},
		{"USER", func(j *paste.Job) string { return j.User }},
		{"JOB_NAME", func(j *paste.Job) string { return j.Name }},
		{"FROM_HOST", func(j *paste.Job) string { return j.FromHost }},
		{"EXEC_HOST", func(j *paste.Job) string { return j.Hosts }},
	}
	for _, each := range optionFields {
		columns = append(columns, jobColumn{each.field, option(each.option)})
	}
	for _, each := range switchFields {
		columns = append(columns, jobColumn{each.field, func(j *paste.Job) string { return yesIfSet(j.Option(each.option)) }})
	}
	for _, each := range paste.HistoryFields {
		columns = append(columns, jobColumn{each.Name, func(j *paste.Job) string { return historyOf(j, each.Of) }})
	}
	return append(columns,
		jobColumn{"RUNTIMELIMIT", option("-W")},
		jobColumn{"MIN_REQ_PROC", leastTasks},
		jobColumn{"MAX_REQ_PROC", mostTasks},
		jobColumn{"COMBINED_RESREQ", func(j *paste.Job) string { return j.Combined.Value }},
		jobColumn{ownRequestField, ownRequest},
		jobColumn{reservedField, reservedText},
		jobColumn{"PEND_REASON", reasonsText},
		jobColumn{"COMMAND", func(j *paste.Job) string { return j.Command.Value }},
		jobColumn{notesField, notesOn},
	)
}

func onOneLine(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' }), " ")
	}
	return text
}

func yesIfSet(value string) string {
	if value == "" {
		return ""
	}
	return "Y"
}

func historyOf(j *paste.Job, field func(*paste.History) *string) string {
	if j.History == nil {
		return ""
	}
	return *field(j.History)
}

func leastTasks(j *paste.Job) string {
	least, _, _ := strings.Cut(j.Option("-n"), ",")
	return least
}

func mostTasks(j *paste.Job) string {
	_, most, _ := strings.Cut(j.Option("-n"), ",")
	return most
}

// hasOwnRequest reports a job whose request does not follow from its count and its combined request alone.
func hasOwnRequest(j *paste.Job) bool {
	return j.HasRequest && (j.Option("-n") == "" || j.Combined.Value == "" || j.Option("-R") != j.Combined.Value)
}

func ownRequest(j *paste.Job) string {
	if !hasOwnRequest(j) {
		return ""
	}
	return j.Option("-R")
}

func reservedText(j *paste.Job) string {
	var items []string
	for _, reserved := range j.Reserved {
		items = append(items, strconv.Itoa(reserved.Slots)+"*"+reserved.Host)
	}
	return strings.Join(items, ":")
}

func reasonsText(j *paste.Job) string {
	var lines []string
	for _, reason := range j.Reasons {
		lines = append(lines, strings.TrimSuffix(reason.Text, ";")+";")
	}
	return strings.Join(lines, " ")
}

func notesOn(j *paste.Job) string {
	var notes []string
	if hasOwnRequest(j) {
		notes = append(notes, ownRequestNote)
	}
	if j.Cut {
		notes = append(notes, cutNamesNote)
	}
	if j.Fault != "" {
		notes = append(notes, damagedNote)
	}
	return strings.Join(notes, " ")
}
