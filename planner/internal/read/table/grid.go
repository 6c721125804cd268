// Package table reads grids in general: CSV and its kin, aligned columns, Markdown and JSON, and the numbers in their
// cells. It does not know what a table is about. Its readers are our own because every cell must keep its place in the
// text.
package table

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

const (
	// MaxColumns bounds a header. A wider one is no table that a person made.
	MaxColumns = 1024
	// MaxHeader is the length of the longest line that is tried as a header.
	MaxHeader = 64 * MaxColumns
	// Blanks is the delimiter of columns that are set apart by any run of blanks.
	Blanks byte = 0
	// maxCellLines bounds the further lines over which a quoted cell may run.
	maxCellLines = 20
)

// Grid cuts the lines of one table into as many cells as it has headings.
type Grid struct {
	Lines *scan.Lines
	// Header is empty for a table without one.
	Header scan.Line
	// Headings with no text at the end stand for columns that a row may leave out.
	Headings  []scan.Cell
	Delimiter byte
	// ListInLast lets the last column hold several words, or none.
	ListInLast bool

	// cells is used again for each row.
	cells []scan.Cell
}

// FindGrid tries each way to cut a header, and gives the first that accept likes, or nil.
// lines stands just after the header.
func FindGrid(lines *scan.Lines, header scan.Line, accept func(headings []scan.Cell) bool) *Grid {
	if len(header.Text) > MaxHeader {
		return nil
	}
	for _, delimiter := range []byte{'\t', '|', ';', ',', '^', Blanks} {
		g := &Grid{Lines: lines, Header: header, Delimiter: delimiter}
		switch {
		case delimiter == Blanks:
			g.Headings = g.alignedHeadings()
		case strings.IndexByte(header.Text, delimiter) >= 0:
			g.Headings = slices.Clone(g.Peek(header))
		default:
			continue
		}
		if len(g.Headings) <= MaxColumns && accept(g.Headings) {
			return g
		}
	}
	return nil
}

// Peek cuts a line for a look at it, and takes none of the lines after it. The cells last until the next cut.
func (g *Grid) Peek(line scan.Line) []scan.Cell {
	g.split(line)
	return g.withoutBorder(line)
}

// PeekFilled is Peek without the empty cells.
func (g *Grid) PeekFilled(line scan.Line) []scan.Cell {
	return slices.DeleteFunc(g.Peek(line), func(c scan.Cell) bool { return c.Text == "" })
}

// Row cuts the line just taken into one cell for each heading. It gives nil, with an error, when that would take a
// guess. The cells last until the next cut.
func (g *Grid) Row(line scan.Line) []scan.Cell {
	cells := g.fitted(line)
	failed := false
	for _, cell := range cells {
		if scan.IsSpreadsheetError(cell.Text) {
			g.Lines.Report.Invalid(g.Lines.At(cell), remarks.SpreadsheetError,
				"%s is a formula that failed in the spreadsheet. Put the value here, or - if it is unknown.", cell.Text)
			failed = true
		}
	}
	if failed {
		return nil
	}
	return cells
}

func (g *Grid) fitted(line scan.Line) []scan.Cell {
	openQuote := g.split(line)
	if openQuote {
		g.runOn(line)
	}
	cells := g.withoutBorder(line)
	width := len(g.Headings)
	if len(cells) == width {
		return cells
	}
	if g.Delimiter == Blanks {
		cells = g.realigned(line, cells)
	}
	for len(cells) > width && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	if !g.checkWidth(line, len(cells)) {
		return nil
	}
	return line.Padded(cells, width)
}

// split fills g.cells, and reports a quote that the line does not close.
func (g *Grid) split(line scan.Line) (openQuote bool) {
	if g.Delimiter == Blanks {
		g.cells = line.AppendWords(g.cells[:0])
		return false
	}
	g.cells, openQuote = appendDelimited(g.cells[:0], line, g.Delimiter)
	return openQuote
}

// TakeQuotedLines takes the further lines of the row just taken, if a quoted cell of it has line breaks.
func (g *Grid) TakeQuotedLines(row scan.Line) {
	if strings.IndexByte(row.Text, '"') >= 0 && g.split(row) {
		g.runOn(row)
	}
}

// runOn takes the lines up to the end of a quoted cell into the row. If the quote is not closed soon, it takes none.
func (g *Grid) runOn(first scan.Line) {
	ahead := g.Lines.Ahead()
	for taken := 0; taken < maxCellLines && !ahead.Done(); taken++ {
		last := ahead.Next()
		longer := scan.Line{Text: ahead.Text[first.Start : last.Start+len(last.Text)], Start: first.Start}
		cells, openQuote := appendDelimited(nil, longer, g.Delimiter)
		if !openQuote {
			g.cells = cells
			g.Lines.Offset = ahead.Offset
			return
		}
	}
}

// withoutBorder drops the empty cell before the | that opens a row of Markdown.
func (g *Grid) withoutBorder(line scan.Line) []scan.Cell {
	if g.Delimiter == '|' && strings.HasPrefix(strings.TrimSpace(line.Text), "|") {
		return g.cells[1:]
	}
	return g.cells
}

// checkWidth refuses a row with too many values or only one, and warns of a row with too few.
func (g *Grid) checkWidth(line scan.Line, values int) (usable bool) {
	named := len(g.Headings)
	for named > 0 && g.Headings[named-1].Text == "" {
		named--
	}
	needed := named
	if g.ListInLast {
		needed--
	}
	at := g.Lines.Whole(line)
	tooMany := values > len(g.Headings)
	switch {
	case tooMany || (values < 2 && named > 1):
		hint := ""
		if tooMany && g.Delimiter == ',' {
			hint = " A value with a comma in it needs quotes."
		}
		g.Lines.Report.Invalid(at, remarks.RowWidth, "This row has %s, but the header has %s.%s",
			phrase.Count(values, "value"), phrase.Count(named, "column"), hint)
		return false
	case values < needed:
		g.Lines.Report.Warn(at, remarks.ShortRow,
			"This row has %s for %s. The last %s taken as unknown; write - for a value that is missing.",
			phrase.Count(values, "value"), phrase.Count(named, "column"), phrase.Agree(named-values, "is", "are"))
	}
	return true
}
