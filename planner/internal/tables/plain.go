package tables

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// hostHeader reads a line as the header of a plain table of hosts, if it is one.
func (r *reader) hostHeader(l line) (*grid, []column) {
	lower := strings.ToLower(l.text)
	if !strings.Contains(lower, "host") && !strings.Contains(lower, "name") && !strings.Contains(lower, "node") {
		return nil, nil
	}
	if _, ok := prompted(l.text); ok {
		return nil, nil
	}
	// A header may be written as a comment, but a comment is not a header unless it is only that.
	text := strings.TrimLeft(l.text, " \t")
	commented := strings.HasPrefix(text, "# ") && !strings.Contains(text, "|")
	if commented {
		l = line{text[2:], l.start + len(l.text) - len(text) + 2}
	}
	var columns []column
	g := r.findGrid(l, func(headings []cell) bool {
		columns = hostColumns(headings)
		if commented {
			return recognised(columns) > 0 && recognised(columns) == len(columns)-1
		}
		return recognised(columns) > 0 || (len(columns) > 1 && columns[0].role == hostName)
	})
	if g == nil || r.isTitle(g, columns) || (recognised(columns) == 0 && !r.rowFollows(g)) {
		return nil, nil
	}
	g.restInLast = columns[len(columns)-1].name == cluster.Booleans
	return g, columns
}

// rowFollows tells a header with only a site's own columns from prose that starts with "Host".
func (r *reader) rowFollows(g *grid) bool {
	ahead, next := r.lines, line{}
	for tries := 0; tries < 3 && !ahead.done() && isRule(next.text); tries++ {
		next = ahead.next()
	}
	return len(g.cutAlone(next)) == len(g.headings) && (g.delimiter != 0 || strings.ContainsAny(next.text, "0123456789"))
}

// isTitle tells a title such as "Host status report" from a header: the real header follows it.
func (r *reader) isTitle(g *grid, columns []column) bool {
	ahead := r.lines
	for tries := 0; tries < 6 && !ahead.done(); tries++ {
		next := ahead.next()
		if isRule(next.text) {
			continue
		}
		if ahead.findGrid(next, func(headings []cell) bool { return recognised(hostColumns(headings)) > 0 }) != nil {
			return true
		}
		if len(g.cutAlone(next)) == len(columns) && strings.ContainsAny(next.text, "0123456789") {
			break
		}
	}
	return false
}

// plain reads the rows of a table that a person or a spreadsheet made.
func (r *reader) plain(g *grid, columns []column, headerStart int) {
	start, rows := r.offset, 0
	names := slices.IndexFunc(columns, func(c column) bool { return c.role == hostName })
	eachRow := func(visit func([]cell)) {
		r.offset = start
		r.plainRows(g, names, headerStart, func(cells []cell) {
			rows++
			visit(cells)
		})
	}
	numbers := typeColumns(columns, g.delimiter, eachRow)
	s := r.newSheet(fromPerson, g.header, columns, rows)
	s.notation = numbers
	eachRow(s.add)
	r.keep(s)
}

// plainRows visits the rows up to the next table or prompt.
func (r *reader) plainRows(g *grid, names, headerStart int, visit func([]cell)) {
	for afterGap := false; !r.done(); {
		l := r.next()
		text := strings.TrimSpace(l.text)
		switch {
		case isEllipsis(text):
			r.partial = true
			continue
		case isRule(text) || (l.text == g.header.text && l.start != headerStart):
			afterGap = afterGap || !strings.Contains(text, "--")
			continue
		case r.endsTable(l, afterGap):
			r.back(l)
			return
		case isComment(text):
			continue
		case afterGap && isFooter(g, l):
			r.report.Warn(r.whole(l), "line-ignored", "This line below the table is not read as a host.")
			continue
		}
		afterGap = false
		if cells := g.row(l); cells != nil {
			cells[names].text = strings.Trim(cells[names].text, "`*")
			if isTotal(cells[names].text) {
				r.report.Note(r.whole(l), "line-ignored", "The row %s is a sum, and is not read as a host.", phrase.Quote(cells[names].text))
			} else {
				visit(cells)
			}
		}
	}
}

// endsTable reports whether a line is a prompt or starts another table. The full
// test is slow, so it runs only where a header is likely.
func (r *reader) endsTable(l line, afterGap bool) bool {
	text := strings.TrimLeft(l.text, " \t|\"")
	word := strings.ToLower(text[:strings.IndexAny(text[:min(len(text), 12)]+" ", " \t,;|\"")])
	if afterGap || slices.Contains(nameHeadings, word) || word == "resource" || word == "group_name" || word == "queue:" || word == "{" {
		if r.opening(l) != nil {
			return true
		}
	}
	if !strings.ContainsAny(text, "$#>%") && !isCommand(text) {
		return false
	}
	command, ok := prompted(text)
	return ok && (command == "" || isCommand(command) || strings.HasPrefix(text, "$ "))
}

// isFooter reports a line of prose: one cell, or words with no number for the columns.
func isFooter(g *grid, l line) bool {
	cells := slices.DeleteFunc(g.cutAlone(l), func(c cell) bool { return c.text == "" })
	return len(cells) == 1 || (g.delimiter == 0 && len(cells) != len(g.headings) && !isDigit(cells[1].text[0]))
}

func isTotal(name string) bool {
	if len(name) > 12 {
		return false
	}
	switch strings.TrimSuffix(strings.ToLower(name), ":") {
	case "total", "totals", "sum", "subtotal", "grand total":
		return true
	}
	return false
}

// headerless reads rows of `name slots [mem]`, or one line of free slots. Only
// a text that has shown no table yet can start one, as titles look much alike.
func (r *reader) headerless(l line) bool {
	if r.headerlessBhosts(l) {
		return true
	}
	if r.tables != nil || r.unread.text != "" || r.command != "" {
		return false
	}
	isNumber := func(c cell) bool {
		_, _, kind := notation{}.read(c.text, amount.One, false)
		return kind != aWord
	}
	list := strings.FieldsFunc(l.text, func(r rune) bool { return strings.ContainsRune(" \t,;", r) })
	if !slices.ContainsFunc(list, func(word string) bool { return !isNumber(cell{text: word}) }) && r.restIsBlank() {
		r.slotList(l, list)
		return true
	}
	return r.namedRows(l, isNumber)
}

func (r *reader) slotList(l line, list []string) {
	s := r.newSheet(fromPerson, l, hostColumns([]cell{{text: "host"}, {text: "slots"}}), len(list))
	offset := 0
	for i, word := range list {
		offset += strings.Index(l.text[offset:], word)
		if s.add([]cell{{"h" + strconv.Itoa(i+1), l.start + offset}, {word, l.start + offset}}); r.report.Failed() {
			break
		}
		offset += len(word)
	}
	r.keep(s)
}

func (r *reader) namedRows(l line, isNumber func(cell) bool) bool {
	ahead := *r
	for tries := 0; tries < 8 && !ahead.done(); tries++ {
		next := ahead.next()
		if g, _ := ahead.hostHeader(next); g != nil || opensJSON(r.text[next.start:]) {
			return false // the line is a title, such as "March 2026"
		}
	}
	for _, delimiter := range []byte{'\t', ';', ',', 0} {
		g := &grid{lines: &r.lines, header: line{start: -1}, delimiter: delimiter}
		cells := g.withUnits(l, slices.DeleteFunc(g.cutAlone(l), func(c cell) bool { return c.text == "" }))
		if len(cells) < 2 || len(cells) > 3 || isNumber(cells[0]) || strings.Contains(cells[0].text, " ") || slices.ContainsFunc(cells[1:], func(c cell) bool { return !isNumber(c) }) {
			continue
		}
		// Headings with no text are not required, so a row may leave out its memory.
		g.headings = []cell{{text: "host", start: -9}, {text: "slots", start: -9}, {start: -9}}
		columns := hostColumns([]cell{g.headings[0], g.headings[1], {text: "mem"}})
		r.back(l)
		r.plain(g, columns, -1)
		last := r.tables[len(r.tables)-1]
		if r.Sources[len(r.Sources)-1].At = r.whole(l); !slices.ContainsFunc(last.Resources["mem"].Free, amount.Amount.Known) {
			delete(last.Resources, "mem")
			r.Sources[len(r.Sources)-1].Text = strings.Replace(r.Sources[len(r.Sources)-1].Text, " and free mem", "", 1)
		}
		return true
	}
	return false
}

func (r *reader) restIsBlank() bool {
	for ahead := r.lines; !ahead.done(); {
		if text := strings.TrimSpace(ahead.next().text); !isRule(text) && !isComment(text) {
			return false
		}
	}
	return true
}
