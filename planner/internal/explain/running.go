package explain

import "github.com/spanplan/spanplan/planner/result"

// OnlyRunning fills in the answer for a job that runs, where its request is not listed and so cannot be planned.
func (q *Inquiry) OnlyRunning(r *result.Result) {
	r.Verdict = result.Accepted
	r.Summary = "Running: " + q.runningText() + "."
	r.Brief = &result.Brief{}
	r.Reply = &result.Reply{Paragraphs: []string{"Your " + q.runningText() + "."}, Closing: ReplyClosing(q.Site)}
}
