package submit

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// How bjobs -l wraps: it cuts a record at the margin, even inside a word, and
// indents each continuation by exactly 21 blanks. A 22nd blank is data.
const (
	wrapMargin = 79
	wrapIndent = 21
)

// unwrap rejoins the lines of one job into records. The whole paste may be indented.
func (s *Submission) unwrap(lines []source.Text) (records []source.Text) {
	outer := leading(lines[0].Value, blanks)
	var record source.Builder
	record.Add(lines[0])
	for i := 1; i < len(lines); i++ {
		line := lines[i]
		previous := lines[i-1]
		indent := leading(line.Value, blanks)
		hasText := indent < len(line.Value)
		switch {
		case hasText && indent >= outer+wrapIndent:
			if len(previous.Value) == outer+wrapMargin-1 {
				record.Put(" ", previous.Whole().After()) // a blank at the margin, trimmed in the paste
			}
			if indent < outer+wrapIndent+4 { // a deeper indent is layout, not data
				indent = outer + wrapIndent
			}
			record.Add(line.From(indent))
		case hasText && isCutShort(record.Text().Value) && !strings.Contains(line.Value, submittedLabel):
			s.Report.Warn(line.Trim().Whole(), "rewrapped",
				"The indent of this wrapped line was lost, so a blank may be missing where it was rejoined. bjobs -UF does not wrap.")
			record.Add(line.From(indent))
		default:
			records = append(records, record.Text())
			record = source.Builder{}
			record.Add(line)
		}
	}
	return append(records, record.Text())
}

// isCutShort reports whether a record that matters lacks its end. It looks only
// at the two ends, as a record may be long.
func isCutShort(record string) bool {
	record = strings.TrimSpace(record)
	head := record[:min(len(record), 60)]
	switch {
	case strings.HasPrefix(head, "Job <"):
		return !endsWithOneOf(record, ">;")
	case strings.Contains(head, submittedLabel):
		return !endsWithOneOf(record, ";")
	case strings.HasPrefix(head, combinedLabel) && strings.Contains(head, "["):
		return !endsWithOneOf(record, "]}")
	}
	return false
}
