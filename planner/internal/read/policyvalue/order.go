package policyvalue

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
)

// This file reads the fields and the parameters that decide who goes first.

// The names of what a site may use, and a forecast does not follow.
const (
	AbsolutePriority = "absolute priority scheduling (APS)"
	Plans            = "plan-based scheduling"
	Preemption       = "preemption"
	ServiceClasses   = "service classes (SLA)"
	GuaranteedPools  = "guaranteed pools"
	Escalation       = "job priority escalation"
	HostPartitions   = "host partitions"
)

// factorKeys are the same in a queue and in lsb.params.
var factorKeys = strings.Fields(`CPU_TIME_FACTOR RUN_TIME_FACTOR RUN_JOB_FACTOR COMMITTED_RUN_TIME_FACTOR HIST_HOURS
	ENABLE_HIST_RUN_TIME`)

// orderFields has the other fields that setOrder reads.
var orderFields = strings.Fields("FAIRSHARE_QUEUES DISPATCH_ORDER BACKFILL APS_PRIORITY PLAN PREEMPTION")

// SetsOrder reports a field of a queue whose value a forecast needs. None holds a command or a path.
func SetsOrder(field string) bool {
	return slices.Contains(orderFields, field) || slices.Contains(factorKeys, field)
}

// setOrder takes an empty value for a word of SCHEDULING POLICIES.
func (r Record) setOrder(field, value string) {
	switch {
	case slices.Contains(factorKeys, field):
		r.Sharing.Factors = append(r.Sharing.Factors, paste.Parameter{Key: field, Value: value})
	case field == "FAIRSHARE_QUEUES":
		r.Sharing.Queues = strings.Fields(value)
	case field == "DISPATCH_ORDER":
		r.Sharing.QueuesFirst = strings.EqualFold(value, "QUEUE")
	case field == "BACKFILL":
		r.Backfill = value == "" || IsYes(value)
	case field == "APS_PRIORITY":
		r.NotSimulated = including(r.NotSimulated, AbsolutePriority)
	case field == "PLAN" && !strings.HasPrefix(strings.ToUpper(value), "N"):
		r.NotSimulated = including(r.NotSimulated, Plans)
	case field == "PREEMPTIVE", field == "PREEMPTION" && strings.Contains(value, "PREEMPTIVE"):
		r.NotSimulated = including(r.NotSimulated, Preemption)
	}
}

func including(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func applyOrderParameter(p *policy.Policy, given paste.Parameter) {
	switch value := firstWord(given.Value); given.Key {
	case "ABS_RUNLIMIT":
		p.AbsoluteRunLimits = IsYes(value)
	case "MAX_USER_PRIORITY":
		p.MaxUserPriority = max(0, wholeOrZero(value))
	case "ALLOCATION_PLANNER":
		if IsYes(value) {
			p.NotSimulated = including(p.NotSimulated, Plans)
		}
	case "JOB_PRIORITY_OVER_TIME":
		if step, _, _ := strings.Cut(value, "/"); wholeOrZero(step) > 0 {
			p.NotSimulated = including(p.NotSimulated, Escalation)
		}
	}
}

// firstWord leaves out the unit that bparams -l may print after a value.
func firstWord(value string) string {
	word, _, _ := strings.Cut(value, " ")
	return word
}

// Factors lays those that some parameters set over others.
func Factors(factors policy.ShareFactors, parameters []paste.Parameter) policy.ShareFactors {
	const mostHours = 1e9
	for _, given := range parameters {
		value := firstWord(given.Value)
		number, isNumber := NonNegative(value)
		switch {
		case given.Key == "ENABLE_HIST_RUN_TIME" && value != "" && value != "-":
			factors.KeepsRunTime = IsYes(value)
		case !isNumber:
		case given.Key == "CPU_TIME_FACTOR":
			factors.CPUTime = number
		case given.Key == "RUN_TIME_FACTOR":
			factors.RunTime = number
		case given.Key == "RUN_JOB_FACTOR":
			factors.RunJob = number
		case given.Key == "COMMITTED_RUN_TIME_FACTOR":
			factors.CommittedRunTime = number
		case given.Key == "HIST_HOURS":
			factors.History = clock.Seconds(min(number, mostHours) * clock.Hour)
		}
	}
	return factors
}
