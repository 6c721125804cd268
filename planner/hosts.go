package planner

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// captureCommand prints all that the planner can use of an LSF cluster.
const captureCommand = "bhosts -X -w; lshosts -w; lsload -l; bhosts -X -l; bhosts -s; bhosts -gpu; bmgroup -w"

// Hosts shows how the host text was read, host by host.
func (s *Snapshot) Hosts() result.Hosts { return s.SomeHosts(0, cluster.MaxHosts) }

// SomeHosts is Hosts with at most count listed, from the index first on. A
// million hosts listed at once take most of a gigabyte.
func (s *Snapshot) SomeHosts(first, count int) result.Hosts {
	read := result.Hosts{Hosts: []result.Host{}, Table: s.table(), Diagnostics: s.withOwn(nil)}
	c := s.cluster
	if c == nil {
		return read
	}
	resources, attributes := c.ResourceNames(), cluster.SortedKeys(c.Attributes)
	for index := max(0, first); index < c.Len() && len(read.Hosts) < count; index++ {
		host := result.Host{Name: c.Names[index], Usable: c.States[index] == cluster.Open, Free: map[string]float64{}, Total: map[string]float64{}, Attributes: map[string]string{}}
		host.Status, _ = c.Status.At(index)
		for _, resource := range resources {
			if free := c.Resources[resource].FreeAt(index); free.Known() {
				host.Free[resource] = free.Float()
			}
			if total := c.Resources[resource].TotalAt(index); total.Known() {
				host.Total[resource] = total.Float()
			}
		}
		for _, attribute := range attributes {
			if value, known := c.Attributes[attribute].At(index); known {
				host.Attributes[attribute] = value
			}
		}
		read.Hosts = append(read.Hosts, host)
	}
	for _, pool := range c.Pools {
		shown := result.Pool{Name: pool.Name, Free: pool.Free.Float()}
		for _, host := range pool.Hosts {
			shown.Hosts = append(shown.Hosts, c.Names[host])
		}
		read.Pools = append(read.Pools, shown)
	}
	return read
}

func (s *Snapshot) table() result.Table {
	table := result.Table{Summary: "No hosts were read.", Capture: captureCommand}
	texts := s.textsWith("")
	for _, found := range s.paste.Sources {
		table.Sources = append(table.Sources, fmt.Sprintf("Line %d: %s.", texts.Locate(found.At).Line, found.Text))
	}
	c := s.cluster
	if c == nil {
		return table
	}
	open, free := 0, amount.Of(0)
	for host, state := range c.States {
		if state == cluster.Open {
			open, free = open+1, free+c.Slots().FreeAt(host)
		}
	}
	table.Summary, table.Partial = phrase.Count(c.Len(), "host")+phrase.If(open < c.Len(), ", "+phrase.Number(open)+" usable", ""), c.Partial
	if free.Known() {
		table.Summary += ", with " + free.String() + phrase.If(free == amount.One, " free slot", " free slots")
	}
	table.Summary += phrase.If(c.Partial, ". The table is partial.", ".")
	for _, fact := range []struct {
		name  string
		known func(*cluster.Resource, int) amount.Amount
		of    string
	}{
		{"free slots", (*cluster.Resource).FreeAt, "slots"}, {"installed slots", (*cluster.Resource).TotalAt, "slots"},
		{"free memory", (*cluster.Resource).FreeAt, "mem"}, {"installed memory", (*cluster.Resource).TotalAt, "mem"},
	} {
		for host, r := 0, c.Resources[fact.of]; host < c.Len() && !slices.Contains(table.Missing, fact.name); host++ {
			if c.States[host] <= cluster.Full && !fact.known(r, host).Known() {
				table.Missing = append(table.Missing, fact.name)
			}
		}
	}
	if c.Attributes["type"] == nil {
		table.Missing = append(table.Missing, "host types")
	}
	return table
}
