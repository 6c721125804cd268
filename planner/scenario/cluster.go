package scenario

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Cluster is a cluster file: a terminal log, or a scenario file without a job.
type Cluster struct {
	// Title is a scenario's.
	Title string
	Input planner.Input
}

// StaleAfter is the age at which a capture is called stale.
const StaleAfter = 15 * time.Minute

var sectionLine = regexp.MustCompile(`(?m)^-- (hosts|policy|workload|settings)( \(quoted\))? --\r?$`)

// ParseCluster takes a cluster file apart, and leaves its texts unread. Its error is a Fault.
func ParseCluster(text string) (Cluster, error) {
	text = source.Decode(text)
	if strings.TrimSpace(text) == "" {
		return Cluster{}, Fault{1, "the file is empty"}
	}
	if !startsAsScenario(text) {
		return Cluster{Input: planner.Input{Hosts: text}}, nil
	}
	s, err := parse(text, false)
	if err == nil && strings.TrimSpace(s.Input.Job) != "" {
		err = Fault{1, "a cluster file has no job"}
	}
	return Cluster{Title: s.Title, Input: s.Input}, err
}

// startsAsScenario looks only above the first prompt, as further down a job's name could hold a section's line.
func startsAsScenario(text string) bool {
	const longestDescription = 1 << 20
	start, _, _ := strings.Cut("\n"+text[:min(len(text), longestDescription)], "\n$ ")
	return strings.Contains(start, "\n-- ") && sectionLine.MatchString(start)
}

// Description is what a cluster file tells of itself.
type Description struct {
	// Name and Captured are "" where the file does not give them. Captured is in RFC 3339.
	Name     string `json:"name"`
	Captured string `json:"captured"`
	Dialect  string `json:"dialect"`
	Summary  string `json:"summary"`
}

// Loaded is a cluster file that has been read, and is fit to plan on.
type Loaded struct {
	Cluster
	Description
	// Snapshot is that of an empty input. Its With leaves the cluster out for an input that brings its own hosts.
	Snapshot *planner.Snapshot
}

// ReadCluster is ParseCluster, and also reads the texts. It refuses a file that is broken, cut short, or without hosts.
func ReadCluster(text string) (Loaded, error) {
	c, err := ParseCluster(text)
	if err != nil {
		return Loaded{}, err
	}
	snapshot := planner.Loader{Cluster: c.Input, OnlyWithoutHosts: true}.Read()
	read := snapshot.SomeHosts(0, 1)
	for _, d := range read.Diagnostics {
		if d.Severity == result.Error || d.Code == remarks.CutCapture.Code {
			return Loaded{}, Fault{max(1, d.Line), strings.TrimSuffix(d.Message, ".")}
		}
	}
	if len(read.Hosts) == 0 {
		return Loaded{}, Fault{1, "the file lists no hosts"}
	}
	described := Description{Name: cmp.Or(c.Title, read.Cluster), Summary: read.Summary}
	described.Dialect = snapshot.Plan("").Request.Settings["dialect"]
	if made, known := planner.MadeAt(read.Table, time.Local); known {
		described.Captured = made.Format(time.RFC3339)
	}
	return Loaded{c, described, snapshot}, nil
}

// PublishCluster is ReadCluster for a file that others will see. It gives the file reduced to what planning needs,
// whatever it held besides, and the cluster of that text, so that no answer can quote the original.
func PublishCluster(text string) (loaded Loaded, reduced string, err error) {
	loaded, err = ReadCluster(text)
	if err != nil {
		return Loaded{}, "", err
	}
	in := loaded.Snapshot.ReducedCluster()
	reduced = in.Hosts
	if startsAsScenario(source.Decode(text)) {
		reduced = string(Format(Scenario{Title: loaded.Title, Input: in}))
	}
	if reduced != text {
		loaded, err = ReadCluster(reduced)
	}
	return loaded, reduced, err
}
