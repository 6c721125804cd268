package fix

import "github.com/spanplan/spanplan/planner/internal/diagnose"

// OtherQueues proposes the policy's other queues.
func OtherQueues(s *Search, _ diagnose.Cause) []Edit {
	return moves("-q", "queue", s.job.Queue, s.of.Site.Policy.QueueNames(), "that queue's limits and priority then apply")
}

// OtherProjects proposes the other projects that the user may use.
func OtherProjects(s *Search, _ diagnose.Cause) []Edit {
	givesUp := "its use is then counted to that project"
	if s.job.User == "" {
		givesUp += ", which you must be allowed to use"
	}
	return moves("-P", "project", s.job.Project, s.of.Site.Policy.OpenTo(s.job.User), givesUp)
}

func moves(option, what, current string, names []string, givesUp string) (edits []Edit) {
	const most = 6
	for _, name := range names {
		if name != current && len(edits) < most {
			edit := setting(option, name, "submit to "+what+" "+name, givesUp)
			edit.moves = true
			edits = append(edits, edit)
		}
	}
	return edits
}
