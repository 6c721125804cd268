package submit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// commandLines reads one submission a line. Without any, the text is a bare request.
func (r *Jobs) commandLines() {
	var others []source.Text
	for offset := 0; offset < len(r.fixed.Value); {
		end, next := source.LineEnd(r.fixed.Value, offset)
		line := r.fixed.Slice(offset, end)
		trimmed := line.Trim()
		program, start := findProgram(line.Value)
		switch {
		case r.readReply(trimmed) || r.readModification(line):
		case start >= 0:
			end = r.commandLine(program, offset+start, line) // it may go on over several lines
			_, next = source.LineEnd(r.fixed.Value, end)
		case trimmed.Value != "" && !strings.HasPrefix(trimmed.Value, "```"):
			others = append(others, trimmed)
		}
		offset = next
	}
	if r.pasted.Output != nil {
		// The prompts above the output need no remark, and nothing else beside it is a request unless it looks like one.
		others = slices.DeleteFunc(others, func(line source.Text) bool { return runsLSFCommand.MatchString(line.Value) })
		if r.found == nil {
			others = slices.DeleteFunc(others, func(line source.Text) bool { return !holdsSection(line.Value) })
		}
	}
	switch {
	case r.found != nil:
		r.passOver(others)
	case len(others) > 0:
		r.withoutCommand(others)
	}
}

var runsLSFCommand = regexp.MustCompile(`^(.*[$#%>]( |$))?((b|ls)[a-z]+( |;|$)|$)`)

// commandLine reads the options that begin at start, and gives the command's end.
func (r *Jobs) commandLine(program string, start int, line source.Text) (end int) {
	if program == "" && r.continuesLast(line) {
		r.last().Report.Warn(line.Trim().Whole(), "continuation",
			`This line is read as part of the one before. In a shell, that line needs a \ at its end.`)
	} else {
		r.beginLine(program, start, line)
	}
	s := r.last()
	words, end := s.split(r.fixed, start, true)
	at := r.fixed.Range(start, end)
	s.Whole = s.Whole.To(at)
	s.commandAt = s.commandAt.To(at)
	s.takeOptions(words, source.Range{})
	r.warnOfRepairs(s, at)
	return end
}

// continuesLast reports whether a line of options lost the \ that joined it to the one before.
func (r *Jobs) continuesLast(line source.Text) bool {
	if r.found == nil || r.last().Command.Value != "" {
		return false
	}
	return r.last().named || isBlank(line.Value[0])
}

func (r *Jobs) beginLine(program string, start int, line source.Text) {
	s := r.begin(Line)
	s.FromQsub = program == "qsub"
	s.named = program != ""
	s.Whole = line.Trim().Whole()
	s.insert = s.Whole.Before()
	s.commandAt = r.fixed.Range(start-len(program), start)
	if s.named {
		s.insert = r.fixed.Range(start, start)
	}
}

// withoutCommand reads lines that hold no submission: a script without directives, or a bare request.
func (r *Jobs) withoutCommand(lines []source.Text) {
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
		r.general.Invalid(wholeText, "empty", "There is no job: every line is a comment.")
		return
	}
	s := r.begin(Bare)
	s.Whole = text.Whole()
	s.options = []option{{name: "-R", value: withoutOuterQuotes(text), at: s.Whole}}
	r.warnOfRepairs(s, s.Whole)
}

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

// passOver tells which lines were not read, more loudly where one holds a request.
func (r *Jobs) passOver(lines []source.Text) {
	noted := false
	for _, line := range lines {
		switch {
		case strings.HasPrefix(line.Value, "#"):
			// A comment needs no remark.
		case holdsSection(line.Value):
			r.general.Warn(line.Whole(), "line-ignored", "This line is not part of a submission, so its request is not read.")
		case !noted:
			noted = true
			r.general.Note(line.Whole(), "line-ignored",
				"Lines that are not a submission, such as %s, are passed over.", phrase.Quote(line.Value))
		}
	}
}

// findProgram finds where the options of a submission start in a line, or gives
// -1. A line may start with its options, and then has no program.
func findProgram(line string) (program string, start int) {
	indent := leading(line, blanks)
	if startsWithOption(line[indent:]) {
		return "", indent
	}
	start = -1
	if strings.HasPrefix(line[indent:], "#") {
		return "", start
	}
	for _, name := range []string{"bsub", "qsub", "xcecli jobs submit"} {
		at := strings.Index(line, name)
		if at < 0 || (start >= 0 && at > start) {
			continue
		}
		end := at + len(name)
		if isCommand(line[:at], line[end:]) {
			program = name
			start = end
		}
	}
	return program, start
}

// startsWithOption takes -n and --name, but not "- item" or "--".
func startsWithOption(text string) bool {
	dashes := leading(text, "-")
	return (dashes == 1 || dashes == 2) && dashes < len(text) && isLetter(text[dashes])
}

// isCommand judges a program's name by the text around it. It is a command in
// "$ bsub job" and "I ran bsub -n 4", but not in "why does bsub wait" or "mybsub -n 4".
func isCommand(before, after string) bool {
	startsWord := before == "" || endsWithOneOf(before, " \t/$(`|;>%")
	endsWord := after == "" || startsWithOneOf(after, " \t<")
	if !startsWord || !endsWord {
		return false
	}
	before = strings.TrimSpace(before)
	whereCommandsStand := before == "" || endsWithOneOf(before, "/$#%>|;&(`")
	return whereCommandsStand || strings.HasPrefix(strings.TrimSpace(after), "-")
}
