package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/forecast"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// This file picks what the short answer and the reply say.

func (q *Inquiry) brief(r *result.Result) *result.Brief {
	b := &result.Brief{Picture: q.picture(r)}
	add := func(lines ...string) {
		b.Lines = append(b.Lines, slices.DeleteFunc(lines, func(line string) bool { return line == "" })...)
	}
	if r.Verdict == result.Rejected {
		add(q.refusalLines(r)...)
	}
	if r.Verdict == result.Pends && !q.isRunning() {
		add(q.alsoSentence(voice{job: "it"}))
		// A headline with an unless has the outlook in it.
		if r.Unless == nil && (r.When == "" || r.Outlook != result.Waits) {
			add(r.OutlookText)
		}
	}
	if q.repeatsCause() {
		add(waitedSentence(r.Waited))
	} else {
		add(r.StartText)
	}
	if r.Verdict == result.Pends {
		add(r.RankText)
	}
	warnings := slices.CompactFunc(q.ownersWarnings(), func(a, b *source.Remark) bool { return a.Kind == b.Kind })
	for _, remark := range warnings {
		add(remark.Message)
	}
	for _, f := range q.bestChanges(2) {
		change := result.Command{Command: onOneLine(f.Options), Text: q.gist(f), Fix: q.numberOf(f)}
		b.Changes = append(b.Changes, change)
	}
	if b.Changes == nil && r.Next != nil {
		b.Changes = r.Next[:1]
	}
	return b
}

// numberOf counts a fix from 1, through those that fit now and then the later ones.
func (q *Inquiry) numberOf(f fix.Fix) int {
	isSame := func(other fix.Fix) bool { return other.Options == f.Options && other.Text == f.Text }
	return 1 + slices.IndexFunc(slices.Concat(q.Fixes, q.LaterFixes), isSame)
}

// repeatsCause reports that the reason for giving no start time is the headline over again.
func (q *Inquiry) repeatsCause() bool {
	return q.Time != nil && q.Time.NoStart != nil && q.Time.NoStart.Why == forecast.ReasonUnconfirmed
}

// onOneLine is "-n 4; remove -R".
func onOneLine(options string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(options), "\nRemove ", "; remove "), "\n", " ")
}

// alsoSentence is the second cause, or "".
func (q *Inquiry) alsoSentence(v voice) string {
	if len(q.Judged.Causes) < 2 {
		return ""
	}
	why := q.cause(q.Judged.Causes[1]).in(v)
	if text := nearLimitText(why); text != "" {
		return sentence(text)
	}
	return "Also, " + why.text() + "."
}

// ownersWarnings lists those for the job's owner. For a job that the cluster lists, they must be about the cause.
// Advice on style would distract from the cause of a pend.
func (q *Inquiry) ownersWarnings() (list []*source.Remark) {
	for _, remark := range q.Report.Remarks {
		if remark.Severity != result.Warning || remark.Reader != result.Owner {
			continue
		}
		distracts := remark.IsStyle && q.Judged != nil && q.Judged.Causes != nil
		if distracts {
			continue
		}
		if q.Job == nil || q.Job.Listing == nil || (q.Judged != nil && q.isAboutCause(remark.At)) {
			list = append(list, remark)
		}
	}
	return list
}

func (q *Inquiry) isAboutCause(at source.Range) bool {
	return slices.ContainsFunc(q.Judged.Causes, func(cause diagnose.Cause) bool {
		return cause.At.Input == at.Input && cause.At.Start < at.End && at.Start < cause.At.End
	})
}

// bestChanges takes the best that starts the job now, and then the best of other kinds. It leaves out one whose room
// the backlog takes.
func (q *Inquiry) bestChanges(most int) (best []fix.Fix) {
	all := slices.DeleteFunc(slices.Clone(q.Fixes), func(f fix.Fix) bool { return !q.isSooner(f) })
	// One that keeps the whole job is worth a wait, beside one that gives some up.
	all = slices.Insert(all, min(1, len(all)), q.LaterFixes...)
	if q.Judged != nil && q.Judged.Outlook.Kind == result.Never {
		slices.SortStableFunc(all, func(a, b fix.Fix) int { return cmp.Compare(b.Keeps(), a.Keeps()) })
		// A job that can never start where it is must hear of a queue where all of it can.
		if i := slices.IndexFunc(all, fix.Fix.ChangesQueue); i >= most && all[i].Keeps() == 1 {
			all = slices.Insert(all, most-1, all[i])
		}
	}
	for _, f := range all {
		isAlike := func(other fix.Fix) bool { return other.IsLike(f) }
		if len(best) < most && f.Options != "" && !slices.ContainsFunc(best, isAlike) {
			best = append(best, f)
		}
	}
	return best
}

func (q *Inquiry) isSooner(f fix.Fix) bool {
	return f.Timing == nil || f.Start < q.Time.Start || q.Judged.Outlook.Kind == result.Never || f.Start == 0
}

// gist is "starts now, with 1 task fewer".
func (q *Inquiry) gist(f fix.Fix) string { return phrase.Join(", ", q.effectOf(f), q.costOf(f)) }

// costOf is "with 1 task fewer", or "".
func (q *Inquiry) costOf(f fix.Fix) string {
	var costs []string
	for _, edit := range f.Edits {
		costs = append(costs, q.editWords(edit).gist)
	}
	cost := phrase.List(phrase.Unique(slices.DeleteFunc(costs, func(c string) bool { return c == "" })), "and")
	if f.OnBusyGPUs {
		cost = phrase.Join(", ", cost, "if a busy GPU can be shared")
	}
	return cost
}

func (q *Inquiry) effectOf(f fix.Fix) string {
	switch {
	case q.isUnproven():
		return "may be accepted"
	case f.Timing != nil && f.Start < clock.Never:
		return "starts " + q.Site.Clock.Briefly(f.Start)
	case f.Verdict == result.Fits && f.Timing == nil:
		return "fits now"
	case q.Judged == nil:
		return "is accepted"
	}
	return "can start after a wait"
}
