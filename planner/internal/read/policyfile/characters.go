package policyfile

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file names the blanks that YAML does not take for blanks. Its own messages do not, and they cannot be seen.

const noBreakSpaces = "\u00A0\u2007\u202F"

var (
	// tabIndent is the indent of a line that says something.
	tabIndent = regexp.MustCompile(`^( *\t[ \t]*)[^\s#]`)
	// oddBlank is in an indent, after the dash of a list, or after a key, and before any quote or comment.
	oddBlank = regexp.MustCompile(`^(?:[ \t]*-?|[^#"']*?\w:) *([` + noBreakSpaces + `][ ` + noBreakSpaces + `]*)`)
	// opensProse ends the line above a block of free text.
	opensProse = regexp.MustCompile(`: +[|>][-+0-9]* *(#.*)?$`)
)

// checkSpaces reports each no-break space that stands where YAML needs a plain one.
func (d *document) checkSpaces() (found bool) {
	if !strings.ContainsAny(d.text, noBreakSpaces) {
		return false
	}
	plainSpaces := func(blanks string) string { return strings.Repeat(" ", len([]rune(blanks))) }
	advice := "This is a no-break space, which YAML does not take for a space. Put a plain one here."
	return d.reportEach(oddBlank, advice, plainSpaces)
}

// checkTabs reports each indent with a tab. YAML takes one inside brackets, so this is for a text that it has refused.
func (d *document) checkTabs() (found bool) {
	return d.reportEach(tabIndent, "This line is indented with a tab, which YAML refuses. Indent it with spaces.",
		func(blanks string) string { return strings.ReplaceAll(blanks, "\t", "  ") })
}

// reportEach reports the pattern's first group in every line that is not free text.
func (d *document) reportEach(pattern *regexp.Regexp, message string, mend func(string) string) (found bool) {
	proseBelow := -1
	for _, start := range d.lineStarts {
		end, _ := source.LineEnd(d.text, start)
		line := d.text[start:end]
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if proseBelow >= 0 && (indent > proseBelow || indent == len(line)) {
			continue
		}
		proseBelow = -1
		if opensProse.MatchString(line) {
			proseBelow = indent
		}
		if at := pattern.FindStringSubmatchIndex(line); at != nil {
			remark := d.report.Invalid(d.place(start+at[2], start+at[3]), remarks.BadYAML, "%s", message)
			remark.Replace(mend(line[at[2]:at[3]]))
			found = true
		}
	}
	return found
}
