package planner

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync/atomic"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/whatif"
	"github.com/spanplan/spanplan/planner/result"
)

// Snapshot is hosts, policy and workload, read once. It does not change, and is
// safe for concurrent use.
type Snapshot struct {
	// texts has a job text only in a snapshot that was made for one, by withJobText.
	texts       source.Texts
	user, jobID string
	chosen      []settings.Choice
	bounds      source.Bounds
	// pasted is all that the texts say. accepting and reading hold the remarks on decoding and on splitting them.
	pasted             *read.Site
	accepting, reading source.Report

	// The rest follows from those.
	settled  *read.Site
	settings settings.Settings
	listed   *read.Jobs
	// site is all that the engine decides against.
	site        engine.Site
	diagnostics []result.Diagnostic
	unreadable  bool

	// withoutCluster is for a job text that brings its own hosts, and is nil where those are added to the cluster's.
	withoutCluster func() *Snapshot
	// base is the snapshot that one for a job text was made from.
	base *Snapshot
	// lastJob keeps the last snapshot that was made for a job text with output in it, as a page asks several things of one.
	lastJob *atomic.Pointer[Snapshot]
}

// Load reads everything of an input but its job. What cannot be read shows in
// the diagnostics of every answer.
func Load(in Input) *Snapshot { return Loader{}.Load(in) }

// LoadAtMost is Load with a lower limit on the number of hosts, for a runtime
// with little memory. A limit of 0 is the usual one.
func LoadAtMost(in Input, hosts int) *Snapshot { return Loader{MaxHosts: hosts}.Load(in) }

// WithJobText is the snapshot with all that any output in a job text says of the cluster. Plan and the
// others take that in by themselves; this is for Hosts. For a text without output, it is the snapshot itself.
func (s *Snapshot) WithJobText(jobText string) *Snapshot {
	if with := s.withJobText(jobText); with.pasted.Output != nil {
		return with
	}
	return s
}

// withJobText is the snapshot with a job text, and all that any output in that says of the cluster.
func (s *Snapshot) withJobText(raw string) *Snapshot {
	var accepting, reading source.Report
	text := source.Accept(source.Job, raw, source.MaxTable, &accepting)
	s = cmp.Or(s.base, s).ForJob(s.jobID)
	if last := s.lastJob.Load(); last != nil && last.texts.Of[source.Job] == text {
		return last.ForJob(s.jobID)
	}
	own := read.JobText(text, s.bounds, &reading)
	if s.withoutCluster != nil && own.Hosts.HasHosts() {
		return s.withoutCluster().ForJob(s.jobID).withJobText(raw)
	}
	with := *s
	with.base = s
	with.texts.Of[source.Job] = text
	if own.Output == nil && !accepting.Failed() {
		return &with
	}
	with.reading = source.Report{}
	with.reading.Merge(&accepting)
	if own.DescribesHosts() {
		with.pasted = read.Texts(&with.texts, s.bounds, &with.reading)
	} else {
		with.pasted = s.pasted.Plus(own)
		with.reading.Merge(&s.reading)
		with.reading.Merge(&reading)
	}
	with.build()
	if text != "" {
		s.lastJob.Store(&with)
	}
	return &with
}

// build works out the policy, the settings and the limits from what was pasted.
func (s *Snapshot) build() {
	var report source.Report
	report.Merge(&s.accepting)
	report.Merge(&s.reading)
	s.settled = read.Settled(s.pasted, &report)
	p := read.Policy(s.settled, &s.texts, &report)
	c := s.pasted.Cluster
	if c != nil {
		c = c.Copy()
		c.Groups = maps.Clone(c.Groups)
		maps.Copy(c.Groups, p.HostGroups)
	}
	s.settings = settings.Resolve(slices.Concat(p.Settings, s.chosen), &report)
	s.noteDialect(p, &report)
	s.listed = read.Listed(s.pasted, p, s.user)
	s.site = engine.Site{Bounds: s.bounds, Policy: p, Workload: read.Workload(s.listed, c, p, &report), Statuses: read.Statuses(s.listed)}

	var changes []whatif.Change
	if !report.Failed() {
		changes = whatif.Read(s.texts.Of[source.Changes], &report)
	}
	changed := whatif.Site{Cluster: c, Policy: p, Bounds: s.bounds, Report: &report}
	changed.ChangeHosts(changes)
	s.site.Cluster = changed.Cluster
	s.site.Limits = changed.Limits(changes, s.users, s.settings.Unit)
	s.site.Changes = changed.Made()
	s.site.WhatIf = s.site.Changes != nil || read.FilesDiffer(&report)
	s.site.Use = s.site.Limits.Tally(s.site.Cluster, s.site.Workload)
	s.diagnostics = report.Diagnostics(s.locator())
	s.unreadable = report.Failed()
}

func (s *Snapshot) users() []string {
	users := []string{s.user}
	for _, listed := range s.listed.All {
		users = append(users, listed.User)
	}
	return users
}

// unchanged is the snapshot as it was pasted.
func (s *Snapshot) unchanged() *Snapshot {
	before := *s
	before.texts.Of[source.Changes] = ""
	before.build()
	return &before
}

// ForJob is the snapshot with another Input.JobID. Nothing is read again.
func (s *Snapshot) ForJob(id string) *Snapshot {
	other := *s
	other.jobID = strings.TrimSpace(id)
	return &other
}

// noteDialect tells of a dialect that nobody chose, and that the paste set.
func (s *Snapshot) noteDialect(p *policy.Policy, report *source.Report) {
	at := s.pasted.ShowsLSF
	if at.Input != source.Nowhere && !slices.ContainsFunc(slices.Concat(p.Settings, s.chosen), s.choosesDialect) {
		report.Note(at, "dialect", "The paste has the output of bjobs, lsid or bparams, so the dialect is lsf.")
	}
}

// offerLSF tells of LSF's output under another dialect, unless the site's policy chose that.
func (s *Snapshot) offerLSF(report *source.Report) {
	if s.pasted.FromLSF() && !slices.ContainsFunc(s.site.Policy.Settings, s.choosesDialect) {
		s.settings.OfferLSF(report)
	}
}

// choosesDialect reports a dialect that a person chose, and the paste did not.
func (s *Snapshot) choosesDialect(choice settings.Choice) bool {
	return strings.EqualFold(choice.Name, "dialect") && choice.NameAt != s.pasted.ShowsLSF
}

// jobs reads the submissions of the snapshot's job text. marks may be nil.
func (s *Snapshot) jobs(marks *[]resreq.Mark) *submit.Jobs {
	pasted := submit.Pasted{Text: s.texts.Of[source.Job], Output: s.pasted.Output, Listed: s.listed, ID: s.jobID, Bounds: s.bounds}
	pasted.Strict = s.settings.StrictOptions
	return submit.Read(pasted, marks)
}

// locator is fresh for each caller, as locating is not safe for concurrent use.
func (s *Snapshot) locator() *source.Texts { return &source.Texts{Of: s.texts.Of, Lead: s.texts.Lead} }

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
