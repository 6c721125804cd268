package plain

import (
	"iter"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// hostGrid is a grid of hosts, with what its columns mean.
type hostGrid struct {
	*table.Grid
	columns hosttable.Columns
}

// rowClaims claims every line up to the next block or prompt, so that a faulty row is an error, and is never dropped.
func rowClaims(c *paste.Cutter, g *table.Grid, first scan.Line) paste.Claims {
	// After an empty line or a repeated header, the table may be over. After a line of dashes, it is not.
	afterGap := false
	return func(line scan.Line) paste.Claim {
		switch {
		case line == first:
			return paste.Own
		case line.Text == g.Header.Text:
			afterGap = true
			return paste.Own
		case scan.IsRule(line.Text):
			afterGap = afterGap || !strings.Contains(line.Text, "--")
			return paste.Possible
		case (afterGap && c.StartsBlock(line)) || c.PlainlyStartsBlock(line) || isOtherHeader(g, line):
			return paste.Next
		}
		afterGap = afterGap && scan.IsComment(line.Text)
		g.TakeQuotedLines(line)
		return paste.Possible
	}
}

// read takes the rows. It goes over them twice, as the kinds of columns and the decimal sign show only in all rows
// together. The report keeps one of each remark that is made twice.
func (g *hostGrid) read(r *paste.Reader, first scan.Line) *hosttable.Builder {
	start := g.Lines.Offset
	count := 0
	countedRows := func(yield func([]scan.Cell) bool) {
		for row := range g.rows(r) {
			count++
			if !yield(row) {
				return
			}
		}
	}
	signs := g.columns.Decide(countedRows)
	hosts := r.NewHosts(byHand, first, g.columns, count)
	hosts.Notation = signs.Notation(g.Delimiter)
	g.Lines.Offset = start
	for row := range g.rows(r) {
		hosts.Add(row)
	}
	return hosts
}

// rows yields the rows of hosts.
func (g *hostGrid) rows(r *paste.Reader) iter.Seq[[]scan.Cell] {
	return func(yield func(row []scan.Cell) bool) {
		names := g.columns.NameIndex()
		afterGap := false
		for !r.Done() {
			line := r.Next()
			text := strings.TrimSpace(line.Text)
			switch {
			case scan.IsEllipsis(text):
				r.LeavesOut(line)
			case scan.IsRule(text) && strings.Contains(text, "--"):
				r.Keep(line)
			case scan.IsRule(text) || line.Text == g.Header.Text:
				afterGap = true
			case scan.IsComment(text):
			case afterGap && g.isFooter(line):
				r.Report.Warn(r.Whole(line), remarks.LineIgnored, "This line below the table is not read as a host.")
			default:
				afterGap = false
				row := g.hostRow(line, names)
				if row == nil {
					continue
				}
				r.KeepFrom(line)
				if !yield(row) {
					return
				}
			}
		}
	}
}

// isOtherHeader reports the header of a table that no format knows. A row in capitals has the table's own width.
func isOtherHeader(g *table.Grid, line scan.Line) bool {
	return scan.IsHeader(line.Text) && len(g.Peek(line)) != len(g.Headings)
}

// hostRow cuts a row whose host is in the column names. It gives nil for one that is faulty, or is a sum.
func (g *hostGrid) hostRow(line scan.Line, names int) []scan.Cell {
	row := g.Row(line)
	if row == nil {
		return nil
	}
	name := strings.Trim(row[names].Text, "`*") // Markdown
	if isSum(name) {
		g.Lines.Report.Note(g.Lines.Whole(line), remarks.LineIgnored,
			"The row %s is a sum, and is not read as a host.", phrase.Quote(name))
		return nil
	}
	row[names].Text = name
	return row
}

// isFooter reports a line of prose: one cell, or words that do not fit the columns and have no number in second place.
func (g *hostGrid) isFooter(line scan.Line) bool {
	cells := g.PeekFilled(line)
	if g.Delimiter != table.Blanks {
		return len(cells) == 1
	}
	return len(cells) <= 1 || (len(cells) != len(g.Headings) && !cells[1].StartsWithDigit())
}

func isSum(name string) bool {
	if len(name) > len("grand total:") {
		return false
	}
	switch strings.TrimSuffix(strings.ToLower(name), ":") {
	case "total", "totals", "sum", "subtotal", "grand total":
		return true
	}
	return false
}
