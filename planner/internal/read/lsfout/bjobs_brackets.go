package lsfout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// A web page takes the <…> of a record for markup. Some drop only the brackets, and others the value with them.

// bareOpening is "Job <7>, User <…>" without its brackets.
var bareOpening = regexp.MustCompile(`^Job (\d+(\[\d+\])?)?, (User|Job Name) `)

var (
	bareLabel = regexp.MustCompile(`(^Job|(?:[,:] )(?:Job Name|Job Group|Job Priority|User Group|User|Project|` +
		`Application|Service Class|Status|Queue|Command|Submitted from host|CWD|Requested Resources|Requested GPU|` +
		`Dependency Condition|Reservation|Specified Hosts|Specified Start Time)|on Host\(s\)|Started on) `)
	// endOfBareValue is the next field, which starts with a capital or is the count of tasks.
	endOfBareValue = regexp.MustCompile(`, ([A-Z][a-z]|CWD|[\d-]+ (Task|Processors))|;\s*$|$`)
)

func lostBrackets(lines []source.Text) bool {
	return bareOpening.MatchString(strings.TrimSpace(lines[0].Value))
}

var (
	wordBeforeBlank = regexp.MustCompile(`(,|\b(Job|Name|Group|User|Project|Application|Status|Queue|Command|` +
		`Submitted|from|from host|Requested|Resources|GPU|Dependency|Condition|Reservation|Specified|Hosts|` +
		`Processors))$`)
	wordAfterBlank = regexp.MustCompile(`^(Task\(s\)|Processors)`)
)

// lostBlank tells whether a line was wrapped at a blank. Once its brackets are gone, its length no longer shows that.
func lostBlank(above, below string) bool {
	if strings.HasSuffix(above, " ") || strings.IndexByte(" ,;", below[0]) >= 0 {
		return false
	}
	return wordBeforeBlank.MatchString(above) || wordAfterBlank.MatchString(below)
}

// withBrackets puts the brackets back into the header and the events of a record that has lost them.
func withBrackets(lines []source.Text) []source.Text {
	if !lostBrackets(lines) {
		return lines
	}
	for i, line := range lines {
		if line = line.Trim(); i == 0 || isTimeStamped(line.Value) {
			lines[i] = lineWithBrackets(line)
		}
	}
	return lines
}

func lineWithBrackets(line source.Text) source.Text {
	var restored source.Builder
	done := 0
	for _, at := range bareLabel.FindAllStringIndex(line.Value, -1) {
		label, start := line.Value[at[0]:at[1]], at[1]
		if at[0] < done || strings.HasPrefix(line.Value[start:], "<") {
			continue
		}
		end := start + endOfBareValue.FindStringIndex(line.Value[start:])[0]
		if end == start {
			continue
		}
		restored.Add(line.Slice(done, start))
		putValues(&restored, line.Slice(start, end), separatorAfter(label))
		done = end
	}
	restored.Add(line.From(done))
	return restored.Text()
}

// separatorAfter is what parts the items of a label that has a list, or "".
func separatorAfter(label string) string {
	switch {
	case strings.HasSuffix(label, "Specified Hosts "):
		return ", "
	case label == "on Host(s) " || label == "Started on ":
		return " "
	}
	return ""
}

func putValues(restored *source.Builder, values source.Text, separator string) {
	for {
		end := len(values.Value)
		if at := strings.Index(values.Value, separator); separator != "" && at >= 0 {
			end = at
		}
		value := values.Slice(0, end)
		restored.Put("<", value.Whole().Before())
		restored.Add(value)
		restored.Put(">", value.Whole().After())
		if end == len(values.Value) {
			return
		}
		restored.Add(values.Slice(end, end+len(separator)))
		values = values.From(end + len(separator))
	}
}

// neededValues are the labels without whose values a job would be planned as another job.
var neededValues = []string{"Queue", "Requested Resources", "Specified Hosts", "Dependency Condition", "Reservation"}

// noteLostValues sets aside the request of a record in which a label has nothing after it.
func noteLostValues(listed *job.Record, lines []source.Text, report *source.Report) {
	submitted := slices.IndexFunc(lines, func(line source.Text) bool { return isSubmittedLine(line.Value) })
	if submitted < 0 {
		return
	}
	var lost []string
	for _, label := range neededValues {
		line := lines[submitted].Value
		switch {
		case label == "Queue":
			line = lines[0].Value
		case label == "Requested Resources" && listed.CombinedText.Value != "":
			continue
		}
		if at := lastOutsideValues(line, label); at >= 0 && lacksValue(line[at+len(label):]) {
			lost = append(lost, label)
		}
	}
	if lost == nil {
		return
	}
	listed.HasRequest, listed.CombinedText = false, source.Text{}
	isOfRequest := func(o job.Option) bool { return o.Name != "-q" && o.Name != "-P" }
	listed.Options = slices.DeleteFunc(listed.Options, isOfRequest)
	listed.Fault = "This record has nothing after " + phrase.List(lost, "and") + ", so its request is not checked. " +
		"A web page drops what stands between < and >, unless it is in a code block."
	report.Warn(listed.At, remarks.CutRecord, "%s", listed.Fault)
}

// lacksValue takes the text after a label.
func lacksValue(after string) bool {
	after = strings.TrimLeft(after, " ")
	return strings.HasPrefix(after, ",") || strings.HasPrefix(after, ";")
}
