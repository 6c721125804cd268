package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// directive gives the offset of the options of a #BSUB or #$ line, or -1.
func directive(line string) (offset int, qsub bool) {
	trimmed := strings.TrimLeft(line, " \t")
	for _, prefix := range []string{"#BSUB", "#$"} {
		if rest, ok := strings.CutPrefix(trimmed, prefix); ok && strings.HasPrefix(strings.TrimLeft(rest, " \t"), "-") {
			return len(line) - len(rest), prefix == "#$"
		}
	}
	return -1, false
}

// nearDirective gives the length of a "# BSUB" or "#bsub" that starts a line, or 0.
func nearDirective(line string) int {
	rest, commented := strings.CutPrefix(line, "#")
	word := strings.TrimLeft(rest, " \t")
	if commented && ((word != rest && strings.HasPrefix(word, "BSUB")) || strings.HasPrefix(rest, "bsub")) && strings.HasPrefix(strings.TrimLeft(word[4:], " \t"), "-") {
		return len(line) - len(word) + len("BSUB")
	}
	return 0
}

func isDirective(line source.Text) bool {
	offset, _ := directive(line.Value)
	return offset >= 0 || nearDirective(strings.TrimSpace(line.Value)) > 0
}

// script reads the directives of one script, and the bsub line that submits it.
func (r *reader) script() {
	s := r.begin(Script)
	s.FromQsub = !slices.ContainsFunc(r.lines, func(line source.Text) bool {
		_, qsub := directive(line.Value)
		return isDirective(line) && !qsub
	})
	var submitting []option
	for _, line := range r.lines {
		offset, qsub := directive(line.Value)
		trimmed := line.Trim()
		switch program, start := findProgram(line.Value); {
		case offset >= 0 && qsub == s.FromQsub:
			words, end := s.split(line, offset, false)
			r.takeOptions(s, words, line.Whole())
			r.warnOfRepairs(s, line.Range(0, end))
		case nearDirective(trimmed.Value) > 0:
			s.Report.Warn(trimmed.Range(0, nearDirective(trimmed.Value)), "not-a-directive", "This line is a comment, so its options do not count. A directive starts with exactly #BSUB.").Replace("#BSUB")
		case program == "bsub" && !s.FromQsub:
			submitting = append(submitting, r.submittingLine(s, line, start)...)
			continue
		default:
			continue
		}
		if s.Whole.Input == source.Nowhere {
			s.Whole, s.insert = trimmed.Whole(), line.Whole().Before()
		}
	}
	s.options = append(s.options, submitting...)
	s.Reported, _ = splitPendReasons(r.lines)
}

// submittingLine gives the options of `bsub … < script`, which outrank the
// script's. A bsub without < is a command of the script itself.
func (r *reader) submittingLine(s *Submission, line source.Text, start int) []option {
	outer := &Submission{marks: r.marks}
	words, _ := outer.split(line, start, true)
	if r.takeOptions(outer, words, source.Range{}); !outer.Redirected {
		if outer.Command.Value != "" && (s.Whole.Input == source.Nowhere || looksLikeScript(outer.Command.Value)) {
			s.Command = outer.Command
		}
		s.Report.Note(line.Trim().Whole(), "line-ignored", "This bsub line does not read the script with <, so only the #BSUB lines are planned.")
		return nil
	}
	s.Report.Merge(&outer.Report)
	for i := range outer.options {
		outer.options[i].overrides = true
	}
	return outer.options
}

func looksLikeScript(command string) bool {
	return !strings.Contains(command, "mpirun") && slices.ContainsFunc([]string{".sh", ".lsf", ".bsub", ".bash", ".csh", ".job"}, func(suffix string) bool { return strings.HasSuffix(command, suffix) })
}

// otherScript takes a text with no directive of ours that is still no request:
// its commands must not be read as a condition.
func (r *reader) otherScript(lines []source.Text) bool {
	for _, line := range lines {
		if first, _, _ := strings.Cut(line.Value, " "); slices.Contains([]string{"#SBATCH", "#PBS", "sbatch", "srun", "salloc"}, first) {
			r.general.Invalid(line.Range(0, len(first)), "other-scheduler", "%s belongs to another scheduler. Paste a bsub line, or a script with #BSUB lines.", first)
			return true
		}
	}
	start := slices.IndexFunc(lines, func(line source.Text) bool {
		return strings.HasPrefix(line.Value, "#!") || (line.Value[0] == '#' && strings.Contains(line.Value, "#BSUB"))
	})
	if start >= 0 {
		s := r.begin(Script)
		_, next := source.LineEnd(r.text, lines[start].Whole().End)
		s.Whole, s.insert = lines[start].Whole(), source.Range{Input: source.Job, Start: next, End: next}
		s.Report.Warn(s.Whole, "no-directives", "This script has no #BSUB line that counts, so it asks for one task and nothing else.")
	}
	return start >= 0
}
