package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// OwnJobs writes the answer for all of one user's pending jobs.
type OwnJobs struct {
	// Full lists every cause and every id.
	Full bool
	// Plan answers for one job. It is asked only about the few causes that waiting will not clear.
	Plan func(id string) result.Result
	// Elements counts those of an array by their status.
	Elements func(arrayID string) map[string]int
	// More is the command that says more of one job.
	More func(id string) string
}

// How much is shown without Full. Plans look for fixes, so they are bounded even with it.
const (
	mostCauses  = 6
	mostEntries = 6
	mostPlans   = 6
)

// standingLabels lead the jobs of a cause.
var standingLabels = map[result.Standing]string{
	result.NeverStarts: "Will never start",
	result.NeedsPerson: "Someone must act",
	result.Waiting:     "Waiting",
	result.Undecided:   "May or may not start",
	result.HasRoom:     "Room now",
	result.Unreadable:  "Cannot be read",
}

// Text writes a triage that is narrowed to the user: each cause with its jobs, the worst first.
func (o OwnJobs) Text(t result.Triage, style Style) string {
	inArray := countByArray(t.Jobs)
	causes := make([][]result.TriageJob, len(t.Groups))
	for _, j := range t.Jobs {
		causes[j.Group] = append(causes[j.Group], j)
	}
	p := &page{Style: style}
	p.colored(bold, "%s", t.Summary)
	shown := causes
	if !o.Full {
		shown = causes[:min(len(causes), mostCauses)]
	}
	for i, alike := range shown {
		entries := o.entries(alike, inArray)
		p.colored(standingColors[alike[0].Standing], "%s: %s.", labelOf(alike[0]), o.namesOf(entries))
		p.line("  %s", causeText(alike, t.Groups[i]))
		if timed := timedOf(alike); timed != nil {
			p.line("  %s", startsText(timed, len(alike)))
		}
		if waitsInVain(alike[0].Standing) && i < mostPlans {
			p.bestChange(o.Plan(entries[0].id))
		}
	}
	if rest := len(causes) - len(shown); rest > 0 {
		p.line("And %s, which --full lists.", phrase.Count(rest, "more cause"))
	}
	if len(causes) > 0 {
		p.line("More: %s", o.More(o.entries(causes[0], inArray)[0].id))
	}
	return p.out.String()
}

func labelOf(j result.TriageJob) string {
	if j.Unless != nil {
		return "May never start"
	}
	return standingLabels[j.Standing]
}

// causeText gives the first job's own numbers, which the text of a group leaves out where its jobs differ.
func causeText(alike []result.TriageJob, group result.TriageGroup) string {
	reasonOf := func(j result.TriageJob) string { return cmp.Or(j.Reason, &result.Reason{Text: group.Text}).Text }
	first := reasonOf(alike[0])
	if slices.ContainsFunc(alike, func(j result.TriageJob) bool { return reasonOf(j) != first }) {
		return "For " + phrase.Clip(alike[0].ID) + ", and likewise for the rest: " + first + "."
	}
	return "Why: " + first + "."
}

// entry is a job, or the elements of an array that one cause holds. A command for its id changes no job outside it.
type entry struct {
	id string
	// array names the elements with their counts. It is "" for a single job.
	array string
}

func countByArray(jobs []result.TriageJob) map[string]int {
	counts := map[string]int{}
	for _, j := range jobs {
		counts[job.ArrayID(j.ID)]++
	}
	return counts
}

// entries makes one of each array. inArray counts the waiting elements of each, whatever their cause.
func (o OwnJobs) entries(alike []result.TriageJob, inArray map[string]int) (entries []entry) {
	here := countByArray(alike)
	for _, j := range alike {
		array := job.ArrayID(j.ID)
		count, isFirst := here[array]
		if !isFirst {
			continue
		}
		delete(here, array)
		if array == j.ID && inArray[array] == 1 {
			entries = append(entries, entry{id: j.ID})
			continue
		}
		// A list without indices shows only the elements that wait.
		counts := cmp.Or(elementsText(o.Elements(array)), phrase.Number(inArray[array])+" pending")
		name := "array " + phrase.Clip(array) + " (" + counts + ")"
		if count == inArray[array] {
			entries = append(entries, entry{array, name})
		} else {
			entries = append(entries, entry{j.ID, phrase.Count(count, "element") + " of " + name})
		}
	}
	return entries
}

// namesOf is "array 38 (6 pending); jobs 17 and 20". The arrays lead, as each stands for many.
func (o OwnJobs) namesOf(entries []entry) string {
	var arrays, jobs []string
	for _, e := range entries {
		if e.array != "" {
			arrays = append(arrays, e.array)
		} else {
			jobs = append(jobs, phrase.Clip(e.id))
		}
	}
	most := mostEntries
	if o.Full {
		most = len(entries)
	}
	var parts []string
	if arrays != nil {
		parts = append(parts, phrase.Some(arrays, most))
	}
	if jobs != nil {
		parts = append(parts, phrase.Agree(len(jobs), "job ", "jobs ")+phrase.Some(jobs, most))
	}
	return strings.Join(parts, "; ")
}

func (p *page) bestChange(r result.Result) {
	if r.Brief != nil && r.Brief.Changes != nil {
		p.line("  %s", commented(r.Brief.Changes[:1])[0])
	}
}
