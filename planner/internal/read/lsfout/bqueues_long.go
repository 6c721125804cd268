package lsfout

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// BqueuesLong is the record of one queue. A value stands after its label, or under its name:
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
	In:         paste.ClusterTexts,
	PolicyMark: "QUEUE:",
	FirstWords: []string{"queue:"},
	Detect:     func(_ *paste.Reader, line scan.Line) bool { return strings.HasPrefix(line.FirstWord(), "QUEUE:") },
	Read:       readQueue,
	Write:      writeQueues,
}

// queueRecord is a queue while its record is read.
type queueRecord struct {
	*paste.Reader
	queue *paste.Queue
	// request and taskLimit are read at the end, as a later line may replace them.
	request   source.Text
	taskLimit []scan.Cell
	// inDefaults is set under DEFAULT LIMITS, which bind no job.
	inDefaults bool
}

func readQueue(r *paste.Reader, header scan.Line) {
	_, name, _ := strings.Cut(header.Text, "QUEUE:")
	q := queueRecord{Reader: r, queue: &paste.Queue{}}
	q.queue.Name = strings.TrimSpace(name)
	var above scan.Line
	for !r.Done() {
		line := r.Next()
		if !q.take(above, line) {
			r.Back(line)
			break
		}
		above = line
	}
	q.finish()
	q.queue.At = source.Range{Input: r.Input, Start: header.Start, End: r.Offset}
	r.Site.Queues = append(r.Site.Queues, q.queue)
	r.Describe(header, true, "bqueues -l, with the queue "+phrase.Clip(q.queue.Name))
}

// take reads one line, unless it ends the record.
func (q *queueRecord) take(above, line scan.Line) (taken bool) {
	label, _, hasColon := strings.Cut(strings.TrimSpace(line.Text), ":")
	afterColon := strings.IndexByte(line.Text, ':') + 1
	value := scan.Trim(line.Text[afterColon:], line.Start+afterColon)
	isDescription := strings.HasPrefix(label, "--")
	switch {
	case label == "RES_REQ":
		q.setRequest(value)
	case label == "HOSTS" && value.Text != "all" && !strings.HasPrefix(value.Text, "all hosts"):
		q.queue.Hosts = strings.Fields(value.Text)
		q.queue.HostsAt = q.At(value)
	case label == "HOSTLIMIT_PER_JOB" && hasColon:
		q.setHostLimit(value)
	case label == "DEFAULT LIMITS":
		q.inDefaults = true
	case label == "MAXIMUM LIMITS":
		q.inDefaults = false
	case strings.Contains(line.Text, "This is the default queue"):
		q.queue.Default = true
	case strings.HasPrefix(label, "Maximum slot reservation time"), strings.HasPrefix(label, "Maximum resource reservation time"):
		q.queue.Reserve = true
	case !isDescription && q.Interrupts(line):
		return false
	case !q.inDefaults:
		q.valuesUnderNames(above, line)
	}
	return true
}

func (q *queueRecord) setRequest(value scan.Cell) {
	if len(value.Text) > 1 && value.Text[0] == '"' {
		value.Text = strings.TrimSuffix(value.Text[1:], `"`)
		value.Start++
	}
	q.request = source.Verbatim(q.Input, value.Start, value.Text)
}

func (q *queueRecord) setHostLimit(value scan.Cell) {
	q.queue.HostLimit = max(0, min(numberOrZero(value), amount.MaxTasks))
}

// numberOrZero gives 0 for the - that stands for no limit.
func numberOrZero(value scan.Cell) int {
	n, _ := strconv.Atoi(value.Text)
	return n
}

func (q *queueRecord) valuesUnderNames(above, line scan.Line) {
	names := above.Words()
	values := line.Words()
	if len(names) > 3 && names[0].Text == "PRIO" && len(values) > 3 {
		q.setParameters(values)
		return
	}
	for i, name := range names {
		switch name.Text {
		case "TASKLIMIT", "PROCLIMIT", "HOSTLIMIT_PER_JOB", "RUNLIMIT":
			q.setLimit(name.Text, valuesUnder(above, names, i, line, values))
		}
	}
}

// setParameters reads the values of PRIO, NICE, STATUS and MAX.
func (q *queueRecord) setParameters(values []scan.Cell) {
	q.queue.Priority = numberOrZero(values[0])
	q.queue.Closed = strings.HasPrefix(values[2].Text, "Closed")
	if !strings.HasSuffix(values[2].Text, ":Active") {
		q.queue.Activity = policy.Inactive
	}
	q.queue.Share = nil
	if slots := numberOrZero(values[3]); slots > 0 {
		q.queue.Share = policy.Shares{"slots": {Value: amount.Of(slots)}}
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

func (q *queueRecord) setLimit(name string, values []scan.Cell) {
	if len(values) == 0 {
		return
	}
	switch name {
	case "HOSTLIMIT_PER_JOB":
		q.setHostLimit(values[0])
	case "RUNLIMIT":
		minutes, err := strconv.ParseFloat(values[0].Text, 64)
		if err == nil && minutes > 0 && minutes < 1e9 {
			q.queue.RunLimit = int64(minutes * 60)
		}
	default:
		q.taskLimit = values
	}
}

func (q *queueRecord) finish() {
	faults := &q.queue.Faults
	q.queue.Request = policyvalue.Request(q.request, resreq.FromQueue, faults)
	if q.taskLimit == nil {
		return
	}
	var numbers []int
	for _, value := range q.taskLimit {
		numbers = append(numbers, numberOrZero(value))
	}
	first, last := q.taskLimit[0], q.taskLimit[len(q.taskLimit)-1]
	at := q.At(first).To(q.At(last))
	q.queue.TaskLimit = policyvalue.TaskLimit(numbers, at, faults)
}

// writeQueues gives the records as they were pasted, less their lists of people.
func writeQueues(w *paste.Writer) {
	for _, q := range w.Site.QueuesIn(w.Input) {
		w.WriteString("\n")
		for line := range strings.SplitSeq(w.Pasted[q.At.Start:q.At.End], "\n") {
			if !listsPeople(line) {
				w.WriteString(w.Rename.Text(line) + "\n")
			}
		}
	}
}

func listsPeople(line string) bool {
	label, _, hasColon := strings.Cut(line, ":")
	return hasColon && (strings.Contains(label, "USER") || strings.Contains(label, "ADMIN"))
}
