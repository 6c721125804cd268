package report

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Replies has one reply for each user with a job that has no room, or that a closure finds running, under a line that
// names them. With a user, it is that one's alone. plan gives a job's whole answer, and is asked only about jobs that
// waiting will not start.
func Replies(t result.Triage, user string, plan func(id string) result.Result) string {
	byUser := map[string][]result.TriageJob{}
	for _, j := range t.Jobs {
		if (j.Verdict == result.Pends || j.Verdict == result.Rejected) && (user == "" || j.User == user) {
			byUser[j.User] = append(byUser[j.User], j)
		}
	}
	closures := closuresByUser(t.Maintenance, user)
	readers := slices.Concat(cluster.SortedKeys(byUser), cluster.SortedKeys(closures))
	slices.Sort(readers)
	p := &page{}
	for i, name := range slices.Compact(readers) {
		if i > 0 {
			p.blank()
		}
		if user == "" {
			p.line("----- To: %s", cmp.Or(name, "an unknown user"))
		}
		p.greeting(t.Changes)
		for _, closure := range closures[name] {
			p.blank()
			p.closureNotice(closure)
		}
		if byUser[name] != nil {
			p.blank()
			p.stuckJobs(byUser[name], plan)
		}
		if len(timedOf(byUser[name])) > 0 {
			p.paragraphs([]string{"The times are estimates: jobs may end early, and new ones may go first."})
		}
		p.paragraphs(t.ReplyClosing)
	}
	if len(readers) == 0 {
		p.line("No job is stuck, so there is no reply to send.")
	}
	return p.out.String()
}

var replyHeadings = map[result.Standing]string{
	result.NeverStarts: "These will not start, however long they wait:",
	result.NeedsPerson: "These start only once someone acts:",
	result.Waiting:     "These can start by waiting:",
	result.Undecided:   "Of these, we cannot tell whether waiting helps:",
}

func replyHeading(j result.TriageJob) string {
	if j.Unless != nil {
		return "These may never start, depending on a setting of the cluster that we could not see:"
	}
	return replyHeadings[j.Standing]
}

func (p *page) stuckJobs(jobs []result.TriageJob, plan func(id string) result.Result) {
	// Each plan looks for fixes, which takes far longer than a verdict.
	plansLeft := 5
	p.line("%s of yours cannot start right now.", phrase.Count(len(jobs), "job"))
	var last string
	for _, alike := range byReason(jobs) {
		first := alike[0]
		if heading := replyHeading(first); heading != last {
			last = heading
			p.heading(heading)
		}
		var ids []string
		for _, j := range alike {
			ids = append(ids, j.ID)
		}
		why := cmp.Or(first.Reason.Reply, first.Reason.Text)
		p.line("  - %s %s: %s.", phrase.Agree(len(ids), "Job", "Jobs"), phrase.Some(ids, 20), why)
		if timed := timedOf(alike); timed != nil {
			p.line("    %s", startsText(timed, len(alike)))
		}
		if (first.Standing == result.NeverStarts || first.Standing == result.NeedsPerson) && plansLeft > 0 {
			plansLeft--
			p.advice(plan(first.ID), len(ids) > 1)
		}
	}
}

// byReason puts together the jobs of which the same is said, in the order of their groups.
func byReason(jobs []result.TriageJob) (sets [][]result.TriageJob) {
	slices.SortStableFunc(jobs, func(a, b result.TriageJob) int {
		return cmp.Or(a.Group-b.Group, cmp.Compare(a.Reason.Text, b.Reason.Text))
	})
	for i, j := range jobs {
		if i == 0 || j.Group != jobs[i-1].Group || j.Reason.Text != jobs[i-1].Reason.Text {
			sets = append(sets, nil)
		}
		sets[len(sets)-1] = append(sets[len(sets)-1], j)
	}
	return sets
}

func (p *page) advice(r result.Result, standsForMore bool) {
	const indent = "    "
	if r.Reply == nil {
		return
	}
	if r.Outlook == result.NeedsAction || r.Outlook == result.ClosedHosts {
		p.line("%s%s", indent, r.OutlookText)
	}
	forOne := ""
	if standsForMore {
		forOne = "For the first of them: "
	}
	if changes := r.Reply.Changes; changes != nil {
		p.line("%s%s%s", indent, forOne, changes[0].Text)
		p.block(indent+indent, changes[0].Command)
	}
}
