package lsfout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// How bjobs -l wraps: it cuts a line at the margin, even inside a word, and indents each continuation as far as
// its time stamps reach: by 21 blanks, or by 26 where they show the year. A further blank is data.
const (
	wrapMargin = 79
	wrapIndent = 21
	yearIndent = 26
)

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }

// wrapping is how one record was wrapped. The whole paste may be indented, by outer.
type wrapping struct{ outer, indent, margin int }

func (w wrapping) continues(line string) bool {
	indent := indentOf(line)
	return indent < len(line) && indent >= w.outer+wrapIndent
}

var stampWithYear = regexp.MustCompile(`^\s*\w+ \w+ +\d+ [\d:]+ \d{4}:`)

func wrappingOf(lines []source.Text) wrapping {
	w := wrapping{outer: indentOf(lines[0].Value), indent: yearIndent}
	wrapped := 0
	for i, line := range lines[1:] {
		if w.continues(line.Value) {
			wrapped++
			w.margin = max(w.margin, len(lines[i].Value))
			if indentOf(line.Value) < w.outer+yearIndent {
				w.indent = wrapIndent
			}
		} else if w.indent == yearIndent && strings.Contains(line.Value, ": Sub") &&
			!stampWithYear.MatchString(line.Value) {
			w.indent = wrapIndent
		}
	}
	// One line alone that ends just short of the usual margin has lost a blank there.
	if wrapped == 1 && w.margin == w.outer+wrapMargin-1 {
		w.margin++
	}
	return w
}

// trimPadding drops the blanks that a terminal's copy has left after every line. LSF ends no field with one, so they
// show by one after the first line that is not continued.
func trimPadding(lines []source.Text) (padded bool) {
	w := wrapping{outer: indentOf(lines[0].Value)}
	last := 0
	for last+1 < len(lines) && w.continues(lines[last+1].Value) {
		last++
	}
	text := lines[last].Value
	if !strings.HasSuffix(text, " ") || !strings.HasSuffix(strings.TrimRight(text, " "), ">") {
		return false
	}
	for i, line := range lines {
		lines[i] = line.Slice(0, len(strings.TrimRight(line.Value, " ")))
	}
	return true
}

// Unwrap rejoins the lines of one job.
func Unwrap(lines []source.Text, report *source.Report) (whole []source.Text) {
	padded := trimPadding(lines)
	w := wrappingOf(lines)
	isBare := lostBrackets(lines)
	if padded && w.margin == w.outer+wrapMargin-1 {
		w.margin++
	}
	// joined holds the last line of whole, once something has been added to it.
	var joined *source.Builder
	join := func(gap string, more source.Text) {
		last := &whole[len(whole)-1]
		if joined == nil {
			joined = &source.Builder{}
			joined.Add(*last)
		}
		if gap != "" {
			joined.Put(gap, last.Whole().After())
		}
		joined.Add(more)
		*last = joined.Text()
	}
	whole = append(make([]source.Text, 0, len(lines)), lines[0])
	for i, line := range lines[1:] {
		above := lines[i].Value
		indent := indentOf(line.Value)
		last := whole[len(whole)-1].Value
		switch {
		case w.continues(line.Value):
			if indent < w.outer+w.indent+4 { // a deeper indent is layout, not data
				indent = w.outer + w.indent
			}
			// A blank at the margin is often trimmed in the paste.
			blank := ""
			if (!isBare && len(above) == w.margin-1) || (isBare && lostBlank(above, line.Value[indent:])) {
				blank = " "
			}
			join(blank, line.From(indent))
		case indent == len(line.Value) || startsEntry(line.Value):
			whole, joined = append(whole, line), nil
		case isCombined(last) && startsSection(line.Value):
			join(" ", line.From(indent))
		case endsInUsersText(last):
			// A line break there is the user's own, or does no harm.
			join(" ", line.From(indent))
		case isCutShort(last):
			report.Warn(line.Trim().Whole(), remarks.Rewrapped,
				"The indent of this wrapped line was lost, so a blank may be wrong where it was rejoined. "+
					"bjobs -UF does not wrap.")
			// bjobs cuts at the margin, and mail before it, at a blank.
			blank := " "
			if cutAtMargin(above, w) {
				blank = ""
			}
			join(blank, line.From(indent))
		default:
			whole, joined = append(whole, line), nil
		}
	}
	return whole
}

// endsInUsersText reports a header that so far ends within the job's name, as one line of it or more.
func endsInUsersText(line string) bool {
	if len(line) > longestName || !opensRecord(line) {
		return false
	}
	_, name, isNamed := strings.Cut(line, nameLabel)
	return isNamed && !strings.Contains(name, ">")
}

// cutAtMargin reports whether a line, which may have lost its indent, is as long as bjobs makes those that it cuts.
func cutAtMargin(line string, w wrapping) bool {
	length := len(line) - w.outer
	return length == wrapMargin || length == wrapMargin-wrapIndent || length == wrapMargin-yearIndent
}

// startsEntry reports a line that is surely no continuation.
func startsEntry(line string) bool {
	text := strings.TrimSpace(line)
	return strings.Contains(text, submittedLabel) ||
		strings.HasPrefix(text, "Effective:") || strings.HasPrefix(text, reasonsLabel)
}

func isCombined(line string) bool {
	head := strings.TrimSpace(line[:min(len(line), 80)])
	return strings.HasPrefix(head, combinedLabel) && strings.Contains(head, "[")
}

func startsSection(line string) bool {
	name, _, opens := strings.Cut(strings.TrimLeft(line, " \t{}+|*0123456789"), "[")
	return opens && slices.Contains(resreq.SectionNames, name)
}

// isCutShort reports whether a line that matters lacks its end. It looks only at the two ends, as a line may be long.
func isCutShort(line string) bool {
	line = strings.TrimSpace(line)
	head := line[:min(len(line), 60)]
	endsWith := func(ends string) bool { return strings.IndexByte(ends, line[len(line)-1]) >= 0 }
	switch {
	case opensRecord(head):
		return !endsWith(">;")
	case strings.Contains(head, submittedLabel):
		return !endsWith(";")
	case isCombined(head):
		return !endsWith("]}")
	}
	return false
}
