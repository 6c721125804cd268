package lsfout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// BqueuesLong is a record for each queue. A value stands after its label, or under its name:
//
//	QUEUE: normal
//	PRIO NICE STATUS       MAX JL/U
//	 30    20 Open:Active  400    -
//	 TASKLIMIT   RUNLIMIT
//	 2 4 64      720.0 min
//	HOSTS:  fast/ n03
//	RES_REQ:  span[ptile=4]
var BqueuesLong = &paste.Format{
	Name:       "bqueues -l",
	Command:    "bqueues -l",
	Shows:      "the rules of queues",
	Gives:      "All the rules of each queue: who may use it, its hosts, limits, thresholds, windows and request.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"queue"},
	Detect:     recordsOf(queueLabel),
	Flags:      []string{"-l", "-r", "-lr"},
	Read:       readQueues,
}

// BappLong is a record for each application profile, laid out as a queue's is.
var BappLong = &paste.Format{
	Name:       "bapp -l",
	Command:    "bapp -l",
	Gives:      "The request and the limits of each application profile.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"application"},
	Detect:     recordsOf(applicationLabel),
	Read:       readApplications,
}

const (
	queueLabel       = "QUEUE:"
	applicationLabel = "APPLICATION NAME:"
)

// recordsOf detects a run of records that each start with a label.
func recordsOf(label string) func(*paste.Cutter, scan.Line) paste.Claims {
	return func(c *paste.Cutter, first scan.Line) paste.Claims {
		if !strings.HasPrefix(strings.TrimSpace(first.Text), label) {
			return nil
		}
		return func(line scan.Line) paste.Claim {
			text := strings.TrimSpace(line.Text)
			field, _, hasColon := strings.Cut(text, ":")
			openers := []string{queueLabel, applicationLabel, partitionLabel, gpuHostLabel, featureLabel}
			startsAnother := hasColon && slices.Contains(openers, field+":")
			switch {
			case strings.HasPrefix(text, label) || strings.HasPrefix(text, "--") ||
				(hasColon && isKey(field) && !startsAnother):
				return paste.Own
			case line.IsIndented() || slices.Contains(unindentedWords, line.FirstWord()) || isShareRow(line):
				return paste.Possible
			}
			return paste.Foreign
		}
	}
}

// unindentedWords start the other lines of a record that have no indent.
var unindentedWords = strings.Fields("PARAMETERS/STATISTICS PRIO DEFAULT MAXIMUM SCHEDULING Interval Maximum " +
	"Schedule Migration " + shareHeading)

func readQueues(r *paste.Reader, first scan.Line) {
	records := readRecords(r, first, queueLabel, resreq.FromQueue)
	for _, record := range records {
		r.Site.Queues = append(r.Site.Queues, record.Queue)
	}
	if r.IsWhole("bqueues") {
		r.Site.All |= paste.AllQueues
		records[len(records)-1].checkEnd()
	}
	r.Describe(true, "bqueues -l, with "+namesOf(records, "queue"))
}

// checkEnd finds a list of queues that is cut short: its last record lacks HOSTS, or a rule promises a further one.
func (q *longRecord) checkEnd() {
	if q.ruledOff || (q.StatusAt.Input != source.Nowhere && !q.hasHosts) || (q.r.IsOutput && !q.hasHosts) {
		q.r.Damaged(q.At, remarks.CutRecord,
			"The list of queues seems to be cut short at %s, so it may lack rules and queues.", phrase.Quote(q.Name))
		q.NoExclusive = false
	}
}

func readApplications(r *paste.Reader, first scan.Line) {
	records := readRecords(r, first, applicationLabel, resreq.FromApplication)
	for _, record := range records {
		r.Site.Applications = append(r.Site.Applications, record.AsApplication())
	}
	if r.IsWhole("bapp") {
		r.Site.All |= paste.AllApplications
	}
	r.Describe(true, "bapp -l, with "+namesOf(records, "application"))
}

// namesOf is "the queues short and long".
func namesOf(records []*longRecord, noun string) string {
	var names []string
	for _, record := range records {
		names = append(names, phrase.Clip(record.Name))
	}
	return "the " + phrase.Agree(len(names), noun, noun+"s") + " " + phrase.Some(names, 6)
}

// longRecord is a record while it is read.
type longRecord struct {
	r *paste.Reader
	policyvalue.Record
	// above is the line before.
	above scan.Line
	// inDefaults is set under DEFAULT LIMITS, which bind no job.
	inDefaults bool
	// complete is set by a line that LSF prints after the scheduling policies.
	complete, exclusive, hasHosts bool
	// ruledOff is set by the row of dashes that parts it from the next. inShares is set within a table of fair shares.
	ruledOff, inShares bool
	shares             shareReader
}

// readRecords reads the records that each start with a label.
func readRecords(r *paste.Reader, first scan.Line, label string, level resreq.Level) (records []*longRecord) {
	r.Back(first)
	for !r.Done() && len(records) <= paste.MaxQueues {
		line := r.Next()
		if name, starts := strings.CutPrefix(strings.TrimSpace(line.Text), label); starts {
			r.Keep(line)
			opened := policyvalue.NewRecord(strings.TrimSpace(name), r.Whole(line), level)
			records = append(records, &longRecord{r: r, Record: opened})
			continue
		}
		record := records[len(records)-1]
		record.take(line)
		// Only a record that is whole shows by its silence that it takes no exclusive job.
		record.NoExclusive = record.complete && record.StatusAt.Input != source.Nowhere && !record.exclusive
	}
	return records
}

const isDefaultQueue = "This is the default queue"

func (q *longRecord) take(line scan.Line) {
	above := q.above
	q.above = line
	if q.inShares && q.shares.take(line, &q.Sharing) {
		q.r.Keep(line)
		return
	}
	text := strings.TrimSpace(line.Text)
	label, _, hasColon := strings.Cut(text, ":")
	afterColon := strings.IndexByte(line.Text, ':') + 1
	value := scan.Trim(line.Text[afterColon:], line.Start+afterColon)
	switch {
	case strings.Contains(text, isDefaultQueue), strings.Contains(text, "This is one of the default queues"):
		q.Default = true
		q.r.KeepAs(line, "  -- "+isDefaultQueue+".")
	case strings.HasPrefix(text, "--"):
		q.ruledOff = strings.HasPrefix(text, "-----")
		q.above = scan.Line{}
	case scan.IsEllipsis(text):
		q.r.LeavesOut(line)
	case label == "DEFAULT LIMITS", label == "MAXIMUM LIMITS":
		q.r.Keep(line)
		q.inDefaults = label == "DEFAULT LIMITS"
		// The first names may share the heading's line.
		q.above = scan.Line{Text: line.Text[afterColon:], Start: line.Start + afterColon}
	case label == "SCHEDULING POLICIES":
		q.r.Keep(line)
		q.setPolicies(value)
	case strings.HasPrefix(label, "Maximum slot reservation time"),
		strings.HasPrefix(label, "Maximum resource reservation time"):
		q.r.Keep(line)
		q.Reserve = true
		q.ReservesMemory = q.ReservesMemory || strings.Contains(label, "resource")
	case hasColon && isKey(label) && value.Text != "":
		q.setField(line, label, value)
	case line.FirstWord() == "loadSched":
		q.setThresholds(above, line)
	default:
		q.valuesUnderNames(above, line)
	}
}

// alsoKept bear on a forecast. They hold no command and no path, as other fields that are not applied may.
var alsoKept = []string{shareLabel, "DEFAULT_HOST_SPEC"}

func (q *longRecord) setField(line scan.Line, label string, value scan.Cell) {
	q.complete = q.complete || label == "USERS" || label == "HOSTS"
	q.hasHosts = q.hasHosts || label == "HOSTS"
	q.inShares = label == shareLabel
	if q.inShares {
		q.shares.start(value.Text)
	}
	q.set(label, value)
	switch treatment := policyvalue.TreatmentOf(label); {
	case treatment == policyvalue.Applied || policyvalue.SetsOrder(label) || slices.Contains(alsoKept, label):
		q.r.Keep(line)
	case treatment == policyvalue.NotChecked:
		q.r.KeepAs(line, label+": set")
	}
}

// set reads a field. The cluster runs with it, so one that we cannot read costs only that field.
func (q *longRecord) set(label string, value scan.Cell) {
	before := *q.Queue
	q.Set(label, q.r.TextOf(value))
	if !q.Faults.Failed() {
		return
	}
	fault := q.Faults.Errors()[0]
	q.r.Report.Warn(fault.At, remarks.FieldUnread,
		"The %s of %s is not checked. %s", label, phrase.Clip(q.Name), fault.Message)
	*q.Queue = before
	q.Faults = source.Report{}
	q.Skip(label)
}

func (q *longRecord) setPolicies(value scan.Cell) {
	for word := range strings.FieldsSeq(value.Text) {
		switch word {
		case "EXCLUSIVE", "EXCLUSIVE_CU":
			q.exclusive = true
		case "NO_INTERACTIVE":
			q.Interactive = policy.NoInteractive
		case "ONLY_INTERACTIVE":
			q.Interactive = policy.OnlyInteractive
		case "PREEMPTABLE":
			// That is something that happens to a running job.
		default:
			q.Set(word, source.Text{})
		}
	}
}

func (q *longRecord) setThresholds(above, line scan.Line) {
	names, values := above.Words(), line.Words()[1:]
	for i, value := range values {
		switch {
		case value.Text == "-":
		case len(names) != len(values):
			q.r.KeepAs(line, "NOT_CHECKED: loadSched")
			q.Skip("loadSched")
		default:
			q.r.Keep(above, line)
			q.AddThreshold(names[i].Text, q.r.TextOf(value))
		}
	}
}

func (q *longRecord) valuesUnderNames(above, line scan.Line) {
	names := above.Words()
	values := line.Words()
	if hasQueueStatus(line) && headings(names).has("STATUS") {
		q.r.Keep(above, line)
		setQueueColumns(q.r, q.Queue, namedCells{names, values})
		return
	}
	for i, name := range names {
		isLimit := isKey(name.Text) && (strings.Contains(name.Text, "LIMIT") || name.Text == "JOB_SIZE_LIST")
		if under := valuesUnder(above, names, i, line, values); isLimit && name.Text != "LIMITS" && under != nil {
			q.r.Keep(above, line)
			q.setLimit(name.Text, line.Joined(under[0], under[len(under)-1]))
		}
	}
}

// valuesUnder lists the values of the i-th name.
// They start under it, or one column before, and run up to the next name.
func valuesUnder(above scan.Line, names []scan.Cell, i int, line scan.Line, values []scan.Cell) []scan.Cell {
	const mostValues = 64
	var under []scan.Cell
	for _, value := range values[:min(len(values), mostValues)] {
		column := line.Indent(value) + 1
		fromThis := i == 0 || column >= above.Indent(names[i])
		beforeNext := i == len(names)-1 || column < above.Indent(names[i+1])
		if fromThis && beforeNext {
			under = append(under, value)
		}
	}
	return under
}

func (q *longRecord) setLimit(name string, value scan.Cell) {
	switch {
	case name == "RUNLIMIT":
		seconds, ok := minutesOf(value.Text)
		if q.inDefaults {
			q.DefaultRunLimit = seconds
		} else {
			q.RunLimit = seconds
		}
		if !ok {
			q.Skip(name)
		}
	case q.inDefaults:
	case name == "MEMLIMIT":
		q.SetMemoryLimit(value.Text)
	default:
		q.set(name, value)
	}
}

// minutesOf reads "90.0 min" or "90.0 min of hostA", in seconds.
func minutesOf(text string) (seconds clock.Seconds, ok bool) {
	number, _, _ := strings.Cut(text, " ")
	number, _, _ = strings.Cut(number, "/")
	minutes, err := strconv.ParseFloat(number, 64)
	if err != nil || !(minutes > 0 && minutes < 1e9) {
		return 0, false
	}
	return clock.Seconds(math.Round(minutes * 60)), true
}
