package lsfout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file has what every layout of bjobs shares.

// addJobs ends a list of jobs.
func addJobs(r *paste.Reader, first scan.Line, format string, jobs []*job.Record) {
	waiting := 0
	for _, listed := range jobs {
		listed.List = listed.List.Or(r.Whole(first))
		if listed.Status == "" && listed.Reasons != nil {
			listed.Status = job.Pending
		}
		if listed.Status.Waits() {
			waiting++
		}
	}
	r.Site.Jobs = append(r.Site.Jobs, jobs...)
	r.Site.ListsJobs = true
	for _, command := range r.Prompt.Commands {
		r.Site.All |= jobsAskedFor(command)
	}
	summary := format + ", with " + phrase.Count(len(r.Site.Jobs), "job")
	if waiting > 0 {
		summary += ", " + phrase.Number(waiting) + " of them pending"
	}
	r.Describe(true, summary)
}

// jobsAskedFor tells which jobs a command lists for every user and every queue.
func jobsAskedFor(command paste.Command) (lists paste.Lists) {
	words := command.Selection()
	user := slices.Index(words, "-u")
	if command.Program() != "bjobs" || command.IsPiped() || user < 0 || !slices.Contains(words, "all") {
		return 0
	}
	states := slices.DeleteFunc(words, func(word string) bool { return word == "-u" || word == "all" })
	if command.Has("-r") {
		// To bqueues it is a layout.
		states = append(states, "-r")
	}
	if len(states) == 0 {
		states = []string{"-p", "-r"}
	}
	for _, state := range states {
		switch strings.TrimRight(state, "0123") {
		case "-a":
			lists |= paste.AllPendingJobs | paste.AllRunningJobs | paste.AllFinishedJobs
		case "-p":
			lists |= paste.AllPendingJobs
		case "-r":
			lists |= paste.AllRunningJobs
		case "-d":
			lists |= paste.AllFinishedJobs
		case "-s":
		default:
			return 0
		}
	}
	if command.Has("-l") && lists&paste.AllPendingJobs != 0 {
		lists |= paste.AllPendingRequests
	}
	return lists
}

func jobsLeftOut(r *paste.Reader, line scan.Line) {
	r.Damaged(r.Whole(line), remarks.Partial,
		"Jobs are left out here, so what is held under a limit may be counted too low.")
}

// withIndex makes 993[3] of the id of an array and the name sweep[3] of its element.
func withIndex(id, name string) string {
	if open := strings.LastIndexByte(name, '['); open >= 0 && job.IsID(id+name[open:]) {
		return id + name[open:]
	}
	return id
}

// SlotsOnHost reads 4*n01. A host without a count holds one slot.
func SlotsOnHost(item string) (slots int, host string, ok bool) {
	count, host, counted := strings.Cut(item, "*")
	if !counted {
		return 1, item, true
	}
	slots, ok = table.Digits(count)
	return slots, host, ok && slots >= 1 && slots <= amount.MaxTasks && host != ""
}

func reservedOn(items []string) (reserved []job.SlotsOnHost) {
	for _, item := range items {
		if slots, host, ok := SlotsOnHost(item); ok {
			reserved = append(reserved, job.SlotsOnHost{Host: host, Slots: slots})
		}
	}
	return reserved
}

// putRunLimit writes a limit as -W takes it: in minutes, and with the host on which it counts.
func putRunLimit(listed *job.Record, printed source.Text) {
	seconds, host, ok := lsftime.Limit(printed.Value)
	if !ok || seconds < clock.Minute {
		return
	}
	limit := strconv.FormatInt(int64(seconds/clock.Minute), 10)
	if host != "" {
		limit += "/" + host
	}
	listed.Put("-W", source.Replacing(printed.Whole(), limit))
}

// reasonLines gathers a job's pend reasons. Each ends in a semicolon, so a line without one goes on in the next.
type reasonLines struct{ open bool }

func endsReason(text string) bool {
	return strings.HasSuffix(strings.TrimRight(text, " \t"), ";") || strings.Contains(text, "pending reasons")
}

// take adds a line if it is a reason. One that is indented is known to be.
func (g *reasonLines) take(listed *job.Record, text source.Text, indented bool) (taken bool) {
	ends := endsReason(text.Value)
	switch {
	case g.open && !strings.Contains(text.Value, "pending reasons"):
		last := &listed.Reasons[len(listed.Reasons)-1]
		last.Text += " " + text.Value
		last.At = last.At.To(text.Whole())
	case ends || indented:
		// One past the most tells that there were more.
		kept := listed.Reasons[:min(len(listed.Reasons), job.MostReasons)]
		listed.Reasons = append(kept, job.ReasonLine{Text: text.Value, At: text.Whole()})
	default:
		return false
	}
	const longest = 4096
	last := &listed.Reasons[len(listed.Reasons)-1]
	g.open = !ends && !strings.HasSuffix(text.Value, ".") && len(last.Text) < longest
	if !g.open {
		last.Text = withHostsCounted(last.Text)
	}
	return true
}

// withHostsCounted shortens a reason that names many hosts. bjobs -p -l may name thousands under each job.
func withHostsCounted(text string) string {
	const longest = 400
	if len(text) <= longest {
		return text
	}
	reason, _ := pendreason.Parse(text)
	if reason.Hosts < 2 {
		return text
	}
	return fmt.Sprintf("%s: %d hosts;", reason.Sentence, reason.Hosts)
}
