package explain

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

const (
	mostFixes    = 5
	mostVariants = 32
	// keptVariants are held back for the combined edits, which must get their turn.
	keptVariants = 10
)

const stillPends = " The job is then accepted, but pends."

// edit is a change to the job, with what it does and what it costs.
type edit struct {
	does, givesUp string
	changes       []job.Change
	// request changes the job's own request.
	request func(resreq.Sections) resreq.Sections
}

// fixer plans variants of a job, and keeps those that will do.
type fixer struct {
	*Inquiry
	accepts  func(result.Verdict) bool
	fixes    []result.Fix
	variants int
}

func (f *fixer) try(budget int, edits ...edit) Trial {
	if f.variants >= budget || len(f.fixes) >= mostFixes {
		return Trial{}
	}
	f.variants++
	var changes []job.Change
	written := f.Written.Request
	request := written
	for _, e := range edits {
		if changes = append(changes, e.changes...); e.request != nil {
			request = request.Map(e.request)
		}
	}
	if text := request.String(); text != written.String() && !slices.ContainsFunc(changes, func(c job.Change) bool { return c.Option == "-R" }) {
		changes = append(changes, job.Change{Option: "-R", Value: text})
	}
	if changes == nil {
		return Trial{}
	}
	return f.Try(changes...)
}

// offer plans the edits together, and keeps them if the outcome will do.
func (f *fixer) offer(budget int, edits ...edit) bool {
	var does []string
	givesUp := ""
	for _, e := range edits {
		if does = append(does, e.does); e.givesUp != "" {
			givesUp += " " + sentence(e.givesUp)
		}
	}
	return f.keep(sentence(phrase.List(does, "and"))+givesUp, f.try(budget, edits...))
}

func (f *fixer) keep(text string, trial Trial) bool {
	if !f.accepts(trial.Verdict) {
		return false
	}
	if trial.Verdict == result.Pends {
		text += stillPends
	}
	if !slices.ContainsFunc(f.fixes, func(fix result.Fix) bool { return fix.Job == trial.Text }) {
		f.fixes = append(f.fixes, result.Fix{Text: text, Job: trial.Text})
	}
	return true
}

// fittingFixes tries single edits, the least drastic first, and then combines them.
func (q *Inquiry) fittingFixes(why cause) []result.Fix {
	f := &fixer{Inquiry: q, accepts: func(v result.Verdict) bool { return v == result.Fits }}
	const single = mostVariants - keptVariants
	choice := q.Job.Valid()[0]
	if why.missed != nil {
		f.offer(single, largestFirst())
	}
	if tasks := f.mostTasks(single); tasks > 0 {
		f.offer(single, f.fewerTasks(tasks))
		f.offer(single, edit{
			does:    fmt.Sprintf("ask for the range %s", job.Counts(tasks, choice.High)),
			givesUp: fmt.Sprintf("it would get %s now, and the program must be able to run with any count in the range", phrase.Count(tasks, "task")),
			changes: []job.Change{{Option: "-n", Value: job.Counts(tasks, choice.High)}},
		})
	}
	moves := q.moves(why.code)
	for _, e := range slices.Concat(q.reshapes(choice, why), q.reductions(choice, why), moves, q.drops(choice)) {
		f.offer(single, e)
	}
	if f.fixes == nil {
		f.combine(choice, moves)
	}
	return f.fixes
}

// mostTasks is the largest count below the job's own that fits after the edits, or 0.
func (f *fixer) mostTasks(budget int, edits ...edit) int {
	choice := f.Job.Valid()[0]
	most := choice.Counts.Min()
	if edits == nil {
		most--
	}
	if most < 1 {
		return 0
	}
	asRange := edit{changes: []job.Change{{Option: "-n", Value: job.Counts(1, most)}}}
	tasks := f.try(budget, append(slices.Clone(edits), asRange)...).Tasks
	// A range under ptile may skip counts that -n can ask for outright.
	if t := choice.Terms[0]; edits == nil && t.Layout.Ptile > 0 && len(choice.Terms) == 1 {
		loose := choice.Edited(func(t *engine.Term) { t.Counts = place.Allowed(1, most, t.Layout, true) })
		loose.Counts = loose.Terms[0].Counts
		if loose.Counts != nil {
			tasks = max(tasks, f.World.Decide(f.Job.Only(loose), engine.CountOnly).Tasks())
		}
	}
	return tasks
}

func (f *fixer) fewerTasks(tasks int) edit {
	return edit{
		does:    "ask for " + phrase.Count(tasks, "task"),
		givesUp: fmt.Sprintf("the job gives up %s", phrase.Count(f.Job.Valid()[0].Counts.Min()-tasks, "task")),
		changes: []job.Change{{Option: "-n", Value: strconv.Itoa(tasks)}},
	}
}

// combine gives up more and more, each time with as many tasks as then fit.
func (f *fixer) combine(choice *engine.Choice, moves []edit) {
	fitsWith := func(edits []edit) bool {
		tasks := f.mostTasks(mostVariants-1, edits...)
		if tasks > 0 && tasks < choice.Counts.Min() {
			edits = append(slices.Clone(edits), f.fewerTasks(tasks))
		} else if tasks > 0 && f.Job.Min == 0 {
			edits[0].changes = append(edits[0].changes, job.Change{Option: "-n", Value: strconv.Itoa(tasks)})
		}
		return tasks > 0 && f.offer(mostVariants, edits...)
	}
	for _, edits := range f.retreats(choice) {
		if fitsWith(edits) {
			return
		}
	}
	for _, move := range moves {
		if fitsWith([]edit{move}) {
			return
		}
	}
}
