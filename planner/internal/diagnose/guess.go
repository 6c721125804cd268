package diagnose

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// OtherValue is a setting that the site may have.
type OtherValue struct{ Setting, Value string }

// OtherValues lists the settings that a request is sensitive to, and that the cluster did not print.
func OtherValues(of *engine.Job) (others []OtherValue) {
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
			others = append(others, OtherValue{setting, value})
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
	Job    *engine.Job
	Judged *Judgement
}

// Overturning finds a value of unit or reserve that would overturn a never, where nothing gives the site's own.
// It is nil for any other outlook. Its text is left to explain.
func (r Retrial) Overturning() *result.Dependence {
	if r.Judged.Outlook.Kind != result.Never || !r.Job.HasRequest() {
		return nil
	}
	for _, other := range OtherValues(r.Job) {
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

// RulesOut reports a value under which the cluster would not have given the reason that it gave.
func (r Retrial) RulesOut(other OtherValue) bool {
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
func (r Retrial) under(other OtherValue) (*engine.Job, *Judgement) {
	settings := r.Job.Settings.With(other.Setting, other.Value)
	a := r.Site.Admit(r.Written, &settings, r.Lists)
	if a.Routes == nil {
		return nil, nil
	}
	return a.Job, Judge(r.World, a, engine.CountOnly)
}
