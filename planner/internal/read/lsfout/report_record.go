package lsfout

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/termination"
)

// This file makes a record of the lines of a job's report.

const succeeded = "Successfully completed."

// text is some parts on one line, as mail may have wrapped them anywhere.
func (r *report) text(parts ...reportPart) string {
	var texts []string
	for _, part := range parts {
		for _, line := range r[part] {
			texts = append(texts, line.Text)
		}
	}
	return strings.Join(texts, " ")
}

var subjectStatus = regexp.MustCompile(`> (Done|Exited)\b`)

// status is "" where the lines do not show that a job has ended.
func (r *report) status() job.Status {
	exit, subject := r.text(exitPart), submatch(subjectStatus, r.text(subjectPart))
	// Any program may print these words, so they need another part of a report beside them.
	isPlainWords := exit == succeeded || exit == "Exited"
	hasMore := r[usagePart] != nil || r[scriptPart] != nil || r[reasonPart] != nil || subject != ""
	switch {
	case isPlainWords && !hasMore:
		return ""
	case r[reasonPart] != nil:
		return job.Exited
	case exit == succeeded || (exit == "" && subject == "Done"):
		return job.Done
	case exit != "" || subject != "":
		return job.Exited
	}
	return ""
}

func submatch(pattern *regexp.Regexp, text string) string {
	if found := pattern.FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return ""
}

const reportStamp = ` \w+ (\w+ +\d+ \d+:\d+:\d+(?: \d{4})?)`

var (
	reportName     = regexp.MustCompile(`Job <(.*?)> was submitted`)
	reportUser     = regexp.MustCompile(`(?:by|as) user <([^<>\s]+)>`)
	reportFromHost = regexp.MustCompile(`from host <([^<>\s]+)>`)
	reportQueue    = regexp.MustCompile(`in queue <([^<>\s]+)>`)
	reportHost     = regexp.MustCompile(`host\(s\) <([^<>\s]+)>`)
	furtherHost    = regexp.MustCompile(`^<([^<>\s/]+)>$`)
	reportStarted  = regexp.MustCompile(`Started at` + reportStamp)
	reportFinished = regexp.MustCompile(`(?:Terminated at|Results reported (?:at|on))` + reportStamp)
)

func (r *report) record(lines *scan.Lines, first scan.Line) *job.Record {
	listed := &job.Record{ID: job.NoID, At: lines.Whole(first), Status: r.status(), IsReport: true}
	listed.History = &job.History{ExitReason: termination.WordIn(r.text(reasonPart))}
	if id := submatch(subjectLine, r.text(subjectPart)); id != "" {
		listed.ID = id
	}
	readExit(listed.History, r.text(exitPart))
	r.readUsage(listed.History)
	listed.Command = r.command(lines)
	r.readHeader(listed)
	return listed
}

func (r *report) readHeader(listed *job.Record) {
	header := r.text(subjectPart, submittedPart)
	listed.Name = submatch(reportName, header)
	listed.User = submatch(reportUser, header)
	listed.FromHost = submatch(reportFromHost, header)
	listed.History.Started = submatch(reportStarted, header)
	listed.History.Finished = submatch(reportFinished, header)
	listed.Put("-q", source.Replacing(listed.At, submatch(reportQueue, header)))
	firstHost := submatch(reportHost, header)
	if firstHost == "" {
		return
	}
	hosts := []string{firstHost}
	for _, line := range r[submittedPart] {
		if host := submatch(furtherHost, line.Text); host != "" {
			hosts = append(hosts, host)
		}
	}
	listed.Hosts, listed.HostsAt = strings.Join(hosts, ":"), listed.At
	slots := 0
	for _, held := range reservedOn(hosts) {
		slots += held.Slots
	}
	if slots > 0 && !countDirective.MatchString(listed.Command.Value) {
		listed.Put("-n", source.Replacing(listed.At, strconv.Itoa(slots)))
	}
}

var countDirective = regexp.MustCompile(`#BSUB[^;]*\s-n`)

func (r *report) readUsage(history *job.History) {
	for _, line := range r[usagePart] {
		found := usageLine.FindStringSubmatch(line.Text)
		switch {
		case found == nil:
		case found[1] == "Max Memory" && job.PrintedSize(found[2]) > 0:
			history.MaxMemory = strings.Join(strings.Fields(found[2]), " ")
		case found[1] == "Run time":
			seconds, _, _ := strings.Cut(found[2], " ")
			if _, ok := lsftime.Duration(seconds); ok {
				history.RunTime = seconds
			}
		}
	}
}

// command is a command of one line as it stands. Of a script it has the directives, joined as bjobs joins them.
func (r *report) command(lines *scan.Lines) source.Text {
	if r[scriptPart] == nil {
		return source.Text{}
	}
	script := slices.DeleteFunc(slices.Clone(r[scriptPart][1:]), func(line scan.Line) bool {
		return line.Text == "" || scan.IsRule(line.Text)
	})
	if len(script) == 1 && !strings.HasPrefix(script[0].Text, "#") {
		return lines.TextOf(scan.Cell(script[0]))
	}
	var joined source.Builder
	joined.Put("#!", lines.Whole(r[scriptPart][0]))
	for _, line := range script {
		if strings.HasPrefix(line.Text, "#BSUB") {
			joined.Put(";", lines.Whole(line).Before())
			joined.Add(lines.TextOf(scan.Cell(line)))
		}
	}
	return joined.Text()
}
