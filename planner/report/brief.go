package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/result"
)

// The size of a short answer.
const (
	briefLines      = 8
	briefCharacters = 700
)

// Brief is the short answer for a terminal: the cause, the time or the outlook, and the best change or two. more is the
// command that shows the rest, or "".
func Brief(r result.Result, more string, style Style) string {
	var lines, changes []string
	if r.Brief != nil {
		lines, changes = r.Brief.Lines, commented(r.Brief.Changes)
	}
	if r.Verdict == result.Invalid && !slices.ContainsFunc(r.Diagnostics, isPlacedError) {
		// The whole answer would add nothing.
		more = ""
	}
	if more != "" {
		more = "More: " + more
	}
	headline := r.Summary
	excess := func() int {
		all := slices.Concat([]string{headline, more}, lines, changes)
		if len(all) > briefLines {
			return briefCharacters
		}
		return len(strings.Join(all, "\n")) + 1 - briefCharacters
	}
	// The first two lines say the most, and the first change.
	for excess() > 0 && len(lines)+len(changes) > 0 {
		switch {
		case len(lines) > 2 || len(changes) == 0 || (len(changes) == 1 && len(lines) > 1):
			lines = lines[:len(lines)-1]
		default:
			changes = commented(r.Brief.Changes[:len(changes)-1])
		}
	}
	if over := excess(); over > 0 {
		headline = strings.ToValidUTF8(headline[:max(0, len(headline)-over-len("…"))], "") + "…"
	}
	p := &page{Style: style}
	p.colored(colorOf(r), "%s", headline)
	for _, line := range slices.Concat(lines, changes) {
		p.line("%s", line)
	}
	if more != "" {
		p.line("%s", more)
	}
	return p.out.String()
}

func isPlacedError(d result.Diagnostic) bool { return d.Severity == result.Error && d.Line > 0 }

// commented gives each command its text as a comment, so that a whole line can be copied to a shell.
func commented(commands []result.Command) (lines []string) {
	const widestAligned = 40
	width := 0
	for _, command := range commands {
		if length := len(command.Command); length <= widestAligned {
			width = max(width, length)
		}
	}
	for _, command := range commands {
		lines = append(lines, fmt.Sprintf("  %-*s  # %s", width, command.Command, command.Text))
	}
	return lines
}
