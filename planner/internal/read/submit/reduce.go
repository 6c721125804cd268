package submit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/refusal"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file writes submissions as they were typed, without what planning does not need: the body of a script, the
// arguments of a command, and options such as -o and -env.

// Typed is a submission or a bmod line, and where it starts in the job text.
type Typed struct {
	Start int
	Text  string
}

// typedOption is a flag with the words of its value.
type typedOption []word

// Reduced gives the submissions and the bmod lines in order. rename may be nil.
func (r *Jobs) Reduced(rename *renamer.Renamer) (typed []Typed) {
	// A script runs to the end of the text, unless it is a here-document.
	hasLines := slices.ContainsFunc(r.found, func(s *Submission) bool { return s.Form != Script })
	for _, s := range r.found {
		lines := append(s.reduced(rename, hasLines), s.reducedReplies(rename)...)
		typed = append(typed, Typed{s.Whole.Start, strings.Join(lines, "\n")})
	}
	if r.summary != nil {
		typed = append(typed, Typed{r.summary.At.Start, reducedSummary(r.summary, rename)})
	}
	for _, m := range r.modifications {
		changes := changesOf(m.options)
		for i, change := range changes {
			changes[i].Value = reducedValue(change.Option, change.Value, rename)
		}
		typed = append(typed, Typed{m.at.Start, modifyingLine(m.id, changes)})
	}
	slices.SortStableFunc(typed, func(a, b Typed) int { return a.Start - b.Start })
	switch end := len(r.pasted.Text); {
	case r.general.Failed():
		typed = append(typed, Typed{end, paste.LeftOut})
	case r.notRead != nil:
		typed = append(typed, Typed{end, paste.NotRead})
	}
	return typed
}

// TellNames tells a renamer which words of the submissions are hosts or awaited jobs, and which may stay.
func (r *Jobs) TellNames(rename *renamer.Renamer) {
	for _, s := range r.found {
		rename.Keep(slices.Concat(s.values("-q"), s.values("-P"), s.values("-app"))...)
		rename.Hosts(s.values("-m")...)
		if said := refusal.Parse(s.Refusal); said.Is(refusal.PendingLimit) {
			rename.Users(said.Subject)
		}
		for _, expression := range s.values("-w") {
			TellAwaited(expression, rename)
		}
	}
	for _, m := range r.modifications {
		for _, o := range m.options {
			if o.name == "-w" {
				TellAwaited(o.value.Value, rename)
			}
		}
	}
}

func (s *Submission) reduced(rename *renamer.Renamer, besideLines bool) []string {
	switch {
	case s.IsOnlyReply:
		return nil
	case s.Form == Script:
		return s.reducedScript(rename, besideLines)
	case s.Form == Line:
		return s.reducedLine(rename)
	case s.NotRead == nil && len(s.options) == 1 && s.options[0].name == "-R":
		return []string{rename.Text(s.options[0].value.Value)}
	}
	// It is a piece of bjobs -l.
	line := []string{"bsub"}
	for _, o := range s.options {
		reduced := job.Change{Option: o.name, Value: reducedValue(o.name, o.value.Value, rename)}
		line = append(line, s.writtenInShell(reduced))
	}
	return s.withUnread([]string{strings.Join(line, " ")})
}

func (s *Submission) reducedLine(rename *renamer.Renamer) []string {
	line := s.reducedOptions(s.typed, rename)
	switch {
	case s.FromQsub:
		line = slices.Insert(line, 0, "qsub")
	case s.named || line == nil:
		line = slices.Insert(line, 0, "bsub")
	}
	if program := reducedProgram(s.Command.Value, rename); program != "" {
		line = append(line, program)
	}
	if s.scriptFile != "" {
		return []string{strings.Join(line, " ") + " < script"}
	}
	return s.withUnread([]string{strings.Join(line, " ")})
}

// withUnread keeps the caveat that some of the job was not read.
func (s *Submission) withUnread(lines []string) []string {
	if s.NotRead != nil {
		return append(lines, paste.NotRead)
	}
	return lines
}

func (s *Submission) reducedScript(rename *renamer.Renamer, besideLines bool) []string {
	directive := "#BSUB "
	if s.FromQsub && s.typed != nil {
		directive = "#$ "
	}
	lines := []string{"#!/bin/sh"}
	for _, option := range s.reducedOptions(s.typed, rename) {
		lines = append(lines, directive+option)
	}
	if s.NotRead != nil {
		lines = append(lines, "#BSUB $UNREAD")
	}
	submitting := strings.Join(slices.Insert(s.reducedOptions(s.typedOutside, rename), 0, "bsub"), " ")
	switch {
	case besideLines:
		return slices.Concat([]string{submitting + " <<EOF"}, lines[1:], []string{"EOF"})
	case s.typedOutside != nil:
		return append(lines, submitting+" < script")
	case looksLikeScript(s.Command.Value):
		return append(lines, "bsub job.sh")
	}
	return lines
}

func (s *Submission) reducedOptions(options []typedOption, rename *renamer.Renamer) (reduced []string) {
	for _, option := range options {
		if text := s.reducedOption(option, rename); text != "" {
			reduced = append(reduced, text)
		}
	}
	return reduced
}

// reducedOption gives "" for an option that has no bearing on the answer.
func (s *Submission) reducedOption(words typedOption, rename *renamer.Renamer) string {
	name, glued := words[0].Value, false
	if !s.FromQsub {
		name, glued = splitGlued(name)
	}
	var values, written []string
	if glued {
		values = append(values, words[0].Value[len(name):])
	}
	for _, w := range words[1:] {
		values = append(values, w.Value)
	}
	for _, w := range words {
		written = append(written, w.typedText())
	}
	value := strings.Join(values, " ")
	switch {
	case s.isEvaluated(name):
		if reduced := reducedValue(name, value, rename); reduced != value {
			return s.writtenAs(name, reduced)
		}
		return strings.Join(written, " ")
	case !s.isNamedAsUnchecked(name):
		return ""
	case value == "":
		flag, _, _ := strings.Cut(name, "=")
		return rename.Labels(flag) + "=value"
	}
	return rename.Labels(name) + " value"
}

// typedText ends a word with an unclosed quote at its line's end, as all that follows may have run into it.
func (w word) typedText() string {
	if w.fault != nil {
		end, _ := source.LineEnd(w.written, 0)
		return w.written[:end]
	}
	return w.written
}

func (s *Submission) writtenAs(name, value string) string {
	if s.FromQsub {
		return name + " " + value
	}
	return s.written(job.Change{Option: name, Value: value})
}

func (s *Submission) isEvaluated(name string) bool {
	if s.FromQsub {
		return bsubNames[name] != "" || name == "-l" || name == "-N"
	}
	return slices.Contains(Mattering, name) || slices.Contains(switches, name) || slices.Contains(interactive, name)
}

func (s *Submission) isNamedAsUnchecked(name string) bool {
	if s.FromQsub {
		return slices.Contains(qsubNotEvaluated, name)
	}
	return !slices.Contains(harmless, name) && !slices.Contains(withoutValue, name)
}

func reducedValue(option, value string, rename *renamer.Renamer) string {
	switch {
	case value == "":
		return ""
	case option == "-w":
		return ReducedDependency(value, rename)
	case option == "-J" || option == "-N":
		return reducedName(value, rename)
	}
	return rename.Text(value)
}

var arrayEnding = regexp.MustCompile(`\[[\d,:\s-]*\]?(%\d*)?$`)

// reducedName keeps the end of an array's name, which gives its size.
func reducedName(name string, rename *renamer.Renamer) string {
	ending := arrayEnding.FindString(name)
	start := strings.TrimSuffix(name, ending)
	switch {
	case rename != nil:
		return cmp.Or(rename.JobName(start), "job") + ending
	case start == "" || job.PlainName(start) != "":
		return name
	}
	return "job" + ending
}

// reducedProgram keeps the name of a program such as ./a.out, and of any other only what a warning goes by.
func reducedProgram(program string, rename *renamer.Renamer) string {
	switch {
	case rename == nil && job.PlainName(strings.TrimPrefix(program, "./")) != "":
		return program
	case job.LaunchesMPI(program):
		return "mpirun"
	case looksLikeScript(program):
		return "job.sh"
	case program == "" || rename != nil:
		return ""
	}
	return "job"
}

// ReducedCommand is all that planning needs of a listed job's command: whether it starts MPI, and in a record that is
// cut before its request, the directives of its script.
func ReducedCommand(record *job.Record, rename *renamer.Renamer) string {
	if job.LaunchesMPI(record.Command.Value) {
		return "mpirun"
	}
	if record.HasRequest || !strings.Contains(record.Command.Value, "#BSUB") {
		return ""
	}
	s := (&Jobs{pasted: &Pasted{}}).ofRecord(record)
	s.Form, s.Listing = Script, &job.Listing{}
	s.readOwnScript()
	var directives []string
	for _, option := range s.reducedOptions(s.typed, rename) {
		directives = append(directives, "#BSUB "+option)
	}
	return strings.Join(directives, ";")
}
