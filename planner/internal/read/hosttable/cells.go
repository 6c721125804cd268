package hosttable

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// number reads a cell of a column of amounts.
func (b *Builder) number(c *columnValues, cell scan.Cell) amount.Amount {
	if n, plain := table.Digits(cell.Text); plain && c.Unit == amount.One {
		return amount.Of(n)
	}
	return b.writtenNumber(c, cell)
}

// writtenNumber reads a cell that is more than plain digits, or has a unit in its heading.
func (b *Builder) writtenNumber(c *columnValues, cell scan.Cell) amount.Amount {
	// GPUs are counted too, but may be shared, so half of one is no error.
	counts := c.Name == "slots" || c.Name == "gpus" || c.role == partInUse
	mustBeWhole := counts && c.Name != "gpus"
	var value table.Value
	if counts {
		value = b.Notation.ReadCount(cell.Text, c.Unit)
	} else {
		value = b.Notation.Read(cell.Text, c.Unit)
	}
	c.IsSize = c.IsSize || value.IsSize
	c.hasUnits = c.hasUnits || value.IsSize

	switch value.Kind {
	case table.Word:
		b.invalidCell(c, cell, remarks.NotANumber,
			"%s is not a number, but the column %s holds numbers. Write - for a value that is unknown.")
	case table.Negative:
		if !b.origin.byHand() {
			return 0 // LSF prints what is left of an overbooked resource this way
		}
		b.invalidCell(c, cell, remarks.Negative, "%s in the column %s is negative. An amount is 0 or more.")
	case table.Number:
		if mustBeWhole && !isCount(value) {
			b.invalidCell(c, cell, remarks.NotANumber, "%s in the column %s is not a whole number of slots.")
		}
	case table.Guess:
		b.warnOfGuess(cell, value.Amount*amount.One/c.Unit)
	}
	return value.Amount
}

// invalidCell reports an error whose message names the value and then its column.
func (b *Builder) invalidCell(c *columnValues, cell scan.Cell, kind remarks.Kind, format string) {
	b.invalid(cell, kind, format, phrase.Quote(cell.Text), phrase.Quote(c.cell.Text))
}

// isCount reports a whole number without a unit. Any amount too large to be used up will do as well.
func isCount(value table.Value) bool {
	whole := value.Amount.Whole()
	return whole >= amount.MaxTasks || (!value.IsSize && value.Amount == amount.Of(whole))
}

// warnOfGuess warns once for a table, as all its numbers are read alike.
func (b *Builder) warnOfGuess(cell scan.Cell, readAs amount.Amount) {
	b.lines.Report.Warn(b.lines.At(cell), remarks.AmbiguousNumber,
		"%s is read as %s. If that is wrong, write it without a separator of thousands.",
		phrase.Quote(cell.Text), strings.ReplaceAll(readAs.String(), ",", ""))
	b.Notation.Sure = true
}

// code reads a cell of a column of texts. 0 stands for unknown.
func (c *columnValues) code(text string) int32 {
	switch {
	case c.Name == cluster.Booleans:
		return c.texts.Code(booleanList(text))
	case c.role == status && (text == "ok" || len(text) > len("n/a")):
		// The word "unknown" is a status, and must not become the ok of a host that has none.
		return c.texts.Code(text)
	case table.IsMissing(text) || text == "UNKNOWN_" || text == "UNKNOWN_AUTO_DETECT":
		return 0
	}
	return c.texts.Code(text)
}

// booleanList makes "ssd bigmem" of "(ssd, bigmem)". Here no value means none, not unknown.
func booleanList(text string) string {
	if table.IsMissing(text) {
		return ""
	}
	names := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;()\r\n", r) })
	return strings.Join(names, " ")
}
