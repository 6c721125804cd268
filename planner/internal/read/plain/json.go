package plain

import (
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
)

// HostsJSON is one object for each host, whether a script wrote them or the -json of bhosts, lsload or lshosts did.
var HostsJSON = &paste.Format{
	Name:       "JSON",
	In:         paste.ClusterTexts,
	FirstWords: []string{"{"},
	Detect:     startsJSON,
	Read:       readHostsJSON,
}

func startsJSON(r *paste.Reader, line scan.Line) bool { return scan.OpensJSON(r.Text[line.Start:]) }

func readHostsJSON(r *paste.Reader, first scan.Line) {
	hosts := table.ReadJSON(r.Lines, first)
	if hosts == nil {
		return
	}
	if hosttable.ColumnsOf(hosts.Headings) == nil {
		r.Report.Invalid(r.Whole(first), "no-table", `This JSON has no objects with a "host" or "name".`)
		return
	}
	origin := lsfout.OriginOfJSON(hosts.About["COMMAND"])
	if origin == nil {
		origin = byHand
	}
	announced, err := strconv.Atoi(hosts.About["HOSTS"])
	if err == nil && announced > hosts.Len() {
		r.Site.Hosts.Partial = true
	}
	r.AddHosts(r.Site.Hosts.BuildRecords(r.Lines, origin, first, &hosts.Records))
}
