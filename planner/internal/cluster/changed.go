package cluster

import (
	"maps"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
)

// This file makes the clusters of a what-if.

// WithStatus is the cluster with another status on some hosts.
func (c *Cluster) WithStatus(hosts []int, status string) *Cluster {
	changed := c.Copy()
	changed.States = slices.Clone(c.States)
	changed.Status = c.Status.extended(0, 0)
	state, _ := StateOf(status)
	for _, host := range hosts {
		changed.States[host] = state
		changed.Status.Codes[host] = changed.Status.Code(status)
	}
	return changed
}

// WithIdleCopies is the cluster with more hosts, which are open, idle, and otherwise like one that it has.
func (c *Cluster) WithIdleCopies(model int, names []string) *Cluster {
	n := len(names)
	grown := c.Copy()
	grown.directory = &directory{}
	grown.Names = slices.Concat(c.Names, names)
	grown.States = extended(c.States, Open, n)
	grown.Status = c.Status.extended(0, 0)
	grown.Status.Codes = extended(grown.Status.Codes, grown.Status.Code("ok"), n)
	grown.Running = extended(c.Running, false, n)
	grown.Groups = maps.Clone(c.Groups)
	grown.Attributes = map[string]*Attribute{}
	for name, attribute := range c.Attributes {
		grown.Attributes[name] = attribute.extended(attribute.Codes[model], n)
	}
	for name, r := range c.Resources {
		var idle amount.Amount
		if !RisesWithLoad(name) {
			idle = r.TotalAt(model).Or(r.FreeAt(model))
		}
		grown.Resources[name] = &Resource{
			Free: extended(r.Free, idle, n), Total: extended(r.Total, r.TotalAt(model), n), Size: r.Size,
		}
	}
	if c.SlotsPerUser != nil {
		grown.SlotsPerUser = extended(c.SlotsPerUser, c.SlotsPerUser[model], n)
	}
	grown.SharedGPUs = extended(c.SharedGPUs, grown.Resources["gpus"].FreeAt(c.Len()), n)
	grown.Thresholds = maps.Clone(c.Thresholds)
	for name, column := range c.Thresholds {
		grown.Thresholds[name] = extended(column, column[model], n)
	}
	for i, pool := range grown.Pools {
		if !slices.Contains(pool.Hosts, int32(model)) {
			continue
		}
		grown.Pools[i].Hosts = slices.Clone(pool.Hosts)
		for host := c.Len(); host < grown.Len(); host++ {
			grown.Pools[i].Hosts = append(grown.Pools[i].Hosts, int32(host))
		}
	}
	return grown
}

// extended is a copy of a column with a value added n times. A column that does not exist stays so.
func extended[T any](column []T, value T, n int) []T {
	if column == nil {
		return nil
	}
	return slices.Concat(column, slices.Repeat([]T{value}, n))
}

func (a *Attribute) extended(code int32, n int) *Attribute {
	return &Attribute{
		Codes: extended(a.Codes, code, n), Values: slices.Clone(a.Values), CutAt: a.CutAt, codeOf: maps.Clone(a.codeOf),
	}
}
