// Package lsfout reads what LSF's commands print. Each command has one file, with its paste.Format.
package lsfout

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// headings are the words of a header.
type headings []scan.Cell

// headingsAfter gives the words of a line that starts with a word and goes on, or else nil.
func headingsAfter(word string, line scan.Line) headings {
	if line.FirstWord() != word {
		return nil
	}
	line.Text = line.Text[:min(len(line.Text), table.MaxHeader)]
	words := line.Words()
	if len(words) < 2 {
		return nil
	}
	return words
}

// hostHeadings gives the words of a header that starts with HOST_NAME, or else nil.
// One with delimiters is a plain table's.
func hostHeadings(line scan.Line) headings {
	first := line.FirstWord()
	opensWithHost := len(first) == len("HOST_NAME") && strings.EqualFold(first, "HOST_NAME")
	if !opensWithHost || strings.ContainsAny(line.Text, ",;|") {
		return nil
	}
	return headingsAfter(first, line)
}

// index finds a heading in any letter case, or gives -1.
func (h headings) index(name string) int {
	return slices.IndexFunc(h, func(c scan.Cell) bool { return strings.EqualFold(c.Text, name) })
}

func (h headings) has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return h.index(name) < 0 })
}

// tableOf detects a table by its header. isRow tells its rows from other lines.
func tableOf(
	isHeader func(*paste.Cutter, scan.Line) bool, isRow func(scan.Line) bool,
) func(*paste.Cutter, scan.Line) paste.Claims {
	return func(c *paste.Cutter, header scan.Line) paste.Claims {
		if !isHeader(c, header) {
			return nil
		}
		firstName := c.Peek().FirstWord()
		return func(line scan.Line) paste.Claim {
			// A header that is repeated starts the next page, unless the list starts again too.
			startsPage := line.Text == header.Text && c.Peek().FirstWord() != firstName
			if startsPage || isRow(line) {
				return paste.Own
			}
			return paste.Foreign
		}
	}
}

// listOf detects a table whose last column is a list of names. Any line of words may be a row of it.
func listOf(isHeader func(scan.Line) bool) func(*paste.Cutter, scan.Line) paste.Claims {
	return func(c *paste.Cutter, header scan.Line) paste.Claims {
		if !isHeader(header) {
			return nil
		}
		return func(line scan.Line) paste.Claim {
			switch {
			case line.Word(1) == "" && !line.IsIndented():
				return paste.Foreign
			case line != header && (scan.IsHeader(line.Text) || c.StartsBlock(line)):
				return paste.Next
			}
			return paste.Possible
		}
	}
}

// hasStatus reports a row of bhosts or lsload. One with a status that we do not know ends in numbers.
func hasStatus(line scan.Line) bool {
	if isStatus(line.Word(1)) {
		return true
	}
	words := line.Words()
	last := len(words) - 1
	return last >= 3 && words[last].StartsWithDigit() && words[last-1].StartsWithDigit() && !words[0].StartsWithDigit()
}

// hostRows reads the output of a command that prints one row for each host.
type hostRows struct {
	*paste.Reader
	origin  *hosttable.Origin
	header  scan.Line
	columns hosttable.Columns
	// fit tells a row from other lines, which have two words or more too,
	// and mends its words to one for each column if it can.
	fit func(t *hostRows, line scan.Line, words []scan.Cell) (row []scan.Cell, isRow bool)
}

func (t *hostRows) read() {
	t.Keep(t.header)
	if t.columns.Undecided() {
		t.readWithOwnColumns()
		return
	}
	hosts := t.NewHosts(t.origin, t.header, t.columns, strings.Count(t.Text[t.Offset:], "\n")+1)
	t.eachRow(hosts.Add)
	t.AddHosts(hosts)
}

// readWithOwnColumns looks at all rows first, as a site's own indices may be numbers or text.
func (t *hostRows) readWithOwnColumns() {
	var rows [][]scan.Cell
	t.eachRow(func(row []scan.Cell) { rows = append(rows, slices.Clone(row)) })
	if rows != nil {
		t.columns.Decide(slices.Values(rows))
	}
	hosts := t.NewHosts(t.origin, t.header, t.columns, len(rows))
	for _, row := range rows {
		if t.Report.Flooded() {
			break
		}
		hosts.Add(row)
	}
	t.AddHosts(hosts)
}

// eachRow visits the rows up to the end of the block. Other lines may stand between them,
// but a line that starts as a row must be a whole one.
func (t *hostRows) eachRow(visit func(row []scan.Cell)) {
	var words []scan.Cell
	for !t.Done() {
		line := t.Next()
		words = line.AppendWords(words[:0])
		var row []scan.Cell
		isRow := false
		if len(words) >= 2 {
			row, isRow = t.fit(t, line, words)
		}
		switch {
		case isRow && len(row) == len(t.columns):
			t.Keep(line)
			visit(row)
		case isRow:
			t.Damaged(t.Whole(line), remarks.RowWidth,
				"This row of %s has %s, but the header has %s. Was it cut short or wrapped?",
				t.origin.Name, phrase.Count(len(row), "value"), phrase.Count(len(t.columns), "column"))
		case line.Text != t.header.Text:
			t.Skip(line)
		}
	}
}

func isStatus(word string) bool {
	if word == "ok" {
		return true
	}
	_, known := cluster.StateOf(word)
	return known
}

// looksLikeRow is for a line with no status that we know: it is a row if it has the width of one, and ends in numbers.
func (t *hostRows) looksLikeRow(words []scan.Cell) bool {
	last := len(words) - 1
	return len(words) == len(t.columns) && words[last].StartsWithDigit() && words[last-1].StartsWithDigit()
}

// eachListRow reads a table whose last column is a list, which may run on into lines that are indented further.
func eachListRow(
	r *paste.Reader, header scan.Line, row func(words []scan.Cell) (isRow bool), runOn func(words []scan.Cell),
) {
	const slack = 4
	indent := header.Indent(header.Words()[0])
	r.Keep(header)
	for !r.Done() {
		line := r.Next()
		words := line.Words()
		_, isFailure := paste.FailureIn(line.Text)
		switch {
		case len(words) == 0 || scan.IsComment(words[0].Text):
		case scan.IsEllipsis(line.Text) || isFailure:
			r.Skip(line)
		case line.Indent(words[0]) > indent+slack:
			r.Keep(line)
			runOn(words)
		case row(words):
			r.Keep(line)
		}
	}
}

// OriginOfJSON is the origin of the hosts in the output of a command's -json, or nil for a command that is not known.
func OriginOfJSON(command string) *hosttable.Origin {
	for _, origin := range []*hosttable.Origin{bhostsOrigin, lsloadOrigin, lshostsOrigin} {
		if origin.Name == command {
			return origin
		}
	}
	return nil
}
