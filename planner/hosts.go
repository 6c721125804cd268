package planner

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Hosts shows how the host text was read, host by host.
func (s *Snapshot) Hosts() result.Hosts { return s.SomeHosts(0, cluster.MaxHosts) }

// SomeHosts is Hosts with at most count listed, from the index first on. A
// million hosts listed at once take most of a gigabyte.
func (s *Snapshot) SomeHosts(first, count int) result.Hosts {
	shown := result.Hosts{Hosts: []result.Host{}, Table: s.table(), Diagnostics: s.withOwn(nil)}
	c := s.site.Cluster
	if c == nil {
		return shown
	}
	for index := max(0, first); index < c.Len() && len(shown.Hosts) < count; index++ {
		shown.Hosts = append(shown.Hosts, showHost(c, index))
	}
	for _, pool := range c.Pools {
		shown.Pools = append(shown.Pools, showPool(c, pool))
	}
	return shown
}

// HostCount counts the hosts that were read.
func (s *Snapshot) HostCount() int {
	if s.site.Cluster == nil {
		return 0
	}
	return s.site.Cluster.Len()
}

func showHost(c *cluster.Cluster, index int) result.Host {
	host := result.Host{
		Name:       c.Names[index],
		Usable:     c.States[index] == cluster.Open,
		Free:       map[string]float64{},
		Total:      map[string]float64{},
		Attributes: map[string]string{},
	}
	host.Status, _ = c.Status.At(index)
	for name, resource := range c.Resources {
		if free := resource.FreeAt(index); free.Known() {
			host.Free[name] = free.Float()
		}
		if total := resource.TotalAt(index); total.Known() {
			host.Total[name] = total.Float()
		}
	}
	for name, attribute := range c.Attributes {
		if value, known := attribute.At(index); known {
			host.Attributes[name] = value
		}
	}
	return host
}

func showPool(c *cluster.Cluster, pool cluster.Pool) result.Pool {
	shown := result.Pool{Name: pool.Name, Free: pool.Free.Float()}
	for _, host := range pool.Hosts {
		shown.Hosts = append(shown.Hosts, c.Names[host])
	}
	return shown
}

func (s *Snapshot) table() result.Table {
	table := result.Table{Summary: "No hosts were read.", Capture: read.CaptureLine}
	table.Cluster, table.Captured, table.Date = s.pasted.Name, s.pasted.Captured, s.pasted.Date
	texts := &s.texts
	table.Blocks = s.blocks(texts)
	for _, block := range table.Blocks {
		if block.Format != "" && (block.Input == "hosts" || block.Input == "cluster") {
			table.Sources = append(table.Sources, fmt.Sprintf("Line %d: %s.", block.Line, block.Text))
		}
	}
	if s.site.Cluster != nil {
		table.Summary = hostsSummary(s.site.Cluster)
		table.Missing = missingFacts(s.site.Cluster)
		table.Partial = s.site.Cluster.Partial
	}
	return table
}

// blocks lists the first few hundred, those of the job text first.
func (s *Snapshot) blocks(texts *source.Texts) (list []result.Block) {
	const most = 400
	isOfJob := func(block *read.Block) bool { return block.First.Input == source.Job }
	blocks := s.pasted.Blocks
	if first := slices.IndexFunc(blocks, isOfJob); first >= 0 {
		blocks = slices.Concat(blocks[first:], blocks[:first])
	}
	for _, block := range blocks[:min(len(blocks), most)] {
		shown := result.Block{Position: texts.Locate(block.First), Text: block.Summary}
		if block.IsRead() {
			shown.Format = block.Format.Name
		} else {
			whole := texts.Locate(block.Whole)
			shown.Text = phrase.Count(whole.EndLine-whole.Line+1, "line") +
				" passed over, from " + phrase.Quote(block.Summary)
		}
		list = append(list, shown)
	}
	return list
}

// hostsSummary gives a sentence such as "6 hosts, 5 usable, with 22 free slots."
func hostsSummary(c *cluster.Cluster) string {
	usable := 0
	free := amount.Of(0)
	slots := c.Slots()
	for host, state := range c.States {
		if state == cluster.Open {
			usable++
			free += slots.FreeAt(host)
		}
	}
	summary := phrase.Count(c.Len(), "host")
	if usable < c.Len() {
		summary += ", " + phrase.Number(usable) + " usable"
	}
	if free.Known() {
		summary += ", with " + free.String() + phrase.If(free == amount.One, " free slot", " free slots")
	}
	if c.Partial {
		return summary + ". The table is partial."
	}
	return summary + "."
}

// missingFacts names the common facts that some open or full host lacks.
func missingFacts(c *cluster.Cluster) []string {
	var missing []string
	check := func(fact string, amountOn func(host int) amount.Amount) {
		for host, state := range c.States {
			if state <= cluster.Full && !amountOn(host).Known() {
				missing = append(missing, fact)
				return
			}
		}
	}
	check("free slots", c.Slots().FreeAt)
	check("installed slots", c.Slots().TotalAt)
	check("free memory", c.Resources["mem"].FreeAt)
	check("installed memory", c.Resources["mem"].TotalAt)
	if c.Attributes["type"] == nil {
		missing = append(missing, "host types")
	}
	return missing
}

// Format describes one kind of text that can be pasted.
type Format struct {
	Name string
	// Command prints it, and is empty for what people write. Gives is what is learnt from it.
	Command, Gives string
}

// Formats lists all that can be pasted.
func Formats() (list []Format) {
	for _, format := range read.Formats() {
		if format.Gives != "" {
			list = append(list, Format{Name: format.Name, Command: format.Command, Gives: format.Gives})
		}
	}
	return list
}
