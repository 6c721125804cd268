package tables

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// maxColumns bounds a header. A longer line is no table that a person made.
const maxColumns = 1024

// grid cuts the lines of one table into as many cells as it has headings. Host
// tables and the workload share it.
type grid struct {
	*lines
	header   line
	headings []cell
	// delimiter is 0 for columns that are set apart by blanks.
	delimiter byte
	// restInLast lets the last column hold several words.
	restInLast bool
	cells      []cell
}

// findGrid tries each way to cut a header, and gives the first that accept likes.
func (l *lines) findGrid(header line, accept func(headings []cell) bool) *grid {
	if len(header.text) > 64*maxColumns {
		return nil
	}
	for _, delimiter := range []byte{'\t', '|', ';', ',', '^', 0} {
		if delimiter != 0 && strings.IndexByte(header.text, delimiter) < 0 {
			continue
		}
		g := &grid{lines: l, header: header, delimiter: delimiter}
		if g.headings = slices.Clone(g.cutAlone(header)); delimiter == 0 {
			g.headings = g.blankSeparatedHeadings()
		}
		if len(g.headings) <= maxColumns && accept(g.headings) {
			return g
		}
	}
	return nil
}

// blankSeparatedHeadings decides whether "free slots" is one heading or two, by
// the width of the first row.
func (g *grid) blankSeparatedHeadings() []cell {
	ahead := *g.lines
	var first line
	for tries := 0; !ahead.done() && tries < 4 && isRule(first.text); tries++ {
		first = ahead.next()
	}
	width := len(g.withUnits(first, words(first, nil)))
	single, wide := g.joinHeadings(false), wideWords(g.header)
	switch paired := g.joinHeadings(true); {
	case len(single) == width && len(paired) != len(wide):
		return single
	case len(wide) == len(wideWords(first)) && len(wide) > 1 && len(wide) <= len(paired) && len(single) != width:
		return wide
	case len(single) != width || len(paired) == len(wideWords(first)):
		return paired
	}
	return single
}

// joinHeadings keeps "mem (GB)" together, and with qualifiers also "free slots" and "host name".
func (g *grid) joinHeadings(qualifiers bool) (headings []cell) {
	for _, word := range words(g.header, nil) {
		n := len(headings)
		_, isUnit := amount.Unit(word.text)
		joins := n > 0 && (word.text[0] == '(' || word.text[0] == '[' || (isUnit && len(word.text) > 1))
		if qualifiers && n > 0 && word.start == headings[n-1].end()+1 {
			before := strings.ToLower(headings[n-1].text)
			joins = joins || before == "free" || before == "total" || (before == "max" && headings[n-1].text != "MAX") || before+strings.ToLower(word.text) == "hostname"
		}
		if joins {
			headings[n-1] = g.header.joined(headings[n-1], word)
		} else {
			headings = append(headings, word)
		}
	}
	return headings
}

// cut splits a line. A quoted cell may run on into the lines that follow.
func (g *grid) cut(l line) []cell {
	if g.delimiter == 0 {
		g.cells = words(l, g.cells)
		return g.cells
	}
	var open bool
	g.cells, open = delimited(l, g.delimiter, g.cells)
	for ahead, more := *g.lines, 0; open && !ahead.done() && more < 20; more++ {
		last := ahead.next()
		longer, stillOpen := delimited(line{g.text[l.start : last.start+len(last.text)], l.start}, g.delimiter, nil)
		if !stillOpen {
			g.cells, g.offset, open = longer, ahead.offset, false
		}
	}
	if text := strings.TrimSpace(l.text); g.delimiter == '|' && strings.HasPrefix(text, "|") {
		return g.cells[1:]
	}
	return g.cells
}

// cutAlone is cut for a look at a line, which takes none of those after it.
func (g *grid) cutAlone(l line) []cell {
	offset := g.offset
	g.offset = len(g.text)
	defer func() { g.offset = offset }()
	return g.cut(l)
}

// row cuts a line into one cell for each heading. It gives nil, with an error,
// when that cannot be done without a guess.
func (g *grid) row(l line) []cell {
	cells, width := g.cut(l), len(g.headings)
	if len(cells) == width {
		return cells
	}
	if g.delimiter == 0 {
		cells = g.realigned(l, cells)
	}
	for len(cells) > width && cells[len(cells)-1].text == "" {
		cells = cells[:len(cells)-1]
	}
	wanted := width
	for wanted > 0 && g.headings[wanted-1].text == "" {
		wanted--
	}
	switch {
	case len(cells) > width || (len(cells) < 2 && wanted > 1):
		g.report.Invalid(g.whole(l), "row-width", "This row has %s, but the header has %s.%s", phrase.Count(len(cells), "value"), phrase.Count(wanted, "column"), g.widthHint(len(cells)))
		return nil
	case len(cells) < wanted && (!g.restInLast || len(cells) < wanted-1):
		g.report.Warn(g.whole(l), "short-row", "This row has %s for %s. The last %s taken as unknown; write - for a value that is missing.",
			phrase.Count(len(cells), "value"), phrase.Count(wanted, "column"), phrase.Agree(wanted-len(cells), "is", "are"))
	}
	return padded(cells, width, l)
}

func (g *grid) widthHint(values int) string {
	if g.delimiter == ',' && values > len(g.headings) {
		return " A value with a comma in it needs quotes."
	}
	return ""
}

func padded(cells []cell, width int, l line) []cell {
	for len(cells) < width {
		cells = append(cells, cell{start: l.start + len(l.text)})
	}
	return cells
}

// realigned makes sense of a row of aligned columns whose words are too many or too few.
func (g *grid) realigned(l line, cells []cell) []cell {
	width := len(g.headings)
	if comment := slices.IndexFunc(cells, func(c cell) bool { return c.text[0] == '#' }); comment > 0 {
		cells = cells[:comment]
	}
	if cells = g.withUnits(l, cells); len(cells) > width {
		if wide := wideWords(l); len(wide) == width {
			return wide
		}
		if g.restInLast {
			return append(cells[:width-1], l.joined(cells[width-1], cells[len(cells)-1]))
		}
	}
	if len(cells) >= width {
		return cells
	}
	placed := padded(nil, width, l)
	for _, c := range cells {
		under := -1
		for i, heading := range g.headings {
			if c.start-l.start < heading.end()-g.header.start && heading.start-g.header.start < c.end()-l.start {
				if under >= 0 || placed[i].text != "" {
					return cells
				}
				under = i
			}
		}
		if under < 0 {
			return cells
		}
		placed[under] = c
	}
	return placed
}

// withUnits keeps "64 GB" together.
func (g *grid) withUnits(l line, cells []cell) []cell {
	kept := cells[:0]
	for _, c := range cells {
		_, isUnit := amount.Unit(c.text)
		if n := len(kept); n > 0 && (isUnit || c.text == "%") && c.start == kept[n-1].end()+1 && isDigit(kept[n-1].text[len(kept[n-1].text)-1]) {
			kept[n-1] = l.joined(kept[n-1], c)
		} else {
			kept = append(kept, c)
		}
	}
	return kept
}
