package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
)

// BhostsLong is a record for each host. Its Total is what is left after reservations, so Reserved is not subtracted again.
//
//	HOST  n01
//	STATUS   CPUF  JL/U  MAX  NJOBS  RUN  SSUSP  USUSP  RSV  DISPATCH_WINDOW
//	ok      60.00     -   16      3    3      0      0    0  -
//
//	           r15s  r1m  r15m   ut  mem  slots
//	 Total      1.2  1.2   1.2  10%  20G     13
//	 Reserved   0.0  0.0   0.0   0%   4G      -
var BhostsLong = &paste.Format{
	Name:       "bhosts -l",
	Command:    "bhosts -X -l",
	Fallback:   "bhosts -l",
	Unchecked:  "the hosts' load thresholds",
	Captured:   true,
	Gives:      "Why a host is closed, what is left after reservations, and its load thresholds.",
	In:         paste.AnyText,
	FirstWords: []string{"host"},
	Detect:     startsHostRecord,
	Read:       readBhostsLong,
}

var bhostsLongOrigin = &hosttable.Origin{Name: "bhosts -l", Rank: hosttable.BatchDetail, WholeNames: true}

func startsHostRecord(r *paste.Reader, line scan.Line) bool {
	if len(headingsAfter("HOST", line)) != 2 {
		return false
	}
	ahead := r.Lines.Ahead()
	for tries := 0; tries < 2 && !ahead.Done(); tries++ {
		next := strings.TrimSpace(ahead.Next().Text)
		if strings.HasPrefix(next, "STATUS ") {
			return true
		}
	}
	return false
}

// hostRecords gathers the values of bhosts -l, each of which stands under its heading.
type hostRecords struct {
	*paste.Reader
	records table.Records
	// above holds the words of the last line that had any.
	above []scan.Cell
}

func readBhostsLong(r *paste.Reader, first scan.Line) {
	h := hostRecords{Reader: r}
	r.Back(first)
	interrupted := false
	for !r.Done() && !interrupted {
		if most := r.Bounds.RecordCells(); h.records.Cells() > most {
			r.Report.Invalid(r.Whole(first), "limit", "The table has more than the limit of %s cells for this format.",
				phrase.Number(most))
			r.SkipRest()
			return
		}
		interrupted = !h.take(r.Next())
	}
	if interrupted || !r.Report.Failed() {
		r.AddHosts(r.Site.Hosts.BuildRecords(r.Lines, bhostsLongOrigin, first, &h.records))
	}
}

// take reads one line, or gives it back if it ends the block.
func (h *hostRecords) take(line scan.Line) (taken bool) {
	words := line.Words()
	switch {
	case len(words) == 0:
		return true
	case startsHostRecord(h.Reader, line):
		h.records.Begin()
		h.records.Put(scan.Cell{Text: "host_name", Start: words[0].Start}, words[1])
	case h.above[0].Text == "STATUS" && isStatus(words[0].Text):
		h.putStatus(line, words)
	case words[0].Text == "Total":
		h.putLoad(line, words[1:])
	case words[0].Text == "loadSched":
		h.putThresholds(words[1:])
	case h.above[0].Text == "NGPUS":
		h.putAll(line, h.above, words)
	case scan.IsEllipsis(line.Text):
		h.Site.Hosts.Partial = true
	case h.Interrupts(line):
		h.Back(line)
		return false
	}
	h.above = words
	return true
}

// putStatus treats the last column apart, as a DISPATCH_WINDOW may be several words, or none.
func (h *hostRecords) putStatus(line scan.Line, values []scan.Cell) {
	last := len(h.above) - 1
	h.records.Put(h.above[0], values[0])
	h.putAll(line, h.above[:last], values[:min(len(values), last)])
	if h.above[last].Text != "DISPATCH_WINDOW" && len(values) > last {
		h.records.Put(h.above[last], values[last])
	}
}

func (h *hostRecords) putLoad(line scan.Line, values []scan.Cell) {
	if len(values) < len(h.above) {
		values = unglued(values)
	}
	h.putAll(line, h.above, values)
}

func (h *hostRecords) putThresholds(values []scan.Cell) {
	for i, value := range values[:min(len(values), len(h.above))] {
		if value.Text != "-" {
			h.records.Put(scan.Cell{Text: hosttable.ThresholdPrefix + h.above[i].Text, Start: h.above[i].Start}, value)
		}
	}
}

func (h *hostRecords) putAll(line scan.Line, names, values []scan.Cell) {
	if len(values) != len(names) {
		h.Report.Warn(h.Whole(line), "row-width",
			"This line of bhosts -l has %s under %s, so they count as unknown. Was it cut short or wrapped?",
			phrase.Count(len(values), "value"), phrase.Count(len(names), "heading"))
		return
	}
	for i, name := range names {
		// In a request this is another name for gpus, but here it would overwrite ngpus_physical.
		if !strings.EqualFold(name.Text, "ngpus_excl_p") {
			h.records.Put(name, values[i])
		}
	}
}
