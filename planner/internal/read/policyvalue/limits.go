package policyvalue

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/policy"
)

// ConsumerKinds is all that a Limit section can name: the dimensions, and hosts.
var ConsumerKinds = append(slices.DeleteFunc(slices.Clone(policy.Dimensions), hasNoKey), policy.Dimension{
	Pooled: "HOSTS", Each: "PER_HOST",
	Consumers: func(rule *policy.LimitRule) *policy.Consumers { return &rule.Hosts },
})

// SetConsumers reads whom a limit covers, if the key is one that says that.
func SetConsumers(rule *policy.LimitRule, key, names string) (known bool) {
	for _, kind := range ConsumerKinds {
		if key == kind.Pooled || key == kind.Each {
			*kind.Consumers(rule) = policy.Consumers{Names: strings.Fields(names), Each: key == kind.Each}
			return true
		}
	}
	return false
}

func hasNoKey(d policy.Dimension) bool { return d.Pooled == "" }
