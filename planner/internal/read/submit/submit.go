// Package submit reads jobs as people paste them: bare requests, bsub and qsub
// lines, scripts, and the output of bjobs -l. It can also write one back with
// an option changed, keeping the rest of the text as it was.
package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Form is how a submission was written.
type Form uint8

// The forms.
const (
	Bare Form = iota
	Line
	Script
	Listing
)

// Submission is one job of the text, with its own remarks.
type Submission struct {
	job.Job
	Form   Form
	Report source.Report
	// Reported is the pend reasons that the cluster printed.
	Reported []string
	// Command is the first word of what the job runs.
	Command source.Text
	// Redirected is set when bsub reads the job from its standard input.
	Redirected bool

	text    string
	options []option
	ignored []string
	repairs []source.Edit
	// insert is where a new option goes. named is false for a line without its program.
	insert source.Range
	named  bool
	marks  *[]resreq.Mark
}

// Read finds the submissions of a job text, in order. There is always at least
// one, if only to hold the error. marks may be nil.
func Read(raw string, marks *[]resreq.Mark) (text string, submissions []*Submission) {
	var general source.Report
	text = source.Accept(source.Job, raw, source.MaxJob, &general)
	r := reader{text: text, marks: marks, general: &general}
	r.fixed, r.repairs = repair(source.Verbatim(source.Job, 0, text))
	r.lines = r.fixed.Lines()
	switch {
	case general.Failed():
	case strings.TrimSpace(r.fixed.Value) == "":
		general.Invalid(source.Range{Input: source.Job}, "empty", "There is no job. Paste a bsub line, a #BSUB script, the output of bjobs -l, or a request such as span[ptile=4].")
	case slices.ContainsFunc(r.lines, opensListing):
		r.listings()
	case slices.ContainsFunc(r.lines, isDirective):
		r.script()
	default:
		r.commandLines()
	}
	if r.found == nil {
		r.begin(Bare)
	}
	for _, s := range r.found {
		s.interpret()
	}
	r.found[len(r.found)-1].Report.Merge(&general)
	return text, r.found
}

type reader struct {
	text    string
	fixed   source.Text
	lines   []source.Text
	repairs []source.Edit
	marks   *[]resreq.Mark
	general *source.Report
	found   []*Submission
}

func (r *reader) begin(form Form) *Submission {
	s := &Submission{Form: form, text: r.text, marks: r.marks}
	s.At = map[string]source.Range{}
	r.found = append(r.found, s)
	return s
}

// commandLines reads one submission a line. Without any, the text is a bare request.
func (r *reader) commandLines() {
	var others []source.Text
	for offset := 0; offset < len(r.fixed.Value); {
		end, next := source.LineEnd(r.fixed.Value, offset)
		line := r.fixed.Slice(offset, end)
		if program, start := findProgram(line.Value); start >= 0 {
			end = r.commandLine(program, offset+start, line)
			_, next = source.LineEnd(r.fixed.Value, end)
		} else if line = line.Trim(); line.Value != "" && !strings.HasPrefix(line.Value, "```") {
			others = append(others, line)
		}
		offset = next
	}
	reported, others := splitPendReasons(others)
	if r.found == nil {
		r.withoutCommand(others, reported != nil)
		return
	}
	r.found[len(r.found)-1].Reported = reported
	r.passOver(others)
}

func (r *reader) commandLine(program string, start int, line source.Text) (end int) {
	var s *Submission
	if n := len(r.found); program == "" && n > 0 && r.found[n-1].Command.Value == "" && (r.found[n-1].named || isBlank(line.Value[0])) {
		s = r.found[n-1]
		s.Report.Warn(line.Trim().Whole(), "continuation", `This line is read as part of the one before. In a shell, that line needs a \ at its end.`)
	} else {
		s = r.begin(Line)
		s.FromQsub, s.named = program == "qsub", program != ""
		s.Whole, s.insert = line.Trim().Whole(), r.fixed.Range(start, start)
		if !s.named {
			s.insert = s.Whole.Before()
		}
	}
	words, end := s.split(r.fixed, start, true)
	s.Whole = s.Whole.To(r.fixed.Range(start, end))
	r.takeOptions(s, words, source.Range{})
	r.warnOfRepairs(s, r.fixed.Range(start, end))
	return end
}

func (r *reader) withoutCommand(lines []source.Text, hasReasons bool) {
	if hasReasons {
		r.general.Invalid(source.Range{Input: source.Job}, "no-request", "This is the output of bjobs -p, which does not hold the request. Paste the bsub line with it, or the output of bjobs -l.")
		return
	}
	if r.otherScript(lines) {
		return
	}
	var request source.Builder
	for _, line := range lines {
		if !strings.HasPrefix(line.Value, "#") {
			request.Add(line)
			request.Put(" ", line.Whole().After())
		}
	}
	text := request.Text().Trim()
	if text.Value == "" {
		r.general.Invalid(source.Range{Input: source.Job}, "empty", "There is no job: every line is a comment.")
		return
	}
	s := r.begin(Bare)
	s.Whole = text.Whole()
	if quote := text.Value[0]; len(text.Value) > 1 && strings.IndexByte("\"'`", quote) >= 0 && strings.IndexByte(text.Value[1:], quote) == len(text.Value)-2 {
		text = text.Slice(1, len(text.Value)-1)
	}
	s.options = []option{{name: "-R", value: text, at: s.Whole}}
	r.warnOfRepairs(s, s.Whole)
}

// passOver tells which lines were not read, more loudly where one holds a request.
func (r *reader) passOver(lines []source.Text) {
	noted := false
	for _, line := range lines {
		switch {
		case strings.HasPrefix(line.Value, "#"):
		case holdsSection(line.Value):
			r.general.Warn(line.Whole(), "line-ignored", "This line is not part of a submission, so its request is not read.")
		case !noted:
			noted = true
			r.general.Note(line.Whole(), "line-ignored", "Lines that are not a submission, such as %s, are passed over.", phrase.Quote(line.Value))
		}
	}
}

func holdsSection(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(resreq.SectionNames, func(name string) bool { return strings.Contains(text, name+"[") })
}

// findProgram finds where the options of a submission start in a line, or gives
// -1. A line may start with its options, and then has no program.
func findProgram(line string) (program string, start int) {
	trimmed := strings.TrimLeft(line, " \t")
	if len(trimmed) > 1 && trimmed[0] == '-' && (isLetter(trimmed[1]) || (trimmed[1] == '-' && len(trimmed) > 2 && isLetter(trimmed[2]))) {
		return "", len(line) - len(trimmed)
	}
	start = -1
	for _, name := range []string{"bsub", "qsub", "xcecli jobs submit"} {
		at := strings.Index(line, name)
		if at < 0 || strings.HasPrefix(trimmed, "#") || (start >= 0 && at > start) {
			continue
		}
		before, after := line[:at], line[at+len(name):]
		if (after != "" && !isBlank(after[0]) && after[0] != '<') || (before != "" && !strings.ContainsAny(before[len(before)-1:], " \t/$(`|;>%")) {
			continue
		}
		// In prose, the word counts only when options follow it.
		before, after = strings.TrimSpace(before), strings.TrimSpace(after)
		if before == "" || strings.ContainsAny(before[len(before)-1:], "/$#%>|;&(`") || strings.HasPrefix(after, "-") {
			program, start = name, at+len(name)
		}
	}
	return program, start
}

func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
