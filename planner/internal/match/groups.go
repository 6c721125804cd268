package match

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// HostSet is hosts that agree on some resources, in candidate order.
type HostSet struct {
	Hosts []int32
	// Label is what they agree on, as in type=X86_64.
	Label string
}

// Partition splits hosts by their values of the named resources, and orders the
// groups by their first host. Hosts whose value is unknown agree with each other,
// and certain is then false, as they might belong to any group.
func Partition(c *cluster.Cluster, hosts []int32, names []string, gaps *Gaps) (groups []HostSet, certain bool) {
	groups = []HostSet{{Hosts: hosts}}
	certain = true
	for _, name := range names {
		column := Column(c, name)
		if column == nil {
			gaps.Add(name)
			continue
		}
		var finer []HostSet
		// index is each value's place in finer, from 1. A place before first belongs to an earlier group.
		index := make([]int, len(column.Values))
		for _, group := range groups {
			first := len(finer)
			for _, host := range group.Hosts {
				code := column.Codes[host]
				if index[code] <= first {
					label := name + "=" + column.Values[code]
					if code == 0 {
						gaps.Add(name)
						label = "unknown " + name
						certain = false
					}
					finer = append(finer, HostSet{Label: strings.TrimPrefix(group.Label+", "+label, ", ")})
					index[code] = len(finer)
				}
				finer[index[code]-1].Hosts = append(finer[index[code]-1].Hosts, host)
			}
		}
		groups = finer
	}
	if len(names) > 1 && len(hosts) > 0 {
		sortByFirstHost(groups, hosts, c.Len())
	}
	return groups, certain
}

func sortByFirstHost(groups []HostSet, hosts []int32, size int) {
	starts := make([]*HostSet, size)
	for _, group := range groups {
		starts[group.Hosts[0]] = &group
	}
	groups = groups[:0]
	for _, host := range hosts {
		if starts[host] != nil {
			groups = append(groups, *starts[host])
		}
	}
}

// Column gives any resource of the table as a text, or nil if it has none.
func Column(c *cluster.Cluster, name string) *cluster.Attribute {
	if attribute := c.Attributes[name]; attribute != nil {
		return attribute
	}
	var textOf func(host int) (string, bool)
	k := compiler{cluster: c}
	switch values := numbers(c, cluster.Canonical(name)); {
	case name == "hname":
		textOf = func(host int) (string, bool) { return c.Names[host], true }
	case k.listed(name):
		textOf = func(host int) (string, bool) {
			list, known := c.Attributes[cluster.Booleans].At(host)
			return strconv.FormatBool(cluster.ListsBoolean(list, name)), known
		}
	case values != nil:
		textOf = func(host int) (string, bool) {
			return strconv.FormatFloat(values[host].Float(), 'f', -1, 64), values[host].Known()
		}
	default:
		return nil
	}
	column := cluster.NewAttribute(c.Len())
	for host := range column.Codes {
		if text, known := textOf(host); known {
			column.Codes[host] = column.Code(text)
		}
	}
	return column
}

// UnitName is the column whose values are the compute units.
func UnitName(units *resreq.Units) string {
	if units.Type == "" {
		return "cu"
	}
	return units.Type
}

// UnitColumn is that column. It is nil without a cu section, or if the table lacks it.
func UnitColumn(c *cluster.Cluster, units *resreq.Units) *cluster.Attribute {
	if units == nil {
		return nil
	}
	return Column(c, UnitName(units))
}
