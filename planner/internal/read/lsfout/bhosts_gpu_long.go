package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// BhostsGPULong is a record for each host: its counts, and then tables with a row for each GPU.
//
//	HOST: g01
//	NGPUS NGPUS_SHARED_AVAIL NGPUS_EXCLUSIVE_AVAIL
//	2     2                  1
//
//	STATIC ATTRIBUTE
//	GPU_ID MODEL    MTOTAL
//	0      TeslaT4  14.7G
var BhostsGPULong = &paste.Format{
	Name:       "bhosts -gpu -l",
	Command:    "bhosts -gpu -l",
	Gives:      "GPUs, their models, and how many a job can share or have alone.",
	In:         paste.AnyText,
	FirstWords: []string{"host"},
	Detect:     detectGPURecords,
	Read:       readGPURecords,
}

const gpuHostLabel = "HOST:"

var bhostsGPULongOrigin = &hosttable.Origin{Name: "bhosts -gpu -l", Rank: hosttable.GPUs, WholeNames: true}

func namesGPUHost(line scan.Line) bool { return len(headingsAfter(gpuHostLabel, line)) == 2 }

func detectGPURecords(c *paste.Cutter, first scan.Line) paste.Claims {
	if !namesGPUHost(first) || c.PeekPastRules(3).FirstWord() != "NGPUS" {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		switch word := line.FirstWord(); {
		case namesGPUHost(line), word == "NGPUS", word == "GPU_ID", line.Word(1) == "ATTRIBUTE":
			return paste.Own
		case word == "GPU" || word == "MIG" || isWhole(word) || line.IsIndented():
			return paste.Possible
		}
		return paste.Foreign
	}
}

func isWhole(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// gpuRecord is what one record says. A count that it lacks is unknown.
type gpuRecord struct {
	name, all, shared, alone scan.Cell
	models                   string
}

func readGPURecords(r *paste.Reader, first scan.Line) {
	var records []gpuRecord
	var above headings
	r.Back(first)
	for !r.Done() {
		line := r.Next()
		words := line.Words()
		switch word := line.FirstWord(); {
		case namesGPUHost(line):
			r.Keep(line)
			records, above = append(records, gpuRecord{name: words[1]}), nil
		case word == "NGPUS" || word == "GPU_ID":
			if above = words; word == "NGPUS" || above.has("MODEL") {
				r.Keep(line)
			}
		case scan.IsEllipsis(line.Text):
			r.LeavesOut(line)
		case isWhole(word):
			records[len(records)-1].take(r, above, line)
		}
	}
	columns := hosttable.ColumnsNamed("host maxgpus ngpus_shared_avail gpus gmodel")
	hosts := r.NewHosts(bhostsGPULongOrigin, first, columns, len(records))
	for _, record := range records {
		hosts.Add([]scan.Cell{record.name, record.all, record.shared, record.alone, {Text: record.models}})
	}
	r.AddHosts(hosts)
	if _, known := r.Command(); !known {
		// People mostly ask for one host, so it does not follow that the others have no GPU.
		r.Site.Hosts.MarkPartial()
	}
}

// take reads a row of values under some headings.
func (g *gpuRecord) take(r *paste.Reader, above headings, line scan.Line) {
	values := line.Words()
	under := func(heading string) (value scan.Cell) {
		if i := above.index(heading); i >= 0 && i < len(values) {
			return values[i]
		}
		return value
	}
	switch {
	case above.has("NGPUS") && len(values) != len(above):
		r.Damaged(r.Whole(line), remarks.RowWidth,
			"This line of bhosts -gpu -l lacks a count for each heading. Was it cut short or wrapped?")
	case above.has("NGPUS"):
		r.Keep(line)
		g.all, g.shared, g.alone = under("NGPUS"), under("NGPUS_SHARED_AVAIL"), under("NGPUS_EXCLUSIVE_AVAIL")
	case above.has("MODEL"):
		r.Keep(line)
		g.models = withModel(g.models, under("MODEL").Text)
	}
}
