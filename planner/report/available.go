package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Available is what a user can get, for a terminal: a line for each queue. A single queue, or each one if full is set,
// also gets its bsub lines and its map. more tells how to get those.
func Available(a result.Available, in planner.Input, style Style, full bool, more string) string {
	p := &page{Style: style}
	if slices.ContainsFunc(a.Diagnostics, func(d result.Diagnostic) bool { return d.Severity == result.Error }) {
		p.colored(red, "%s", a.Summary)
		p.diagnostics(a.Diagnostics, in)
		return p.out.String()
	}
	isOverview := !full && len(a.Queues) > 1
	if isOverview {
		p.overview(a.Queues)
	}
	for i := 0; !isOverview && i < len(a.Queues); i++ {
		p.availableQueue(&a.Queues[i])
		p.blank()
	}
	if a.Summary != "" {
		p.line("%s", a.Summary)
	}
	for i := 0; (full || len(a.Queues) == 0) && i < len(a.LeftOut); i++ {
		p.line("%s", leftOutText(a.LeftOut[i]))
	}
	p.changes("What is changed", a.Changes)
	if len(a.Queues) > 0 {
		p.line("%s", phrase.Join(" ", askedText(a), a.Units))
	}
	if isOverview {
		p.line("For the bsub lines and the map of waits: %s", more)
	}
	if full {
		p.diagnostics(a.Diagnostics, in)
	}
	return p.out.String()
}

// askedText says whose answer it is, and for what options: in a terminal log, an old bsub line may have given them.
func askedText(a result.Available) string {
	user := phrase.If(a.User == "", "", "user "+a.User)
	options := phrase.If(a.Options == "", "", "a job with "+a.Options)
	if user+options == "" {
		return ""
	}
	return "This is for " + phrase.Join(" and ", user, options) + "."
}

func leftOutText(q result.RefusingQueue) string {
	if q.Name == "" {
		return q.Reason
	}
	return "Not in queue " + q.Name + ": " + q.Reason
}

// sampleCounts are the columns of the map that an overview shows.
var sampleCounts = []int{8, 32, 128}

func (p *page) overview(queues []result.AvailableQueue) {
	rows := [][]string{{"Queue", "Starts now", "At most", "Wait for 8 / 32 / 128 tasks"}}
	var longest int64
	for i := range queues {
		q := &queues[i]
		now := cmp.Or(briefSizes(q.Now, q.Ever.GPUs != nil), "nothing"+unlessBackfilled(q))
		ever := cmp.Or(briefSizes(q.Ever, false), phrase.If(neverStarts(q), "nothing", "not known"))
		if short := gainedIfShort(q); short != nil {
			now = phrase.If(q.Now.Tasks == nil, "", now+"; or ") + short.Text
		}
		rows = append(rows, []string{q.Name, now, ever, sampleWaits(q)})
		longest = max(longest, q.UsualRunLimit)
	}
	if len(queues[0].Waits) == 0 {
		for i := range rows {
			rows[i] = rows[i][:3]
		}
		p.table("", rows)
		return
	}
	p.table("", rows)
	isShorter := func(q result.AvailableQueue) bool { return q.UsualRunLimit < longest }
	orLess := phrase.If(slices.ContainsFunc(queues, isShorter), ", or for as long as the queue allows", "")
	p.line("The waits are estimates, for a job that runs for %s%s.", clock.Seconds(longest), orLess)
}

// neverStarts tells a queue whose sizes are zero from one whose sizes are not known.
func neverStarts(q *result.AvailableQueue) bool {
	mayStart := func(c result.Cell) bool { return c.Prospect != result.CannotStart && c.Prospect != result.IsRefused }
	return q.Ever.All() == nil && len(q.Waits) > 0 && !slices.ContainsFunc(q.Waits, mayStart)
}

// unlessBackfilled is a caveat for an answer without the waits, which would tell.
func unlessBackfilled(q *result.AvailableQueue) string {
	return phrase.If(q.Backfills && len(q.Waits) == 0, ", unless by backfill", "")
}

// gainedIfShort is the job that a short run limit starts now, if that is more than starts anyway.
func gainedIfShort(q *result.AvailableQueue) *result.Size {
	if q.IfShort == nil || (q.Now.Tasks != nil && q.Now.Tasks.Most >= q.IfShort.Most) {
		return nil
	}
	return q.IfShort
}

// briefSizes is as in "36 tasks, 12 on one". It speaks of GPUs in place of the tasks on one host where there are any.
func briefSizes(s result.Sizes, mayHaveGPUs bool) string {
	switch {
	case s.Tasks == nil:
		return ""
	case s.GPUs != nil:
		return s.Tasks.Text + ", " + phrase.Count(s.GPUs.Most, "GPU") + " on one"
	case mayHaveGPUs:
		return s.Tasks.Text + ", no GPU"
	case s.OneHost != nil:
		return s.Tasks.Text + ", " + phrase.Number(s.OneHost.Most) + " on one"
	}
	return s.Tasks.Text
}

func sampleWaits(q *result.AvailableQueue) string {
	var labels []string
	for _, tasks := range sampleCounts {
		at := slices.IndexFunc(q.Waits, func(c result.Cell) bool {
			return c.Tasks == tasks && c.RunLimit == q.UsualRunLimit
		})
		switch {
		case at >= 0:
			labels = append(labels, q.Waits[at].Label)
		case q.Ever.Tasks != nil || neverStarts(q):
			// The grid ends with the most that can ever start.
			labels = append(labels, "never")
		default:
			labels = append(labels, "?")
		}
	}
	return strings.Join(labels, " / ")
}

func (p *page) availableQueue(q *result.AvailableQueue) {
	if q.Name != "" {
		p.colored(bold, "Queue %s", q.Name)
	}
	short := gainedIfShort(q)
	if short == nil || q.Now.All() != nil {
		p.sizes("Starts now:", "Nothing starts now"+unlessBackfilled(q)+".", q.Now)
	}
	if short != nil {
		p.line("Starts now only with a short run limit:")
		p.table("  ", [][]string{{short.Text, short.Job}})
	}
	if neverStarts(q) {
		p.line("No such job can ever start. To see why, plan one: %s", q.Waits[0].Job)
		return
	}
	p.sizes("At most:", "How large a job can ever start is not known.", q.Ever)
	if len(q.Waits) == 0 {
		return
	}
	rows := [][]string{{"tasks"}}
	for i, cell := range q.Waits {
		if i == 0 || cell.RunLimit != q.Waits[i-1].RunLimit {
			rows = append(rows, []string{"-W " + explain.RunLimitOption(cell.RunLimit)})
		}
		if len(rows) == 2 {
			rows[0] = append(rows[0], phrase.Number(cell.Tasks))
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], cell.Label)
	}
	p.line("Estimated wait:")
	p.table("  ", rows)
}

func (p *page) sizes(title, none string, s result.Sizes) {
	if s.Tasks != nil && s.OneHost != nil && s.Tasks.Job == s.OneHost.Job {
		s.Tasks = nil
	}
	var rows [][]string
	for _, size := range s.All() {
		rows = append(rows, []string{size.Text, size.Job})
	}
	if rows == nil {
		p.line("%s", none)
		return
	}
	p.line("%s", title)
	p.table("  ", rows)
}
