package explain

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

// next lists a few commands that show more of the causes, or clear them.
func (q *Inquiry) next(j *diagnose.Judgement) (list []result.Command) {
	const most = 3
	var wanted []result.Command
	for _, cause := range j.Causes {
		switch {
		case cause.Reported != nil && cause.Reported.Entry != nil:
			wanted = append(wanted, cause.Reported.Entry.Next...)
		case cause.Reported == nil && causeOf(cause.Code).next != nil:
			wanted = append(wanted, causeOf(cause.Code).next(q.cause(cause))...)
		}
	}
	if !q.Job.HasRequest() {
		showRequest := result.Command{Command: "bjobs -l {id}", Text: "Shows the job's request."}
		wanted = slices.Insert(wanted, min(len(wanted), most-1), showRequest)
	}
	if j.Agreement == result.Differs {
		wanted = append(wanted,
			result.Command{Command: "bjobs -p -l {id}", Text: "Names the hosts behind each reason."},
			result.Command{Command: "bqueues -l {queue}", Text: "Shows the queue's hosts, limits and thresholds."})
	}
	for _, command := range wanted {
		command, complete := q.filledIn(command)
		repeated := slices.ContainsFunc(list, func(other result.Command) bool {
			return other.Command == command.Command
		})
		if complete && !repeated && len(list) < most {
			list = append(list, command)
		}
	}
	return list
}

// filledIn puts the job's names into a command. complete is false if it takes one that is not known.
func (q *Inquiry) filledIn(command result.Command) (filled result.Command, complete bool) {
	var pairs []string
	for placeholder, value := range map[string]string{"{id}": q.Job.ID, "{user}": q.Job.User, "{queue}": q.Job.Queue} {
		// A name that starts with a dash would be taken for an option.
		if strings.Contains(command.Command, placeholder) && (value == "" || value[0] == '-') {
			return command, false
		}
		pairs = append(pairs, placeholder, phrase.ShellWord(value))
	}
	command.Command = strings.NewReplacer(pairs...).Replace(command.Command)
	return command, true
}

func limitNext(why causeAtSite) []result.Command {
	l := why.Allowance
	var next []result.Command
	switch {
	case l.OfJobGroup():
		next = append(next, result.Command{
			Command: "bjgroup -s " + phrase.ShellWord(l.Name), Text: "Shows the group's limit, and its jobs.",
		})
	case l.Column == "" && l.Code != policy.QueueShare:
		next = append(next, result.Command{
			Command: "blimits -n " + phrase.ShellWord(l.Name), Text: "Shows what is held under the limit.",
		})
	case l.Queues.Names != nil:
		next = queueNext(why)
	case l.Owner != "":
		next = append(next, result.Command{
			Command: "busers " + phrase.ShellWord(l.Owner), Text: "Shows the limit, and the slots held.",
		})
	}
	switch {
	case l.Held == 0 && !l.Hosts.Each:
	case l.Users.Each || l.Owner == why.Job.User:
		next = append(next, result.Command{Command: "bjobs -r -u {user}", Text: "Lists the user's running jobs."})
	case l.Queues.Names != nil && why.Job.InQueue.Pasted:
		next = append(next, result.Command{
			Command: "bjobs -r -u all -q {queue}", Text: "Lists the queue's running jobs.",
		})
	}
	return next
}
