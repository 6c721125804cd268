package policyfile

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"go.yaml.in/yaml/v3"
)

func (f *File) limit(entry *yaml.Node) (name string) {
	scope := policy.LimitRule{At: f.at(entry)}
	var amounts []policy.LimitRule
	known := keys{
		"name": func(n *yaml.Node) { scope.Name = f.word(n) },
		"resources": func(n *yaml.Node) {
			f.pairs(n, "resources", func(key, value *yaml.Node) {
				amounts = append(amounts, f.limitOn(f.word(key), value))
			})
		},
	}
	for _, resource := range []string{"slots", "jobs", "mem", "gpus"} {
		known[resource] = func(n *yaml.Node) { amounts = append(amounts, f.limitOn(resource, n)) }
	}
	for _, kind := range policyvalue.ConsumerKinds {
		for _, key := range []string{kind.Pooled, kind.Each} {
			known[strings.ToLower(key)] = func(n *yaml.Node) {
				if kind.Consumers(&scope).Names != nil {
					f.invalid(n, "A limit has %s or %s, not both.",
						strings.ToLower(kind.Pooled), strings.ToLower(kind.Each))
				}
				*kind.Consumers(&scope) = policy.Consumers{Names: f.words(n), Each: key == kind.Each}
			}
		}
	}
	f.fields(entry, "a limit", known)
	if amounts == nil && entry.Kind == yaml.MappingNode {
		f.invalid(entry, "This limit has no amount. Give it slots, jobs, mem, gpus or resources.")
	}
	for _, limited := range amounts {
		if limited.Percent && !scope.Hosts.Each {
			f.report.Invalid(limited.At, remarks.Policy,
				"A percentage is of what each host has, so the limit needs per_host.")
		}
		scope.Resource, scope.Amount, scope.Percent = limited.Resource, limited.Amount, limited.Percent
		f.Policy.LimitRules = append(f.Policy.LimitRules, scope)
	}
	return scope.Name
}

// limitOn reads an amount. A bare size is in MB, as it is in a share.
func (f *File) limitOn(name string, n *yaml.Node) policy.LimitRule {
	resource := cluster.Canonical(name)
	readAs := resource
	if cluster.IsSize(resource) {
		readAs = "mem"
	}
	share, ok := parseShare(n.Value, readAs)
	if !ok {
		f.invalid(n, "%s is not an amount of %s.", phrase.Quote(n.Value), phrase.Clip(name))
	}
	return policy.LimitRule{Resource: resource, Amount: share.Value, Percent: share.Percent, At: f.at(n)}
}
