package plain

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
)

// hostGrid is a grid of hosts, with what its columns mean.
type hostGrid struct {
	*table.Grid
	reader  *paste.Reader
	columns hosttable.Columns
}

// read takes the rows. It goes over them twice, as the kinds of columns and the decimal sign show only in all rows together.
// The report keeps one of each remark that is made twice.
func (g *hostGrid) read(first scan.Line) *hosttable.Builder {
	start := g.Lines.Offset
	count := 0
	countedRows := func(yield func([]scan.Cell) bool) {
		for row := range g.rows {
			count++
			if !yield(row) {
				return
			}
		}
	}
	signs := g.columns.Decide(countedRows)
	hosts := g.reader.NewHosts(byHand, first, g.columns, count)
	hosts.Notation = signs.Notation(g.Delimiter)
	g.Lines.Offset = start
	for row := range g.rows {
		hosts.Add(row)
	}
	return hosts
}

// rows yields the rows of hosts up to the next block or prompt.
func (g *hostGrid) rows(yield func(row []scan.Cell) bool) {
	r := g.reader
	names := g.columns.NameIndex()
	// After an empty line or a repeated header, the table may be over. After a line of dashes, it is not.
	afterGap := false
	for !r.Done() {
		line := r.Next()
		text := strings.TrimSpace(line.Text)
		switch {
		case scan.IsEllipsis(text):
			r.Site.Hosts.Partial = true
		case scan.IsRule(text) || line.Text == g.Header.Text:
			afterGap = afterGap || !strings.Contains(text, "--")
		case (afterGap && r.StartsBlock(line)) || r.Interrupts(line) || g.isOtherHeader(line):
			r.Back(line)
			return
		case scan.IsComment(text):
		case afterGap && g.isFooter(line):
			r.Report.Warn(r.Whole(line), "line-ignored", "This line below the table is not read as a host.")
		default:
			afterGap = false
			row := g.hostRow(line, names)
			if row != nil && !yield(row) {
				return
			}
		}
	}
}

// isOtherHeader reports the header of a table that no format knows. A row in capitals has the table's own width.
func (g *hostGrid) isOtherHeader(line scan.Line) bool {
	return scan.IsHeader(line.Text) && !g.hasWidthOfRow(line)
}

// hostRow cuts a row whose host is in the column names. It gives nil for one that is faulty, or is a sum.
func (g *hostGrid) hostRow(line scan.Line, names int) []scan.Cell {
	row := g.Row(line)
	if row == nil {
		return nil
	}
	name := strings.Trim(row[names].Text, "`*") // Markdown
	if isSum(name) {
		g.Lines.Report.Note(g.Lines.Whole(line), "line-ignored", "The row %s is a sum, and is not read as a host.", phrase.Quote(name))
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
