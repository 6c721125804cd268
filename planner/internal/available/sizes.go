package available

import (
	"slices"
	"sort"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// Measure is a way in which a job can be large.
type Measure int

// The measures. Measures counts them.
const (
	Tasks Measure = iota
	OneHost
	WholeHosts
	Memory
	GPUs
	Measures
)

// Figure is the most of one measure, with the job that asks for it. Most is 0 where that is none, or is not known.
type Figure struct {
	Most int
	// HostSize is the slots of each whole host, or 0 where they differ.
	HostSize int
	Variant
}

// ladder is jobs of one form that grow step by step, so that what holds for one holds for all below it.
type ladder struct {
	steps place.Counts
	// ceiling is the most that the hosts are known to have. A job that passes above it shows only that their
	// sizes are not known.
	ceiling int
	job     func(step int) Variant
	// scale turns a step into the measure's unit.
	scale, hostSize int
	// isLastResort marks a form that counts only where no other gives a figure.
	isLastResort bool
	// fitting is the number of steps whose jobs fit now, and 0 where that is not known.
	fitting int
}

// passing counts the steps, of the first few, up to the last whose job passes a test.
func (l *ladder) passing(few int, passes func(Variant) bool) int {
	fails := func(i int) bool { return !passes(l.job(l.steps.At(i))) }
	// At a busy site the answer is most often all or nothing.
	if few == 0 || !fails(few-1) {
		return few
	}
	if fails(0) {
		return 0
	}
	return sort.Search(few-1, fails)
}

// figure is that of the last of some steps.
func (l *ladder) figure(steps int) Figure {
	if steps == 0 {
		return Figure{}
	}
	step := l.steps.At(steps - 1)
	return Figure{Most: step * max(1, l.scale), HostSize: l.hostSize, Variant: l.job(step)}
}

// known is a number of steps, or 0 if the last is above the ceiling.
func (l *ladder) known(steps int) int {
	if steps > 0 && l.steps.At(steps-1) > l.ceiling {
		return 0
	}
	return steps
}

// keep makes a figure the best if it is larger.
func (l *ladder) keep(best *Figure, steps int) {
	if l.isLastResort && best.Most > 0 {
		return
	}
	if found := l.figure(steps); found.Most > best.Most {
		*best = found
	}
}

// Measure finds what can ever start in the queue, and what fits now. It leaves the backlog to BehindBacklog.
func (q *Queue) Measure() {
	q.ladders = q.newLadders()
	for measure, ladders := range q.ladders {
		for _, l := range ladders {
			ever := l.passing(l.steps.Len(), q.mayEverStart)
			l.fitting = l.known(l.passing(ever, q.fits))
			l.keep(&q.Ever[measure], l.known(ever))
			l.keep(&q.Now[measure], l.fitting)
		}
	}
}

// BehindBacklog lowers what starts now to what the backlog leaves, in one cycle for all the queues.
// It reports false where the backlog cannot be simulated.
func BehindBacklog(queues []*Queue, in *forecast.Input, subject *forecast.Submission) bool {
	var turns []forecast.FirstTurn
	for _, q := range queues {
		turn := forecast.FirstTurn{Ask: q.atFirstTurn}
		for _, l := range slices.Concat(q.ladders[:]...) {
			if l.fitting > 0 {
				turn.Largest = append(turn.Largest, l.figure(l.fitting).Routes)
			}
		}
		if turn.Largest != nil {
			turns = append(turns, turn)
		}
	}
	if turns != nil && !forecast.AtFirstTurns(in, subject, turns) {
		return false
	}
	for _, q := range queues {
		q.Now = q.leftByBacklog
	}
	return true
}

func (q *Queue) atFirstTurn(startsNow func([]*engine.Prepared) bool) {
	starts := func(v Variant) bool { return v.Refusal == "" && startsNow(v.Routes) }
	for measure, ladders := range q.ladders {
		for _, l := range ladders {
			l.keep(&q.leftByBacklog[measure], l.passing(l.fitting, starts))
		}
	}
}
