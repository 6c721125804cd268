package read

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
)

// This file applies lsb.hosts to the hosts that commands listed.

// spellOutGroups replaces the a* and ~a1 of a file's groups by hosts. A group may hold earlier ones.
func spellOutGroups(c *cluster.Cluster, groups []paste.NamedGroup) {
	for i, group := range groups {
		if !slices.ContainsFunc(group.Members, func(word string) bool { return strings.ContainsAny(word, "*~") }) {
			continue
		}
		groups[i].Members = spelledOut(c, group.Members)
		c.Groups[group.Name] = groups[i].Members
	}
}

// spelledOut names the hosts of a list such as "fast b* ~b2", in the cluster's order.
func spelledOut(c *cluster.Cluster, words []string) []string {
	isMember := make([]bool, c.Len())
	for _, word := range words {
		name, excluded := strings.CutPrefix(strings.TrimSuffix(word, "/"), "~")
		for _, host := range hostsMatching(c, name) {
			isMember[host] = !excluded
		}
	}
	names := []string{}
	for host, name := range c.Names {
		if isMember[host] {
			names = append(names, name)
		}
	}
	return names
}

func hostsMatching(c *cluster.Cluster, pattern string) (hosts []int) {
	if !strings.Contains(pattern, "*") {
		hosts, _ = c.Members(pattern, new(cluster.MaxHosts))
		return hosts
	}
	for host, name := range c.Names {
		if matches, _ := path.Match(pattern, name); matches { // a malformed pattern matches nothing
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// applyHostRules gives each host the row that names it most closely: itself, else its model, its type, or the default.
func applyHostRules(c *cluster.Cluster, rules []paste.HostRule, s settler) {
	if rules == nil {
		return
	}
	// These columns may be shared with the text that they were read from.
	c.SlotsPerUser = slices.Clone(c.SlotsPerUser)
	for resource, column := range c.Thresholds {
		c.Thresholds[resource] = slices.Clone(column)
	}
	byName := map[string]*paste.HostRule{}
	own := make([]*paste.HostRule, c.Len())
	for i, rule := range rules {
		byName[rule.Name] = &rules[i]
		for _, host := range hostsMatching(c, rule.Name) {
			own[host] = &rules[i]
		}
	}
	changed := map[*paste.HostRule]bool{}
	for host := range c.Names {
		model, _ := c.Attributes["model"].At(host)
		kind, _ := c.Attributes["type"].At(host)
		rule := cmp.Or(own[host], byName[model], byName[kind], byName["default"])
		if rule != nil && applyHostRule(c, host, rule) {
			changed[rule] = true
		}
	}
	for i, rule := range rules {
		if changed[&rules[i]] {
			s.noteDifference(rule.At, "the row "+rule.Name+" of the Host section")
		}
	}
}

func applyHostRule(c *cluster.Cluster, host int, rule *paste.HostRule) (changed bool) {
	set := func(column []amount.Amount, value amount.Amount) []amount.Amount {
		if column == nil {
			column = slices.Repeat([]amount.Amount{amount.Unknown()}, c.Len())
		}
		changed = changed || (column[host] != value && (column[host].Known() || value.Known()))
		column[host] = value
		return column
	}
	unknown := new(amount.Unknown())
	c.SlotsPerUser = set(c.SlotsPerUser, *cmp.Or(rule.SlotsPerUser, unknown))
	wanted := map[string]amount.Amount{}
	for resource := range c.Thresholds {
		wanted[resource] = *unknown
	}
	for _, threshold := range rule.Thresholds {
		wanted[threshold.Resource] = threshold.Value
	}
	for resource, value := range wanted {
		if c.Thresholds == nil {
			c.Thresholds = map[string][]amount.Amount{}
		}
		c.Thresholds[resource] = set(c.Thresholds[resource], value)
	}
	slots := c.Slots()
	size := *cmp.Or(rule.Slots, unknown)
	if rule.SlotsPerCPU {
		size = c.Resources["ncpus"].FreeAt(host)
	}
	if inUse := slots.TotalAt(host) - slots.FreeAt(host); size.Known() && inUse.Known() && size != slots.TotalAt(host) {
		slots.Total = set(slots.Total, size)
		slots.Free = set(slots.Free, max(0, size-inUse))
		if c.States[host] == cluster.Full && size > inUse {
			c.States[host] = cluster.Open
			c.Status.Codes[host] = c.Status.Code("ok")
		}
	}
	return changed
}
