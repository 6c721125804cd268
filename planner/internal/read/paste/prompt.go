package paste

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Prompted gives the command after a shell's prompt, if the line has one. The command of a format needs no prompt.
func (r *Reader) Prompted(line string) (command string, isPrompt bool) {
	line = strings.TrimSpace(line) + " "
	for _, sign := range []string{"$ ", "# ", "% ", "> "} {
		before, after, found := strings.Cut(line, sign)
		if !found || (!leadsToPrompt(before, sign) && !r.isCommand(after)) {
			continue
		}
		isComment := sign == "# " && before == "" && !r.isCommand(after)
		return strings.TrimSpace(after), !isComment
	}
	return strings.TrimSpace(line), r.isCommand(line)
}

// IsPrompt reports whether a line is a prompt, or the command of a format.
func (r *Reader) IsPrompt(line scan.Line) bool {
	_, isPrompt := r.Prompted(line.Text)
	return isPrompt
}

// leadsToPrompt reports whether a text is what shells print before their sign: nothing, ana@hub:~, [ana@hub tmp], or bash-5.1
// before $. The "n1 80" of a row "n1 80% 4" is not.
func leadsToPrompt(before, sign string) bool {
	lastBlank := strings.LastIndexByte(strings.TrimSpace(before), ' ')
	lastWord := before[lastBlank+1:]
	return before == "" || strings.ContainsAny(lastWord, "@~]") || (sign == "$ " && lastWord == before)
}

func (r *Reader) isCommand(text string) bool { return slices.Contains(r.programs, programOf(text)) }

func programOf(command string) string {
	if end := strings.IndexAny(command, " |"); end >= 0 {
		return command[:end]
	}
	return command
}

// commandFilters reports whether the command line above a table of so many rows shows that it lists only some hosts.
func (r *Reader) commandFilters(rows int) bool {
	command, _, _ := strings.Cut(r.Command, "#")
	command, _, _ = strings.Cut(command, ";")
	command, pipe, _ := strings.Cut(command, "|")
	return r.isCommand(command) && (pipeFilters(pipe, rows) || namesHosts(command))
}

// pipeFilters knows that a bare head or tail gives ten lines, so a table of fewer than a header and nine rows is whole.
func pipeFilters(pipe string, rows int) bool {
	if strings.Contains(pipe, "grep") {
		return true
	}
	shortens := strings.Contains(pipe, "head") || strings.Contains(pipe, "tail")
	return shortens && (rows >= 9 || strings.Contains(pipe, "-"))
}

// namesHosts reports an argument that is no option, as in bhosts -w gpu_hosts. After -o or >, such a word is something else.
func namesHosts(command string) bool {
	arguments := strings.Fields(command)[1:]
	if slices.Contains(arguments, "-o") || strings.ContainsAny(command, ">&") {
		return false
	}
	return slices.ContainsFunc(arguments, func(word string) bool { return word[0] != '-' })
}

// Ran reports whether the last prompt ran a program, alone or among others.
func (r *Reader) Ran(program string) bool {
	return slices.ContainsFunc(r.commands(), func(command string) bool { return programOf(command) == program })
}

// ListedAll reports whether the last prompt ran a program with no name and no filter, so that its list is whole.
func (r *Reader) ListedAll(program string) bool {
	selects := func(word string) bool { return !slices.Contains([]string{"-l", "-w", "-r", "-lr", "-rw", "-wr"}, word) }
	for _, command := range r.commands() {
		command, pipe, _ := strings.Cut(command, "|")
		keepsAll := slices.Contains([]string{"", "cat", "less", "more", "tee"}, programOf(strings.TrimSpace(pipe)))
		if programOf(command) == program && keepsAll && !slices.ContainsFunc(strings.Fields(command)[1:], selects) {
			return true
		}
	}
	return false
}

func (r *Reader) commands() []string {
	line, _, _ := strings.Cut(r.prompt, "#")
	commands := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(";&()", c) })
	for i := range commands {
		commands[i] = strings.TrimSpace(commands[i])
	}
	return commands
}
