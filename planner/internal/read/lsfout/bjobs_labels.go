package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/lsftime"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file reads the `Label <value>` fields of bjobs -l. LSF escapes nothing, so a name, a command or a path may hold
// what looks like a field. LSF's own order tells them apart: a name stands before the other fields of the header, the
// command after them, and paths before the request.

// field finds the last `label <value>`, and gives the offset after it, or -1.
func field(line source.Text, label string) (value source.Text, end int) {
	start := strings.LastIndex(line.Value, label+" <")
	if start < 0 {
		return source.Text{}, -1
	}
	return valueFrom(line, start+len(label)+len(" <"))
}

// valueFrom reads a value that may hold > itself, so it ends at a > that a comma, a semicolon or the end follows.
func valueFrom(line source.Text, start int) (value source.Text, end int) {
	for i := start; i < len(line.Value); i++ {
		after := line.Value[i+1:]
		if line.Value[i] == '>' && (after == "" || after[0] == ',' || after[0] == ';') {
			return line.Slice(start, i), i + 1
		}
	}
	return line.From(start), len(line.Value)
}

func fieldText(line source.Text, label string) source.Text {
	value, _ := field(line, label)
	return value
}

const (
	userLabel    = ", User <"
	nameLabel    = ", Job Name <"
	commandLabel = "Command <"
)

func readJobHeader(listed *job.Record, header source.Text, report *source.Report) {
	id, end := valueFrom(header, strings.IndexByte(header.Value, '<')+1)
	listed.ID = id.Value
	rest := header.From(end)
	start := 0
	if strings.HasPrefix(rest.Value, nameLabel) {
		var isSure bool
		start, isSure = endOfName(rest.Value)
		listed.Name = strings.TrimSuffix(rest.Value[len(nameLabel):start], ">")
		if !isSure {
			listed.Fault = "This job's name or command looks like fields of bjobs -l, " +
				"so its owner, status and queue are not read here."
			report.Warn(listed.At, remarks.AmbiguousRecord, "%s", listed.Fault)
			return
		}
	}
	fields := rest.From(start)
	if command := strings.Index(fields.Value, commandLabel); command >= 0 {
		listed.Command, _ = valueFrom(fields, command+len(commandLabel))
		listed.History.ShareGroup = shareGroup(fields.From(command))
		fields = fields.Slice(0, command)
	}
	readHeaderFields(listed, fields)
}

// endOfName finds the User field that follows a job's name: the one that has the status after it, and no second User
// before that. Only a name or a command with all of those can make several such, and isSure is then false.
func endOfName(text string) (offset int, isSure bool) {
	found, last := 0, -1
	for at := strings.Index(text, userLabel); at >= 0; {
		fields, _, more := strings.Cut(text[at+len(userLabel):], userLabel)
		own, _, hasCommand := strings.Cut(fields, commandLabel)
		if strings.Contains(own, ", Status <") && (hasCommand || !more) {
			offset = at
			found++
		}
		last = at
		if !more {
			break
		}
		at += len(userLabel) + len(fields)
	}
	switch {
	case found > 0:
		return offset, found == 1
	case last >= 0:
		return last, true
	}
	// The header is cut short, or was shortened by hand.
	_, offset = valueFrom(source.Text{Value: text}, len(nameLabel))
	return offset, true
}

func readHeaderFields(listed *job.Record, fields source.Text) {
	listed.User = fieldText(fields, ", User").Value
	status := fieldText(fields, "Status")
	listed.Status = job.Status(status.Value)
	listed.StatusAt = status.Whole()
	listed.Put("-q", fieldText(fields, "Queue"))
	listed.Put("-app", fieldText(fields, "Application"))
	listed.Put("-P", fieldText(fields, ", Project"))
	listed.Put("-g", fieldText(fields, "Job Group"))
	listed.Put("-sla", fieldText(fields, "Service Class"))
	listed.History.Priority = fieldText(fields, "Job Priority").Value
	if at := strings.Index(fields.Value, "Interactive "); at >= 0 {
		listed.Put("-I", fields.Slice(at, at+len("Interactive")))
	}
}

// shareGroup follows the command, so it is taken only as a path of plain names.
func shareGroup(fromCommand source.Text) string {
	group := fieldText(fromCommand, "Share group charged").Value
	if job.PlainName(strings.ReplaceAll(group, "/", "")) == "" {
		return ""
	}
	return group
}

// ReadSubmitted reads the line that tells how a job was submitted, or a part of it.
func ReadSubmitted(listed *job.Record, line source.Text) {
	listed.HasRequest = true
	if _, host, found := strings.Cut(line.Value, submittedLabel+" <"); found {
		listed.FromHost, _, _ = strings.Cut(host, ">")
	}
	for _, label := range []string{" Task(s)", " Processors Requested"} {
		if end := lastOutsideValues(line.Value, label); end >= 0 {
			count := line.Slice(strings.LastIndexByte(line.Value[:end], ' ')+1, end)
			listed.Put("-n", source.Replacing(count.Whole(), strings.ReplaceAll(count.Value, "-", ",")))
			break
		}
	}
	const exclusive = "Exclusive Execution"
	if at := lastOutsideValues(line.Value, exclusive); at >= 0 {
		listed.Put("-x", line.Slice(at, at+len(exclusive)))
	}
	listed.Put("-R", fieldText(line, "Requested Resources").Trim())
	listed.Put("-gpu", requestedGPU(line))
	listed.Put("-w", fieldText(line, "Dependency Condition"))
	listed.Put("-U", fieldText(line, "Reservation"))
	listed.Put("-m", specifiedHosts(line))
	begin := fieldText(line, "Specified Start Time").Value
	if _, ok := lsftime.Stamp(begin); ok && listed.History != nil {
		listed.History.BeginAt = begin
	}
}

// requestedGPU reads the label without a value as -gpu -, which is one GPU. It gives that as num=1, since a table
// of jobs has - for a field that is not set.
func requestedGPU(line source.Text) source.Text {
	const label = "Requested GPU"
	value := fieldText(line, label).Trim()
	if at := lastOutsideValues(line.Value, label); at >= 0 && value.Value == "" {
		return source.Replacing(line.Range(at, at+len(label)), "num=1")
	}
	return value
}

// lastOutsideValues finds words that stand by themselves. Within a path, a > follows them before any < does.
func lastOutsideValues(text, words string) int {
	at := strings.LastIndex(text, words)
	if at < 0 {
		return -1
	}
	if bracket := strings.IndexAny(text[at:], "<>"); bracket >= 0 && text[at+bracket] == '>' {
		return -1
	}
	return at
}

// specifiedHosts reads `Specified Hosts <a>, <b>` as "a b".
func specifiedHosts(line source.Text) source.Text {
	var hosts source.Builder
	host, end := field(line, "Specified Hosts")
	for end >= 0 {
		hosts.Add(host)
		hosts.Put(" ", host.Whole().After())
		if !strings.HasPrefix(line.Value[end:], ", <") {
			break
		}
		host, end = valueFrom(line, end+len(", <"))
	}
	return hosts.Text().Trim()
}
