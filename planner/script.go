package planner

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// TakesScript reports a bsub line with no command, which makes bsub read a script from its standard input.
func TakesScript(line string) bool { return submit.TakesScript(line) }

// IsScript reports a text that starts with #!, or has #BSUB lines.
func IsScript(text string) bool { return submit.IsScript(source.Decode(text)) }

// WithScript is the job text of a bsub line that submits a script. The line's options outrank the script's.
func WithScript(line, script string) string {
	script = source.Decode(script)
	if !submit.HasOptionLines(script) {
		return line
	}
	// The line goes last, so that the script keeps its line numbers.
	return strings.TrimRight(script, "\r\n") + "\n\n" + line + " < script"
}
