package table

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// appendDelimited splits a line as CSV does. openQuote reports a quote that the line does not close.
func appendDelimited(cells []scan.Cell, line scan.Line, delimiter byte) (split []scan.Cell, openQuote bool) {
	text := line.Text
	for i := 0; i <= len(text); i++ {
		for i < len(text) && text[i] == ' ' {
			i++
		}
		start := i
		quoted := i < len(text) && text[i] == '"'
		if quoted {
			i = closingQuote(text, i+1)
			openQuote = i == len(text)
		}
		i = nextDelimiter(text, i, delimiter)
		value := scan.Trim(text[start:i], line.Start+start)
		if quoted {
			value = unquoted(value)
		}
		cells = append(cells, value)
	}
	return cells, openQuote
}

// closingQuote finds the first quote from i on that is not doubled, or else the end of the text.
func closingQuote(text string, i int) int {
	for i < len(text) {
		switch {
		case strings.HasPrefix(text[i:], `""`):
			i += 2
		case text[i] == '"':
			return i
		default:
			i++
		}
	}
	return i
}

// nextDelimiter finds the end of a cell. The comma in n[01-04,08] belongs to the range, and does not end it.
func nextDelimiter(text string, i int, delimiter byte) int {
	for ; i < len(text) && text[i] != delimiter; i++ {
		if text[i] != '[' {
			continue
		}
		rest := strings.TrimLeft(text[i+1:], "0123456789-,")
		if strings.HasPrefix(rest, "]") {
			i = len(text) - len(rest)
		}
	}
	return i
}

func unquoted(value scan.Cell) scan.Cell {
	inside := strings.TrimSuffix(value.Text[1:], `"`)
	return scan.Trim(strings.ReplaceAll(inside, `""`, `"`), value.Start+1)
}

// CSV writes rows that a Grid reads back.
type CSV struct{ writer *csv.Writer }

// NewCSV writes to out, which must be a writer that cannot fail, such as a strings.Builder.
func NewCSV(out io.Writer) CSV { return CSV{csv.NewWriter(out)} }

// Row writes one row. It changes the cells that a spreadsheet would take for a formula.
func (c CSV) Row(cells ...string) {
	for i, text := range cells {
		// - is an unknown value, and -ok a status of LSF's.
		if text != "-" && text != "-ok" {
			cells[i] = phrase.CellText(text)
		}
	}
	_ = c.writer.Write(cells)
	c.writer.Flush()
}

// AmountText writes an amount as a cell, with all its digits. A size gets its unit.
func AmountText(a amount.Amount, isSize bool) string {
	if !a.Known() {
		return "-"
	}
	text := strconv.FormatFloat(a.Float(), 'f', -1, 64)
	if isSize {
		text += "M"
	}
	return text
}
