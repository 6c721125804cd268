package paste

import (
	"slices"
	"strings"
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
