package policyvalue

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// parameters says what each key of lsb.params or lsf.conf that bears on a start does to a policy.
var parameters = map[string]func(p *policy.Policy, given paste.Parameter){
	"DEFAULT_QUEUE":       func(p *policy.Policy, given paste.Parameter) { p.DefaultQueue = given.Value },
	"DEFAULT_APPLICATION": func(p *policy.Policy, given paste.Parameter) { p.DefaultApplication = given.Value },
	"MAX_JOB_ARRAY_SIZE": func(p *policy.Policy, given paste.Parameter) {
		p.MaxArraySize, _ = strconv.Atoi(given.Value)
	},
	"RESOURCE_RESERVE_PER_TASK": switching("reserve", "task", "host"),
	"RESOURCE_RESERVE_PER_SLOT": switching("reserve", "task", "host"),
	"SCHED_PER_JOB_SORT":        switching("per-job-sort", "on", "off"),
	"LSF_UNIT_FOR_LIMITS":       setUnit,
	"ENFORCE_ONE_UG_LIMITS": func(p *policy.Policy, given paste.Parameter) {
		if IsYes(given.Value) {
			p.NotChecked = append(p.NotChecked, given.Key)
		}
	},
}

// ParameterKeys lists the keys that are read.
var ParameterKeys = slices.Sorted(maps.Keys(parameters))

// ApplyParameter sets what a parameter means. One without a value is not set.
func ApplyParameter(p *policy.Policy, given paste.Parameter) {
	if given.Value != "" && given.Value != "-" {
		parameters[given.Key](p, given)
	}
}

// IsYes reads a switch of LSF's.
func IsYes(value string) bool {
	return slices.Contains([]string{"y", "yes", "true", "1"}, strings.ToLower(value))
}

func choose(p *policy.Policy, setting, value string, at source.Range) {
	p.Settings = append(p.Settings, settings.Choice{Name: setting, Value: value, NameAt: at, ValueAt: at, FromCluster: true})
}

func switching(setting, on, off string) func(*policy.Policy, paste.Parameter) {
	return func(p *policy.Policy, given paste.Parameter) {
		choose(p, setting, phrase.If(IsYes(given.Value), on, off), given.At)
	}
}

func setUnit(p *policy.Policy, given paste.Parameter) {
	unit := strings.TrimSuffix(strings.ToUpper(given.Value), "B") + "B"
	if slices.Contains([]string{"KB", "MB", "GB", "TB"}, unit) {
		choose(p, "unit", unit, given.At)
	} else {
		p.NotChecked = append(p.NotChecked, given.Key)
	}
}
