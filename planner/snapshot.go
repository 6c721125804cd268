package planner

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Snapshot is hosts, policy and workload, read once. It does not change, and is
// safe for concurrent use.
type Snapshot struct {
	texts    source.Texts
	user     string
	settings settings.Settings
	// pasted is all that the texts say.
	pasted *read.Site
	// cluster is nil without hosts.
	cluster  *cluster.Cluster
	policy   *policy.Policy
	workload []cluster.RunningJob
	// site is all that the engine decides against.
	site engine.Site

	diagnostics []result.Diagnostic
	unreadable  bool
}

// Load reads everything of an input but its job. What cannot be read shows in
// the diagnostics of every answer.
func Load(in Input) *Snapshot { return LoadAtMost(in, 0) }

// LoadAtMost is Load with a lower limit on the number of hosts, for a runtime
// with little memory. A limit of 0 is the usual one.
func LoadAtMost(in Input, hosts int) *Snapshot {
	if hosts <= 0 || hosts > cluster.MaxHosts {
		hosts = cluster.MaxHosts
	}
	var report source.Report
	s := &Snapshot{user: strings.TrimSpace(in.User), pasted: &read.Site{}}
	// Each text gets a report of its own, so that errors in one do not stop the reading of the next.
	readText := func(input source.Input, raw string, limit int, reader func(text string, own *source.Report)) {
		var own source.Report
		s.texts.Of[input] = source.Accept(input, raw, limit, &own)
		if text := s.texts.Of[input]; input == source.Policy || strings.TrimSpace(text) != "" {
			reader(text, &own)
		}
		report.Merge(&own)
	}
	readText(source.Hosts, in.Hosts, source.MaxTable, func(text string, own *source.Report) {
		read.Hosts(s.pasted, text, hosts, own)
		s.cluster = s.pasted.Cluster
	})
	readText(source.Policy, in.Policy, source.MaxPolicy, func(text string, own *source.Report) {
		s.policy = read.Policy(s.pasted, text, own)
	})
	readText(source.Workload, in.Workload, source.MaxTable, func(text string, own *source.Report) {
		read.Workload(s.pasted, text, own)
		s.workload = s.pasted.Running
	})
	s.site.Cluster = s.cluster
	s.site.Policy = s.policy
	s.site.Workload = s.workload
	if s.cluster != nil {
		maps.Copy(s.cluster.Groups, s.policy.HostGroups)
	}
	choices := slices.Clone(s.policy.Settings)
	for _, name := range cluster.SortedKeys(in.Settings) {
		at := source.Range{Input: source.Settings}
		choices = append(choices, settings.Choice{Name: name, Value: in.Settings[name], NameAt: at, ValueAt: at})
	}
	s.settings = settings.Resolve(choices, &report)
	s.site.Limits = s.policy.Compile(s.cluster, s.settings.Unit, &report)
	s.site.Use = s.site.Limits.Tally(s.cluster, s.workload)
	s.diagnostics, s.unreadable = report.Diagnostics(s.textsWith("")), report.Failed()
	return s
}

// textsWith is a fresh locator, as locating is not safe for concurrent use.
func (s *Snapshot) textsWith(jobText string) *source.Texts {
	texts := &source.Texts{Of: s.texts.Of}
	texts.Of[source.Job] = jobText
	return texts
}

// withOwn adds the snapshot's diagnostics to a job's, the most severe first.
func (s *Snapshot) withOwn(ofJob []result.Diagnostic) []result.Diagnostic {
	all := slices.Concat(ofJob, s.diagnostics)
	rank := map[result.Severity]int{result.Error: 0, result.Warning: 1, result.Note: 2}
	sort.SliceStable(all, func(i, j int) bool { return rank[all[i].Severity] < rank[all[j].Severity] })
	return append([]result.Diagnostic{}, all...)
}

// Setting describes one name that Input.Settings takes.
type Setting struct {
	Name  string `json:"name"`
	About string `json:"about"`
	// Values are the choices. Free text has none, and a List takes several, separated by commas.
	Values []string `json:"values,omitempty"`
	List   bool     `json:"list,omitempty"`
	// Defaults gives the value under each dialect.
	Defaults map[string]string `json:"defaults"`
}

// Settings lists every setting, the dialect first.
func Settings() (list []Setting) {
	for _, definition := range settings.Table {
		setting := Setting{
			Name: definition.Name, About: definition.About,
			Values: slices.Clone(definition.Values), List: definition.List, Defaults: map[string]string{},
		}
		for i, dialect := range settings.Dialects {
			setting.Defaults[dialect] = definition.Defaults[i]
		}
		list = append(list, setting)
	}
	return list
}
