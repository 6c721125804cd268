package lsfout

import (
	"slices"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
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
	Command:    "bjobs -u all -w",
	Captured:   true,
	Gives:      "The running jobs, and so what is held under each limit. With -p, the pend reasons.",
	In:         paste.AnyText,
	FirstWords: []string{"jobid", "no"},
	Detect:     func(_ *paste.Reader, line scan.Line) bool { return isJobsHeader(line) || saysNoJobs(line) },
	Read:       readJobRows,
}

// The lengths to which bjobs cuts names without -w.
const (
	UserWidthInJobs  = 7
	QueueWidthInJobs = 10
)

var jobsHeadings = []string{"JOBID", "USER", "STAT", "QUEUE", "FROM_HOST"}

func isJobsHeader(line scan.Line) bool {
	h := headingsAfter("JOBID", line)
	return len(h) > len(jobsHeadings) && slices.Equal(scan.Texts(h[:len(jobsHeadings)]), jobsHeadings) && h.has("JOB_NAME")
}

func saysNoJobs(line scan.Line) bool {
	return strings.HasPrefix(line.Text, "No ") && strings.HasSuffix(strings.TrimSpace(line.Text), " job found")
}

// isJobStatus reports a word such as PEND. A status that rules do not tell apart, such as UNKWN, is one too.
func isJobStatus(word string) bool { return len(word) <= len("PSUSP") && isKey(word) }

// jobRows is a list of bjobs while it is read.
type jobRows struct {
	*paste.Reader
	header   scan.Line
	hasHosts bool
	jobs     []*paste.Job
	// hosts gathers those of the last job, which may run on over many lines.
	hosts   strings.Builder
	reasons reasonLines
}

func readJobRows(r *paste.Reader, header scan.Line) {
	t := &jobRows{Reader: r, header: header, hasHosts: headings(header.Words()).has("EXEC_HOST")}
	for !saysNoJobs(header) && !r.Done() && !r.TooManyJobs(t.jobs) {
		if line := r.Next(); !t.take(line) {
			r.Back(line)
			break
		}
	}
	longest := 0
	for _, listed := range t.jobs {
		longest = max(longest, len(listed.User))
	}
	for _, listed := range t.jobs {
		listed.Cut = longest <= UserWidthInJobs && !strings.Contains(r.Command, " -w")
	}
	addJobs(r, header, "bjobs", t.jobs)
}

// addJobs ends a list of jobs.
func addJobs(r *paste.Reader, first scan.Line, format string, jobs []*paste.Job) {
	waiting := 0
	for _, listed := range jobs {
		listed.List = r.Whole(first)
		if listed.Status == "" && listed.Reasons != nil {
			listed.Status = job.Pending
		}
		if listed.Status.Waits() {
			waiting++
		}
	}
	r.Site.Jobs = append(r.Site.Jobs, jobs...)
	if jobs != nil {
		r.ShowsLSF(first)
	}
	pending := phrase.If(waiting == 0, "", ", "+phrase.Number(waiting)+" of them pending")
	r.Describe(first, true, format+", with "+phrase.Count(len(jobs), "job")+pending)
}

// take reads one line, unless it ends the list.
func (t *jobRows) take(line scan.Line) (taken bool) {
	words := line.Words()
	var last *paste.Job
	if t.jobs != nil {
		last = t.jobs[len(t.jobs)-1]
	}
	switch {
	case len(words) == 0 || line.Text == t.header.Text && t.Command == "":
	case len(words) > 4 && job.IsID(words[0].Text) && isJobStatus(words[2].Text):
		t.addRow(line, words)
	case t.EndsTable(line):
		return false
	case job.IsID(words[0].Text) && line.Indent(words[0]) == t.header.Indent(t.header.Words()[0]) && !t.reasons.open:
		const fault = "This row of bjobs lacks a status or a queue. Was it cut short?"
		t.Report.Warn(t.Whole(line), "row-width", fault)
		t.jobs = append(t.jobs, &paste.Job{ID: words[0].Text, At: t.Whole(line), Fault: fault})
	case last != nil && last.Status.Waits() && t.reasons.take(last, t.TextOf(scan.Trim(line.Text, line.Start)), line.Indent(words[0]) > 0):
	case last != nil && last.Hosts != "" && len(words) == 1 && line.Indent(words[0]) > 0:
		t.hosts.WriteString(":" + words[0].Text)
		last.Hosts = t.hosts.String()
	case scan.IsEllipsis(line.Text):
		t.Report.Warn(t.Whole(line), "partial", "Jobs are left out here, so what is held under a limit may be counted too low.")
	case line.Indent(words[0]) == 0 && !t.HoldsTables():
		// What follows is the job's own text, or the policy's.
		return false
	}
	return true
}

func (t *jobRows) addRow(line scan.Line, words []scan.Cell) {
	listed := &paste.Job{
		ID: words[0].Text, User: words[1].Text, FromHost: words[4].Text, At: t.Whole(line),
		Status: job.Status(words[2].Text), StatusAt: t.At(words[2]),
	}
	listed.Put("-q", t.TextOf(words[3]))
	rest := words[5:]
	if t.hasHosts && len(rest) > 0 && (listed.Holds() || rest[0].Text == "-") {
		if rest[0].Text != "-" {
			listed.Hosts = rest[0].Text
			listed.HostsAt = t.At(rest[0])
		}
		rest = rest[1:]
	}
	// The name may be several words. It ends before the month of SUBMIT_TIME.
	if month := slices.IndexFunc(rest, isMonth); month > 0 {
		rest = rest[:month]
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

func isMonth(word scan.Cell) bool {
	_, err := time.Parse("Jan", word.Text)
	return err == nil
}

// withIndex makes 993[3] of the id of an array and the name sweep[3] of its element.
func withIndex(id, name string) string {
	if open := strings.LastIndexByte(name, '['); open >= 0 && job.IsID(id+name[open:]) {
		return id + name[open:]
	}
	return id
}

// reasonLines gathers a job's pend reasons. Each ends in a semicolon, so a line without one goes on in the next.
type reasonLines struct{ open bool }

// take adds a line if it is a reason. One that is indented is known to be.
func (g *reasonLines) take(listed *paste.Job, text source.Text, indented bool) (taken bool) {
	ends := strings.HasSuffix(text.Value, ";") || strings.Contains(text.Value, "pending reasons")
	switch {
	case g.open && !strings.Contains(text.Value, "pending reasons"):
		last := &listed.Reasons[len(listed.Reasons)-1]
		last.Text += " " + text.Value
		last.At = last.At.To(text.Whole())
	case ends || indented:
		listed.Reasons = append(listed.Reasons, job.ReasonLine{Text: text.Value, At: text.Whole()})
	default:
		return false
	}
	const longest = 4096
	g.open = !ends && !strings.HasSuffix(text.Value, ".") && len(listed.Reasons[len(listed.Reasons)-1].Text) < longest
	return true
}
