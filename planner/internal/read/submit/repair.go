package submit

import (
	"sort"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// damageNames names the damage by what repairs it.
var damageNames = map[string]string{
	`"`: "typographic quotes",
	"'": "typographic quotes",
	"-": "typographic dashes",
	" ": "no-break spaces",
	"":  "invisible characters",
}

func (r *Jobs) repairsIn(at source.Range) []source.Edit {
	first := sort.Search(len(r.repairs), func(i int) bool { return r.repairs[i].At.Start >= at.Start })
	last := sort.Search(len(r.repairs), func(i int) bool { return r.repairs[i].At.Start >= at.End })
	return r.repairs[first:last]
}

// warnOfRepairs gives one warning for a stretch, with all of it repaired as the replacement.
func (r *Jobs) warnOfRepairs(s *Submission, within source.Range) {
	repairs := r.repairsIn(within)
	if len(repairs) == 0 {
		return
	}
	s.repairs = append(s.repairs, repairs...)
	s.warnOfDamage(repairs)
}

func (s *Submission) warnOfDamage(repairs []source.Edit) {
	at := repairs[0].At.To(repairs[len(repairs)-1].At)
	var kinds []string
	var edits []source.Edit
	for _, each := range repairs {
		kind := damageNames[each.Text]
		if s.pasted.Text[each.At.Start] == '&' {
			kind = "HTML entities"
		}
		kinds = append(kinds, kind)
		// The replacement is made within the stretch alone.
		each.At.Start -= at.Start
		each.At.End -= at.Start
		edits = append(edits, each)
	}
	damage := phrase.List(phrase.Unique(kinds), "and")
	remark := s.Report.Warn(at, remarks.Repaired,
		"This text has %s. They are read as plain characters here, but the scheduler would not do so.", damage)
	remark.Reply = "Please retype the dashes, quotes and spaces in your job. " +
		"Some of them are not the plain characters that the scheduler needs, as happens with text from a web page."
	remark.Replace(source.Apply(s.pasted.Text[at.Start:at.End], edits))
}
