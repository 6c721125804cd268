package tables

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// openingOfLSF gives the reader of the LSF output that a line starts, or nil.
func (r *reader) openingOfLSF(l line) func() {
	text := strings.TrimLeft(l.text, " \t")
	if text == "" || strings.IndexByte("HRGQh", text[0]) < 0 {
		return nil
	}
	cells := words(line{l.text[:min(len(l.text), 64*maxColumns)], l.start}, nil)
	has := func(heading string) bool {
		return slices.ContainsFunc(cells, func(c cell) bool { return strings.EqualFold(c.text, heading) })
	}
	switch first := cells[0].text; {
	case strings.HasPrefix(first, "QUEUE:"):
		return func() { r.queue(l) }
	case len(cells) < 2:
	case first == "HOST" && len(cells) == 2 && r.statusFollows():
		return func() { r.longHosts(l) }
	case first == "RESOURCE" && cells[1].text == "TOTAL":
		return func() { r.poolRows(l) }
	case first == "GROUP_NAME":
		return func() { r.groupRows(l, cells) }
	case !strings.EqualFold(first, "HOST_NAME") || strings.ContainsAny(text, ",;|"):
	case has("GPU_ID") || (has("ID") && has("MODEL")):
		return func() { r.gpuRows(l, cells) }
	case has("cpuf") && has("ncpus") && has("server"):
		return func() { r.commandRows(fromLshosts, l, cells) }
	case has("r15s") && has("r1m") && strings.EqualFold(cells[1].text, "status"):
		return func() { r.commandRows(fromLsload, l, cells) }
	case has("JL/U") || (first == "HOST_NAME" && cells[1].text == "STATUS" && has("MAX") && strings.HasPrefix(r.command, "bhosts")):
		return func() { r.commandRows(fromBhosts, l, cells) }
	}
	return nil
}

var bhostsHeader = line{text: "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV"}

// headerlessBhosts reads rows of bhosts that -noheader or grep left without a header.
func (r *reader) headerlessBhosts(l line) bool {
	if len(l.text) > 512 {
		return false
	}
	cells := words(l, nil)
	if len(cells) != 9 || !isStatus(cells[1].text) || !isDigit(cells[8].text[0]) {
		return false
	}
	r.back(l)
	r.commandRows(fromBhosts, l, words(bhostsHeader, nil))
	return true
}

func isStatus(word string) bool {
	_, known := cluster.StateOf(word)
	return known
}

// commandRows reads the rows of bhosts, lsload or lshosts. Other lines may stand
// between them, but a line that starts as a row must be a whole one.
func (r *reader) commandRows(from origin, header line, headings []cell) {
	columns := hostColumns(headings)
	s := r.newSheet(from, header, columns, r.rowsAhead())
	var cells []cell
	var waiting [][]cell
	undecided := slices.ContainsFunc(columns, func(c column) bool { return c.role == undecided })
	for !r.done() {
		l := r.next()
		cells = words(l, cells)
		row, isRow := r.commandRow(from, l, cells, columns)
		switch {
		case row != nil && undecided:
			waiting = append(waiting, slices.Clone(row))
		case row != nil:
			s.add(row)
		case isRow || len(cells) == 0 || (l.text == header.text && header.start != l.start && r.command == ""):
		case r.endsCommand(l):
			r.back(l)
			r.keep(r.typed(s, columns, waiting))
			return
		}
	}
	r.keep(r.typed(s, columns, waiting))
}

// rowsAhead estimates the rows of the table that starts here, to size its columns once.
func (r *reader) rowsAhead() int {
	rest := r.text[r.offset:]
	if next := strings.Index(rest, "HOST"); next >= 0 {
		rest = rest[:next]
	}
	return strings.Count(rest, "\n") + 1
}

// typed adds the rows of a table with a site's own indices, which may be numbers or text.
func (r *reader) typed(s *sheet, columns []column, rows [][]cell) *sheet {
	if rows == nil {
		return s
	}
	eachRow := func(visit func([]cell)) {
		for i := 0; i < len(rows) && !r.report.Unreadable; i++ {
			visit(rows[i])
		}
	}
	typeColumns(columns, 0, eachRow)
	s = r.newSheet(s.origin, s.header, columns, len(rows))
	eachRow(s.add)
	return s
}

// endsCommand takes a line that is no row. A prompt or another header ends the table.
func (r *reader) endsCommand(l line) bool {
	if _, ok := prompted(l.text); ok || r.opening(l) != nil {
		return true
	}
	r.stray(l)
	if text := strings.TrimSpace(l.text); isEllipsis(text) {
		r.partial = true
	} else if !isRule(text) && !isComment(text) {
		r.report.Note(r.whole(l), "line-ignored", "This line is not a row of the table, and is passed over: %s.", phrase.Quote(text))
	}
	return false
}

// commandRow fits a line's words to the columns. isRow is true, with no cells,
// for a line that was meant as a row but cannot be used.
func (r *reader) commandRow(from origin, l line, cells []cell, columns []column) (row []cell, isRow bool) {
	width := len(columns)
	switch {
	case len(cells) < 2:
		return nil, false
	case from == fromLshosts:
		flag := slices.IndexFunc(cells, func(c cell) bool { return c.text == "Yes" || c.text == "No" || c.text == "Dyn" })
		if flag < 2 {
			return nil, false
		}
		if last := width - 1; columns[last].name == cluster.Booleans && flag == last-1 {
			if cells = padded(cells, width, l); len(cells) > width {
				cells = append(cells[:last], l.joined(cells[last], cells[len(cells)-1]))
			}
		}
	case cells[1].text != "ok" && !isStatus(cells[1].text):
		if len(cells) != width || !isDigit(cells[width-1].text[0]) || !isDigit(cells[width-2].text[0]) {
			return nil, false
		}
	case from == fromBhosts && len(cells) == width+1 && strings.Count(cells[2].text, "/") == 3:
		r.condensed[cells[0].text] = true
		cells = slices.Delete(cells, 2, 3)
	case from == fromLsload && len(cells) == 2:
		cells = padded(cells, width, l)
	case from == fromLsload && len(cells) < width:
		cells = unglued(cells)
	}
	if len(cells) != width {
		r.report.Invalid(r.whole(l), "row-width", "This row of %s has %s, but the header has %s. Was it cut short or wrapped?", from, phrase.Count(len(cells), "value"), phrase.Count(width, "column"))
		return nil, true
	}
	return cells, true
}

// unglued parts values that filled their columns and touch: 3.1G122.4G, 39.0*41.7.
func unglued(cells []cell) []cell {
	parted := slices.Clone(cells[:2])
	for _, c := range cells[2:] {
		start := 0
		for i := 1; i < len(c.text); i++ {
			if c.text[i] == '*' || (isDigit(c.text[i]) && i > 1 && strings.IndexByte("KMGT%", c.text[i-1]) >= 0) {
				parted, start = append(parted, cell{c.text[start:i], c.start + start}), i
			}
		}
		parted = append(parted, cell{c.text[start:], c.start + start})
	}
	return parted
}
