package paste

import (
	"slices"
	"strings"
)

// Prompt is a line that a shell ran. The zero value is none, as at the start of a text.
type Prompt struct {
	// Line is what was typed after the prompt's sign.
	Line     string
	Commands []Command
	// Known is set when all its output comes from LSF's own commands, so that no other format can stand under it.
	Known bool
}

// Command is one program with its arguments, and what its output was piped into.
type Command struct {
	Words []string
	// Pipe has the programs after each |, with their arguments.
	Pipe []Command
	// isOfLSF is set when some format is its output.
	isOfLSF bool
}

// Program is the first word.
func (c Command) Program() string { return c.Words[0] }

// Has reports whether a word is among the arguments.
func (c Command) Has(word string) bool { return slices.Contains(c.Words[1:], word) }

// Programs that leave the layout of their input as it is.
var (
	keepEveryLine = []string{"cat", "less", "more", "tee", "sort"}
	keepSomeLines = []string{"grep", "egrep", "fgrep", "head", "tail"}
)

// IsPiped reports a pipe that may drop some lines.
func (c Command) IsPiped() bool {
	mayDropLines := func(next Command) bool { return !slices.Contains(keepEveryLine, next.Program()) }
	return slices.ContainsFunc(c.Pipe, mayDropLines)
}

// dropsRows is IsPiped for a table of so many rows. A bare head or tail gives ten lines, so a shorter table is whole.
func (c Command) dropsRows(rows int) bool {
	return slices.ContainsFunc(c.Pipe, func(next Command) bool {
		givesTenLines := len(next.Words) == 1 && (next.Program() == "head" || next.Program() == "tail")
		return slices.Contains(keepSomeLines, next.Program()) && (!givesTenLines || rows >= 9)
	})
}

func (c Command) keepsLayout() bool {
	return !slices.ContainsFunc(c.Pipe, func(next Command) bool {
		return !slices.Contains(keepEveryLine, next.Program()) && !slices.Contains(keepSomeLines, next.Program())
	})
}

// layoutFlags change how a list is printed, and not what is in it.
var layoutFlags = strings.Fields("-l -w -r -lr -rw -wr -X -UF -json -noheader -hms")

// Selection is the arguments that may choose among what the command lists: all but those about its layout.
func (c Command) Selection() (words []string) {
	for i := 1; i < len(c.Words); i++ {
		switch word := c.Words[i]; {
		case word == "-o":
			i++
		case !slices.Contains(layoutFlags, word):
			words = append(words, word)
		}
	}
	return words
}

// ListsAll reports a command with no name and no filter, whose list is therefore whole.
func (c Command) ListsAll() bool { return c.Selection() == nil && !c.IsPiped() }

// namesSome reports an argument that is no option, as in bhosts -w gpu_hosts.
func (c Command) namesSome() bool {
	return slices.ContainsFunc(c.Selection(), func(word string) bool { return !strings.HasPrefix(word, "-") })
}

// Ran reports whether the prompt ran a program, alone or among others.
func (p Prompt) Ran(program string) bool {
	return slices.ContainsFunc(p.Commands, func(command Command) bool { return command.Program() == program })
}

// RanLSF reports whether the prompt ran any of LSF's commands.
func (p Prompt) RanLSF() bool {
	return slices.ContainsFunc(p.Commands, func(command Command) bool { return command.isOfLSF })
}

// RanOnly reports whether all that stands under the prompt is one program's output.
func (p Prompt) RanOnly(program string) bool {
	return len(p.Commands) == 1 && p.Known && p.Ran(program)
}

// ListedAll reports whether the prompt ran a program with no name and no filter.
func (p Prompt) ListedAll(program string) bool {
	return slices.ContainsFunc(p.Commands, func(command Command) bool {
		return command.Program() == program && command.ListsAll()
	})
}

// allows reports whether a format can stand under the prompt.
func (p Prompt) allows(format *Format) bool {
	return !p.Known || slices.ContainsFunc(p.Commands, func(command Command) bool {
		return format.isPrintedBy(command.Program())
	})
}

// promptOf takes a command line apart.
func (s *Splitter) promptOf(line string) Prompt {
	p := Prompt{Line: line, Commands: commandsOf(line)}
	p.Known = p.Commands != nil
	for i, command := range p.Commands {
		format := s.formatOf(command)
		p.Commands[i].isOfLSF = format != nil && format.Read != nil
		p.Known = p.Known && p.Commands[i].isOfLSF && command.keepsLayout()
	}
	return p
}

// commandsOf cuts a line into commands. It knows only as much of a shell as tells what was listed.
func commandsOf(line string) (commands []Command) {
	const longest = 2048
	// separator is the operator before the word at hand, and is empty within a command.
	separator := ";"
	for _, word := range shellWords(line[:min(len(line), longest)]) {
		last := len(commands) - 1
		switch {
		case word.isOperator:
			separator = word.text
			continue
		case separator == "":
			commands[last].addWord(word.text)
		case last >= 0 && separator == "|":
			commands[last].Pipe = append(commands[last].Pipe, Command{Words: []string{word.text}})
		case last >= 0 && strings.ContainsAny(separator, "<>"):
			// The word names a file.
		default:
			commands = append(commands, Command{Words: []string{word.text}})
		}
		separator = ""
	}
	return commands
}

func (c *Command) addWord(word string) {
	if c.Pipe != nil {
		c = &c.Pipe[len(c.Pipe)-1]
	}
	c.Words = append(c.Words, word)
}

type shellWord struct {
	text       string
	isOperator bool
}

const operatorSigns = ";&|()<>"

// shellWords cuts a line into words and operators, up to a comment. A word keeps its quotes.
func shellWords(line string) (words []shellWord) {
	for line = strings.TrimSpace(line); line != "" && line[0] != '#'; line = strings.TrimSpace(line) {
		afterOperator := strings.TrimLeft(strings.TrimPrefix(line, "2>"), operatorSigns)
		word := shellWord{text: line[:len(line)-len(afterOperator)], isOperator: true}
		if word.text == "" {
			word = shellWord{text: line[:wordLength(line)]}
		}
		words = append(words, word)
		line = line[len(word.text):]
	}
	return words
}

func wordLength(text string) int {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' || c == '\'':
			i += 1 + strings.IndexByte(text[i+1:], c)
		case c == ' ' || c == '\t' || strings.IndexByte(operatorSigns, c) >= 0:
			return i
		}
	}
	return len(text)
}

// typed gives what follows a shell's prompt, if the line has one. The command of a format needs no prompt.
func (s *Splitter) typed(line string) (command string, isPrompt bool) {
	line = strings.TrimSpace(line)
	if !strings.ContainsAny(line, "$#%>") {
		return line, s.isCommand(line)
	}
	for _, sign := range []string{"$ ", "# ", "% ", "> "} {
		before, after, found := strings.Cut(line+" ", sign)
		switch {
		case !found:
		case s.isCommand(after) || programOf(after) == "cat":
			return strings.TrimSpace(after), true
		case sign == "# " && (before == "" || strings.HasSuffix(before, " ")):
			// A comment, on a line of its own or after a command.
		case leadsToPrompt(before, sign):
			return strings.TrimSpace(after), true
		}
	}
	return line, s.isCommand(line)
}

// leadsToPrompt reports whether a text is what shells print before their sign: nothing, ana@hub:~, [ana@hub tmp],
// or bash-5.1 before $. The "n1 80" of a row "n1 80% 4" is not.
func leadsToPrompt(before, sign string) bool {
	trimmed := strings.TrimSpace(before)
	lastWord := trimmed[strings.LastIndexByte(trimmed, ' ')+1:]
	isOneWord := lastWord == trimmed
	endsLikePrompt := strings.ContainsAny(lastWord, "@~") || strings.HasSuffix(lastWord, "]")
	return before == "" || endsLikePrompt || (sign == "$ " && isOneWord)
}

// isCommand does not take the "bhosts: illegal option" with which a command fails, nor a host that is named date.
func (s *Splitter) isCommand(text string) bool {
	text = strings.TrimPrefix(text, "(")
	program := programOf(text)
	arguments := strings.TrimSpace(text[len(program):])
	return s.programs[program] && (program != "date" || arguments == "" || strings.ContainsAny(arguments[:1], ";&+-"))
}

func programOf(command string) string {
	if end := strings.IndexAny(command, " |;"); end >= 0 {
		return command[:end]
	}
	return command
}
