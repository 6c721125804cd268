package forecast

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
)

// This file answers for one job, and for variants of it.

// Question is one job of a backlog, and other forms of it.
type Question struct {
	// Subject is one of the input's submissions. It may be rejected, and then only gives its variants their place.
	Subject  *Submission
	Variants [][]*engine.Prepared
	// OnlySooner stops at the subject's start, so that a variant which starts later has no time.
	OnlySooner bool
}

// Timing is when a job starts. Start and Likely are Never where there is no such time.
type Timing struct {
	Start, Likely clock.Seconds
	Backfilled    bool
}

// NoTiming is that of a job without a time.
var NoTiming = Timing{Start: clock.Never, Likely: clock.Never}

// Answer is when the subject of a question starts, and why then.
type Answer struct {
	Timing
	Variants []Timing
	// End is the end of its own run.
	End clock.Seconds
	// Ahead has the first few of the jobs that go first, and AheadCount counts them all.
	Ahead      []Stay
	AheadCount int
	// WaitsFor has the jobs whose end gives it its place, the last to end first.
	WaitsFor []Stay
	// Rank is nil outside a fairshare queue, and NoStart for a job that starts.
	Rank    *ShareRank
	NoStart *NoStart
	// LeftOut counts the pending jobs whose request is not known.
	LeftOut int
}

// Stay is another job's time on the hosts. A moment that is not known is Never.
type Stay struct {
	ID, User   string
	Start, End clock.Seconds
}

// probe is what is asked about a job that takes nothing when it starts. Until then it bears on no other job, unless it
// keeps room: so one simulation serves any number of those that keep none.
type probe struct {
	timing *Timing
	// answer is set on the subject's own, in the simulation by limits.
	answer *Answer
	job    waitingJob
	// onlyFirstTurn takes it out of the simulation after that. isSettled is set once it has its start, or has none.
	onlyFirstTurn, isSettled bool
}

// Untimed is the answer for a job that no forecast was made for. why may be nil.
func Untimed(why *NoStart) *Answer { return &Answer{Timing: NoTiming, End: clock.Never, NoStart: why} }

// Time answers a question.
func Time(in *Input, q Question) *Answer {
	variants := make([]*Submission, len(q.Variants))
	for i, routes := range q.Variants {
		variants[i] = q.Subject.with(routes)
	}
	b := newBacklog(in, variants)
	if b == nil {
		return Untimed(&NoStart{Why: TooLarge})
	}
	answer := Untimed(nil)
	answer.LeftOut = b.withoutRequest()
	answer.Variants = slices.Repeat([]Timing{NoTiming}, len(variants))
	subject := b.jobOf(q.Subject)
	probes := []*probe{{timing: &answer.Timing, answer: answer, job: subject}}
	for i, variant := range variants {
		probes = append(probes, &probe{timing: &answer.Variants[i], job: b.variantOf(subject, variant)})
	}
	p := prober{backlog: b, others: b.othersThan(q.Subject), subject: probes[0], onlySooner: q.OnlySooner}
	p.runAll(probes, 2*b.budget())
	return answer
}

func (s *Submission) with(routes []*engine.Prepared) *Submission {
	variant := *s
	variant.Routes = routes
	return &variant
}

// jobOf is the first job of a submission.
func (b *backlog) jobOf(s *Submission) waitingJob {
	return b.jobs[slices.IndexFunc(b.jobs, func(t waitingJob) bool { return t.submission == s })]
}

func (b *backlog) othersThan(s *Submission) []waitingJob {
	return slices.DeleteFunc(slices.Clone(b.jobs), func(t waitingJob) bool { return t.submission == s })
}

// variantOf is a job in the place of another.
func (b *backlog) variantOf(subject waitingJob, variant *Submission) waitingJob {
	t := b.newJob(variant, variant.indices()[0], subject.index)
	t.arrival = subject.arrival
	return t
}

type prober struct {
	*backlog
	others     []waitingJob
	subject    *probe
	onlySooner bool
}

// runAll takes the subject's simulation first, and begins no other once they have done some amount of work.
func (p prober) runAll(probes []*probe, workLeft int) {
	var groups [][]*probe
	together := -1
	for _, each := range probes {
		switch {
		case each.job.kind == nil:
		case each.job.kind.keepsRoom():
			groups = append(groups, []*probe{each})
		case together < 0:
			together = len(groups)
			groups = append(groups, []*probe{each})
		default:
			groups[together] = append(groups[together], each)
		}
	}
	for _, group := range groups {
		if workLeft > 0 {
			workLeft -= p.run(group, byLimits)
		}
		if workLeft > 0 && p.evidence.any() && (!p.onlySooner || group[0] == p.subject) {
			workLeft -= p.run(group, byEvidence)
		}
	}
}

func (p prober) run(probes []*probe, by lengths) (work int) {
	jobs := slices.Clone(p.others)
	for _, each := range probes {
		own := each.job
		// A kind of its own keeps it out of the class of the jobs that are like it.
		own.kind = new(*own.kind)
		jobs = append(jobs, own)
	}
	sim := p.newSimulation(jobs, by)
	asked := sim.jobs[len(p.others):]
	for i := range asked {
		asked[i].probe = &probe{}
	}
	hasSubject := probes[0] == p.subject
	explains := hasSubject && by == byLimits
	if explains {
		asked[0].probe = p.subject
		sim.keepsHistory = true
		sim.describeQueue(&asked[0], p.subject.answer)
	}
	waiting := make([]*simJob, 0, len(asked))
	for i, each := range probes {
		if !each.onlyFirstTurn {
			waiting = append(waiting, &asked[i])
		}
	}
	sim.simulate(func() bool {
		for i := 0; sim.cycles == 1 && i < len(probes); i++ {
			if probes[i].onlyFirstTurn {
				asked[i].class.instead = func() {}
			}
		}
		switch {
		case p.onlySooner && hasSubject:
			return asked[0].started
		case p.onlySooner && sim.now >= p.subject.timing.Start:
			return true
		}
		return !slices.ContainsFunc(waiting, func(t *simJob) bool { return !t.started })
	})
	for i, each := range probes {
		switch t := &asked[i]; {
		case by == byEvidence:
			each.timing.Likely = t.likelyStart()
		case t.started:
			each.timing.Start, each.timing.Backfilled, each.isSettled = t.start, t.backfilled, true
		default:
			each.isSettled = !each.onlyFirstTurn && !sim.exhausted()
		}
	}
	if explains && !asked[0].started {
		p.subject.answer.NoStart = sim.whyNoStart(asked[0].class)
	}
	return sim.work + sim.setUpWork()
}

// setUpWork is about what it took to make the simulation.
func (sim *simulation) setUpWork() int { return 200*len(sim.jobs) + 4*len(sim.opening) }

func (b *backlog) withoutRequest() (count int) {
	for _, s := range b.Submissions {
		if s.Unreadable || (s.Routes != nil && !s.Routes[0].HasRequest() && s.Routes[0].Holds() == nil) {
			count++
		}
	}
	return count
}
