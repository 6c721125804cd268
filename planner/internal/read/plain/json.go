package plain

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// JSON is one object for each host or each job, whether a script wrote them or the -json of an LSF command did.
var JSON = &paste.Format{
	Name:       "JSON",
	Gives:      "Hosts or jobs, as an array of objects or from the -json of bhosts, lsload, lshosts or bjobs.",
	In:         paste.AnyText,
	FirstWords: []string{"{", "[", "[{"},
	Programs:   []string{"bhosts", "lsload", "lshosts", "bjobs"},
	Detect:     detectJSON,
	Read:       readJSON,
}

// knownJSON is how the JSON of hosts or jobs starts.
// Other JSON may stand in a script, and a policy may be written in it.
var knownJSON = regexp.MustCompile(`^\s*(\{\s*"COMMAND"|\[\s*\{\s*"(?i:host|host_name|hostname|node|job|jobid)")`)

func startsJSON(lines *scan.Lines, line scan.Line) bool {
	rest := lines.Text[line.Start:]
	return scan.OpensJSON(rest) && (paste.HoldsTables(lines.Input) || knownJSON.MatchString(rest[:min(len(rest), 256)]))
}

// detectJSON goes by the starts of lines, as no string in JSON has a line break.
// So JSON that is cut short ends at a prompt.
func detectJSON(c *paste.Cutter, first scan.Line) paste.Claims {
	if !startsJSON(c.Lines, first) {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		text := strings.TrimLeft(line.Text, " \t")
		switch {
		case text == "":
			return paste.Foreign
		case c.IsOutput || line == first || strings.IndexByte("{}]", text[0]) >= 0 || scan.OpensJSON(text):
			return paste.Own
		case text[0] == '"' && (line.IsIndented() || strings.Contains(text, `":`)):
			return paste.Own
		case line.IsIndented() || text == "[":
			return paste.Possible
		}
		return paste.Next
	}
}

// readJSON reads one value, or several in a row, as several commands print them.
func readJSON(r *paste.Reader, first scan.Line) {
	for r.Back(first); !r.Done(); {
		if line := r.Next(); scan.OpensJSON(r.Text[line.Start:]) {
			readJSONValue(r, line)
		} else {
			r.Skip(line)
		}
	}
}

func readJSONValue(r *paste.Reader, first scan.Line) {
	most := r.Bounds.RecordCells()
	if r.Input.IsInCluster() {
		most = r.Bounds.Cells()
	}
	read := table.ReadJSON(r.Lines, first, most)
	switch {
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
	case read.About["COMMAND"] == "" && r.Input.Role() == source.Hosts && !r.Report.Failed():
		r.Report.Invalid(r.Whole(first), remarks.NoTable, `This JSON has no objects with a "host" or "name".`)
	}
}

func readHostsJSON(r *paste.Reader, first scan.Line, hosts *table.JSON) {
	r.KeepFrom(first)
	origin := cmp.Or(lsfout.OriginOfJSON(hosts.About["COMMAND"]), byHand)
	announced, err := strconv.Atoi(hosts.About["HOSTS"])
	if err == nil && announced > hosts.Len() {
		r.Site.Hosts.Partial = true
	}
	r.AddHosts(r.Site.Hosts.BuildRecords(r.Lines, origin, first, &hosts.Records))
}
