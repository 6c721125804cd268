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
)

// This file reads one record of bjobs -l, once its wrapped lines are joined.

func jobOfRecord(lines []source.Text, report *source.Report) *job.Record {
	listed := &job.Record{At: lines[0].Trim().Whole(), History: &job.History{}}
	lines = withBrackets(joinUsersText(lines))
	readJobHeader(listed, lines[0].Trim(), report)
	if listed.Status == "" && listed.Fault == "" {
		followEvents(listed, lines[1:])
	}
	var reasons *reasonLines
	for i := 1; i < len(lines); i++ {
		line := lines[i].Trim()
		text := line.Value
		switch {
		case strings.HasPrefix(text, reasonsLabel):
			reasons = &reasonLines{}
		case reasons != nil && text != strings.ToUpper(text) && !isTimeStamped(text):
			reasons.take(listed, line, true)
		case text == "" && reasons != nil && i+1 < len(lines) && strings.Contains(lines[i+1].Value, "pending reasons"):
			// bjobs -p3 puts an empty line between its lists of reasons.
		default:
			reasons = nil
			readJobLine(listed, line, lines[i:])
		}
	}
	noteLostValues(listed, lines, report)
	return listed
}

// joinUsersText makes one line of the header, and of each event, where a name or a path in it has line breaks.
func joinUsersText(lines []source.Text) []source.Text {
	submitted := slices.IndexFunc(lines, func(line source.Text) bool { return isSubmittedLine(line.Value) })
	if submitted > 1 {
		lines = slices.Replace(lines, 0, submitted, joinLines(lines[:submitted]))
	}
	// No event stands below the last Combined line.
	below := len(lines)
	for i, line := range lines {
		if isCombined(line.Value) {
			below = i
		}
	}
	joined := lines[:1]
	for i := 1; i < below; i++ {
		if last := lastLineOfEvent(lines[:below], i); last > i {
			joined, i = append(joined, joinLines(lines[i:last+1])), last
		} else {
			joined = append(joined, lines[i])
		}
	}
	return append(joined, lines[max(1, below):]...)
}

// lastLineOfEvent finds the last line before the next event that ends as a field does. No pend reason ends so.
func lastLineOfEvent(lines []source.Text, first int) (last int) {
	if !isTimeStamped(strings.TrimSpace(lines[first].Value)) {
		return first
	}
	last = first
	for i := first + 1; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i].Value)
		if isTimeStamped(text) {
			break
		}
		if strings.HasSuffix(text, ">;") || strings.HasSuffix(text, " Task(s);") {
			last = i
		}
	}
	return last
}

func joinLines(lines []source.Text) source.Text {
	var joined source.Builder
	for _, line := range lines {
		joined.Add(line)
		joined.Put("\n", line.Whole().After())
	}
	return joined.Text().Trim()
}

var timeStamp = regexp.MustCompile(`^\w+ (\w+ +\d+ \d+:\d+(?::\d+)?(?: \d{4})?)`)

func isTimeStamped(text string) bool {
	// The test of one byte spares most lines the pattern.
	return len(text) > len("Mon Mar 2 8:00") && text[3] == ' ' && timeStamp.MatchString(text)
}

func isSubmittedLine(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, submittedLabel) ||
		(strings.Contains(text, ": "+submittedLabel) && isTimeStamped(text))
}

// readJobLine takes a line without its indent. rest starts with the same line as it stands.
func readJobLine(listed *job.Record, line source.Text, rest []source.Text) {
	switch text := line.Value; {
	case strings.Contains(text, submittedLabel) && !listed.HasRequest:
		ReadSubmitted(listed, line)
		listed.History.Submitted = stampOf(text)
		noteLastEvent(listed.History, text)
		if listed.HasEnded() {
			readOutputFiles(listed, line)
		}
	case strings.HasPrefix(text, timeSummaryLabel):
		readTimeSummary(listed, rest)
	case strings.HasPrefix(text, peakLabel):
		readPeak(listed, text)
	case isCombined(text):
		listed.CombinedText = line.From(len(combinedLabel)).Trim()
	case isTimeStamped(text):
		readEvent(listed, line)
	case len(rest) > 1 && (strings.Contains(text, "LIMIT") || strings.Contains(text, "RUNTIME")):
		readJobLimits(listed, rest[0], rest[1])
	}
}

// stampOf is the time of an event, without its day of the week.
func stampOf(text string) string {
	if found := timeStamp.FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return ""
}

// noteLastEvent takes an event that has happened. bjobs prints those in order.
func noteLastEvent(history *job.History, event string) {
	stamp, _, _ := strings.Cut(event, ": ")
	if _, ok := lsftime.Stamp(stamp); ok {
		history.LastEvent = stamp
	}
}

func readEvent(listed *job.Record, line source.Text) {
	event := eventOf(line).Value
	history := listed.History
	verb, _, _ := strings.Cut(event, "<")
	switch {
	case strings.HasPrefix(event, "Resource usage collected"):
		noteLastEvent(history, line.Value)
	case strings.HasPrefix(event, "Reserved <"):
		noteLastEvent(history, line.Value)
		readReserved(listed, event)
	case strings.Contains(verb, "Started ") || strings.Contains(verb, "Dispatched ") ||
		strings.HasPrefix(verb, "started "):
		if !listed.Status.Waits() {
			history.Started = stampOf(line.Value)
			noteLastEvent(history, line.Value)
			listed.Hosts = strings.Join(startedOn(event), ":")
			listed.HostsAt = line.Whole()
		}
	case strings.HasPrefix(event, "Will be started"):
		history.PredictedStart = stampOf(line.Value)
	case strings.HasPrefix(event, "Done successfully") || strings.HasPrefix(event, "Exited") ||
		strings.HasPrefix(event, "Completed <"):
		history.Finished = stampOf(line.Value)
		noteLastEvent(history, line.Value)
		readExit(history, event)
	case strings.HasPrefix(event, "Signal <KILL> requested by user"):
		history.KillRequested = "Y"
	case strings.HasPrefix(event, "Pending"):
		forgetEnd(history)
	}
}

// readReserved takes the last list of slots. Memory is reserved in a line of its own, and leaves those as they are.
func readReserved(listed *job.Record, event string) {
	what, hosts, _ := strings.Cut(event, " on host")
	if listed.Status.Waits() && strings.Contains(what, " slot") {
		listed.ReservedSlots = reservedOn(hostItems(hosts))
	}
}

// startedOn reads the hosts of a start. The slots that were allocated may be more than the tasks.
func startedOn(event string) []string {
	tasks, rest, _ := strings.Cut(event, ",")
	if allocated, found := strings.CutPrefix(rest, " Allocated "); found {
		tasks, _, _ = strings.Cut(allocated, ",")
	}
	return hostItems(tasks)
}

var bracketed = regexp.MustCompile(`<([^<>]+)>`)

// hostItems reads <4*a1> <2*a2>.
func hostItems(text string) (items []string) {
	for _, match := range bracketed.FindAllStringSubmatch(text, -1) {
		items = append(items, match[1])
	}
	return items
}

func isEstimateHeading(name string) bool { return name == "ESTIMATED_RUNTIME:" || name == "RUNTIME" }

// readJobLimits reads a line of names, such as CPULIMIT and RUNLIMIT, with the line of their values.
func readJobLimits(listed *job.Record, above, below source.Text) {
	nameLine, valueLine := scan.Line{Text: above.Value}, scan.Line{Text: below.Value}
	names, values := nameLine.Words(), valueLine.Words()
	for i, name := range names {
		under := valuesUnder(nameLine, names, i, valueLine, values)
		if under == nil {
			continue
		}
		value := below.Slice(under[0].Start, under[len(under)-1].End())
		isLength := strings.Contains(value.Value, " min") || strings.Count(under[0].Text, ":") == 2
		switch {
		case name.Text == "RUNLIMIT" && isLength:
			putRunLimit(listed, value)
		case isEstimateHeading(name.Text) && isLength:
			if seconds, _, ok := lsftime.Limit(value.Value); ok {
				listed.History.EstimatedRunTime = strconv.FormatInt(int64(seconds), 10)
			}
		case name.Text == "MEMLIMIT" && len(under) <= 2 && under[0].StartsWithDigit():
			listed.History.MemoryLimit = value.Value
		}
	}
}
