package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// BhostsLong is a record for each host.
// Its Total is what is left after reservations, so Reserved is not subtracted again.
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
	Shows:      "the hosts' load thresholds",
	Gives:      "Why a host is closed, what is left after reservations, and its load thresholds.",
	In:         paste.AnyText,
	FirstWords: []string{"host"},
	Flags:      []string{"-l"},
	Detect:     detectHostRecords,
	Read:       readBhostsLong,
}

var bhostsLongOrigin = &hosttable.Origin{Name: "bhosts -l", Rank: hosttable.BatchDetail, WholeNames: true}

func detectHostRecords(c *paste.Cutter, first scan.Line) paste.Claims {
	if !startsHostRecord(c.Lines, first) {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		word := line.FirstWord()
		switch {
		case word == "Total" || word == "Reserved" || word == "loadSched" || word == "loadStop" ||
			startsHostRecord(c.Lines, line):
			return paste.Own
		case line.IsIndented() || word == "STATUS" || word == "NGPUS" || isStatus(word) ||
			(word != "" && scan.IsDigit(word[0])):
			return paste.Possible
		}
		return paste.Foreign
	}
}

func startsHostRecord(lines *scan.Lines, line scan.Line) bool {
	if len(headingsAfter("HOST", line)) != 2 {
		return false
	}
	ahead := lines.Ahead()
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
	// aboveLine is the last line that had any words, and above holds those.
	aboveLine scan.Line
	above     []scan.Cell
}

func readBhostsLong(r *paste.Reader, first scan.Line) {
	h := hostRecords{Reader: r}
	r.Back(first)
	for !r.Done() {
		if most := r.Bounds.RecordCells(); h.records.Cells() > most {
			r.Report.Invalid(r.Whole(first), remarks.Limit,
				"The table has more than the limit of %s cells for this format.", phrase.Number(most))
			return
		}
		h.take(r.Next())
	}
	r.AddHosts(r.Site.Hosts.BuildRecords(r.Lines, bhostsLongOrigin, first, &h.records))
}

func (h *hostRecords) take(line scan.Line) {
	words := line.Words()
	switch {
	case len(words) == 0:
		return
	case startsHostRecord(h.Lines, line):
		h.Keep(line)
		h.records.Begin()
		h.records.Put(scan.Cell{Text: "host_name", Start: words[0].Start}, words[1])
	case h.above[0].Text == "STATUS" && isStatus(words[0].Text):
		h.Keep(h.aboveLine, line)
		h.putStatus(line, words)
	case words[0].Text == "Total":
		h.Keep(h.aboveLine, line)
		h.putLoad(line, words[1:])
	case words[0].Text == "loadSched":
		h.putThresholds(line, words[1:])
	case h.above[0].Text == "NGPUS":
		h.Keep(h.aboveLine, line)
		h.putAll(line, h.above, words)
	case scan.IsEllipsis(line.Text):
		h.LeavesOut(line)
	}
	h.aboveLine, h.above = line, words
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

func (h *hostRecords) putThresholds(line scan.Line, values []scan.Cell) {
	for i, value := range values[:min(len(values), len(h.above))] {
		if value.Text != "-" {
			h.Keep(h.aboveLine, line)
			h.records.Put(scan.Cell{Text: hosttable.ThresholdPrefix + h.above[i].Text, Start: h.above[i].Start}, value)
		}
	}
}

func (h *hostRecords) putAll(line scan.Line, names, values []scan.Cell) {
	if len(values) != len(names) {
		h.Report.Warn(h.Whole(line), remarks.RowWidth,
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
