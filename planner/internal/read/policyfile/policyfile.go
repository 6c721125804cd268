// Package policyfile reads a site's policy from YAML. Every fault is reported at its line.
package policyfile

import (
	"maps"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// version is the newest format of the file. A file without one is version 1.
const version = 1

// File is a policy while it is read.
type File struct {
	Policy *policy.Policy

	document
	// queueNames and projectNames are references, for CheckReferences.
	queueNames, projectNames []source.Text
}

// New starts with a policy that has no rules.
func New(bounds source.Bounds, report *source.Report) *File {
	p := &policy.Policy{
		HostGroups:   map[string][]string{},
		UserGroups:   map[string][]string{},
		UserProjects: map[string]string{},
	}
	return &File{Policy: p, document: document{bounds: bounds, report: report}}
}

// Read adds the rules of a document, which may be empty, and stands at a place.
func (f *File) Read(text string, at source.Range) {
	f.document = document{text: text, origin: at, bounds: f.bounds, report: f.report}
	if root := f.parse(); root != nil {
		f.fields(root, "the policy", f.topKeys())
	}
}

func (f *File) topKeys() keys {
	p := f.Policy
	return keys{
		"version":           f.checkVersion,
		"settings":          f.settings,
		"default_queue":     func(n *yaml.Node) { p.DefaultQueue = f.queueName(n) },
		"default_project":   func(n *yaml.Node) { p.DefaultProject = f.projectName(n) },
		"require_run_limit": func(n *yaml.Node) { p.RequireRunLimit = f.flag(n) },
		"max_array_size":    f.maxArraySize,
		"user_groups":       func(n *yaml.Node) { maps.Copy(p.UserGroups, f.groups(n, "user_groups", f.words)) },
		"host_groups":       func(n *yaml.Node) { maps.Copy(p.HostGroups, f.groups(n, "host_groups", f.hostNames)) },
		"users":             f.users,
		"cluster_admins":    func(n *yaml.Node) { p.ClusterAdmins = append(p.ClusterAdmins, f.words(n)...) },
		"grants":            func(n *yaml.Node) { f.each(n, f.grant) },
		"queues":            func(n *yaml.Node) { f.eachNamed(n, "queue", "name", f.queue) },
		"applications":      func(n *yaml.Node) { f.eachNamed(n, "application", "name", f.application) },
		"projects":          func(n *yaml.Node) { f.eachNamed(n, "project", "path", f.project) },
		"reply":             f.reply,
		"fairshare":         f.fairshare,
		"limits":            func(n *yaml.Node) { f.eachNamed(n, "limit", "name", f.limit) },
	}
}

// CheckReferences reports each queue and project that the file names and the policy lacks.
// It is apart from Read, as a default queue may be one that was pasted elsewhere.
func (f *File) CheckReferences() {
	f.checkDefined(f.queueNames, "queue", f.Policy.QueueNames())
	f.checkDefined(f.projectNames, "project", append(f.Policy.ProjectPaths(), "default"))
}

func (f *File) checkDefined(references []source.Text, what string, known []string) {
	defined := make(map[string]bool, len(known))
	for _, name := range known {
		defined[name] = true
	}
	for _, n := range references {
		if n.Value != "" && !defined[n.Value] && !f.report.Flooded() {
			remark := f.report.Invalid(n.Whole(), remarks.Policy,
				"The policy defines no %s %s.", what, phrase.Quote(n.Value))
			remark.Suggest(phrase.Nearest(n.Value, known))
		}
	}
}

func (f *File) queueName(n *yaml.Node) string {
	f.queueNames = append(f.queueNames, f.textOf(n))
	return f.word(n)
}

func (f *File) projectName(n *yaml.Node) string {
	f.projectNames = append(f.projectNames, f.textOf(n))
	return f.word(n)
}

// eachNamed reads a list, and checks that every entry has a name of its own.
// read gives the name, which stands under key.
func (f *File) eachNamed(list *yaml.Node, what, key string, read func(*yaml.Node) string) {
	seen := map[string]bool{}
	f.each(list, func(n *yaml.Node) {
		name := read(n)
		switch {
		case name == "" && n.Kind == yaml.MappingNode:
			f.invalid(n, "This %s has no %s.", what, key)
		case name != "" && seen[name]:
			f.invalid(n, "The %s %s is defined twice.", what, phrase.Quote(name))
		}
		seen[name] = true
	})
}

func (f *File) checkVersion(n *yaml.Node) {
	if f.number(n, 1) > version {
		f.invalid(n, "This policy is of version %s, and this release reads up to version %d.", n.Value, version)
	}
}

func (f *File) settings(n *yaml.Node) {
	f.pairs(n, "settings", func(key, value *yaml.Node) {
		list := strings.Join(f.words(value), ",")
		choice := settings.Choice{Name: key.Value, Value: list, NameAt: f.at(key), ValueAt: f.at(value)}
		f.Policy.Settings = append(f.Policy.Settings, choice)
	})
}

func (f *File) maxArraySize(n *yaml.Node) {
	size := f.number(n, 0)
	if size > policy.LargestArraySize {
		size = policy.LargestArraySize
		f.report.Warn(f.at(n), remarks.Policy, "max_array_size cannot be above %d, and is taken as that.", size)
	}
	f.Policy.MaxArraySize = size
}

func (f *File) groups(n *yaml.Node, what string, members func(*yaml.Node) []string) map[string][]string {
	groups := map[string][]string{}
	f.pairs(n, what, func(key, value *yaml.Node) { groups[f.word(key)] = members(value) })
	return groups
}

func (f *File) hostNames(n *yaml.Node) []string {
	names := f.words(n)
	for _, name := range names {
		size, err := cluster.RangeSize(name)
		if err != nil || size > cluster.MaxHosts {
			f.invalid(n, `%s is not a range of hosts. Write it as in "n[01-16]", with at most %s hosts.`,
				phrase.Quote(name), phrase.Number(cluster.MaxHosts))
		}
	}
	return names
}

func (f *File) reply(section *yaml.Node) {
	f.fields(section, "reply", keys{
		"signature": func(n *yaml.Node) { f.Policy.Reply.Signature = f.word(n) },
		"guide":     func(n *yaml.Node) { f.Policy.Reply.Guide = f.word(n) },
	})
}
