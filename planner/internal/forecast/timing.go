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
}

// Untimed is the answer for a job that no forecast was made for. why may be nil.
func Untimed(why *NoStart) *Answer { return &Answer{Timing: NoTiming, End: clock.Never, NoStart: why} }

// Time answers a question.
func Time(in *Input, q Question) *Answer {
	variants := make([]*Submission, len(q.Variants))
	for i, routes := range q.Variants {
		variants[i] = new(*q.Subject)
		variants[i].Routes = routes
	}
	b := newBacklog(in, variants)
	if b == nil {
		return Untimed(&NoStart{Why: TooLarge})
	}
	answer := Untimed(nil)
	answer.LeftOut = b.withoutRequest()
	answer.Variants = slices.Repeat([]Timing{NoTiming}, len(variants))
	isSubject := func(t waitingJob) bool { return t.submission == q.Subject }
	subject := b.jobs[slices.IndexFunc(b.jobs, isSubject)]
	probes := []*probe{{timing: &answer.Timing, answer: answer, job: subject}}
	for i, variant := range variants {
		p := &probe{timing: &answer.Variants[i], job: b.newJob(variant, variant.indices()[0], subject.index)}
		p.job.arrival = subject.arrival
		probes = append(probes, p)
	}
	others := slices.DeleteFunc(slices.Clone(b.jobs), isSubject)
	prober{backlog: b, others: others, subject: probes[0], onlySooner: q.OnlySooner}.runAll(probes)
	return answer
}

type prober struct {
	*backlog
	others     []waitingJob
	subject    *probe
	onlySooner bool
}

// runAll takes the subject's simulation first. All of them together get twice the work of one.
func (p prober) runAll(probes []*probe) {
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
	workLeft := 2 * p.budget()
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
	sim.simulate(func() bool {
		switch {
		case p.onlySooner && hasSubject:
			return asked[0].started
		case p.onlySooner && sim.now >= p.subject.timing.Start:
			return true
		}
		return !slices.ContainsFunc(asked, func(t simJob) bool { return !t.started })
	})
	for i, each := range probes {
		switch t := &asked[i]; {
		case by == byEvidence:
			each.timing.Likely = t.likelyStart()
		case t.started:
			each.timing.Start, each.timing.Backfilled = t.start, t.backfilled
		}
	}
	if explains && !asked[0].started {
		p.subject.answer.NoStart = sim.whyNoStart(asked[0].class)
	}
	return sim.work
}

func (b *backlog) withoutRequest() (count int) {
	for _, s := range b.Submissions {
		if s.Unreadable || (s.Routes != nil && !s.Routes[0].HasRequest() && s.Routes[0].Holds() == nil) {
			count++
		}
	}
	return count
}
