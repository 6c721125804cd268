package explain

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

// otherValue is a setting that the site may have.
type otherValue struct{ setting, value string }

// depends plans again under the site settings that users rarely know. It compares our own
// findings, so for a job that the cluster holds it names a setting under which we would too.
func (q *Inquiry) depends(verdict result.Verdict, j *diagnose.Judgement) (list []result.Dependence) {
	others := q.otherValues()
	if others == nil {
		return nil
	}
	now := result.Dependence{Verdict: verdict, Outlook: phrase.If(verdict == result.Pends, j.Outlook.Kind, "")}
	if j.Decision != nil {
		now.Tasks = j.Decision.Tasks()
	}
	if j.Agreement == result.Adds || j.Agreement == result.Differs {
		now = q.under(*q.Job.Settings)
	}
	for _, other := range others {
		if q.Context.Err() != nil {
			return nil
		}
		dependence := q.under(q.Job.Settings.With(other.setting, other.value))
		// A setting that makes room changes nothing for a job that the cluster holds for another cause.
		if dependence == now || (j.Agreement == result.Adds && dependence.Verdict != result.Pends) {
			continue
		}
		dependence.Setting = other.setting
		dependence.Value = other.value
		if now.Verdict != result.Pends {
			dependence.Outlook = ""
		}
		dependence.Text = settings.WhatIf("your site", dependence)
		list = append(list, dependence)
	}
	return list
}

// under is what becomes of the job under other settings, the cluster's word aside.
func (q *Inquiry) under(other settings.Settings) result.Dependence {
	a := q.Site.Admit(q.Written.WithoutReasons(), &other, q.Lists)
	switch {
	case a.Routes == nil:
		return result.Dependence{Verdict: result.Rejected}
	case q.World == nil:
		return result.Dependence{Verdict: result.Accepted}
	}
	if tasks := q.World.Decide(a.Job, 0).Tasks(); tasks > 0 {
		return result.Dependence{Verdict: result.Fits, Tasks: tasks}
	}
	return result.Dependence{Verdict: result.Pends, Outlook: diagnose.Judge(q.World, a, engine.CountOnly).Outlook.Kind}
}

// otherValues lists the settings that this request is sensitive to.
func (q *Inquiry) otherValues() (others []otherValue) {
	var unsuffixed, bareSize, ptile bool
	for _, choice := range q.Job.Choices {
		for _, t := range choice.Terms {
			for _, need := range t.Needs {
				unsuffixed = unsuffixed || (need.Item.Per == "" && !need.Pooled && !need.Tested)
				bareSize = bareSize || (cluster.IsMemory(need.Resource) && need.Item.Phases[0].Suffix == "")
			}
			bareSize = bareSize || slices.ContainsFunc(t.Query.Clauses, hasBareSize)
			ptile = ptile || t.Layout.Ptile > 0 || t.Span.PtileVaries()
		}
	}
	now := q.Job.Settings.Values
	add := func(sensitive bool, setting, value string) {
		if sensitive && now[setting] != value && !q.Job.Settings.Certain[setting] {
			others = append(others, otherValue{setting, value})
		}
	}
	add(unsuffixed, "reserve", "task")
	add(unsuffixed, "reserve", "host")
	units := []string{"KB", "MB", "GB", "TB"}
	for i, unit := range units {
		step := i - slices.Index(units, now["unit"])
		add(bareSize && step*step == 1, "unit", unit)
	}
	add(ptile, "ptile-range", "any")
	add(ptile, "ptile-range", "multiples")
	add(ptile, "ptile-last", "full")
	add(ptile, "ptile-last", "remainder")
	return others
}

func hasBareSize(clause *resreq.Expr) (bare bool) {
	clause.Walk(func(e *resreq.Expr) { bare = bare || (e.Kind == resreq.KindNumber && e.Number.Suffix == "") })
	mentions := match.Mentions([]*resreq.Expr{clause}, nil)
	return bare && slices.ContainsFunc(mentions, func(m match.Mention) bool { return cluster.IsMemory(m.Name) })
}
