package submit

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// opensListing reports whether a line starts one job of bjobs -l.
func opensListing(line source.Text) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(line.Value), "Job <")
	_, after, _ := strings.Cut(rest, ">")
	return ok && strings.HasPrefix(after, ",")
}

// listings reads the output of bjobs -l or -UF.
func (r *reader) listings() {
	var starts []int
	for i, line := range r.lines {
		if opensListing(line) {
			starts = append(starts, i)
		}
	}
	starts = append(starts, len(r.lines))
	for i := 1; i < len(starts); i++ {
		r.listing(r.lines[starts[i-1]:starts[i]])
	}
}

// listing reads the lines of one job.
func (r *reader) listing(lines []source.Text) {
	s := r.begin(Listing)
	s.Whole = lines[0].Trim().Whole()
	records := s.unwrap(lines)
	s.readHeader(records[0])
	var request source.Text
	submitted := false
	inReasons := false
	for i, record := range records {
		text := strings.TrimSpace(record.Value)
		var next source.Text
		hasNext := i+1 < len(records)
		if hasNext {
			next = records[i+1]
		}
		isHeading := text == strings.ToUpper(text)
		switch {
		case strings.Contains(text, submittedLabel) && !submitted:
			submitted = true
			request = s.readSubmitted(record)
		case strings.HasPrefix(text, combinedLabel) && strings.Contains(text, "["):
			request = record.Trim().From(len(combinedLabel)).Trim()
		case strings.HasPrefix(text, "RUNLIMIT") && hasNext:
			s.readRunLimit(next.Trim())
		case inReasons && !isHeading:
			s.Reported = append(s.Reported, text)
			continue
		}
		// bjobs -p3 puts an empty line between its lists of reasons.
		betweenLists := inReasons && text == "" && s.Reported != nil && strings.Contains(next.Value, "pending reasons")
		inReasons = betweenLists || strings.HasPrefix(text, "PENDING REASONS")
	}
	if !submitted {
		s.Report.Invalid(s.Whole, "no-request",
			`This output of bjobs lacks its "Submitted from host" line, which holds the task count. Paste all of bjobs -l.`)
	}
	if request.Value != "" {
		s.put("-R", request)
	}
}

// What marks the two records that hold a request.
const (
	submittedLabel = "Submitted from host"
	combinedLabel  = "Combined:"
)

// put adds an option that was not written as a flag and a value.
func (s *Submission) put(name string, value source.Text) {
	s.options = append(s.options, option{name: name, value: value, at: value.Whole()})
}

// field finds `label <value>`, and gives the offset after it, or -1. A value may
// hold > itself, so it ends at a > that a comma, a semicolon or the end follows.
func field(record source.Text, label string) (value source.Text, end int) {
	start := strings.Index(record.Value, label+" <")
	if start < 0 {
		return source.Text{}, -1
	}
	start += len(label) + len(" <")
	for i := start; i < len(record.Value); i++ {
		after := record.Value[i+1:]
		if record.Value[i] == '>' && (after == "" || isOneOf(after[0], ",;")) {
			return record.Slice(start, i), i + 1
		}
	}
	return record.From(start), len(record.Value)
}

func (s *Submission) readHeader(header source.Text) {
	// The command comes last, and may hold anything, even what looks like a field.
	if command := strings.Index(header.Value, "Command <"); command >= 0 {
		s.Command, _ = field(header.From(command), "Command")
		header = header.Slice(0, command)
	}
	id, _ := field(header, "Job")
	s.Name = id.Value
	s.ID = id.Value
	user, _ := field(header, "User")
	s.User = user.Value
	s.putField("-q", header, "Queue")
	s.putField("-app", header, "Application")
	project, _ := field(header, "Project")
	if project.Value != "" && project.Value != "default" {
		s.put("-P", project)
	}
	status, _ := field(header, "Status")
	if status.Value != "" && status.Value != "PEND" {
		s.Report.Warn(status.Whole(), "not-pending",
			"This job's status is %s, not PEND. It is planned as if it were submitted again.", phrase.Clip(status.Value))
	}
}

// putField makes an option of a field, if the record has it.
func (s *Submission) putField(name string, record source.Text, label string) {
	value, _ := field(record, label)
	if value.Value != "" {
		s.put(name, value)
	}
}

// readSubmitted reads the submission line, and gives its request.
func (s *Submission) readSubmitted(record source.Text) source.Text {
	for _, label := range []string{" Task(s)", " Processors Requested"} {
		before, _, found := strings.Cut(record.Value, label)
		if found {
			count := record.Slice(strings.LastIndexByte(before, ' ')+1, len(before))
			withComma := strings.ReplaceAll(count.Value, "-", ",")
			s.put("-n", source.Replacing(count.Whole(), withComma))
		}
	}
	const exclusive = "Exclusive Execution"
	if at := strings.Index(record.Value, exclusive); at >= 0 {
		s.put("-x", record.Slice(at, at+len(exclusive)))
	}
	if strings.Contains(record.Value, "Dependency Condition") {
		s.NotEvaluated = append(s.NotEvaluated, "-w")
	}
	s.putField("-gpu", record, "Requested GPU")
	if hosts := specifiedHosts(record); hosts.Value != "" {
		s.put("-m", hosts)
	}
	request, _ := field(record, "Requested Resources")
	return request
}

// specifiedHosts reads `Specified Hosts <a>, <b>` as "a b".
func specifiedHosts(record source.Text) source.Text {
	var hosts source.Builder
	host, end := field(record, "Specified Hosts")
	for end >= 0 {
		hosts.Add(host)
		hosts.Put(" ", host.Whole().After())
		record = record.From(end)
		if !strings.HasPrefix(record.Value, ", <") {
			break
		}
		host, end = field(record, ",")
	}
	return hosts.Text().Trim()
}

// readRunLimit reads a line such as "90.0 min of hostA".
func (s *Submission) readRunLimit(line source.Text) {
	number, unit, _ := strings.Cut(line.Value, " ")
	minutes, err := strconv.ParseFloat(number, 64)
	inRange := err == nil && minutes >= 1 && minutes < 1e9
	if inRange && strings.HasPrefix(unit, "min") {
		value := strconv.Itoa(int(minutes))
		s.put("-W", source.Replacing(line.Range(0, len(number)), value))
	}
}

// splitPendReasons takes the output of bjobs -p out of some lines. Of several
// jobs there it keeps the last one's reasons.
func splitPendReasons(lines []source.Text) (reasons []string, others []source.Text) {
	inListing := false
	for _, line := range lines {
		text := strings.TrimSpace(line.Value)
		switch {
		case strings.HasPrefix(text, "JOBID "):
			inListing = true
			reasons = []string{} // not nil: the caller learns that there was such output
		case inListing && strings.Contains(text, " PEND "):
			reasons = reasons[:0]
		case inListing && (strings.HasSuffix(text, ";") || strings.Contains(text, "pending reasons")):
			reasons = append(reasons, text)
		default:
			others = append(others, line)
		}
	}
	return reasons, others
}
