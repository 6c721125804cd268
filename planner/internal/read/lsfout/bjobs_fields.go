package lsfout

import (
	"cmp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file makes jobs of the fields of bjobs -o and -json.

// Fields of our own, for what only bjobs -l shows. A reduced text has them beside LSF's.
const (
	ownRequestField = "OWN_RESREQ"
	ownGPUField     = "OWN_GPU"
	reservedField   = "RESERVED"
	notesField      = "NOTES"
)

// The words of notesField.
const (
	// ownRequestNote marks a job whose own request is known, even if it is empty.
	ownRequestNote = "own-request"
	cutNamesNote   = "cut-names"
	damagedNote    = "damaged"
	reportNote     = "report"
)

// optionFields has the fields that are an option of bsub as they stand.
var optionFields = []struct{ field, option string }{
	{"QUEUE", "-q"}, {"PROJ_NAME", "-P"}, {"APPLICATION", "-app"}, {"JOB_GROUP", "-g"}, {"SERVICE_CLASS", "-sla"},
	{"ASK_HOSTS", "-m"}, {"DEPENDENCY", "-w"}, {"RSVID", "-U"}, {ownGPUField, "-gpu"},
}

// switchFields has those that are Y or N.
var switchFields = []struct{ field, option string }{{"EXCLUSIVE", "-x"}, {"INTERACTIVE", "-I"}}

// otherNames has the fields that stand in for others.
var otherNames = map[string]string{"PROJ_NAME": "PROJECT", "APPLICATION": "APP", "EXEC_HOST": "ALLOC_SLOT"}

// jobFields reads the rows under one header. A list may have half a million, so each field's column is looked up once.
type jobFields struct {
	r   *paste.Reader
	row []scan.Cell

	id, index, user, name, fromHost, status, command   column
	least, most, slots, combined, ownRequest, runLimit column
	gpus, gpuMode, gpuExclusive                        column
	hosts, timeLeft, reasons, reserved, notes          column
	options, switches, history                         []column
}

// column is -1 for a field that the list lacks.
type column int

func newJobFields(r *paste.Reader, h headings) *jobFields {
	of := func(field string) column {
		if h.has(field) || otherNames[field] == "" {
			return column(h.index(field))
		}
		return column(h.index(otherNames[field]))
	}
	f := &jobFields{
		r: r, id: of("JOBID"), index: of("JOBINDEX"), user: of("USER"), name: of("JOB_NAME"), fromHost: of("FROM_HOST"),
		status: of("STAT"), command: of("COMMAND"),
		least: of("MIN_REQ_PROC"), most: of("MAX_REQ_PROC"), slots: of("NREQ_SLOT"),
		combined: of("COMBINED_RESREQ"), ownRequest: of(ownRequestField), runLimit: of("RUNTIMELIMIT"),
		gpus: of("GPU_NUM"), gpuMode: of("GPU_MODE"), gpuExclusive: of("J_EXCLUSIVE"),
		hosts: of("EXEC_HOST"), timeLeft: of("TIME_LEFT"), reasons: of("PEND_REASON"),
		reserved: of(reservedField), notes: of(notesField),
	}
	for _, each := range optionFields {
		f.options = append(f.options, of(each.field))
	}
	for _, each := range switchFields {
		f.switches = append(f.switches, of(each.field))
	}
	for _, each := range job.HistoryFields {
		f.history = append(f.history, of(each.Name))
	}
	return f
}

// value is that of a field in the row at hand, or "" if it is not set.
func (f *jobFields) value(c column) string {
	if c < 0 || f.row[c].Text == "-" {
		return ""
	}
	return f.row[c].Text
}

// text is value with its place.
func (f *jobFields) text(c column) source.Text {
	if f.value(c) == "" {
		return source.Text{}
	}
	return f.r.TextOf(f.row[c])
}

func (f *jobFields) place(c column) source.Range {
	if f.value(c) == "" {
		return source.Range{}
	}
	return f.r.At(f.row[c])
}

// jobOf reads a row with a cell for each heading.
func (f *jobFields) jobOf(at source.Range, row []scan.Cell) *job.Record {
	f.row = row
	listed := &job.Record{
		ID: f.fullID(), At: at, User: f.value(f.user), Name: f.value(f.name), FromHost: f.value(f.fromHost),
		Status: job.Status(f.value(f.status)), StatusAt: f.place(f.status), Command: f.text(f.command),
		Hosts: f.value(f.hosts), HostsAt: f.place(f.hosts), History: f.readHistory(),
		Cut: strings.Contains(f.value(f.notes), cutNamesNote), IsReport: strings.Contains(f.value(f.notes), reportNote),
	}
	if strings.Contains(f.value(f.notes), damagedNote) {
		listed.Fault = "The cluster's record of this job could not be read."
	}
	if reserved := f.value(f.reserved); reserved != "" {
		listed.ReservedSlots = reservedOn(strings.Split(reserved, ":"))
	}
	f.readOptions(listed)
	f.readRequest(listed)
	f.readReasons(listed)
	f.readTimeLeft(listed)
	return listed
}

// fullID has an element's index. Only a list without that field shows it in the name.
func (f *jobFields) fullID() string {
	id := f.value(f.id)
	switch index := f.value(f.index); {
	case f.index < 0 && f.notes < 0:
		return withIndex(id, f.value(f.name))
	case index == "" || index == "0":
		return id
	default:
		return withIndex(id, "["+index+"]")
	}
}

func (f *jobFields) readHistory() *job.History {
	var history *job.History
	for i, c := range f.history {
		if value := f.value(c); value != "" {
			if history == nil {
				history = &job.History{}
			}
			*job.HistoryFields[i].Of(history) = value
		}
	}
	return history
}

func (f *jobFields) readOptions(listed *job.Record) {
	const usual = 5
	listed.Options = make([]job.Option, 0, usual)
	for i, c := range f.options {
		listed.Put(optionFields[i].option, f.text(c))
	}
	for i, c := range f.switches {
		if policyvalue.IsYes(f.value(c)) {
			listed.Put(switchFields[i].option, f.text(c))
		}
	}
	if count := f.value(f.gpus); count != "" && count != "0" {
		request := "num=" + count
		if policyvalue.IsYes(f.value(f.gpuExclusive)) || strings.HasPrefix(f.value(f.gpuMode), "excl") {
			request += ":j_exclusive=yes"
		}
		listed.Put("-gpu", source.Replacing(f.place(f.gpus), request))
	}
	putRunLimit(listed, f.text(f.runLimit))
}

// readRequest takes the combined request for the job's own too, as no field of LSF's holds what the user wrote.
func (f *jobFields) readRequest(listed *job.Record) {
	count := cmp.Or(f.value(f.least), f.value(f.slots))
	if most := f.value(f.most); count != "" && most != "" && most != count {
		count += "," + most
	}
	if count != "" {
		listed.Put("-n", source.Replacing(f.place(f.least).Or(f.place(f.slots)), count))
	}
	listed.CombinedText = f.text(f.combined)
	if strings.Contains(f.value(f.notes), ownRequestNote) {
		listed.HasRequest = true
		listed.Put("-R", f.text(f.ownRequest))
		return
	}
	listed.HasRequest = count != "" && listed.CombinedText.Value != ""
	listed.Put("-R", listed.CombinedText)
}

func (f *jobFields) readReasons(listed *job.Record) {
	for reason := range strings.SplitAfterSeq(f.value(f.reasons), ";") {
		if reason = strings.TrimSpace(reason); reason != "" {
			counted := job.ReasonLine{Text: withHostsCounted(reason), At: f.place(f.reasons)}
			listed.Reasons = append(listed.Reasons, counted)
		}
	}
}

func (f *jobFields) readTimeLeft(listed *job.Record) {
	left := f.value(f.timeLeft)
	if left == "" {
		return
	}
	if seconds, ok := lsftime.Left(left); ok {
		listed.TimeLeft = &seconds
	} else {
		f.r.Report.Warn(f.place(f.timeLeft), remarks.BadListedTime,
			"%s is not a time, so the job counts as one that never ends.", phrase.Quote(left))
	}
}

// ReadJobsJSON reads the records of bjobs -json.
func ReadJobsJSON(r *paste.Reader, first scan.Line, records *table.Records) {
	fields := newJobFields(r, records.Headings)
	fault := column(headings(records.Headings).index("ERROR"))
	var jobs []*job.Record
	for i := 0; i < records.Len() && !r.TooManyJobs(jobs); i++ {
		fields.row = records.Row(i, first)
		// An id that the cluster does not know gets a record with an ERROR.
		if fields.value(fault) == "" && job.IsID(fields.value(fields.id)) {
			jobs = append(jobs, fields.jobOf(fields.place(fields.id), fields.row))
		}
	}
	addJobs(r, first, "bjobs -json", jobs)
}
