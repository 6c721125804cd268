package hosttable

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// Columns that give a rule of a host, and no resource.
// They are joined as resources are, and then moved to their own places.
const (
	slotsPerUser = "jl/u"
	// sharableGPUs are those that a job which shares may use.
	// listedGPUs are all that bhosts -gpu lists, which hides that.
	sharableGPUs = "ngpus_shared_avail"
	listedGPUs   = "ngpus_listed"
	// ThresholdPrefix stands before the name of a resource, as in loadsched_mem.
	ThresholdPrefix = "loadsched_"
)

func ruleMeaning(name string) (meaning string, isRule bool) {
	switch {
	case name == slotsPerUser:
		return "slots for each user", true
	case name == sharableGPUs:
		return "GPUs to share", true
	case strings.HasPrefix(name, ThresholdPrefix):
		return "load thresholds", true
	}
	return "", name == listedGPUs
}

func moveRules(c *cluster.Cluster) {
	for _, name := range c.ResourceNames() {
		if _, isRule := ruleMeaning(name); !isRule {
			continue
		}
		column := c.Resources[name].Free
		delete(c.Resources, name)
		resource, isThreshold := strings.CutPrefix(name, ThresholdPrefix)
		switch {
		case !slices.ContainsFunc(column, amount.Amount.Known):
		case isThreshold:
			if c.Thresholds == nil {
				c.Thresholds = map[string][]amount.Amount{}
			}
			c.Thresholds[cluster.Canonical(resource)] = column
		case name == slotsPerUser:
			c.SlotsPerUser = column
		case !c.SharingKnown:
			c.SharedGPUs = column
			c.SharingKnown = name == sharableGPUs
		}
	}
}

// RuleColumns gives a cluster's rules back as columns, by their headings.
func RuleColumns(c *cluster.Cluster) map[string][]amount.Amount {
	columns := map[string][]amount.Amount{}
	if c.SlotsPerUser != nil {
		columns[slotsPerUser] = c.SlotsPerUser
	}
	if c.SharedGPUs != nil {
		if c.SharingKnown {
			columns[sharableGPUs] = c.SharedGPUs
		} else {
			columns[listedGPUs] = c.SharedGPUs
		}
	}
	for resource, column := range c.Thresholds {
		columns[ThresholdPrefix+resource] = column
	}
	return columns
}
