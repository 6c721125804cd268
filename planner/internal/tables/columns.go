package tables

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// role is what a column means.
type role uint8

const (
	ignored role = iota
	hostName
	status
	free
	installed
	text
	// undecided is a site's own column: its values say whether it is free or text.
	undecided
	// inUse counts slots or another resource in use; running is one part of NJOBS.
	inUse
	running
	server
)

// column is one heading of a table.
type column struct {
	cell
	role role
	name string
	// unit is what a bare number in it means.
	unit amount.Amount
	// explicit is set for "free X", which makes a plain X beside it the installed amount.
	explicit bool
	sized    bool
}

// nameHeadings are in order of preference, for a table that has several.
var nameHeadings = []string{"host_name", "hostname", "host", "node", "name", "node_name", "nodename", "hosts", "nodes"}

// normalised is a heading in lower case with _ for blanks, and the unit it names.
func normalised(heading string) (name string, unit amount.Amount, sized bool) {
	name = strings.ToLower(strings.Trim(heading, " *`'\":#"))
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" _-()[]\r\n\t", r) })
	unit = amount.One
	if n := len(parts); n > 1 {
		last := parts[n-1]
		bracketed := strings.HasSuffix(name, ")") || strings.HasSuffix(name, "]")
		size, isSize := amount.Unit(last)
		switch {
		case isSize && (len(last) > 1 || bracketed):
			parts, unit, sized = parts[:n-1], size, true
		case last == "bytes" || (last == "b" && bracketed):
			parts, unit, sized = parts[:n-1], amount.KB/1024, true
		case last == "%":
			parts, unit = parts[:n-1], amount.One/100
		}
		if n = len(parts); sized && n > 1 && parts[n-1] == "in" {
			parts = parts[:n-1]
		}
	}
	return strings.Join(parts, "_"), unit, sized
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

// affixed finds one of the words before or after a name, as in free_mem or mem_free.
func affixed(name string, affixes ...string) (string, bool) {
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

func classify(heading cell) column {
	c := column{cell: heading}
	c.name, c.unit, c.sized = normalised(heading.text)
	switch c.name {
	case "", "jl/u", "dispatch_window", "run_windows", "comments":
		return c
	case "status", "state":
		c.role, c.name = status, "status"
	case "max", "mxj", "total":
		c.role, c.name = installed, "slots"
	case "free":
		c.role, c.name, c.explicit = free, "slots", true
	case "njobs", "used":
		c.role, c.name = inUse, "slots"
	case "run", "ssusp", "ususp", "rsv":
		c.role = running
	case "server":
		c.role = server
	case "gpu":
		c.role, c.name = undecided, "gpus" // or a model, or yes and no
	case "type", "model", "rack", "cu", "switch", "enclosure", "gmodel", cluster.Booleans:
		c.role = text
	default:
		c.classifyAmount()
	}
	c.sized = c.sized || cluster.IsSize(c.name)
	return c
}

func (c *column) classifyAmount() {
	if name, ok := affixed(c.name, "free", "avail", "available"); ok && (!strings.HasPrefix(c.name, "avail_") || cluster.IsNumber(name)) {
		c.role, c.name, c.explicit = free, name, true
	} else if name, ok := affixed(c.name, "max", "total", "installed"); ok {
		c.role, c.name = installed, name
	} else if name, ok := affixed(c.name, "used"); ok {
		c.role, c.name = inUse, name
	} else if name, ok := strings.CutPrefix(resourceName(c.name), "max"); ok {
		c.role, c.name = installed, name
	} else if c.role, c.name = undecided, resourceName(c.name); cluster.IsNumber(c.name) || c.sized {
		c.role = free
	}
}

// hostColumns reads a header. It gives nil unless one heading names the hosts.
func hostColumns(headings []cell) []column {
	columns := make([]column, len(headings))
	names, best := -1, len(nameHeadings)
	for i, heading := range headings {
		name, _, _ := normalised(heading.text)
		if rank := slices.Index(nameHeadings, name); rank >= 0 && rank < best {
			names, best = i, rank
		}
	}
	if names < 0 {
		return nil
	}
	explicit := map[string]bool{}
	for i, heading := range headings {
		columns[i] = classify(heading)
		explicit[columns[i].name] = explicit[columns[i].name] || columns[i].explicit
	}
	columns[names].role, columns[names].name = hostName, "host"
	for i := range columns {
		if c := &columns[i]; explicit[c.name] && !c.explicit && (c.role == free || c.role == undecided) {
			c.role = installed
		}
	}
	return columns
}

// recognised counts the headings, beside the name, that mean something here.
func recognised(columns []column) (n int) {
	for _, c := range columns {
		if c.role != ignored && c.role != hostName && c.role != undecided {
			n++
		}
	}
	return n
}

// meaning tells a person what a column was taken for.
func (c column) meaning() string {
	switch c.role {
	case free:
		if cluster.IsLoad(c.name) || cluster.IsStatic(c.name) {
			return c.name
		}
		return "free " + c.name
	case installed:
		return "installed " + c.name
	case inUse:
		return c.name + " in use"
	case status, text:
		return c.name
	}
	return ""
}
