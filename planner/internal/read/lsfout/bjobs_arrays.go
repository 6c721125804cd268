package lsfout

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// BjobsArrays is a row for each array. Without -w, ARRAY_SPEC is cut short:
//
//	JOBID  ARRAY_SPEC  OWNER  NJOBS PEND DONE  RUN EXIT SSUSP USUSP PSUSP
//	9140   sweep[1-3   ana       36    0   30    3    3     0     0     0
var BjobsArrays = &paste.Format{
	Name:       "bjobs -A",
	Command:    "bjobs -A",
	Flags:      []string{"-A"},
	Gives:      "How many elements of each array wait, run or have failed, which settles a dependency on it.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"jobid"},
	Detect:     tableOf(startsArrays, isArrayRow),
	Read:       readArrays,
}

var arrayStatuses = []job.Status{
	job.Pending, job.Done, job.Running, job.Exited, job.HostSuspended, job.UserSuspended, job.HeldInQueue,
}

// arrayLead is the headings before the counts: JOBID, ARRAY_SPEC and OWNER.
const arrayLead = 3

func startsArrays(_ *paste.Cutter, line scan.Line) bool {
	h := headingsAfter("JOBID", line)
	return h.index("ARRAY_SPEC") == 1 && h.index("NJOBS") == arrayLead
}

func isArrayRow(line scan.Line) bool { return job.IsID(line.FirstWord()) && line.Word(arrayLead) != "" }

func readArrays(r *paste.Reader, header scan.Line) {
	counted := headings(header.Words())[arrayLead:]
	for !r.Done() {
		line := r.Next()
		if !isArrayRow(line) {
			continue
		}
		if array := arrayOf(line.Words(), counted); array != nil {
			array.At = r.Whole(line)
			r.Site.Arrays = append(r.Site.Arrays, array)
		} else {
			r.Damaged(r.Whole(line), remarks.RowWidth,
				"This row of bjobs -A lacks some of its counts. Was it cut short?")
		}
	}
	r.Describe(true, "bjobs -A, with "+phrase.Count(len(r.Site.Arrays), "array"))
}

// arrayOf takes the counts from the right, as a name may have blanks in it. It gives nil for a row that lacks some.
func arrayOf(words []scan.Cell, counted headings) *job.ArrayCounts {
	first := len(words) - len(counted)
	if first < arrayLead {
		return nil
	}
	array := &job.ArrayCounts{ID: words[0].Text, User: words[first-1].Text, Counts: map[job.Status]int{}}
	spec := strings.Join(scan.Texts(words[1:first-1]), " ")
	if name, _, isWhole := strings.Cut(spec, "["); isWhole && !strings.HasPrefix(name, "*") {
		array.Name = name
	}
	for i, heading := range counted {
		count, ok := table.Digits(words[first+i].Text)
		switch status := job.Status(heading.Text); {
		case !ok:
			return nil
		case i == 0:
			array.Elements = count
		case slices.Contains(arrayStatuses, status):
			array.Counts[status] = count
		}
	}
	return array
}

// WriteArrays writes some arrays as bjobs -A does.
func WriteArrays(out io.Writer, arrays []*job.ArrayCounts) {
	_, _ = io.WriteString(out, "JOBID ARRAY_SPEC OWNER NJOBS PEND DONE RUN EXIT SSUSP USUSP PSUSP\n")
	for _, array := range arrays {
		row := fmt.Sprintf("%s %s[] %s %d", array.ID, cmp.Or(array.Name, "*"), array.User, array.Elements)
		for _, status := range arrayStatuses {
			row += fmt.Sprint(" ", array.Counts[status])
		}
		_, _ = io.WriteString(out, row+"\n")
	}
}
