package submit

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file reads directives and bsub lines through what Markdown, a forum or a mail has put around them.

const (
	tagNames = `(?i:code|pre|b|i|p|br|em|strong|tt|div|span|quote|blockquote)`
	// tag is one of HTML's or of a forum's, opening or closing.
	tag = `</?` + tagNames + `(?: [^<>]*|/)?>|\[/?` + tagNames + `(?:=\w+)?\]|\{(?:code|noformat)(?::\w+)?\}`
)

var (
	// beforeDirective also has a mail's quoting, a code span, and the numbers of a listing's lines. A heading in
	// Markdown loses its #.
	beforeDirective = regexp.MustCompile(
		`^[ \t]*((?:` + tag + "|```\\w* |[*_`>\\\\ \\t]|" + `\d+[.:)]?[ \t])*)(#?)BSUB[ \t]+-`)
	beforeCommand = regexp.MustCompile(`^[ \t]*((?:` + tag + `|[*_])+)(bsub)[ \t]+-`)
	closingMarks  = regexp.MustCompile(`(?:[ \t]*(?:` + tag + "|\\*\\*|```))+[ \\t]*$")
)

// withoutMarkup drops the marks, and tells of the first line that had any.
func withoutMarkup(text source.Text, report *source.Report) source.Text {
	var plain source.Builder
	done := 0
	for offset := 0; offset < len(text.Value); {
		end, next := source.LineEnd(text.Value, offset)
		line := text.Slice(offset, end)
		if unmarked, changed := unmarkedLine(line); changed {
			if done == 0 {
				report.Warn(line.Trim().Whole(), remarks.Assumed,
					"Assumed: a web page or a mail has changed lines such as %s, which is read as %s.",
					phrase.Quote(line.Trim().Value), phrase.Quote(unmarked.Value))
			}
			plain.Add(text.Slice(done, offset))
			plain.Add(unmarked)
			done = end
		}
		offset = next
	}
	if done == 0 {
		return text
	}
	plain.Add(text.From(done))
	return plain.Text()
}

func unmarkedLine(line source.Text) (unmarked source.Text, changed bool) {
	var at []int
	if strings.Contains(line.Value, "BSUB") {
		at = beforeDirective.FindStringSubmatchIndex(line.Value)
	} else if strings.Contains(line.Value, "bsub") {
		at = beforeCommand.FindStringSubmatchIndex(line.Value)
	}
	if at == nil {
		return line, false
	}
	opening, lacksSign := line.Value[at[2]:at[3]], at[4] == at[5]
	body := line.From(at[3])
	whole := len(body.Value)
	body = body.Slice(0, lengthBeforeClosing(body.Value, opening))
	if opening == "" && !lacksSign && len(body.Value) == whole {
		return line, false
	}
	var plain source.Builder
	if lacksSign {
		plain.Put("#", body.Whole().Before())
	}
	// A text that escapes its # escapes its other signs too.
	for strings.HasSuffix(opening, `\`) {
		escape := escapedSign.FindStringIndex(body.Value)
		if escape == nil {
			break
		}
		plain.Add(body.Slice(0, escape[0]))
		body = body.From(escape[0] + 1)
	}
	plain.Add(body)
	return plain.Text(), true
}

var escapedSign = regexp.MustCompile(`\\[\[\]_*<>|]`)

// lengthBeforeClosing leaves out a single mark only where the line opened with it, as a value may end in one.
func lengthBeforeClosing(body, opening string) int {
	if at := closingMarks.FindStringIndex(body); at != nil {
		body = body[:at[0]]
	}
	if trimmed := strings.TrimRight(body, blanks); endsWithOneOf(trimmed, "*_`") {
		if mark := trimmed[len(trimmed)-1:]; strings.Contains(opening, mark) {
			return len(strings.TrimRight(trimmed, mark))
		}
	}
	return len(body)
}

// laterDirective stands after other text, as when a web page has run the lines of a script together. One in quotes is
// a command's argument.
var laterDirective = regexp.MustCompile(`[^"'#\s][ \t]*(#BSUB[ \t]+-.*)`)

// laterDirectiveIn finds a directive that does not start its line, unless the line is a comment.
func laterDirectiveIn(line string) string {
	isComment := strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "#!") && !strings.HasPrefix(line, "#BSUB")
	if isComment || strings.LastIndex(line, "#BSUB") <= 0 {
		return ""
	}
	if found := laterDirective.FindStringSubmatch(line); found != nil {
		return found[1]
	}
	return ""
}

func (s *Submission) noteLaterDirective(line source.Text) {
	if later := laterDirectiveIn(line.Value); later != "" {
		s.notRead(later)
	}
}
