// Package read turns pasted texts into values, and back. Nothing outside it and its packages knows a pasted format.
// It reads a text as it is, and reports what it passed over; a silent misread is the fault that it most avoids.
package read

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/read/lsfconf"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/plain"
	"github.com/spanplan/spanplan/planner/internal/read/policyfile"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
)

// formats lists all that can be pasted.
// Of two formats with the same kind of header that would both take a line, the earlier does.
var formats = []*paste.Format{
	plain.RunningJobs,
	plain.Hosts,
	plain.JSON,
	lsfout.Date,
	lsfout.Lsid,
	lsfout.Bhosts,
	lsfout.BhostsRows,
	lsfout.Lshosts,
	lsfout.Lsload,
	lsfout.LsloadGPUs,
	lsfout.BhostsLong,
	lsfout.BhostsShared,
	lsfout.BhostsGPU,
	lsfout.BhostsGPUCounts,
	lsfout.BhostsGPULong,
	lsfout.Blstat,
	lsfout.Bmgroup,
	lsfout.BmgroupUnits,
	lsfout.Brsvs,
	lsfout.Bqueues,
	lsfout.BqueuesLong,
	lsfout.BappLong,
	lsfout.Bjgroup,
	lsfout.Bugroup,
	lsfout.Busers,
	lsfout.Blimits,
	lsfconf.Sections,
	lsfconf.ReservationUsage,
	lsfconf.Conf,
	lsfout.GuaranteedPools,
	lsfout.Bhpart,
	lsfout.Bparams,
	lsfout.Bjobs,
	lsfout.BjobsArrays,
	lsfout.BjobsColumns,
	lsfout.BjobsLong,
	lsfout.JobReport,
	lsfout.NoneDefined,
	policyfile.Document,
	submit.Format,
	plain.FreeSlots,
	plain.HostRows,
}

var splitter = paste.NewSplitter(formats...)

// Formats lists the formats, for the manual.
func Formats() []*paste.Format { return slices.Clone(formats) }
