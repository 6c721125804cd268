// Package available finds the largest jobs that a user can get in each queue, and the waits of a grid of jobs.
// Every figure is found by planning a bsub line, so it is what a plan of that line gives.
package available

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// Question is a site, and a job whose options narrow what is asked.
type Question struct {
	// Context can stop the search, whose answer is then of no use.
	Context context.Context
	Site    *engine.Site
	Written *job.Job
	// Admit writes the job as a bsub line with some options changed, and admits that.
	Admit func(changes ...job.Change) Variant
	// Worlds is Site.Worlds().
	Worlds engine.Worlds
}

// Variant is a bsub line as it was admitted. Refusal is set on one that is refused.
type Variant struct {
	Line string
	engine.Admission
	Refusal string
}

// Queue is one queue, or the whole of a cluster that has none.
type Queue struct {
	*Question
	Name string
	// Smallest is the job with the fewest tasks that the queue takes.
	Smallest  Variant
	Now, Ever [Measures]Figure
	// leftByBacklog takes the place of Now once the whole cycle has been simulated.
	leftByBacklog [Measures]Figure
	// ladders has, for each measure, the forms in which it can be asked for.
	ladders [Measures][]*ladder
}

// QueueNames lists the queues to tell of: the ones named, or else all that the site suggests.
func QueueNames(p *policy.Policy, named string) []string {
	names := strings.Fields(named)
	for i := 0; named == "" && i < len(p.Queues); i++ {
		if !p.Queues[i].NotSuggested {
			names = append(names, p.Queues[i].Name)
		}
	}
	if named == "" && len(p.Queues) == 0 {
		names = []string{""}
	}
	return names
}

// Queue admits the smallest job to the queue of a name.
func (q *Question) Queue(name string) *Queue {
	queue := &Queue{Question: q, Name: name}
	own := q.Written.Request
	queue.Smallest = queue.variant(max(1, queue.counts(own, 1).Min()), own)
	return queue
}

// WithoutRunLimit is the queue as it would be if the job had no -W.
func (q *Queue) WithoutRunLimit() *Queue {
	question, written := *q.Question, *q.Written
	written.RunLimit = 0
	question.Written = &written
	question.Admit = func(changes ...job.Change) Variant {
		return q.Admit(slices.Concat(changes, []job.Change{{Option: "-W"}})...)
	}
	return question.Queue(q.Name)
}

// variant is the job in this queue, with a task count and a request of its own.
func (q *Queue) variant(tasks int, request resreq.Request, more ...job.Change) Variant {
	changes := []job.Change{
		{Option: "-q", Value: q.Name},
		{Option: "-n", Value: strconv.Itoa(tasks)},
		{Option: "-R", Value: request.String()},
	}
	return q.Admit(slices.Concat(more, changes)...)
}

// fits reports whether the hosts and the limits have room for a job now, the backlog aside.
func (q *Question) fits(v Variant) bool {
	return v.Refusal == "" && q.Context.Err() == nil && q.Worlds.For(v.Job).Fits(v.Job, 0)
}

// outlook is whether waiting helps a job that is accepted. It is empty for one that fits.
func (q *Question) outlook(v Variant) result.Outlook {
	if q.fits(v) || q.Context.Err() != nil {
		return ""
	}
	judged := diagnose.Judge(q.Worlds.For(v.Job), v.Admission, engine.CountOnly)
	return cmp.Or(judged.Outlook.Kind, result.Unknown)
}

func (q *Question) mayEverStart(v Variant) bool {
	return v.Refusal == "" && q.outlook(v) != result.Never
}

// Gaps is what could not be checked of the queue's smallest job.
func (q *Queue) Gaps() job.Gaps {
	j := q.Smallest.Job
	return q.Site.Caveats(j, q.Worlds.For(j).Decide(j, engine.CountOnly)).Join(j.Gaps)
}
