package lsfout

import (
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// LsloadGPUs is one row for each GPU, with the host's name on its first. An idle GPU may still belong to a job, and
// the models are cut short, so only the rows are counted.
//
//	HOST_NAME  gpuid  gpu_model  gpu_mode  gpu_temp  gpu_ecc  gpu_ut
//	g01            0    TeslaT4       0.0       51C      0.0     44%
//	               1    TeslaT4       0.0       33C      0.0      0%
var LsloadGPUs = &paste.Format{
	Name:       "lsload -gpuload",
	Command:    "lsload -gpuload",
	Flags:      []string{"-gpuload"},
	Gives:      "How many GPUs each host has, but not which are free.",
	In:         paste.AnyText,
	FirstWords: []string{"host_name"},
	Detect:     tableOf(startsGPULoad, isGPURow),
	Read:       readGPULoad,
}

var gpuLoadOrigin = &hosttable.Origin{Name: "lsload -gpuload", Rank: hosttable.Load}

func (h headings) ofGPULoad() bool { return h.index("gpuid") == 1 }

func startsGPULoad(_ *paste.Cutter, line scan.Line) bool { return hostHeadings(line).ofGPULoad() }

func readGPULoad(r *paste.Reader, header scan.Line) {
	r.KeepAs(header, "HOST_NAME GPUID")
	var found []gpuHost
	for !r.Done() {
		switch line := r.Next(); {
		case isWhole(line.Word(1)):
			r.KeepAs(line, line.Word(0)+" "+line.Word(1))
			found = append(found, gpuHost{name: line.Words()[0], all: 1})
		case isWhole(line.Word(0)) && found != nil:
			r.KeepAs(line, "  "+line.Word(0))
			found[len(found)-1].all++
		case line.Word(1) == "-" || line.Text == header.Text:
			// A host that reports no GPU may only be down.
		default:
			r.Skip(line)
		}
	}
	hosts := r.NewHosts(gpuLoadOrigin, header, hosttable.ColumnsNamed("host maxgpus"), len(found))
	for _, host := range found {
		hosts.Add([]scan.Cell{host.name, {Text: strconv.Itoa(host.all)}})
	}
	r.AddHosts(hosts)
}
