package report

import "github.com/spanplan/spanplan/planner/result"

// Ticket is a reply that a support engineer can send as it is. It never holds the job's command, a line that was passed
// over, or another user's name. It is empty for an input that could not be read. What the engineer should weigh first
// is in the result's Reply.Doubts.
func Ticket(r result.Result) string {
	if r.Reply == nil {
		return ""
	}
	p := &page{}
	p.greeting(r.Changes)
	p.paragraphs(r.Reply.Paragraphs)
	if r.Reply.Changes != nil {
		p.heading(r.Reply.ChangesLead)
	}
	for _, change := range r.Reply.Changes {
		p.blank()
		p.line("  %s", change.Text)
		p.block("      ", change.Command)
	}
	p.paragraphs(r.Reply.Closing)
	return p.out.String()
}

// Doubts is what stands above a reply, for the engineer alone. It is empty where there is none.
func Doubts(r result.Result) string {
	if r.Reply == nil || len(r.Reply.Doubts) == 0 {
		return ""
	}
	p := &page{}
	p.line("Before you send this:")
	for _, doubt := range r.Reply.Doubts {
		p.line("  - %s", doubt)
	}
	return p.out.String()
}

func (p *page) greeting(changes []string) {
	p.line("Hello,")
	p.changes("What follows is not about the cluster as it is, but as it would be with these changes:", changes)
}

func (p *page) paragraphs(texts []string) {
	for _, text := range texts {
		p.blank()
		p.block("", text)
	}
}
