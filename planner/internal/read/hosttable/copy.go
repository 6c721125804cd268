package hosttable

import (
	"maps"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// copy is a table that a join may change, with its remarks going to another report. A join that neither adds nor
// drops hosts changes only slots and statuses, so the other columns, which may be large,
// are copied only if whole is set.
func (t *hostTable) copy(whole bool, report *source.Report) *hostTable {
	copied := *t
	copied.lines = t.lines.Ahead()
	copied.lines.Report = report
	copied.Cluster = cluster.New(t.Names)
	copied.Status = t.Status.Clone()
	copied.Attributes = maps.Clone(t.Attributes)
	for name, r := range t.Resources {
		copied.Resources[name] = r
		if whole || name == "slots" || name == "gpus" {
			free, total := slices.Clone(r.Free), slices.Clone(r.Total)
			copied.Resources[name] = &cluster.Resource{Free: free, Total: total, Size: r.Size}
		}
	}
	if whole {
		copied.Names = slices.Clone(t.Names)
		copied.noServer = slices.Clone(t.noServer)
		copied.noLimit = maps.Clone(t.noLimit)
		for name, attribute := range t.Attributes {
			copied.Attributes[name] = attribute.Clone()
		}
	}
	return &copied
}
