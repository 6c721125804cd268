package hosttable

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Builder is one table of hosts while its rows are read.
type Builder struct {
	// Notation is LSF's, with a decimal point, unless it is set before the first row.
	Notation table.Notation

	lines  *scan.Lines
	origin *Origin
	header scan.Line
	bounds source.Bounds
	// maxRows is the limit on hosts, or less where that on cells binds first.
	maxRows int

	names []string
	// starts holds where each host's name stands in the text.
	starts  []int32
	columns []columnValues
	// partsInUse holds each host's sum of the partInUse columns. It is nil without any.
	partsInUse []amount.Amount
}

// columnValues is a column with a number or a text for each host so far, as its role needs.
type columnValues struct {
	column
	numbers []amount.Amount
	texts   *cluster.Attribute
	// hasUnits is set once a cell has a suffix such as G.
	hasUnits bool
}

// NewBuilder starts a table. rows is an estimate, so that the columns are sized once.
func (s *Set) NewBuilder(lines *scan.Lines, origin *Origin, header scan.Line, columns Columns, rows int) *Builder {
	b := &Builder{Notation: table.Notation{Sure: true}, lines: lines, origin: origin, header: header, bounds: s.Bounds}
	b.maxRows = min(s.Bounds.Hosts(), (s.Bounds.Cells()-s.Cells)/len(columns))
	rows = min(rows, b.maxRows)
	b.names = make([]string, 0, rows)
	b.starts = make([]int32, 0, rows)
	for _, c := range columns {
		b.addColumn(c, rows)
	}
	if origin.byHand() {
		b.checkRepeatedColumns()
	}
	return b
}

// BuildRecords reads records as a table. One of their headings must name the hosts.
func (s *Set) BuildRecords(lines *scan.Lines, origin *Origin, header scan.Line, records *table.Records) *Builder {
	rows := func(yield func([]scan.Cell) bool) {
		for i := range records.Len() {
			if lines.Report.Flooded() || !yield(records.Row(i, header)) {
				return
			}
		}
	}
	columns := ColumnsOf(records.Headings)
	signs := columns.Decide(rows)
	b := s.NewBuilder(lines, origin, header, columns, records.Len())
	b.Notation = signs.Notation(table.Blanks)
	for row := range rows {
		b.Add(row)
	}
	return b
}

func (b *Builder) addColumn(c column, rows int) {
	values := columnValues{column: c}
	switch c.role {
	case free, installed, inUse:
		values.numbers = make([]amount.Amount, 0, rows)
	case status, attribute, server:
		values.texts = cluster.NewAttribute(0)
		values.texts.Codes = make([]int32, 0, rows)
	case partInUse:
		if b.partsInUse == nil {
			b.partsInUse = make([]amount.Amount, 0, rows)
		}
	}
	b.columns = append(b.columns, values)
}

func (b *Builder) checkRepeatedColumns() {
	type fact struct {
		role role
		name string
	}
	seen := map[fact]bool{}
	for _, c := range b.columns {
		says := fact{c.role, c.Name}
		if seen[says] && c.role != ignored {
			b.invalid(c.cell, remarks.RepeatedColumn,
				"The column %s says the same as one before it. Keep one.", phrase.Quote(c.cell.Text))
		}
		seen[says] = true
	}
}

func (b *Builder) invalid(at scan.Cell, kind remarks.Kind, format string, args ...any) {
	b.lines.Report.Invalid(b.lines.At(at), kind, format, args...)
}

// Add reads one row, which has a cell for each column. A range makes it several hosts.
func (b *Builder) Add(row []scan.Cell) {
	var name scan.Cell
	var parts amount.Amount
	for i := range b.columns {
		c := &b.columns[i]
		switch c.role {
		case hostName:
			name = row[i]
		case free, installed, inUse:
			c.numbers = append(c.numbers, b.number(c, row[i]))
		case partInUse:
			parts += b.number(c, row[i]).Or(0)
		case status, attribute, server:
			c.texts.Codes = append(c.texts.Codes, c.code(row[i].Text))
		}
	}
	if b.partsInUse != nil {
		b.partsInUse = append(b.partsInUse, parts)
	}
	b.addName(name)
}

func (b *Builder) addName(name scan.Cell) {
	b.names = append(b.names, name.Text)
	b.starts = append(b.starts, int32(name.Start))
	switch {
	case len(b.names) > b.maxRows:
		b.tooManyRows(name)
	case name.Text == "":
		b.invalid(name, remarks.NoName, "This row has no host name.")
	case len(name.Text) > cluster.MaxName:
		b.invalid(name, remarks.Limit, "This host name is longer than the limit of %d characters.", cluster.MaxName)
	case b.origin.byHand() && strings.Contains(name.Text, "["):
		b.expandLastRow(name)
	}
}

func (b *Builder) tooManyRows(name scan.Cell) {
	if b.maxRows < b.bounds.Hosts() {
		b.invalid(name, remarks.Limit,
			"The table has more than the limit of %s cells.", phrase.Number(b.bounds.Cells()))
	} else {
		b.invalid(name, remarks.Limit,
			"The table has more than the limit of %s hosts.", phrase.Number(b.bounds.Hosts()))
	}
	b.lines.SkipRest()
}

// expandLastRow repeats the row of node[01-16] for each of its hosts.
func (b *Builder) expandLastRow(pattern scan.Cell) {
	earlier := b.names[:len(b.names)-1]
	size, err := cluster.RangeSize(pattern.Text)
	if err != nil {
		b.invalid(pattern, remarks.BadRange, "%s is not a range of hosts: %v.", phrase.Quote(pattern.Text), err)
		return
	}
	if len(earlier)+size > b.maxRows {
		b.tooManyRows(pattern)
		return
	}
	b.names = append(earlier, cluster.Expand(pattern.Text)...)
	hosts := len(b.names)
	b.starts = repeatLast(b.starts, hosts)
	b.partsInUse = repeatLast(b.partsInUse, hosts)
	for i := range b.columns {
		c := &b.columns[i]
		c.numbers = repeatLast(c.numbers, hosts)
		if c.texts != nil {
			c.texts.Codes = repeatLast(c.texts.Codes, hosts)
		}
	}
}

func repeatLast[T any](values []T, length int) []T {
	for len(values) > 0 && len(values) < length {
		values = append(values, values[len(values)-1])
	}
	return values
}

// DropIfEmpty takes out the column of a resource if no row gave a value for it.
func (b *Builder) DropIfEmpty(resource string) {
	b.columns = slices.DeleteFunc(b.columns, func(c columnValues) bool {
		return c.Name == resource && !slices.ContainsFunc(c.numbers, amount.Amount.Known)
	})
}

// Len is the number of hosts so far.
func (b *Builder) Len() int { return len(b.names) }

// Header is the line that the table starts at.
func (b *Builder) Header() scan.Line { return b.header }

// FromLSF reports whether a command printed the table.
func (b *Builder) FromLSF() bool { return !b.origin.byHand() }

// Summary tells a person what the table was taken for: "bhosts, with 6 hosts:
// status, installed slots and slots in use".
func (b *Builder) Summary() string {
	var meanings []string
	for _, c := range b.columns {
		_, isRule := ruleMeaning(c.Name)
		unset := isRule && !slices.ContainsFunc(c.numbers, amount.Amount.Known)
		if meaning := c.meaning(); meaning != "" && !unset {
			meanings = append(meanings, meaning)
		}
	}
	if meanings == nil {
		meanings = []string{"names"}
	}
	meanings = phrase.Unique(meanings)
	return b.origin.Name + ", with " + phrase.Count(b.Len(), "host") + ": " + phrase.Some(meanings, 24)
}
