package lsfout

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// BhostsGPU is one row for each GPU, with the host's name on its first. A GPU without jobs is free.
//
//	HOST_NAME  GPU_ID  MODEL      MUSED  MRSV  NJOBS  RUN  SUSP  RSV
//	g01             0  TeslaV100     0M    0M      1    1     0    0
//	                1  TeslaV100     0M    0M      0    0     0    0
var BhostsGPU = &paste.Format{
	Name:       "bhosts -gpu",
	Command:    "bhosts -gpu",
	Gives:      "GPUs, their models, and which are idle.",
	In:         paste.AnyText,
	FirstWords: []string{"host_name"},
	Flags:      []string{"-gpu"},
	Detect:     tableOf(startsGPUs, isGPURow),
	Read:       readBhostsGPU,
}

// BhostsGPUCounts tells how many GPUs of each host are open to a job that shares, and to one that does not:
//
//	HOST_NAME  NGPUS  NGPUS_SHARED_AVAIL  NGPUS_EXCL_AVAIL
//	g01        4      3                   1
var BhostsGPUCounts = &paste.Format{
	Name:       "bhosts with GPU counts",
	Command:    `bhosts -o "host_name ngpus ngpus_shared_avail ngpus_excl_avail"`,
	Gives:      "Whether a busy GPU can be shared.",
	In:         paste.AnyText,
	FirstWords: []string{"host_name"},
	Detect:     tableOf(startsGPUCounts, isGPURow),
	Read: func(r *paste.Reader, header scan.Line) {
		columns := hosttable.ColumnsOf(header.Words())
		rows := hostRows{Reader: r, origin: bhostsGPUOrigin, header: header, columns: columns, fit: fitGPUCounts}
		rows.read()
	},
}

func startsGPUs(_ *paste.Cutter, line scan.Line) bool { return hostHeadings(line).ofGPUs() }

func startsGPUCounts(_ *paste.Cutter, line scan.Line) bool { return hostHeadings(line).ofGPUCounts() }

// isGPURow looks for the number that follows the host's name, or that starts a row without one.
func isGPURow(line scan.Line) bool {
	isNumber := func(word string) bool { return word == "-" || (word != "" && scan.IsDigit(word[0])) }
	return isNumber(line.Word(1)) || (line.IsIndented() && isNumber(line.Word(0)))
}

func (h headings) ofGPUCounts() bool {
	return (h.has("NGPUS_SHARED_AVAIL") || h.has("NGPUS_EXCL_AVAIL")) && !h.has("STATUS")
}

func fitGPUCounts(t *hostRows, _ scan.Line, words []scan.Cell) (row []scan.Cell, isRow bool) {
	return words, len(words) == len(t.columns) && (words[1].StartsWithDigit() || words[1].Text == "-")
}

var bhostsGPUOrigin = &hosttable.Origin{Name: "bhosts -gpu", Rank: hosttable.GPUs}

func (h headings) ofGPUs() bool { return h.has("GPU_ID") || h.has("ID", "MODEL") }

type gpuHost struct {
	name      scan.Cell
	models    string
	all, idle int
}

func readBhostsGPU(r *paste.Reader, header scan.Line) {
	ofGPU := headings(header.Words()[1:])
	if !ofGPU.has("NJOBS") {
		r.Report.Note(r.Whole(header), remarks.LineIgnored,
			"This table of GPUs does not say which are in use, and is passed over. Paste the output of bhosts -gpu.")
		return
	}
	r.Keep(header)
	found := gpuHosts(r, ofGPU)
	columns := hosttable.ColumnsNamed("host gpus maxgpus ngpus_listed gmodel")
	hosts := r.NewHosts(bhostsGPUOrigin, header, columns, len(found))
	for _, host := range found {
		all := scan.Cell{Text: strconv.Itoa(host.all)}
		hosts.Add([]scan.Cell{host.name, {Text: strconv.Itoa(host.idle)}, all, all, {Text: host.models}})
	}
	r.AddHosts(hosts)
}

// gpuHosts reads the rows. ofGPU holds the headings after the host's name.
func gpuHosts(r *paste.Reader, ofGPU headings) []gpuHost {
	jobs := ofGPU.index("NJOBS")
	model := ofGPU.index("MODEL")
	var hosts []gpuHost
	for !r.Done() {
		line := r.Next()
		words := line.Words()
		if len(words) == len(ofGPU)+1 && words[1].StartsWithDigit() {
			hosts = append(hosts, gpuHost{name: words[0]})
			words = words[1:]
		}
		switch {
		case len(words) == len(ofGPU) && words[0].StartsWithDigit() && hosts != nil:
			r.Keep(line)
			hosts[len(hosts)-1].addGPU(words, jobs, model)
		default:
			r.Skip(line)
		}
	}
	return hosts
}

// addGPU takes a row, with the indices of its columns NJOBS and MODEL. The latter may be -1.
func (h *gpuHost) addGPU(row []scan.Cell, jobs, model int) {
	h.all++
	if row[jobs].Text == "0" {
		h.idle++
	}
	if model >= 0 {
		h.models = withModel(h.models, row[model].Text)
	}
}

// withModel adds a model to a host's list, unless it is there.
func withModel(models, model string) string {
	if strings.Contains(models, model) {
		return models
	}
	return strings.TrimSpace(models + " " + model)
}
