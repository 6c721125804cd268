package hosttable

import (
	"iter"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
)

// Decide settles a site's own columns from a look at every row: one that holds no more words than numbers is an amount.
// It gives the decimal signs that it saw.
func (cs Columns) Decide(rows iter.Seq[[]scan.Cell]) *table.Signs {
	signs := &table.Signs{}
	numbersOverWords := make([]int, len(cs))
	for row := range rows {
		for i := range cs {
			if role := cs[i].role; role == undecided || role == free || role == installed {
				numbersOverWords[i] += vote(row[i].Text, signs)
			}
		}
	}
	for i := range cs {
		c := &cs[i]
		holdsWords := numbersOverWords[i] < 0
		// A column "max_os" was taken for the installed amount of "os". With words in it, it has its whole name back.
		mayBeText := c.role == undecided || (c.role == installed && !cluster.IsNumber(c.Name))
		switch {
		case holdsWords && mayBeText:
			c.is(attribute, table.ParseHeading(c.cell.Text).Name)
		case c.role == undecided:
			c.role = free
		}
	}
	return signs
}

// vote is 1 for a number, -1 for a word and 0 for no value.
func vote(text string, signs *table.Signs) int {
	if _, plain := table.Digits(strings.TrimRight(text, "KMGT")); plain {
		return 1
	}
	switch table.KindOf(text) {
	case table.Missing:
		return 0
	case table.Word:
		return -1
	}
	signs.Note(text)
	return 1
}
