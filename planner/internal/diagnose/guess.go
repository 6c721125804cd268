package diagnose

import (
	"context"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

// otherValue is a setting that the site may have.
type otherValue struct{ Setting, Value string }

// otherValues lists the settings that a request is sensitive to, and that the cluster did not print.
func otherValues(of *engine.Prepared) (others []otherValue) {
	var unsuffixed, bareSize, ptile bool
	for _, choice := range of.Choices {
		for _, t := range choice.Terms {
			for _, need := range t.Needs {
				unsuffixed = unsuffixed || (need.Item.Per == "" && !need.Pooled && !need.Tested)
				bareSize = bareSize || (cluster.IsMemory(need.Resource) && need.Item.Phases[0].Suffix == "")
			}
			bareSize = bareSize || slices.ContainsFunc(t.Query.Clauses, hasBareSize)
			ptile = ptile || t.Layout.Ptile > 0 || t.Span.PtileVaries()
		}
	}
	now := of.Settings.Values
	add := func(sensitive bool, setting, value string) {
		if sensitive && now[setting] != value && !of.Settings.Certain[setting] {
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

// Retrial judges a job again, under other values of the settings.
type Retrial struct {
	Site *engine.Site
	// World is nil without hosts.
	World   *engine.World
	Lists   match.Lists
	Written *job.Job
	// Job is the job as it was admitted, and Judged what was found of it.
	Job    *engine.Prepared
	Judged *Judgement
}

// Overturning finds a value of unit or reserve that would overturn a never, where nothing gives the site's own.
// It is nil for any other outlook. Its text is left to explain.
func (r Retrial) Overturning() *result.Dependence {
	if r.Judged.Outlook.Kind != result.Never || !r.Job.HasRequest() {
		return nil
	}
	for _, other := range otherValues(r.Job) {
		isGuessed := (other.Setting == "unit" || other.Setting == "reserve") && !r.Job.Settings.Chosen[other.Setting]
		if !isGuessed {
			continue
		}
		admitted, again := r.under(other)
		if again == nil || again.Outlook.Kind == result.Never || r.contradicts(again) {
			continue
		}
		found := &result.Dependence{Setting: other.Setting, Value: other.Value, Verdict: again.Verdict(admitted)}
		found.Outlook = again.Outlook.Kind
		if found.Verdict == result.Fits {
			found.Tasks = again.Decision.Tasks()
		}
		return found
	}
	return nil
}

// rulesOut reports a value under which the cluster would not have given the reason that it gave.
func (r Retrial) rulesOut(other otherValue) bool {
	if r.Judged.Agreement != result.Agrees {
		return false
	}
	_, again := r.under(other)
	return again == nil || r.contradicts(again)
}

func (r Retrial) contradicts(again *Judgement) bool {
	return r.Judged.Agreement == result.Agrees && again.Agreement != result.Agrees
}

// under gives nil for a job that would be refused.
func (r Retrial) under(other otherValue) (*engine.Prepared, *Judgement) {
	settings := r.Job.Settings.With(other.Setting, other.Value)
	a := r.Site.Admit(r.Written, &settings, r.Lists)
	if a.Routes == nil {
		return nil, nil
	}
	return a.Job, Judge(r.World, a, engine.CountOnly)
}

// Dependences plans again under the site settings that users rarely know. It compares our own
// findings, so for a job that the cluster holds it names a setting under which we would too.
func (r Retrial) Dependences(ctx context.Context, verdict result.Verdict) (list []result.Dependence) {
	others := otherValues(r.Job)
	if others == nil {
		return nil
	}
	j := r.Judged
	now := result.Dependence{Verdict: verdict}
	if verdict == result.Pends {
		now.Outlook = j.Outlook.Kind
	}
	if j.Decision != nil {
		now.Tasks = j.Decision.Tasks()
	}
	if j.IsUnconfirmed() {
		now = r.ownFinding(*r.Job.Settings)
	}
	for _, other := range others {
		if ctx.Err() != nil {
			return nil
		}
		dependence := r.ownFinding(r.Job.Settings.With(other.Setting, other.Value))
		// A setting that makes room changes nothing for a job that the cluster holds for another cause.
		if dependence == now ||
			(j.Agreement == result.Adds && dependence.Verdict != result.Pends) || r.rulesOut(other) {
			continue
		}
		dependence.Setting = other.Setting
		dependence.Value = other.Value
		if now.Verdict != result.Pends {
			dependence.Outlook = ""
		}
		list = append(list, dependence)
	}
	return list
}

// ownFinding is what becomes of the job under other settings, the cluster's word aside.
func (r Retrial) ownFinding(other settings.Settings) result.Dependence {
	a := r.Site.Admit(r.Written.WithoutReasons(), &other, r.Lists)
	switch {
	case a.Routes == nil:
		return result.Dependence{Verdict: result.Rejected}
	case r.World == nil:
		return result.Dependence{Verdict: result.Accepted}
	}
	if tasks := r.World.Decide(a.Job, 0).Tasks(); tasks > 0 {
		return result.Dependence{Verdict: result.Fits, Tasks: tasks}
	}
	return result.Dependence{Verdict: result.Pends, Outlook: Judge(r.World, a, engine.CountOnly).Outlook.Kind}
}
