package policyvalue

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/policy"
)

// ConsumerKeys gives the two keys of a Limit section for each kind of consumer: pooled, and one by one.
var ConsumerKeys = []struct {
	Pooled, Each string
	Of           func(rule *policy.LimitRule) *policy.Consumers
}{
	{"USERS", "PER_USER", func(rule *policy.LimitRule) *policy.Consumers { return &rule.Users }},
	{"QUEUES", "PER_QUEUE", func(rule *policy.LimitRule) *policy.Consumers { return &rule.Queues }},
	{"HOSTS", "PER_HOST", func(rule *policy.LimitRule) *policy.Consumers { return &rule.Hosts }},
	{"PROJECTS", "PER_PROJECT", func(rule *policy.LimitRule) *policy.Consumers { return &rule.Projects }},
	{"APPS", "PER_APP", func(rule *policy.LimitRule) *policy.Consumers { return &rule.Applications }},
}

// SetConsumers reads whom a limit covers, if the key is one that says that.
func SetConsumers(rule *policy.LimitRule, key, names string) (known bool) {
	for _, kind := range ConsumerKeys {
		if key == kind.Pooled || key == kind.Each {
			*kind.Of(rule) = policy.Consumers{Names: strings.Fields(names), Each: key == kind.Each}
			return true
		}
	}
	return false
}
