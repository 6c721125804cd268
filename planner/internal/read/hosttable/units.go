package hosttable

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// BareMemory is a person's table whose memory has no unit, and is so little that gigabytes must be meant.
type BareMemory struct {
	// At spans the headings of memory, or else is the table's first line.
	At source.Range
	// WithUnit is those headings with GB added, or "" where no header can take it.
	WithUnit string
}

// BareMemory is that of the first such table, or nil.
func (s *Set) BareMemory() *BareMemory {
	for _, t := range s.tables {
		if t.bareMemory != nil {
			return t.bareMemory
		}
	}
	return nil
}

func (b *Builder) findBareMemory() *BareMemory {
	var headings []scan.Cell
	var most amount.Amount
	for _, c := range b.columns {
		if c.Name != "mem" || c.numbers == nil {
			continue
		}
		if c.hasUnits || table.ParseHeading(c.cell.Text).IsSize {
			return nil
		}
		for _, size := range c.numbers {
			most = max(most, size.Or(0))
		}
		headings = append(headings, c.cell)
	}
	if most == 0 || most >= 1024*amount.MB {
		return nil
	}
	// JSON repeats its keys in every record, and a table may have no header at all.
	if scan.OpensJSON(b.lines.Text[b.header.Start:]) || slices.ContainsFunc(headings, b.isMadeUp) {
		return &BareMemory{At: b.lines.Whole(b.header)}
	}
	return b.withUnits(headings)
}

func (b *Builder) isMadeUp(heading scan.Cell) bool {
	offset := heading.Start - b.header.Start
	return offset < 0 || offset > len(b.header.Text) || !strings.HasPrefix(b.header.Text[offset:], heading.Text)
}

func (b *Builder) withUnits(headings []scan.Cell) *BareMemory {
	var text strings.Builder
	done := headings[0].Start
	for _, heading := range headings {
		end := heading.Start + len(strings.TrimRight(heading.Text, "*`'\":"))
		text.WriteString(b.lines.Text[done:end])
		text.WriteString("(GB)")
		done = end
	}
	at := source.Range{Input: b.lines.Input, Start: headings[0].Start, End: done}
	return &BareMemory{At: at, WithUnit: text.String()}
}
