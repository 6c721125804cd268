package table

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Records makes a table of records that each bring their own headings, as in JSON and bhosts -l.
type Records struct {
	Headings []scan.Cell

	columnOf map[string]int
	rows     [][]scan.Cell
	// last is the column of the last value that was put.
	last int
}

// Len is the number of records.
func (r *Records) Len() int { return len(r.rows) }

// Cells is records × headings.
func (r *Records) Cells() int { return len(r.rows) * len(r.Headings) }

// Begin starts a record.
func (r *Records) Begin() { r.rows = append(r.rows, make([]scan.Cell, len(r.Headings))) }

// Put sets a value of the last record, unless it has one. Headings match in any letter case.
func (r *Records) Put(heading, value scan.Cell) {
	column, found := r.find(heading)
	if !found {
		return
	}
	r.last = column
	last := len(r.rows) - 1
	r.rows[last] = scan.Line{}.Padded(r.rows[last], column+1)
	if r.rows[last][column].Text == "" {
		r.rows[last][column] = value
	}
}

// find gives the column of a heading, and adds one unless there are too many.
func (r *Records) find(heading scan.Cell) (column int, found bool) {
	// Records mostly have the same headings in the same order.
	if next := r.last + 1; next < len(r.Headings) && r.Headings[next].Text == heading.Text {
		return next, true
	}
	key := strings.ToLower(heading.Text)
	if column, found = r.columnOf[key]; found || len(r.Headings) >= MaxColumns {
		return column, found
	}
	if r.columnOf == nil {
		r.columnOf = map[string]int{}
	}
	r.columnOf[key] = len(r.Headings)
	r.Headings = append(r.Headings, heading)
	return len(r.Headings) - 1, true
}

// Row is a record with one cell for each heading. Those that only later records have are placed at the end of a line.
func (r *Records) Row(index int, at scan.Line) []scan.Cell {
	return at.Padded(r.rows[index], len(r.Headings))
}
