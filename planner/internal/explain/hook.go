package explain

import "github.com/spanplan/spanplan/planner/internal/phrase"

// AtSubmission is what the submission hook says of a job that can never start: the cause, and up to two changes.
// It promises no time, as it knows of no other job.
func (q *Inquiry) AtSubmission() []string {
	why := q.cause(q.Judged.Causes[0]).in(voice{job: "it"})
	lines := []string{"This job can never start: " + why.text() + "."}
	lead := "Try: "
	for _, f := range q.bestChanges(2) {
		lines = append(lines, lead+phrase.Join("  # ", onOneLine(f.Options), q.costOf(f)))
		lead = " Or: "
	}
	return lines
}
