package policyvalue

import (
	"maps"
	"slices"
	"strconv"
	"strings"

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
	"SECURE_JOB_INFO_LEVEL":     func(p *policy.Policy, given paste.Parameter) { p.HidesJobs = given.Value != "0" },
	"ENFORCE_ONE_UG_LIMITS": func(p *policy.Policy, given paste.Parameter) {
		if IsYes(given.Value) {
			p.NotChecked = append(p.NotChecked, given.Key)
		}
	},
}

// orderKeys decide who goes first, and how long a job runs. They are kept in a capture, and hold no job back.
var orderKeys = strings.Fields(`ABS_RUNLIMIT DEFAULT_HOST_SPEC MAX_USER_PRIORITY JOB_PRIORITY_OVER_TIME JOB_DEP_LAST_SUB
	MBD_SLEEP_TIME ALLOCATION_PLANNER`)

// ParameterKeys lists the keys that are read.
var ParameterKeys = slices.Concat(slices.Sorted(maps.Keys(parameters)), orderKeys, factorKeys)

// BearsOnAStart reports a parameter that can change whether a job fits.
func BearsOnAStart(key string) bool { return parameters[key] != nil }

// ApplyParameter sets what a parameter means. One without a value is not set.
func ApplyParameter(p *policy.Policy, given paste.Parameter) {
	switch apply := parameters[given.Key]; {
	case given.Value == "" || given.Value == "-":
	case apply != nil:
		apply(p, given)
	default:
		applyOrderParameter(p, given)
	}
}

// IsYes reads a switch of LSF's.
func IsYes(value string) bool {
	return slices.Contains([]string{"y", "yes", "true", "1"}, strings.ToLower(value))
}

func choose(p *policy.Policy, setting, value string, at source.Range) {
	choice := settings.Choice{Name: setting, Value: value, NameAt: at, ValueAt: at, FromCluster: true}
	p.Settings = append(p.Settings, choice)
}

func switching(setting, on, off string) func(*policy.Policy, paste.Parameter) {
	return func(p *policy.Policy, given paste.Parameter) {
		chosen := off
		if IsYes(given.Value) {
			chosen = on
		}
		choose(p, setting, chosen, given.At)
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
