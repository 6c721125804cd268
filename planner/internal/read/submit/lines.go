package submit

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// commandLines reads the submissions of a text without directives, and gives its other lines.
func (r *Jobs) commandLines(text source.Text) (others []source.Text) {
	for offset := 0; offset < len(text.Value) && !r.tooMany(); {
		end, next := source.LineEnd(text.Value, offset)
		line := text.Slice(offset, end)
		trimmed := line.Trim()
		program, start := findProgram(line.Value)
		switch {
		case r.readModification(line):
		case start >= 0 && (program != "" || !r.continuesOther(text, offset)):
			end = r.commands(text, program, offset+start, line) // they may go on over several lines
			_, next = source.LineEnd(text.Value, end)
		case r.quotedCommand(line):
		case trimmed.Value != "" && !strings.HasPrefix(trimmed.Value, "```"):
			others = append(others, trimmed)
		}
		offset = next
	}
	return others
}

// continuesOther reports whether a line of options belongs to a command that is no submission.
func (r *Jobs) continuesOther(text source.Text, offset int) bool {
	return strings.HasSuffix(strings.TrimRight(text.Value[:offset], " \t\r\n"), `\`)
}

// commands reads a submission, and any that follows it after ; or &&. It gives the end of the last.
func (r *Jobs) commands(text source.Text, program string, start int, line source.Text) (end int) {
	// A line may be long and hold many, so the search for the next is bounded.
	const farthest = 1024
	for {
		end = r.commandLine(text, program, start, line)
		rest, _, _ := strings.Cut(text.Value[end:min(len(text.Value), end+farthest)], "\n")
		rest, _, _ = strings.Cut(rest, "#")
		if program, start = findProgram(rest); program == "" || r.tooMany() {
			return end
		}
		start += end
		line = text.Slice(start-len(program), start)
	}
}

// commandLine reads the options that begin at start, and gives the command's end.
func (r *Jobs) commandLine(text source.Text, program string, start int, line source.Text) (end int) {
	if program == "" && r.continuesLast(line) {
		r.last().Report.Warn(line.Trim().Whole(), remarks.Continuation,
			`This line is read as part of the one before. In a shell, that line needs a \ at its end.`)
	} else {
		r.beginLine(program, text.Slice(start-len(program), start), line)
	}
	s := r.last()
	words, end := s.split(text, start, true)
	at := text.Range(start, end)
	s.Whole = s.Whole.To(at)
	s.commandAt = s.commandAt.To(at)
	s.takeOptions(words, source.Range{})
	at.End = cmp.Or(s.commandStart, at.End)
	r.warnOfRepairs(s, at)
	if s.scriptFile != "" {
		s.NotRead = append(s.NotRead, "the #BSUB lines of "+phrase.Clip(s.scriptFile)+", which were not given")
	}
	return end
}

var quotedSubmission = regexp.MustCompile(`['"] *(?:\S*/)?[bq]sub +-`)

// quotedCommand reads a submission that is an argument of another command, as in ssh host 'bsub -n 4 run'.
func (r *Jobs) quotedCommand(line source.Text) (found bool) {
	at := quotedSubmission.FindStringIndex(line.Value)
	if at == nil || strings.HasPrefix(strings.TrimSpace(line.Value), "#") {
		return false
	}
	l := lexer{text: line, at: at[0]}
	var inner source.Builder
	var w word
	l.quoted(&w, &inner, at[0])
	program, start := findProgram(inner.Text().Value)
	if w.fault != nil || program == "" {
		return false
	}
	r.commandLine(inner.Text(), program, start, inner.Text())
	r.last().outerQuote = line.Value[at[0]]
	r.last().Report.Note(r.last().Whole, remarks.Quoted,
		"This submission stands in quotes. The command around it may add options of its own.")
	return true
}

// continuesLast reports whether a line of options lost the \ that joined it to the one before.
func (r *Jobs) continuesLast(line source.Text) bool {
	if r.found == nil || r.last().Command.Value != "" || r.last().Form != Line {
		return false
	}
	return r.last().named || isBlank(line.Value[0])
}

// beginLine starts a submission. name is its program as written, and is empty if it has none.
func (r *Jobs) beginLine(program string, name, line source.Text) {
	s := r.begin(Line)
	s.FromQsub = program == "qsub"
	s.named = program != ""
	s.Whole = line.Trim().Whole()
	s.insert = s.Whole.Before()
	s.commandAt = s.insert
	if s.named {
		s.commandAt = name.Whole()
		s.insert = name.Whole().After()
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
		if end := endOfCommandName(line, name); end >= 0 && (start < 0 || end < start) {
			program = name
			start = end
		}
	}
	return program, start
}

// endOfCommandName is the offset after the first place where a name stands as a command, or -1.
// A log may speak of the program first, as in "bsub call: bsub -n 4", and only options tell a later one from prose.
func endOfCommandName(line, name string) int {
	first := strings.Index(line, name)
	if first < 0 {
		return -1
	}
	end := first + len(name)
	if isCommand(line[:first], line[end:]) {
		return end
	}
	if later := strings.Index(line[end:], ": "+name+" -"); later >= 0 {
		return end + later + len(": "+name)
	}
	return -1
}

// startsWithOption takes -n and --name, but not "- item", "--", or the prompt of a login shell: -bash-4.1$.
func startsWithOption(text string) bool {
	dashes := leading(text, "-")
	firstWord, _, _ := strings.Cut(text, " ")
	hasDashes := dashes == 1 || dashes == 2
	return hasDashes && dashes < len(text) && isLetter(text[dashes]) && !endsWithOneOf(firstWord, "$#")
}

// isCommand judges a program's name by the text around it. It is a command in
// "$ bsub job" and "I ran bsub -n 4", but not in "why does bsub wait" or "mybsub -n 4".
func isCommand(before, after string) bool {
	startsWord := before == "" || endsWithOneOf(before, " \t/$(`|;>%")
	endsWord := after == "" || startsWithOneOf(after, " \t<")
	if !startsWord || !endsWord || speaksOfProgram(after) {
		return false
	}
	before = strings.TrimSpace(before)
	whereCommandsStand := before == "" || endsWithOneOf(before, "/$#%>|;&(`")
	return whereCommandsStand || strings.HasPrefix(strings.TrimSpace(after), "-")
}
