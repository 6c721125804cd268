package lsfconf

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// harmlessInLimit has the keys of a Limit section that cannot keep a job from starting, but for a cycle.
var harmlessInLimit = []string{"INELIGIBLE", "JOBS_PER_SCHED_CYCLE", "DESCRIPTION"}

// uncheckedInLimit has those that bear on whom the limit binds, in a way that a job does not show.
var uncheckedInLimit = []string{"LIC_PROJECTS", "PER_LIC_PROJECT", "ELIGIBLE_PEND_JOBS"}

// addLimit makes one rule for each resource of a Limit.
func addLimit(r *paste.Reader, e entry) {
	fromFile := !r.Prompt.Ran("blimits") && !r.Prompt.Ran("bresources")
	scope := policy.LimitRule{At: e.at, Unchecked: e.timed, FromFile: fromFile}
	var amounts []field
	for _, f := range e.fields {
		key := strings.ToUpper(f.key)
		switch {
		case !f.isSet() || slices.Contains(harmlessInLimit, key):
		case key == "NAME":
			scope.Name = f.value.Value
		case slices.Contains(uncheckedInLimit, key):
			scope.Unchecked = true
		case key == "RESOURCE":
			amounts = append(amounts, resourcePairs(f)...)
		case !policyvalue.SetConsumers(&scope, key, withoutParentheses(f.value).Value):
			// blimits -c prints a site's own resource as a key.
			amounts = append(amounts, f)
		}
	}
	if amounts == nil && scope.Unchecked {
		amounts = []field{{key: "slots", value: source.Text{Value: "0"}}}
	}
	for _, f := range amounts {
		if rule, holds := limitOn(r, scope, f); holds {
			r.Site.Limits = append(r.Site.Limits, rule)
		}
	}
}

// resourcePairs reads [lic1,4] [ngpus_physical,8].
func resourcePairs(f field) (pairs []field) {
	isBracket := func(c rune) bool { return strings.ContainsRune("[]()", c) }
	for _, pair := range strings.FieldsFunc(f.value.Value, isBracket) {
		name, most, _ := strings.Cut(strings.ReplaceAll(pair, " ", ""), ",")
		if name != "" {
			pairs = append(pairs, field{key: name, value: source.Replacing(f.value.Whole(), most)})
		}
	}
	return pairs
}

func limitOn(r *paste.Reader, rule policy.LimitRule, f field) (_ policy.LimitRule, holds bool) {
	text := f.value.Value
	rule.Resource = cluster.Canonical(f.key)
	if rule.Resource == "slots_per_processor" || (rule.Resource == "slots" && text == "!") {
		rule.Resource = "slots"
		rule.PerProcessor = true
		text = strings.Replace(text, "!", "1", 1)
	}
	text, rule.Percent = strings.CutSuffix(text, "%")
	var ok bool
	rule.Amount, rule.Bare, ok = policyvalue.Amount(text)
	switch {
	case !ok:
		r.Report.Invalid(f.value.Whole(), remarks.Section,
			"%s is not an amount, and %s is no other key of a Limit section.",
			phrase.Quote(f.value.Value), phrase.Clip(f.key))
		return rule, false
	case (rule.Percent || rule.PerProcessor) && !rule.Hosts.Each:
		r.Report.Warn(f.value.Whole(), remarks.Section,
			"An amount for each host or CPU needs PER_HOST, so LSF ignores this limit.")
		return rule, false
	}
	rule.Bare = rule.Bare && !rule.Percent
	return rule, true
}
