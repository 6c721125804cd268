package explain

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

// otherValue is a setting that the site may have, and what it would mean.
type otherValue struct{ setting, value, meaning string }

// depends plans again under the site settings that users rarely know.
func (q *Inquiry) depends(r *result.Result) (list []result.Dependence) {
	for _, other := range q.otherValues() {
		trial := q.under(q.Job.Settings.With(other.setting, other.value))
		if trial.Verdict == r.Verdict && trial.Tasks == r.Tasks {
			continue
		}
		list = append(list, result.Dependence{
			Setting: other.setting, Value: other.value, Verdict: trial.Verdict, Tasks: trial.Tasks,
			Text: fmt.Sprintf("If your site %s, the job %s.", other.meaning, outcomeText(trial)),
		})
	}
	return list
}

func (q *Inquiry) under(other settings.Settings) fix.Trial {
	a := q.Site.Admit(q.Written, &other, q.Lists)
	switch {
	case a.Routes == nil:
		return fix.Trial{Verdict: result.Rejected}
	case q.World == nil:
		return fix.Trial{Verdict: result.Accepted}
	}
	tasks := q.World.Decide(a.Job, 0).Tasks()
	return fix.Trial{Verdict: phrase.If(tasks > 0, result.Fits, result.Pends), Tasks: tasks}
}

func outcomeText(trial fix.Trial) string {
	switch trial.Verdict {
	case result.Fits:
		return "fits with " + phrase.Count(trial.Tasks, "task")
	case result.Pends:
		return "pends"
	}
	return "is " + string(trial.Verdict)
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
	add := func(sensitive bool, setting, value, meaning string) {
		if sensitive && now[setting] != value {
			others = append(others, otherValue{setting, value, meaning})
		}
	}
	add(unsuffixed, "reserve", "task", "reserves rusage amounts for each task")
	add(unsuffixed, "reserve", "host", "reserves rusage amounts once on each host")
	units := []string{"KB", "MB", "GB", "TB"}
	for i, unit := range units {
		step := i - slices.Index(units, now["unit"])
		add(bareSize && step*step == 1, "unit", unit, "reads a size without a unit as "+unit)
	}
	add(ptile, "ptile-range", "any", "lets a range under ptile take any count")
	add(ptile, "ptile-range", "multiples", "lets a range under ptile take only its multiples and the maximum")
	add(ptile, "ptile-last", "full", "needs a full ptile of free slots even on the last host")
	add(ptile, "ptile-last", "remainder", "needs room on the last host only for the tasks left over")
	return others
}

func hasBareSize(clause *resreq.Expr) (bare bool) {
	clause.Walk(func(e *resreq.Expr) { bare = bare || (e.Kind == resreq.KindNumber && e.Number.Suffix == "") })
	mentions := match.Mentions([]*resreq.Expr{clause}, nil)
	return bare && slices.ContainsFunc(mentions, func(m match.Mention) bool { return cluster.IsMemory(m.Name) })
}
