package explain

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// Explore looks around a job on hosts. tasks picks one of its allowed counts to
// show the plans of; any other value shows the answer's own.
func (q *Inquiry) Explore(tasks int) (e result.Exploration) {
	j, decision := q.Job, q.World.Decide(q.Job, engine.AllPlans)
	choice := decision.Lead().Choice
	e.Counts = q.counts(choice, decision.Tasks())
	if tasks > 0 && choice.Counts.UpTo(tasks).Max() == tasks {
		j = q.Job.Only(choice.Exactly(tasks))
		decision = q.World.Decide(j, engine.AllPlans)
	}
	lead := decision.Lead()
	e.Tasks = max(lead.Tasks, lead.Choice.Counts.Min())
	e.Plans, e.Trace, e.Rows = Plans(q.World.Cluster, lead), Trace(q.World, j, decision), q.rows(lead)
	return e
}

// counts lists the ends of the allowed counts and those around the one that the job gets.
func (q *Inquiry) counts(choice *engine.Choice, won int) (list []result.Count) {
	const edge, most = 8, 24
	size, at := choice.Counts.Len(), choice.Counts.UpTo(won).Len()-1
	for i, previous := 0, -1; i < size; i++ {
		if size > most && i >= edge && i < at-2 {
			i = at - 2
		}
		if size > most && i >= edge && i > at+2 && i < size-3 {
			i = size - 3
		}
		tasks := choice.Counts.At(i)
		fits := tasks == won || (tasks < won && q.World.Fits(q.Job.Only(choice.Exactly(tasks)), 0))
		list, previous = append(list, result.Count{Tasks: tasks, Fits: fits, AfterGap: i > previous+1}), i
	}
	return list
}

// rows groups the hosts that look alike to the job: those that it takes first.
func (q *Inquiry) rows(a *engine.Attempt) (rows []result.HostRow) {
	type likeness struct {
		standing
		total, free, taken, fit int
		binding                 uint16
	}
	c, s := q.World.Cluster, newSurvey(q.World, q.Job, a.Choice)
	taken := make([]int, c.Len())
	for _, charge := range a.Charges(c) {
		if charge.Resource == "slots" {
			taken[charge.Host] = charge.Amount.Whole()
		}
	}
	whole := func(a amount.Amount) int { return phrase.If(a.Known(), a.Whole(), -1) }
	index := map[likeness]int{}
	var order []likeness
	for host, name := range c.Names {
		like := likeness{standing: s.of(host), total: whole(c.Slots().TotalAt(host)), free: whole(c.Slots().FreeAt(host)), taken: taken[host]}
		if field := s.terms[0].field; like.stage == stageUsable && len(s.terms) == 1 {
			if like.fit = int(field.Fits[host]); field.Binding != nil {
				like.binding = field.Binding[host]
			}
		}
		if _, seen := index[like]; !seen {
			text, _ := s.describe(like.standing)
			// The wording follows "3 hosts", but stands alone here.
			text = strings.TrimPrefix(text, "with ")
			if like.fit > 0 {
				text = roomText(s.terms[0].Term, like.fit, like.binding)
			}
			index[like], order = len(rows), append(order, like)
			rows = append(rows, result.HostRow{Total: like.total, Free: like.free, Taken: like.taken, Code: like.stage.code(), Text: text})
		}
		rows[index[like]].Hosts = append(rows[index[like]].Hosts, name)
	}
	// A short table keeps its order, with one row for each host.
	const few = 12
	if c.Len() <= few {
		return oneEach(rows, c.Names)
	}
	sort.SliceStable(order, func(i, j int) bool {
		a, b := order[i], order[j]
		return a.taken > b.taken || (a.taken == b.taken && (a.stage > b.stage || (a.stage == b.stage && a.free > b.free)))
	})
	sorted := make([]result.HostRow, len(rows))
	for i, like := range order {
		sorted[i] = rows[index[like]]
	}
	return sorted
}

func oneEach(rows []result.HostRow, names []string) (single []result.HostRow) {
	for _, name := range names {
		row := rows[slices.IndexFunc(rows, func(row result.HostRow) bool { return slices.Contains(row.Hosts, name) })]
		row.Hosts = []string{name}
		single = append(single, row)
	}
	return single
}

func roomText(t *engine.Term, fit int, binding uint16) string {
	switch {
	case fit >= amount.MaxTasks:
		return "free slots unknown"
	case binding > 0:
		return fmt.Sprintf("room for %s, limited by %s", phrase.Count(fit, "task"), noun(t.Needs[binding-1].Resource))
	}
	return fmt.Sprintf("room for %s, limited by slots", phrase.Count(fit, "task"))
}

// Spans plans a simple job under no span, one host, and values of ptile, block
// and stripe that suit its count and the hosts.
func (q *Inquiry) Spans() (options []result.SpanOption) {
	own, simple := q.Job.Written.Request.AsSimple()
	if !simple {
		return nil
	}
	t := q.Job.Choices[0].Terms[0]
	spans := []resreq.Span{{}, {MaxHosts: 1}}
	sizes := q.sensibleSizes(t, max(1, q.Job.Max))
	for _, size := range sizes {
		spans = append(spans, resreq.Span{Ptile: size})
	}
	for _, size := range sizes[max(0, len(sizes)-2):] {
		spans = append(spans, resreq.Span{Block: size})
	}
	spans = append(spans, resreq.Span{Stripe: true})
	if sizes != nil {
		spans = append(spans, resreq.Span{Stripe: true, StripeCap: sizes[len(sizes)-1]})
	}
	current := t.Span.Body()
	if !slices.ContainsFunc(spans, func(s resreq.Span) bool { return s.Body() == current }) {
		spans = append(spans, *t.Span)
	}
	for _, span := range spans {
		if own.Span = &span; span.Body() == "" && t.Span != nil && t.Span.Level != resreq.FromJob {
			own.Span = &resreq.Span{MaxHosts: -1}
		}
		if trial := q.Try(job.Change{Option: "-R", Value: own.String()}); trial.Verdict != "" {
			option := result.SpanOption{Span: span.Body(), Current: span.Body() == current, Verdict: trial.Verdict, Tasks: trial.Tasks, Hosts: len(trial.Shape), Job: trial.Text}
			if trial.Shape != nil {
				option.Shape = phrase.Shape(trial.Shape)
			}
			options = append(options, option)
		}
	}
	return options
}

// sensibleSizes is a few sizes of a part, largest first: those that divide the
// count, no larger than the most room on a host, and the one in use.
func (q *Inquiry) sensibleSizes(t *engine.Term, tasks int) (sizes []int) {
	field := q.World.Field(q.Job, t)
	largest := min(tasks-1, 1024, field.Room(field.Usable, place.Layout{MaxHosts: 1}).Total())
	for size := largest; size > 1 && len(sizes) < 3; size-- {
		if tasks%size == 0 || (size&(size-1) == 0 && q.Job.Min < tasks) {
			sizes = append(sizes, size)
		}
	}
	if inUse := max(t.Layout.Ptile, t.Layout.Block); inUse > 0 && !slices.Contains(sizes, inUse) {
		sizes = append(sizes, inUse)
	} else if sizes == nil && largest > 1 {
		sizes = []int{largest}
	}
	sort.Sort(sort.Reverse(sort.IntSlice(sizes)))
	return sizes
}
