package match

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// HostList is -m, or a queue's hosts, resolved against a table.
type HostList struct {
	// levels is each host's preference, from 1. A host that is not admitted has 0.
	levels []int32
	// Ranked is set when some hosts are preferred to others.
	Ranked bool
	// Unknown lists the names that are neither a host nor a group.
	Unknown []string
	// Key is equal for equal lists.
	Key string
}

// Admits reports whether the list holds a host.
func (l *HostList) Admits(host int) bool { return l.levels[host] > 0 }

// Shares reports whether two lists have a host in common.
func (l *HostList) Shares(other *HostList) bool {
	for host := range l.levels {
		if l.Admits(host) && other.Admits(host) {
			return true
		}
	}
	return false
}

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
		known[key] = resolve(words, c)
		known[key].Key = key
	}
	return known[key]
}

func resolve(words []string, c *cluster.Cluster) *HostList {
	list := &HostList{levels: make([]int32, c.Len())}
	var others int32
	var excluded []int
	seen := map[string]bool{}
	budget := 2 * cluster.MaxHosts
	for _, word := range words {
		if seen[word] {
			continue
		}
		seen[word] = true
		name, level := splitLevel(word)
		list.Ranked = list.Ranked || level > 1
		name, excludes := strings.CutPrefix(name, "~")
		if name == "others" {
			others = level
			continue
		}
		hosts, known := c.Members(name, &budget)
		if !known {
			list.Unknown = append(list.Unknown, name)
		}
		for _, host := range hosts {
			if excludes {
				excluded = append(excluded, host)
			} else {
				list.levels[host] = max(list.levels[host], level)
			}
		}
	}
	for host, level := range list.levels {
		if level == 0 {
			list.levels[host] = others
		}
	}
	for _, host := range excluded {
		list.levels[host] = 0
	}
	return list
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
