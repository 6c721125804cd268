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
	table := result.Table{Summary: "No hosts were read.", Capture: read.CaptureLine(), Cluster: s.pasted.Name, Captured: s.pasted.Captured}
	texts := s.locator()
	for _, block := range s.pasted.TakenIn(source.Hosts) {
		line := texts.Locate(block.First).Line
		table.Sources = append(table.Sources, fmt.Sprintf("Line %d: %s.", line, block.Summary))
	}
	table.Blocks = s.blocks(texts)
	if s.site.Cluster != nil {
		table.Summary = hostsSummary(s.site.Cluster)
		table.Missing = missingFacts(s.site.Cluster)
		table.Partial = s.site.Cluster.Partial
	}
	return table
}

// blocks leaves out what the splitter passed over in the job text, as that is the submission.
func (s *Snapshot) blocks(texts *source.Texts) (list []result.Block) {
	const mostPassedOver = 40
	for _, input := range []source.Input{source.Job, source.Hosts, source.Policy, source.Workload} {
		blocks := s.pasted.TakenIn(input)
		if passedOver := s.pasted.PassedOverIn(input); input != source.Job {
			blocks = append(blocks, passedOver[:min(len(passedOver), mostPassedOver)]...)
		}
		slices.SortStableFunc(blocks, func(a, b read.Block) int { return a.First.Start - b.First.Start })
		for _, block := range blocks {
			text := block.Summary
			if block.Format == "" {
				whole := texts.Locate(block.Whole)
				text = phrase.Count(whole.EndLine-whole.Line+1, "line") + " passed over, from " + phrase.Quote(block.Summary)
			}
			list = append(list, result.Block{Position: texts.Locate(block.First), Format: block.Format, Text: text})
		}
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
