package lsfout

import (
	"math"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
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
	Unchecked:  "the rules of queues",
	Captured:   true,
	Gives:      "All the rules of each queue: who may use it, its hosts, limits, thresholds, windows and request.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"queue"},
	Detect:     func(_ *paste.Reader, line scan.Line) bool { return strings.HasPrefix(line.FirstWord(), queueLabel) },
	Read:       readQueues,
	Write:      writeQueues,
	WrittenTo:  source.Policy,
}

// BappLong is a record for each application profile, laid out as a queue's is.
var BappLong = &paste.Format{
	Name:       "bapp -l",
	Command:    "bapp -l",
	Captured:   true,
	Gives:      "The request and the limits of each application profile.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"application"},
	Detect: func(_ *paste.Reader, line scan.Line) bool {
		return strings.HasPrefix(strings.TrimSpace(line.Text), applicationLabel)
	},
	Read:      readApplications,
	Write:     writeApplications,
	WrittenTo: source.Policy,
}

const (
	queueLabel       = "QUEUE:"
	applicationLabel = "APPLICATION NAME:"
)

func readQueues(r *paste.Reader, first scan.Line) {
	queues, whole := readRecords(r, first, queueLabel, resreq.FromQueue)
	r.Site.Queues = append(r.Site.Queues, queues...)
	r.Site.AllQueues = r.Site.AllQueues || (whole && r.ListedAll("bqueues"))
	r.Describe(first, true, "bqueues -l, with "+namesOf(queues, "queue"))
}

func readApplications(r *paste.Reader, first scan.Line) {
	records, whole := readRecords(r, first, applicationLabel, resreq.FromApplication)
	for _, record := range records {
		r.Site.Applications = append(r.Site.Applications, policyvalue.Record{Queue: record}.AsApplication())
	}
	r.Site.AllApplications = r.Site.AllApplications || (whole && r.ListedAll("bapp"))
	r.Describe(first, true, "bapp -l, with "+namesOf(records, "application"))
}

// namesOf is "the queues short and long".
func namesOf(records []*paste.Queue, noun string) string {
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
	complete, exclusive bool
}

// readRecords reads the records that each start with a label. whole is false if the text shows that it leaves some out.
func readRecords(r *paste.Reader, first scan.Line, label string, level resreq.Level) (records []*paste.Queue, whole bool) {
	var record *longRecord
	whole = true
	r.Back(first)
	for !r.Done() && len(records) <= paste.MaxQueues {
		line := r.Next()
		text := strings.TrimSpace(line.Text)
		if name, starts := strings.CutPrefix(text, label); starts {
			record = &longRecord{r: r, Record: policyvalue.NewRecord(strings.TrimSpace(name), r.Whole(line), level)}
			records = append(records, record.Queue)
			continue
		}
		if !strings.HasPrefix(text, "--") && r.Interrupts(line) {
			r.Back(line)
			break
		}
		whole = whole && !scan.IsEllipsis(text)
		record.take(line)
		// Only a record that is whole shows by its silence that it takes no exclusive job.
		record.NoExclusive = record.complete && record.StatusAt.Input != source.Nowhere && !record.exclusive
	}
	return records, whole
}

func (q *longRecord) take(line scan.Line) {
	above := q.above
	q.above = line
	label, _, hasColon := strings.Cut(strings.TrimSpace(line.Text), ":")
	afterColon := strings.IndexByte(line.Text, ':') + 1
	value := scan.Trim(line.Text[afterColon:], line.Start+afterColon)
	switch {
	case strings.Contains(line.Text, "This is the default queue"), strings.Contains(line.Text, "This is one of the default queues"):
		q.Default = true
	case label == "DEFAULT LIMITS", label == "MAXIMUM LIMITS":
		q.inDefaults = label == "DEFAULT LIMITS"
		// The first names may share the heading's line.
		q.above = scan.Line{Text: line.Text[afterColon:], Start: line.Start + afterColon}
	case label == "SCHEDULING POLICIES":
		q.setPolicies(value)
	case strings.HasPrefix(label, "Maximum slot reservation time"), strings.HasPrefix(label, "Maximum resource reservation time"):
		q.Reserve = true
	case hasColon && isKey(label) && value.Text != "":
		q.complete = q.complete || label == "USERS" || label == "HOSTS"
		q.Set(label, q.r.TextOf(value))
	case line.FirstWord() == "loadSched":
		q.setThresholds(above.Words(), line.Words()[1:])
	default:
		q.valuesUnderNames(above, line)
	}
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

func (q *longRecord) setThresholds(names, values []scan.Cell) {
	for i, value := range values {
		switch {
		case value.Text == "-":
		case len(names) != len(values):
			q.Skip("loadSched")
		default:
			q.AddThreshold(names[i].Text, q.r.TextOf(value))
		}
	}
}

func (q *longRecord) valuesUnderNames(above, line scan.Line) {
	names := above.Words()
	values := line.Words()
	if row := (namedCells{names, values}); hasQueueStatus(row) {
		setQueueColumns(q.r, q.Queue, row)
		return
	}
	for i, name := range names {
		isLimit := isKey(name.Text) && (strings.Contains(name.Text, "LIMIT") || name.Text == "JOB_SIZE_LIST")
		if under := valuesUnder(above, names, i, line, values); isLimit && name.Text != "LIMITS" && under != nil {
			q.setLimit(name.Text, line.Joined(under[0], under[len(under)-1]))
		}
	}
}

// valuesUnder lists the values of the i-th name. They start under it, or one column before, and run up to the next name.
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
		*phrase.If(q.inDefaults, &q.DefaultRunLimit, &q.RunLimit) = seconds
		if !ok {
			q.Skip(name)
		}
	case q.inDefaults:
	case name == "MEMLIMIT":
		q.SetMemoryLimit(value.Text)
	default:
		q.Set(name, q.r.TextOf(value))
	}
}

// minutesOf reads "90.0 min" or "90.0 min of hostA", in seconds.
func minutesOf(text string) (seconds int64, ok bool) {
	number, _, _ := strings.Cut(text, " ")
	number, _, _ = strings.Cut(number, "/")
	minutes, err := strconv.ParseFloat(number, 64)
	if err != nil || !(minutes > 0 && minutes < 1e9) {
		return 0, false
	}
	return int64(math.Round(minutes * 60)), true
}
