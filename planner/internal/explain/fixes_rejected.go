package explain

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// acceptedFixes are for a rejected job: each is accepted, though it may pend.
func (q *Inquiry) acceptedFixes() []result.Fix {
	f := &fixer{Inquiry: q, accepts: func(v result.Verdict) bool { return v == result.Fits || v == result.Accepted || v == result.Pends }}
	errors := q.Report.Errors()
	if errors[0].Code != noAllowedCount {
		f.keep(mendText(errors, q.Texts), q.Mend())
	}
	if q.Job == nil {
		return f.orWithoutFaults(errors)
	}
	choice := q.Job.Choices[0]
	var edits []edit
	for _, tasks := range nearestCounts(q.Job, choice) {
		edits = append(edits, edit{does: "ask for " + phrase.Count(tasks, "task"), changes: []job.Change{{Option: "-n", Value: strconv.Itoa(tasks)}}})
	}
	if limit := q.Job.InQueue.HostLimit; limit > 0 && choice.Terms[0].Layout.Ptile > 0 && choice.Low > 0 {
		edits = append(edits, withSpan(choice.Terms[0], resreq.Span{Ptile: (choice.Low + limit - 1) / limit}))
	}
	edits = slices.Concat(edits, q.compliances(), q.moves(policy.QueueShare), q.moves(policy.ProjectShare))
	if choice.Fault == engine.SpanAllowsNone {
		edits = append(edits, withoutSpan(choice.Terms[0]))
	}
	for _, e := range edits {
		f.offer(mostVariants, e)
	}
	return f.orWithoutFaults(errors)
}

// orWithoutFaults gives the fixes so far, those that fit first. With none, it
// drops the sections that hold an error, or else the whole request.
func (f *fixer) orWithoutFaults(errors []*source.Remark) []result.Fix {
	var kept, dropped []string
	sections, _ := f.Written.Request.AsSimple()
	for _, section := range sections.Each() {
		if slices.ContainsFunc(errors, func(e *source.Remark) bool { return section.At.Start <= e.At.Start && e.At.End <= section.At.End }) {
			dropped = append(dropped, section.Text[:strings.IndexByte(section.Text, '[')]+"[…]")
		} else {
			kept = append(kept, section.Text)
		}
	}
	if f.fixes == nil && dropped != nil {
		f.keep("Drop "+phrase.List(dropped, "and")+". The job then goes without what was asked there.", f.Try(job.Change{Option: "-R", Value: strings.Join(kept, " ")}))
	}
	if f.fixes == nil {
		f.keep("Drop the request. The job then asks for nothing but its tasks.", f.Try(job.Change{Option: "-R"}))
	}
	sort.SliceStable(f.fixes, func(i, j int) bool {
		return !strings.HasSuffix(f.fixes[i].Text, stillPends) && strings.HasSuffix(f.fixes[j].Text, stillPends)
	})
	return f.fixes
}

func mendText(errors []*source.Remark, texts *source.Texts) string {
	var steps []string
	for _, remark := range errors {
		if remark.Replacement == nil || remark.At.Input != source.Job {
			continue
		}
		switch old := texts.Of[source.Job][remark.At.Start:remark.At.End]; {
		case *remark.Replacement == "":
			steps = append(steps, "remove "+phrase.Quote(old))
		case old == "" || old == " ":
			steps = append(steps, "add the missing "+phrase.If(strings.Trim(*remark.Replacement, `'"`) == "", "quote", strings.TrimSpace(phrase.Clip(*remark.Replacement))))
		default:
			steps = append(steps, "change "+phrase.Quote(old)+" to "+phrase.Quote(*remark.Replacement))
		}
	}
	return sentence(phrase.Some(steps, 4))
}

// nearestCounts lists the valid counts just below and just above a refused -n.
func nearestCounts(j *engine.Job, choice *engine.Choice) (counts []int) {
	if choice.Fault == engine.NoFault {
		return nil
	}
	low, high, fixed := 1, amount.MaxTasks, 0
	for _, limit := range j.TaskLimits {
		low, high = max(low, limit.Min), min(high, limit.Max)
	}
	for _, term := range choice.Alternative.Terms {
		fixed += term.Count
	}
	last := choice.Terms[len(choice.Terms)-1]
	if choice.Alternative.Terms[len(choice.Alternative.Terms)-1].Count > 0 {
		return []int{fixed}
	}
	layout := last.Layout.Limited(j.InQueue.HostLimit)
	below := place.Allowed(max(1, low-fixed), min(high, choice.Low-1)-fixed, layout, true).Plus(fixed).Max()
	above := place.Allowed(max(1, max(low, choice.High+1)-fixed), high-fixed, layout, true).Plus(fixed).Min()
	if below == 0 || (above > 0 && above-choice.High < choice.Low-below) {
		below, above = above, below
	}
	return slices.DeleteFunc([]int{below, above}, func(n int) bool { return n == 0 })
}

// compliances proposes what the policy's refusals ask for.
func (q *Inquiry) compliances() (edits []edit) {
	for _, finding := range q.Job.Findings {
		switch finding.Code {
		case policy.AboveRunLimit, policy.NoQueueHolds:
			limit := job.Minutes(finding.Limit)
			edits = append(edits, edit{does: "ask for a run limit of " + limit, givesUp: "the job is then stopped after " + phrase.Duration(finding.Limit), changes: []job.Change{{Option: "-W", Value: limit}}})
		case policy.RunLimitRequired:
			limit := q.Job.InQueue.RunLimit
			if limit < 60 {
				limit = 3600
			}
			edits = append(edits, edit{does: "give a run limit, such as -W " + job.Minutes(limit), givesUp: "the job is stopped after that time", changes: []job.Change{{Option: "-W", Value: job.Minutes(limit)}}})
		case policy.ArrayTooLarge, policy.ArraySyntax:
			size := q.Job.Array.Size()
			if finding.Code == policy.ArrayTooLarge {
				size = int(finding.Limit)
			}
			value := q.Job.Name + "[1-" + strconv.Itoa(size) + "]"
			edits = append(edits, edit{does: "submit the array as " + phrase.Clip(value), givesUp: "its elements are then numbered 1 to " + strconv.Itoa(size), changes: []job.Change{{Option: "-J", Value: value}}})
		case policy.UnknownApplication:
			edits = append(edits, edit{does: "drop -app", changes: []job.Change{{Option: "-app"}}})
		}
	}
	return edits
}
