package report

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Hosts shows how a host text was read.
func Hosts(h result.Hosts, in planner.Input, style Style) string {
	p := &page{Style: style, tellsReading: true}
	p.colored(bold, "%s", h.Summary)
	for _, block := range h.Blocks {
		p.line("Line %d: %s.", block.Line, block.Text)
	}
	if len(h.Hosts) > 0 {
		p.blank()
		p.table("", hostRows(h.Hosts))
		p.blank()
		p.line("Amounts are free/installed, and ? is unknown.")
	}
	for _, pool := range h.Pools {
		sharers := "all hosts"
		if pool.Hosts != nil {
			sharers = phrase.Some(pool.Hosts, 6)
		}
		p.line("Pool %s: %s left, for %s.", pool.Name, amountText(pool.Name, pool.Free), sharers)
	}
	if h.Missing != nil {
		p.line("Missing: %s. On LSF, this captures everything:", phrase.List(h.Missing, "and"))
		p.line("  %s", h.Capture)
	}
	p.diagnostics(h.Diagnostics, in)
	return p.out.String()
}

func hostRows(hosts []result.Host) [][]string {
	resources, attributes := columnsOf(hosts)
	header := slices.Concat([]string{"host", "status"}, resources, attributes)
	rows := [][]string{header}
	for _, host := range hosts {
		row := []string{host.Name, host.Status}
		for _, name := range resources {
			row = append(row, freeOfTotal(host, name))
		}
		for _, name := range attributes {
			row = append(row, cmp.Or(host.Attributes[name], "-"))
		}
		rows = append(rows, row)
	}
	return rows
}

// columnsOf lists what any host has, by name, with slots first.
func columnsOf(hosts []result.Host) (resources, attributes []string) {
	numbers := map[string]bool{}
	texts := map[string]bool{}
	for _, host := range hosts {
		for name := range host.Free {
			numbers[name] = true
		}
		for name := range host.Total {
			numbers[name] = true
		}
		for name := range host.Attributes {
			texts[name] = true
		}
	}
	delete(numbers, "slots")
	resources = append([]string{"slots"}, cluster.SortedKeys(numbers)...)
	return resources, cluster.SortedKeys(texts)
}

func freeOfTotal(host result.Host, name string) string {
	text := "?"
	if free, known := host.Free[name]; known {
		text = amountText(name, free)
	}
	if total, known := host.Total[name]; known {
		text += "/" + amountText(name, total)
	}
	return text
}

func amountText(resource string, value float64) string {
	a := amount.Scaled(value, amount.One)
	if cluster.IsSize(resource) {
		return a.Size()
	}
	return a.String()
}
