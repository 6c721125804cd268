package explain

import (
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

// worded gives a dependence its text. d may be nil.
func worded(d *result.Dependence) *result.Dependence {
	if d != nil {
		d.Text = settings.WhatIf("your site", *d)
	}
	return d
}

func wordedAll(list []result.Dependence) []result.Dependence {
	for i := range list {
		worded(&list[i])
	}
	return list
}

// qualify closes the reason of a never that rests on a guess, so that no one reads the one without the other.
func qualify(reason *result.Reason, unless *result.Dependence) {
	reason.Text += unlessClause(unless)
	if reason.Reply != "" {
		reason.Reply += unlessClause(unless)
	}
}

// unlessClause is what qualify adds.
func unlessClause(unless *result.Dependence) string {
	if unless == nil {
		return ""
	}
	return "; waiting will not help, unless the cluster " + settings.Meaning(unless.Setting, unless.Value)
}
