package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/explain"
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
		p.line("Hello,")
		p.changes("We are planning "+phrase.Agree(len(t.Changes), "this change", "these changes")+
			" to the cluster. What follows allows for that:", t.Changes)
		for _, closure := range closures[name] {
			p.blank()
			p.closureNotice(closure)
		}
		if byUser[name] != nil {
			p.blank()
			p.stuckJobs(byUser[name], t, plan)
		}
		if len(timedOf(byUser[name])) > 0 {
			p.paragraphs([]string{"The times are estimates: jobs may end early, and new ones may go first."})
		}
		p.paragraphs(t.ReplyClosing)
	}
	if len(readers) == 0 {
		whose := explain.Whose(cmp.Or(user, t.User), t.Queue)
		p.line("No job%s is known to be stuck, so there is no reply to send.", whose)
	}
	return p.out.String()
}

// RepliesDoubts is what stands above the replies, for the engineer alone. It is empty where there is none.
func RepliesDoubts(t result.Triage) string {
	return Doubts(result.Result{Reply: &result.Reply{Doubts: RepliesDoubtList(t)}})
}

// RepliesDoubtList is RepliesDoubts as separate sentences, without the heading.
func RepliesDoubtList(t result.Triage) (doubts []string) {
	for _, missing := range t.Missing {
		doubts = append(doubts, "Some jobs may be missing: "+missing+".")
	}
	if t.Unchecked != nil {
		doubts = append(doubts, "Not checked: "+phrase.Some(t.Unchecked, 6)+".")
	}
	guessed := map[string][]string{}
	for _, g := range t.Groups {
		if g.Unless != nil {
			guessed[g.Unless.Setting] = append(guessed[g.Unless.Setting], g.Jobs...)
		}
	}
	for _, setting := range cluster.SortedKeys(guessed) {
		ids := guessed[setting]
		doubts = append(doubts, fmt.Sprintf("Whether %s %s can ever start rests on a guess. Setting %s settles that.",
			phrase.Agree(len(ids), "job", "jobs"), jobList(ids, 8), setting))
	}
	return doubts
}

// replyHeadings stand above one job, and above several.
var replyHeadings = map[result.Standing][2]string{
	result.NeverStarts: {
		"This one will not start, however long it waits:", "These will not start, however long they wait:",
	},
	result.NeedsPerson: {"This one starts only once someone acts:", "These start only once someone acts:"},
	result.Waiting:     {"This one can start by waiting:", "These can start by waiting:"},
	result.Undecided: {
		"We cannot tell whether waiting helps this one:", "We cannot tell whether waiting helps these:",
	},
}

func replyHeading(j result.TriageJob) [2]string {
	if j.Unless != nil {
		return [2]string{"This one is unlikely to start as it stands:", "These are unlikely to start as they stand:"}
	}
	return replyHeadings[j.Standing]
}

func (p *page) stuckJobs(jobs []result.TriageJob, t result.Triage, plan func(id string) result.Result) {
	// Each plan looks for fixes, which takes far longer than a verdict.
	plansLeft := 5
	p.line("%s of yours%s cannot start right now.", phrase.Count(len(jobs), "job"), explain.Whose("", t.Queue))
	under := map[[2]string]int{}
	for _, j := range jobs {
		under[replyHeading(j)]++
	}
	var last [2]string
	for _, alike := range byReason(jobs) {
		first := alike[0]
		if heading := replyHeading(first); heading != last {
			last = heading
			p.heading(phrase.Agree(under[heading], heading[0], heading[1]))
		}
		var ids []string
		for _, j := range alike {
			ids = append(ids, j.ID)
		}
		p.line("  - %s %s: %s.", phrase.Agree(len(ids), "Job", "Jobs"), jobList(ids, 20), reasonOf(alike, t.Groups))
		if timed := timedOf(alike); timed != nil {
			p.line("    %s", startsText(timed, len(alike)))
		}
		if waitsInVain(first.Standing) && plansLeft > 0 {
			plansLeft--
			p.advice(plan(first.ID), first.ID, len(ids) > 1)
		}
	}
}

func waitsInVain(s result.Standing) bool { return s == result.NeverStarts || s == result.NeedsPerson }

// reasonOf is what holds some jobs, as their owner reads it.
func reasonOf(alike []result.TriageJob, groups []result.TriageGroup) string {
	first := alike[0]
	if slices.ContainsFunc(alike, func(j result.TriageJob) bool { return j.Reason.Text != first.Reason.Text }) {
		return groups[first.Group].Text
	}
	why := cmp.Or(first.Reason.Reply, first.Reason.Text)
	if rest, isOfJob := strings.CutPrefix(why, "it "); isOfJob && len(alike) > 1 {
		return "each " + rest
	}
	return why
}

// byReason puts together the jobs of which the same is said, in the order of their groups. Those that only wait for
// free slots are one set, whatever their sizes.
func byReason(jobs []result.TriageJob) (sets [][]result.TriageJob) {
	said := func(j result.TriageJob) string {
		if j.Reason.Code == "slots" && j.Outlook == result.Waits {
			return ""
		}
		return j.Reason.Text
	}
	slices.SortStableFunc(jobs, func(a, b result.TriageJob) int {
		return cmp.Or(a.Group-b.Group, cmp.Compare(said(a), said(b)))
	})
	for i, j := range jobs {
		if i == 0 || j.Group != jobs[i-1].Group || said(j) != said(jobs[i-1]) {
			sets = append(sets, nil)
		}
		sets[len(sets)-1] = append(sets[len(sets)-1], j)
	}
	return sets
}

// advice takes from a job's own reply who must act, and the best change.
func (p *page) advice(r result.Result, id string, standsForMore bool) {
	const indent = "    "
	if r.Reply == nil {
		return
	}
	// The first paragraph is the cause, and the last the outlook.
	said := r.Reply.Paragraphs
	if len(said) > 1 && (r.Outlook == result.NeedsAction || r.Outlook == result.ClosedHosts) {
		p.line("%s%s", indent, said[len(said)-1])
	}
	if r.Reply.Changes == nil {
		return
	}
	change := r.Reply.Changes[0]
	lead := phrase.If(change.Acts, "this command will ", "you could ")
	if standsForMore {
		lead = "for job " + phrase.Clip(id) + ", for example, " + lead
	}
	p.line("%s%s%s%s", indent, phrase.Capital(lead), strings.ToLower(change.Text[:1]), change.Text[1:])
	p.block(indent+indent, change.Command)
}
