package plain

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
)

// FreeSlots is a text of one line of numbers, such as 4,1: the free slots of h1, h2 and so on.
var FreeSlots = &paste.Format{
	Name:   "a list of free slots",
	In:     paste.HostText,
	Header: paste.NoHeader,
	Detect: detectSlotList,
	Read:   readSlotList,
}

// HostRows is rows of a name, the free slots and perhaps the free memory.
// Titles look much alike, so they must start the text.
var HostRows = &paste.Format{
	Name:   "rows without a header",
	In:     paste.HostText,
	Header: paste.NoHeader,
	Detect: detectHostRows,
	Read:   readHostRows,
}

func listItems(line scan.Line) []string {
	return strings.FieldsFunc(line.Text, func(r rune) bool { return strings.ContainsRune(" \t,;", r) })
}

func isWord(text string) bool { return table.KindOf(text) == table.Word }

func detectSlotList(c *paste.Cutter, line scan.Line) paste.Claims {
	if !c.AtStart() || slices.ContainsFunc(listItems(line), isWord) {
		return nil
	}
	for ahead := c.Ahead(); !ahead.Done(); {
		text := strings.TrimSpace(ahead.Next().Text)
		if !scan.IsRule(text) && !scan.IsComment(text) {
			return nil
		}
	}
	return paste.OneLine(line)
}

func readSlotList(r *paste.Reader, line scan.Line) {
	r.Keep(line)
	items := listItems(line)
	hosts := r.NewHosts(byHand, line, hosttable.ColumnsNamed("host slots"), len(items))
	offset := 0
	for i, item := range items {
		offset += strings.Index(line.Text[offset:], item)
		slots := scan.Cell{Text: item, Start: line.Start + offset}
		name := scan.Cell{Text: "h" + strconv.Itoa(i+1), Start: slots.Start}
		hosts.Add([]scan.Cell{name, slots})
		if r.Report.Failed() {
			break
		}
		offset += len(item)
	}
	r.AddHosts(hosts)
}

func detectHostRows(c *paste.Cutter, first scan.Line) paste.Claims {
	if !c.AtStart() || headerFollows(c) {
		return nil
	}
	if g := findBareGrid(c.Lines, first); g != nil {
		return rowClaims(c, g, first)
	}
	return nil
}

// findBareGrid reads the line just taken as the first of some rows without a header, or gives nil.
func findBareGrid(lines *scan.Lines, line scan.Line) *table.Grid {
	for _, delimiter := range []byte{'\t', ';', ',', table.Blanks} {
		// The third heading has no text, so a row may leave out its memory.
		g := &table.Grid{Lines: lines, Delimiter: delimiter, Headings: []scan.Cell{{Text: "host"}, {Text: "slots"}, {}}}
		cells := table.JoinUnits(line, g.PeekFilled(line))
		if isNameAndNumbers(scan.Texts(cells)) {
			return g
		}
	}
	return nil
}

// headerFollows shows the line just taken to be a title, such as "March 2026".
func headerFollows(c *paste.Cutter) bool {
	ahead := *c
	ahead.Lines = c.Ahead()
	for tries := 0; tries < 8 && !ahead.Done(); tries++ {
		next := ahead.Next()
		if detectHosts(&ahead, next) != nil || startsJSON(ahead.Lines, next) {
			return true
		}
	}
	return false
}

func isNameAndNumbers(cells []string) bool {
	if len(cells) < 2 || len(cells) > 3 {
		return false
	}
	name := cells[0]
	return isWord(name) && !strings.Contains(name, " ") && !slices.ContainsFunc(cells[1:], isWord)
}

func readHostRows(r *paste.Reader, first scan.Line) {
	g := hostGrid{Grid: findBareGrid(r.Lines, first), columns: hosttable.ColumnsNamed("host slots mem")}
	r.Back(first)
	hosts := g.read(r, first)
	hosts.DropIfEmpty("mem")
	r.AddHosts(hosts)
}
