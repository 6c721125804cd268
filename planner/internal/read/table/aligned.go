package table

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// alignedHeadings cuts a header at blanks.
// Whether "free slots" is one heading or two shows in the width of the first row:
//
//	host  free slots     host free slots
//	n1    4              n1   4    8
func (g *Grid) alignedHeadings() []scan.Cell {
	row := g.Lines.PeekPastRules(4)
	rowWords := len(JoinUnits(row, row.Words()))
	rowPhrases := len(row.Phrases())

	words := headingWords(g.Header, false)
	pairs := headingWords(g.Header, true)
	phrases := g.Header.Phrases()
	if len(words) == rowWords {
		if len(pairs) == len(phrases) && len(pairs) == rowPhrases {
			return pairs
		}
		return words
	}
	if len(phrases) == rowPhrases && len(phrases) > 1 && len(phrases) <= len(pairs) {
		return phrases
	}
	return pairs
}

// headingWords keeps "mem (GB)" together, and with pairs set also "free slots" and "host name".
func headingWords(header scan.Line, pairs bool) []scan.Cell {
	var headings []scan.Cell
	for _, word := range header.Words() {
		last := len(headings) - 1
		if last >= 0 && (isUnitOfHeading(word.Text) || (pairs && isPair(headings[last], word))) {
			headings[last] = header.Joined(headings[last], word)
		} else {
			headings = append(headings, word)
		}
	}
	return headings
}

func isUnitOfHeading(word string) bool {
	_, isUnit := amount.Unit(word)
	return word[0] == '(' || word[0] == '[' || (isUnit && len(word) > 1)
}

// isPair reports two words, one blank apart, that are commonly one heading.
func isPair(first, second scan.Cell) bool {
	if second.Start != first.End()+1 {
		return false
	}
	switch strings.ToLower(first.Text) {
	case "free", "total", "used":
		return true
	case "max":
		return first.Text != "MAX" // which is a column of bhosts
	}
	return slices.Contains([]string{"hostname", "inuse"}, strings.ToLower(first.Text+second.Text))
}

// JoinUnits keeps "64 GB" and "80 %" together. It reuses the slice.
func JoinUnits(line scan.Line, cells []scan.Cell) []scan.Cell {
	kept := cells[:0]
	for _, c := range cells {
		last := len(kept) - 1
		if last >= 0 && isUnitAfter(kept[last], c) {
			kept[last] = line.Joined(kept[last], c)
		} else {
			kept = append(kept, c)
		}
	}
	return kept
}

func isUnitAfter(number, c scan.Cell) bool {
	_, isUnit := amount.Unit(c.Text)
	return (isUnit || c.Text == "%") && c.Start == number.End()+1 && scan.IsDigit(number.Text[len(number.Text)-1])
}

// realigned makes sense of a row whose words are too many or too few. Where it cannot, they stay so.
func (g *Grid) realigned(line scan.Line, cells []scan.Cell) []scan.Cell {
	comment := slices.IndexFunc(cells, func(c scan.Cell) bool { return c.Text[0] == '#' })
	if comment > 0 {
		cells = cells[:comment]
	}
	cells = JoinUnits(line, cells)
	width := len(g.Headings)
	switch {
	case len(cells) < width:
		return g.underHeadings(line, cells)
	case len(cells) == width:
		return cells
	}
	if phrases := line.Phrases(); len(phrases) == width {
		return phrases
	}
	if g.ListInLast {
		return line.JoinedFrom(cells, width-1)
	}
	return cells
}

// underHeadings places the words of a short row by where they stand, if each is under a heading of its own:
//
//	host  mem  type
//	n1         Xeon
func (g *Grid) underHeadings(line scan.Line, cells []scan.Cell) []scan.Cell {
	placed := line.Padded(nil, len(g.Headings))
	for _, c := range cells {
		column, found := g.onlyHeadingAbove(line, c)
		if !found || placed[column].Text != "" {
			return cells
		}
		placed[column] = c
	}
	return placed
}

func (g *Grid) onlyHeadingAbove(line scan.Line, c scan.Cell) (column int, found bool) {
	if g.Header.Text == "" {
		return 0, false
	}
	start := line.Indent(c)
	above := 0
	for i, heading := range g.Headings {
		headingStart := g.Header.Indent(heading)
		if start < headingStart+len(heading.Text) && headingStart < start+len(c.Text) {
			column = i
			above++
		}
	}
	return column, above == 1
}
