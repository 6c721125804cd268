package report

import (
	"fmt"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

var severityColors = map[result.Severity]string{result.Error: red, result.Warning: yellow}

func (p *page) diagnostics(list []result.Diagnostic, in planner.Input) {
	if len(list) > 0 {
		p.blank()
	}
	onReading := 0
	for _, d := range list {
		if d.Reader == result.Reading && d.Severity != result.Error && d.Input != "job" && !p.tellsReading {
			onReading++
			continue
		}
		place := ""
		// Nobody has the text of a live cluster in front of them.
		if d.Line > 0 && d.Severity != result.Note &&
			(d.Input != "cluster" || d.Severity == result.Error || p.tellsReading) {
			place = fmt.Sprintf("%s:%d:%d: ", d.Input, d.Line, d.Column)
		}
		p.colored(severityColors[d.Severity], "%s%s: %s", place, d.Severity, d.Message)
		if d.Severity == result.Error {
			p.caret(d.Position, in)
		}
	}
	if onReading > 0 {
		p.line("note: spanplan hosts has %s on how the cluster was read.", phrase.Count(onReading, "remark"))
	}
}

// caret shows the line that a position is on, and marks its characters. Of a
// long line it shows only their surroundings.
func (p *page) caret(at result.Position, in planner.Input) {
	const around, mostMarked = 60, 120
	line := lineAt(at, in)
	if len(line) == 0 {
		return
	}
	from := min(at.Column-1, len(line))
	to := min(len(line), from+mostMarked)
	if at.EndLine == at.Line {
		to = min(to, at.EndColumn-1)
	}
	firstShown := max(0, from-around)
	endShown := min(len(line), to+around)
	marks := strings.Repeat("^", max(1, to-from))
	p.line("    %s", string(line[firstShown:endShown]))
	p.colored(red, "    %s%s", blanks(from-firstShown), marks)
}

func lineAt(at result.Position, in planner.Input) []rune {
	if at.Line == 0 {
		return nil
	}
	pasted := map[string]string{
		"job": in.Job, "hosts": in.Hosts, "policy": in.Policy, "workload": in.Workload, "changes": in.Changes,
	}
	text := source.Decode(pasted[at.Input])
	start := source.Offset(text, at.Line, 1)
	end, _ := source.LineEnd(text, start)
	return []rune(text[start:end])
}
