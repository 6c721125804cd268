package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// describe fills in the request as it was understood. c may be nil.
func describe(j *engine.Prepared, c *cluster.Cluster, request *result.Request) {
	request.Resreq = j.Request.String()
	request.Project = j.Project
	if j.Min == 0 {
		request.Min, request.Max = j.Choices[0].Low, j.Choices[0].High
	}
	for _, alternative := range j.Request.Alternatives {
		for _, term := range append(slices.Clone(alternative.Terms), resreq.Term{Sections: alternative.Outer}) {
			for _, section := range term.Each() {
				shown := result.Section{Text: section.Text, Levels: levels(section.Level)}
				request.Sections = append(request.Sections, shown)
			}
		}
	}
	var choices []string
	for _, choice := range j.Valid() {
		var terms []string
		for _, t := range choice.Terms {
			terms = append(terms, readTerm(t, c))
		}
		choices = append(choices, strings.Join(terms, "; plus "))
	}
	if choices != nil {
		request.Reading = strings.Join(choices[:min(len(choices), 4)], "; or else ") + readOptions(j)
	}
}

func levels(level resreq.Level) (list []string) {
	for i, name := range []string{"job", "application", "queue", "setting", "site"} {
		if level&(1<<i) != 0 {
			list = append(list, name)
		}
	}
	return list
}

// readTerm is a term in plain English: 8 to 16 tasks, 4 on each host, 2 GB a task.
func readTerm(t *engine.Term, c *cluster.Cluster) string {
	parts := []string{phrase.Count(t.High, "task")}
	if t.Low < t.High {
		parts[0] = phrase.Number(t.Low) + " to " + parts[0]
	}
	add := func(holds bool, format string, args ...any) {
		if holds {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	l := t.Layout
	add(l.Ptile > 0, "%d on each host", l.Ptile)
	add(t.Span.PtileVaries(), "as many on each host as its kind sets")
	add(l.Block > 0, "in blocks of %d", l.Block)
	add(l.Stripe, "spread over as many hosts as possible")
	add(l.StripeCap > 0, "at most %d on each", l.StripeCap)
	whose := ""
	if !t.OwnsHostLimit() {
		whose = " (the queue's limit)"
	}
	add(l.MaxHosts == 1 && t.High > 1, "all on one host%s", whose)
	add(l.MaxHosts > 1 && l.MinHosts <= 1, "on at most %d hosts%s", l.MaxHosts, whose)
	add(l.MinHosts > 1 && l.MinHosts != l.MaxHosts, "on %d to %d hosts%s", l.MinHosts, l.MaxHosts, whose)
	add(l.MinHosts > 1 && l.MinHosts == l.MaxHosts, "on exactly %d hosts%s", l.MinHosts, whose)
	add(len(parts) == 1 && t.High > 1, "split over hosts in any way")
	add(t.Cores > 1, "%d cores a task", t.Cores)
	for _, need := range t.Needs[:min(len(t.Needs), 8)] {
		per := [...]string{"a task", "a host", "for the whole job"}[need.Per]
		switch {
		case need.Model != "":
			add(true, "GPU model %s", need.Model)
		case need.Resource == "mem":
			add(true, "%s %s", need.Amount.Size(), per)
		default:
			if need.Tested {
				per = "a GPU"
			}
			add(true, "%s %s", cluster.Quantity(c, need.Resource, need.Amount), per)
		}
	}
	conditions := slices.DeleteFunc(slices.Clone(t.Query.Clauses), func(clause *resreq.Expr) bool {
		_, value, _ := match.TextComparison(clause, c)
		return value == "any" || value == "local"
	})
	if len(conditions) > 0 {
		add(true, "only on hosts where %s", phrase.Clip((&resreq.Select{Clauses: conditions}).Body()))
	}
	if t.Same != nil {
		add(true, "all hosts of the same %s", phrase.Some(t.Same.Names, 4))
	}
	if t.Units != nil {
		add(t.Units.Max > 0, "within %s", phrase.Count(t.Units.Max, match.UnitName(t.Units)))
		add(t.Units.Balance, "shared evenly by each %s used", match.UnitName(t.Units))
	}
	if t.Order != nil && len(t.Order.Keys) > 0 && t.Order.Level&resreq.FromSite == 0 {
		key := t.Order.Keys[0]
		name := cluster.Canonical(key.Name)
		end := phrase.If(cluster.RisesWithLoad(name) == key.Reversed, "most", "least")
		what := phrase.If(name == "slots" || name == "mem", "free ", "") + cluster.Noun(name)
		add(true, "hosts with the %s %s first", end, what)
	}
	return strings.Join(parts, ", ")
}

func readOptions(j *engine.Prepared) (text string) {
	if j.Hosts != nil {
		text += ", only on " + phrase.Clip(strings.Join(j.Hosts, " "))
	}
	if j.Exclusive {
		text += ", with no other job on its hosts"
	}
	if j.RunLimit > 0 {
		text += ", for up to " + j.RunLimit.String()
	}
	return text
}
