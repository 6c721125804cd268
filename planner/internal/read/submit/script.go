package submit

import (
	"path"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// directive gives the offset of the options of a #BSUB or #$ line, or -1.
func directive(line string) (offset int, qsub bool) {
	trimmed := strings.TrimLeft(line, blanks)
	for _, prefix := range []string{"#BSUB", "#$"} {
		rest, found := strings.CutPrefix(trimmed, prefix)
		if found && dashFollows(rest) {
			return len(line) - len(rest), prefix == "#$"
		}
	}
	return -1, false
}

func dashFollows(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, blanks), "-") }

// nearDirective gives the length of a "# BSUB" or "#bsub" that starts a line, or 0.
func nearDirective(line string) int {
	comment, isComment := strings.CutPrefix(line, "#")
	if !isComment {
		return 0
	}
	gap := leading(comment, blanks)
	word := phrase.If(gap > 0, "BSUB", "bsub")
	rest, found := strings.CutPrefix(comment[gap:], word)
	if !found || !dashFollows(rest) {
		return 0
	}
	return len(line) - len(rest)
}

func isBsubDirective(line source.Text) bool {
	_, qsub := directive(line.Value)
	return isDirective(line) && !qsub
}

func isDirective(line source.Text) bool {
	offset, _ := directive(line.Value)
	return offset >= 0 || nearDirective(strings.TrimSpace(line.Value)) > 0
}

// script reads the directives of one script, and the bsub line that submits it.
func (r *Jobs) script() {
	s := r.begin(Script)
	s.FromQsub = !slices.ContainsFunc(r.lines, isBsubDirective)
	var submitting []option
	for _, line := range r.lines {
		trimmed := line.Trim()
		offset, qsub := directive(line.Value)
		near := nearDirective(trimmed.Value)
		program, start := findProgram(line.Value)
		switch {
		case offset >= 0 && qsub == s.FromQsub:
			words, end := s.split(line, offset, false)
			s.takeOptions(words, line.Whole())
			r.warnOfRepairs(s, line.Range(0, end))
			s.noteDirective(line)
		case near > 0:
			remark := s.Report.Warn(trimmed.Range(0, near), "not-a-directive",
				"This line is a comment, so its options do not count. A directive starts with exactly #BSUB.")
			remark.Replace("#BSUB")
			s.noteDirective(line)
		case s.Whole.Input != source.Nowhere && (r.readReply(trimmed) || r.readModification(line)):
		case program == "bsub" && !s.FromQsub:
			submitting = append(submitting, r.submittingLine(s, line, start)...)
		}
	}
	s.options = append(s.options, submitting...)
}

// noteDirective lets the first directive stand for the whole script. New ones go before it.
func (s *Submission) noteDirective(line source.Text) {
	if s.Whole.Input == source.Nowhere {
		s.Whole = line.Trim().Whole()
		s.insert = line.Whole().Before()
	}
}

// submittingLine gives the options of `bsub … < script`, which outrank the
// script's. A bsub without < is a command of the script itself.
func (r *Jobs) submittingLine(s *Submission, line source.Text, start int) []option {
	outer := &Submission{marks: r.marks}
	words, _ := outer.split(line, start, true)
	outer.takeOptions(words, source.Range{})
	if !outer.Redirected {
		beforeDirectives := s.Whole.Input == source.Nowhere
		if outer.Command.Value != "" && (beforeDirectives || looksLikeScript(outer.Command.Value)) {
			s.Command = outer.Command
		}
		s.Report.Note(line.Trim().Whole(), "line-ignored",
			"This bsub line does not read the script with <, so only the #BSUB lines are planned.")
		return nil
	}
	s.Report.Merge(&outer.Report)
	s.NotEvaluated = append(s.NotEvaluated, outer.NotEvaluated...)
	for i := range outer.options {
		outer.options[i].overrides = true
	}
	return outer.options
}

var scriptExtensions = []string{".sh", ".lsf", ".bsub", ".bash", ".csh", ".job"}

func looksLikeScript(command string) bool {
	return slices.Contains(scriptExtensions, path.Ext(command)) && !strings.Contains(command, "mpirun")
}

var otherSchedulers = []string{"#SBATCH", "#PBS", "sbatch", "srun", "salloc"}

// otherScript takes a text with no directive of ours that is still no request:
// its commands must not be read as a condition.
func (r *Jobs) otherScript(lines []source.Text) bool {
	for _, line := range lines {
		first, _, _ := strings.Cut(line.Value, " ")
		if slices.Contains(otherSchedulers, first) {
			r.general.Invalid(line.Range(0, len(first)), "other-scheduler",
				"%s belongs to another scheduler. Paste a bsub line, or a script with #BSUB lines.", first)
			return true
		}
	}
	start := slices.IndexFunc(lines, marksScript)
	if start < 0 {
		return false
	}
	s := r.begin(Script)
	s.Whole = lines[start].Whole()
	_, next := source.LineEnd(r.pasted.Text, s.Whole.End)
	s.insert = source.Range{Input: source.Job, Start: next, End: next}
	s.Report.Warn(s.Whole, "no-directives", "This script has no #BSUB line that counts, so it asks for one task and nothing else.")
	return true
}

// marksScript takes #!/bin/sh, and a directive that was commented out: ##BSUB.
func marksScript(line source.Text) bool {
	comment := strings.HasPrefix(line.Value, "#")
	return strings.HasPrefix(line.Value, "#!") || (comment && strings.Contains(line.Value, "#BSUB"))
}
