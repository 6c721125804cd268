package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

var verdictColors = map[result.Verdict]string{
	result.Fits:     green,
	result.Accepted: green,
	result.Pends:    yellow,
	result.Rejected: red,
	result.Invalid:  red,
}

// colorOf is never green for a job that the cluster still has waiting.
func colorOf(r result.Result) string {
	if r.Ending != nil {
		return phrase.If(r.Ending.Succeeded, green, red)
	}
	if color := verdictColors[r.Verdict]; color != green || !r.Request.Waiting {
		return color
	}
	return yellow
}

// Text is a result for a terminal. in is the input that it answers.
func Text(r result.Result, in planner.Input, style Style) string {
	p := &page{Style: style}
	p.colored(colorOf(r), "%s", r.Summary)
	p.ending(r.Ending)
	if r.Request.Status == string(job.Running) && r.Allowed != nil {
		p.line("What follows is true of the same job submitted again, with this one off its hosts.")
	}
	if r.Refusal != nil {
		for _, line := range r.Refusal.Lines {
			p.line("%s", line)
		}
	}
	if r.Reason != nil {
		p.caret(r.Reason.Position, in)
		if r.Reason.Detail != "" {
			p.line("%s", r.Reason.Detail)
		}
		for _, reason := range r.Also {
			p.line("Also: %s. %s", reason.Text, reason.Detail)
		}
		p.line("%s", r.OutlookText)
	}
	p.time(r)
	p.changes("What is changed", r.Changes)
	p.reported(r)
	p.blank()
	p.table("", facts(r))
	p.limits(r.Limits)
	p.plans(r.Plans)
	p.groups(r)
	p.alternatives(r.Alternatives)
	heading := "Changes that fit now"
	if r.Verdict == result.Rejected {
		heading = "Changes that are accepted"
	}
	if r.Refusal != nil && !r.Refusal.Confirmed {
		heading = "Changes that may be accepted"
	}
	p.fixes(heading, r.Fixes, func(fix result.Fix) string { return fix.Change })
	p.fixes(laterHeading(r), r.LaterFixes, func(fix result.Fix) string { return fix.Change })
	p.next("What to run next", r.Next)
	p.freeUp(r)
	p.depends(r.Depends)
	p.projects(r.Projects)
	p.diagnostics(r.Diagnostics, in)
	return p.out.String()
}

func (p *page) time(r result.Result) {
	for _, text := range slices.Concat([]string{r.StartText, r.WaitsForText, r.RankText}, r.TimeNotes) {
		if text != "" {
			p.line("%s", text)
		}
	}
	if r.Ahead != nil && (r.Start == nil || *r.Start > 0) {
		more := ""
		shown := r.Ahead[:min(len(r.Ahead), 12)]
		if rest := r.AheadCount - len(shown); rest > 0 {
			more = " and " + phrase.Number(rest) + " more"
		}
		p.line("Ahead of it: %s%s.", strings.Join(shown, ", "), more)
	}
}

func laterHeading(r result.Result) string {
	if r.Outlook == result.Never {
		return "Changes with which it can start, after a wait"
	}
	return "Changes that start it sooner"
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

func facts(r result.Result) (rows [][]string) {
	add := func(label, value string) {
		if value != "" {
			rows = append(rows, []string{label, value})
		}
	}
	if r.Request.Status != "" && r.Request.JobID != "" {
		add("Listed", fmt.Sprintf("job %s of %s, %s",
			r.Request.JobID, cmp.Or(r.Request.User, "an unknown user"), r.Request.Status))
	}
	add("Job", r.Request.Reading)
	add("Request", requestText(r.Request))
	add("Queue", r.Request.Queue)
	if r.Request.Project != "default" {
		add("Project", r.Request.Project)
	}
	add("Dialect", dialectText(r.Request.Settings))
	add("Allowed", allowedText(r.Allowed))
	const mostListed = 24
	placed := placementText(r.Placement, mostListed)
	if len(r.Placement) > mostListed {
		placed += "; --placement lists them all"
	}
	add("Placement", placed)
	if r.Room != nil {
		add("Room", placementText(r.Room.Placement, mostListed)+", by the hosts alone")
	}
	return rows
}

// dialectText is "lsf, the rules of IBM LSF".
func dialectText(values map[string]string) string {
	dialect := values["dialect"]
	if dialect == "" {
		return ""
	}
	return dialect + ", " + settings.DialectWords[dialect]
}

// requestText says where each section came from, unless all are the job's own.
func requestText(request result.Request) string {
	var sections []string
	inherits := false
	for _, section := range request.Sections {
		levels := strings.Join(section.Levels, ", ")
		sections = append(sections, section.Text+" ("+levels+")")
		inherits = inherits || levels != "job"
	}
	if !inherits {
		return request.Resreq
	}
	return strings.Join(sections, " ")
}

// allowedText is "4, 8, 12", or for a long run "4 to 4096 in steps of 4".
func allowedText(runs []result.Run) string {
	const mostListed = 8
	var items []string
	for _, run := range runs {
		length := (run.To-run.From)/run.Step + 1
		switch {
		case length <= mostListed:
			for n := run.From; n <= run.To; n += run.Step {
				items = append(items, strconv.Itoa(n))
			}
		case run.Step > 1:
			items = append(items, fmt.Sprintf("%d to %d in steps of %d", run.From, run.To, run.Step))
		default:
			items = append(items, fmt.Sprintf("%d to %d", run.From, run.To))
		}
	}
	return strings.Join(items, ", ")
}

func (p *page) plans(plans []result.Plan) {
	// Plans that found no shape at all tell nothing.
	if !slices.ContainsFunc(plans, func(plan result.Plan) bool { return len(plan.Shape) > 0 }) {
		return
	}
	var rows [][]string
	for _, plan := range plans {
		shape := "-"
		if len(plan.Shape) > 0 {
			shape = phrase.Shape(plan.Shape)
		}
		outcome := "does not fit"
		if plan.Fits {
			outcome = "fits"
		}
		switch {
		case plan.Chosen:
			outcome += ", chosen"
		case plan.Missed:
			outcome += ", but is not tried"
		}
		rows = append(rows, []string{plan.Heuristic, shape, outcome, placementText(plan.Placement, 6)})
	}
	p.heading("Plans")
	p.table("  ", rows)
}

func (p *page) groups(r result.Result) {
	if r.Groups != nil {
		p.heading("Hosts")
	}
	for _, group := range r.Groups {
		p.group(group)
	}
	for _, clause := range r.Clauses {
		p.line("  By itself, %s admits %s of %s.",
			clause.Text, phrase.Number(clause.Admits), phrase.Count(clause.Of, "host"))
	}
	if r.Reason == nil || r.Reason.LSF == "" || r.ClusterReasons != nil {
		return
	}
	shownAbove := slices.ContainsFunc(r.Groups, func(group result.Group) bool { return group.LSF == r.Reason.LSF })
	if !shownAbove {
		p.line("  For the whole job, LSF would say: %s", r.Reason.LSF)
	}
}

func (p *page) group(group result.Group) {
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

func (p *page) changes(heading string, changes []string) {
	if changes != nil {
		p.heading(heading)
		p.block("  - ", strings.Join(changes, "\n"))
	}
}

func (p *page) reported(r result.Result) {
	if r.ClusterReasons == nil {
		return
	}
	p.heading("The cluster itself says")
	for _, reason := range r.ClusterReasons {
		p.line("  %s", reason.Text)
		if reason.Meaning != "" {
			p.line("      That is, %s.", reason.Meaning)
		}
	}
	if r.AgreementText != "" {
		p.line("  %s", r.AgreementText)
	}
}

func (p *page) limits(limits []result.Limit) {
	const most = 12
	if len(limits) > 0 {
		p.heading("Limits")
	}
	for _, limit := range limits[:min(len(limits), most)] {
		p.line("  %s; %s", limit.Text, limit.AskedText)
	}
	if len(limits) > most {
		p.line("  and %s", phrase.Count(len(limits)-most, "more limit"))
	}
}

func (p *page) next(heading string, commands []result.Command) {
	var rows [][]string
	for _, command := range commands {
		rows = append(rows, []string{command.Command, "# " + command.Text})
	}
	if rows != nil {
		p.heading(heading)
		p.table("  ", rows)
	}
}

func (p *page) alternatives(lost []result.Alternative) {
	if len(lost) > 0 {
		p.heading("Alternatives that do not fit")
	}
	for _, alternative := range lost {
		p.line("  {%s}: %s.", alternative.Resreq, alternative.Reason.Text)
	}
}

func (p *page) fixes(heading string, fixes []result.Fix, shown func(result.Fix) string) {
	if len(fixes) > 0 {
		p.heading(heading)
	}
	for i, fix := range fixes {
		p.line("  %d. %s", i+1, fix.Text)
		p.block("       ", shown(fix))
	}
}

func (p *page) freeUp(r result.Result) {
	const most = 12
	if r.FreeUpText == "" {
		return
	}
	p.heading("What to free")
	p.line("  %s", r.FreeUpText)
	for _, release := range r.FreeUp[:min(len(r.FreeUp), most)] {
		p.line("      %s: %s", release.Host, releaseText(release))
	}
	if len(r.FreeUp) > most {
		p.line("      and %s", phrase.Count(len(r.FreeUp)-most, "more host"))
	}
}

func releaseText(release result.Release) string {
	var amounts []string
	if release.Slots > 0 {
		amounts = append(amounts, phrase.Count(release.Slots, "slot"))
	}
	for _, name := range cluster.SortedKeys(release.Resources) {
		amounts = append(amounts, amountText(name, release.Resources[name])+" "+name)
	}
	return phrase.List(amounts, "and")
}

func (p *page) depends(list []result.Dependence) {
	if len(list) > 0 {
		p.heading("What this depends on")
	}
	for _, dependence := range list {
		p.line("  %s (%s=%s)", dependence.Text, dependence.Setting, dependence.Value)
	}
}

func (p *page) projects(tree []result.Project) {
	const most = 40
	if len(tree) == 0 {
		return
	}
	var rows [][]string
	for i, project := range tree {
		if i < most || project.Current {
			rows = append(rows, projectRow(project))
		}
	}
	p.heading("Projects")
	p.table("  ", rows)
}

func projectRow(project result.Project) []string {
	name := blanks(2*project.Depth) + cmp.Or(project.Path, "(all)")
	if project.Current {
		name += " (this job)"
	}
	var limits []string
	for _, limit := range project.Limits {
		limits = append(limits, limit.Text)
	}
	return []string{name, strings.Join(limits, "; ")}
}
