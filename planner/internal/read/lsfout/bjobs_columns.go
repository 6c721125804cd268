package lsfout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// BjobsColumns is bjobs -o, with any fields and any delimiter.
//
//	JOBID|STAT|NREQ_SLOT|COMBINED_RESREQ|PEND_REASON
//	71|PEND|8|span[hosts=1]|Not enough job slot(s): 2 hosts;
var BjobsColumns = &paste.Format{
	Name:       "bjobs -o",
	Command:    `bjobs -u all -X -o "jobid user stat queue proj_name exec_host time_left"`,
	Programs:   historyPrograms, // as a reduced text writes their records
	Flags:      []string{"-o"},
	Gives:      "The running jobs with their projects and the time that they have left, for a forecast.",
	In:         paste.AnyText,
	FirstWords: []string{"jobid", "user", "stat", "queue"},
	Detect:     detectJobColumns,
	Read:       readJobColumns,
}

// AreJobHeadings reports whether bjobs printed a header. A person would write HOSTS for its EXEC_HOST.
func AreJobHeadings(cells []scan.Cell) bool {
	return slices.Contains(scan.Texts(cells), "JOBID") && !headings(cells).has("HOSTS") && !headings(cells).has("HOST")
}

// jobGrid cuts the rows of bjobs -o.
type jobGrid struct {
	*table.Grid
	id int
	// hasUsersText is set when a column holds what a user wrote, which may have line breaks and delimiters in it.
	hasUsersText bool
}

// findJobGrid reads the line just taken as the header, or gives nil.
func findJobGrid(lines *scan.Lines, header scan.Line) *jobGrid {
	if !strings.Contains(header.Text, "JOBID") {
		return nil
	}
	isOfJobs := func(cells []scan.Cell) bool { return len(cells) > 1 && AreJobHeadings(cells) }
	grid := table.FindGrid(lines, header, isOfJobs)
	if grid == nil {
		return nil
	}
	if grid.Delimiter == table.Blanks {
		grid.Headings = header.Words()
	}
	h := headings(grid.Headings)
	return &jobGrid{grid, h.index("JOBID"), slices.ContainsFunc(h, isUsersText) && !h.has(notesField)}
}

func detectJobColumns(c *paste.Cutter, header scan.Line) paste.Claims {
	g := findJobGrid(c.Lines, header)
	if g == nil || c.IsPrompt(header) {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		if line == header {
			return paste.Own
		}
		if !g.isRow(line) {
			return paste.Foreign
		}
		g.takeWholeRow(line)
		return paste.Own
	}
}

func (g *jobGrid) isRow(line scan.Line) bool {
	if g.id == 0 && g.Delimiter != table.Blanks {
		// The usual case, without cutting the whole row.
		if first, _, found := strings.Cut(line.Text, string(g.Delimiter)); found && job.IsID(first) {
			return true
		}
	}
	cells := g.cells(line)
	return len(cells) > g.id && job.IsID(cells[g.id].Text)
}

// takeWholeRow takes the further lines of a row with line breaks in it, and gives all as one line. They reach to the
// next row of the list. The last row takes only as many as it needs to have all its delimiters.
func (g *jobGrid) takeWholeRow(row scan.Line) scan.Line {
	if !g.hasUsersText {
		return row
	}
	width := len(g.Headings)
	isShort := func(line scan.Line) bool { return g.Delimiter != table.Blanks && len(g.Peek(line)) < width }
	whole, longer := row, row
	ahead := g.Lines.Ahead()
	for !ahead.Done() && ahead.Offset-row.Start < longestName {
		line := ahead.Next()
		if g.isRow(line) {
			g.Lines.Offset = line.Start
			return longer
		}
		wasShort := isShort(longer)
		if !wasShort && (strings.Contains(line.Text, "JOBID") || scan.IsEllipsis(line.Text)) {
			break
		}
		longer.Text = ahead.Text[row.Start : line.Start+len(line.Text)]
		if wasShort && !isShort(longer) {
			whole, g.Lines.Offset = longer, ahead.Offset
		}
	}
	return whole
}

func readJobColumns(r *paste.Reader, header scan.Line) {
	g := findJobGrid(r.Lines, header)
	fields := newJobFields(r, g.Headings)
	var jobs []*job.Record
	for !r.Done() && !r.TooManyJobs(jobs) {
		line := r.Next()
		switch {
		case g.isRow(line):
			jobs = append(jobs, g.jobOf(r, fields, g.takeWholeRow(line)))
		case scan.IsEllipsis(line.Text):
			jobsLeftOut(r, line)
		default:
			r.Skip(line)
		}
	}
	addJobs(r, header, "bjobs -o", jobs)
}

func (g *jobGrid) jobOf(r *paste.Reader, fields *jobFields, row scan.Line) *job.Record {
	cells := g.cells(row)
	if len(cells) == len(g.Headings) {
		return fields.jobOf(r.Whole(row), cells)
	}
	listed := &job.Record{At: r.Whole(row), ID: cells[min(g.id, len(cells)-1)].Text}
	listed.Fault = fmt.Sprintf("This row of bjobs -o has %s, but the header has %s. Run it with -json.",
		phrase.Count(len(cells), "value"), phrase.Count(len(g.Headings), "column"))
	r.Damaged(listed.At, remarks.RowWidth, "%s", listed.Fault)
	return listed
}

var (
	// usersText lists the fields that hold whatever a user wrote, and freeText the others that may hold blanks.
	usersText = strings.Fields("JOB_NAME COMMAND JOB_DESCRIPTION SUB_CWD EXEC_CWD OUTPUT_FILE ERROR_FILE")
	freeText  = strings.Fields("PEND_REASON COMBINED_RESREQ EFFECTIVE_RESREQ DEPENDENCY ASK_HOSTS")
)

func isUsersText(heading scan.Cell) bool { return slices.Contains(usersText, heading.Text) }

// cells makes one cell of each value. What it cannot tell apart, it leaves so.
func (g *jobGrid) cells(line scan.Line) []scan.Cell {
	cells := g.Peek(line)
	width := len(g.Headings)
	if len(cells) <= width {
		return cells
	}
	isFree := isUsersText
	if g.Delimiter == table.Blanks {
		cells = joinTimes(line, cells, width)
		if phrases := line.Phrases(); len(cells) > width && len(phrases) == width {
			return phrases
		}
		isFree = func(heading scan.Cell) bool { return isUsersText(heading) || slices.Contains(freeText, heading.Text) }
	}
	surplus := len(cells) - width
	first := slices.IndexFunc(g.Headings, isFree)
	if surplus <= 0 || first < 0 || slices.ContainsFunc(g.Headings[first+1:], isFree) {
		return cells
	}
	return slices.Replace(cells, first, first+surplus+1, line.Joined(cells[first], cells[first+surplus]))
}

// joinTimes keeps "Mar 2 08:00 2026", "1:30 L" and "12 second(s)" together, while the words are more than width.
// It reuses the slice.
func joinTimes(line scan.Line, words []scan.Cell, width int) []scan.Cell {
	words = joinWhere(line, words, func(before scan.Cell, rest []scan.Cell) int {
		switch {
		case isMonth(before) && len(rest) > 1 && rest[0].StartsWithDigit() && strings.Contains(rest[1].Text, ":"):
			return 2
		case endsValue(before.Text, rest[0].Text):
			return 1
		}
		return 0
	})
	if len(words) <= width {
		// A number after a stamp is then the next column.
		return words
	}
	return joinWhere(line, words, func(before scan.Cell, rest []scan.Cell) int {
		year, _ := strconv.Atoi(rest[0].Text)
		if submitTime(before.Text) != "" && (year >= 1970 && year < 2100 || endsValue(before.Text, rest[0].Text)) {
			return 1
		}
		return 0
	})
}

// joinWhere joins to each cell as many of those after it as a function tells, until that tells of none.
func joinWhere(line scan.Line, words []scan.Cell, following func(before scan.Cell, rest []scan.Cell) int) []scan.Cell {
	kept, rest := words[:1], words[1:]
	for len(rest) > 0 {
		last := &kept[len(kept)-1]
		if count := following(*last, rest); count > 0 {
			*last, rest = line.Joined(*last, rest[count-1]), rest[count:]
		} else {
			kept, rest = append(kept, rest[0]), rest[1:]
		}
	}
	return kept
}

func isMonth(word scan.Cell) bool {
	_, err := time.Parse("Jan", word.Text)
	return err == nil
}

func endsValue(before, word string) bool {
	isLetterOfTime := (word == "L" || word == "E" || word == "X") && strings.ContainsAny(before, ":%")
	isUnit := isLetterOfTime || word == "second(s)" || strings.HasSuffix(word, "bytes")
	return scan.IsDigit(before[len(before)-1]) && isUnit
}
