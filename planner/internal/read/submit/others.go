package submit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/typography"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var runsLSFCommand = regexp.MustCompile(`^(.*[$#%>]( |$))?((b|ls)[a-z]+( |;|$)|$)`)

// readOthers takes the lines outside any submission. Without one, they may still be the job.
func (r *Jobs) readOthers(lines []source.Text, hasReplies bool) {
	if r.pasted.Output != nil || hasReplies {
		// The prompts above the output need no remark,
		// and nothing else beside it is a request unless it looks like one.
		lines = slices.DeleteFunc(lines, func(line source.Text) bool { return runsLSFCommand.MatchString(line.Value) })
		if r.found == nil {
			lines = slices.DeleteFunc(lines, func(line source.Text) bool { return !holdsSection(line.Value) })
		}
	}
	switch {
	case r.refuseSettings(lines):
	case r.found != nil || (r.listedHere() != nil && isForeign(opening(lines))):
		r.passOver(lines)
	case len(lines) == 0 || r.otherScript(lines) || r.fragment(lines):
	default:
		r.bareRequest(lines)
	}
}

var (
	requestLabel = regexp.MustCompile(`^(?:Combined|Effective|RES_REQ) *[:=] *`)
	submitFields = regexp.MustCompile(`Requested Resources <|\d (Task\(s\)|Processors Requested)`)
)

// fragment reads a line or two that were cut from bjobs -l or bqueues -l.
func (r *Jobs) fragment(lines []source.Text) (found bool) {
	if !slices.ContainsFunc(lines, func(l source.Text) bool {
		return requestLabel.MatchString(l.Value) || submitFields.MatchString(l.Value)
	}) {
		return false
	}
	// Unwrapping goes by the indents, which the lines have lost.
	whole := lines[0].Whole().To(lines[len(lines)-1].Whole())
	text, _ := typography.Repair(source.Verbatim(source.Job, whole.Start, r.pasted.Text[whole.Start:whole.End]))
	s := r.begin(Bare)
	s.Whole = whole
	var record job.Record
	var request source.Text
	for _, line := range lsfout.Unwrap(text.Lines(), &s.Report) {
		line = line.Trim()
		if label := requestLabel.FindString(line.Value); label != "" && request.Value == "" {
			request = withoutOuterQuotes(line.From(len(label)))
		} else if submitFields.MatchString(line.Value) {
			lsfout.ReadSubmitted(&record, line)
		}
	}
	for _, o := range record.Options {
		if o.Name != "-R" || request.Value == "" {
			s.put(o.Name, o.Value)
		}
	}
	if request.Value != "" {
		s.put("-R", request)
	}
	if record.Option("-n") == "" && record.FromHost == "" {
		s.NotRead = []string{"the task count, which all of bjobs -l would show"}
	}
	return true
}

func (r *Jobs) bareRequest(lines []source.Text) {
	var request source.Builder
	count := 0
	for _, line := range lines {
		if !strings.HasPrefix(line.Value, "#") {
			request.Add(line)
			request.Put(" ", line.Whole().After())
			count++
		}
	}
	text := request.Text().Trim()
	switch {
	case text.Value == "":
		r.general.Invalid(wholeText, remarks.Empty, "There is no job: every line is a comment.")
	case strings.Contains(text.Value, "was submitted from host <") ||
		strings.Contains(text.Value, "Sender: LSF System"):
		r.general.Invalid(lines[0].Whole(), remarks.NoRequest,
			"This is the report of a job that has ended, and lacks its request. "+
				"Paste the output of bjobs -l or bhist -l for it.")
	case r.refuseForeign(lines):
	case !startsAsRequest(text.Value) || isProse(beforeSections(text.Value)) || strings.Contains(text.Value, "#BSUB") ||
		(isProse(text.Value) && (count > 1 || !holdsSection(text.Value))):
		r.general.Invalid(lines[0].Whole(), remarks.NoJob,
			"No job was found in this text. "+
				"Paste a bsub line, a #BSUB script, the output of bjobs -l, or a request alone.")
	default:
		s := r.begin(Bare)
		s.Whole = text.Whole()
		s.options = []option{{name: "-R", value: withoutOuterQuotes(text), at: s.Whole}}
		r.warnOfRepairs(s, s.Whole)
	}
}

// wordsInARow cannot stand in a request, which has an operator between any two words outside quotes.
var wordsInARow = regexp.MustCompile(`(^|\s)([\w.,:/<>-]*[A-Za-z][\w.,:/<>-]*\s+){3}[A-Za-z]|^\{\s*"|^[$%] `)

// requestStart is a bracket, a count of tasks, or a name and then an operator, a section or the end.
var requestStart = regexp.MustCompile(
	`^["'\x60]?\s*([({!\[-]|\d+\s*[*<>=!]|[A-Za-z_][\w.-]*\s*($|["'\x60]$|[\[({<>=!&|:,+*/]|\w+\s*\[))`)

// startsAsRequest also takes a text with a section further on, which is then a request with a typo.
func startsAsRequest(text string) bool {
	return requestStart.MatchString(text) || holdsSection(text) || unopenedSection.MatchString(text)
}

func isProse(text string) bool { return wordsInARow.MatchString(text[:min(len(text), 4096)]) }

// withoutOuterQuotes unquotes 'a==b', and leaves 'a'=='b' as it is.
func withoutOuterQuotes(text source.Text) source.Text {
	if !startsWithOneOf(text.Value, "\"'`") {
		return text
	}
	_, after, closed := strings.Cut(text.Value[1:], text.Value[:1])
	if !closed || after != "" {
		return text
	}
	return text.Slice(1, len(text.Value)-1)
}

var mentionsSubmission = regexp.MustCompile(`\b[bq]sub\b.* -[a-zA-Z]`)

// passOver tells which lines were not read. One that looks like a part of a job is told in the headline too.
func (r *Jobs) passOver(lines []source.Text) {
	noted := false
	for _, line := range lines {
		switch {
		case strings.HasPrefix(line.Value, "#") || assignment.MatchString(line.Value):
			// A comment needs no remark, and a variable has been put where it is used.
		case paste.HasWordsOfLSF(line.Value):
			r.general.Warn(line.Whole(), remarks.LineIgnored,
				"This line looks like LSF's, but stands in no record, so it is not read.")
			r.notRead = append(r.notRead, line.Value)
		case holdsSection(line.Value) || mentionsSubmission.MatchString(line.Value):
			r.general.Warn(line.Whole(), remarks.LineIgnored,
				"This line is not part of a submission, so its request is not read.")
			r.notRead = append(r.notRead, line.Value)
		case !noted:
			noted = true
			r.general.Note(line.Whole(), remarks.LineIgnored,
				"Lines that are not a submission, such as %s, are passed over.", phrase.Quote(line.Value))
		}
	}
}
