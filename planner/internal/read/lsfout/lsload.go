package lsfout

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Lsload is each host's load. With -l, a site's own indices follow:
//
//	HOST_NAME  status  r15s  r1m  r15m   ut   pg  ls  it  tmp  swp  mem
//	n01            ok   0.3  0.2   0.1  10%  0.0   1  14  76G   4G  20G
var Lsload = &paste.Format{
	Name:       "lsload",
	Command:    "lsload -l",
	Gives:      "Load, free memory and a site's own indices. With -gpu too, ngpus_physical is the installed count.",
	In:         paste.AnyText,
	FirstWords: []string{"host_name"},
	Detect:     tableOf(startsLsload, hasStatus),
	Read:       readLsload,
}

var lsloadOrigin = &hosttable.Origin{Name: "lsload", Rank: hosttable.Load}

func (h headings) ofLsload() bool {
	isLoad := h.has("r15s", "r1m") || h.has("gpu_shared_avg_ut") || h.has("gpu_shared_avg_mut")
	return isLoad && strings.EqualFold(h[1].Text, "status") && !h.ofGPUs()
}

func startsLsload(c *paste.Cutter, line scan.Line) bool {
	h := hostHeadings(line)
	// With columns of one's own choice, as from lsload -I, only the prompt tells it from a table that a person made.
	return h.ofLsload() || (h.index("status") == 1 && c.Prompt.RanOnly("lsload"))
}

func readLsload(r *paste.Reader, header scan.Line) {
	columns := hosttable.ColumnsOf(header.Words())
	columns.AsInstalled("gpus")
	rows := hostRows{Reader: r, origin: lsloadOrigin, header: header, columns: columns, fit: fitLsload}
	rows.read()
}

func fitLsload(t *hostRows, line scan.Line, words []scan.Cell) (row []scan.Cell, isRow bool) {
	switch {
	case !isStatus(words[1].Text):
		return words, t.looksLikeRow(words)
	case len(words) == 2:
		return line.Padded(words, len(t.columns)), true // an unavailable host has no load
	case len(words) < len(t.columns):
		return slices.Concat(words[:2], unglued(words[2:])), true
	}
	return words, true
}

// unglued parts values of load that filled their columns and touch: 3.1G122.4G, 39.0*41.7.
func unglued(words []scan.Cell) []scan.Cell {
	var values []scan.Cell
	for _, word := range words {
		text := word.Text
		start := 0
		for i := 1; i < len(text); i++ {
			afterUnit := i > 1 && strings.IndexByte("KMGT%", text[i-1]) >= 0
			if text[i] == '*' || (afterUnit && scan.IsDigit(text[i])) {
				values = append(values, scan.Cell{Text: text[start:i], Start: word.Start + start})
				start = i
			}
		}
		values = append(values, scan.Cell{Text: text[start:], Start: word.Start + start})
	}
	return values
}
