package paste

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Failure is why a command did not print all that it should. What it would have shown is unknown, not empty.
type Failure struct {
	// Why is in a few words of LSF's or of ours, and never holds a name or a path.
	Why string
	At  source.Range
}

// What is said of a failure where LSF's own words do not tell.
const (
	CutShort       = "its output is cut short or damaged"
	NotUnderstood  = "its output is not understood"
	PrintedNothing = "it printed nothing"
	NoSuchCommand  = "no such command"
	NoSuchOption   = "no such option"
)

// IsLacking reports a command or an option that this cluster does not have, which is no fault of the moment.
func (f Failure) IsLacking() bool {
	return f.Why == NoSuchCommand || f.Why == NoSuchOption
}

// IsDown reports that LSF itself did not answer.
func (f Failure) IsDown() bool { return slices.Contains(wordsOfDown, f.Why) }

var wordsOfDown = []string{
	"LSF is down", "LIM is down", "daemon not responding", "(LIM) not responding", "Cannot connect to LSF",
}

var wordsOfFailure = slices.Concat(wordsOfDown, []string{
	"Cannot locate master LIM", "Communication time out", "Failed in an LSF library call",
	"Failed in a Batch library call",
	"No jobs found within your access control level", "Segmentation fault", "^C",
})

var wordsOfLacking = map[string]string{
	"command not found": NoSuchCommand, "Command not found": NoSuchCommand, NoSuchCommand: NoSuchCommand,
	"llegal option": NoSuchOption, "nvalid option": NoSuchOption, "Usage:": NoSuchOption, "usage:": NoSuchOption,
	"is not a valid field name": NoSuchOption, NoSuchOption: NoSuchOption,
}

// FailureIn finds the words with which a command fails in some text.
func FailureIn(text string) (failure Failure, found bool) {
	failure.Why = failureIn(text)
	return failure, failure.Why != ""
}

func failureIn(text string) (why string) {
	for _, words := range wordsOfFailure {
		if strings.Contains(text, words) {
			return words
		}
	}
	for words, lacking := range wordsOfLacking {
		if strings.Contains(text, words) {
			why = max(why, lacking)
		}
	}
	return why
}

// takeFailure takes the line with which the prompt's command fails.
func (c *Cutter) takeFailure(line scan.Line) (taken bool) {
	if !c.Prompt.Known {
		return false
	}
	why := failureIn(line.Text)
	if why != "" && c.currentSection().Failure == nil {
		c.section.Failure = &Failure{why, c.Whole(line)}
	}
	return why != ""
}

var nothingToList = regexp.MustCompile(
	`^([\w ]+: )?(No|There( is| are)? no) [\w/ ]*(found|defined|configured|in the system)` +
		`( in the system| in lsb\.\w+)?\.?$`)

// SaysNone reports the line with which a command says that it has nothing to list. That is an answer, and no failure.
func SaysNone(line string) bool {
	return strings.Contains(line, "o ") && nothingToList.MatchString(strings.TrimSpace(line))
}

var recordOpening = regexp.MustCompile(`Job <[\d\[\]]+>,`)

// HasWordsOfLSF reports a line that would bear on an answer, were it read.
func HasWordsOfLSF(text string) bool {
	text = strings.TrimSpace(text[:min(len(text), 1024)])
	if strings.HasSuffix(text, ";") {
		if reason, _ := pendreason.Parse(text); reason.Entry != nil {
			return true
		}
	}
	return strings.HasPrefix(text, "#BSUB") || strings.Contains(text, "TERM_") ||
		strings.Contains(text, "Job not submitted") ||
		(strings.Contains(text, "Job <") && recordOpening.MatchString(text))
}

// Missed is a command whose output is missing, in whole or in part.
type Missed struct {
	Failure
	Command string
	Format  *Format
	// IsMadeUp is set when another form of the command has shown the same.
	IsMadeUp bool
}

// missed lists the commands of a section that failed. Of several on one line, only those without a block are known to.
func (s *Splitter) missed(section *Section) (list []Missed) {
	failure := section.Failure
	commands := section.Prompt.Commands
	if failure == nil && len(commands) == 1 && commands[0].ListsAll() && section.isPassedOver() {
		failure = &Failure{NotUnderstood, section.Blocks[0].First}
	}
	if failure == nil || !section.Prompt.Known || (len(commands) > 1 && failure.IsLacking()) {
		return nil
	}
	for _, command := range commands {
		format := s.formatOf(command)
		printed := slices.ContainsFunc(section.Blocks, func(block *Block) bool { return block.Format == format })
		if len(commands) == 1 || !printed {
			list = append(list, Missed{Failure: *failure, Command: command.Brief(), Format: format})
		}
	}
	return list
}

// Brief is the command without its list of fields, its names and its pipe, which is how a remark speaks of it.
func (c Command) Brief() string {
	words := c.Words[:1:1]
	for _, word := range c.Words[1:] {
		if plainArgument.MatchString(word) && word != "-o" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

var plainArgument = regexp.MustCompile(`^(-[A-Za-z]{1,9}\d?|all|\d+(\[\d+\])?)$`)

// Brief is a line that lists the same kinds of thing as the prompt's, and has no name and no path in it.
// Each argument that is left out becomes a placeholder, with a suffix that tells apart lines which would be alike.
func (p Prompt) Brief(suffix string) string {
	var commands []string
	for _, command := range p.Commands {
		if !command.isOfLSF {
			commands = append(commands, "cat")
			continue
		}
		text := command.Brief()
		if command.Has("-o") {
			text += " -o fields" + suffix
		}
		isOdd := func(word string) bool { return !plainArgument.MatchString(word) }
		if slices.ContainsFunc(command.Selection(), isOdd) {
			text += " some" + suffix
		}
		if command.IsPiped() {
			text += " | grep some" + suffix
		}
		commands = append(commands, text)
	}
	return strings.Join(slices.Compact(commands), "; ")
}
