package report

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

// Ticket is a reply that a support engineer can send as it is.
func Ticket(r result.Result) string {
	p := &page{}
	p.line("Hello,")
	p.blank()
	p.opening(r)
	if r.Request.Reading != "" {
		p.blank()
		p.line("Your job asks for %s.", r.Request.Reading)
	}
	p.ticketGroups(r.Groups)
	changes := phrase.Agree(len(r.Fixes), "This change makes", "Any one of these changes makes")
	effect := phrase.If(r.Verdict == result.Rejected, "the job valid", "it fit right now")
	p.fixes(changes+" "+effect+":", r.Fixes)
	p.cautions(r)
	p.blank()
	p.line("%s", closing(r))
	return p.out.String()
}

func (p *page) opening(r result.Result) {
	switch r.Verdict {
	case result.Pends:
		p.line("Your job is pending. %s.", reasonSentence(r.Reason.Text))
		p.blank()
		outlook := r.OutlookText + " " + r.FreeUpText + " " + r.StartText
		p.line("%s", strings.TrimSpace(outlook))
	case result.Fits:
		tasks := phrase.Count(r.Tasks, "task")
		hosts := phrase.Count(len(r.Placement), "host")
		p.line("There is room for your job right now: %s on %s (%s).", tasks, hosts, placementText(r.Placement, 8))
		p.line("If it still pends, the cause is something else, such as jobs ahead of it, a dependency or a rule of its queue.")
	case result.Accepted:
		p.line("Your request is valid. It allows these task counts: %s.", allowedText(r.Allowed))
	case result.Rejected:
		p.line("The scheduler would refuse your job:")
		p.errors(r.Diagnostics)
	default:
		p.line("We could not read what was sent:")
		p.errors(r.Diagnostics)
	}
}

func (p *page) errors(list []result.Diagnostic) {
	for _, d := range list {
		if d.Severity == result.Error {
			p.line("  - %s%s", d.Message, placeRemark(d.Position))
		}
	}
}

// placeRemark says where an error is, unless that is the job's first line.
func placeRemark(at result.Position) string {
	switch {
	case at.Input == "job" && at.Line <= 1:
		return ""
	case at.Line > 0:
		return " (In the " + at.Input + ", line " + phrase.Number(at.Line) + ".)"
	}
	return " (In the " + at.Input + ".)"
}

func (p *page) ticketGroups(groups []result.Group) {
	if len(groups) > 0 {
		p.heading("This is how the hosts stand:")
	}
	for _, group := range groups {
		p.line("  - %s: %s", group.Text, phrase.Some(group.Hosts, 5))
		if group.LSF != "" {
			p.line("    (bjobs -p words this as: %s)", strings.TrimSuffix(group.LSF, ";"))
		}
	}
}

// reasonSentence capitalises a reason, unless it starts with an option, whose case matters.
func reasonSentence(text string) string {
	firstWord, _, _ := strings.Cut(text, " ")
	if strings.ContainsAny(firstWord, "=[-") {
		return "The cause: " + text
	}
	return phrase.Capital(text)
}

func (p *page) cautions(r result.Result) {
	var notes []string
	for _, d := range r.Diagnostics {
		if d.Severity == result.Warning && d.Input == "job" {
			notes = append(notes, d.Message)
		}
	}
	for _, dependence := range r.Depends {
		notes = append(notes, settings.WhatIf("the cluster", dependence))
	}
	if r.Unchecked != nil {
		notes = append(notes, "We could not check: "+phrase.Some(r.Unchecked, 8)+".")
	}
	if len(notes) > 0 {
		p.heading("Also worth knowing:")
	}
	for _, note := range notes {
		p.line("  - %s", note)
	}
}

func closing(r result.Result) string {
	rules := "the " + r.Request.Settings["dialect"] + " scheduling rules"
	if r.Verdict == result.Pends || r.Verdict == result.Fits {
		return "This comes from a snapshot of the hosts, under " + rules + ". A job that fits may still wait for jobs ahead of it."
	}
	return "This was checked under " + rules + "."
}
