// Package plain reads the tables that people, spreadsheets and scripts make: of hosts, and of running jobs.
package plain

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/refusal"
)

// Hosts is a table of hosts with a header, in any of the grids that package table knows.
var Hosts = &paste.Format{
	Name:       "a plain table",
	Gives:      "Hosts, as CSV, aligned columns or Markdown.",
	In:         paste.AnyText,
	Header:     paste.FreeHeader,
	FirstWords: hosttable.NameHeadings,
	// With -o, these print any columns under any delimiter.
	Programs: []string{"bhosts", "lsload", "lshosts"},
	Detect:   detectHosts,
	Read: func(r *paste.Reader, header scan.Line) {
		grid := findHostGrid(r.Lines, header)
		r.Keep(header)
		r.AddHosts(grid.read(r, grid.Header))
	},
}

var byHand = &hosttable.Origin{Name: "a plain table", Rank: hosttable.ByHand, WholeNames: true}

func detectHosts(c *paste.Cutter, header scan.Line) paste.Claims {
	g := findHostGrid(c.Lines, header)
	if g == nil || c.IsPrompt(header) || g.isTitle() || (g.columns.Recognised() == 0 && !g.rowFollows()) {
		return nil
	}
	if !paste.HoldsTables(c.Input) && (g.Header != header || !g.isBeyondDoubt()) {
		return nil
	}
	return rowClaims(c, g.Grid, header)
}

// findHostGrid reads the line just taken as the header of a table of hosts, or gives nil.
func findHostGrid(lines *scan.Lines, line scan.Line) *hostGrid {
	if !mentionsHosts(line.Text) || isOtherOutput(line) || isLabelled(line) {
		return nil
	}
	line, commented := uncommented(line)
	g := &hostGrid{}
	g.Grid = table.FindGrid(lines, line, func(headings []scan.Cell) bool {
		g.columns = hosttable.ColumnsOf(headings)
		recognised := g.columns.Recognised()
		if commented {
			// "# host slots" is a header, but "# host status as of Monday" is a comment.
			return recognised > 0 && recognised == len(g.columns)-1
		}
		return recognised > 0 || (len(g.columns) > 1 && g.columns.NameIndex() == 0)
	})
	if g.Grid == nil {
		return nil
	}
	g.ListInLast = g.columns.EndInList()
	return g
}

// isLabelled reports a line of a record or a sentence of LSF's: "HOSTS:  gpu-01", a pend reason or a refusal.
func isLabelled(line scan.Line) bool {
	text := strings.TrimSpace(line.Text)
	first := line.FirstWord()
	isReason := strings.HasSuffix(text, ";") && strings.Count(text, ";") == 1 && strings.Count(text, " ") > 2
	return isReason || refusal.HasClosing(text) || (strings.HasSuffix(first, ":") && first == strings.ToUpper(first))
}

// isOtherOutput reports the header of an LSF command that lists something else, such as CLUSTER_NAME STATUS HOSTS.
func isOtherOutput(line scan.Line) bool {
	first := line.FirstWord()
	ofHosts := slices.Contains(hosttable.NameHeadings, strings.ToLower(first))
	return scan.IsHeader(line.Text) && !ofHosts && (strings.HasSuffix(first, "_NAME") || strings.HasSuffix(first, "ID"))
}

// isBeyondDoubt tells a header from a line of a script or of YAML.
func (g *hostGrid) isBeyondDoubt() bool {
	return g.columns.Recognised() > 0 && !strings.ContainsAny(g.Header.Text, ":=") &&
		g.hasWidthOfRow(g.Lines.PeekPastRules(3))
}

// mentionsHosts spares most lines the slow search for a grid.
// Each of hosttable.NameHeadings has one of these words in it.
func mentionsHosts(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "host") || strings.Contains(text, "name") || strings.Contains(text, "node")
}

// uncommented drops the "# " before a header. In Markdown's "# | host", it heads a column of row numbers, and stays.
func uncommented(line scan.Line) (rest scan.Line, commented bool) {
	text, commented := strings.CutPrefix(strings.TrimLeft(line.Text, " \t"), "# ")
	if !commented || strings.Contains(text, "|") {
		return line, false
	}
	return scan.Line{Text: text, Start: line.Start + len(line.Text) - len(text)}, true
}

// isTitle tells a title such as "Host status report" from a header: the real header follows it before any row does.
func (g *hostGrid) isTitle() bool {
	isHeader := func(headings []scan.Cell) bool { return hosttable.ColumnsOf(headings).Recognised() > 0 }
	ahead := g.Lines.Ahead()
	for tries := 0; tries < 6 && !ahead.Done(); tries++ {
		next := ahead.Next()
		switch {
		case scan.IsRule(next.Text):
		case table.FindGrid(ahead, next, isHeader) != nil:
			return true
		case g.hasWidthOfRow(next) && hasDigit(next):
			return false
		}
	}
	return false
}

// rowFollows tells a header with only a site's own columns from prose that starts with "Host".
func (g *hostGrid) rowFollows() bool {
	next := g.Lines.PeekPastRules(3)
	return g.hasWidthOfRow(next) && (g.Delimiter != table.Blanks || hasDigit(next))
}

func (g *hostGrid) hasWidthOfRow(line scan.Line) bool { return len(g.Peek(line)) == len(g.Headings) }

func hasDigit(line scan.Line) bool { return strings.ContainsAny(line.Text, "0123456789") }
