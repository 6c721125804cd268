package submit

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/typography"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// interpret turns the options into the job.
func (s *Submission) interpret() {
	last, requests := s.optionsInForce()
	for _, name := range slices.Concat(switches, []string{reserving}, Mattering) {
		if o, given := last[name]; given {
			s.At[name] = o.value.Whole()
			s.apply(name, o.value.Trim())
		}
	}
	// In `bsub job.sh`, the script's directives are not read. With a -R on the line, that is likely meant.
	runsScript := !s.FromQsub && !s.Redirected && s.Form != Listing && looksLikeScript(s.Command.Value)
	if runsScript && (requests == nil || s.Form == Script) {
		s.ScriptAsCommand = s.Command.Whole()
	}
	s.RunsMPI = job.LaunchesMPI(s.Command.Value)
	s.Request = resreq.Parse(requests, resreq.FromJob, &s.Report, s.marks)
	s.noteIgnored()
}

// mayBeUnfilled are the options whose effect is the same, or is unchecked, whatever a variable in them holds.
var mayBeUnfilled = []string{"-w", "-b", "-U", "-sp", "-g"}

// firstCounts are the options of which LSF keeps the first, when one is repeated.
var firstCounts = []string{"-n", "-W", "-M"}

// inForce lists the uses of an option that count: every -R, and one of any other. The bsub line outranks its script.
func (s *Submission) inForce(name string) (uses []option) {
	for _, o := range s.options {
		switch {
		case o.name != name:
		case uses != nil && o.overrides && !uses[0].overrides:
			uses = []option{o}
		default:
			uses = append(uses, o)
		}
	}
	switch {
	case name == "-R" || uses == nil:
		return uses
	case s.pasted.Strict && !s.FromQsub && slices.Contains(firstCounts, name):
		return uses[:1]
	}
	return uses[len(uses)-1:]
}

// optionsInForce gives the use of each option that counts, and every -R that does. It remarks on the others.
func (s *Submission) optionsInForce() (counting map[string]*option, requests []source.Text) {
	var repeated []string
	counting = map[string]*option{}
	for i, o := range s.options {
		if counting[o.name] == nil {
			counting[o.name] = &s.options[i]
		} else if !slices.Contains(repeated, o.name) {
			repeated = append(repeated, o.name)
			counting[o.name] = &s.inForce(o.name)[0]
		}
	}
	var unfilled []string
	for _, o := range s.options {
		winner := counting[o.name]
		start, end := findUnfilled(o)
		switch {
		case o.name == "-R" && winner.overrides && !o.overrides:
			s.Report.Note(o.at, remarks.Overridden, "The -R on the bsub line replaces this one.")
		case o.name != "-R" && o.at != winner.at:
			if o.overrides == winner.overrides && o.value.Value != winner.value.Value {
				which := phrase.If(o.at.Start < winner.at.Start, "later", "first")
				s.Report.Warn(o.at, remarks.Repeated, "%s is given twice. The %s value, %s, is used.", o.name, which,
					phrase.Quote(winner.value.Value))
			}
		case end > start && !slices.Contains(mayBeUnfilled, o.name):
			unfilled = append(unfilled, o.name)
			s.Report.Invalid(o.value.Range(start, end), remarks.Unfilled,
				"%s in %s was never filled in. Put its value in its place.",
				phrase.Clip(o.value.Value[start:end]), o.name)
		case o.name == "-R":
			requests = append(requests, s.repairedRequest(o))
		}
	}
	for _, name := range unfilled {
		delete(counting, name)
	}
	return counting, requests
}

// repairedRequest looks into the quotes around a request, whose own syntax may be damaged too.
// It never changes the text.
func (s *Submission) repairedRequest(o option) source.Text {
	repaired, repairs := typography.RepairSyntax(o.value)
	if repairs != nil && o.value.Whole().Input == source.Job {
		s.warnOfDamage(repairs)
	}
	return repaired
}

func (s *Submission) noteIgnored() {
	names := phrase.Unique(s.ignored)
	if len(names) > 0 {
		them := phrase.Agree(len(names), "it", "them")
		s.Report.Note(source.Range{}, remarks.OptionsIgnored,
			"Not read, as no rule here depends on %s: %s.", them, phrase.Some(names, 12))
	}
}
