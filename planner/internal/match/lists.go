package match

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// HostList is -m, or a queue's hosts, resolved against a table.
type HostList struct {
	admitted hostSet
	// levels is each host's preference, from 1, and 0 for one that is not admitted. It is nil unless Ranked.
	levels []int32
	// Ranked is set when some hosts are preferred to others.
	Ranked bool
	// Unknown lists the names that are neither a host nor a group.
	Unknown []string
	// Key is equal for equal lists.
	Key string
}

// Admits reports whether the list holds a host.
func (l *HostList) Admits(host int) bool { return l.admitted.has(host) }

// Shares reports whether two lists have a host in common.
func (l *HostList) Shares(other *HostList) bool { return l.admitted.meets(other.admitted) }

// Lists remembers resolved lists, as the jobs of a forecast and the variants of a
// job mostly name the same hosts.
type Lists map[string]*HostList

// Resolve reads words such as hostA, groupB+2, others+1 and ~hostC. It gives
// nil, which admits every host, when there are none.
func (known Lists) Resolve(words []string, c *cluster.Cluster) *HostList {
	key := strings.Join(words, " ")
	if key == "" || c == nil {
		return nil
	}
	if known[key] == nil {
		known[key] = known.resolve(words, c)
		known[key].Key = key
	}
	return known[key]
}

// ResolveOfQueue is Resolve for a queue's hosts. The cluster has every group that a queue names, so any host may be
// in one whose members are not known.
func (known Lists) ResolveOfQueue(words []string, c *cluster.Cluster) *HostList {
	if len(words) == 1 && strings.EqualFold(words[0], "none") {
		// That is a keyword, and no host's name.
		return known.Resolve([]string{"~all"}, c)
	}
	if c != nil && NamesUnknownGroup(words, c) {
		words = append(slices.Clip(words), "all")
	}
	return known.Resolve(words, c)
}

// NamesUnknownGroup reports whether some words take in a group, marked by its /, whose members are not known.
func NamesUnknownGroup(words []string, c *cluster.Cluster) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		name, _ := splitLevel(word)
		members, _ := c.Group(name)
		return members == nil && strings.HasPrefix(word, name+"/") && !strings.HasPrefix(name, "~")
	})
}

func (known Lists) resolve(words []string, c *cluster.Cluster) *HostList {
	list := &HostList{admitted: newHostSet(c.Len())}
	list.Ranked = slices.ContainsFunc(words, func(word string) bool {
		_, level := splitLevel(word)
		return level > 1
	})
	if list.Ranked {
		list.levels = make([]int32, c.Len())
	}
	var others int32
	excluded := newHostSet(c.Len())
	seen := map[string]bool{}
	budget := 2 * cluster.MaxHosts
	for _, word := range words {
		if seen[word] {
			continue
		}
		seen[word] = true
		name, level := splitLevel(word)
		name, excludes := strings.CutPrefix(name, "~")
		if name == "others" {
			others = level
			continue
		}
		hosts, whole := known.members(name, c, &budget)
		if !whole {
			list.Unknown = append(list.Unknown, name)
		}
		for host := range hosts {
			if excludes {
				excluded.add(host)
			} else {
				list.admit(host, level)
			}
		}
	}
	for host := 0; others > 0 && host < c.Len(); host++ {
		if !list.Admits(host) {
			list.admit(host, others)
		}
	}
	for host := range excluded.all() {
		list.exclude(host)
	}
	return list
}

// members gives the hosts of one name. Those of a large group are looked up once, as many lists may name it.
func (known Lists) members(name string, c *cluster.Cluster, budget *int) (hosts iter.Seq[int], whole bool) {
	const large = 10_000
	// No list of words starts with a blank.
	key := " " + name
	if group := known[key]; group != nil {
		return group.admitted.all(), group.Unknown == nil
	}
	members, whole := c.Members(name, budget)
	if len(members) >= large {
		group := &HostList{admitted: newHostSet(c.Len())}
		for _, host := range members {
			group.admitted.add(host)
		}
		if !whole {
			group.Unknown = []string{name}
		}
		known[key] = group
	}
	return slices.Values(members), whole
}

func (l *HostList) admit(host int, level int32) {
	l.admitted.add(host)
	if l.Ranked {
		l.levels[host] = max(l.levels[host], level)
	}
}

func (l *HostList) exclude(host int) {
	l.admitted.remove(host)
	if l.Ranked {
		l.levels[host] = 0
	}
}

func splitLevel(word string) (name string, level int32) {
	name, preference, ranked := strings.Cut(word, "+")
	if n, err := strconv.ParseUint(strings.TrimSuffix(preference, "!"), 10, 30); err == nil {
		level = int32(n)
	} else if ranked {
		level = 1
	}
	return strings.TrimRight(name, "!/"), level + 1
}
