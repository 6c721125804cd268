package planner

import (
	"cmp"
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Loader is Load with options. The zero value has none.
type Loader struct {
	// Cluster gives every input its hosts, policy, workload, changes and settings. What an input has besides is
	// added to it, and its own settings win.
	Cluster Input
	// OnlyWithoutHosts leaves the cluster out for an input that brings hosts of its own.
	OnlyWithoutHosts bool
	// MaxHosts lowers the limit on hosts, for a runtime with little memory. 0 leaves it.
	MaxHosts int
	// LittleMemory lowers the limits on hosts, cells, jobs and texts, so that an answer takes under 100 MB.
	LittleMemory bool
}

// Load reads everything of an input but its job.
func (l Loader) Load(in Input) *Snapshot {
	alone := l
	alone.Cluster = Input{}
	if l.OnlyWithoutHosts && strings.TrimSpace(in.Hosts) != "" {
		l = alone
	}
	whole, lead := l.joined(in)
	s := &Snapshot{user: strings.TrimSpace(whole.User), jobID: strings.TrimSpace(in.JobID), lastJob: &atomic.Pointer[Snapshot]{}}
	s.bounds = source.Bounds{Little: l.LittleMemory, MaxHosts: l.MaxHosts}
	for _, name := range cluster.SortedKeys(whole.Settings) {
		at := source.Range{Input: source.Settings}
		s.chosen = append(s.chosen, settings.Choice{Name: name, Value: whole.Settings[name], NameAt: at, ValueAt: at})
	}
	s.texts.Lead = lead
	s.texts.Of[source.Hosts] = source.Accept(source.Hosts, whole.Hosts, source.MaxTable, &s.accepting)
	s.texts.Of[source.Policy] = source.Accept(source.Policy, whole.Policy, s.bounds.PolicyText(), &s.accepting)
	s.texts.Of[source.Workload] = source.Accept(source.Workload, whole.Workload, source.MaxTable, &s.accepting)
	s.texts.Of[source.Changes] = source.Accept(source.Changes, whole.Changes, s.bounds.PolicyText(), &s.accepting)
	if l.Cluster.Hosts != "" {
		s.accepting.Note(source.Range{}, "cluster", "The hosts and the rules are those of the cluster file.")
		if l.OnlyWithoutHosts {
			s.withoutCluster = sync.OnceValue(func() *Snapshot { return alone.Load(in) })
		}
	}
	s.pasted = read.Texts(&s.texts, s.bounds, &s.reading)
	s.build()
	return s
}

// Whole is an input with the cluster in it, which gives the same answers without a loader.
func (l Loader) Whole(in Input) Input {
	if l.OnlyWithoutHosts {
		if _, withHosts := Destination(in.Job); withHosts || strings.TrimSpace(in.Hosts) != "" {
			return in
		}
	}
	whole, _ := l.joined(in)
	return whole
}

// joined puts the cluster's texts before the input's, as of two entries of one name the later counts.
func (l Loader) joined(in Input) (whole Input, lead [source.Settings + 1]int) {
	join := func(input source.Input, first, own string) string {
		if first == "" {
			return own
		}
		first = source.Decode(first)
		if own != "" {
			// A prompt ends whatever block is open.
			first += phrase.If(input == source.Changes, "\n", "\n$ \n")
		}
		lead[input] = len(first)
		return first + source.Decode(own)
	}
	whole = in
	whole.Hosts = join(source.Hosts, l.Cluster.Hosts, in.Hosts)
	whole.Policy = join(source.Policy, l.Cluster.Policy, in.Policy)
	whole.Workload = join(source.Workload, l.Cluster.Workload, in.Workload)
	whole.Changes = join(source.Changes, l.Cluster.Changes, in.Changes)
	whole.User = cmp.Or(in.User, l.Cluster.User)
	if l.Cluster.Settings != nil {
		whole.Settings = maps.Clone(l.Cluster.Settings)
		maps.Copy(whole.Settings, in.Settings)
	}
	return whole, lead
}
