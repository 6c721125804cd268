package submit

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file has what is special about a job that has ended, and can only be submitted again.

// unseenOptions is what a report, or a record that is cut, does not show.
const unseenOptions = "any options of its bsub line, which all of bjobs -l would show"

// lastReport is the job of the text's last report, if no whole record stands below that. here may be empty.
func lastReport(here, whole []*job.Record) (last *job.Record) {
	for _, record := range here {
		if record.IsReport && (last == nil || record.LastInJobText.Start > last.LastInJobText.Start) {
			last = record
		}
	}
	isBelow := func(record *job.Record) bool { return record.LastInJobText.Start >= last.LastInJobText.Start }
	if last == nil || slices.ContainsFunc(whole, isBelow) {
		return nil
	}
	return last
}

// ofReport is the job of a report, with the submission that was pasted beside it. It gives nil where that submission
// is another job: one with another id, or the next try, below a whole report.
func (r *Jobs) ofReport(report *job.Record) *Submission {
	if r.found == nil {
		return r.ofRecord(report)
	}
	s := r.last()
	isBelow := s.Whole.Start > report.At.Start
	hasID := report.ID != job.NoID
	switch {
	case s.ID == job.ArrayID(report.ID):
	case isBelow && (hasID || s.ID != "" || s.Refusal != ""):
		return nil
	case s.Refusal != "" || s.Form == Bare || (hasID && s.ID != "") || strings.Contains(report.Command.Value, "#BSUB"):
		return r.ofRecord(report)
	default:
		s.Report.Note(report.At, remarks.Assumed, "Assumed: the job that ended is this submission.")
	}
	s.Record = report
	return s
}

// asSubmittedAgain drops what held the job the first time, and adds what its record has in place of options.
func (s *Submission) asSubmittedAgain() {
	s.options = slices.DeleteFunc(s.options, func(o option) bool {
		return o.name == "-w" || o.name == "-b" || o.name == "-H"
	})
	if !s.Listing.HasRequest && s.Record.IsReport && s.values("-n") != nil {
		s.Listing.HasRequest = true
		s.NotRead = append(s.NotRead, unseenOptions)
	}
	if limit := s.Listing.MemoryLimit; limit > 0 && s.values("-M") == nil && s.Listing.HasRequest {
		written := limit.Literal()
		if unit := s.pasted.PlainUnit; unit > 0 {
			written = strconv.Itoa(max(1, limit.Times(unit)))
		}
		s.put("-M", source.Replacing(s.Record.At, written))
	}
}

// Again is the bsub line that submits a job which has ended, with some changes made.
func (s *Submission) Again(changes []job.Change) string {
	line := []string{"bsub"}
	for _, o := range withChanges(s.optionsToRepeat(), changes) {
		line = append(line, s.writtenInShell(o))
	}
	for _, words := range s.typed {
		name, _ := splitGlued(words[0].Value)
		if s.Form == Line && !s.isEvaluated(name) {
			for _, w := range words {
				line = append(line, w.typedText())
			}
		}
	}
	return strings.Join(append(line, s.commandAgain()), " ")
}

func (s *Submission) optionsToRepeat() (options []job.Change) {
	var names []string
	for _, o := range s.options {
		names = append(names, o.name)
	}
	for _, name := range phrase.Unique(names) {
		for _, value := range s.values(name) {
			if name != "-J" && (name != "-P" || value != "default") {
				options = append(options, job.Change{Option: name, Value: value})
			}
		}
	}
	// The record's name has the index of an element, so only that one runs again.
	names = append([]string{job.PlainName(s.Record.Name)}, s.values("-J")...)
	if at := slices.IndexFunc(names, func(name string) bool { return name != "" }); at >= 0 {
		options = append(options, job.Change{Option: "-J", Value: names[at]})
	}
	return options
}

// withChanges puts the changes first, where a reader sees them.
func withChanges(options, changes []job.Change) []job.Change {
	kept := slices.DeleteFunc(options, func(o job.Change) bool {
		return slices.ContainsFunc(changes, func(change job.Change) bool { return change.Option == o.Option })
	})
	return slices.DeleteFunc(slices.Concat(changes, kept), func(o job.Change) bool { return o.Value == "" })
}

// commandAgain is what the job runs, or a stand-in for that.
func (s *Submission) commandAgain() string {
	// A longer one would crowd all else out of a short answer.
	const longest = 160
	command := strings.TrimSpace(s.Command.Value)
	written := phrase.ShellWord(command)
	if s.Form == Line && s.commandStart > 0 && s.commandStart < s.commandAt.End {
		written = strings.TrimSpace(s.pasted.Text[s.commandStart:s.commandAt.End])
	}
	switch {
	case s.scriptFile != "":
		return "< " + phrase.ShellWord(s.scriptFile)
	case s.Form == Script || strings.HasPrefix(command, "#") || strings.Contains(command, "#BSUB"):
		return "< " + job.SomeScript
	case command == "" || written == "mpirun" || len(written) > longest ||
		strings.ContainsFunc(written, unicode.IsControl):
		// A reduced text has no more of a command than that it starts MPI.
		return job.SomeCommand
	}
	return written
}
