package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Text is a result for a terminal. in is the input that it answers.
func Text(r result.Result, in planner.Input, style Style) string {
	p := &page{Style: style}
	p.colored(map[result.Verdict]string{result.Fits: green, result.Accepted: green, result.Pends: yellow, result.Rejected: red, result.Invalid: red}[r.Verdict], "%s", r.Summary)
	if r.Reason != nil {
		p.caret("    ", r.Reason.Position, in)
	}
	for _, text := range []string{r.OutlookText, r.StartText} {
		if text != "" {
			p.line("%s", text)
		}
	}
	p.line("")
	p.table("", facts(r))
	p.plans(r.Plans)
	p.hostsAccount(r)
	p.remedies(r)
	p.projects(r.Projects)
	p.diagnostics(r.Diagnostics, in)
	return p.out.String()
}

func facts(r result.Result) (rows [][]string) {
	add := func(label, value string) {
		if value != "" {
			rows = append(rows, []string{label, value})
		}
	}
	add("Job", r.Request.Reading)
	var sections []string
	inherits := false
	for _, section := range r.Request.Sections {
		from := strings.Join(section.Levels, ", ")
		sections, inherits = append(sections, section.Text+" ("+from+")"), inherits || from != "job"
	}
	add("Request", phrase.If(inherits, strings.Join(sections, " "), r.Request.Resreq))
	add("Queue", r.Request.Queue)
	add("Project", phrase.If(r.Request.Project == "default", "", r.Request.Project))
	add("Dialect", r.Request.Settings["dialect"])
	add("Allowed", allowedText(r.Allowed))
	add("Placement", placementText(r.Placement, 24))
	return rows
}

func allowedText(runs []result.Run) string {
	var items []string
	for _, run := range runs {
		if (run.To-run.From)/run.Step > 7 {
			items = append(items, fmt.Sprintf("%d to %d", run.From, run.To)+phrase.If(run.Step > 1, fmt.Sprintf(" in steps of %d", run.Step), ""))
			continue
		}
		for n := run.From; n <= run.To; n += run.Step {
			items = append(items, strconv.Itoa(n))
		}
	}
	return strings.Join(items, ", ")
}

func (p *page) plans(plans []result.Plan) {
	var rows [][]string
	for _, plan := range plans {
		verdict := phrase.If(plan.Fits, "fits", "does not fit") + phrase.If(plan.Chosen, ", chosen", phrase.If(plan.Missed, ", but is not tried", ""))
		rows = append(rows, []string{plan.Heuristic, phrase.If(len(plan.Shape) > 0, phrase.Shape(plan.Shape), "-"), verdict, placementText(plan.Placement, 6)})
	}
	if rows != nil {
		p.heading("Plans")
		p.table("  ", rows)
	}
}

func (p *page) hostsAccount(r result.Result) {
	if r.Groups != nil {
		p.heading("Hosts")
	}
	for _, group := range r.Groups {
		if group.Shortfalls == nil {
			p.line("  %s: %s", group.Text, phrase.Some(group.Hosts, 6))
		} else {
			p.line("  %s", group.Text)
		}
		for _, shortfall := range group.Shortfalls {
			p.line("      %s: %s", phrase.Some(shortfall.Hosts, 4), shortfall.Text)
		}
		if group.LSF != "" {
			p.line("      LSF: %s", group.LSF)
		}
	}
	for _, clause := range r.Clauses {
		p.line("  By itself, %s admits %s of %s.", clause.Text, phrase.Number(clause.Admits), phrase.Count(clause.Of, "host"))
	}
	if r.Reason != nil && r.Reason.LSF != "" && !strings.HasSuffix(r.Reason.LSF, "host;") && !strings.HasSuffix(r.Reason.LSF, "hosts;") {
		p.line("  For the job, LSF says: %s", r.Reason.LSF)
	}
	if r.Reported != nil {
		p.heading("The cluster itself says")
		p.block("  ", strings.Join(r.Reported, "\n"))
	}
	for i, lost := range r.Alternatives {
		if i == 0 {
			p.heading("Alternatives that do not fit")
		}
		p.line("  {%s}: %s.", lost.Resreq, lost.Reason.Text)
	}
}

func (p *page) remedies(r result.Result) {
	for i, fix := range r.Fixes {
		if i == 0 {
			p.heading(phrase.If(r.Verdict == result.Rejected, "Changes that are accepted", "Changes that fit now"))
		}
		p.line("  %d. %s", i+1, fix.Text)
		p.block("       ", fixLines(fix.Job))
	}
	if r.FreeUpText != "" {
		p.heading("What to free")
		p.line("  %s", r.FreeUpText)
		p.releases(r.FreeUp)
	}
	for i, dependence := range r.Depends {
		if i == 0 {
			p.heading("What this depends on")
		}
		p.line("  %s (%s=%s)", dependence.Text, dependence.Setting, dependence.Value)
	}
}

// fixLines is a fix's line, or of a whole script its directives.
func fixLines(job string) string {
	var directives []string
	for _, line := range strings.Split(job, "\n") {
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "#BSUB") || strings.HasPrefix(trimmed, "#$") {
			directives = append(directives, trimmed)
		}
	}
	return phrase.If(directives == nil, job, strings.Join(directives, "\n"))
}

func (p *page) releases(list []result.Release) {
	const most = 12
	for i, release := range list {
		if i == most {
			p.line("      and %s", phrase.Count(len(list)-most, "more host"))
			break
		}
		var amounts []string
		if release.Slots > 0 {
			amounts = append(amounts, phrase.Count(release.Slots, "slot"))
		}
		for _, name := range cluster.SortedKeys(release.Resources) {
			amounts = append(amounts, amountText(name, release.Resources[name])+" "+name)
		}
		p.line("      %s: %s", release.Host, phrase.List(amounts, "and"))
	}
}

func amountText(resource string, value float64) string {
	a := amount.Scaled(value, amount.One)
	return phrase.If(cluster.IsSize(resource), a.Size(), a.String())
}

func (p *page) projects(tree []result.Project) {
	const most = 40
	var rows [][]string
	for i, project := range tree {
		if i >= most && !project.Current {
			continue
		}
		var limits []string
		for _, limit := range project.Limits {
			limits = append(limits, limit.Text)
		}
		name := phrase.If(project.Path == "", "(all)", project.Path) + phrase.If(project.Current, " (this job)", "")
		rows = append(rows, []string{strings.Repeat("  ", project.Depth) + name, strings.Join(limits, "; ")})
	}
	if rows != nil {
		p.heading("Projects")
		p.table("  ", rows)
	}
}

// Trace is the decision trace of a result, under its headline.
func Trace(r result.Result) string {
	p := &page{}
	p.line("%s (dialect %s)", r.Summary, r.Request.Settings["dialect"])
	for _, step := range r.Trace {
		p.line("%s", step.Text)
	}
	return p.out.String()
}

// Hosts shows how a host text was read.
func Hosts(h result.Hosts, in planner.Input, style Style) string {
	p := &page{Style: style}
	p.colored(bold, "%s", h.Summary)
	p.block("", strings.Join(h.Sources, "\n"))
	numbers, texts := map[string]bool{}, map[string]bool{}
	for _, host := range h.Hosts {
		for name := range host.Free {
			numbers[name] = true
		}
		for name := range host.Total {
			numbers[name] = true
		}
		for name := range host.Attributes {
			texts[name] = true
		}
	}
	columns, attributes := phrase.Unique(append([]string{"slots"}, cluster.SortedKeys(numbers)...)), cluster.SortedKeys(texts)
	rows := [][]string{append(append([]string{"host", "status"}, columns...), attributes...)}
	for _, host := range h.Hosts {
		row := []string{host.Name, host.Status}
		for _, name := range columns {
			row = append(row, freeOfTotal(host, name))
		}
		for _, name := range attributes {
			row = append(row, phrase.If(host.Attributes[name] == "", "-", host.Attributes[name]))
		}
		rows = append(rows, row)
	}
	if len(h.Hosts) > 0 {
		p.line("")
		p.table("", rows)
		p.line("")
		p.line("Amounts are free/installed, and ? is unknown.")
	}
	for _, pool := range h.Pools {
		p.line("Pool %s: %s left, for %s.", pool.Name, amountText(pool.Name, pool.Free), phrase.If(pool.Hosts == nil, "all hosts", phrase.Some(pool.Hosts, 6)))
	}
	if h.Missing != nil {
		p.line("Missing: %s. On LSF, this captures everything:", phrase.List(h.Missing, "and"))
		p.line("  %s", h.Capture)
	}
	p.diagnostics(h.Diagnostics, in)
	return p.out.String()
}

func freeOfTotal(host result.Host, name string) string {
	text := "?"
	if free, known := host.Free[name]; known {
		text = amountText(name, free)
	}
	if total, known := host.Total[name]; known {
		text += "/" + amountText(name, total)
	}
	return text
}
