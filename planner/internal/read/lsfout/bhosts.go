package lsfout

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Bhosts is each host's status and slots:
//
//	HOST_NAME  STATUS  JL/U  MAX  NJOBS  RUN  SSUSP  USUSP  RSV
//	n01        ok         -   16      3    3      0      0    0
var Bhosts = &paste.Format{
	Name:       "bhosts",
	Command:    "bhosts -X -w",
	Shows:      "the hosts' status",
	Gives:      "Each host's status, its slots and its JL/U.",
	In:         paste.AnyText,
	FirstWords: []string{"host_name"},
	Detect:     tableOf(startsBhosts, hasStatus),
	Read: func(r *paste.Reader, header scan.Line) {
		readBhosts(r, header, hosttable.ColumnsOf(header.Words()))
		if r.IsWhole("bhosts") {
			r.Site.All |= paste.AllHosts
		}
	},
}

// BhostsRows is the rows of bhosts, which -noheader or grep left without their header.
var BhostsRows = &paste.Format{
	Name:    "bhosts without its header",
	Command: "bhosts -noheader",
	In:      paste.HostText,
	Header:  paste.NoHeader,
	Flags:   []string{"-noheader"},
	Detect:  tableOf(isBhostsRow, hasStatus),
	Read: func(r *paste.Reader, first scan.Line) {
		r.Back(first)
		readBhosts(r, first, hosttable.ColumnsNamed("HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV"))
	},
}

var bhostsOrigin = &hosttable.Origin{Name: "bhosts", Rank: hosttable.Batch}

func startsBhosts(c *paste.Cutter, line scan.Line) bool {
	h := hostHeadings(line)
	if h == nil || h.ofGPUs() || h.ofGPUCounts() || h.ofLshosts() || h.ofLsload() {
		return false
	}
	// Without JL/U, as from bhosts -o, only the prompt tells it from a table that a person made.
	chosenColumns := h[0].Text == "HOST_NAME" && h[1].Text == "STATUS" && h.has("MAX")
	return h.has("JL/U") || (chosenColumns && c.Prompt.Ran("bhosts"))
}

func isBhostsRow(_ *paste.Cutter, line scan.Line) bool {
	const longestRow = 512
	if len(line.Text) > longestRow {
		return false
	}
	words := line.Words()
	return len(words) == 9 && isStatus(words[1].Text) && words[8].StartsWithDigit()
}

func readBhosts(r *paste.Reader, header scan.Line, columns hosttable.Columns) {
	rows := hostRows{Reader: r, origin: bhostsOrigin, header: header, columns: columns, fit: fitBhosts}
	rows.read()
}

func fitBhosts(t *hostRows, _ scan.Line, words []scan.Cell) (row []scan.Cell, isRow bool) {
	if !isStatus(words[1].Text) {
		return words, t.looksLikeRow(words)
	}
	// A condensed group has counts of its hosts after the status: "rack1 ok 6/1/0/1".
	if len(words) == len(t.columns)+1 && strings.Count(words[2].Text, "/") == 3 {
		t.Site.Hosts.MarkCondensed(words[0].Text)
		return slices.Delete(words, 2, 3), true
	}
	return words, true
}
