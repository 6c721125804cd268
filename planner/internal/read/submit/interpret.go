package submit

import (
	"path"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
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
	s.RunsMPI = strings.HasPrefix(path.Base(s.Command.Value), "mpi")
	s.Request = resreq.Parse(requests, resreq.FromJob, &s.Report, s.marks)
	s.noteIgnored()
}

// mayBeUnfilled are the options whose effect is the same, or is unchecked, whatever a variable in them holds.
var mayBeUnfilled = []string{"-w", "-b", "-U"}

// optionsInForce gives the last use of each option, and every -R that counts.
func (s *Submission) optionsInForce() (last map[string]option, requests []source.Text) {
	last = map[string]option{}
	lineHasRequest := slices.ContainsFunc(s.options, func(o option) bool { return o.name == "-R" && o.overrides })
	for _, o := range s.options {
		start, end := findUnfilled(o)
		if end > start && !slices.Contains(mayBeUnfilled, o.name) {
			s.Report.Invalid(o.value.Range(start, end), "unfilled",
				"%s in %s was never filled in. Put its value in its place.", phrase.Clip(o.value.Value[start:end]), o.name)
			continue
		}
		before, repeated := last[o.name]
		switch {
		case o.name == "-R" && lineHasRequest && !o.overrides:
			s.Report.Note(o.at, "overridden", "The -R on the bsub line replaces this one.")
			continue
		case o.name == "-R":
			requests = append(requests, o.value)
		case repeated && before.overrides == o.overrides && before.value.Value != o.value.Value:
			s.Report.Warn(before.at, "repeated", "%s is given twice. The later value, %s, is used.", o.name, phrase.Quote(o.value.Value))
		}
		last[o.name] = o
	}
	return last, requests
}

func (s *Submission) noteIgnored() {
	names := phrase.Unique(s.ignored)
	if len(names) > 0 {
		them := phrase.Agree(len(names), "it", "them")
		s.Report.Note(source.Range{}, "options-ignored", "Not read, as no rule here depends on %s: %s.", them, phrase.Some(names, 12))
	}
}
