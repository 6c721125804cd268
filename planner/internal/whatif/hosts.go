package whatif

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Changer is what changes are made to. Cluster and Policy are the caller's own copies, and Cluster may be nil.
type Changer struct {
	Cluster *cluster.Cluster
	Policy  *policy.Policy
	Bounds  source.Bounds
	Report  *source.Report
	// Clock places a close that has a time.
	Clock clock.Clock
	// Closures has an entry for each close that was made.
	Closures []Closure
	// made words each change that was made, by where it starts.
	made map[int]string
	// added counts the new hosts.
	added int
}

func (s *Changer) say(change Change, format string, args ...any) {
	if s.made == nil {
		s.made = map[int]string{}
	}
	s.made[change.At.Start] = fmt.Sprintf(format, args...)
}

// Made words the changes that were made, in the order written.
func (s *Changer) Made() (list []string) {
	for _, start := range slices.Sorted(maps.Keys(s.made)) {
		list = append(list, s.made[start])
	}
	return list
}

// ChangeHosts makes the changes that are about hosts, in order.
func (s *Changer) ChangeHosts(changes []Change) {
	for _, change := range changes {
		switch {
		case s.isOfHostColumn(change):
			s.setHostColumn(change)
		case change.Verb == Limit:
		case s.Cluster == nil:
			s.Report.Invalid(change.At, remarks.Change, "There are no hosts to change.")
		case change.Verb == Add:
			s.add(change)
		case change.From.Value != "" || change.For.Value != "":
			s.reserve(change)
		default:
			s.setStatus(change)
		}
	}
}

// hostsOf lists the hosts that a change names, each once.
func (s *Changer) hostsOf(change Change) (hosts []int) {
	for _, name := range change.Names {
		hosts = append(hosts, s.hostsNamed(name)...)
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

func (s *Changer) setStatus(change Change) {
	c := s.Cluster
	named := s.hostsOf(change)
	hosts := slices.DeleteFunc(slices.Clone(named), func(host int) bool {
		if change.Verb == Open {
			// A host that is full or busy is open already: its jobs keep others out.
			return c.States[host] <= cluster.Occupied
		}
		return c.States[host] >= cluster.Closed
	})
	unsized := slices.IndexFunc(hosts, func(host int) bool { return !c.Slots().FreeAt(host).Known() })
	if change.Verb == Open && unsized >= 0 {
		s.Report.Invalid(change.At, remarks.Change,
			"The slots of %s are not known, so it cannot be opened. Add a host like another.",
			phrase.Clip(c.Names[hosts[unsized]]))
		return
	}
	status := "closed_Adm"
	if change.Verb == Open {
		status = "ok"
		s.reopen(named)
	} else {
		s.addClosure(change, named, untilOpened)
	}
	s.Cluster = c.WithStatus(hosts, status)
	done := phrase.If(change.Verb == Open, "opened", "closed")
	s.say(change, "%s: %s %s", phrase.Some(change.Words(), 4), phrase.Count(len(hosts), "host"), done)
}

// hostsNamed takes a host, a range, a group, a compute unit, or a value of a column such as rack.
func (s *Changer) hostsNamed(name source.Text) []int {
	c := s.Cluster
	hosts, known := c.Members(strings.TrimSuffix(name.Value, "/"), new(cluster.MaxHosts))
	if known {
		return hosts
	}
	if hosts != nil {
		s.Report.Warn(name.Whole(), remarks.Change,
			"%s also names hosts that are not known.", phrase.Quote(name.Value))
		return hosts
	}
	for _, column := range cluster.SortedKeys(c.Attributes) {
		for host := range c.Names {
			if value, _ := c.Attributes[column].At(host); value == name.Value {
				hosts = append(hosts, host)
			}
		}
		if hosts != nil {
			return hosts
		}
	}
	s.unknownHost(name, "a host, a group or a rack")
	return nil
}

func (s *Changer) unknownHost(name source.Text, what string) {
	const mostCompared = 5000
	known := slices.Concat(cluster.SortedKeys(s.Cluster.Groups), s.Cluster.Names[:min(s.Cluster.Len(), mostCompared)])
	remark := s.Report.Invalid(name.Whole(), remarks.Change,
		"%s is not %s that is known.", phrase.Quote(name.Value), what)
	remark.Suggest(phrase.Nearest(name.Value, known))
}

func (s *Changer) add(change Change) {
	before := s.Cluster
	model, found := before.Find(change.Last.Value)
	if !found {
		s.unknownHost(change.Last, "a host")
		return
	}
	names, ok := s.newNames(change)
	if !ok {
		return
	}
	for _, resource := range []string{"slots", "mem", "gpus"} {
		if r := before.Resources[resource]; r.FreeAt(model).Known() && !r.TotalAt(model).Known() {
			s.Report.Warn(change.Last.Whole(), remarks.Change,
				"The installed %s of %s is not known, so the new hosts get what it has free.",
				cluster.Noun(resource), phrase.Clip(before.Names[model]))
		}
	}
	s.added += len(names)
	s.Cluster = before.WithIdleCopies(model, names)
	// The new hosts stand in every list as their model does.
	for _, group := range cluster.SortedKeys(before.Groups) {
		if hosts, _ := before.Members(group, new(cluster.MaxHosts)); slices.Contains(hosts, model) {
			s.Cluster.Groups[group] = slices.Concat(before.Groups[group], names)
		}
	}
	for _, queue := range s.Policy.Queues {
		queue.Hosts = s.listedAlike(queue.Hosts, model, names)
	}
	isModel := func(name string) bool {
		host, found := before.Find(name)
		return found && host == model
	}
	for i := range s.Policy.LimitRules {
		switch rule := &s.Policy.LimitRules[i]; {
		case !rule.IsRowOfOneHost(before):
			rule.Hosts.Names = s.listedAlike(rule.Hosts.Names, model, names)
		case isModel(rule.Hosts.Names[0]) || slices.ContainsFunc(rule.AddedHosts, isModel):
			rule.AddedHosts = slices.Concat(rule.AddedHosts, names)
		}
	}
	s.say(change, "%s: %s added, idle and like %s",
		phrase.Some(change.Words(), 4), phrase.Count(len(names), "host"), before.Names[model])
}

func (s *Changer) newNames(change Change) (names []string, ok bool) {
	seen := map[string]bool{}
	for _, pattern := range change.Names {
		size, err := cluster.RangeSize(pattern.Value)
		hosts := s.Cluster.Len() + len(names) + size
		if err != nil || hosts > s.Bounds.Hosts() {
			s.Report.Invalid(pattern.Whole(), remarks.Change,
				"%s is not a range of hosts such as x[01-08], or passes the limit of %s hosts.",
				phrase.Quote(pattern.Value), phrase.Number(s.Bounds.Hosts()))
			return nil, false
		}
		// A new host may be named in every list, which costs as much as a cell.
		lists := len(s.Cluster.Groups) + len(s.Policy.Queues) + len(s.Policy.LimitRules)
		if hosts*len(s.Cluster.Resources)+(s.added+len(names)+size)*lists > s.Bounds.Cells() {
			s.Report.Invalid(pattern.Whole(), remarks.Limit,
				"With %s, the hosts' columns and lists pass the limit of %s cells.",
				phrase.Quote(pattern.Value), phrase.Number(s.Bounds.Cells()))
			return nil, false
		}
		for _, name := range cluster.Expand(pattern.Value) {
			if _, taken := s.Cluster.Find(name); taken || seen[strings.ToLower(name)] {
				s.Report.Invalid(pattern.Whole(), remarks.Change, "There is a host %s already.", phrase.Quote(name))
				return nil, false
			}
			seen[strings.ToLower(name)] = true
			names = append(names, name)
		}
	}
	return names, true
}

// listedAlike is a list of hosts that admits the added ones, which are the table's last, just if it admits their model.
func (s *Changer) listedAlike(words []string, model int, added []string) []string {
	list := match.Lists{}.Resolve(words, s.Cluster)
	if list == nil || list.Admits(model) == list.Admits(s.Cluster.Len()-1) {
		return words
	}
	words = slices.Clip(words)
	for _, name := range added {
		if list.Admits(model) {
			words = append(words, name)
		} else {
			words = append(words, "~"+name)
		}
	}
	return words
}
