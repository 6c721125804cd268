package lsfout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// Bjobs is a row for each job. Under a row stand its further hosts, or with -p its pend reasons:
//
//	JOBID  USER  STAT  QUEUE   FROM_HOST  EXEC_HOST  JOB_NAME  SUBMIT_TIME
//	70     ana   RUN   short   login1     4*n01      mesh      Mar  2 08:00
//	                                      2*n02
//	71     bo    PEND  short   login1                fold      Mar  2 08:05
//	 Not enough job slot(s): 2 hosts;
var Bjobs = &paste.Format{
	Name:       "bjobs",
	Command:    "bjobs -u all -X -w",
	Gives:      "The running jobs, and so what is held under each limit. With -p, the pend reasons.",
	In:         paste.AnyText,
	FirstWords: []string{"jobid", "no"},
	Detect:     detectJobRows,
	Read:       readJobRows,
}

// The lengths to which bjobs cuts names without -w.
const (
	UserWidthInJobs  = 7
	QueueWidthInJobs = 10
)

// longestName is LSF's limit on a job's name, with room for the rest of its row.
const longestName = 4094 + 512

var jobsHeadings = []string{"JOBID", "USER", "STAT", "QUEUE", "FROM_HOST"}

func isJobsHeader(line scan.Line) bool {
	h := headingsAfter("JOBID", line)
	return len(h) > len(jobsHeadings) &&
		slices.Equal(scan.Texts(h[:len(jobsHeadings)]), jobsHeadings) && h.has("JOB_NAME")
}

func saysNoJobs(line scan.Line) bool {
	text := strings.TrimSpace(line.Text)
	return strings.HasPrefix(text, "No ") && strings.HasSuffix(text, " job found")
}

func isJobRow(line scan.Line) bool {
	return job.IsID(line.FirstWord()) && isJobStatus(line.Word(2)) && line.Word(4) != ""
}

// isJobStatus reports a word such as PEND. A status that rules do not tell apart, such as UNKWN, is one too.
func isJobStatus(word string) bool { return len(word) <= len("PSUSP") && isKey(word) }

func detectJobRows(c *paste.Cutter, header scan.Line) paste.Claims {
	if saysNoJobs(header) {
		return paste.OneLine(header)
	}
	if !isJobsHeader(header) {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		switch {
		case isJobRow(line):
			takeWholeRow(c.Lines, line)
			return paste.Own
		case line.Text == header.Text || endsReason(line.Text) && line.IsIndented():
			return paste.Own
		case line.IsIndented() || endsReason(line.Text) || job.IsID(line.FirstWord()):
			return paste.Possible
		}
		return paste.Foreign
	}
}

var finalStamp = regexp.MustCompile(`[A-Z][a-z]{2} +\d+ \d\d:\d\d(:\d\d)?( \d{4})?$`)

// submitTime is the stamp that ends a row, or "".
func submitTime(text string) string {
	const longest = len("Mar  2 08:00:00 2026")
	text = strings.TrimRight(text, " \t")
	if text == "" || !scan.IsDigit(text[len(text)-1]) {
		return ""
	}
	return finalStamp.FindString(text[max(0, len(text)-longest):])
}

// takeWholeRow takes the further lines of a row whose job has line breaks in its name, and gives all as one line.
//
// Such a row ends in the next line that has a submit time and is no row itself. If the first line has one too, which a
// name may hold, it takes more than that: the list must go on below.
func takeWholeRow(lines *scan.Lines, row scan.Line) scan.Line {
	if isJobRow(lines.Peek()) {
		return row
	}
	seemsWhole := submitTime(row.Text) != ""
	ahead := lines.Ahead()
	for !ahead.Done() && ahead.Offset-row.Start < longestName {
		line := ahead.Next()
		if isJobRow(line) {
			break
		}
		below := ahead.Peek()
		if submitTime(line.Text) != "" && (!seemsWhole || isJobRow(below) || endsReason(below.Text)) {
			row.Text = lines.Text[row.Start : line.Start+len(line.Text)]
			lines.Offset = ahead.Offset
		}
	}
	return row
}

// jobRows is a list of bjobs while it is read.
type jobRows struct {
	*paste.Reader
	header   scan.Line
	hasHosts bool
	jobs     []*job.Record
	// hosts gathers those of the last job, which may run on over many lines.
	hosts   strings.Builder
	reasons reasonLines
}

func readJobRows(r *paste.Reader, header scan.Line) {
	t := &jobRows{Reader: r, header: header, hasHosts: headings(header.Words()).has("EXEC_HOST")}
	for !r.Done() && !r.TooManyJobs(t.jobs) {
		t.take(r.Next())
	}
	longest := 0
	for _, listed := range t.jobs {
		longest = max(longest, len(listed.User))
	}
	command, _ := r.Command()
	for _, listed := range t.jobs {
		listed.Cut = longest <= UserWidthInJobs && !command.Has("-w")
	}
	addJobs(r, header, "bjobs", t.jobs)
}

func (t *jobRows) take(line scan.Line) {
	first := line.FirstWord()
	last := &job.Record{}
	if t.jobs != nil {
		last = t.jobs[len(t.jobs)-1]
	}
	switch {
	case first == "":
	case line.Text == t.header.Text:
		// A second list may have the same jobs.
		t.header = line
	case isJobRow(line):
		t.addRow(takeWholeRow(t.Lines, line))
	case job.IsID(first) && indentOf(line.Text) == indentOf(t.header.Text) && !t.reasons.open:
		const fault = "This row of bjobs lacks a status or a queue. Was it cut short?"
		t.Damaged(t.Whole(line), remarks.RowWidth, fault)
		t.jobs = append(t.jobs, &job.Record{ID: first, At: t.Whole(line), Fault: fault})
	case scan.IsEllipsis(line.Text):
		jobsLeftOut(t.Reader, line)
	case last.Status.Waits() && t.reasons.take(last, t.TextOf(scan.Trim(line.Text, line.Start)), line.IsIndented()):
	case last.Hosts != "" && line.Word(1) == "" && line.IsIndented():
		t.hosts.WriteString(":" + first)
		last.Hosts = t.hosts.String()
	}
}

func (t *jobRows) addRow(line scan.Line) {
	submitted := submitTime(line.Text)
	line.Text = strings.TrimSuffix(strings.TrimRight(line.Text, " \t"), submitted)
	words := line.Padded(line.Words(), 5)
	listed := &job.Record{
		ID: words[0].Text, User: words[1].Text, FromHost: words[4].Text, At: t.Whole(line), List: t.Whole(t.header),
		Status: job.Status(words[2].Text), StatusAt: t.At(words[2]),
	}
	if submitted != "" {
		listed.History = &job.History{Submitted: submitted}
	}
	listed.Put("-q", t.TextOf(words[3]))
	rest := words[5:]
	if t.hasHosts && len(rest) > 0 &&
		(listed.UsesSlots() || rest[0].Text == "-" || (!listed.Status.Waits() && len(rest) > 1)) {
		if rest[0].Text != "-" {
			listed.Hosts = rest[0].Text
			listed.HostsAt = t.At(rest[0])
		}
		rest = rest[1:]
	}
	if len(rest) > 0 {
		listed.Name = line.Joined(rest[0], rest[len(rest)-1]).Text
		listed.ID = withIndex(listed.ID, listed.Name)
	}
	t.jobs = append(t.jobs, listed)
	t.hosts = strings.Builder{}
	t.hosts.WriteString(listed.Hosts)
	t.reasons = reasonLines{}
}
