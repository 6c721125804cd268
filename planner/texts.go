package planner

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// given is one input with its texts read, each once: a user's, or a cluster file's. It does not change.
type given struct {
	// texts are the hosts, the policy and the workload, and in a user's input then the job text.
	texts   []*read.Text
	changes source.Text
	user    string
	// now is the time that it states, or "".
	now    string
	chosen []settings.Choice
	// decoding has the faults of texts that could not even be decoded.
	decoding source.Report
}

// readInput reads all of an input but its job. own gives the place of each of its texts.
func readInput(in Input, own func(source.Input) source.Input, bounds source.Bounds) *given {
	g := &given{user: strings.TrimSpace(in.User), now: strings.TrimSpace(in.Now)}
	g.checkNow()
	largest := source.MaxTable
	if own(source.Hosts).IsInCluster() {
		largest = source.MaxCluster
	}
	g.add(own(source.Hosts), in.Hosts, largest, bounds)
	g.add(own(source.Policy), in.Policy, bounds.PolicyText(), bounds)
	g.add(own(source.Workload), in.Workload, largest, bounds)
	changes := own(source.Changes)
	g.changes = source.Verbatim(changes, 0, source.Accept(changes, in.Changes, bounds.PolicyText(), &g.decoding))
	for _, name := range cluster.SortedKeys(in.Settings) {
		at := source.Range{Input: source.Settings}
		g.chosen = append(g.chosen, settings.Choice{Name: name, Value: in.Settings[name], NameAt: at, ValueAt: at})
	}
	return g
}

func (g *given) checkNow() {
	if _, ok := lsftime.ParseDate(g.now); g.now != "" && !ok {
		g.decoding.Invalid(source.Range{}, remarks.BadListedTime,
			"The input now is %s, which is not a time. Write it as in 2026-03-02 10:00, or as date prints it.",
			phrase.Quote(g.now))
	}
}

func asUsers(input source.Input) source.Input { return input }

func (g *given) add(input source.Input, raw string, largest int, bounds source.Bounds) {
	if value := source.Accept(input, raw, largest, &g.decoding); value != "" {
		g.texts = append(g.texts, read.Read(input, value, bounds))
	}
}

// withJobText is the input with a job text in place of any that it has.
func (g *given) withJobText(raw string, bounds source.Bounds) *given {
	with := &given{changes: g.changes, user: g.user, now: g.now, chosen: g.chosen}
	with.texts = slices.DeleteFunc(slices.Clone(g.texts), func(text *read.Text) bool {
		return text.Input == source.Job
	})
	for _, remark := range g.decoding.Errors() {
		if remark.At.Input != source.Job {
			with.decoding.Invalid(remark.At, remark.Kind, "%s", remark.Message)
		}
	}
	with.add(source.Job, raw, source.MaxTable, bounds)
	return with
}

// text is one of the input's texts, which may be empty.
func (g *given) text(input source.Input) *read.Text {
	for _, text := range g.texts {
		if text.Input == input {
			return text
		}
	}
	return &read.Text{Input: input}
}

// aboutSite lists the texts that say something of the site. A job text with only submissions in it does not.
func (g *given) aboutSite() []*read.Text {
	return slices.DeleteFunc(slices.Clone(g.texts), func(text *read.Text) bool {
		isBlank := strings.TrimSpace(text.Value) == ""
		return isBlank ||
			(text.Input == source.Job && text.Sections == nil && text.Output == nil && !text.Report.Failed())
	})
}

// bringsHosts reports whether the input has hosts of its own, even ones that cannot be read.
func (g *given) bringsHosts() bool {
	hasHosts := func(block *read.Block) bool { return block.IsRead() && block.Says.Hosts.HasHosts() }
	return strings.TrimSpace(g.text(source.Hosts).Value) != "" ||
		slices.ContainsFunc(g.text(source.Job).Blocks(), hasHosts)
}
