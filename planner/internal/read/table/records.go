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
}

// Len is the number of records.
func (r *Records) Len() int { return len(r.rows) }

// Cells is records × headings.
func (r *Records) Cells() int { return len(r.rows) * len(r.Headings) }

// Begin starts a record.
func (r *Records) Begin() { r.rows = append(r.rows, make([]scan.Cell, len(r.Headings))) }

// Put sets a value of the last record, unless it has one. Headings match in any letter case.
func (r *Records) Put(heading, value scan.Cell) {
	key := strings.ToLower(heading.Text)
	column, known := r.columnOf[key]
	if !known {
		if len(r.Headings) >= MaxColumns {
			return
		}
		if r.columnOf == nil {
			r.columnOf = map[string]int{}
		}
		column = len(r.Headings)
		r.columnOf[key] = column
		r.Headings = append(r.Headings, heading)
	}
	last := len(r.rows) - 1
	r.rows[last] = scan.Line{}.Padded(r.rows[last], column+1)
	if r.rows[last][column].Text == "" {
		r.rows[last][column] = value
	}
}

// Row is a record with one cell for each heading. Those that only later records have are placed at the end of a line.
func (r *Records) Row(index int, at scan.Line) []scan.Cell {
	return at.Padded(r.rows[index], len(r.Headings))
}
