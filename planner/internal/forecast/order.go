package forecast

import (
	"container/heap"

	"github.com/spanplan/spanplan/planner/internal/clock"
)

// order decides whose job gets the next turn of a cycle.
type order interface {
	// add gives a new class its place.
	add(c *class)
	// isBefore reports whether one job would get its turn before another, as things stand.
	isBefore(a, b *simJob) bool
	// reserved hears of slots that a class keeps, or lets go of.
	reserved(c *class, slots int)
	// takeTurns calls turn for the class whose next job comes first, for as long as there is one.
	// A class for which turn gives false gets no further one.
	takeTurns(classes []*class, turn func(*class) bool)
	// began and ended hear of a job's run, and passed of the time that has gone by.
	began(r *run)
	ended(r *run)
	passed(seconds clock.Seconds)
}

// turns is a heap of classes, with the one whose next job comes first on top.
type turns struct {
	classes []*class
	compare func(a, b *class) int
}

func (t *turns) Len() int           { return len(t.classes) }
func (t *turns) Less(i, j int) bool { return t.compare(t.classes[i], t.classes[j]) < 0 }
func (t *turns) Swap(i, j int)      { t.classes[i], t.classes[j] = t.classes[j], t.classes[i] }
func (t *turns) Push(c any)         { t.classes = append(t.classes, c.(*class)) }
func (t *turns) Pop() any {
	t.classes = t.classes[:len(t.classes)-1]
	return nil
}

// takeOne gives the first class a turn, and puts it back in its new place.
func (t *turns) takeOne(turn func(*class) bool) {
	if c := t.classes[0]; turn(c) && c.cursor < len(c.waiting) {
		heap.Fix(t, 0)
	} else {
		heap.Pop(t)
	}
}
