package lsfout

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Lshosts is what each host is made of:
//
//	HOST_NAME  type    model  cpuf  ncpus  maxmem  maxswp  server  RESOURCES
//	n01        X86_64  Xeon   60.0     16     64G      4G     Yes  (ssd bigmem)
var Lshosts = &paste.Format{
	Name:       "lshosts",
	Command:    "lshosts -w",
	Shows:      "the hosts' types and features",
	Gives:      "Types, models, CPUs, installed memory, and Boolean and exclusive resources.",
	In:         paste.AnyText,
	FirstWords: []string{"host_name"},
	Detect:     tableOf(startsLshosts, isLshostsRow),
	Read:       readLshosts,
}

var lshostsOrigin = &hosttable.Origin{Name: "lshosts", Rank: hosttable.Static, NameWidth: 11, TextWidths: lshostsWidths}

func (h headings) ofLshosts() bool { return h.has("cpuf", "ncpus", "server") && !h.ofGPUs() }

func startsLshosts(_ *paste.Cutter, line scan.Line) bool { return hostHeadings(line).ofLshosts() }

func isLshostsRow(line scan.Line) bool { return serverColumn(line.Words()) >= 2 }

func serverColumn(words []scan.Cell) int {
	return slices.IndexFunc(words, func(c scan.Cell) bool {
		return c.Text == "Yes" || c.Text == "No" || c.Text == "Dyn"
	})
}

// lshostsWidths knows lshosts -w, which cuts nothing, by its wide first column.
func lshostsWidths(header string) map[string]int {
	if strings.Contains(header, "HOST_NAME           ") {
		return nil
	}
	return map[string]int{"type": 7, "model": 8}
}

func readLshosts(r *paste.Reader, header scan.Line) {
	columns := hosttable.ColumnsOf(header.Words())
	rows := hostRows{Reader: r, origin: lshostsOrigin, header: header, columns: columns, fit: fitLshosts}
	rows.read()
}

// fitLshosts knows a row by its value for server. What follows that is one list.
func fitLshosts(t *hostRows, line scan.Line, words []scan.Cell) (row []scan.Cell, isRow bool) {
	server := serverColumn(words)
	list := len(t.columns) - 1
	switch {
	case server < 2:
		return nil, false
	case !t.columns.EndInList() || server != list-1:
		return words, true
	case len(words) > list:
		return line.JoinedFrom(words, list), true
	}
	return line.Padded(words, len(t.columns)), true
}
