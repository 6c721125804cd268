package report

import (
	"cmp"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// This file writes the parts of an answer that are asked for by themselves.

// HostSearch tells how some hosts stand toward a job.
func HostSearch(search result.HostSearch) string {
	p := &page{}
	p.line("%s", search.Summary)
	for _, host := range search.Hosts {
		p.blank()
		p.line("%s: %s.", host.Name, host.State)
		if host.Text != "" {
			p.line("  %s", host.Text)
		}
	}
	return p.out.String()
}

// Placement lists every host that a job gets, with its tasks.
func Placement(r result.Result) string {
	p := &page{}
	for _, part := range r.Placement {
		p.line("%s %d", part.Host, part.Tasks)
	}
	return p.out.String()
}

// Spans compares a job under several spans.
func Spans(options []result.SpanOption) string {
	p := &page{}
	if len(options) == 0 {
		p.line("Spans are compared only for a simple request, on hosts.")
		return p.out.String()
	}
	rows := [][]string{{"span", "verdict", "tasks", "shape", "starts", ""}}
	for _, option := range options {
		tasks := "-"
		if option.Tasks > 0 {
			tasks = phrase.Number(option.Tasks)
		}
		inUse := ""
		if option.Current {
			inUse = "in use"
		}
		rows = append(rows, []string{
			cmp.Or(option.Span, "no span"), string(option.Verdict), tasks, cmp.Or(option.Shape, "-"),
			cmp.Or(option.When, "-"), inUse,
		})
	}
	p.table("", rows)
	return p.out.String()
}
