package report

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Ticket is a reply that a support engineer can send as it is.
func Ticket(r result.Result) string {
	p := &page{}
	p.line("Hello,")
	p.line("")
	p.opening(r)
	if r.Request.Reading != "" {
		p.line("")
		p.line("Your job asks for %s.", r.Request.Reading)
	}
	for i, group := range r.Groups {
		if i == 0 {
			p.heading("This is how the hosts stand:")
		}
		p.line("  - %s: %s", group.Text, phrase.Some(group.Hosts, 5))
		if group.LSF != "" {
			p.line("    (bjobs -p words this as: %s)", strings.TrimSuffix(group.LSF, ";"))
		}
	}
	for i, fix := range r.Fixes {
		if i == 0 {
			p.heading(phrase.Agree(len(r.Fixes), "This change makes", "Any one of these changes makes") + phrase.If(r.Verdict == result.Rejected, " the job valid:", " it fit right now:"))
		}
		p.line("  %d. %s", i+1, fix.Text)
		p.block("       ", fixLines(fix.Job))
	}
	p.cautions(r)
	p.line("")
	p.line("%s", closing(r))
	return p.out.String()
}

func (p *page) opening(r result.Result) {
	switch r.Verdict {
	case result.Pends:
		p.line("Your job is pending. %s.", reasonSentence(r.Reason.Text))
		p.line("")
		p.line("%s", strings.TrimSpace(strings.Join([]string{r.OutlookText, r.FreeUpText, r.StartText}, " ")))
	case result.Fits:
		p.line("There is room for your job right now: %s on %s (%s).", phrase.Count(r.Tasks, "task"), phrase.Count(len(r.Placement), "host"), placementText(r.Placement, 8))
		p.line("If it still pends, the cause is something else, such as jobs ahead of it, a dependency or a rule of its queue.")
	case result.Accepted:
		p.line("Your request is valid. It allows these task counts: %s.", allowedText(r.Allowed))
	default:
		p.line("%s", phrase.If(r.Verdict == result.Rejected, "The scheduler would refuse your job:", "We could not read what was sent:"))
		for _, d := range r.Diagnostics {
			if d.Severity == result.Error {
				p.line("  - %s%s", d.Message, phrase.If(d.Line > 1 || d.Input != "job", " (In the "+d.Input+phrase.If(d.Line > 0, ", line "+phrase.Number(d.Line), "")+".)", ""))
			}
		}
	}
}

// reasonSentence capitalises a reason, unless it starts with an option, whose case matters.
func reasonSentence(text string) string {
	if first, _, _ := strings.Cut(text, " "); strings.ContainsAny(first, "=[-") {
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
		notes = append(notes, strings.Replace(dependence.Text, "If your site", "If the cluster", 1))
	}
	if r.Unchecked != nil {
		notes = append(notes, "We could not check: "+phrase.Some(r.Unchecked, 8)+".")
	}
	for i, note := range notes {
		if i == 0 {
			p.heading("Also worth knowing:")
		}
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
