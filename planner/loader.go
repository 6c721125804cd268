package planner

import (
	"cmp"
	"maps"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// Loader is Load with options. The zero value has none.
type Loader struct {
	// Cluster gives every input its hosts, policy, workload, changes and settings. What an input has besides is
	// added to it, and its own settings win.
	Cluster Input
	// OnlyWithoutHosts leaves the cluster out for an input that brings hosts of its own.
	OnlyWithoutHosts bool
	// Idle takes the cluster with nothing running or pending, and nothing held against its limits. It does not apply
	// to an input that brings hosts of its own.
	Idle bool
	// LittleMemory lowers the limits on hosts, cells, jobs and texts, so that an answer takes under 100 MB.
	LittleMemory bool
}

// Load reads the loader's cluster, and everything of an input but its job.
func (l Loader) Load(in Input) *Snapshot { return l.unread().With(in) }

// Read reads the loader's cluster alone. For many inputs on one cluster, call this once, and With for each.
func (l Loader) Read() *Snapshot { return l.Load(Input{}) }

// unread is a snapshot that has the cluster's texts, and has worked out nothing from them yet.
func (l Loader) unread() *Snapshot {
	s := &Snapshot{bounds: source.Bounds{Little: l.LittleMemory}, onlyWithoutHosts: l.OnlyWithoutHosts}
	s.wantsIdle = l.Idle
	s.cluster = readInput(l.Cluster, source.Input.InCluster, s.bounds)
	return s
}

// Whole is an input with the cluster in it, which gives the same answers without a loader.
func (l Loader) Whole(in Input) Input {
	if l.OnlyWithoutHosts {
		if _, withHosts := Destination(in.Job); withHosts || strings.TrimSpace(in.Hosts) != "" {
			return in
		}
	}
	// A prompt ends whatever block is open.
	const prompt = "\n$ \n"
	in.Hosts = joined(l.Cluster.Hosts, prompt, in.Hosts)
	in.Policy = joined(l.Cluster.Policy, prompt, in.Policy)
	in.Workload = joined(l.Cluster.Workload, prompt, in.Workload)
	in.Changes = joined(l.Cluster.Changes, "\n", in.Changes)
	in.User = cmp.Or(in.User, l.Cluster.User)
	in.Now = cmp.Or(strings.TrimSpace(in.Now), l.Cluster.Now)
	if l.Cluster.Settings != nil {
		own := in.Settings
		in.Settings = maps.Clone(l.Cluster.Settings)
		maps.Copy(in.Settings, own)
	}
	return in
}

func joined(first, between, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return source.Decode(first) + between + source.Decode(second)
}
