package lsfout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// JobReport is what LSF mails, or writes to a job's output file, once the job has ended. Any part may be cut off.
//
//	Sender: LSF System <lsfadmin@n03>
//	Subject: Job 7: <mesh> in cluster <c1> Exited
//	Job was executed on host(s) <4*n03>, in queue <normal>, as user <dee> in cluster <c1>
//	Your job looked like:
//	# LSBATCH: User input
//	./mesh
//	------------------------------------------------------------
//	TERM_MEMLIMIT: job killed after reaching LSF memory usage limit.
//	Exited with exit code 137.
//	Resource usage summary:
//	    Max Memory :   8192 MB
//	The output (if any) follows:
//
// The job's script and output are part of the block, so that no other reader sees them. None of its lines is kept.
var JobReport = &paste.Format{
	Name:       "a job's report",
	Gives:      "How a job ended, what it used, and the #BSUB lines of its script. Its output is not read.",
	In:         paste.AnyText,
	FirstWords: []string{"sender", "subject", "job", "your", "#", "term_", "exited", "successfully"},
	ClosesFile: outputIsAbove,
	Detect:     detectReport,
	Read:       readReports,
}

const (
	outputIsAbove = "The output (if any) is above this job summary."
	outputFollows = "The output (if any) follows:"
	senderLabel   = "Sender: LSF System"
)

// reportPart is one of the parts of a report, which come in this order.
type reportPart uint8

const (
	noPart reportPart = iota
	senderPart
	subjectPart
	submittedPart
	scriptHeading
	scriptPart
	reasonPart
	exitPart
	usagePart
	closingPart
)

var (
	subjectLine = regexp.MustCompile(`^Subject: Job (\d+(?:\[\d+\])?): <`)
	reasonLine  = regexp.MustCompile(`^TERM_[A-Z][A-Z_]*(:|$)`)
)

// partOpenedBy takes a line without its indent.
func partOpenedBy(text string) reportPart {
	starts := func(start string) bool { return strings.HasPrefix(text, start) }
	switch {
	case starts(senderLabel):
		return senderPart
	case starts("Subject: ") && subjectLine.MatchString(text):
		return subjectPart
	case starts("Job <") && strings.Contains(text, "> was submitted from host <"):
		return submittedPart
	case text == "Your job looked like:":
		return scriptHeading
	case text == "# LSBATCH: User input":
		return scriptPart
	case starts("TERM_") && reasonLine.MatchString(text):
		return reasonPart
	case starts("Exited with exit code "), starts("Exited with signal termination"),
		text == "Exited", text == succeeded:
		return exitPart
	case text == "Resource usage summary:":
		return usagePart
	case text == outputFollows, text == outputIsAbove:
		return closingPart
	}
	return noPart
}

// report is the lines of one, by part, without their indents.
type report [closingPart + 1][]scan.Line

// takeReport takes the lines of a report from its first, which has been taken, to the last that is surely its own.
func takeReport(lines *scan.Lines, first scan.Line) *report {
	// Mail puts lines of its own into the header, and a job may have run on many hosts.
	const mostInHeader = 12
	r := &report{}
	part, strange := noPart, 0
	ahead := lines.Ahead()
	for line, above := first, ""; ; line = ahead.Next() {
		line = scan.Line(scan.Trim(line.Text, line.Start))
		opened := partOpenedBy(line.Text)
		if part == scriptPart && opened > scriptPart && !scan.IsRule(above) {
			// A script may print what LSF does. Its own end is a rule.
			opened = noPart
		}
		switch {
		case opened != noPart && opened <= part:
			return r
		case opened != noPart:
			part, strange = opened, 0
			fallthrough
		case part == scriptPart, continuesPart(part, line.Text):
			r[part] = append(r[part], line)
			lines.Offset = ahead.Offset
		case line.Text == "" || scan.IsRule(line.Text):
		case part <= submittedPart && strange < mostInHeader, part == reasonPart && strange == 0:
			// Mail may have wrapped a line.
			r[part] = append(r[part], line)
			strange++
		default:
			return r
		}
		if ahead.Done() || part == closingPart {
			return r
		}
		if line.Text != "" {
			above = line.Text
		}
	}
}

var (
	headerLine = regexp.MustCompile(`^(<|Job was executed |Started at |Terminated at |Results reported )`)
	usageLine  = regexp.MustCompile(`^([A-Z][A-Za-z ]{2,30}?) +: +(\S.*)$`)
)

func continuesPart(part reportPart, text string) bool {
	isHeader := part == subjectPart || part == submittedPart
	return (isHeader && headerLine.MatchString(text)) || (part == usagePart && usageLine.MatchString(text))
}

func (r *report) isFollowedByOutput() bool {
	return r[closingPart] != nil && r[closingPart][0].Text == outputFollows
}

func detectReport(c *paste.Cutter, first scan.Line) paste.Claims {
	if partOpenedBy(strings.TrimSpace(first.Text)) == noPart {
		return nil
	}
	ahead := c.Ahead()
	r := takeReport(ahead, first)
	if r.status() == "" {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		switch {
		case line == first:
			c.Offset = ahead.Offset
			return paste.Own
		case !r.isFollowedByOutput() || c.IsShellPrompt(line) || isAddedChange(c, line):
			return paste.Next
		}
		return paste.Own
	}
}

// isAddedChange reports the bmod or bswitch line that a fix puts at the end of a text.
func isAddedChange(c *paste.Cutter, line scan.Line) bool {
	program := line.FirstWord()
	return (program == "bmod" || program == "bswitch") && strings.TrimSpace(c.Text[c.Offset:]) == ""
}

// readReports reads every report of a file, as bsub -o appends. Of two for one job, the later counts.
func readReports(r *paste.Reader, first scan.Line) {
	var jobs []*job.Record
	indexOf := map[string]int{}
	inOutput := false
	for line := first; !r.TooManyJobs(jobs); line = r.Next() {
		// Amid a job's output, only the first line of a whole report starts one.
		if part := partOpenedBy(strings.TrimSpace(line.Text)); part == senderPart || (part != noPart && !inOutput) {
			found := takeReport(r.Lines, line)
			inOutput = inOutput || found.isFollowedByOutput()
			if listed := found.record(r.Lines, line); listed.HasEnded() {
				if earlier, isRepeated := indexOf[listed.ID]; isRepeated {
					jobs[earlier] = nil
				}
				indexOf[listed.ID] = len(jobs)
				jobs = append(jobs, listed)
			}
		}
		if r.Done() {
			break
		}
	}
	if jobs == nil {
		return
	}
	last := jobs[len(jobs)-1]
	for _, listed := range slices.DeleteFunc(jobs, func(j *job.Record) bool { return j == nil }) {
		// A piece without an id above a report is the job's own output.
		if listed.ID != job.NoID || listed == last {
			listed.List = r.Whole(first)
			r.Site.Jobs = append(r.Site.Jobs, listed)
		}
	}
	r.Site.ListsJobs = true
	r.Describe(true, "the report of "+phrase.Count(len(r.Site.Jobs), "finished job"))
}
