package cluster

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// Noun is what people call a resource.
func Noun(resource string) string {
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

// Measure is an amount with its unit, where the resource is clear: 2 GB, 3 GPUs, 4 slots. c may be nil.
func Measure(c *Cluster, resource string, a amount.Amount) string {
	plural := phrase.If(a == amount.One, "", "s")
	switch {
	case c.Size(resource):
		return a.Size()
	case resource == "gpus":
		return a.String() + " GPU" + plural
	case resource == "slots" || resource == "jobs":
		return a.String() + " " + strings.TrimSuffix(resource, "s") + plural
	}
	return a.String() + " " + resource
}

// Quantity is an amount with its unit and resource: 2 GB of memory, 3 GPUs. c may be nil.
func Quantity(c *Cluster, resource string, a amount.Amount) string {
	if c.Size(resource) {
		return a.Size() + " of " + Noun(resource)
	}
	return Measure(c, resource, a)
}
