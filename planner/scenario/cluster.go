package scenario

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner"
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
func ParseCluster(data []byte) (Cluster, error) {
	text := source.Decode(string(data))
	switch {
	case strings.TrimSpace(text) == "":
		return Cluster{}, Fault{1, "the file is empty"}
	case !strings.Contains("\n"+text, "\n-- ") || !sectionLine.MatchString(text):
		return Cluster{Input: planner.Input{Hosts: text}}, nil
	}
	s, err := parse(text, false)
	if err == nil && strings.TrimSpace(s.Input.Job) != "" {
		err = Fault{1, "a cluster file has no job"}
	}
	return Cluster{Title: s.Title, Input: s.Input}, err
}

// Description is what a cluster file tells of itself.
type Description struct {
	// Name and Captured are "" where the file does not give them. Captured is in RFC 3339.
	Name     string `json:"name"`
	Captured string `json:"captured"`
	Dialect  string `json:"dialect"`
	Summary  string `json:"summary"`
}

// check reads the whole cluster. Its error says why the file is unfit to plan on: it is broken, cut short, or without hosts.
func (c Cluster) check() (Description, error) {
	snapshot := planner.Load(c.Input)
	read := snapshot.SomeHosts(0, 1)
	for _, d := range read.Diagnostics {
		if d.Severity == result.Error || d.Code == "cut-capture" {
			return Description{}, Fault{max(1, d.Line), strings.TrimSuffix(d.Message, ".")}
		}
	}
	if len(read.Hosts) == 0 {
		return Description{}, Fault{1, "the file lists no hosts"}
	}
	dialect := snapshot.Plan("").Request.Settings["dialect"]
	return Description{Name: cmp.Or(c.Title, read.Cluster), Captured: read.Captured, Dialect: dialect, Summary: read.Summary}, nil
}

// ReadCluster is ParseCluster, and also reads the texts. It refuses a file that is unfit to plan on.
func ReadCluster(data []byte) (Cluster, Description, error) {
	c, err := ParseCluster(data)
	if err != nil {
		return c, Description{}, err
	}
	described, err := c.check()
	return c, described, err
}
