package explain

import (
	"fmt"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// noun is what people call a resource.
func noun(resource string) string {
	switch resource {
	case "mem":
		return "memory"
	case "swp":
		return "swap"
	case "tmp":
		return "temporary space"
	case "gpus":
		return "GPUs"
	case "r15s", "r1m", "r15m":
		return "load (" + resource + ")"
	case "gmem":
		return "GPU memory"
	}
	return resource
}

// measure is an amount with its unit, where the resource is clear: 2 GB, 3 GPUs, 4 slots.
func measure(c *cluster.Cluster, resource string, a amount.Amount) string {
	plural := phrase.If(a == amount.One, "", "s")
	switch {
	case c.Size(resource):
		return a.Size()
	case resource == "gpus":
		return a.String() + " GPU" + plural
	case resource == "slots":
		return a.String() + " slot" + plural
	}
	return a.String() + " " + resource
}

// quantity is an amount with its unit and resource: 2 GB of memory, 3 GPUs.
func quantity(c *cluster.Cluster, resource string, a amount.Amount) string {
	if c.Size(resource) {
		return a.Size() + " of " + noun(resource)
	}
	return measure(c, resource, a)
}

// product shows the arithmetic of a need: 16 × 80 GB = 1,280 GB.
func product(c *cluster.Cluster, need *engine.Need, tasks int) string {
	total := measure(c, need.Resource, need.Charge(tasks, 1))
	if need.Per != engine.PerTask || tasks == 1 {
		return total
	}
	return fmt.Sprintf("%s × %s = %s", phrase.Number(tasks), measure(c, need.Resource, need.Amount), total)
}

// freeSlots is "4 free slots", or "4 slots" on idle hosts.
func freeSlots(c *cluster.Cluster, n int) string {
	if c.Idle {
		return phrase.Count(n, "slot")
	}
	return phrase.Count(n, "free slot")
}

// free is " free", or nothing on idle hosts.
func free(c *cluster.Cluster) string {
	if c.Idle {
		return ""
	}
	return " free"
}

// hostsHave is "no host has", "only 1 host has" or "only 3 hosts have".
func hostsHave(n int) string {
	if n == 0 {
		return "no host has"
	}
	return "only " + phrase.Count(n, "host") + phrase.Agree(n, " has", " have")
}

// countsText is "4 tasks", "4 to 16 tasks" or "4, 8, 12 or 14 tasks".
func countsText(counts place.Counts) string {
	var items []string
	switch size := counts.Len(); {
	case size == 1:
		return phrase.Count(counts.Min(), "task")
	case size > 2 && counts.Max()-counts.Min() == size-1:
		return phrase.Number(counts.Min()) + " to " + phrase.Count(counts.Max(), "task")
	case size > 6:
		items = []string{strconv.Itoa(counts.At(0)), strconv.Itoa(counts.At(1)), strconv.Itoa(counts.At(2)) + ", … " + strconv.Itoa(counts.At(size-2)), strconv.Itoa(counts.Max())}
	default:
		for i := range size {
			items = append(items, strconv.Itoa(counts.At(i)))
		}
	}
	return phrase.List(items, "or") + " tasks"
}

func names(c *cluster.Cluster, hosts []int32) []string {
	list := make([]string, len(hosts))
	for i, host := range hosts {
		list[i] = c.Names[host]
	}
	return list
}
