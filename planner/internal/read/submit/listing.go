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
	start := -1
	for i := 0; i <= len(r.lines); i++ {
		if i == len(r.lines) || opensListing(r.lines[i]) {
			if start >= 0 {
				r.listing(r.lines[start:i])
			}
			start = i
		}
	}
}

func (r *reader) listing(lines []source.Text) {
	s := r.begin(Listing)
	s.Whole = lines[0].Trim().Whole()
	records := s.unwrap(lines)
	header := records[0]
	if command := strings.Index(header.Value, "Command <"); command >= 0 {
		s.Command, _ = field(header.From(command), "Command")
		header = header.Slice(0, command)
	}
	s.readHeader(header)
	var request source.Text
	submitted, inReasons := false, false
	for i, record := range records {
		text := strings.TrimSpace(record.Value)
		switch {
		case strings.Contains(text, "Submitted from host") && !submitted:
			submitted, request = true, s.readSubmitted(record)
		case strings.HasPrefix(text, "Combined:") && strings.Contains(text, "["):
			request = record.Trim().From(len("Combined:")).Trim()
		case strings.HasPrefix(text, "RUNLIMIT") && i+1 < len(records):
			s.readRunLimit(records[i+1].Trim())
		case inReasons && text != "" && text != strings.ToUpper(text):
			s.Reported = append(s.Reported, text)
			continue
		}
		inReasons = strings.HasPrefix(text, "PENDING REASONS") || (inReasons && text == "" && s.Reported != nil && i+1 < len(records) && strings.Contains(records[i+1].Value, "pending reasons"))
	}
	if !submitted {
		s.Report.Invalid(s.Whole, "no-request", `This output of bjobs lacks its "Submitted from host" line, which holds the task count. Paste all of bjobs -l.`)
	}
	if request.Value != "" {
		s.put("-R", request)
	}
}

func (s *Submission) put(name string, value source.Text) {
	s.options = append(s.options, option{name: name, value: value, at: value.Whole()})
}

// unwrap rejoins lines that bjobs cut at its margin, even inside a word. A
// continuation has exactly 21 blanks before it: a 22nd is data.
func (s *Submission) unwrap(lines []source.Text) (records []source.Text) {
	const continuation, margin = 21, 79
	indentOf := func(line source.Text) int { return len(line.Value) - len(strings.TrimLeft(line.Value, " \t")) }
	outer := indentOf(lines[0])
	var record source.Builder
	for i, line := range lines {
		indent, soFar := indentOf(line), record.Text().Value
		switch {
		case i > 0 && indent >= outer+continuation && indent < len(line.Value):
			if len(lines[i-1].Value) == outer+margin-1 {
				record.Put(" ", lines[i-1].Whole().After()) // a blank at the margin, trimmed in the paste
			}
			if indent < outer+continuation+4 {
				indent = outer + continuation
			}
			record.Add(line.From(indent))
			continue
		case i > 0 && indent < len(line.Value) && isCutShort(soFar) && !strings.Contains(line.Value, "Submitted from host"):
			s.Report.Warn(line.Trim().Whole(), "rewrapped", "The indent of this wrapped line was lost, so a blank may be missing where it was rejoined. bjobs -UF does not wrap.")
			record.Add(line.From(indent))
			continue
		case i > 0:
			records, record = append(records, record.Text()), source.Builder{}
		}
		record.Add(line)
	}
	return append(records, record.Text())
}

// isCutShort reports whether a record that matters lacks its end. It looks only
// at the two ends, as a record may be long.
func isCutShort(record string) bool {
	record = strings.TrimSpace(record)
	switch head := record[:min(len(record), 60)]; {
	case strings.HasPrefix(head, "Job <"):
		return !strings.HasSuffix(record, ">") && !strings.HasSuffix(record, ";")
	case strings.Contains(head, "Submitted from host"):
		return !strings.HasSuffix(record, ";")
	}
	return strings.HasPrefix(record, "Combined:") && strings.Contains(record[:min(len(record), 60)], "[") && !strings.ContainsAny(record[len(record)-1:], "]}")
}

// field finds `label <value>`. A value may hold > itself, so it ends at a >
// that a comma, a semicolon or the end follows.
func field(record source.Text, label string) (value source.Text, end int) {
	start := strings.Index(record.Value, label+" <")
	if start < 0 {
		return source.Text{}, -1
	}
	start += len(label) + len(" <")
	for end = start; end < len(record.Value); end++ {
		if record.Value[end] == '>' && (end+1 == len(record.Value) || strings.IndexByte(",;", record.Value[end+1]) >= 0) {
			return record.Slice(start, end), end + 1
		}
	}
	return record.From(start), end
}

func (s *Submission) readHeader(header source.Text) {
	id, _ := field(header, "Job")
	s.Name = id.Value
	s.ID = id.Value
	user, _ := field(header, "User")
	s.User = user.Value
	for _, pair := range [][2]string{{"Queue", "-q"}, {"Application", "-app"}, {"Project", "-P"}} {
		if value, _ := field(header, pair[0]); value.Value != "" && (pair[1] != "-P" || value.Value != "default") {
			s.put(pair[1], value)
		}
	}
	if status, _ := field(header, "Status"); status.Value != "" && status.Value != "PEND" {
		s.Report.Warn(status.Whole(), "not-pending", "This job's status is %s, not PEND. It is planned as if it were submitted again.", phrase.Clip(status.Value))
	}
}

// readSubmitted reads the submission line, and gives its request.
func (s *Submission) readSubmitted(record source.Text) source.Text {
	for _, label := range []string{" Task(s)", " Processors Requested"} {
		if end := strings.Index(record.Value, label); end >= 0 {
			count := record.Slice(strings.LastIndexByte(record.Value[:end], ' ')+1, end)
			s.put("-n", source.Replacing(count.Whole(), strings.ReplaceAll(count.Value, "-", ",")))
		}
	}
	if at := strings.Index(record.Value, "Exclusive Execution"); at >= 0 {
		s.put("-x", record.Slice(at, at+len("Exclusive Execution")))
	}
	if strings.Contains(record.Value, "Dependency Condition") {
		s.NotEvaluated = append(s.NotEvaluated, "-w")
	}
	if gpu, _ := field(record, "Requested GPU"); gpu.Value != "" {
		s.put("-gpu", gpu)
	}
	var hosts source.Builder
	for rest, label := record, "Specified Hosts"; label != "," || strings.HasPrefix(rest.Value, ", <"); label = "," {
		host, end := field(rest, label)
		if end < 0 {
			break
		}
		hosts.Add(host)
		hosts.Put(" ", host.Whole().After())
		rest = rest.From(end)
	}
	if list := hosts.Text().Trim(); list.Value != "" {
		s.put("-m", list)
	}
	request, _ := field(record, "Requested Resources")
	return request
}

func (s *Submission) readRunLimit(line source.Text) {
	number, unit, _ := strings.Cut(line.Value, " ")
	if minutes, err := strconv.ParseFloat(number, 64); err == nil && minutes >= 1 && minutes < 1e9 && strings.HasPrefix(unit, "min") {
		s.put("-W", source.Replacing(line.Range(0, len(number)), strconv.Itoa(int(minutes))))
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
			inListing, reasons = true, []string{}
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
