// Package hosttable makes one cluster of tables of hosts, whatever their formats. It knows what a column means,
// reads rows into columns, and joins the tables by host name.
package hosttable

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
)

// role is what a column means.
type role uint8

const (
	ignored role = iota
	hostName
	status
	free
	installed
	inUse
	// partInUse is one of RUN, SSUSP, USUSP and RSV, which add up to slots in use.
	partInUse
	attribute
	// server says whether a host takes jobs at all.
	server
	// undecided is a site's own column: its values say whether it is a free amount or an attribute.
	undecided
)

// column is one heading of a table. Its Name is that of the resource or the attribute: mem, for "Free memory".
type column struct {
	table.Heading
	cell scan.Cell
	role role
	// saysFree is set for "free X", which makes a plain X beside it the installed amount.
	saysFree bool
}

// Columns is a header, with what each heading means.
type Columns []column

// NameHeadings head the column of host names. They are in order of preference, for a table that has several.
var NameHeadings = []string{"host_name", "hostname", "host", "node", "name", "node_name", "nodename", "hosts", "nodes"}

// ColumnsOf reads a header. It gives nil unless one heading names the hosts.
func ColumnsOf(headings []scan.Cell) Columns {
	names := nameColumn(headings)
	if names < 0 {
		return nil
	}
	columns := make(Columns, len(headings))
	saidFree := map[string]bool{}
	for i, heading := range headings {
		columns[i] = classify(heading)
		if columns[i].saysFree {
			saidFree[columns[i].Name] = true
		}
	}
	// Beside an amount in use, a plain X is the installed amount too, unless another column gives that.
	for _, used := range columns {
		givesTotal := func(c column) bool { return c.role == installed && c.Name == used.Name }
		if used.role == inUse && !slices.ContainsFunc(columns, givesTotal) {
			saidFree[used.Name] = true
		}
	}
	columns[names].is(hostName, "host")
	for i, c := range columns {
		if saidFree[c.Name] && !c.saysFree && (c.role == free || c.role == undecided) {
			columns[i].role = installed
		}
	}
	return columns
}

// ColumnsNamed is ColumnsOf for a header that does not stand in the text, such as "host slots".
func ColumnsNamed(header string) Columns { return ColumnsOf(scan.Line{Text: header}.Words()) }

func nameColumn(headings []scan.Cell) int {
	best, bestRank := -1, len(NameHeadings)
	for i, heading := range headings {
		rank := slices.Index(NameHeadings, table.ParseHeading(heading.Text).Name)
		if rank >= 0 && rank < bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

func (c *column) is(r role, name string) {
	c.role = r
	c.Name = name
}

func classify(heading scan.Cell) column {
	c := column{cell: heading, Heading: table.ParseHeading(heading.Text)}
	switch c.Name {
	case "", "dispatch_window", "run_windows", "comments":
		return c
	case slotsPerUser, sharableGPUs, listedGPUs:
		c.role = free
	case "ngpus_excl_avail", "ngpus_exclusive_avail":
		c.is(free, "gpus")
	case "status", "state":
		c.is(status, "status")
	case "max", "mxj", "total":
		c.is(installed, "slots")
	case "free":
		c.is(free, "slots")
		c.saysFree = true
	case "njobs", "used", "in_use", "inuse", "busy", "allocated":
		c.is(inUse, "slots")
	case "run", "ssusp", "ususp", "rsv":
		c.role = partInUse
	case "server":
		c.role = server
	case "gpu":
		c.is(undecided, "gpus") // or a model, or yes and no
	case "type", "model", "rack", "cu", "switch", "enclosure", "gmodel", cluster.Booleans:
		c.role = attribute
	default:
		c.classifyAmount()
	}
	c.IsSize = c.IsSize || cluster.IsSize(c.Name)
	return c
}

func (c *column) classifyAmount() {
	if strings.HasPrefix(c.Name, ThresholdPrefix) {
		c.role = free
		return
	}
	// avail_zone is no amount of "zone", but avail_mem is one of mem.
	name, found := withoutAffix(c.Name, "free", "avail", "available")
	if found && (!strings.HasPrefix(c.Name, "avail_") || cluster.IsNumber(name)) {
		c.is(free, name)
		c.saysFree = true
		return
	}
	if name, found := withoutAffix(c.Name, "max", "total", "installed"); found {
		c.is(installed, name)
		return
	}
	if name, found := withoutAffix(c.Name, "used", "in_use", "allocated"); found {
		c.is(inUse, name)
		return
	}
	name = resourceName(c.Name)
	switch {
	case strings.HasPrefix(name, "max"):
		c.is(installed, strings.TrimPrefix(name, "max"))
	case cluster.IsNumber(name) || c.IsSize:
		c.is(free, name)
	default:
		c.is(undecided, name)
	}
}

// withoutAffix finds the resource in free_x or x_free.
// Glued on, an affix counts only before a built-in: freemem, but not freezer.
func withoutAffix(name string, affixes ...string) (resource string, found bool) {
	for _, affix := range affixes {
		if rest, ok := strings.CutPrefix(name, affix+"_"); ok {
			return resourceName(rest), true
		}
		if rest, ok := strings.CutSuffix(name, "_"+affix); ok {
			return resourceName(rest), true
		}
		if rest, ok := strings.CutPrefix(name, affix); ok && cluster.IsNumber(resourceName(rest)) {
			return resourceName(rest), true
		}
	}
	return "", false
}

func resourceName(name string) string {
	switch name {
	case "memory", "ram":
		return "mem"
	case "slot":
		return "slots"
	case "idle", "login", "cpu":
		// In a table these are a site's own words, not select's aliases.
		return name
	}
	return cluster.Canonical(name)
}

// NameIndex is the index of the column of host names.
func (cs Columns) NameIndex() int {
	return slices.IndexFunc(cs, func(c column) bool { return c.role == hostName })
}

// Recognised counts the headings, beside the name, that mean something here.
func (cs Columns) Recognised() int {
	count := 0
	for _, c := range cs {
		if c.role != ignored && c.role != hostName && c.role != undecided {
			count++
		}
	}
	return count
}

// EndInList reports whether the last column lists Boolean resources, and so holds any number of words.
func (cs Columns) EndInList() bool { return cs[len(cs)-1].Name == cluster.Booleans }

// AsInstalled takes the column of a resource for the installed amount, whatever its heading says.
func (cs Columns) AsInstalled(resource string) {
	for i := range cs {
		if cs[i].Name == resource && cs[i].role == free {
			cs[i].role = installed
		}
	}
	// Another column may give that already, as ngpus does beside ngpus_physical.
	first := slices.IndexFunc(cs, func(c column) bool { return c.Name == resource && c.role == installed })
	for i := first + 1; i < len(cs); i++ {
		if cs[i].Name == resource && cs[i].role == installed {
			cs[i].role = ignored
		}
	}
}

// Undecided reports whether there are columns of a site's own, which need Decide.
func (cs Columns) Undecided() bool {
	return slices.ContainsFunc(cs, func(c column) bool { return c.role == undecided })
}

// meaning tells a person what a column was taken for, or is "".
func (c *column) meaning() string {
	switch c.role {
	case free:
		if meaning, isRule := ruleMeaning(c.Name); isRule {
			return meaning
		}
		if cluster.IsLoad(c.Name) || cluster.IsStatic(c.Name) {
			return c.Name
		}
		return "free " + c.Name
	case installed:
		return "installed " + c.Name
	case inUse:
		return c.Name + " in use"
	case status, attribute:
		return c.Name
	}
	return ""
}
