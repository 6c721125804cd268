package submit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/refusal"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file reads pend reasons that stand under no job's row, and the counts of bjobs -psum and bjobs -A.

const reasonsHeading = "PENDING REASONS:"

// takeReasons takes a line of pend reasons. Under their heading, they need not be in the catalogue.
func (c *replyCutter) takeReasons(i int) (taken bool) {
	if !c.takesLoose || len(c.text(i)) > longestReply {
		return false
	}
	said, hasHeading := strings.CutPrefix(strings.Trim(c.text(i), "\"`*> "), reasonsHeading)
	isUnderOthers := i > 0 && c.isTaken[i-1] && c.replies != nil && c.replies[len(c.replies)-1].isLoose
	last := i
	if (hasHeading || isUnderOthers) && said != "" && !strings.HasSuffix(said, ";") && !isKnownReason(said) &&
		!strings.Contains(said, "pending reasons") && strings.HasSuffix(c.text(i+1), ";") {
		last++
		said += " " + c.text(last)
	}
	first, _, hasEnd := strings.Cut(strings.TrimSpace(said), ";")
	isOfGroup := strings.Contains(said, "host pending reasons")
	continuesList := isUnderOthers && hasEnd && isSentence(first)
	if !hasHeading && !isOfGroup && !continuesList && !isKnownReason(first) {
		return false
	}
	p := reply{at: c.take(i, last), isLoose: true}
	if !isOfGroup {
		p.reasons = reasonsIn(said, p.at)
	}
	c.replies = append(c.replies, p)
	return true
}

func isKnownReason(text string) bool {
	if text == "" || !strings.Contains(text, " ") || !isLetter(text[0]) {
		return false
	}
	reason, _ := pendreason.Parse(text)
	return reason.Entry != nil
}

func reasonsIn(text string, at source.Range) (reasons []job.ReasonLine) {
	for reason := range strings.SplitSeq(strings.TrimPrefix(text, reasonsHeading), ";") {
		if reason = strings.TrimSpace(reason); reason != "" {
			reasons = append(reasons, job.ReasonLine{Text: reason + ";", At: at})
		}
	}
	return reasons
}

var (
	summaryTotal = regexp.MustCompile(`^Summarizing (\d{1,9}) pending jobs?`)
	summaryRow   = regexp.MustCompile(`^(.*\S):\s+(\d{1,9}) (job|occurrence)s?$`)
)

// takeSummary takes the output of bjobs -psum. Of several, the last counts.
func (c *replyCutter) takeSummary(first int) (taken bool) {
	line := c.text(first)
	hasHeading := strings.HasPrefix(line, "Pending reason summary") || strings.HasPrefix(line, "Summarizing ")
	countsJobs := strings.HasSuffix(strings.TrimSuffix(line, "s"), " job") && isSummaryRow(line)
	if !hasHeading && !countsJobs {
		return false
	}
	summary := &job.Summary{}
	last := first
	for i := first; i < len(c.lines); i++ {
		text := c.text(i)
		if total := summaryTotal.FindStringSubmatch(text); total != nil && i <= first+2 {
			summary.Jobs, _ = strconv.Atoi(total[1])
		} else if row := summaryRow.FindStringSubmatch(text); row != nil {
			list := phrase.If(row[3] == "job", &summary.OfJobs, &summary.OfHosts)
			count, _ := strconv.Atoi(row[2])
			*list = append(*list, job.CountedReason{Text: row[1], Count: count})
		} else if i > first && text != "" && strings.TrimSuffix(text, ":") != job.HostReasonsRow {
			break
		}
		last = i
	}
	if summary.OfJobs == nil {
		return false
	}
	summary.At = c.take(first, last)
	c.summary = summary
	return true
}

func isSummaryRow(line string) bool {
	row := summaryRow.FindStringSubmatch(line)
	return row != nil && (row[1] == job.HostReasonsRow || isKnownReason(row[1]))
}

// ofSummary is the answer for a text that counts pending jobs, and lists none. It is nil for any other.
func (r *Jobs) ofSummary() *Submission {
	summary := r.summary
	if array := r.chosenArray(); array != nil && (summary == nil || r.pasted.ID != "") {
		summary = &job.Summary{Array: array, At: array.At}
	} else if summary == nil || r.pasted.ID != "" {
		return nil
	}
	s := r.newSubmission(Bare)
	s.Whole, s.Summary = summary.At, summary
	if array := summary.Array; array != nil && !waits(array) {
		s.Report.Invalid(array.At, remarks.NoRequest,
			"No element of array %s waits (%s, %s done, %s failed). "+
				"Paste the output of bjobs -l or bhist -l for the element in question.",
			array.ID, phrase.Count(array.Elements, "element"),
			phrase.Number(array.Counts[job.Done]), phrase.Number(array.Counts[job.Exited]))
	}
	return s
}

func waits(array *job.ArrayCounts) bool { return array.Count(job.Pending, job.HeldInQueue) > 0 }

// chosenArray is the one that the id names, or else the job text's last, of those that wait if any does.
func (r *Jobs) chosenArray() (chosen *job.ArrayCounts) {
	for _, array := range r.pasted.Arrays {
		isAsked := array.ID == r.pasted.ID || (r.pasted.ID == "" && array.At.Input == source.Job)
		if isAsked && (chosen == nil || chosen.ID == array.ID || waits(array) || !waits(chosen)) {
			chosen = array
		}
	}
	return chosen
}

// reducedReplies writes what the cluster answered to a submission.
func (s *Submission) reducedReplies(rename *renamer.Renamer) (lines []string) {
	switch {
	case s.Refusal != "" && rename != nil:
		return []string{refusal.Parse(s.Refusal).Restated(rename.Text)}
	case s.Refusal != "":
		return []string{refusal.Parse(s.Refusal).WithoutPaths()}
	case s.ID != "":
		lines = append(lines, "Job <"+s.ID+"> is submitted to its queue.")
	}
	for _, reason := range s.reasons {
		lines = append(lines, reasonsHeading+" "+strings.TrimSuffix(RenamedReason(reason.Text, rename), ";")+";")
	}
	return lines
}

func reducedSummary(summary *job.Summary, rename *renamer.Renamer) string {
	lines := []string{fmt.Sprintf("Summarizing %d pending jobs", summary.Jobs)}
	for i, reason := range slices.Concat(summary.OfJobs, summary.OfHosts) {
		text := reason.Text
		if text != job.HostReasonsRow {
			text = RenamedReason(text, rename)
		}
		noun := phrase.If(i < len(summary.OfJobs), "jobs", "occurrences")
		lines = append(lines, fmt.Sprintf("%s: %d %s", cmp.Or(text, "?"), reason.Count, noun))
	}
	return strings.Join(lines, "\n")
}

// RenamedReason is in the catalogue's own words, if it has any. The names of its hosts give way to their count.
// rename may be nil.
func RenamedReason(text string, rename *renamer.Renamer) string {
	reason, ok := pendreason.Parse(text)
	switch {
	case rename == nil:
		return text
	case !ok:
		// It is a heading above some reasons.
		return rename.Labels(text)
	case reason.Entry == nil:
		return rename.Text(text)
	case reason.Hosts == 0:
		return reason.Restated(rename.Labels)
	}
	noun := phrase.Agree(reason.Hosts, "host", "hosts")
	return fmt.Sprintf("%s: %d %s", reason.Restated(rename.Labels), reason.Hosts, noun)
}
