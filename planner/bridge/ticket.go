package bridge

import (
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

// ticketReply is a reply to the job's owner. Its Text is empty for an input that could not be read.
type ticketReply struct {
	Text string `json:"text"`
	// Doubts are for the engineer, and no part of Text.
	Doubts []string `json:"doubts,omitempty"`
	// TimesFollow marks a reply without its start time. The method times gives the whole one.
	TimesFollow bool `json:"times_follow,omitempty"`
}

func replyOf(r result.Result) ticketReply {
	if r.Reply == nil {
		return ticketReply{}
	}
	return ticketReply{Text: report.Ticket(r), Doubts: r.Reply.Doubts}
}

func (s *session) ticket(a jobArguments) (ticketReply, error) {
	r := s.promptly(a.Job).Plan(a.Job)
	reply := replyOf(r)
	reply.TimesFollow = s.lacksTimes(a.Job, r)
	return reply, nil
}
