package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

// Ticket is a reply that a support engineer can send as it is. Of the paste it holds only the
// cluster's reason, the hosts that bear on the cause, and the options that a fix changes: never the job's command,
// a line that was passed over, or another user's name.
func Ticket(r result.Result) string {
	p := &page{}
	p.greeting(r.Changes)
	p.opening(r)
	if r.Request.Reading != "" {
		p.blank()
		p.line("Your job asks for %s.", r.Request.Reading)
	}
	p.ticketGroups(r)
	changes := phrase.Agree(len(r.Fixes), "This change makes", "Any one of these changes makes")
	effect := "it fit right now"
	if r.Verdict == result.Rejected {
		effect = "the job valid"
	}
	p.fixes(changes+" "+effect+":", r.Fixes, func(fix result.Fix) string { return fix.Options })
	p.fixes(laterHeading(r)+":", r.LaterFixes, func(fix result.Fix) string { return fix.Options })
	p.next(phrase.Agree(len(r.Next), "This command may help:", "These commands may help:"), r.Next)
	p.cautions(r)
	p.blank()
	p.line("%s", closing(r))
	return p.out.String()
}

func (p *page) greeting(changes []string) {
	p.line("Hello,")
	p.changes("What follows is not about the cluster as it is, but as it would be with these changes:", changes)
	p.blank()
}

// yourJob is "Your job 4410", or without an id "Your job".
func yourJob(r result.Result) string {
	return strings.TrimSpace("Your job " + phrase.Clip(r.Request.JobID))
}

func (p *page) opening(r result.Result) {
	if r.Request.Status != "" && !r.Request.Waiting {
		p.line("%s is not pending: its status is %s. What follows is true of the same job submitted again.",
			yourJob(r), r.Request.Status)
		p.blank()
	}
	switch r.Verdict {
	case result.Pends:
		p.pendsOpening(r)
	case result.Fits:
		p.fitsOpening(r)
	case result.Accepted:
		p.line("Your request is valid. It allows these task counts: %s.", allowedText(r.Allowed))
		if r.OutlookText != "" {
			p.line("%s", r.OutlookText)
		}
	case result.Rejected:
		p.line("The scheduler would refuse your job:")
		p.errors(r.Diagnostics)
	default:
		p.line("We could not read what was sent:")
		p.errors(r.Diagnostics)
	}
}

func takesBusyGPU(r result.Result) bool { return slices.Contains(r.Unchecked, result.GPUSharing) }

func (p *page) fitsOpening(r result.Result) {
	if takesBusyGPU(r) {
		p.line("We cannot tell whether your job can start right now. " +
			"It would have to share a GPU that is in use, and the job on that may not allow it.")
		return
	}
	tasks := phrase.Count(r.Tasks, "task")
	hosts := phrase.Count(len(r.Placement), "host")
	p.line("There is room for your job right now: %s on %s (%s).", tasks, hosts, placementText(r.Placement, 8))
	switch {
	case r.StartText != "":
		p.line("%s", r.StartText)
	case r.Changes != nil:
	case r.Request.Waiting:
		p.line("The cluster gives no lasting reason for it to wait, so it should start at the next scheduling cycle.")
	default:
		p.line("If it still pends, the cause is something else, such as jobs ahead of it. " +
			"bjobs -p then gives the cluster's reason.")
	}
}

// forReply is a reason's text without the names of other users. In a triage, a reason may be a job's first error.
func forReply(reason result.Reason) string {
	return cmp.Or(reason.Reply, reason.Text)
}

func withoutQuotes(d result.Diagnostic) string { return cmp.Or(d.Reply, d.Message) }

func (p *page) pendsOpening(r result.Result) {
	lead := "It would be pending"
	if r.Request.Status == "" || r.Request.Waiting {
		lead = yourJob(r) + " is pending"
	}
	p.line("%s: %s.", lead, forReply(*r.Reason))
	for _, reason := range r.Also {
		p.line("It has another cause too: %s.", forReply(reason))
	}
	// A cause that rests on the cluster's word has just quoted it.
	if quoted := r.Reason.Basis != "" && len(r.ClusterReasons) == 1; r.ClusterReasons != nil && !quoted {
		p.heading("The cluster itself says:")
		for _, reason := range r.ClusterReasons {
			p.line("  %s", reason.Text)
		}
	}
	if r.Room != nil && !takesBusyGPU(r) {
		p.line("The hosts alone would have room for %s, as far as we can see.", phrase.Count(r.Room.Tasks, "task"))
	}
	p.blank()
	// What must be freed tells the same as the outlook, with numbers.
	outlook := r.OutlookText
	if r.FreeUpText != "" {
		outlook = "Waiting can help. " + r.FreeUpText
	}
	p.line("%s", strings.TrimSpace(outlook+" "+r.StartText))
}

func (p *page) errors(list []result.Diagnostic) {
	// An open quote may have swallowed the command, which the errors that follow from it would then quote.
	if i := slices.IndexFunc(list, func(d result.Diagnostic) bool { return d.Code == remarks.Unclosed.Code }); i >= 0 {
		list = list[i : i+1]
	}
	for _, d := range list {
		if d.Severity == result.Error {
			p.line("  - %s%s", withoutQuotes(d), placeRemark(d.Position))
		}
	}
}

// placeRemark says where an error is, unless that is the job's first line.
func placeRemark(at result.Position) string {
	switch {
	case at.Input == "" || (at.Input == "job" && at.Line <= 1):
		return ""
	case at.Line > 0:
		return " (In the " + at.Input + ", line " + phrase.Number(at.Line) + ".)"
	}
	return " (In the " + at.Input + ".)"
}

func (p *page) ticketGroups(r result.Result) {
	groups := slices.DeleteFunc(slices.Clone(r.Groups), func(group result.Group) bool { return !group.Bears })
	if len(groups) > 0 {
		p.heading("The hosts that matter here:")
	}
	for _, group := range groups {
		p.line("  - %s: %s", group.Text, phrase.Some(group.Hosts, 5))
	}
}

func (p *page) cautions(r result.Result) {
	var notes []string
	for _, d := range r.Diagnostics {
		if d.Severity == result.Warning && d.Reader != result.Reading {
			notes = append(notes, withoutQuotes(d))
		}
	}
	for _, dependence := range r.Depends {
		if !dependence.InOutlook {
			notes = append(notes, settings.WhatIf("the cluster", dependence))
		}
	}
	if unchecked := r.UncheckedReply; unchecked != nil {
		notes = append(notes, "We could not check "+strings.Join(unchecked[:min(len(unchecked), 8)], "; nor ")+".")
	}
	if len(notes) > 0 {
		p.heading("Also worth knowing:")
	}
	for _, note := range phrase.Unique(notes) {
		p.line("  - %s", note)
	}
}

func closing(r result.Result) string {
	rules := "the " + r.Request.Settings["dialect"] + " scheduling rules"
	switch {
	case r.Verdict == result.Pends && r.Groups == nil && r.Room == nil:
		return "This comes from what the cluster printed for the job."
	case r.Verdict == result.Fits || (r.Verdict == result.Pends && r.Fixes != nil):
		return "This comes from a snapshot of the cluster, under " +
			rules + ". A job that fits may still wait for jobs ahead of it."
	case r.Verdict == result.Pends:
		return "This comes from a snapshot of the cluster, under " + rules + "."
	}
	return "This was checked under " + rules + "."
}
