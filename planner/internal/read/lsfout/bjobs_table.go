package lsfout

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
)

// WriteJobs writes jobs, from any layout of bjobs, as one table that BjobsColumns reads back. Every row is one line,
// and starts with an id. out must be a writer that cannot fail.
func WriteJobs(out io.Writer, jobs []*job.Record) {
	if len(jobs) == 0 {
		_, _ = io.WriteString(out, "No job found\n")
		return
	}
	// NOTES is always there, as it shows that the table is ours.
	columns := slices.DeleteFunc(jobColumns(), func(c jobColumn) bool {
		isFilled := func(j *job.Record) bool { return c.value(j) != "" }
		return c.heading != notesField && !slices.ContainsFunc(jobs, isFilled)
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
	value   func(*job.Record) string
}

func jobColumns() []jobColumn {
	option := func(name string) func(*job.Record) string {
		return func(j *job.Record) string { return j.Option(name) }
	}
	columns := []jobColumn{
		{"JOBID", func(j *job.Record) string { return j.ID }},
		{"STAT", func(j *job.Record) string { return string(j.Status) }},
		{"USER", func(j *job.Record) string { return j.User }},
		{"JOB_NAME", func(j *job.Record) string { return j.Name }},
		{"FROM_HOST", func(j *job.Record) string { return j.FromHost }},
		{"EXEC_HOST", func(j *job.Record) string { return j.Hosts }},
	}
	for _, each := range optionFields {
		columns = append(columns, jobColumn{each.field, option(each.option)})
	}
	for _, each := range switchFields {
		yesOrBlank := func(j *job.Record) string { return yesIfSet(j.Option(each.option)) }
		columns = append(columns, jobColumn{each.field, yesOrBlank})
	}
	for _, each := range job.HistoryFields {
		columns = append(columns, jobColumn{each.Name, func(j *job.Record) string { return historyOf(j, each.Of) }})
	}
	return append(columns,
		jobColumn{"RUNTIMELIMIT", option("-W")},
		jobColumn{"MIN_REQ_PROC", leastTasks},
		jobColumn{"MAX_REQ_PROC", mostTasks},
		jobColumn{"COMBINED_RESREQ", func(j *job.Record) string { return j.CombinedText.Value }},
		jobColumn{ownRequestField, ownRequest},
		jobColumn{reservedField, reservedText},
		jobColumn{"PEND_REASON", reasonsText},
		jobColumn{"COMMAND", func(j *job.Record) string { return j.Command.Value }},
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

func historyOf(j *job.Record, field func(*job.History) *string) string {
	if j.History == nil {
		return ""
	}
	return *field(j.History)
}

func leastTasks(j *job.Record) string {
	least, _, _ := strings.Cut(j.Option("-n"), ",")
	return least
}

func mostTasks(j *job.Record) string {
	_, most, _ := strings.Cut(j.Option("-n"), ",")
	return most
}

// hasOwnRequest reports a job whose request does not follow from its count and its combined request alone.
func hasOwnRequest(j *job.Record) bool {
	return j.HasRequest &&
		(j.Option("-n") == "" || j.CombinedText.Value == "" || j.Option("-R") != j.CombinedText.Value)
}

func ownRequest(j *job.Record) string {
	if !hasOwnRequest(j) {
		return ""
	}
	return j.Option("-R")
}

func reservedText(j *job.Record) string {
	var items []string
	for _, reserved := range j.ReservedSlots {
		items = append(items, strconv.Itoa(reserved.Slots)+"*"+reserved.Host)
	}
	return strings.Join(items, ":")
}

func reasonsText(j *job.Record) string {
	var lines []string
	for _, reason := range j.Reasons {
		lines = append(lines, strings.TrimSuffix(reason.Text, ";")+";")
	}
	return strings.Join(lines, " ")
}

func notesOn(j *job.Record) string {
	var notes []string
	if hasOwnRequest(j) {
		notes = append(notes, ownRequestNote)
	}
	if j.Cut {
		notes = append(notes, cutNamesNote)
	}
	if j.IsReport {
		notes = append(notes, reportNote)
	}
	if j.Fault != "" {
		notes = append(notes, damagedNote)
	}
	return strings.Join(notes, " ")
}
