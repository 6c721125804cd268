package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// product shows the arithmetic of a need: 16 × 80 GB = 1,280 GB.
func product(c *cluster.Cluster, need *engine.Need, tasks int) string {
	total := cluster.Measure(c, need.Resource, need.Charge(tasks, 1))
	if need.Per != engine.PerTask || tasks == 1 {
		return total
	}
	return fmt.Sprintf("%s × %s = %s", phrase.Number(tasks), cluster.Measure(c, need.Resource, need.Amount), total)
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
		return fmt.Sprintf("%d, %d, %d, … %d or %d tasks",
			counts.At(0), counts.At(1), counts.At(2), counts.At(size-2), counts.Max())
	default:
		for i := range size {
			items = append(items, strconv.Itoa(counts.At(i)))
		}
	}
	return phrase.List(items, "or") + " tasks"
}

// ofTheTasks is "6 of the 8 tasks".
func ofTheTasks(some, all int) string {
	return phrase.Number(some) + " of the " + phrase.Count(all, "task")
}

// openness is "open ", to go before "host", where some hosts are not.
func openness(c *cluster.Cluster) string {
	if slices.Max(c.States) > cluster.Full {
		return "open "
	}
	return ""
}

// sentence ends a clause as a sentence.
func sentence(clause string) string { return phrase.Capital(strings.TrimSuffix(clause, ".")) + "." }

func names[Index int | int32](c *cluster.Cluster, hosts []Index) []string {
	list := make([]string, len(hosts))
	for i, host := range hosts {
		list[i] = c.Names[host]
	}
	return list
}

func nouns(resources []string) (list []string) {
	for _, resource := range resources {
		list = append(list, cluster.Noun(resource))
	}
	return list
}

// withoutStop is a sentence without its full stop.
func withoutStop(sentence string) string { return strings.TrimSuffix(sentence, ".") }
