package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Explore looks around a job on hosts. tasks picks one of its allowed counts to
// show the plans of; any other value shows the answer's own.
func (q *Inquiry) Explore(tasks int) (e result.Exploration) {
	j := q.Job
	decision := q.World.Decide(j, engine.AllPlans)
	choice := decision.Lead().Choice
	e.Counts = q.counts(choice, decision.Tasks())
	if choice.Allows(tasks) {
		j = q.Job.Exactly(tasks)
		decision = q.World.Decide(j, engine.AllPlans)
		e.Why = q.whyUnplaced(j, decision)
	}
	lead := decision.Lead()
	e.Tasks = max(lead.Tasks, lead.Choice.Counts.Min())
	e.Plans = plans(q.World.Cluster, lead)
	e.Trace = trace(q.World, j, decision)
	e.Rows = q.rows(lead)
	return e
}

// counts lists the ends of the allowed counts and those around the one that the job gets.
func (q *Inquiry) counts(choice *engine.Choice, won int) (list []result.Count) {
	const first, around, last, most = 8, 2, 3, 24
	size := choice.Counts.Len()
	wonAt := choice.Counts.UpTo(won).Len() - 1
	previous := -1
	for i := 0; i < size; i++ {
		if size > most && i >= first {
			i = max(i, wonAt-around)
			if i > wonAt+around {
				i = max(i, size-last)
			}
		}
		tasks := choice.Counts.At(i)
		count := result.Count{Tasks: tasks, AfterGap: i > previous+1}
		count.Fits = tasks == won || (tasks < won && q.World.Fits(q.Job.Only(choice.Exactly(tasks)), 0))
		if !count.Fits && won > 0 {
			count.Alternative = q.otherAlternative(choice, tasks)
			count.Fits = count.Alternative > 0
		}
		list = append(list, count)
		previous = i
	}
	return list
}

// otherAlternative numbers, from 1, the first other choice by which a count fits. It is 0 without one.
func (q *Inquiry) otherAlternative(own *engine.Choice, tasks int) int {
	return 1 + slices.IndexFunc(q.Job.Choices, func(other *engine.Choice) bool {
		return other != own && other.Allows(tasks) && q.World.Fits(q.Job.Only(other.Exactly(tasks)), 0)
	})
}

// share is what a job takes of one host.
type share struct{ slots, tasks int }

func takenOn(c *cluster.Cluster, a *engine.Attempt) []share {
	taken := make([]share, c.Len())
	for _, charge := range a.Charges(c) {
		if charge.Resource == "slots" {
			taken[charge.Host].slots = charge.Amount.Whole()
		}
	}
	for _, part := range a.Parts() {
		taken[part.Host].tasks = part.Tasks
	}
	return taken
}

// hostLook is all that a row shows of a host.
type hostLook struct {
	diagnose.HostFinding
	share
	total, free int
	// room is the tasks that a usable host takes, and limitedBy the resource that sets that.
	room      int
	limitedBy string
}

func lookOf(survey *diagnose.Survey, host int, taken share) hostLook {
	slots := survey.Cluster.Slots()
	whole := func(a amount.Amount) int {
		if a.Known() {
			return a.Whole()
		}
		return -1
	}
	look := hostLook{
		HostFinding: survey.Of(host), total: whole(slots.TotalAt(host)), free: whole(slots.FreeAt(host)), share: taken,
	}
	if taken.tasks > 0 && look.Code != diagnose.HostLimited {
		// The last part of a ptile goes to a host that is too small for a whole one.
		look.HostFinding = diagnose.HostFinding{Code: diagnose.HostUsable}
	}
	if look.Code == diagnose.HostUsable {
		look.room, look.limitedBy = survey.Room(host)
	}
	return look
}

func (look hostLook) row(survey *diagnose.Survey) result.HostRow {
	entry := hostCauses[look.Code]
	row := result.HostRow{Total: look.total, Free: look.free, Taken: look.slots, Tasks: look.tasks, Code: entry.group}
	switch {
	case look.room >= amount.MaxTasks:
		row.Text = "free slots unknown"
	case look.room > 0:
		row.Text = fmt.Sprintf("room for %s, limited by %s",
			phrase.Count(look.room, "task"), cluster.Noun(look.limitedBy))
	default:
		row.Text = entry.describe(hostInSurvey{look.HostFinding, survey}).text
	}
	return row
}

// rows groups the hosts that look alike to the job, those that it takes first.
// A short table keeps its order, with one row for each host.
func (q *Inquiry) rows(a *engine.Attempt) (rows []result.HostRow) {
	const few = 12
	c := q.World.Cluster
	survey := diagnose.NewSurvey(q.World, q.Job, a.Choice)
	taken := takenOn(c, a)
	hosts := map[hostLook][]string{}
	var looks []hostLook
	for host, name := range c.Names {
		look := lookOf(survey, host, taken[host])
		if c.Len() <= few {
			rows = append(rows, look.row(survey))
			rows[host].Hosts = []string{name}
			continue
		}
		if hosts[look] == nil {
			looks = append(looks, look)
		}
		hosts[look] = append(hosts[look], name)
	}
	slices.SortStableFunc(looks, func(a, b hostLook) int {
		return cmp.Or(b.slots-a.slots, diagnose.CompareHostCodes(b.Code, a.Code), b.free-a.free)
	})
	for _, look := range looks {
		row := look.row(survey)
		row.Hosts = hosts[look]
		rows = append(rows, row)
	}
	return rows
}
