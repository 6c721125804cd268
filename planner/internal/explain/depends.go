package explain

import (
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

// depends plans again under the site settings that users rarely know. It compares our own
// findings, so for a job that the cluster holds it names a setting under which we would too.
func (q *Inquiry) depends(verdict result.Verdict, j *diagnose.Judgement) (list []result.Dependence) {
	others := diagnose.OtherValues(q.Job)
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
		dependence := q.under(q.Job.Settings.With(other.Setting, other.Value))
		// A setting that makes room changes nothing for a job that the cluster holds for another cause.
		if dependence == now || (j.Agreement == result.Adds && dependence.Verdict != result.Pends) {
			continue
		}
		if q.retrial(j).RulesOut(other) {
			continue
		}
		dependence.Setting = other.Setting
		dependence.Value = other.Value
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

func (q *Inquiry) retrial(j *diagnose.Judgement) diagnose.Retrial {
	return diagnose.Retrial{Site: q.Site, World: q.World, Lists: q.Lists, Written: q.Written, Job: q.Job, Judged: j}
}

// Unless is the value of a guessed setting that would overturn a never, or nil.
func Unless(r diagnose.Retrial) *result.Dependence {
	found := r.Overturning()
	if found != nil {
		found.Text = settings.WhatIf("your site", *found)
	}
	return found
}

// Qualify closes the reason of a never that rests on a guess, so that no one reads the one without the other.
func Qualify(reason *result.Reason, unless *result.Dependence) {
	reason.Text += UnlessClause(unless)
	if reason.Reply != "" {
		reason.Reply += UnlessClause(unless)
	}
}

// UnlessClause is what Qualify adds.
func UnlessClause(unless *result.Dependence) string {
	if unless == nil {
		return ""
	}
	return "; waiting will not help, unless the cluster " + settings.Meaning(unless.Setting, unless.Value)
}
