package policy

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
)

// jobGroupColumn is the Column of a job group's limit.
const jobGroupColumn = "JLIMIT"

// OfJobGroup reports whether the rule is the limit of a job group.
func (rule *LimitRule) OfJobGroup() bool { return rule.JobGroups.Names != nil }

// withParents lists a job group and those above it, whose limits bind its jobs too: /a/b and /a.
func withParents(group string) (paths []string) {
	for end := len(strings.TrimSuffix(group, "/")); end > 0; end = strings.LastIndexByte(group[:end], '/') {
		paths = append(paths, group[:end])
	}
	return paths
}

// admitJobGroup names -g as not checked, unless every limit on the group is known.
func (p *Policy) admitJobGroup(e *Effective) {
	isUnlisted := func(path string) bool { return !p.JobGroups[path] }
	if !p.Lists.JobGroups && slices.ContainsFunc(withParents(e.JobGroup), isUnlisted) {
		e.Gaps = e.Gaps.With(job.NotEvaluated, "-g")
	}
}

func (l *Limits) ofJobGroup(group string) (limits []*Limit) {
	for _, path := range withParents(group) {
		limits = append(limits, l.byJobGroup[path]...)
	}
	return limits
}
