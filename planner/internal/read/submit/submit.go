// Package submit reads jobs as people paste them: bare requests, bsub and qsub
// lines, scripts, and the output of bjobs -l. It can also write one back with
// an option changed, keeping the rest of the text as it was.
package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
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
	if !general.Failed() {
		r.readAnyForm()
	}
	if r.found == nil {
		r.begin(Bare)
	}
	for _, s := range r.found {
		s.interpret()
	}
	r.last().Report.Merge(&general)
	return text, r.found
}

type reader struct {
	// text is as pasted. fixed is text after the repairs, and lines are its lines.
	text    string
	fixed   source.Text
	lines   []source.Text
	repairs []source.Edit
	marks   *[]resreq.Mark
	// general takes the remarks that belong to no one submission.
	general *source.Report
	found   []*Submission
}

func (r *reader) readAnyForm() {
	switch {
	case strings.TrimSpace(r.fixed.Value) == "":
		r.general.Invalid(wholeText, "empty",
			"There is no job. Paste a bsub line, a #BSUB script, the output of bjobs -l, or a request such as span[ptile=4].")
	case slices.ContainsFunc(r.lines, opensListing):
		r.listings()
	case slices.ContainsFunc(r.lines, isDirective):
		r.script()
	default:
		r.commandLines()
	}
}

// wholeText is the place of a remark on the job text as a whole.
var wholeText = source.Range{Input: source.Job}

func (r *reader) last() *Submission { return r.found[len(r.found)-1] }

func (r *reader) begin(form Form) *Submission {
	s := &Submission{Form: form, text: r.text, marks: r.marks}
	s.At = map[string]source.Range{}
	r.found = append(r.found, s)
	return s
}

func holdsSection(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(resreq.SectionNames, func(name string) bool { return strings.Contains(text, name+"[") })
}
