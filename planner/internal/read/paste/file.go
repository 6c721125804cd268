package paste

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file cuts out a file that shows its format only at its end, as a job's output does with its report below it.
// What stands above that end may look like anything.

var fileViewers = []string{"cat", "tail", "head", "less", "more"}

// closing is where a format's ClosesFile stands in a text for the last time.
type closing struct {
	format *Format
	last   int
}

func (c *Cutter) findClosings() (closings []closing) {
	for _, format := range c.splitter.formats {
		if format.ClosesFile == "" || c.IsOutput {
			continue
		}
		if last := strings.LastIndex(c.Text, format.ClosesFile); last >= 0 {
			closings = append(closings, closing{format, last})
		}
	}
	return closings
}

// takeFile takes such a file, if one starts at a line: the first of a job text, or the first under a cat.
func (c *Cutter) takeFile(first scan.Line, closings []closing) (taken bool) {
	if closings == nil || strings.TrimSpace(first.Text) == "" {
		return false
	}
	opensText := c.Input == source.Job && strings.TrimSpace(c.Text[:first.Start]) == ""
	isShown := c.afterPrompt && slices.ContainsFunc(fileViewers, c.Prompt.Ran)
	if (!opensText && !isShown) || c.IsShellPrompt(first) || isNote(first.Text) {
		return false
	}
	for _, each := range closings {
		if end := c.endOfFile(each); end > 0 {
			c.Offset = end
			whole := source.Range{Input: c.Input, Start: first.Start, End: end}
			c.add(&Block{Format: each.format, First: c.Whole(first), Whole: whole})
			c.text.noteOutput(whole)
			c.afterPrompt, c.passingOver = false, false
			return true
		}
	}
	return false
}

// endOfFile is the end of the last closing line before another file is shown, or 0.
func (c *Cutter) endOfFile(of closing) (end int) {
	for ahead := c.Ahead(); !ahead.Done() && ahead.Offset <= of.last; {
		line := ahead.Next()
		if strings.TrimSpace(line.Text) == of.format.ClosesFile {
			end = ahead.Offset
		}
		typed, isPrompt := c.splitter.typed(line.Text)
		if isPrompt && slices.Contains(fileViewers, programOf(typed)) {
			break
		}
	}
	return end
}

// IsShellPrompt is IsPrompt for a line amid a program's output, where a bare command or a comment proves nothing.
func (c *Cutter) IsShellPrompt(line scan.Line) bool {
	text := strings.TrimSpace(line.Text)
	typed, isPrompt := c.splitter.typed(text)
	return isPrompt && typed != text && !strings.HasPrefix(text, "#")
}
