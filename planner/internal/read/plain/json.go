package plain

import (
	"cmp"
	"regexp"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// JSON is one object for each host or each job, whether a script wrote them or the -json of an LSF command did.
var JSON = &paste.Format{
	Name:       "JSON",
	Gives:      "Hosts or jobs, as an array of objects or from the -json of bhosts, lsload, lshosts or bjobs.",
	In:         paste.AnyText,
	FirstWords: []string{"{", "[", "[{"},
	Detect:     startsJSON,
	Read:       readJSON,
}

// knownJSON is how the JSON of hosts or jobs starts. Other JSON may stand in a script, and a policy may be written in it.
var knownJSON = regexp.MustCompile(`^\s*(\{\s*"COMMAND"|\[\s*\{\s*"(?i:host|host_name|hostname|node|job|jobid)")`)

func startsJSON(r *paste.Reader, line scan.Line) bool {
	rest := r.Text[line.Start:]
	return scan.OpensJSON(rest) && (r.HoldsTables() || knownJSON.MatchString(rest[:min(len(rest), 256)]))
}

func readJSON(r *paste.Reader, first scan.Line) {
	read := table.ReadJSON(r.Lines, first, r.Bounds.RecordCells())
	switch {
	case read == nil:
	case read.About["COMMAND"] == "bjobs" || lsfout.AreJobHeadings(read.Headings):
		lsfout.ReadJobsJSON(r, first, &read.Records)
	case jobColumnsOf(read.Headings, r.Input) != nil:
		jobs := &jobReader{Reader: r, columns: jobColumnsOf(read.Headings, r.Input), header: first}
		for i := range read.Len() {
			jobs.add(read.Row(i, first))
		}
		jobs.describe()
	case hosttable.ColumnsOf(read.Headings) != nil:
		readHostsJSON(r, first, read)
	case read.About["COMMAND"] == "" && r.Input == source.Hosts:
		r.Report.Invalid(r.Whole(first), "no-table", `This JSON has no objects with a "host" or "name".`)
	}
}

func readHostsJSON(r *paste.Reader, first scan.Line, hosts *table.JSON) {
	origin := cmp.Or(lsfout.OriginOfJSON(hosts.About["COMMAND"]), byHand)
	announced, err := strconv.Atoi(hosts.About["HOSTS"])
	if err == nil && announced > hosts.Len() {
		r.Site.Hosts.Partial = true
	}
	r.AddHosts(r.Site.Hosts.BuildRecords(r.Lines, origin, first, &hosts.Records))
}
