package forecast

import (
	"cmp"
	"container/heap"
	"math"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// projectOrder goes by queue priority, then by the project with less past use, then by submission.
type projectOrder struct {
	policy *policy.Policy
	usage  map[string]*usage
}

// usage is a project's past use in slot-hours, and the slots that add to it now.
type usage struct{ slotHours, slots float64 }

func newProjectOrder(p *policy.Policy) *projectOrder {
	o := &projectOrder{policy: p, usage: map[string]*usage{}}
	for _, past := range p.PastUse {
		o.of(past.Project).slotHours += float64(past.SlotHours * o.fade(past.Age))
	}
	return o
}

func (o *projectOrder) of(project string) *usage {
	if o.usage[project] == nil {
		o.usage[project] = &usage{}
	}
	return o.usage[project]
}

func (o *projectOrder) add(c *class) { c.pastUse = o.of(c.routes[0].Project).slotHours }

func (o *projectOrder) reserved(*class, int) {}

func (o *projectOrder) isBefore(a, b *simJob) bool { return compareByProject(a, b) < 0 }

func compareByProject(a, b *simJob) int {
	return cmp.Or(b.kind.priority-a.kind.priority, cmp.Compare(a.class.pastUse, b.class.pastUse),
		b.kind.ownPriority-a.kind.ownPriority, a.index-b.index)
}

func (o *projectOrder) takeTurns(classes []*class, turn func(*class) bool) {
	for _, c := range classes {
		o.add(c)
	}
	queue := &turns{classes, func(a, b *class) int { return compareByProject(a.next(), b.next()) }}
	for heap.Init(queue); queue.Len() > 0; {
		queue.takeOne(turn)
	}
}

func (o *projectOrder) began(r *run) { o.count(r, +1) }

func (o *projectOrder) ended(r *run) { o.count(r, -1) }

// count leaves out the jobs that run now: the policy's past use stands for them.
func (o *projectOrder) count(r *run, sign int) {
	if r.owner != nil {
		o.of(r.owner.class.routes[0].Project).slots += float64(sign * r.tasks)
	}
}

// fade is what is left of past use after that many seconds.
func (o *projectOrder) fade(seconds clock.Seconds) float64 {
	if o.policy.HalfLife == 0 {
		return 1
	}
	return math.Exp2(-float64(seconds) / float64(o.policy.HalfLife))
}

func (o *projectOrder) passed(seconds clock.Seconds) {
	if !o.policy.Fairshare {
		return
	}
	left := o.fade(seconds)
	hours := float64(seconds) / clock.Hour
	if o.policy.HalfLife > 0 {
		hours = (1 - left) * float64(o.policy.HalfLife) / math.Ln2 / clock.Hour
	}
	for _, u := range o.usage {
		// The conversions keep a processor from fusing the operations, which would change the last bit.
		u.slotHours = float64(u.slotHours*left) + float64(u.slots*hours)
	}
}
