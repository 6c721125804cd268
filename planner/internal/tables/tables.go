// Package tables reads pasted tables: hosts in plain tables and in the output of
// LSF's commands, running jobs, and queue records. It reads a text as it is, and
// reports what it passed over; a silent misread is the fault it most avoids.
package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Paste is all that a text held.
type Paste struct {
	// Cluster is nil when there is no host.
	Cluster *cluster.Cluster
	Queues  []QueueRecord
	Groups  map[string][]string
	Sources []Source
	// FromLSF is set when some of it is the output of an LSF command.
	FromLSF bool
}

// Source is one table of the text.
type Source struct {
	At   source.Range
	Text string
}

// Bounds on one text. Each table is joined to all hosts, and each stray line is
// tried as every kind of header.
const (
	maxTables     = 200
	maxLines      = 4_000_000
	maxStrayLines = 20_000
	// MaxQueues bounds a policy's queues, as a job may be tried in each.
	MaxQueues = 1000
)

type reader struct {
	lines
	Paste
	maxHosts int
	// cells counts the values read so far, against maxCells.
	cells   int
	tables  []*table
	pools   []poolRow
	partial bool
	// condensed holds the rows that stand for a group of hosts.
	condensed map[string]bool
	// command is what the last prompt ran.
	command string
	// unread is the first line that belonged to no table.
	unread     line
	strayLines int
}

// Read reads a host text. Text with no table in it is an error, never a cluster without hosts.
func Read(text string, maxHosts int, report *source.Report) Paste {
	r := scan(source.Hosts, text, maxHosts, report)
	if report.Failed() {
		return r.Paste
	}
	r.tables = slices.DeleteFunc(r.tables, func(t *table) bool { return t.Len() == 0 })
	if len(r.tables) == 0 {
		r.noTable()
		return r.Paste
	}
	if r.unread.text != "" {
		report.Note(r.whole(r.unread), "line-ignored", "Lines outside any table, such as %s, are passed over.", phrase.Quote(strings.TrimSpace(r.unread.text)))
	}
	r.partial = r.partial || !slices.ContainsFunc(r.tables, func(t *table) bool { return !t.sheet.filtered })
	all := r.join(r.tables)
	if report.Failed() {
		return r.Paste
	}
	r.settle(all)
	r.noGPUsElsewhere(all)
	if r.dropCondensed(all); all.Len() == 0 {
		report.Invalid(source.Range{Input: source.Hosts}, "no-table", "Every row is a group of hosts. Paste the output of bhosts -X, which lists the hosts themselves.")
		return r.Paste
	}
	if slots := all.Slots(); slots.Free == nil && slots.Total == nil && all.sheet.origin == fromPerson {
		report.Warn(r.whole(all.sheet.header), "no-slots", "No column gives the free slots, so every host counts as having room for any job. Name that column slots.")
	}
	all.Partial, all.Groups = r.partial, r.Groups
	r.placePools(all.Cluster)
	r.Cluster = all.Cluster
	return r.Paste
}

// ReadQueues reads the output of bqueues -l and bmgroup, pasted as a policy.
func ReadQueues(text string, report *source.Report) Paste {
	return scan(source.Policy, text, cluster.MaxHosts, report).Paste
}

// HoldsQueues reports whether a text is the output of bqueues -l or bmgroup.
func HoldsQueues(text string) bool {
	for l := (lines{text: text, report: &source.Report{}}); !l.done(); {
		if next := strings.TrimSpace(l.next().text); strings.HasPrefix(next, "QUEUE:") || strings.HasPrefix(next, "GROUP_NAME") {
			return true
		}
	}
	return false
}

func scan(input source.Input, text string, maxHosts int, report *source.Report) *reader {
	r := &reader{lines: lines{input: input, text: blankEscapes(text), report: report}, maxHosts: maxHosts, condensed: map[string]bool{}}
	r.Groups = map[string][]string{}
	if strings.ContainsRune(text[:min(len(text), 4096)], 0) {
		report.Invalid(source.Range{Input: input}, "binary", "This is not text. Save a spreadsheet as CSV, and unpack an archive first.")
		return r
	}
	if max(strings.Count(text, "\n"), strings.Count(text, "\r")) > maxLines {
		report.Invalid(source.Range{Input: input}, "limit", "The text has more than the limit of %s lines.", phrase.Number(maxLines))
		return r
	}
	for !r.done() {
		l := r.next()
		if read := r.opening(l); read != nil {
			read()
			r.command = ""
		} else {
			r.outside(l)
		}
		if len(r.Queues) > MaxQueues {
			report.Invalid(r.whole(l), "limit", "The text has more than the limit of %s queues.", phrase.Number(MaxQueues))
			break
		}
		if len(r.tables) > maxTables {
			report.Invalid(r.whole(l), "limit", "The text has more than the limit of %d tables. Run each command once, for all hosts.", maxTables)
			break
		}
	}
	return r
}

// opening gives the reader of the table that a line starts, or nil.
func (r *reader) opening(l line) func() {
	if read := r.openingOfLSF(l); read != nil {
		return read
	}
	if opensJSON(r.text[l.start:]) {
		return func() { r.json(l) }
	}
	if g, columns := r.hostHeader(l); g != nil {
		return func() { r.plain(g, columns, l.start) }
	}
	return nil
}

// outside takes a line that is in no table: a prompt, a title, or the first row of a table without a header.
func (r *reader) outside(l line) {
	r.stray(l)
	if command, ok := prompted(l.text); ok {
		r.command = command
		return
	}
	text := strings.TrimSpace(l.text)
	if isRule(text) || isComment(text) || r.headerless(l) {
		return
	}
	if isEllipsis(text) {
		r.partial = true
	} else if r.unread.text == "" {
		r.unread = l
	}
}

// stray counts a line that is no row of any table, and ends the reading past the limit.
func (r *reader) stray(l line) {
	if r.strayLines += min(1, len(l.text)); r.strayLines > maxStrayLines {
		r.report.Invalid(r.whole(l), "limit", "More than the limit of %s lines are not part of any table. Paste only the output that lists hosts.", phrase.Number(maxStrayLines))
		r.offset = len(r.text)
	}
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "```") || strings.HasPrefix(strings.TrimPrefix(text, `"`), "sep=")
}

func (r *reader) noTable() {
	at := source.Range{Input: source.Hosts}
	switch {
	case r.Sources != nil && r.pools == nil && r.Queues == nil && len(r.Groups) == 0:
		r.report.Invalid(r.Sources[0].At, "no-table", "This table has a header but no hosts.")
	case r.unread.text == "":
		r.report.Invalid(at, "no-table", "There is no table of hosts here. Paste the output of bhosts -w, or a table with the columns host and slots.")
	default:
		r.report.Invalid(r.whole(r.unread), "no-table", "No table of hosts was found; the text starts with %s. Paste the output of bhosts -w, or a table with the columns host and slots.",
			phrase.Quote(strings.TrimSpace(r.unread.text)))
	}
}

func (r *reader) keep(s *sheet) {
	var meanings []string
	for _, c := range s.columns {
		if meaning := c.meaning(); meaning != "" {
			meanings = append(meanings, meaning)
		}
	}
	s.filtered = s.filtered || filters(r.command, len(s.names))
	r.FromLSF = r.FromLSF || s.origin != fromPerson
	r.describe(s.header, "%s, with %s: %s", s.origin, phrase.Count(len(s.names), "host"), phrase.Some(append(phrase.Unique(meanings), "names")[:max(1, len(phrase.Unique(meanings)))], 24))
	r.tables, r.cells = append(r.tables, s.finish()), r.cells+len(s.names)*len(s.columns)
}

func (r *reader) describe(header line, format string, args ...any) {
	if len(r.Sources) < maxTables {
		r.Sources = append(r.Sources, Source{r.whole(header), fmt.Sprintf(format, args...)})
	}
}

// filters reports whether a command line shows that it listed only some hosts.
func filters(command string, rows int) bool {
	command, _, _ = strings.Cut(command, "#")
	command, _, _ = strings.Cut(command, ";")
	command, pipe, _ := strings.Cut(command, "|")
	if !isCommand(command) {
		return false
	}
	if strings.Contains(pipe, "grep") || ((strings.Contains(pipe, "head") || strings.Contains(pipe, "tail")) && (rows >= 9 || strings.Contains(pipe, "-"))) {
		return true
	}
	arguments := strings.Fields(command)[1:]
	return !slices.Contains(arguments, "-o") && slices.ContainsFunc(arguments, func(word string) bool {
		return word[0] != '-' && !strings.ContainsAny(command, ">&")
	})
}

// dropCondensed leaves out rows that stand for a whole group: they are not one large host.
func (r *reader) dropCondensed(t *table) {
	if len(r.condensed)+len(r.Groups) == 0 {
		return
	}
	t.Groups = r.Groups
	drop := make([]bool, t.Len())
	for host, name := range t.Names {
		members, isGroup := t.Group(name)
		if drop[host] = r.condensed[name] || (isGroup && !slices.Contains(members, name)); drop[host] {
			r.partial = true
			r.report.Warn(t.place(host), "condensed", "%s is a group of hosts, not one host, and is left out. Run bhosts -X to list its hosts.", phrase.Quote(name))
		}
	}
	t.without(drop)
}
