package submit

import (
	"path"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/remarks"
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
	word := "bsub"
	if gap > 0 {
		word = "BSUB"
	}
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

// splitScripts cuts a text where a further script starts, and around a here-document that bsub reads.
func splitScripts(text source.Text) (parts []source.Text) {
	start := 0
	// cut is where the next directive starts a further script, or -1. hasDirective tells of the part that is growing.
	cut, hasDirective := -1, false
	var document string
	submitted := false
	cutAt := func(offset int) {
		parts = append(parts, text.Slice(start, offset))
		start, cut, hasDirective = offset, -1, false
	}
	for offset := 0; offset < len(text.Value); {
		end, next := source.LineEnd(text.Value, offset)
		line := text.Slice(offset, end)
		var opened []string
		if document == "" && strings.Contains(line.Value, "<<") {
			opened = hereDocument.FindStringSubmatch(line.Value)
		}
		switch {
		case isDirective(line):
			if cut >= 0 {
				cutAt(cut)
			}
			hasDirective = true
		case document != "" && strings.TrimSpace(line.Value) == document:
			document, cut = "", -1
			if submitted && hasDirective {
				cutAt(next)
			}
		case opened != nil:
			program, _ := findProgram(line.Value)
			document, submitted = opened[2], program != ""
			cut = -1
			if hasDirective || submitted {
				cut = offset
			}
		case strings.HasPrefix(line.Value, "#!") && hasDirective && cut < 0:
			cut = offset
		}
		offset = next
	}
	return append(parts, text.From(start))
}

// scripts reads one script. It is a submission once for each bsub line that reads it, or else once.
func (r *Jobs) scripts(lines []source.Text) {
	const mostSubmissions = 100
	for submitted := 0; r.script(lines, submitted) && submitted < mostSubmissions; {
		submitted++
	}
}

// script reads the directives of a script, and the n-th bsub line that submits it. more reports a further such line.
func (r *Jobs) script(lines []source.Text, n int) (more bool) {
	s := r.begin(Script)
	s.FromQsub = !slices.ContainsFunc(lines, isBsubDirective)
	var submitting []option
	seen := 0
	for _, line := range lines {
		trimmed := line.Trim()
		offset, qsub := directive(line.Value)
		near := nearDirective(trimmed.Value)
		program, start := findProgram(line.Value)
		s.noteLaterDirective(trimmed)
		switch {
		case offset >= 0 && qsub == s.FromQsub:
			words, end := s.split(line, offset, false)
			s.takeOptions(words, line.Whole())
			r.warnOfRepairs(s, line.Range(0, end))
			s.noteDirective(line)
		case near > 0:
			remark := s.Report.Warn(trimmed.Range(0, near), remarks.NotADirective,
				"This line is a comment, so its options do not count. A directive starts with exactly #BSUB.")
			remark.Replace("#BSUB")
			s.noteDirective(line)
		case isUnfilledDirective(trimmed.Value):
			s.notRead(trimmed.Value)
		case s.Whole.Input != source.Nowhere && seen <= n+1 && r.readModification(line):
		case program == "bsub" && !s.FromQsub:
			outer := r.submittingLine(s, line, start)
			if outer != nil && seen == n {
				submitting = s.adopt(outer)
				s.submittedAt = trimmed.Whole()
			}
			if outer != nil {
				seen++
			}
		}
	}
	s.options = append(s.options, submitting...)
	return seen > n+1
}

// isUnfilledDirective takes #BSUB $OPTIONS.
func isUnfilledDirective(line string) bool {
	options, found := strings.CutPrefix(line, "#BSUB ")
	return found && startsWithOneOf(strings.TrimSpace(options), "${")
}

// noteDirective lets the first directive stand for the whole script. New ones go before it.
func (s *Submission) noteDirective(line source.Text) {
	if s.Whole.Input == source.Nowhere {
		s.Whole = line.Trim().Whole()
		s.insert = line.Whole().Before()
	}
}

// submittingLine reads `bsub … < script` or `cat script | bsub …`.
// It gives nil for any other, which is a command of the script itself.
func (r *Jobs) submittingLine(s *Submission, line source.Text, start int) *Submission {
	outer := r.newSubmission(Line)
	words, _ := outer.split(line, start, true)
	outer.takeOptions(words, source.Range{})
	piped := strings.Contains(line.Value[:start], "|") && outer.Command.Value == ""
	if outer.Redirected || piped {
		return outer
	}
	beforeDirectives := s.Whole.Input == source.Nowhere
	if outer.Command.Value != "" && (beforeDirectives || looksLikeScript(outer.Command.Value)) {
		s.Command = outer.Command
	}
	s.Report.Note(line.Trim().Whole(), remarks.LineIgnored,
		"This bsub line does not read the script with <, so only the #BSUB lines are planned.")
	return nil
}

// adopt gives the options of the line that submits a script, which outrank the script's.
func (s *Submission) adopt(outer *Submission) []option {
	s.Report.Merge(&outer.Report)
	s.typedOutside = outer.typed
	s.NotEvaluated = append(s.NotEvaluated, outer.NotEvaluated...)
	s.NotRead = append(s.NotRead, outer.NotRead...)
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
			r.general.Invalid(line.Range(0, len(first)), remarks.OtherScheduler,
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
	for _, line := range lines {
		if isUnfilledDirective(line.Value) {
			s.notRead(line.Value)
		}
		s.noteLaterDirective(line)
	}
	_, next := source.LineEnd(r.pasted.Text, s.Whole.End)
	s.insert = source.Range{Input: source.Job, Start: next, End: next}
	s.Report.Warn(s.Whole, remarks.NoDirectives,
		"This script has no #BSUB line that counts, so it asks for one task and nothing else.")
	return true
}

// marksScript takes #!/bin/sh, and a directive that was commented out: ##BSUB.
func marksScript(line source.Text) bool {
	comment := strings.HasPrefix(line.Value, "#")
	return strings.HasPrefix(line.Value, "#!") || (comment && strings.Contains(line.Value, "#BSUB"))
}
