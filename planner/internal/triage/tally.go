package triage

import (
	"cmp"
	"maps"
	"slices"

	"github.com/spanplan/spanplan/planner/result"
)

// Tally gathers the rows of a triage. The zero value is ready for use.
type Tally struct {
	jobs   []result.TriageJob
	groups []*group
	byKey  map[groupKey]*group
	// groupOf has each job's group.
	groupOf     []*group
	now, before map[result.Standing]int
	effect      result.Effect
	// SetAside counts the jobs that have room only because the cluster's word no longer counts.
	SetAside int
	guessed  int
	// Places has each job's place in the backlog, which a filter leaves gaps in.
	Places  []int
	LeftOut LeftOut
}

// Standings lists the totals of a triage, in order.
var Standings = []result.Standing{
	result.NeverStarts, result.NeedsPerson, result.Waiting, result.Undecided, result.HasRoom, result.Unreadable,
}

// NewTally has room for that many jobs.
func NewTally(jobs int) *Tally {
	return &Tally{jobs: slices.Grow([]result.TriageJob(nil), jobs), groupOf: make([]*group, 0, jobs)}
}

type groupKey struct {
	verdict     result.Verdict
	outlook     result.Outlook
	code, cause string
}

type group struct {
	result.TriageGroup
	users map[string]bool
	index int
}

// Add takes one job, of which own has the id, the name and the place. before is nil without changes.
func (t *Tally) Add(own result.TriageJob, f, before *Entry) {
	if t.byKey == nil {
		t.byKey, t.now, t.before = map[groupKey]*group{}, map[result.Standing]int{}, map[result.Standing]int{}
	}
	row := f.Row
	row.ID, row.Name, row.Input, row.Line = own.ID, own.Name, own.Input, own.Line
	t.now[row.Standing]++
	if row.Unless != nil {
		t.guessed++
	}
	if before != nil {
		row.Before = &before.Row.Judged
		t.compare(before, f)
	}
	g := t.groupFor(f)
	g.Jobs = append(g.Jobs, row.ID)
	g.Slots += row.Slots
	g.users[row.User] = true
	t.jobs = append(t.jobs, row)
	t.groupOf = append(t.groupOf, g)
}

// groupFor keeps the whole reason as a group's text for as long as all its jobs have the same.
func (t *Tally) groupFor(f *Entry) *group {
	row := &f.Row
	reason := cmp.Or(row.Reason, &result.Reason{Code: string(row.Verdict), Text: f.Cause})
	key := groupKey{row.Verdict, row.Outlook, reason.Code, f.Cause}
	g := t.byKey[key]
	if g == nil {
		g = &group{users: map[string]bool{}}
		g.TriageGroup = result.TriageGroup{
			Standing: row.Standing, Verdict: row.Verdict, Outlook: row.Outlook, Code: reason.Code,
			Text: reason.Text, Unless: row.Unless}
		t.byKey[key] = g
		t.groups = append(t.groups, g)
	} else if g.Text != reason.Text {
		g.Text = f.Cause
	}
	return g
}

func (t *Tally) compare(before, after *Entry) {
	t.before[before.Row.Standing]++
	had, has := before.Row.Standing == result.HasRoom, after.Row.Standing == result.HasRoom
	switch {
	case had && !has:
		t.effect.LoseRoom++
	case has && !had && before.hasRoom:
		t.SetAside++
	case has && !had:
		t.effect.GainRoom++
	}
	was, is := before.Row.Standing == result.NeverStarts, after.Row.Standing == result.NeverStarts
	switch {
	case is && !was:
		t.effect.BecomeNever++
	case was && !is:
		t.effect.LeaveNever++
	}
	if after.Row.Outlook == result.ClosedHosts && before.Row.Outlook != result.ClosedHosts {
		t.effect.NeedClosedHosts++
	}
	// Hosts that a change has closed do not come back by themselves either.
	hopeless := func(f *Entry) bool {
		return f.Row.Standing == result.NeverStarts || f.Row.Outlook == result.ClosedHosts
	}
	if hopeless(after) && !hopeless(before) {
		t.effect.NoLonger++
	}
}

// rank orders groups by standing, and within one puts what is sure before what rests on a guess.
func rank(g *group) int {
	place := 2 * slices.Index(Standings, g.Standing)
	if g.Unless != nil {
		place++
	}
	return place
}

// Fill gives a triage its jobs, groups and totals.
func (t *Tally) Fill(answer *result.Triage) {
	slices.SortStableFunc(t.groups, func(a, b *group) int { return cmp.Or(rank(a)-rank(b), len(b.Jobs)-len(a.Jobs)) })
	for i, g := range t.groups {
		g.index = i
		delete(g.users, "")
		g.Users = append([]string{}, slices.Sorted(maps.Keys(g.users))...)
		answer.Groups = append(answer.Groups, g.TriageGroup)
	}
	for i := range t.jobs {
		t.jobs[i].Group = t.groupOf[i].index
	}
	if t.jobs != nil {
		answer.Jobs = t.jobs
	}
	for _, standing := range Standings {
		total := result.Total{Standing: standing, Jobs: t.now[standing]}
		if standing == result.NeverStarts {
			total.Guessed = t.guessed
		}
		if answer.Changes != nil {
			total.Before = new(t.before[standing])
		}
		if total.Jobs+t.before[standing] > 0 {
			answer.Totals = append(answer.Totals, total)
		}
	}
	if answer.Changes != nil {
		answer.Effect = &t.effect
	}
}
