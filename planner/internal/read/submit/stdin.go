package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// TakesScript reports a text that is one bsub line, with neither a command nor an input of its own.
func TakesScript(text string) bool {
	program, _ := findProgram(text)
	found := Read(Pasted{Text: text}, nil).found
	if program != "bsub" || len(found) != 1 {
		return false
	}
	return found[0].Form == Line && found[0].Command.Value == "" && !found[0].Redirected
}

// IsScript reports a text that starts with #!, or has lines of options.
func IsScript(text string) bool { return strings.HasPrefix(text, "#!") || HasOptionLines(text) }

// HasOptionLines reports a #BSUB line, or a comment that was likely meant as one.
func HasOptionLines(script string) bool {
	return slices.ContainsFunc(source.Verbatim(source.Job, 0, script).Lines(), isBsubDirective)
}
