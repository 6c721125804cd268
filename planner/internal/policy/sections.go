package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// sections compiles Limit sections, and then the rows of blimits:
// each is the use of the section of its name, or else a limit itself.
func (k compiler) sections(bounds source.Bounds, report *source.Report) {
	if onHosts := k.rulesOnHosts(); onHosts > 0 && onHosts*k.cluster.Len() > bounds.HostTerms() {
		last := k.policy.LimitRules[len(k.policy.LimitRules)-1]
		report.Invalid(last.At, remarks.Limit,
			"%s limits name hosts, and hosts × such limits is above the limit of %s.",
			phrase.Number(onHosts), phrase.Number(bounds.HostTerms()))
		return
	}
	named := map[ruleKey]*Limit{}
	for i, rule := range k.policy.LimitRules {
		rule.Name = sectionName(rule, i)
		// The same section may be pasted twice: as the file, and as blimits -c prints it.
		if earlier := named[keyOf(rule)]; rule.Held == nil && (earlier == nil || earlier.Unchecked) {
			named[keyOf(rule)] = k.add(Limit{LimitRule: rule})
		}
	}
	joined := map[string]*hostRows{}
	for _, row := range k.policy.LimitRules {
		if row.Held == nil {
			continue
		}
		limit := named[keyOf(row)]
		switch {
		case limit != nil && !limit.Unchecked:
		case row.IsRowOfOneHost(k.cluster):
			limit = k.joinRow(joined, row)
		default:
			limit = k.add(Limit{LimitRule: row})
		}
		if limit != nil {
			k.takeRow(limit, row)
		}
	}
}

type ruleKey struct{ name, resource string }

func keyOf(rule LimitRule) ruleKey { return ruleKey{rule.Name, rule.Resource} }

func sectionName(rule LimitRule, index int) string {
	return cmp.Or(rule.Name, "#"+strconv.Itoa(index+1))
}

// rulesOnHosts counts the sections and rows that name hosts. It leaves out a repeat of a section, a row that gives
// the use of one, and a row of one host, which all cost next to nothing.
func (k compiler) rulesOnHosts() (count int) {
	if k.cluster == nil {
		return 0
	}
	applied := map[ruleKey]bool{}
	for i, rule := range k.policy.LimitRules {
		rule.Name = sectionName(rule, i)
		if rule.Held == nil && !applied[keyOf(rule)] {
			applied[keyOf(rule)] = !rule.Unchecked
			if rule.namesHosts() {
				count++
			}
		}
	}
	for _, row := range k.policy.LimitRules {
		if row.Held != nil && !applied[keyOf(row)] && row.namesHosts() && !row.IsRowOfOneHost(k.cluster) {
			count++
		}
	}
	return count
}

func (rule *LimitRule) namesHosts() bool { return rule.Hosts.Each || rule.Hosts.Names != nil }

// IsRowOfOneHost reports a row of blimits that names a single host. c may be nil.
func (rule *LimitRule) IsRowOfOneHost(c *cluster.Cluster) bool {
	if c == nil || rule.Held == nil || rule.Unchecked || len(rule.Hosts.Names) != 1 {
		return false
	}
	name := rule.Hosts.Names[0]
	_, isGroup := c.Group(name)
	return !isGroup && name != "all" && name != "others" && !strings.ContainsAny(name, "/[~")
}

// hostRows is the rows of blimits that differ only in their host and its use.
type hostRows struct {
	limit *Limit
	hosts map[int]bool
}

// joinRow makes one limit of such rows. A PER_HOST limit prints one for every host in use, and a limit for each would
// cost hosts × hosts.
func (k compiler) joinRow(joined map[string]*hostRows, row LimitRule) *Limit {
	key := fmt.Sprint(row.Name, row.Resource, row.Bare, row.Amount.Float())
	for _, dimension := range Dimensions {
		key += fmt.Sprint(*dimension.Consumers(&row))
	}
	rows := joined[key]
	if rows == nil {
		rows = &hostRows{hosts: map[int]bool{}}
		joined[key] = rows
		limit := Limit{LimitRule: row, useIsPrinted: true}
		limit.Hosts = each
		limit.amountOn = func(host int) amount.Amount {
			if rows.hosts[host] {
				return rows.limit.Amount
			}
			return amount.Unbounded()
		}
		rows.limit = k.add(limit)
	}
	for _, name := range slices.Concat(row.Hosts.Names, row.AddedHosts) {
		if host, found := k.cluster.Find(name); found {
			rows.hosts[host] = true
		}
		rows.limit.Hosts.Names = append(rows.limit.Hosts.Names, name)
	}
	return rows.limit
}

func (k compiler) takeRow(limit *Limit, row LimitRule) {
	first := func(c Consumers) string { return append(slices.Clip(c.Names), "")[0] }
	holder := holderBy(func(d *Dimension) string { return first(*d.Consumers(&row)) })
	use := printedUse{counter: limit.CounterOf(holder), held: *row.Held}
	if row.Bare && cluster.IsSize(row.Resource) {
		use.held = use.held / amount.MB * k.unit
	}
	if limit.Hosts.Each {
		var found bool
		if use.host, found = k.cluster.Find(first(row.Hosts)); !found {
			return
		}
	}
	k.printed = append(k.printed, use)
}
